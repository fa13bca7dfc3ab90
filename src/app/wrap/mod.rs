//! Starts, shows and ends the sessions in which an agent and a reader share one terminal.

pub mod panes;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use itertools::Itertools;

use crate::domain::error::{Context, Error, Result};
use crate::git::Repository;
use crate::system::dirs::{Dirs, current_dir};
use crate::system::process::Program;
use crate::system::signals;
use crate::tmux::bundle::Bundle;
use crate::tmux::{self, AgentExit, Launch, SessionRecord, SwitchKey, WrappedSession};

/// Tells the reader which session it belongs to.
pub const SESSION_VARIABLE: &str = "KLAUB_SESSION";

/// A session that is ready to start.
pub struct PendingSession {
    klaub: PathBuf,
    launch: Launch,
    record: SessionRecord,
    keys: Vec<SwitchKey>,
}

/// Why a session is no longer on this terminal.
pub enum Departure {
    AgentExited(AgentExit),
    StillRunning(WrappedSession),
}

impl PendingSession {
    /// `words` are the agent's name and its arguments. Creates nothing.
    pub fn new(words: Vec<OsString>, switch_keys: &[String]) -> Result<Self> {
        Bundle::embedded()?;
        let name = words.first().cloned().unwrap_or_default();
        let program = Program::find(&name).ok_or_else(|| {
            Error::new(format!("cannot find a program named \"{}\"", name.display())).hint(
                "check that it is on PATH and executable; a shell alias or function will not do",
            )
        })?;
        let directory = current_dir()?;
        let repository = Repository::discover(&directory)?;
        let record = SessionRecord {
            agent: program.path().file_name().unwrap_or_default().to_string_lossy().into_owned(),
            worktree: repository.workdir().to_string_lossy().into_owned(),
            head: repository.head()?.commit,
            started: jiff::Timestamp::now(),
        };
        let environment = std::env::vars_os().collect();
        Ok(Self {
            klaub: Program::klaub()?.path().to_owned(),
            launch: Launch { program: program.path().to_owned(), words, directory, environment },
            record,
            keys: switch_keys.iter().map(|key| key.parse()).try_collect()?,
        })
    }

    /// Starts the session on this terminal, and returns when it has left it.
    pub fn run(&self, dirs: &Dirs) -> Result<Departure> {
        require_terminal("use `klaub wrap --detach`, then `klaub session attach` from a terminal")?;
        sweep(dirs);
        let (session, hold) = WrappedSession::create(dirs, &self.record)?;
        let starter = session.starter(&self.klaub, &self.launch, &self.keys);
        let outcome = starter.and_then(|client| show(&session, client));
        drop(hold);
        tidy_after(&session, outcome)
    }

    /// Starts the session in the background, and returns once the agent has its pane.
    pub fn detach(&self, dirs: &Dirs) -> Result<WrappedSession> {
        sweep(dirs);
        let (session, _hold) = WrappedSession::create(dirs, &self.record)?;
        session.start_detached(&self.klaub, &self.launch, &self.keys)?;
        poll(|| Ok(session.agent()))?
            .ok_or_else(|| Error::new("the session did not start").hint("run `klaub doctor`"))?;
        Ok(session)
    }
}

pub fn attach(session: &WrappedSession) -> Result<Departure> {
    require_terminal("run this from a terminal")?;
    let hold = session.hold()?;
    let outcome = show(session, session.attacher()?);
    drop(hold);
    tidy_after(session, outcome)
}

pub fn kill(session: &WrappedSession) -> Result<()> {
    let hold = session.hold()?;
    session.kill()?;
    poll(|| Ok((!session.is_running()).then_some(())))?;
    drop(hold);
    session.discard();
    Ok(())
}

/// The sessions that are running. What the others left behind is removed on the way.
pub fn sweep(dirs: &Dirs) -> Vec<(WrappedSession, SessionRecord)> {
    let (running, ended): (Vec<_>, _) =
        WrappedSession::all(dirs).into_iter().partition(|it| it.0.is_running());
    for (session, _) in ended {
        session.discard();
    }
    running
}

/// The session with this id; or else the only one, or the only one of the current worktree.
pub fn select(dirs: &Dirs, id: Option<&str>) -> Result<WrappedSession> {
    let mut sessions = sweep(dirs);
    if let Some(id) = id {
        sessions.retain(|(session, _)| session.id() == id);
    } else if sessions.is_empty() {
        return Err(Error::new("no session is running").hint("start one with `klaub wrap AGENT`"));
    } else if sessions.len() > 1 {
        let here = current_dir().and_then(|it| Repository::discover(&it)).ok();
        let here = here.map(|repository| repository.workdir().to_string_lossy().into_owned());
        sessions.retain(|(_, record)| Some(&record.worktree) == here.as_ref());
    }
    sessions.into_iter().exactly_one().map(|(session, _)| session).map_err(|_| {
        let message = id.map(|id| format!("no session \"{id}\" is running"));
        Error::new(message.unwrap_or("several sessions are running".into()))
            .hint("name one of those that `klaub session list` shows")
    })
}

fn show(session: &WrappedSession, mut client: Command) -> Result<Departure> {
    // tmux draws through its standard input. On standard output it would only add "[exited]".
    let client = client
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .context(|| "cannot start tmux")?;
    let pid = rustix::process::Pid::from_child(&client);
    signals::on_hangup(move || {
        rustix::process::kill_process(pid, rustix::process::Signal::TERM).ok();
    })?;
    let output = client.wait_with_output().context(|| "lost track of tmux")?;
    match session.ending() {
        Some(ending) => Ok(Departure::AgentExited(ending)),
        None if !output.stderr.trim_ascii().is_empty() => Err(tmux::failure(&output)),
        None if session.answers() => Ok(Departure::StillRunning(session.clone())),
        None => Err(Error::new(format!("session {} was ended", session.id()))
            .hint("your comments are kept: `klaub review` opens them")),
    }
}

fn tidy_after(session: &WrappedSession, outcome: Result<Departure>) -> Result<Departure> {
    if !session.answers() {
        session.discard();
    }
    outcome
}

fn require_terminal(hint: &str) -> Result<()> {
    if std::io::stdin().is_terminal() && std::io::stdout().is_terminal() {
        return Ok(());
    }
    Err(Error::new("a session needs a terminal to be shown on").hint(hint))
}

/// Waits for another process to get somewhere, for some seconds at most.
fn poll<T>(probe: impl Fn() -> Result<Option<T>>) -> Result<Option<T>> {
    for pause in 1..150 {
        if let Some(found) = probe()? {
            return Ok(Some(found));
        }
        std::thread::sleep(Duration::from_millis(pause));
    }
    Ok(None)
}
