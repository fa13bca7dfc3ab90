//! Keeps the last analysis of each worktree, to spare the next command from making it again. A
//! reviewer reopens the same change often, and the agent's commands all look at it too.
//!
//! An entry is the digest of its question, then the digest of its body, then the body.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Workspace;
use crate::config::Rules;
use crate::domain::digest::Digest;
use crate::domain::finding::Rule;
use crate::domain::path::RepoPath;
use crate::domain::scope::Base;
use crate::domain::snapshot::{ChangedFile, Snapshot, Version};
use crate::domain::unit::{Unit, UnitId, UnitKind};
use crate::syntax::CacheReport;
use crate::system::files::{
    Survives, ensure_private_dir, entries, open_regular, read_limited, write_atomic,
};

const FOLDER: &str = "analyses";
/// Each worktree has one entry. Past this many, the oldest go.
const MAX_ENTRIES: usize = 16;
/// A larger analysis is not kept.
const MAX_ENTRY_BYTES: u64 = 64 << 20;
/// Units are encoded in batches, so that all cores can decode them.
const BATCH_UNITS: usize = 512;

pub(super) type Dismissed = BTreeSet<(UnitId, Rule)>;
type Notes = BTreeMap<RepoPath, String>;

/// What is kept of an analysis.
pub(super) struct Ranking {
    pub units: Vec<Arc<Unit>>,
    /// Why a file in a known language has no symbols.
    pub notes: Notes,
}

/// The place in the cache for the answer to one exact question.
pub(super) struct Slot {
    cache: PathBuf,
    path: PathBuf,
    question: Digest,
}

impl Slot {
    /// None where the snapshot does not determine the unchanged files, which the analysis reads too.
    pub fn new(
        workspace: &Workspace,
        snapshot: &Snapshot,
        rules: &Rules,
        dismissed: &Dismissed,
    ) -> Option<Self> {
        let Base::Commit(base) = &snapshot.scope.base else { return None };
        let program = fs::metadata(std::env::current_exe().ok()?).ok()?;
        let build = (program.ino(), program.len(), program.mtime(), program.mtime_nsec());
        let settings = Digest::of(format!("{build:?} {base:?} {rules:?} {dismissed:?}"));
        let question = Digest::of_parts(snapshot.files.iter().map(identify).chain([settings]));
        let worktree = Digest::of(workspace.jail.root().as_os_str().as_encoded_bytes());
        let cache = workspace.dirs.cache.clone();
        let path = cache.join(FOLDER).join(worktree.to_string());
        snapshot.scope.paths.is_empty().then_some(Self { cache, path, question })
    }

    /// None unless the entry is whole, and answers this very question.
    pub fn read(&self, snapshot: &Snapshot) -> Option<Ranking> {
        let mut entry = open_regular(&self.path).ok()?;
        // After an edit the question is another, and the rest is not worth reading.
        if read_digest(&mut entry)? != self.question {
            return None;
        }
        let body = read_body(entry)?;
        let (notes, batches): (Notes, Vec<&[u8]>) = postcard::from_bytes(&body).ok()?;
        let at_base = snapshot.files.iter().filter(|it| it.old.is_some());
        let by_base_path = at_base.map(|it| (it.base_path(), it)).collect();
        let decode = |batch: &&[u8]| -> Option<Vec<_>> {
            let units = postcard::from_bytes::<Vec<Unit>>(batch).ok()?.into_iter();
            units.map(|unit| with_sources(unit, snapshot, &by_base_path)).collect()
        };
        let batches: Vec<_> = batches.par_iter().map(decode).collect::<Option<_>>()?;
        Some(Ranking { units: batches.concat(), notes })
    }

    pub fn write(&self, ranking: &Ranking) -> io::Result<()> {
        let body = encode(ranking).map_err(io::Error::other)?;
        if body.len() as u64 > MAX_ENTRY_BYTES {
            return Ok(());
        }
        let folder = self.cache.join(FOLDER);
        ensure_private_dir(&self.cache)?;
        ensure_private_dir(&folder)?;
        let entry = [self.question.as_ref(), Digest::of(&body).as_ref(), &body].concat();
        write_atomic(&self.path, &entry, Survives::Kill)?;

        let written = |entry: &DirEntry| entry.metadata().and_then(|it| it.modified()).ok();
        let newest_first = entries(&folder).sorted_by_cached_key(written).rev();
        newest_first.skip(MAX_ENTRIES).try_for_each(|entry| fs::remove_file(entry.path()))
    }
}

/// Checks every entry, and changes nothing.
pub(super) fn inspect(cache: &Path) -> CacheReport {
    let is_whole = |path: &Path| {
        let Ok(mut entry) = open_regular(path) else { return false };
        read_digest(&mut entry).and_then(|_| read_body(entry)).is_some()
    };
    let mut report = CacheReport::default();
    let is_entry = |it: &DirEntry| it.file_name().to_string_lossy().parse::<Digest>().is_ok();
    for entry in entries(&cache.join(FOLDER)).filter(is_entry) {
        report.entries += 1;
        report.bytes += entry.metadata().map_or(0, |about| about.len());
        report.damaged += usize::from(!is_whole(&entry.path()));
    }
    report
}

fn encode(Ranking { units, notes }: &Ranking) -> postcard::Result<Vec<u8>> {
    let batches: Vec<_> = units.chunks(BATCH_UNITS).map(postcard::to_stdvec).try_collect()?;
    postcard::to_stdvec(&(notes, batches))
}

fn read_digest(entry: &mut File) -> Option<Digest> {
    let mut digest = Digest::default();
    entry.read_exact(&mut digest.0).ok().map(|()| digest)
}

/// What follows the question, if it matches its digest.
fn read_body(mut entry: File) -> Option<Vec<u8>> {
    let seal = read_digest(&mut entry)?;
    read_limited(entry, MAX_ENTRY_BYTES).ok().filter(|body| Digest::of(body) == seal)
}

/// All that the analysis can learn from a changed file.
fn identify(file: &ChangedFile) -> Digest {
    let ChangedFile { path, old_path, status, old, new, staged, note, generated } = file;
    let version = |it: &Option<Version>| {
        it.as_ref().map(|it| (it.mode as u8, it.source().is_some(), it.digest()))
    };
    let facts = (path, old_path, status, [old, new, staged].map(version), note, generated);
    Digest::of(postcard::to_stdvec(&facts).unwrap_or_default())
}

/// Excerpts are stored without their text, which the snapshot has.
fn with_sources(
    mut unit: Unit,
    snapshot: &Snapshot,
    by_base_path: &FxHashMap<&RepoPath, &ChangedFile>,
) -> Option<Arc<Unit>> {
    if let Some(old) = &mut unit.old {
        old.excerpt.source = by_base_path.get(&old.excerpt.path)?.old_source()?.clone();
    }
    if let Some(new) = &mut unit.new {
        let file = snapshot.file(&new.excerpt.path)?;
        let version = if unit.kind == UnitKind::Staged { &file.staged } else { &file.new };
        new.excerpt.source = version.as_ref()?.source()?.clone();
    }
    Some(Arc::new(unit))
}
