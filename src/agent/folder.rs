//! `.klaub/` in the worktree: the one place that a sandboxed agent and Klaub can both write.
//! Everything read from it is untrusted.

use std::path::{Path, PathBuf};

use crate::domain::error::{Context, Result};
use crate::system::files::if_found;
use crate::system::jail::Jail;

pub const NAME: &str = ".klaub";

#[derive(Debug, Clone)]
pub struct Folder {
    jail: Jail,
}

impl Folder {
    pub fn new(jail: Jail) -> Self {
        Self { jail }
    }

    /// The path of `name`, from the top of the worktree.
    pub fn path(name: impl AsRef<Path>) -> PathBuf {
        Path::new(NAME).join(name)
    }

    pub fn read(&self, name: impl AsRef<Path>, limit: u64) -> Result<Option<Vec<u8>>> {
        let path = Self::path(name);
        if_found(self.jail.read(&path, limit)).context(|| format!("cannot read {}", path.display()))
    }

    /// Creates the folder, which has git ignore all that is in it.
    pub fn ensure(&self) -> Result<()> {
        const IGNORE_ALL: &[u8] = b"*\n";
        match self.read(".gitignore", 1024) {
            Ok(Some(rules)) if rules == IGNORE_ALL => Ok(()),
            _ => self.put(".gitignore".as_ref(), IGNORE_ALL),
        }
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
        self.ensure()?;
        self.put(name.as_ref(), bytes)
    }

    pub fn remove(&self, name: impl AsRef<Path>) -> Result<()> {
        let path = Self::path(name);
        if_found(self.jail.remove(&path))
            .map(drop)
            .context(|| format!("cannot remove {}", path.display()))
    }

    /// The names in a subdirectory, each starting with that subdirectory.
    pub fn list(&self, directory: &str) -> Result<Vec<PathBuf>> {
        let path = Self::path(directory);
        let paths = self.jail.list(&path).context(|| format!("cannot list {}", path.display()))?;
        Ok(paths.iter().filter_map(|path| Some(path.strip_prefix(NAME).ok()?.to_owned())).collect())
    }

    fn put(&self, name: &Path, bytes: &[u8]) -> Result<()> {
        let path = Self::path(name);
        self.jail
            .write(&path, bytes)
            .map(drop)
            .context(|| format!("cannot write {}", path.display()))
    }
}
