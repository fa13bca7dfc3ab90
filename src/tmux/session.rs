//! A wrapped session: a private server with the agent in one window and the reader in the other,
//! and a directory that holds its socket and what is known about it.

use std::ffi::OsStr;
use std::fs::{self, DirBuilder, File};
use std::os::unix::fs::{DirBuilderExt, FileTypeExt};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::bundle::Bundle;
use super::client::{SOCKET, Script, Tmux, printed};
use super::keys::SwitchKey;
use super::launch::Launch;
use super::options;
use super::pane::PaneIdentity;
use crate::domain::digest::Digest;
use crate::domain::error::{Context, Error, Hint, Result};
use crate::domain::scope::CommitId;
use crate::system::dirs::Dirs;
use crate::system::files::{ensure_private_dir, entries, read_json, write_json};

const RECORD: &str = "session.json";
const AGENT: &str = "agent.json";
const ENDING: &str = "ending.json";
const PULSE: &str = "pulse";
/// A new server numbers its panes from zero.
const AGENT_PANE: &str = "%0";
const READER_PANE: &str = "%1";
/// How many lines above its last screen are kept of what the agent printed.
const KEPT_SCROLLBACK: &str = "-1000";

#[derive(Debug, Clone)]
pub struct WrappedSession {
    id: String,
    directory: PathBuf,
    tmux: Tmux,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SessionRecord {
    /// The program's name. Its arguments may be private, and are not kept.
    pub agent: String,
    /// For showing and comparing, since a path need not be UTF-8.
    pub worktree: String,
    pub head: Option<CommitId>,
    pub started: jiff::Timestamp,
}

/// How the agent ended.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct AgentExit {
    pub status: u8,
    /// What it left on its terminal.
    pub output: String,
}

/// A shared lock, which ends when it is dropped or its process dies.
#[derive(Debug)]
pub struct Hold(#[expect(dead_code, reason = "held for its lock")] File);

impl WrappedSession {
    pub fn create(dirs: &Dirs, record: &SessionRecord) -> Result<(Self, Hold)> {
        let root = root(dirs);
        let ids = (0..u8::MAX).map(|attempt| {
            let seed = format!("{} {} {attempt}", record.started, std::process::id());
            format!("{:.4}", Digest::of(seed))
        });
        let create = || {
            ensure_private_dir(&dirs.state)?;
            ensure_private_dir(&root)?;
            let id = ids.into_iter().find(|id| !root.join(id).exists()).unwrap_or_default();
            DirBuilder::new().mode(0o700).create(root.join(&id)).map(|()| Self::at(dirs, id))
        };
        let session = create()
            .context(|| format!("cannot create a session in {}", root.display()))
            .hint("set XDG_STATE_HOME to a directory where you can write")?;
        let hold = session.hold()?;
        session.write(RECORD, record)?;
        Ok((session, hold))
    }

    /// Running or not, the oldest first.
    pub fn all(dirs: &Dirs) -> Vec<(Self, SessionRecord)> {
        let mut sessions: Vec<_> = entries(&root(dirs))
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
            .filter_map(|entry| {
                let session = Self::at(dirs, entry.file_name().into_string().ok()?);
                session.read::<SessionRecord>(RECORD).map(|record| (session, record))
            })
            .collect();
        sessions.sort_by_key(|(_, record)| record.started);
        sessions
    }

    pub fn find(dirs: &Dirs, id: &str) -> Option<(Self, SessionRecord)> {
        Self::all(dirs).into_iter().find(|(session, _)| session.id == id)
    }

    fn at(dirs: &Dirs, id: String) -> Self {
        let directory = root(dirs).join(&id);
        let tmux = Tmux::Private { cache: dirs.cache.clone(), directory: directory.clone() };
        Self { id, directory, tmux }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn tmux(&self) -> &Tmux {
        &self.tmux
    }

    /// The tmux that starts the session and shows it. Each pane runs `klaub pane ROLE ID`.
    pub fn starter(&self, klaub: &Path, launch: &Launch, keys: &[SwitchKey]) -> Result<Command> {
        self.start(klaub, launch, keys, &["new-session"])
    }

    pub fn start_detached(&self, klaub: &Path, launch: &Launch, keys: &[SwitchKey]) -> Result<()> {
        let mut command = self.start(klaub, launch, keys, &["new-session", "-d"])?;
        // The server would pass the signal mask of an `exchange` on to the agent.
        printed(&command.output().context(|| "cannot start tmux")?).map(drop)
    }

    fn start(
        &self,
        klaub: &Path,
        launch: &Launch,
        keys: &[SwitchKey],
        new: &[&str],
    ) -> Result<Command> {
        let window = |command: &[&str], role: &str| {
            let before = command.iter().copied().chain(["-n", role, "--"]).map(OsStr::new);
            let after = ["pane", role, &self.id].map(OsStr::new);
            before.chain([klaub.as_os_str()]).chain(after).map(OsStr::to_owned).collect::<Vec<_>>()
        };
        let script = options::configure(Bundle::embedded()?.version, keys)
            .then(window(new, "agent"))
            .then(window(&["new-window", "-d"], "review"))
            .then(["set-option", "-pq", "-t", AGENT_PANE, "allow-passthrough", "on"]);
        let mut command = self.tmux.command(&script)?;
        launch.pack(&mut command);
        // Each pane's Klaub finds this session's files where the user's did.
        for name in ["HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "KLAUB_LOG"] {
            command.envs(launch.variable(name).map(|value| (name, value)));
        }
        Ok(command)
    }

    /// The tmux that shows the session.
    pub fn attacher(&self) -> Result<Command> {
        self.tmux.command(&Script::of(["attach-session"]))
    }

    /// Whether the server lives. Starts no process.
    pub fn is_running(&self) -> bool {
        let socket = self.directory.join(SOCKET);
        // A link could lead to a server that Klaub did not start.
        fs::symlink_metadata(&socket).is_ok_and(|it| it.file_type().is_socket())
            && File::open(socket.with_file_name(PULSE)).is_ok_and(|it| it.try_lock().is_err())
    }

    /// Asks the server itself, whose panes may outlive it by a moment.
    pub fn answers(&self) -> bool {
        self.tmux.run(&Script::of(["has-session"])).is_ok()
    }

    /// Each pane keeps one of these for as long as it lives, which no crash can fake.
    pub fn pulse(&self) -> Result<Hold> {
        let pulse = File::options().create(true).append(true).open(self.directory.join(PULSE));
        self.share(pulse)
    }

    pub fn kill(&self) -> Result<()> {
        if self.is_running() {
            self.tmux.run(&Script::of(["kill-server"]))?;
        }
        Ok(())
    }

    /// Keeps the directory from being discarded.
    pub fn hold(&self) -> Result<Hold> {
        self.share(File::open(&self.directory))
    }

    fn share(&self, file: std::io::Result<File>) -> Result<Hold> {
        let hold = file.and_then(|it| it.lock_shared().map(|()| Hold(it)));
        hold.context(|| format!("cannot open session {}", self.id))
    }

    /// Removes the directory, unless a Klaub is still starting or showing the session.
    pub fn discard(&self) {
        if File::open(&self.directory).is_ok_and(|directory| directory.try_lock().is_ok())
            && let Err(error) = fs::remove_dir_all(&self.directory)
        {
            log::warn!("cannot remove session {}: {error}", self.id);
        }
    }

    pub fn agent(&self) -> Option<PaneIdentity> {
        self.read(AGENT)
    }

    /// Records this process as the agent's pane, unless the pane has been respawned.
    pub fn claim_agent_pane(&self) -> Result<()> {
        match self.agent() {
            None => self.write(AGENT, &PaneIdentity { id: 0, pid: std::process::id() }),
            Some(_) => Ok(()),
        }
    }

    /// What the agent's pane holds, once its title is `title`.
    pub fn agent_output(&self, title: &str) -> Result<Option<String>> {
        let script = Script::of(["display-message", "-p", "-t", AGENT_PANE, "#{pane_title}"])
            .then(["capture-pane", "-p", "-J", "-S", KEPT_SCROLLBACK, "-t", AGENT_PANE]);
        Ok(self.tmux.run(&script)?.strip_prefix(title).map(|it| it.trim_matches('\n').to_owned()))
    }

    pub fn ending(&self) -> Option<AgentExit> {
        self.read(ENDING)
    }

    pub fn record_ending(&self, ending: &AgentExit) -> Result<()> {
        self.write(ENDING, ending)
    }

    /// Whether someone is looking at the reader.
    pub fn is_reading(&self) -> Result<bool> {
        let question = ["display-message", "-p", "-t", READER_PANE, "#{window_active_clients}"];
        Ok(self.tmux.run(&Script::of(question))?.trim().parse().is_ok_and(|count: u32| count > 0))
    }

    /// Shows the agent, if it is still there.
    pub fn return_to_agent(&self) -> Result<()> {
        if self.ending().is_some() {
            return Err(Error::new("the agent has exited"));
        }
        self.tmux.run(&Script::of(["select-window", "-t", AGENT_PANE])).map(drop)
    }

    fn read<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        read_json(&self.directory.join(name))
    }

    fn write(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let path = self.directory.join(name);
        write_json(&path, value).context(|| format!("cannot write {}", path.display()))
    }
}

fn root(dirs: &Dirs) -> PathBuf {
    dirs.state.join("sessions")
}
