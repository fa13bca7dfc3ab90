//! Which two states of a repository are compared.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::path::RepoPath;

/// A commit's full name in hexadecimal.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CommitId(pub String);

/// The abbreviated name.
impl fmt::Display for CommitId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.7}", self.0)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Base {
    /// Before the first commit.
    Nothing,
    Commit(CommitId),
    Index,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Target {
    Worktree,
    Index,
    Commit(CommitId),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Scope {
    pub base: Base,
    pub target: Target,
    /// Only files within these count. Empty for the whole repository.
    pub paths: Vec<RepoPath>,
    /// How the header names it: `main…worktree`.
    pub label: String,
    /// Commits of this branch that lie before the base, and so are not shown.
    pub commits_left_out: usize,
}

/// A scope as the user asks for it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ScopeRequest {
    /// `COMMIT`, `A..B` or `A...B`.
    pub revisions: Option<String>,
    pub base: Option<String>,
    pub staged: bool,
    pub unstaged: bool,
    pub paths: Vec<RepoPath>,
}

impl ScopeRequest {
    /// Whether Klaub is left to choose both ends.
    pub fn is_automatic(&self) -> bool {
        self.revisions.is_none() && self.base.is_none() && !self.staged && !self.unstaged
    }
}
