//! Looks into submodules and other repositories inside the worktree, as carefully as into the
//! outer one.

use std::collections::BTreeSet;
use std::sync::Arc;

use git2::Oid;
use rayon::prelude::*;

use super::Repository;
use super::scope::uncommitted;
use super::status::{Entry, OnDisk, Status};
use crate::domain::digest::Digest;
use crate::domain::error::{Error, Result};
use crate::domain::path::RepoPath;
use crate::domain::snapshot::Mode;

/// A repository deeper than this is listed without being looked into.
const MAX_NESTING: usize = 8;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Nested {
    pub commit: Option<Oid>,
    /// The files in it that differ from that commit.
    pub changed: Vec<RepoPath>,
    /// Stands for their contents.
    pub changes: Option<Digest>,
    /// Why it could not be read.
    pub fault: Option<String>,
}

impl Nested {
    pub fn at(commit: Oid) -> Self {
        Self { commit: Some(commit), ..Self::default() }
    }

    pub fn digest(&self) -> Digest {
        Digest::of_parts([
            self.commit.as_ref().map_or(&[][..], Oid::as_bytes),
            self.changes.as_ref().map_or(&[][..], Digest::as_ref),
            self.fault.as_ref().map_or(&[][..], String::as_bytes),
        ])
    }
}

impl Repository {
    /// Completes a status with the state of each repository that is checked out inside this one.
    pub(super) fn inspect_nested(&self, status: &mut Status) {
        let is_repository = |it: &Entry| matches!(it.disk, OnDisk::File(Some(Mode::Submodule)));
        let reported = status.entries.iter().filter(|(_, entry)| is_repository(entry));
        let mut paths: BTreeSet<_> = reported.map(|(path, _)| path.clone()).collect();
        let tracked = &status.overlooked.submodules;
        paths.extend(
            tracked.iter().map(|(path, _)| path.clone()).filter(|it| self.is_checked_out(it)),
        );
        let states: Vec<_> =
            paths.into_par_iter().map(|path| (self.inspect(&path), path)).collect();
        for (state, path) in states {
            let index = tracked.iter().find(|(it, _)| *it == path).map(|(_, item)| *item);
            let state = state.unwrap_or_else(|error| Nested {
                commit: index.map(|item| item.id),
                fault: Some(error.message),
                ..Nested::default()
            });
            if index.is_none_or(|item| state != Nested::at(item.id)) {
                let unreported = Entry { head: index, index, ..Entry::default() };
                status.entries.entry(path).or_insert(unreported).disk =
                    OnDisk::Repository(Arc::new(state));
            }
        }
    }

    pub(super) fn is_checked_out(&self, submodule: &RepoPath) -> bool {
        self.worktree.has(&RepoPath::new([submodule.as_bytes(), b"/.git"].concat()))
    }

    fn inspect(&self, path: &RepoPath) -> Result<Nested> {
        if self.depth >= MAX_NESTING {
            return Err(Error::new(format!("it is more than {MAX_NESTING} repositories deep")));
        }
        let inner = self.inner(path)?;
        let status = inner.status()?;
        let mut nested = Nested { commit: status.head, ..Nested::default() };
        if !status.is_clean() {
            nested.changed = status.entries.keys().cloned().collect();
            nested.changes = Some(inner.snapshot(&uncommitted(status.head), &status)?.id);
        }
        Ok(nested)
    }
}
