//! Reads one version of one file, from the object store or the worktree.

use std::io;
use std::sync::Arc;

use git2::{ErrorCode, Oid};

use super::Repository;
use super::attributes::Attributes;
use super::cache::FileRead;
use super::compare::{Location, base_commit};
use super::decode::{Conversion, Decoded, Endings, Form, decode, needs_no_conversion};
use super::history::head_commit;
use super::nested::Nested;
use super::objects::{Listing, Objects, Tracked, is_regular};
use super::status::Status;
use super::worktree::{DiskEntry, OpenFile, Stamp, Worktree, until_still};
use crate::domain::digest::Digest;
use crate::domain::error::Result;
use crate::domain::path::RepoPath;
use crate::domain::scope::Scope;
use crate::domain::snapshot::{Content, Mode, Version};
use crate::domain::source::Source;

/// A larger file is listed with its size, and not read.
pub const MAX_FILE_BYTES: u64 = 32 << 20;

/// A version, and what a note may have to say about it.
#[derive(Debug, Clone)]
pub struct Loaded {
    pub version: Version,
    pub form: Form,
    pub nested: Option<Arc<Nested>>,
}

impl Loaded {
    fn new(mode: Mode, Decoded { content, form }: Decoded) -> Self {
        Self { version: Version { mode, content }, form, nested: None }
    }

    pub fn repository(nested: Arc<Nested>) -> Self {
        let decoded = Decoded::opaque(nested.digest(), Form::Plain);
        Self { nested: Some(nested), ..Self::new(Mode::Submodule, decoded) }
    }

    pub fn stored(tracked: Tracked, read: impl FnOnce(Oid) -> Decoded) -> Self {
        match tracked.mode {
            Mode::Submodule => Self::repository(Arc::new(Nested::at(tracked.id))),
            mode => Self::new(mode, read(tracked.id)),
        }
    }

    /// Equal for two versions that git would store alike.
    pub fn identity(&self) -> Digest {
        let encoding = if let Form::Wide(name) = self.form { name } else { "" };
        let mode = [self.version.mode as u8];
        Digest::of_parts([&mode, self.version.digest().as_ref(), encoding.as_bytes()])
    }
}

pub fn read_blob(objects: &Objects, id: Oid) -> Decoded {
    let opaque = |form| Decoded::opaque(Digest::of(id.as_bytes()), form);
    let read = objects.with(|git| {
        let store = git.odb()?;
        Ok(match store.read_header(id) {
            Err(error) if error.code() == ErrorCode::NotFound => opaque(Form::Unavailable(
                "is not in this clone, and Klaub never fetches; `git diff` would".into(),
            )),
            Ok((size, _)) if size as u64 > MAX_FILE_BYTES => {
                opaque(Form::Oversized { bytes: size as u64 })
            }
            _ => decode(store.read(id)?.data().to_vec()),
        })
    });
    read.unwrap_or_else(|error| opaque(Form::Unavailable(unreadable(&error.message))))
}

fn unreadable(cause: &dyn std::fmt::Display) -> Arc<str> {
    format!("cannot be read: {cause}").into()
}

/// The bytes of a regular file of the worktree, exactly as they are.
pub fn read_unconverted(worktree: &Worktree, path: &RepoPath) -> Option<Arc<Source>> {
    let bytes = until_still(|| match worktree.find(path)? {
        DiskEntry::File(file) if file.stamp.size <= MAX_FILE_BYTES => file.read(),
        _ => Err(io::ErrorKind::NotFound.into()),
    });
    Some(Arc::new(Source::new(bytes.ok()?)))
}

impl Repository {
    /// When the scope starts from the index, this reads HEAD: what is staged is not settled yet.
    pub fn read_at_base(&self, scope: &Scope, path: &RepoPath) -> Option<Arc<Source>> {
        let head = self.objects.with(|git| Ok(head_commit(git))).ok()?;
        self.read_committed(base_commit(scope, head).ok()?, path)
    }

    /// A regular file as the worktree has it at this moment, without git's conversions.
    pub fn read_unconverted(&self, path: &RepoPath) -> Option<Arc<Source>> {
        read_unconverted(&self.worktree, path)
    }

    pub(super) fn read_committed(
        &self,
        commit: Option<Oid>,
        path: &RepoPath,
    ) -> Option<Arc<Source>> {
        let listing = self.cache.listings.get(&commit);
        let tracked = listing.map_or_else(|| self.objects.tracked(commit, path), |it| it.get(path));
        let tracked = tracked.filter(|tracked| is_regular(tracked.mode))?;
        match self.blob(tracked.id).content {
            Content::Text(source) => Some(source),
            Content::Opaque(_) => None,
        }
    }

    pub(super) fn listing(&self, commit: Option<Oid>) -> Result<Listing> {
        if let Some(known) = self.cache.listings.get(&commit) {
            return Ok(known);
        }
        let listing = self.objects.list(commit)?;
        self.cache.listings.insert(commit, listing.clone());
        Ok(listing)
    }

    fn blob(&self, id: Oid) -> Decoded {
        self.cache.blobs.get(&id).unwrap_or_else(|| {
            let decoded = read_blob(&self.objects, id);
            // What is missing now may have been fetched by the next time.
            if !matches!(decoded.form, Form::Unavailable(_)) {
                self.cache.blobs.insert(id, decoded.clone());
            }
            decoded
        })
    }
}

pub struct Loader<'a> {
    pub repository: &'a Repository,
    pub status: &'a Status,
    pub attributes: Attributes<'a>,
}

impl Loader<'_> {
    pub fn stored(&self, tracked: Tracked) -> Loaded {
        Loaded::stored(tracked, |id| self.repository.blob(id))
    }

    /// Nothing, if the file has gone since git saw it.
    pub fn load(&self, path: &RepoPath, location: &Location) -> Option<Loaded> {
        let (mode, index) = match location {
            Location::Stored(tracked) => return Some(self.stored(*tracked)),
            Location::Repository(nested) => return Some(Loaded::repository(nested.clone())),
            Location::Disk { mode, index } => (*mode, *index),
        };
        let file = |stamp, decoded| Loaded::new(mode.unwrap_or(self.mode_of_new(stamp)), decoded);
        if let Some(known) = self.remembered(path, index) {
            return Some(file(known.stamp, known.decoded));
        }
        let unavailable = |why: Arc<str>| {
            let digest = Digest::of_parts([path.as_bytes(), why.as_bytes()]);
            Loaded::new(mode.unwrap_or(Mode::File), Decoded::opaque(digest, Form::Unavailable(why)))
        };
        let read = until_still(|| {
            Ok(match self.repository.worktree.find(path)? {
                DiskEntry::Nothing => None,
                DiskEntry::Link(to) => {
                    Some(Loaded::new(Mode::Symlink, Decoded::text(to, Form::Plain)))
                }
                DiskEntry::Special => Some(unavailable("is a pipe, a socket or a device".into())),
                DiskEntry::File(open) => Some(file(open.stamp, self.read(path, &open, index)?)),
            })
        });
        read.unwrap_or_else(|error| Some(unavailable(unreadable(&error))))
    }

    fn mode_of_new(&self, stamp: Stamp) -> Mode {
        let modes_count = || self.status.settings.flag("core.filemode") != Some(false);
        if stamp.is_executable && modes_count() { Mode::Executable } else { Mode::File }
    }

    fn remembered(&self, path: &RepoPath, index: Option<Tracked>) -> Option<FileRead> {
        self.repository.cache.files.get(path).filter(|known| {
            self.repository.worktree.is_still(path, known.stamp)
                && (known.conversion.is_none()
                    || known.conversion == self.conversion(path, index).ok())
        })
    }

    fn read(
        &self,
        path: &RepoPath,
        file: &OpenFile,
        index: Option<Tracked>,
    ) -> io::Result<Decoded> {
        let stamp = file.stamp;
        if stamp.size > MAX_FILE_BYTES {
            return Ok(Decoded::opaque(stamp.digest(), Form::Oversized { bytes: stamp.size }));
        }
        let bytes = file.read()?;
        let (decoded, conversion) = if needs_no_conversion(&bytes) {
            (Decoded::text(bytes, Form::Plain), None)
        } else {
            let conversion = self.conversion(path, index).map_err(io::Error::other)?;
            (decode(conversion.apply(bytes)), Some(conversion))
        };
        if stamp.was_settled(self.status.began) {
            let read = FileRead { stamp, conversion, decoded: decoded.clone() };
            self.repository.cache.files.insert(path.clone(), read);
        }
        Ok(decoded)
    }

    fn conversion(&self, path: &RepoPath, index: Option<Tracked>) -> Result<Conversion> {
        let mut conversion = self.attributes.conversion(path)?;
        // Left to decide for itself, git does not normalize a file that it already holds with CRLF.
        if conversion.endings == Endings::NormalizedIfText
            && index.is_some_and(|tracked| self.repository.blob(tracked.id).has_crlf())
        {
            conversion.endings = Endings::Kept;
        }
        Ok(conversion)
    }
}
