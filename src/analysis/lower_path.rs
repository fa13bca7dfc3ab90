//! A path in lower case, taken apart, to hold against lists of well-known names.

use bstr::ByteSlice;

use super::words::listed;
use crate::domain::path::RepoPath;

pub struct LowerPath(String);

impl LowerPath {
    pub fn of(path: &RepoPath) -> Self {
        Self(path.as_bytes().to_str_lossy().to_ascii_lowercase())
    }

    pub fn path(&self) -> &str {
        &self.0
    }

    pub fn file(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    pub fn stem(&self) -> &str {
        self.file().rsplit_once('.').map_or(self.file(), |(stem, _)| stem)
    }

    pub fn extension(&self) -> &str {
        self.file().rsplit_once('.').map_or("", |(_, extension)| extension)
    }

    /// Whether any folder above it is one of these, which are separated by spaces.
    pub fn is_under(&self, folders: &str) -> bool {
        self.0.rsplit('/').skip(1).any(|folder| listed(folders, folder))
    }
}
