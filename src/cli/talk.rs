//! The agent's side of the conversation: `klaub feedback`, `reply` and `note`.

use std::path::PathBuf;

use super::output;
use crate::app::Workspace;
use crate::domain::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the latest feedback
    Feedback,
    /// For the agent: answer a comment
    Reply {
        /// The comment's id, such as c3
        id: String,
        #[arg(required = true, allow_hyphen_values = true)]
        text: Vec<String>,
    },
    /// For the agent: leave the reviewer a note on a line
    Note {
        #[arg(value_name = "PATH:LINE", value_parser = parse_place)]
        place: (PathBuf, u32),
        #[arg(required = true, allow_hyphen_values = true)]
        text: Vec<String>,
    },
}

impl Command {
    pub fn run(self) -> Result<()> {
        let workspace = Workspace::here()?;
        match self {
            Self::Feedback => output::print(&workspace.latest_feedback()?),
            Self::Reply { id, text } => {
                workspace.reply(&id, &text.join(" "))?;
                output::print(&format!("The reviewer will see your reply to {id}."))
            }
            Self::Note { place: (path, line), text } => {
                workspace.note(&path, line, &text.join(" "))?;
                output::print(&format!(
                    "The reviewer will see your note on {}:{line}.",
                    path.display()
                ))
            }
        }
    }
}

/// A range, as the feedback spells one, stands for its first line.
fn parse_place(typed: &str) -> Result<(PathBuf, u32), &'static str> {
    let place = typed
        .rsplit_once(':')
        .and_then(|(path, lines)| Some((path.into(), lines.split('-').next()?.parse().ok()?)));
    place.ok_or("expected a path and a line number, such as src/cart.py:41")
}
