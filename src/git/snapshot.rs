//! Reads both ends of a scope into a snapshot.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::attributes::Attributes;
use super::change::{Change, identity};
use super::compare::{Candidate, base_commit};
use super::load::{Loaded, Loader};
use super::renames::{self, Rename};
use super::{Repository, Status};
use crate::domain::digest::Digest;
use crate::domain::error::{Error, Result};
use crate::domain::scope::{Base, Scope};
use crate::domain::snapshot::Snapshot;

/// A change with more text than this, all versions counted, is refused before memory runs out.
const MAX_SNAPSHOT_BYTES: usize = 2 << 30;

/// For more paths than this, listing the base once is quicker than looking in it for the
/// attributes and ignore rules of each.
const FEW_PATHS: usize = 100;

impl Repository {
    pub fn snapshot(&self, scope: &Scope, status: &Status) -> Result<Snapshot> {
        let candidates = self.candidates(scope, status)?;
        let loader = self.loader(scope, status, &candidates)?;
        let (changes, hidden) = rayon::join(
            || loader.changes(&candidates, scope, MAX_SNAPSHOT_BYTES),
            || {
                let base = base_commit(scope, status.head)?;
                if candidates.len() + status.ignored.len() > FEW_PATHS {
                    self.listing(base)?;
                }
                Ok::<_, Error>(self.hidden(scope, base, status))
            },
        );
        let changes = changes?;
        let id = identify(scope, &changes);
        let files = self.join_renames(changes)?.into_iter().map(|it| it.finish(&loader)).collect();
        self.cache.forget_unused();
        Ok(Snapshot { id, scope: scope.clone(), files, hidden: hidden? })
    }

    /// The first few changed files alone, as soon as they can be had. Its id means nothing.
    pub fn preview(&self, scope: &Scope, status: &Status, files: usize) -> Result<Snapshot> {
        let mut candidates = self.candidates(scope, status)?;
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
        status: &'a Status,
        candidates: &[Candidate],
    ) -> Result<Loader<'a>> {
        let paths = candidates.iter().map(|it| it.path.clone()).collect();
        let base = base_commit(scope, status.head)?;
        let attributes = Attributes::new(self, &status.settings, base, paths);
        Ok(Loader { repository: self, status, attributes })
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
        for Rename { removed, added } in pairs {
            let (from, to) = (removed_at[removed], added_at[added]);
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
        let candidates = repository.candidates(&scope, &status).unwrap();
        let loader = repository.loader(&scope, &status, &candidates).unwrap();
        let fits = [9, 10].map(|limit| loader.changes(&candidates, &scope, limit).is_ok());
        assert_eq!(fits, [false, true]);
    }
}
