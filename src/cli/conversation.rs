//! The agent's side of the conversation: `klaub feedback`, `reply` and `note`.

use std::path::PathBuf;

use super::output;
use crate::app::Workspace;
use crate::domain::error::Result;

pub fn feedback() -> Result<()> {
    output::print(&Workspace::here()?.latest_feedback()?)
}

#[derive(clap::Args)]
pub struct Reply {
    /// The comment's id, such as c3
    id: String,
    /// What you did, or why not
    #[arg(required = true, allow_hyphen_values = true)]
    text: Vec<String>,
}

impl Reply {
    pub fn run(self) -> Result<()> {
        Workspace::here()?.reply(&self.id, &self.text.join(" "))?;
        output::print(&format!("The reviewer will see your reply to {}.", self.id))
    }
}

#[derive(clap::Args)]
pub struct Note {
    /// The line that it is about, such as src/cart.py:41
    #[arg(value_name = "PATH:LINE", value_parser = parse_place)]
    place: (PathBuf, u32),
    /// What the reviewer should know
    #[arg(required = true, allow_hyphen_values = true)]
    text: Vec<String>,
}

impl Note {
    pub fn run(self) -> Result<()> {
        let (path, line) = self.place;
        Workspace::here()?.note(&path, line, &self.text.join(" "))?;
        output::print(&format!("The reviewer will see your note on {}:{line}.", path.display()))
    }
}

/// A range, as the feedback spells one, stands for its first line.
fn parse_place(typed: &str) -> Result<(PathBuf, u32), &'static str> {
    let place = typed
        .rsplit_once(':')
        .and_then(|(path, lines)| Some((path.into(), lines.split('-').next()?.parse().ok()?)));
    place.ok_or("expected a path and a line number, such as src/cart.py:41")
}
