//! Turns a repository into a snapshot. Knows no languages, takes no lock and writes nothing.
#![allow(unused_variables)]

use std::path::Path;
use std::sync::Arc;

use crate::domain::error::Result;
use crate::domain::path::RepoPath;
use crate::domain::scope::{CommitId, Scope, ScopeRequest};
use crate::domain::snapshot::Snapshot;
use crate::domain::source::Source;

/// Can be shared between threads.
pub struct Repository {}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Head {
    /// During a rebase, the branch that is being rebased.
    pub branch: Option<String>,
    pub commit: Option<CommitId>,
}

/// What one `git status` said.
pub struct Status {}

/// Commits from which a new review would rather start.
#[derive(Debug, Clone, Default)]
pub struct Landmarks {
    pub last_review_ended: Option<CommitId>,
    pub wrap_began: Option<CommitId>,
}

/// Every file of the reviewed side of a snapshot, changed or not. Can be shared between threads.
pub struct Tree {}

impl Repository {
    pub fn discover(directory: &Path) -> Result<Self> {
        todo!()
    }
    pub fn workdir(&self) -> &Path {
        todo!()
    }
    /// This worktree's own git directory.
    pub fn git_dir(&self) -> &Path {
        todo!()
    }
    pub fn common_dir(&self) -> &Path {
        todo!()
    }
    /// What a path that the user typed in `directory` is called from the top of the worktree.
    pub fn locate(&self, directory: &Path, typed: &Path) -> Result<RepoPath> {
        todo!()
    }
    pub fn head(&self) -> Result<Head> {
        todo!()
    }
    pub fn status(&self) -> Result<Status> {
        todo!()
    }
    /// The scope of a new review: the one asked for, or else the first that applies.
    pub fn scope(
        &self,
        request: &ScopeRequest,
        landmarks: &Landmarks,
        status: &Status,
    ) -> Result<Scope> {
        todo!()
    }
    /// The scope of a worktree review that was last open with `scope` while HEAD was `head`: the
    /// same base after commits and amends, a moved one after a rebase or a merge of the default
    /// branch. The label and the count of commits left out are brought up to date.
    pub fn follow(&self, scope: &Scope, head: Option<&CommitId>) -> Result<Scope> {
        todo!()
    }
    /// Names that the current branch had before a rename, then the branch that it was made from
    /// by `git switch -c`, nearest first.
    pub fn branch_origins(&self) -> Vec<String> {
        todo!()
    }
    pub fn has_branch(&self, name: &str) -> bool {
        todo!()
    }
    /// Whether `commit` is HEAD or one of its ancestors.
    pub fn head_contains(&self, commit: &CommitId) -> bool {
        todo!()
    }
    pub fn snapshot(&self, scope: &Scope, status: &Status) -> Result<Snapshot> {
        todo!()
    }
    /// The first few changed files alone, as soon as they can be had. Its id means nothing.
    pub fn preview(&self, scope: &Scope, status: &Status, files: usize) -> Result<Snapshot> {
        todo!()
    }
    pub fn tree(&self, snapshot: &Snapshot) -> Result<Tree> {
        todo!()
    }
    pub fn read_at_base(&self, scope: &Scope, path: &RepoPath) -> Option<Arc<Source>> {
        todo!()
    }
    /// Whether git ignores this path, for a watcher. Starts no process.
    pub fn is_ignored(&self, path: &RepoPath) -> bool {
        todo!()
    }
}

impl Status {
    /// Nothing is staged, edited or untracked.
    pub fn is_clean(&self) -> bool {
        todo!()
    }
}

impl Tree {
    /// Its regular files, sorted.
    pub fn paths(&self) -> &[RepoPath] {
        todo!()
    }
    /// A changed file comes from the snapshot, so it is never a later version.
    pub fn read(&self, path: &RepoPath) -> Option<Arc<Source>> {
        todo!()
    }
}
