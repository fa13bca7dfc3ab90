//! Gives every file of the reviewed side of a snapshot, changed or not.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use git2::Oid;
use itertools::Itertools;

use super::cache::Kept;
use super::compare::{Location, target_commit};
use super::decode::{decode, needs_no_conversion};
use super::load::{Loaded, MAX_FILE_BYTES, read_blob, read_unconverted};
use super::objects::{Listing, Objects, Tracked, is_regular};
use super::worktree::{DiskEntry, Worktree};
use super::{Repository, Status};
use crate::domain::error::Result;
use crate::domain::path::RepoPath;
use crate::domain::scope::Target;
use crate::domain::snapshot::{ChangedFile, Content, Mode, Snapshot, Version};
use crate::domain::source::Source;

/// Every file of the reviewed side of a snapshot, changed or not. Can be shared between threads.
pub struct Tree {
    objects: Arc<Objects>,
    worktree: Arc<Worktree>,
    committed: Listing,
    /// Takes precedence over `committed`.
    overlay: BTreeMap<RepoPath, Overlay>,
    paths: Vec<RepoPath>,
    /// Vouches for the files on disk, when they are the reviewed side.
    status: Option<Arc<Status>>,
    /// None for a single command, which reads no file twice.
    kept: Option<Arc<Kept>>,
}

enum Overlay {
    Absent,
    Read(Version),
    Unread(Location),
}

impl Overlay {
    fn is_regular(&self) -> bool {
        match self {
            Self::Absent | Self::Unread(Location::Repository(_)) => false,
            Self::Read(Version { mode, .. })
            | Self::Unread(Location::Stored(Tracked { mode, .. })) => is_regular(*mode),
            Self::Unread(Location::Disk { mode, .. }) => mode.is_none_or(is_regular),
        }
    }
}

impl Repository {
    /// `status` is the one that the snapshot was made from.
    pub fn tree(&self, snapshot: &Snapshot, status: &Arc<Status>) -> Result<Tree> {
        let target = &snapshot.scope.target;
        let commit = target_commit(&snapshot.scope, status.head)?;
        let committed = self.listing(commit)?;
        let mut overlay = BTreeMap::new();
        for (path, entry) in status.entries_for(target) {
            overlay.insert(path.clone(), entry.at(target).map_or(Overlay::Absent, Overlay::Unread));
        }
        for ChangedFile { path, new, .. } in &snapshot.files {
            overlay.insert(path.clone(), new.clone().map_or(Overlay::Absent, Overlay::Read));
        }
        let paths = regular_paths(&committed, &overlay);
        let kept = self.cache.unchanged.get_or_try(commit, || Ok(Arc::default()))?;
        Ok(Tree {
            kept: self.cache.is_reused.swap(true, Ordering::Relaxed).then_some(kept),
            objects: self.objects.clone(),
            worktree: self.worktree.clone(),
            committed,
            overlay,
            paths,
            status: (*target == Target::Worktree).then(|| status.clone()),
        })
    }
}

fn regular_paths(committed: &Listing, overlay: &BTreeMap<RepoPath, Overlay>) -> Vec<RepoPath> {
    let above = overlay.iter().map(|(path, it)| (path, it.is_regular()));
    let below = committed.entries().iter().map(|(path, tracked)| (path, is_regular(tracked.mode)));
    above
        .merge_join_by(below, |a, b| a.0.cmp(b.0))
        .map(|either| either.into_left())
        .filter(|(_, is_regular)| *is_regular)
        .map(|(path, _)| path.clone())
        .collect()
}

impl Tree {
    /// Its regular files, sorted.
    pub fn paths(&self) -> &[RepoPath] {
        &self.paths
    }

    /// A changed file comes from the snapshot, so it is never a later version.
    pub fn read(&self, path: &RepoPath) -> Option<Arc<Source>> {
        self.version(path).filter(|it| is_regular(it.mode))?.source().cloned()
    }

    /// Whatever is at `path`: text or not, a link or a submodule too.
    pub fn version(&self, path: &RepoPath) -> Option<Version> {
        match self.overlay.get(path) {
            Some(Overlay::Absent) => None,
            Some(Overlay::Read(version)) => Some(version.clone()),
            Some(Overlay::Unread(Location::Stored(tracked))) => Some(self.stored(path, *tracked)),
            Some(Overlay::Unread(Location::Repository(nested))) => {
                Some(Loaded::repository(nested.clone()).version)
            }
            Some(Overlay::Unread(Location::Disk { mode, .. })) => {
                let content =
                    decode(read_unconverted(&self.worktree, path)?.bytes().to_vec()).content;
                Some(Version { mode: mode.unwrap_or(Mode::File), content })
            }
            None => Some(self.stored(path, self.committed.get(path)?)),
        }
    }

    fn stored(&self, path: &RepoPath, tracked: Tracked) -> Version {
        if is_regular(tracked.mode)
            && let Some(source) = self.without_unpacking(path, tracked.id)
        {
            return Version { mode: tracked.mode, content: Content::Text(source) };
        }
        Loaded::stored(tracked, |id| read_blob(&self.objects, id)).version
    }

    fn without_unpacking(&self, path: &RepoPath, blob: Oid) -> Option<Arc<Source>> {
        let Some(kept) = &self.kept else { return self.copy_on_disk(path).map(Arc::new) };
        kept.get(blob).or_else(|| {
            let source = Arc::new(self.copy_on_disk(path)?);
            kept.offer(blob, &source);
            Some(source)
        })
    }

    /// Reading a file is many times quicker than unpacking its blob. It is the same text if git
    /// found it unchanged, it has not been written to since, and nothing converts it.
    fn copy_on_disk(&self, path: &RepoPath) -> Option<Source> {
        let status = self.status.as_ref()?;
        let flagged = [&status.overlooked.assume_unchanged, &status.overlooked.skip_worktree];
        if flagged.iter().any(|paths| paths.binary_search(path).is_ok()) {
            return None;
        }
        let DiskEntry::File(file) = self.worktree.find(path).ok()? else { return None };
        if file.stamp.size > MAX_FILE_BYTES || !file.stamp.was_settled(status.began) {
            return None;
        }
        file.read().ok().filter(|bytes| needs_no_conversion(bytes)).map(Source::new)
    }
}
