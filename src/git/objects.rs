//! Reads trees through libgit2, and lends each thread a handle of its own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};

use git2::{Oid, RepositoryOpenFlags};
use parking_lot::Mutex;

use crate::domain::error::{Error, Result};
use crate::domain::path::RepoPath;
use crate::domain::snapshot::Mode;

/// Mapped parts of packs and cached objects count as the program's memory, so both stay small.
const PACK_WINDOW_BYTES: usize = 1 << 20;
const MAPPED_PACK_BYTES: usize = 6 << 20;
const OBJECT_CACHE_BYTES: isize = 2 << 20;

/// What a tree or the index records for one path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tracked {
    pub mode: Mode,
    pub id: Oid,
}

impl Tracked {
    /// Nothing, for a directory.
    fn of(entry: &git2::TreeEntry<'_>) -> Option<Self> {
        Some(Self { mode: mode_of(entry.filemode() as u32)?, id: entry.id() })
    }
}

/// Every path of a commit.
#[derive(Clone)]
pub struct Listing(Arc<Vec<(RepoPath, Tracked)>>);

impl Listing {
    /// Sorted by path.
    pub fn entries(&self) -> &[(RepoPath, Tracked)] {
        &self.0
    }

    pub fn get(&self, path: &RepoPath) -> Option<Tracked> {
        let at = self.0.binary_search_by(|(known, _)| known.cmp(path)).ok()?;
        Some(self.0.get(at)?.1)
    }
}

pub fn mode_of(bits: u32) -> Option<Mode> {
    match bits & 0o170_000 {
        0o100_000 if bits & 0o100 != 0 => Some(Mode::Executable),
        0o100_000 => Some(Mode::File),
        0o120_000 => Some(Mode::Symlink),
        0o160_000 => Some(Mode::Submodule),
        _ => None,
    }
}

pub fn is_regular(mode: Mode) -> bool {
    matches!(mode, Mode::File | Mode::Executable)
}

/// Reads a full object name, of either hash function.
pub fn parse_id(hex: &[u8]) -> Option<Oid> {
    let format = match hex.len() {
        40 => git2::ObjectFormat::Sha1,
        64 => git2::ObjectFormat::Sha256,
        _ => return None,
    };
    Oid::from_str_ext(str::from_utf8(hex).ok()?, format).ok()
}

pub fn open(path: &Path, flags: RepositoryOpenFlags) -> Result<git2::Repository, git2::Error> {
    static TUNED: Once = Once::new();
    TUNED.call_once(tune);
    git2::Repository::open_ext(path, flags, [""; 0])
}

#[expect(unsafe_code, reason = "libgit2's settings are globals, and git2 offers no other way")]
fn tune() {
    // SAFETY: every use of libgit2 begins with `open`, which waits until this has returned.
    // A setting that is refused leaves a default that is merely slower.
    unsafe {
        git2::opts::strict_hash_verification(false);
        let _ = git2::opts::set_mwindow_size(PACK_WINDOW_BYTES);
        let _ = git2::opts::set_mwindow_mapped_limit(MAPPED_PACK_BYTES);
        let _ = git2::opts::set_cache_max_size(OBJECT_CACHE_BYTES);
        let _ = git2::opts::set_extensions(&["partialclone"]);
    }
}

pub struct Objects {
    git_dir: PathBuf,
    idle: Mutex<Vec<git2::Repository>>,
}

impl Objects {
    pub fn new(git: git2::Repository) -> Self {
        Self { git_dir: git.path().to_owned(), idle: Mutex::new(vec![git]) }
    }

    pub fn with<T>(&self, work: impl FnOnce(&git2::Repository) -> Result<T>) -> Result<T> {
        let idle = self.idle.lock().pop();
        let git = idle.map_or_else(|| open(&self.git_dir, RepositoryOpenFlags::NO_SEARCH), Ok)?;
        let outcome = work(&git);
        self.idle.lock().push(git);
        outcome
    }

    pub fn tracked(&self, commit: Option<Oid>, path: &RepoPath) -> Option<Tracked> {
        let commit = commit?;
        let entry =
            self.with(|git| Ok(git.find_commit(commit)?.tree()?.get_path(path.as_path())?));
        Tracked::of(&entry.ok()?)
    }

    pub fn list(&self, commit: Option<Oid>) -> Result<Listing> {
        let mut listing = Vec::new();
        self.walk([None, commit], |path, [_, tracked]| {
            listing.extend(tracked.map(|it| (path, it)));
        })?;
        listing.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Ok(Listing(Arc::new(listing)))
    }

    /// The paths at which two commits differ, with what each has there.
    pub fn differences(
        &self,
        commits: [Option<Oid>; 2],
    ) -> Result<BTreeMap<RepoPath, [Option<Tracked>; 2]>> {
        let mut found = BTreeMap::new();
        self.walk(commits, |path, sides| found.extend([(path, sides)]))?;
        Ok(found)
    }

    /// Visits what differs between two commits, and enters no directory that they share.
    fn walk(
        &self,
        commits: [Option<Oid>; 2],
        mut visit: impl FnMut(RepoPath, [Option<Tracked>; 2]),
    ) -> Result<()> {
        self.with(|git| {
            let root = |id: Option<Oid>| id.map(|id| git.find_commit(id).map(|it| it.tree_id()));
            let roots = [root(commits[0]).transpose()?, root(commits[1]).transpose()?];
            let mut pending = vec![(Vec::new(), roots)];
            while let Some((prefix, ids)) = pending.pop() {
                if ids[0] == ids[1] {
                    continue;
                }
                let tree = |id: Option<Oid>| id.map(|id| git.find_tree(id)).transpose();
                let trees = [tree(ids[0])?, tree(ids[1])?];
                for_each_name(&trees, |name, entries| {
                    let sides = entries.map(|entry| Tracked::of(entry?));
                    if sides[0] != sides[1] {
                        visit(RepoPath::new([&prefix, name].concat()), sides);
                    }
                    let below = entries.map(|it| it.filter(|it| Tracked::of(it).is_none()));
                    if below.iter().any(Option::is_some) {
                        let ids = below.map(|entry| entry.map(git2::TreeEntry::id));
                        pending.push(([&prefix, name, b"/"].concat(), ids));
                    }
                });
            }
            Ok(())
        })
    }
}

/// Visits each name that either tree has, with the entry of each.
fn for_each_name(
    [old, new]: &[Option<git2::Tree<'_>>; 2],
    mut visit: impl FnMut(&[u8], [Option<&git2::TreeEntry<'_>>; 2]),
) {
    for entry in new.iter().flatten() {
        let before = old.as_ref().and_then(|tree| tree.get_name_bytes(entry.name_bytes()));
        visit(entry.name_bytes(), [before.as_ref(), Some(&entry)]);
    }
    for entry in old.iter().flatten() {
        if new.as_ref().is_none_or(|tree| tree.get_name_bytes(entry.name_bytes()).is_none()) {
            visit(entry.name_bytes(), [Some(&entry), None]);
        }
    }
}

impl From<git2::Error> for Error {
    fn from(cause: git2::Error) -> Self {
        Self::new(format!("cannot read the repository: {}", cause.message()))
            .hint("Klaub never fetches what a partial clone lacks; `git fsck` finds any damage")
    }
}
