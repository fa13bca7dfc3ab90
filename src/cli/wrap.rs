//! `klaub wrap` and `klaub session`.

use std::ffi::OsString;
use std::process::ExitCode;

use super::output;
use crate::app::settings::user_config;
use crate::app::wrap::panes::PaneHost;
use crate::app::wrap::{self, Departure, PendingSession};
use crate::domain::error::Result;
use crate::system::dirs::Dirs;
use crate::tmux::{SessionRecord, WrappedSession};

#[derive(clap::Args)]
pub struct Args {
    /// Start the session in the background and print its id
    #[arg(long)]
    detach: bool,
    /// The agent's program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "AGENT")]
    #[arg(value_hint = clap::ValueHint::CommandWithArguments)]
    agent: Vec<OsString>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let dirs = Dirs::of_user()?;
        let (config, faults) = user_config(&dirs);
        output::warn(&faults);
        let session = PendingSession::new(self.agent, &config.integration.switch_keys)?;
        if self.detach {
            return output::print(session.detach(&dirs)?.id()).map(|()| ExitCode::SUCCESS);
        }
        conclude(session.run(&dirs)?)
    }
}

#[derive(clap::Subcommand)]
pub enum SessionCommand {
    /// List the running sessions
    List,
    /// Show a session on this terminal
    Attach {
        /// Needed when there are several, unless just one is in this worktree
        id: Option<String>,
    },
    /// End a session and its agent; comments and marks are kept
    Kill {
        /// Needed when there are several, unless just one is in this worktree
        id: Option<String>,
        /// End every session
        #[arg(long, conflicts_with = "id")]
        all: bool,
    },
}

impl SessionCommand {
    pub fn run(self) -> Result<ExitCode> {
        let dirs = Dirs::of_user()?;
        match self {
            Self::Attach { id } => {
                return conclude(wrap::attach(&wrap::select(&dirs, id.as_deref())?)?);
            }
            Self::List => output::print(&list(&dirs))?,
            Self::Kill { all: true, .. } => {
                wrap::sweep(&dirs).iter().try_for_each(|(session, _)| wrap::kill(session))?;
            }
            Self::Kill { id, .. } => wrap::kill(&wrap::select(&dirs, id.as_deref())?)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Which of a session's two panes this process is.
#[derive(Clone, clap::ValueEnum)]
pub enum Role {
    Agent,
    Review,
}

impl Role {
    pub fn run(self, session: &str) -> Result<()> {
        let pane = PaneHost::of_this_process(&Dirs::of_user()?, session)?;
        match self {
            Self::Agent => pane.run_agent(),
            Self::Review => pane.run_reader(),
        }
    }
}

/// Leaves on the terminal what the agent would have left there.
fn conclude(outcome: Departure) -> Result<ExitCode> {
    match outcome {
        Departure::AgentExited(ending) => {
            output::print(ending.output.trim_end()).map(|()| ExitCode::from(ending.status))
        }
        Departure::StillRunning(session) => {
            let id = session.id();
            output::print(&format!(
                "The agent is still running: `klaub session attach {id}` returns to it."
            ))
            .map(|()| ExitCode::SUCCESS)
        }
    }
}

fn list(dirs: &Dirs) -> String {
    let sessions = wrap::sweep(dirs);
    if sessions.is_empty() {
        return "No session is running.".to_owned();
    }
    let width = sessions.iter().map(|(_, record)| record.agent.len()).max().unwrap_or_default();
    let row = |(session, record): (WrappedSession, SessionRecord)| {
        let started = output::local_time(record.started);
        format!("{}  {:width$}  {started}  {}\n", session.id(), record.agent, record.worktree)
    };
    sessions.into_iter().map(row).collect()
}
