//! `klaub skills install`.

use std::process::ExitCode;

use crate::agent::skills::{self, State};
use crate::app::Workspace;
use crate::cli::output;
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
        let root = match project {
            true => Workspace::here()?.jail.clone(),
            false => {
                Jail::new(&Dirs::of_user()?.home).context(|| "cannot open your home directory")?
            }
        };
        let mut status = ExitCode::SUCCESS;
        for file in skills::install(&root) {
            match file.state {
                Ok(state) => {
                    let why = if state == State::Edited {
                        " (edited: delete it to get Klaub's)"
                    } else {
                        ""
                    };
                    output::print(&format!(
                        "{state:<9} {}{why}",
                        root.root().join(file.path).display()
                    ))?;
                }
                Err(error) => {
                    let hint = format!("Klaub follows no link out of {}", root.root().display());
                    output::report("error", &error.hint(hint));
                    status = ExitCode::FAILURE;
                }
            }
        }
        Ok(status)
    }
}
