//! Reads the worktree without following a link, waiting on a pipe, or mixing two versions of a file.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use bstr::ByteSlice;
use rustix::fs::{AtFlags, FileType, Mode, OFlags, Stat};
use rustix::io::Errno;

use crate::domain::digest::Digest;
use crate::domain::path::RepoPath;

/// How often a file is read again because it was written to meanwhile.
const MAX_READ_ATTEMPTS: u32 = 8;

/// The coarsest clock of any file system. A file younger than this may change and keep its times.
const CLOCK_TICK: Duration = Duration::from_secs(2);

const NO_FOLLOW: OFlags = OFlags::RDONLY.union(OFlags::NOFOLLOW).union(OFlags::CLOEXEC);

/// What changes whenever a file does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub size: u64,
    pub is_executable: bool,
    inode: u64,
    modified: i128,
    changed: i128,
}

impl Stamp {
    fn of(stat: &Stat) -> Self {
        let nanoseconds = |whole: i128, part: i128| whole * 1_000_000_000 + part;
        Self {
            size: stat.st_size.unsigned_abs(),
            is_executable: stat.st_mode & 0o100 != 0,
            inode: stat.st_ino,
            modified: nanoseconds(stat.st_mtime.into(), stat.st_mtime_nsec.into()),
            changed: nanoseconds(stat.st_ctime.into(), stat.st_ctime_nsec.into()),
        }
    }

    /// The stamp of a file, if any later write is sure to change it.
    pub fn settled_at(path: &Path) -> Option<Self> {
        Some(Self::of(&rustix::fs::stat(path).ok()?)).filter(|it| it.was_settled(SystemTime::now()))
    }

    /// Whether the last write was clearly before `moment`.
    pub fn was_settled(&self, moment: SystemTime) -> bool {
        let moment = moment.duration_since(UNIX_EPOCH + CLOCK_TICK).unwrap_or_default();
        self.changed < moment.as_nanos() as i128
    }

    pub fn digest(&self) -> Digest {
        Digest::of_parts([self.size.into(), self.modified, self.changed].map(i128::to_le_bytes))
    }
}

pub enum DiskEntry {
    /// Also a directory, and anything behind a link.
    Nothing,
    File(OpenFile),
    Link(Vec<u8>),
    /// A pipe, a socket or a device.
    Special,
}

pub struct OpenFile {
    file: File,
    pub stamp: Stamp,
}

impl OpenFile {
    /// The bytes that `stamp` describes. Fails as busy if the file has been written to since.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.stamp.size as usize];
        let outcome = (&self.file).read_exact(&mut bytes);
        if Stamp::of(&rustix::fs::fstat(&self.file)?) != self.stamp {
            return Err(io::Error::new(io::ErrorKind::ResourceBusy, "it is still being written"));
        }
        outcome.map(|()| bytes)
    }
}

/// Repeats `attempt` until it has seen a file hold still.
pub fn until_still<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for round in 1..MAX_READ_ATTEMPTS {
        match attempt() {
            Err(error) if error.kind() == io::ErrorKind::ResourceBusy => {
                std::thread::sleep(Duration::from_millis(round.into()));
            }
            outcome => return outcome,
        }
    }
    attempt()
}

pub struct Worktree {
    root: PathBuf,
    top: OwnedFd,
}

impl Worktree {
    pub fn open(root: PathBuf) -> io::Result<Self> {
        let top = rustix::fs::open(&root, NO_FOLLOW | OFlags::DIRECTORY, Mode::empty())?;
        Ok(Self { root, top })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn has(&self, path: &RepoPath) -> bool {
        self.in_parent(path, |parent, name| {
            rustix::fs::statat(parent, name, AtFlags::SYMLINK_NOFOLLOW)
        })
        .is_ok()
    }

    /// Whether `path` is the very file that was stamped, and unwritten since.
    pub fn is_still(&self, path: &RepoPath, stamp: Stamp) -> bool {
        let stat = rustix::fs::statat(&self.top, path.as_bytes(), AtFlags::SYMLINK_NOFOLLOW);
        stat.is_ok_and(|stat| Stamp::of(&stat) == stamp)
    }

    pub fn find(&self, path: &RepoPath) -> io::Result<DiskEntry> {
        match self.in_parent(path, find_in) {
            Err(Errno::NOENT | Errno::NOTDIR | Errno::LOOP) => Ok(DiskEntry::Nothing),
            other => Ok(other?),
        }
    }

    /// Walks down one directory at a time, so that no link on the way is followed.
    fn in_parent<T>(
        &self,
        path: &RepoPath,
        work: impl FnOnce(BorrowedFd<'_>, &[u8]) -> Result<T, Errno>,
    ) -> Result<T, Errno> {
        let mut parent: Option<OwnedFd> = None;
        for name in path.directory().split_str("/").filter(|name| !name.is_empty()) {
            if name == b".." || name.eq_ignore_ascii_case(b".git") {
                return Err(Errno::NOENT);
            }
            let above = parent.as_ref().unwrap_or(&self.top);
            let flags = NO_FOLLOW | OFlags::DIRECTORY;
            parent = Some(rustix::fs::openat(above, name, flags, Mode::empty())?);
        }
        work(parent.as_ref().unwrap_or(&self.top).as_fd(), path.file_name())
    }
}

fn find_in(parent: BorrowedFd<'_>, name: &[u8]) -> Result<DiskEntry, Errno> {
    let flags = NO_FOLLOW | OFlags::NONBLOCK | OFlags::NOCTTY;
    let file = match rustix::fs::openat(parent, name, flags, Mode::empty()) {
        Err(Errno::LOOP) => {
            return Ok(DiskEntry::Link(
                rustix::fs::readlinkat(parent, name, Vec::new())?.into_bytes(),
            ));
        }
        Err(Errno::NXIO | Errno::OPNOTSUPP) => return Ok(DiskEntry::Special),
        other => other?,
    };
    let stat = rustix::fs::fstat(&file)?;
    Ok(match FileType::from_raw_mode(stat.st_mode) {
        FileType::RegularFile => {
            DiskEntry::File(OpenFile { file: file.into(), stamp: Stamp::of(&stat) })
        }
        FileType::Directory => DiskEntry::Nothing,
        _ => DiskEntry::Special,
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn scratch() -> (tempfile::TempDir, Worktree) {
        let scratch = tempfile::tempdir().unwrap();
        fs::create_dir_all(scratch.path().join("tree/real")).unwrap();
        fs::write(scratch.path().join("tree/real/file"), "first").unwrap();
        fs::write(scratch.path().join("secret"), "secret").unwrap();
        let worktree = Worktree::open(scratch.path().join("tree")).unwrap();
        (scratch, worktree)
    }

    #[test]
    fn nothing_is_read_through_a_link_or_from_above() {
        let (_scratch, worktree) = scratch();
        std::os::unix::fs::symlink("..", worktree.root().join("up")).unwrap();
        for path in ["up/secret", "../secret", "real/../../secret"] {
            assert!(matches!(worktree.find(&path.into()), Ok(DiskEntry::Nothing)), "{path}");
        }
        assert!(
            matches!(worktree.find(&"up".into()), Ok(DiskEntry::Link(target)) if target == b"..")
        );
    }

    #[test]
    fn a_file_that_is_written_while_it_is_read_is_read_again() {
        let (_scratch, worktree) = scratch();
        let mut writes = vec!["second, and longer"];
        let bytes = until_still(|| {
            let DiskEntry::File(file) = worktree.find(&"real/file".into())? else { panic!() };
            if let Some(text) = writes.pop() {
                fs::write(worktree.root().join("real/file"), text)?;
            }
            file.read()
        });
        assert_eq!(bytes.unwrap(), b"second, and longer");
    }
}
