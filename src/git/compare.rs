//! Lists the paths at which the two ends of a scope may differ, and where each version is kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use git2::Oid;

use super::Repository;
use super::history::id_of;
use super::nested::Nested;
use super::objects::Tracked;
use super::status::{Entry, OnDisk, Status};
use crate::domain::error::Result;
use crate::domain::path::RepoPath;
use crate::domain::scope::{Base, Scope, Target};
use crate::domain::snapshot::Mode;

/// Where one version of a file is to be read from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Location {
    Stored(Tracked),
    Disk { mode: Option<Mode>, index: Option<Tracked> },
    Repository(Arc<Nested>),
}

/// A path whose versions have yet to be read and compared.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub path: RepoPath,
    pub old: Option<Tracked>,
    pub new: Option<Location>,
    pub staged: Staged,
    pub conflict: Option<&'static str>,
}

/// What a commit would do to a path, when the scope ends at the worktree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Staged {
    Nothing,
    Content(Tracked),
    Removal,
}

impl Status {
    /// What is uncommitted, unless the scope ends at a commit and so has none of it.
    pub(super) fn entries_for(&self, target: &Target) -> impl Iterator<Item = (&RepoPath, &Entry)> {
        let is_live = !matches!(target, Target::Commit(_));
        self.entries.iter().filter(move |_| is_live)
    }
}

impl Entry {
    pub fn at(&self, target: &Target) -> Option<Location> {
        match (target, &self.disk) {
            (Target::Worktree, OnDisk::Absent) => None,
            (Target::Worktree, OnDisk::File(mode)) => {
                Some(Location::Disk { mode: *mode, index: self.index })
            }
            (Target::Worktree, OnDisk::Repository(it)) => Some(Location::Repository(it.clone())),
            _ => self.index.map(Location::Stored),
        }
    }

    fn staged(&self, scope: &Scope) -> Staged {
        let is_between = scope.target == Target::Worktree && scope.base != Base::Index;
        if is_between && self.index != self.head && self.conflict.is_none() {
            self.index.map_or(Staged::Removal, Staged::Content)
        } else {
            Staged::Nothing
        }
    }
}

/// The commit that a scope starts from. For the index, that is HEAD.
pub fn base_commit(scope: &Scope, head: Option<Oid>) -> Result<Option<Oid>> {
    match &scope.base {
        Base::Nothing => Ok(None),
        Base::Commit(commit) => id_of(commit).map(Some),
        Base::Index => Ok(head),
    }
}

/// The commit that a scope ends at, or on top of.
pub fn target_commit(scope: &Scope, head: Option<Oid>) -> Result<Option<Oid>> {
    match &scope.target {
        Target::Commit(commit) => id_of(commit).map(Some),
        Target::Worktree | Target::Index => Ok(head),
    }
}

impl Repository {
    /// Sorted by path.
    pub(super) fn candidates(&self, scope: &Scope, status: &Status) -> Result<Vec<Candidate>> {
        let ends = [base_commit(scope, status.head)?, target_commit(scope, status.head)?];
        let mut found = BTreeMap::new();
        for (path, [old, new]) in self.objects.differences(ends)? {
            let (new, staged) = (new.map(Location::Stored), Staged::Nothing);
            found.insert(path.clone(), Candidate { path, old, new, staged, conflict: None });
        }
        for (path, entry) in status.entries_for(&scope.target) {
            let old = match scope.base {
                Base::Index => entry.index,
                _ => found.get(path).map_or(entry.head, |committed| committed.old),
            };
            let (new, staged) = (entry.at(&scope.target), entry.staged(scope));
            let candidate =
                Candidate { path: path.clone(), old, new, staged, conflict: entry.conflict };
            found.insert(path.clone(), candidate);
        }
        Ok(found.into_values().filter(|it| it.may_differ() && scope.covers(&it.path)).collect())
    }
}

impl Candidate {
    fn may_differ(&self) -> bool {
        self.old.map(Location::Stored) != self.new
            || self.conflict.is_some()
            || matches!(self.staged, Staged::Content(tracked) if Some(tracked) != self.old)
    }
}
