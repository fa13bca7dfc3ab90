//! How a reader reaches the agent: the pane that `klaub wrap` started, or one that the reviewer
//! picked in their own tmux.
#![allow(unused_variables)]

use std::path::Path;

use crate::domain::error::{Error, Result};
use crate::domain::scope::CommitId;
use crate::domain::text::SafeText;
use crate::system::dirs::Dirs;
use crate::tmux::PasteLine;

#[derive(Debug, Clone)]
pub struct AgentLink {}

/// A pane, described so that a person can tell it from its neighbours.
#[derive(Debug, Clone)]
pub struct Pane {
    /// `%3 claude`
    pub name: SafeText,
    pub title: SafeText,
    pub directory: SafeText,
    /// Its last lines.
    pub tail: Vec<SafeText>,
    /// What the reviewer should know before pasting, such as that it is scrolled back.
    pub cautions: Vec<String>,
}

/// Where a paste would go right now.
#[derive(Debug, Clone)]
pub enum Destination {
    Pane(Pane),
    /// In the user's own tmux, with no pane picked or the picked one gone.
    Choose(Vec<Pane>),
    /// Nothing can be pasted, and why.
    Nowhere(Error),
}

impl AgentLink {
    /// Starts no process and creates nothing.
    pub fn detect(dirs: &Dirs, worktree: &Path) -> Self {
        Self {}
    }
    pub fn is_wrapped(&self) -> bool {
        false
    }
    /// For the header: `agent %0`.
    pub fn label(&self) -> Option<String> {
        None
    }
    /// HEAD when `klaub wrap` began.
    pub fn wrap_began(&self) -> Option<CommitId> {
        None
    }
    pub fn destination(&self) -> Destination {
        Destination::Nowhere(Error::new("not in tmux"))
    }
    /// Makes `pane` the agent's, and remembers it.
    pub fn choose(&mut self, pane: &Pane) -> Result<()> {
        todo!()
    }
    /// Pastes `line` if the pane is still the agent's, and then switches to it.
    pub fn paste(&self, line: &PasteLine) -> Result<()> {
        todo!()
    }
    /// Hands text to the surrounding tmux for the clipboard. `Ok(false)` outside tmux.
    pub fn copy(&self, text: &str) -> Result<bool> {
        Ok(false)
    }
}
