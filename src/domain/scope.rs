//! Which two states of a repository are compared.

use std::fmt;

use itertools::Itertools;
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
    /// How its two ends are named: `main…worktree`.
    pub label: String,
    /// Commits of this branch that lie before the base, and so are not shown.
    pub commits_left_out: usize,
}

impl Scope {
    /// Whether `path` is among those that count.
    pub fn covers(&self, path: &RepoPath) -> bool {
        self.paths.is_empty() || self.paths.iter().any(|prefix| path.is_within(prefix))
    }
}

/// The label, with the paths that it is narrowed to: `main…worktree -- src`.
impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)?;
        let is_whole = self.paths.is_empty() || self.paths.contains(&RepoPath::default());
        if is_whole { Ok(()) } else { write!(f, " -- {}", self.paths.iter().format(" ")) }
    }
}

/// A scope as the user asks for it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScopeRequest {
    pub ends: Ends,
    pub paths: Vec<RepoPath>,
}

/// What to compare with what. Revisions are as the user typed them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ends {
    /// Klaub chooses both.
    #[default]
    Automatic,
    /// `COMMIT`, `A..B` or `A...B`.
    Revisions(String),
    /// From this revision to the worktree.
    Since(String),
    /// From `base`, or else from HEAD, to the index.
    Staged { base: Option<String> },
    /// From the index to the worktree.
    Unstaged,
}
