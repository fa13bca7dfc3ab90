//! What an analysis found, and the cache that spares the next command from finding it again. A
//! reviewer reopens the same change often, and the agent's commands all look at it too.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, io};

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
use crate::system::files::{
    Survives, ensure_private_dir, open_regular, read_regular, write_atomic,
};

const FOLDER: &str = "analyses";
/// Each worktree has one entry. Past this many, the oldest go.
const MAX_ENTRIES: usize = 16;
/// A larger outcome is not kept.
const MAX_ENTRY_BYTES: u64 = 64 << 20;
/// Units are encoded in batches, so that all cores can decode them.
const BATCH_UNITS: usize = 512;

pub(super) type Dismissed = BTreeSet<(UnitId, Rule)>;
type Notes = BTreeMap<RepoPath, String>;

pub(super) struct Outcome {
    pub units: Vec<Arc<Unit>>,
    /// Why a file in a known language has no symbols.
    pub notes: Notes,
}

/// The place in the cache for the outcome of one exact question.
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
    pub fn read(&self, snapshot: &Snapshot) -> Option<Outcome> {
        if !self.is_filled() {
            return None;
        }
        let bytes = read_regular(&self.path, MAX_ENTRY_BYTES).ok()?;
        let (question, seal, body): (Digest, Digest, &[u8]) = postcard::from_bytes(&bytes).ok()?;
        if (question, seal) != (self.question, Digest::of(body)) {
            return None;
        }
        let (notes, batches): (Notes, Vec<&[u8]>) = postcard::from_bytes(body).ok()?;
        let by_base_path = snapshot
            .files
            .iter()
            .filter(|it| it.old.is_some())
            .map(|it| (it.base_path(), it))
            .collect();
        let decode = |batch: &&[u8]| -> Option<Vec<_>> {
            let units = postcard::from_bytes::<Vec<Unit>>(batch).ok()?.into_iter();
            units.map(|unit| with_sources(unit, snapshot, &by_base_path)).collect()
        };
        let batches: Vec<_> = batches.par_iter().map(decode).collect::<Option<_>>()?;
        Some(Outcome { units: batches.concat(), notes })
    }

    pub fn write(&self, outcome: &Outcome) -> io::Result<()> {
        let batches = outcome.units.chunks(BATCH_UNITS).map(postcard::to_stdvec);
        let body = batches
            .try_collect::<_, Vec<_>, _>()
            .and_then(|it| postcard::to_stdvec(&(&outcome.notes, it)));
        let entry =
            body.and_then(|body| postcard::to_stdvec(&(self.question, Digest::of(&body), body)));
        let entry = entry.map_err(io::Error::other)?;
        if entry.len() as u64 > MAX_ENTRY_BYTES {
            return Ok(());
        }
        let folder = self.cache.join(FOLDER);
        ensure_private_dir(&self.cache)?;
        ensure_private_dir(&folder)?;
        write_atomic(&self.path, &entry, Survives::Kill)?;
        let entries = fs::read_dir(folder)?.flatten();
        let oldest_last = entries
            .sorted_by_cached_key(|it| it.metadata().and_then(|it| it.modified()).ok())
            .rev();
        oldest_last.skip(MAX_ENTRIES).try_for_each(|entry| fs::remove_file(entry.path()))
    }

    /// Looks at the start of the entry alone, since after an edit the rest is of no use.
    fn is_filled(&self) -> bool {
        let mut question = Digest::default();
        let read = open_regular(&self.path).and_then(|mut it| it.read_exact(&mut question.0));
        read.is_ok() && question == self.question
    }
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
