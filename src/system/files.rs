//! Reads that cannot hang, and writes that cannot be seen half done.

use std::fs::{self, DirBuilder, DirEntry, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::Path;

use rustix::fs::{Mode, OFlags};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Starts the name of a file that is still being written.
const UNFINISHED: &str = ".tmp";
/// No JSON that Klaub wrote comes near this.
const MAX_JSON_BYTES: u64 = 1 << 30;

/// Creates `path` if need be, and leaves it open to its owner alone.
pub fn ensure_private_dir(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)?;
    let mode = fs::metadata(path)?.permissions().mode();
    if mode & 0o077 != 0 {
        fs::set_permissions(path, Permissions::from_mode(mode & 0o700))?;
    }
    Ok(())
}

/// Opens a regular file. A link, a pipe or a device is an error, and never a wait.
pub fn open_regular(path: &Path) -> io::Result<File> {
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::NOFOLLOW | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(path, flags, Mode::empty())?);
    if file.metadata()?.is_file() { Ok(file) } else { Err(io::Error::other("not a regular file")) }
}

/// Reads a regular file of at most `limit` bytes.
pub fn read_regular(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    read_limited(open_regular(path)?, limit)
}

/// Reads to the end, or fails with [`io::ErrorKind::FileTooLarge`] just past `limit` bytes.
pub fn read_limited(reader: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader.take(limit.saturating_add(1)).read_to_end(&mut bytes)? as u64 > limit {
        let message = format!("larger than the limit of {limit} bytes");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// How much a write must survive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Survives {
    Kill,
    PowerLoss,
}

/// Replaces `path` in one step with a file that only its owner can read. A link at `path` is
/// replaced, not followed.
pub fn write_atomic(path: &Path, bytes: &[u8], survives: Survives) -> io::Result<()> {
    let directory = path.parent().unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().prefix(UNFINISHED).tempfile_in(directory)?;
    file.write_all(bytes)?;
    if survives == Survives::PowerLoss {
        file.as_file().sync_data()?;
    }
    file.persist(path)?;
    Ok(())
}

/// Removes what killed writers left in `directory`. Nobody may be writing there.
pub fn remove_unfinished(directory: &Path) {
    for entry in entries(directory) {
        if entry.file_name().as_encoded_bytes().starts_with(UNFINISHED.as_bytes()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// One of Klaub's own small records. None if it is missing or damaged.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&read_regular(path, MAX_JSON_BYTES).ok()?).ok()
}

pub fn write_json(path: &Path, value: &impl Serialize) -> io::Result<()> {
    write_atomic(path, &serde_json::to_vec(value)?, Survives::Kill)
}

/// What can be read of a directory, in no order. One that is missing is empty.
pub fn entries(directory: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    fs::read_dir(directory).into_iter().flatten().flatten()
}

/// Turns "there is no such file" into `None`.
pub fn if_found<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_directory_that_others_could_read_is_closed() {
        let scratch = tempfile::tempdir().unwrap();
        fs::set_permissions(scratch.path(), Permissions::from_mode(0o755)).unwrap();
        for path in [scratch.path(), &scratch.path().join("a/b")] {
            ensure_private_dir(path).unwrap();
            assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o700);
        }
    }

    #[test]
    fn a_device_and_an_oversized_file_are_refused() {
        assert!(read_regular(Path::new("/dev/null"), 10).is_err());
        assert_eq!(read_limited(&b"abc"[..], 2).unwrap_err().kind(), io::ErrorKind::FileTooLarge);
    }

    #[test]
    fn a_reader_of_the_old_file_never_sees_the_new_one_in_part() {
        let scratch = tempfile::tempdir().unwrap();
        let path = scratch.path().join("review");
        write_atomic(&path, b"old", Survives::Kill).unwrap();
        let reader = open_regular(&path).unwrap();
        write_atomic(&path, b"new", Survives::PowerLoss).unwrap();
        assert_eq!(read_limited(reader, 9).unwrap(), b"old");
        assert_eq!(read_regular(&path, 9).unwrap(), b"new");
    }
}
