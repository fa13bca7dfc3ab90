//! Reads the versions of one path, and decides whether they differ.

use super::compare::{Candidate, Location, Staged};
use super::decode::Form;
use super::load::{Loaded, Loader};
use super::notes;
use super::objects::is_regular;
use super::settings::FilterOwner;
use crate::domain::digest::Digest;
use crate::domain::error::Result;
use crate::domain::path::RepoPath;
use crate::domain::scope::{Scope, Target};
use crate::domain::snapshot::{ChangedFile, Content, FileStatus};

/// One path, with each of its versions read.
pub struct Change {
    pub path: RepoPath,
    pub old_path: Option<RepoPath>,
    pub old: Option<Loaded>,
    pub new: Option<Loaded>,
    pub staged: Option<Loaded>,
    pub is_conflicted: bool,
    pub notes: Vec<String>,
}

pub fn identity(side: &Option<Loaded>) -> Option<Digest> {
    side.as_ref().map(Loaded::identity)
}

impl Loader<'_> {
    /// Nothing, if the versions turn out to be the same.
    pub fn change(&self, candidate: &Candidate, scope: &Scope) -> Result<Option<Change>> {
        let path = &candidate.path;
        let mut change = Change {
            path: path.clone(),
            old_path: None,
            old: candidate.old.map(|tracked| self.stored(tracked)),
            new: candidate.new.as_ref().and_then(|location| self.load(path, location)),
            staged: None,
            is_conflicted: candidate.conflict.is_some(),
            notes: Vec::from_iter(candidate.conflict.map(|how| format!("merge conflict: {how}"))),
        };
        let (old, new) = (identity(&change.old), identity(&change.new));
        let mut differs = old != new || change.is_conflicted;
        match candidate.staged {
            Staged::Content(tracked) if candidate.new != Some(Location::Stored(tracked)) => {
                let is_third = |it: &Loaded| ![old, new].contains(&Some(it.identity()));
                change.staged = Some(self.stored(tracked)).filter(is_third);
                differs |= change.staged.is_some();
            }
            Staged::Removal if self.is_left_on_disk(candidate) => {
                change.notes.push("removed from the index, but still on disk".to_owned());
                differs |= old.is_some();
            }
            _ => {}
        }
        if differs && scope.target == Target::Worktree {
            self.allow_for_filter(candidate, &mut change)?;
        }
        Ok(differs.then_some(change))
    }

    fn is_left_on_disk(&self, candidate: &Candidate) -> bool {
        let is_ignored = || self.status.ignored.iter().any(|it| candidate.path.is_within(it));
        candidate.new.is_some() || self.repository.worktree.has(&candidate.path) && is_ignored()
    }

    /// Handles the files whose bytes on disk cannot be held against what git stores.
    fn allow_for_filter(&self, candidate: &Candidate, change: &mut Change) -> Result<()> {
        let last = change.new.as_ref().or(change.old.as_ref());
        let Some(last) = last.filter(|it| is_regular(it.version.mode)) else { return Ok(()) };
        let filter = self.attributes.filter(&change.path)?;
        // These are always taken from the disk, so that staging or committing changes nothing.
        if let Some(Location::Stored(tracked)) = candidate.new
            && (filter.is_some() || matches!(last.form, Form::Oversized { .. }))
        {
            let location = Location::Disk { mode: Some(tracked.mode), index: Some(tracked) };
            change.new = self.load(&change.path, &location).or(change.new.take());
        }
        let Some(filter) = filter else { return Ok(()) };
        let is_compared = filter.owner == FilterOwner::Repository || !filter.is_established;
        change.notes.push(notes::about_filter(&filter, is_compared));
        if is_compared {
            return Ok(());
        }
        for side in [&mut change.old, &mut change.new, &mut change.staged].into_iter().flatten() {
            side.version.content = Content::Opaque(side.version.digest());
            side.form = Form::Plain;
        }
        Ok(())
    }
}

impl Change {
    pub fn text_bytes(&self) -> usize {
        let versions = [&self.old, &self.new, &self.staged].into_iter().flatten();
        versions.filter_map(|it| it.version.source()).map(|source| source.bytes().len()).sum()
    }

    pub fn finish(mut self, loader: &Loader<'_>) -> ChangedFile {
        let status = match (&self.old, &self.new) {
            _ if self.is_conflicted => FileStatus::Conflicted,
            _ if self.old_path.is_some() => FileStatus::Renamed,
            (None, _) => FileStatus::Added,
            (_, None) => FileStatus::Removed,
            _ => FileStatus::Modified,
        };
        let staged = self.staged.filter(|it| Some(it.identity()) != identity(&self.old));
        self.notes.extend(notes::about_versions(self.old.as_ref(), self.new.as_ref()));
        if staged.is_some() && identity(&self.old) == identity(&self.new) {
            self.notes.push("changed only in the index".to_owned());
        }
        // A new file cannot fold itself by taking a name that the base's attributes cover.
        let was_generated = |path| loader.attributes.was_generated(path);
        let generated = self.old.is_some()
            && was_generated(&self.path)
            && self.old_path.iter().all(was_generated);
        ChangedFile {
            path: self.path,
            old_path: self.old_path,
            status,
            old: self.old.map(|it| it.version),
            new: self.new.map(|it| it.version),
            staged: staged.map(|it| it.version),
            note: (!self.notes.is_empty()).then(|| self.notes.join("; ")),
            generated,
        }
    }
}
