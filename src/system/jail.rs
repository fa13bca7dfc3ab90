//! Keeps reads and writes inside a worktree, whatever links its author has planted there.

use std::io;
use std::path::{Component, Path, PathBuf};

use super::files::{self, Survives, if_found};

#[derive(Debug, Clone)]
pub struct Jail {
    root: PathBuf,
}

impl Jail {
    pub fn new(root: &Path) -> io::Result<Self> {
        Ok(Self { root: root.canonicalize()? })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where an existing `path` really is. A relative one starts at the root. Anything that leads
    /// outside, or into a git directory, is refused.
    pub fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        let real = self.root.join(path).canonicalize()?;
        let is_git = |part: Component| part.as_os_str().eq_ignore_ascii_case(".git");
        match real.strip_prefix(&self.root) {
            Ok(inside) if !inside.components().any(is_git) => Ok(real),
            _ => Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "it leads outside the worktree",
            )),
        }
    }

    pub fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        files::read_regular(&self.resolve(path)?, limit)
    }

    /// Writes in one step, creating the directories on the way. Returns where the file is.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
        let (directory, name) = split(path)?;
        let target = self.ensure_dir(directory)?.join(name);
        files::write_atomic(&target, bytes, Survives::Kill)?;
        Ok(target)
    }

    /// Removes a file, or a link itself.
    pub fn remove(&self, path: &Path) -> io::Result<()> {
        let (directory, name) = split(path)?;
        std::fs::remove_file(self.resolve(directory)?.join(name))
    }

    /// The paths in a directory, sorted. A directory that does not exist is empty.
    pub fn list(&self, directory: &Path) -> io::Result<Vec<PathBuf>> {
        let Some(real) = if_found(self.resolve(directory))? else { return Ok(Vec::new()) };
        let mut paths = std::fs::read_dir(real)?
            .map(|entry| Ok(directory.join(entry?.file_name())))
            .collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        Ok(paths)
    }

    fn ensure_dir(&self, directory: &Path) -> io::Result<PathBuf> {
        directory.components().try_fold(self.root.clone(), |parent, part| {
            let next = parent.join(part);
            match std::fs::create_dir(&next) {
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
                _ => self.resolve(&next),
            }
        })
    }
}

fn split(path: &Path) -> io::Result<(&Path, &std::ffi::OsStr)> {
    path.parent().zip(path.file_name()).ok_or_else(|| io::Error::other("not the name of a file"))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    fn worktree_beside_a_secret() -> (tempfile::TempDir, Jail) {
        let scratch = tempfile::tempdir().unwrap();
        fs::create_dir_all(scratch.path().join("tree/.git")).unwrap();
        fs::write(scratch.path().join("secret"), "secret").unwrap();
        let jail = Jail::new(&scratch.path().join("tree")).unwrap();
        (scratch, jail)
    }

    #[test]
    fn a_link_is_followed_only_within_the_worktree() {
        let (_scratch, jail) = worktree_beside_a_secret();
        jail.write(Path::new("a/b/file"), b"text").unwrap();
        symlink("a/b/file", jail.root().join("inside")).unwrap();
        symlink("../secret", jail.root().join("outside")).unwrap();
        assert_eq!(jail.read(Path::new("inside"), 9).unwrap(), b"text");
        assert!(jail.read(Path::new("outside"), 9).is_err());
        assert!(jail.read(Path::new("../secret"), 9).is_err());
    }

    #[test]
    fn nothing_is_written_through_a_link_that_leads_out_or_into_git() {
        let (scratch, jail) = worktree_beside_a_secret();
        symlink("..", jail.root().join("up")).unwrap();
        symlink(".git", jail.root().join("git")).unwrap();
        symlink("../secret", jail.root().join("file")).unwrap();
        assert!(jail.write(Path::new("up/new/file"), b"x").is_err());
        assert!(jail.write(Path::new("git/config"), b"x").is_err());
        jail.write(Path::new("file"), b"x").unwrap();
        assert!(!scratch.path().join("new").exists());
        assert_eq!(fs::read(scratch.path().join("secret")).unwrap(), b"secret");
    }
}
