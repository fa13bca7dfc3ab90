//! Reads both ends of a scope into a snapshot.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::attributes::Attributes;
use super::compare::{Candidate, Place, Staged, base_commit};
use super::decode::Form;
use super::load::{Loaded, Loader};
use super::objects::is_regular;
use super::program::FilterOwner;
use super::{Repository, Status, notes, renames};
use crate::domain::digest::Digest;
use crate::domain::error::{Error, Result};
use crate::domain::path::RepoPath;
use crate::domain::scope::{Base, Scope, Target};
use crate::domain::snapshot::{ChangedFile, Content, FileStatus, Snapshot};

/// A change with more text than this, all versions counted, is refused before memory runs out.
const MAX_SNAPSHOT_BYTES: usize = 2 << 30;

/// For more paths than this, listing the base once is quicker than looking in it for the
/// attributes and ignore rules of each.
const FEW_PATHS: usize = 100;

/// One path, with each of its versions read.
struct Change {
    path: RepoPath,
    old_path: Option<RepoPath>,
    old: Option<Loaded>,
    new: Option<Loaded>,
    staged: Option<Loaded>,
    is_conflicted: bool,
    notes: Vec<String>,
}

impl Repository {
    pub fn snapshot(&self, scope: &Scope, status: &Status) -> Result<Snapshot> {
        let candidates = self.candidates(scope, &status.0)?;
        let loader = self.loader(scope, status, &candidates)?;
        let (changes, hidden) = rayon::join(
            || loader.changes(&candidates, scope, MAX_SNAPSHOT_BYTES),
            || {
                let base = base_commit(scope, status.0.head)?;
                if candidates.len() + status.0.ignored.len() > FEW_PATHS {
                    self.listing(base)?;
                }
                Ok::<_, Error>(self.hidden(scope, base, &status.0))
            },
        );
        let changes = changes?;
        let id = identify(scope, &changes);
        let files = self.join_renames(changes)?.into_iter().map(|it| it.finish(&loader)).collect();
        self.cache.finish_snapshot(status);
        Ok(Snapshot { id, scope: scope.clone(), files, hidden: hidden? })
    }

    /// The first few changed files alone, as soon as they can be had. Its id means nothing.
    pub fn preview(&self, scope: &Scope, status: &Status, files: usize) -> Result<Snapshot> {
        let mut candidates = self.candidates(scope, &status.0)?;
        // Edits come first: what looks added or removed may turn out to be half of a rename.
        candidates.sort_by_key(|it| (it.old.is_none() || it.new.is_none(), it.new.is_none()));
        candidates.truncate(files);
        candidates.sort_by(|a, b| a.path.cmp(&b.path));
        let loader = self.loader(scope, status, &candidates)?;
        let changes = candidates.iter().filter_map(|it| loader.change(it, scope).transpose());
        let files = changes.map(|change| Ok(change?.finish(&loader))).collect::<Result<_>>()?;
        Ok(Snapshot { id: Digest::default(), scope: scope.clone(), files, hidden: Vec::new() })
    }

    fn loader<'a>(
        &'a self,
        scope: &Scope,
        Status(report): &'a Status,
        candidates: &[Candidate],
    ) -> Result<Loader<'a>> {
        let paths = candidates.iter().map(|it| it.path.clone()).collect();
        let base = base_commit(scope, report.head)?;
        let attributes = Attributes::new(self, &report.settings, base, paths);
        Ok(Loader { repository: self, report, attributes })
    }

    fn join_renames(&self, mut changes: Vec<Change>) -> Result<Vec<Change>> {
        let (removed_at, removed) = lone_files(&changes, |it| (&it.old, &it.new));
        let (added_at, added) = lone_files(&changes, |it| (&it.new, &it.old));
        let question = Digest::of_parts([&removed, &added].map(|files| {
            let versions = files.iter().map(|it| (it.path, it.version.mode, it.version.digest()));
            Digest::of_parts(versions.map(|(path, mode, digest)| {
                [path.as_bytes(), &[mode as u8], digest.as_ref()].concat()
            }))
        }));
        let pairs =
            self.cache.renames.get_or_try(question, || Ok(renames::pair(&removed, &added)))?;
        let mut is_source = vec![false; changes.len()];
        for (from, to) in pairs.into_iter().map(|(old, new)| (removed_at[old], added_at[new])) {
            let Ok([source, change]) = changes.get_disjoint_mut([from, to]) else { continue };
            if source.staged.is_none() && source.notes.iter().all(|it| change.notes.contains(it)) {
                (change.old_path, change.old) = (Some(source.path.clone()), source.old.take());
                is_source[from] = true;
            }
        }
        Ok(changes.into_iter().zip(is_source).filter(|(_, gone)| !gone).map(|(it, _)| it).collect())
    }
}

/// The files that have the first of two sides and lack the second, and where each is in `changes`.
fn lone_files(
    changes: &[Change],
    sides: impl Fn(&Change) -> (&Option<Loaded>, &Option<Loaded>),
) -> (Vec<usize>, Vec<renames::File<'_>>) {
    let lone = changes.iter().enumerate().filter_map(|(at, change)| match sides(change) {
        (Some(Loaded { version, .. }), None) if !change.is_conflicted => {
            Some((at, renames::File { path: &change.path, version }))
        }
        _ => None,
    });
    lone.unzip()
}

/// Leaves out the index, so that staging keeps the id.
fn identify(scope: &Scope, changes: &[Change]) -> Digest {
    let base = if let Base::Commit(commit) = &scope.base { commit.0.as_str() } else { "" };
    let files = changes.iter().filter_map(|change| {
        let [old, new] = [&change.old, &change.new].map(|it| identity(it).unwrap_or_default());
        (old != new).then(|| Digest::of_parts([change.path.as_bytes(), old.as_ref(), new.as_ref()]))
    });
    Digest::of_parts([Digest::of(base)].into_iter().chain(files))
}

fn identity(side: &Option<Loaded>) -> Option<Digest> {
    side.as_ref().map(Loaded::identity)
}

impl Loader<'_> {
    fn changes(
        &self,
        candidates: &[Candidate],
        scope: &Scope,
        limit: usize,
    ) -> Result<Vec<Change>> {
        let total = AtomicUsize::new(0);
        let within_limit = |change: Change| {
            let bytes = change.text_bytes();
            if total.fetch_add(bytes, Ordering::Relaxed) + bytes <= limit {
                return Ok(change);
            }
            Err(Error::new(format!("the change has more than {} MiB of text", limit >> 20))
                .hint("have git ignore what is not source, or review a part with `-- PATH`"))
        };
        let changes = candidates.par_iter().filter_map(|it| self.change(it, scope).transpose());
        changes.map(|change| within_limit(change?)).collect()
    }

    /// Nothing, if the versions turn out to be the same.
    fn change(&self, candidate: &Candidate, scope: &Scope) -> Result<Option<Change>> {
        let path = &candidate.path;
        let mut change = Change {
            path: path.clone(),
            old_path: None,
            old: candidate.old.map(|item| self.stored(item)),
            new: candidate.new.as_ref().and_then(|place| self.load(path, place)),
            staged: None,
            is_conflicted: candidate.conflict.is_some(),
            notes: Vec::from_iter(candidate.conflict.map(|how| format!("merge conflict: {how}"))),
        };
        let (old, new) = (identity(&change.old), identity(&change.new));
        let mut differs = old != new || change.is_conflicted;
        match candidate.staged {
            Staged::Content(item) if candidate.new != Some(Place::Stored(item)) => {
                let is_third = |it: &Loaded| ![old, new].contains(&Some(it.identity()));
                change.staged = Some(self.stored(item)).filter(is_third);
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
        let is_ignored = || self.report.ignored.iter().any(|it| candidate.path.is_within(it));
        candidate.new.is_some() || self.repository.worktree.has(&candidate.path) && is_ignored()
    }

    /// Handles the files whose bytes on disk cannot be held against what git stores.
    fn allow_for_filter(&self, candidate: &Candidate, change: &mut Change) -> Result<()> {
        let last = change.new.as_ref().or(change.old.as_ref());
        let Some(last) = last.filter(|it| is_regular(it.version.mode)) else { return Ok(()) };
        let filter = self.attributes.filter(&change.path)?;
        // These are always taken from the disk, so that staging or committing changes nothing.
        if let Some(Place::Stored(item)) = candidate.new
            && (filter.is_some() || matches!(last.form, Form::Oversized { .. }))
        {
            let place = Place::Disk { mode: Some(item.mode), index: Some(item) };
            change.new = self.load(&change.path, &place).or(change.new.take());
        }
        let Some(filter) = filter else { return Ok(()) };
        let is_compared = filter.owner == FilterOwner::Repository || !filter.is_established;
        change.notes.push(notes::about_filter(&filter, is_compared));
        let sides = [&mut change.old, &mut change.new, &mut change.staged];
        for side in sides.into_iter().flatten().filter(|_| !is_compared) {
            side.version.content = Content::Opaque(side.version.digest());
            side.form = Form::Plain;
        }
        Ok(())
    }
}

impl Change {
    fn text_bytes(&self) -> usize {
        let versions = [&self.old, &self.new, &self.staged].into_iter().flatten();
        versions.filter_map(|it| it.version.source()).map(|source| source.bytes().len()).sum()
    }

    fn finish(mut self, loader: &Loader<'_>) -> ChangedFile {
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
        let generated = self.old.is_some()
            && self
                .old_path
                .iter()
                .chain([&self.path])
                .all(|it| loader.attributes.was_generated(it));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::git::scope::uncommitted;

    #[test]
    fn too_much_text_is_refused() {
        let scratch = tempfile::tempdir().unwrap();
        let git = crate::system::process::Program::find("git").unwrap();
        git.command().env_clear().arg("init").arg(scratch.path()).output().unwrap();
        for name in ["a", "b"] {
            std::fs::write(scratch.path().join(name), "12345").unwrap();
        }
        let repository = Repository::discover(scratch.path()).unwrap();
        let (scope, status) = (uncommitted(None), repository.status().unwrap());
        let candidates = repository.candidates(&scope, &status.0).unwrap();
        let loader = repository.loader(&scope, &status, &candidates).unwrap();
        let fits = [9, 10].map(|limit| loader.changes(&candidates, &scope, limit).is_ok());
        assert_eq!(fits, [false, true]);
    }
}
