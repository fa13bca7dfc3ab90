//! `klaub skills install`.

use std::path::Path;
use std::process::ExitCode;

use super::output;
use crate::agent::skills::{self, State};
use crate::app::Workspace;
use crate::domain::error::{Context, Result};
use crate::system::dirs::Dirs;
use crate::system::jail::Jail;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write the skills for feedback, flow and decisions to .agents/skills and .claude/skills
    Install {
        /// In your home directory, for every project (the default)
        #[arg(long, conflicts_with = "project")]
        user: bool,
        /// In this repository, to commit and share
        #[arg(long)]
        project: bool,
    },
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        let Self::Install { project, .. } = self;
        let root = if project {
            Workspace::here()?.jail.clone()
        } else {
            Jail::new(&Dirs::of_user()?.home).context(|| "cannot open your home directory")?
        };
        let mut status = ExitCode::SUCCESS;
        for file in skills::install(&root) {
            let path = root.root().join(file.path);
            match file.state {
                Ok(found) => output::print(&describe(found, &path))?,
                Err(error) => {
                    let hint = format!("Klaub follows no link out of {}", root.root().display());
                    output::error(&error.hint(hint));
                    status = ExitCode::FAILURE;
                }
            }
        }
        Ok(status)
    }
}

/// What was done about a file that was `found` in this state.
fn describe(found: State, path: &Path) -> String {
    let (done, remark) = match found {
        State::Missing => ("wrote", ""),
        State::Current => ("unchanged", ""),
        State::Outdated => ("updated", ""),
        State::Edited => ("kept", " (edited: delete it to get Klaub's)"),
    };
    format!("{done:<9} {}{remark}", path.display())
}
