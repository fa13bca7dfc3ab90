//! The parse cache on disk: one small file for each outline, named by its key.
//!
//! A file is renamed into place and never changed, and ends with the digest of its key and
//! contents. So readers take no lock, a killed writer leaves at most a temporary file, and damage
//! costs one parse.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::SystemTime;

use include_dir::{Dir, DirEntry, include_dir};

use super::language::{GRAMMARS, Language};
use crate::domain::digest::Digest;
use crate::domain::error::{Context, Result};
use crate::system::files::{Survives, ensure_private_dir, if_found, read_regular, write_atomic};

const FOLDER: &str = "outlines";
/// Entries are spread over this many folders, so that making room never lists the whole cache.
const SHELVES: u8 = 64;
/// Past this, a shelf loses what was used longest ago: 256 MiB in all.
const MAX_SHELF_BYTES: u64 = 4 << 20;
/// A shelf is tidied about this many times while it fills once.
const TIDYINGS: u64 = 16;
const MAX_ENTRY_BYTES: u64 = 64 << 20;
/// What the smallest file takes on disk.
const BLOCK_BYTES: u64 = 4096;

/// Changes with anything that could change an outline, so a stale entry is never asked for.
static VERSION: LazyLock<Digest> = LazyLock::new(|| {
    static CODE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/syntax");
    let mut parts: Vec<&[u8]> = vec![
        include_bytes!("../../Cargo.lock"),
        include_bytes!("../domain/digest.rs"),
        include_bytes!("../domain/finding.rs"),
        include_bytes!("../domain/impact.rs"),
        include_bytes!("../domain/source.rs"),
        include_bytes!("../domain/unit.rs"),
    ];
    let mut folders = vec![&CODE, &GRAMMARS];
    while let Some(folder) = folders.pop() {
        for entry in folder.entries() {
            parts.push(entry.path().as_os_str().as_encoded_bytes());
            match entry {
                DirEntry::Dir(inner) => folders.push(inner),
                DirEntry::File(file) => parts.push(file.contents()),
            }
        }
    }
    Digest::of_parts(parts)
});

#[derive(Clone, Copy)]
pub struct Key(Digest);

impl Key {
    pub fn of(language: Language, content: Digest) -> Self {
        Self(Digest::of_parts([VERSION.as_ref(), language.name().as_bytes(), content.as_ref()]))
    }

    fn shelf(self) -> u8 {
        self.0.0[0] % SHELVES
    }

    fn seal(self, contents: &[u8]) -> Digest {
        Digest::of_parts([self.0, Digest::of(contents)])
    }

    /// Picks entries by their key with a chance that grows with their size.
    fn calls_for_tidying(self, bytes: u64) -> bool {
        let lot = u128::from_be_bytes(self.0.0) as u64;
        lot % (MAX_SHELF_BYTES / TIDYINGS) < bytes.next_multiple_of(BLOCK_BYTES)
    }
}

pub enum Lookup {
    Found(Vec<u8>),
    Absent,
    Damaged,
}

pub struct Cache {
    directory: PathBuf,
    /// For each shelf, whether the last write found it there and private.
    ready: [AtomicBool; SHELVES as usize],
}

impl Cache {
    pub fn at(directory: &Path) -> Self {
        Self { directory: directory.to_owned(), ready: std::array::from_fn(|_| false.into()) }
    }

    pub fn folder(&self) -> PathBuf {
        self.directory.join(FOLDER)
    }

    fn shelf(&self, key: Key) -> PathBuf {
        self.folder().join(format!("{:02x}", key.shelf()))
    }

    pub fn read(&self, key: Key) -> Lookup {
        match read_regular(&self.shelf(key).join(key.0.to_string()), MAX_ENTRY_BYTES) {
            Ok(mut contents) => match contents.split_last_chunk() {
                Some((body, seal)) if key.seal(body).0 == *seal => {
                    contents.truncate(body.len());
                    Lookup::Found(contents)
                }
                _ => Lookup::Damaged,
            },
            Err(error) if is_out_of_reach(&error) => Lookup::Absent,
            Err(_) => Lookup::Damaged,
        }
    }

    pub fn write(&self, key: Key, mut contents: Vec<u8>) -> io::Result<()> {
        contents.extend(key.seal(&contents).0);
        let (shelf, bytes) = (self.shelf(key), contents.len() as u64);
        if bytes > MAX_ENTRY_BYTES {
            return Ok(());
        }
        let ready = &self.ready[usize::from(key.shelf())];
        if !ready.load(Relaxed) {
            [&self.directory, &self.folder(), &shelf]
                .into_iter()
                .try_for_each(|it| ensure_private_dir(it))?;
        }
        let written = write_atomic(&shelf.join(key.0.to_string()), &contents, Survives::Kill);
        ready.store(written.is_ok(), Relaxed);
        written?;
        if key.calls_for_tidying(bytes) { tidy(&shelf, MAX_SHELF_BYTES) } else { Ok(()) }
    }
}

/// There is no cache here and can be none, as in a sandbox or without a home.
pub fn is_out_of_reach(error: &io::Error) -> bool {
    use ErrorKind::{NotADirectory, NotFound, PermissionDenied, ReadOnlyFilesystem};
    matches!(error.kind(), NotFound | NotADirectory | PermissionDenied | ReadOnlyFilesystem)
}

/// Keeps the most recently used files that fit in `room`.
fn tidy(shelf: &Path, room: u64) -> io::Result<()> {
    let mut files: Vec<(Option<SystemTime>, u64, PathBuf)> = Vec::new();
    for entry in fs::read_dir(shelf)? {
        let entry = entry?;
        if let Some(about) = if_found(entry.metadata())? {
            let used = about.accessed().ok().max(about.modified().ok());
            files.push((used, about.len().next_multiple_of(BLOCK_BYTES), entry.path()));
        }
    }
    files.sort();
    let mut kept = 0;
    for (_, bytes, path) in files.into_iter().rev() {
        kept += bytes;
        if kept > room {
            if_found(fs::remove_file(path))?;
        }
    }
    Ok(())
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CacheReport {
    pub entries: usize,
    pub bytes: u64,
    /// How many of the entries the next review that needs them will parse again and replace.
    pub damaged: usize,
}

/// Checks every entry of the cache that [`super::Outlines::cached_in`] keeps in `directory`.
/// Creates and changes nothing. A cache that does not exist yet is empty.
pub fn inspect_cache(directory: &Path) -> Result<CacheReport> {
    let cache = Cache::at(directory);
    let list = |folder: &Path| -> io::Result<Vec<_>> {
        if_found(fs::read_dir(folder))?.into_iter().flatten().collect()
    };
    let inspect = || {
        let mut report = CacheReport::default();
        for shelf in list(&cache.folder())?.iter().filter(|shelf| shelf.path().is_dir()) {
            for entry in list(&shelf.path())? {
                let Ok(digest) = entry.file_name().to_string_lossy().parse() else { continue };
                report.entries += 1;
                report.bytes += entry.metadata().map_or(0, |about| about.len());
                report.damaged += usize::from(matches!(cache.read(Key(digest)), Lookup::Damaged));
            }
        }
        io::Result::Ok(report)
    };
    inspect().context(|| format!("cannot read the parse cache in {}", cache.folder().display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shelf_stays_near_its_limit_and_keeps_the_newest() {
        let scratch = tempfile::tempdir().unwrap();
        let cache = Cache::at(scratch.path());
        let on_first_shelf =
            (0u32..).map(|n| Digest::of(n.to_le_bytes())).filter(|it| it.0[0] == 0);
        let keys: Vec<_> = on_first_shelf.map(Key).take(100).collect();
        for key in &keys {
            cache.write(*key, vec![7; 128 << 10]).unwrap();
        }
        let report = inspect_cache(scratch.path()).unwrap();
        assert!(
            (MAX_SHELF_BYTES / 2..MAX_SHELF_BYTES * 5 / 4).contains(&report.bytes),
            "{report:?}"
        );
        assert!(matches!(cache.read(keys[99]), Lookup::Found(_)));
    }

    #[test]
    fn an_entry_is_not_served_under_another_key() {
        let scratch = tempfile::tempdir().unwrap();
        let cache = Cache::at(scratch.path());
        let (ours, other) = (Key(Digest([0; 16])), Key(Digest([SHELVES; 16])));
        cache.write(ours, b"outline".to_vec()).unwrap();
        let path = |key: Key| cache.shelf(key).join(key.0.to_string());
        fs::copy(path(ours), path(other)).unwrap();
        assert!(matches!(cache.read(other), Lookup::Damaged));
    }
}
