//! `klaub wrap` and `klaub session`.

use std::ffi::OsString;
use std::process::ExitCode;

use super::output;
use crate::app::settings::user_config;
use crate::app::wrap::panes::PaneHost;
use crate::app::wrap::{self, Departure, PendingSession};
use crate::domain::error::Result;
use crate::system::dirs::Dirs;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run an agent with the reader one key away
    ///
    /// Both run on a private tmux, and F12 or Ctrl+\ switches between them. Exits with the agent's
    /// status.
    Wrap {
        /// Start the session in the background and print its id
        #[arg(long)]
        detach: bool,
        /// The agent's program and its arguments
        #[arg(required = true, trailing_var_arg = true, value_name = "AGENT", value_hint = clap::ValueHint::CommandWithArguments)]
        agent: Vec<OsString>,
    },
    /// List, show or end wrapped sessions
    #[command(subcommand)]
    Session(SessionCommand),
    /// What tmux starts in each pane of a session
    #[command(hide = true)]
    Pane { role: Role, session: String },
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

#[derive(Clone, clap::ValueEnum)]
pub enum Role {
    Agent,
    Review,
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        let dirs = Dirs::of_user()?;
        match self {
            Self::Wrap { detach, agent } => {
                let (config, faults) = user_config(&dirs);
                faults.iter().for_each(|fault| output::report("warning", fault));
                let plan = PendingSession::new(agent, &config.integration.switch_keys)?;
                if !detach {
                    return conclude(plan.run(&dirs)?);
                }
                output::print(plan.detach(&dirs)?.id())?;
            }
            Self::Session(SessionCommand::List) => output::print(&list(&dirs))?,
            Self::Session(SessionCommand::Attach { id }) => {
                return conclude(wrap::attach(&wrap::select(&dirs, id.as_deref())?)?);
            }
            Self::Session(SessionCommand::Kill { all: true, .. }) => {
                wrap::sweep(&dirs).iter().try_for_each(|(session, _)| wrap::kill(session))?;
            }
            Self::Session(SessionCommand::Kill { id, .. }) => {
                wrap::kill(&wrap::select(&dirs, id.as_deref())?)?;
            }
            Self::Pane { role, session } => {
                let pane = PaneHost::of_this_process(&dirs, &session)?;
                match role {
                    Role::Agent => pane.run_agent()?,
                    Role::Review => pane.run_reader()?,
                }
            }
        }
        Ok(ExitCode::SUCCESS)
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
    let row = |(session, record): (crate::tmux::WrappedSession, crate::tmux::SessionRecord)| {
        let started = record.started.to_zoned_datetime(jiff::tz::TimeZone::system());
        let started = started.strftime("%Y-%m-%d %H:%M");
        format!("{}  {:width$}  {started}  {}\n", session.id(), record.agent, record.worktree)
    };
    sessions.into_iter().map(row).collect()
}
