//! The commands for the agent's documents and skills, and for the tests.

mod documents;
mod skills;
mod tests;

use std::process::ExitCode;

use super::output;
use crate::agent::context::Context;
use crate::app::Workspace;
use crate::domain::error::Result;
use crate::system::dirs::Dirs;
use crate::testing::approval::Approvals;
use crate::testing::supervisor;

#[derive(clap::Subcommand)]
pub enum Command {
    /// For the agent: print the snapshot id and the changed units as JSON
    Context,
    /// For the agent: write a tour of its change
    #[command(subcommand)]
    Flow(documents::Command),
    /// For the agent: write down the choices that it made
    #[command(subcommand)]
    Decisions(documents::Command),
    /// Teach an agent its side of a review
    #[command(subcommand)]
    Skills(skills::Command),
    /// List the tests that reach the change, or run them
    #[command(subcommand)]
    Tests(tests::Command),
    #[command(name = supervisor::SUBCOMMAND, hide = true)]
    Supervise { words: Vec<String> },
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Context => {
                let examined = Workspace::here()?.examine_open_scope()?;
                output::print_json(&Context::new(&examined.snapshot, &examined.units))?;
                Ok(ExitCode::SUCCESS)
            }
            Self::Flow(command) => command.run(documents::summarise_flow),
            Self::Decisions(command) => command.run(documents::summarise_decisions),
            Self::Skills(command) => command.run(),
            Self::Tests(command) => command.run(),
            Self::Supervise { words } => {
                let approvals = Approvals::new(&Dirs::of_user()?.state);
                supervisor::supervise(&approvals, &words).map(ExitCode::from)
            }
        }
    }
}
