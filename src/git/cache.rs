//! Remembers what the last snapshot read, so that the next one reads only what has changed.

use std::hash::Hash;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use git2::Oid;
use rustc_hash::FxHashMap;

use super::Status;
use super::decode::{Conversion, Decoded};
use super::index::Overlooked;
use super::objects::Listing;
use super::worktree::Stamp;
use crate::domain::digest::Digest;
use crate::domain::error::Result;
use crate::domain::path::RepoPath;
use crate::domain::source::Source;

/// Past this, an unchanged file is read again by each refresh.
const MAX_KEPT_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct Cache {
    pub blobs: Recent<Oid, Decoded>,
    pub files: Recent<RepoPath, FileRead>,
    pub overlooked: Latest<Stamp, Arc<Overlooked>>,
    pub listings: Recent<Option<Oid>, Listing>,
    /// The unchanged files of the commit that was last read.
    pub unchanged: Latest<Option<Oid>, Arc<Kept>>,
    pub renames: Latest<Digest, Vec<(usize, usize)>>,
    status: Mutex<Option<Status>>,
    /// A tree has been made before, so this is a reader that refreshes and not a single command.
    pub is_reused: AtomicBool,
}

#[derive(Clone)]
pub struct FileRead {
    pub stamp: Stamp,
    /// Nothing, if the bytes read the same under every conversion.
    pub conversion: Option<Conversion>,
    pub decoded: Decoded,
}

impl Cache {
    /// The status that the last snapshot was made from.
    pub fn status(&self) -> Option<Status> {
        lock(&self.status).clone()
    }

    /// Lets go of whatever the snapshot just made did not use.
    pub fn finish_snapshot(&self, status: &Status) {
        *lock(&self.status) = Some(status.clone());
        self.blobs.forget_unused();
        self.files.forget_unused();
        self.listings.forget_unused();
    }
}

/// Each value here is whole at all times, so a panic elsewhere leaves nothing to repair.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Texts by their blob. Each refresh searches all of them, so making room for one would gain nothing.
#[derive(Default)]
pub struct Kept(Mutex<(FxHashMap<Oid, Arc<Source>>, usize)>);

impl Kept {
    pub fn get(&self, blob: Oid) -> Option<Arc<Source>> {
        lock(&self.0).0.get(&blob).cloned()
    }

    pub fn offer(&self, blob: Oid, source: &Arc<Source>) {
        let (texts, bytes) = &mut *lock(&self.0);
        if *bytes + source.bytes().len() <= MAX_KEPT_BYTES {
            *bytes += source.bytes().len();
            texts.insert(blob, source.clone());
        }
    }
}

/// The answer to the last question asked.
pub struct Latest<K, V>(Mutex<Option<(K, V)>>);

impl<K, V> Default for Latest<K, V> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<K: PartialEq, V: Clone> Latest<K, V> {
    pub fn get_or_try(&self, key: K, compute: impl FnOnce() -> Result<V>) -> Result<V> {
        if let Some((_, value)) = lock(&self.0).as_ref().filter(|(known, _)| *known == key) {
            return Ok(value.clone());
        }
        let value = compute()?;
        *lock(&self.0) = Some((key, value.clone()));
        Ok(value)
    }
}

/// Values, each with whether it has been used since the last sweep.
pub struct Recent<K, V>(Mutex<FxHashMap<K, (V, bool)>>);

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V: Clone> Recent<K, V> {
    pub fn get(&self, key: &K) -> Option<V> {
        lock(&self.0).get_mut(key).map(|(value, used)| {
            *used = true;
            value.clone()
        })
    }

    pub fn insert(&self, key: K, value: V) {
        lock(&self.0).insert(key, (value, true));
    }

    fn forget_unused(&self) {
        lock(&self.0).retain(|_, (_, used)| std::mem::take(used));
    }
}
