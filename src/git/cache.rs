//! Remembers what the last snapshot read, so that the next one reads only what has changed.

use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use git2::Oid;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::Status;
use super::decode::{Conversion, Decoded};
use super::index::Overlooked;
use super::objects::Listing;
use super::renames::Rename;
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
    pub renames: Latest<Digest, Vec<Rename>>,
    status: Mutex<Option<Arc<Status>>>,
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
    /// The last status that git gave.
    pub fn status(&self) -> Option<Arc<Status>> {
        self.status.lock().clone()
    }

    pub fn remember_status(&self, status: &Arc<Status>) {
        *self.status.lock() = Some(status.clone());
    }

    /// Lets go of whatever the snapshot just made did not use.
    pub fn forget_unused(&self) {
        self.blobs.forget_unused();
        self.files.forget_unused();
        self.listings.forget_unused();
    }
}

/// Texts by their blob. Each refresh searches all of them, so making room for one would gain nothing.
#[derive(Default)]
pub struct Kept(Mutex<Texts>);

#[derive(Default)]
struct Texts {
    by_blob: FxHashMap<Oid, Arc<Source>>,
    bytes: usize,
}

impl Kept {
    pub fn get(&self, blob: Oid) -> Option<Arc<Source>> {
        self.0.lock().by_blob.get(&blob).cloned()
    }

    pub fn offer(&self, blob: Oid, source: &Arc<Source>) {
        let Texts { by_blob, bytes } = &mut *self.0.lock();
        if *bytes + source.bytes().len() <= MAX_KEPT_BYTES {
            *bytes += source.bytes().len();
            by_blob.insert(blob, source.clone());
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
        if let Some((_, value)) = self.0.lock().as_ref().filter(|(known, _)| *known == key) {
            return Ok(value.clone());
        }
        let value = compute()?;
        *self.0.lock() = Some((key, value.clone()));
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
        self.0.lock().get_mut(key).map(|(value, used)| {
            *used = true;
            value.clone()
        })
    }

    pub fn insert(&self, key: K, value: V) {
        self.0.lock().insert(key, (value, true));
    }

    fn forget_unused(&self) {
        self.0.lock().retain(|_, (_, used)| std::mem::take(used));
    }
}
