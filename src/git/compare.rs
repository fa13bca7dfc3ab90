//! Lists the paths at which the two ends of a scope may differ, and where each version is kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use git2::Oid;

use super::Repository;
use super::history::id_of;
use super::nested::Nested;
use super::objects::Item;
use super::status::{Entry, OnDisk, Report};
use crate::domain::error::Result;
use crate::domain::path::RepoPath;
use crate::domain::scope::{Base, Scope, Target};
use crate::domain::snapshot::Mode;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Place {
    Stored(Item),
    Disk { mode: Option<Mode>, index: Option<Item> },
    Repository(Arc<Nested>),
}

#[derive(Debug, Clone)]
pub struct Candidate {
    pub path: RepoPath,
    pub old: Option<Item>,
    pub new: Option<Place>,
    pub staged: Staged,
    pub conflict: Option<&'static str>,
}

/// What a commit would do to a path, when the scope ends at the worktree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Staged {
    Nothing,
    Content(Item),
    Removal,
}

impl Entry {
    pub fn at(&self, target: &Target) -> Option<Place> {
        match (target, &self.disk) {
            (Target::Worktree, OnDisk::Absent) => None,
            (Target::Worktree, OnDisk::File(mode)) => {
                Some(Place::Disk { mode: *mode, index: self.index })
            }
            (Target::Worktree, OnDisk::Repository(it)) => Some(Place::Repository(it.clone())),
            _ => self.index.map(Place::Stored),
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
    pub(super) fn candidates(&self, scope: &Scope, report: &Report) -> Result<Vec<Candidate>> {
        let ends = [base_commit(scope, report.head)?, target_commit(scope, report.head)?];
        let mut found = BTreeMap::new();
        for (path, [old, new]) in self.objects.differences(ends)? {
            let (new, staged) = (new.map(Place::Stored), Staged::Nothing);
            found.insert(path.clone(), Candidate { path, old, new, staged, conflict: None });
        }
        let is_live = !matches!(scope.target, Target::Commit(_));
        for (path, entry) in report.entries.iter().filter(|_| is_live) {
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
        self.old.map(Place::Stored) != self.new
            || self.conflict.is_some()
            || matches!(self.staged, Staged::Content(item) if Some(item) != self.old)
    }
}
