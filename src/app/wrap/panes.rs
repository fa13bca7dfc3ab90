//! What runs in the two panes of a session. Each stands in for the shell that is not there: it
//! starts its program, keeps it from staying suspended, and decides what follows its exit.

use std::io::{self, IsTerminal, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpid};

use super::{SESSION_VARIABLE, poll};
use crate::domain::error::{Context, Error, Result};
use crate::system::dirs::Dirs;
use crate::system::process::{Program, shell_status};
use crate::system::signals::{self, SIGHUP, SIGINT, SIGQUIT};
use crate::tmux::{AgentExit, Launch, WrappedSession};

/// How long an agent has to exit when its session is ended.
const GRACE: Duration = Duration::from_secs(3);
/// What a shell reports for a program that cannot be run.
const CANNOT_RUN: u8 = 126;
const LAST_TITLE: &str = "The agent has exited";

pub struct PaneHost {
    session: WrappedSession,
    launch: Launch,
}

impl PaneHost {
    pub fn of_this_process(dirs: &Dirs, id: &str) -> Result<Self> {
        let found = WrappedSession::find(dirs, id).zip(Launch::unpack());
        found.map(|((session, _), launch)| Self { session, launch }).ok_or_else(|| {
            Error::new("this command runs only inside a session").hint("use `klaub wrap AGENT`")
        })
    }

    /// Runs the agent. The session ends with it, unless someone is in the middle of a review.
    pub fn run_agent(&self) -> Result<()> {
        let _pulse = self.session.pulse()?;
        self.session.claim_agent_pane()?;
        let ending = match self.supervise_agent() {
            // The pane was closed or given to another program, so its end is not the session's.
            Ok(_) if !io::stdin().is_terminal() => return Ok(()),
            Ok(status) => AgentExit { status, output: self.final_output().unwrap_or_default() },
            Err(error) => AgentExit { status: CANNOT_RUN, output: format!("error: {error}") },
        };
        log::info!("the agent of session {} exited with {}", self.session.id(), ending.status);
        self.session.record_ending(&ending)?;
        if self.session.is_reading()? { Ok(()) } else { self.end_session() }
    }

    fn supervise_agent(&self) -> Result<u8> {
        let attempt = || format!("cannot run {}", self.launch.program.display());
        let program = Program::find(&self.launch.program).ok_or_else(|| Error::new(attempt()))?;
        let mut command = self.launch.command(&program);
        if let [name, arguments @ ..] = &self.launch.words[..] {
            command.arg0(name).args(arguments);
        }
        let agent = in_foreground(&mut command).spawn().context(attempt)?;
        let group = Pid::from_child(&agent);
        signals::on_hangup(move || {
            kill_process_group(group, Signal::HUP).ok();
            std::thread::sleep(GRACE);
            kill_process_group(group, Signal::KILL).ok();
        })?;
        wait(agent, || kill_process_group(group, Signal::CONT))
    }

    /// Once tmux has seen a title that is written now, it has seen all that the agent wrote.
    fn final_output(&self) -> Option<String> {
        write!(io::stdout(), "\x1b\\\x1b]2;{LAST_TITLE}\x07")
            .and_then(|()| io::stdout().flush())
            .ok()?;
        poll(|| self.session.agent_output(LAST_TITLE)).ok()?
    }

    /// Keeps a reader open for as long as the agent runs. Quitting one returns to the agent.
    pub fn run_reader(&self) -> Result<()> {
        let _pulse = self.session.pulse()?;
        let klaub = Program::klaub()?;
        signals::survive(&[SIGINT, SIGQUIT])?;
        loop {
            let mut command = self.launch.command(&klaub);
            command.arg("review").env(SESSION_VARIABLE, self.session.id());
            let status = command.spawn().context(|| "cannot start the reader").and_then(|reader| {
                let pid = Pid::from_child(&reader);
                wait(reader, || kill_process(pid, Signal::CONT))
            });
            if status != Ok(0) || !self.session.is_reading()? {
                offer_to_reopen(status.err()).context(|| "lost the terminal")?;
            } else if self.session.return_to_agent().is_err() {
                return self.end_session();
            }
        }
    }

    fn end_session(&self) -> Result<()> {
        // Ending the server hangs up on this process, which still has to tidy up.
        signals::survive(&[SIGHUP])?;
        self.session.kill()?;
        self.session.discard();
        Ok(())
    }
}

/// Makes `command` a foreground job of its own, which alone gets the signals of Ctrl+C and Ctrl+Z.
/// The child must take the terminal itself, or it could read before it has it.
#[expect(unsafe_code, reason = "there is no safe way to act between fork and exec")]
fn in_foreground(command: &mut Command) -> &mut Command {
    // SAFETY: the closure makes only async-signal-safe system calls, and allocates nothing.
    unsafe {
        command.process_group(0).pre_exec(|| {
            libc::signal(libc::SIGTTOU, libc::SIG_IGN);
            libc::tcsetpgrp(libc::STDIN_FILENO, libc::getpid());
            libc::signal(libc::SIGTTOU, libc::SIG_DFL);
            libc::signal(libc::SIGTTIN, libc::SIG_DFL);
            Ok(())
        })
    }
}

/// Leaves what the reader said on the screen until the user asks for a new one.
fn offer_to_reopen(failure: Option<Error>) -> io::Result<()> {
    let failure = failure.map(|error| format!("error: {error}\r\n")).unwrap_or_default();
    write!(io::stdout(), "{failure}\r\nThe reader has closed. Press Enter to open it again.\r\n")?;
    crossterm::terminal::enable_raw_mode()?;
    let is_enter = |key: crossterm::event::KeyEvent| key.code.is_enter();
    while !crossterm::event::read()?.as_key_press_event().is_some_and(is_enter) {}
    crossterm::terminal::disable_raw_mode()
}

/// Returns the status that a shell would report. There is no `fg` here, so a stop is undone.
fn wait(child: Child, resume: impl Fn() -> rustix::io::Result<()>) -> Result<u8> {
    let pid = Pid::from_child(&child);
    loop {
        let report = rustix::io::retry_on_intr(|| waitpid(Some(pid), WaitOptions::UNTRACED));
        let Some((_, status)) = report.context(|| "lost track of a program")? else { continue };
        match shell_status(ExitStatus::from_raw(status.as_raw())) {
            Some(code) => return Ok(code),
            None => resume().context(|| "cannot resume a program")?,
        }
    }
}
