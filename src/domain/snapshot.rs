//! A change at one moment: the files that differ, with both versions in memory.

use std::sync::Arc;

use super::digest::Digest;
use super::path::RepoPath;
use super::scope::Scope;
use super::source::Source;

#[derive(Debug, Clone)]
pub struct Snapshot {
    /// Depends on the base and the reviewed contents alone, so staging or committing keeps it.
    pub id: Digest,
    pub scope: Scope,
    /// Sorted by path.
    pub files: Vec<ChangedFile>,
    pub hidden: Vec<HiddenPath>,
}

impl Snapshot {
    pub fn file(&self, path: &RepoPath) -> Option<&ChangedFile> {
        let index = self.files.binary_search_by(|file| file.path.cmp(path)).ok()?;
        self.files.get(index)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ChangedFile {
    pub path: RepoPath,
    /// Set when the file was renamed.
    pub old_path: Option<RepoPath>,
    pub status: FileStatus,
    pub old: Option<Version>,
    pub new: Option<Version>,
    /// What the index holds, when that is neither of the two.
    pub staged: Option<Version>,
    /// What a line diff cannot say, or why there is none.
    pub note: Option<String>,
    /// `linguist-generated`, as the attributes stood at the base.
    pub generated: bool,
}

impl ChangedFile {
    /// A plain file with these contents before and after.
    pub fn between(path: RepoPath, old: Option<Arc<Source>>, new: Option<Arc<Source>>) -> Self {
        let version = |source| Version { mode: Mode::File, content: Content::Text(source) };
        let status = match (&old, &new) {
            (None, _) => FileStatus::Added,
            (_, None) => FileStatus::Removed,
            _ => FileStatus::Modified,
        };
        let (old, new) = (old.map(version), new.map(version));
        Self { path, old_path: None, status, old, new, staged: None, note: None, generated: false }
    }

    pub fn base_path(&self) -> &RepoPath {
        self.old_path.as_ref().unwrap_or(&self.path)
    }

    pub fn old_source(&self) -> Option<&Arc<Source>> {
        self.old.as_ref()?.source()
    }

    pub fn new_source(&self) -> Option<&Arc<Source>> {
        self.new.as_ref()?.source()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FileStatus {
    Added,
    Removed,
    Modified,
    Renamed,
    Conflicted,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Version {
    pub mode: Mode,
    pub content: Content,
}

impl Version {
    pub fn source(&self) -> Option<&Arc<Source>> {
        match &self.content {
            Content::Text(source) => Some(source),
            Content::Opaque(_) => None,
        }
    }

    pub fn digest(&self) -> Digest {
        match &self.content {
            Content::Text(source) => source.digest(),
            Content::Opaque(digest) => *digest,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    File,
    Executable,
    /// Its text is the name of its target.
    Symlink,
    Submodule,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Content {
    Text(Arc<Source>),
    /// Has no lines to show; the file's note says why. The digest changes when the content does.
    Opaque(Digest),
}

/// A path that git was told to overlook, in a way that the base does not account for.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct HiddenPath {
    pub path: RepoPath,
    pub because: String,
}
