//! The files under `<git common dir>/klaub/`. Reading creates nothing; a review is written under a
//! lock, whole, and twice, so that one good copy is always there.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::record::{CommentId, Review, ReviewId, Subject, VERSION};
use crate::domain::digest::Digest;
use crate::domain::error::{Context, Error, Result};
use crate::domain::source::Source;
use crate::system::files::{
    self, Survives, ensure_private_dir, if_found, read_regular, write_atomic,
};

/// No file that Klaub wrote comes near this.
const MAX_FILE_BYTES: u64 = 1 << 30;
const BACKUPS: &str = "backups";

#[derive(Debug, Clone)]
pub struct Store {
    root: PathBuf,
}

/// A stored review, as far as it could be read.
#[derive(Debug, Default)]
pub struct Opened {
    pub review: Option<Review>,
    /// Names the damaged file.
    pub damage: Option<Error>,
}

/// Proof that no other reader is writing.
pub(super) struct Lock {
    _held: File,
}

impl Store {
    pub fn new(git_common_dir: &Path) -> Self {
        Self { root: git_common_dir.join("klaub") }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The directory that changes whenever a review is saved.
    pub fn reviews_dir(&self) -> PathBuf {
        self.root.join("reviews")
    }

    /// Newest first.
    pub fn ids(&self) -> Vec<ReviewId> {
        self.entries().into_iter().map(|(id, _)| id).collect()
    }

    /// The reviews of one subject, newest first.
    pub fn ids_of(&self, subject: &Subject) -> Vec<ReviewId> {
        let entries = self.entries().into_iter();
        entries.filter(|(id, path)| *path == self.path_of(*id, subject)).map(|(id, _)| id).collect()
    }

    /// The subject's current review.
    pub fn newest_of(&self, subject: &Subject) -> Option<ReviewId> {
        self.ids_of(subject).first().copied()
    }

    /// Fails only for a file that must not be written over: a newer Klaub's, or an unreadable one.
    pub fn open(&self, id: ReviewId) -> Result<Opened> {
        let Some(path) = self.find(id) else { return Ok(Opened::default()) };
        let damaged = match read_review(&path)? {
            Stored::Whole(review) => return Ok(Opened { review: Some(*review), damage: None }),
            Stored::Damaged(bytes) => bytes,
        };
        let review = match read_review(&self.backup_of(id))? {
            Stored::Whole(review) => Some(*review),
            Stored::Damaged(_) => None,
        };
        let outcome =
            if review.is_some() { "its last good state was opened" } else { "so is its backup" };
        let kept = self.resting_place(id, &damaged);
        let damage = Error::new(format!("{} is damaged, and {outcome}", name_of(&path))).hint(
            format!("the damaged file is kept; the next save moves it to {}", kept.display()),
        );
        Ok(Opened { review, damage: Some(damage) })
    }

    /// Every stored review, sound or not, newest first.
    pub fn open_all(&self) -> impl Iterator<Item = Result<Opened>> {
        self.ids().into_iter().map(|id| self.open(id))
    }

    /// Every review that can be read, newest first.
    pub fn reviews(&self) -> impl Iterator<Item = Review> {
        self.open_all().filter_map(|opened| opened.ok()?.review)
    }

    /// A version of a file that a mark or a comment saw.
    pub fn recall(&self, id: ReviewId, digest: Digest) -> Option<Arc<Source>> {
        let path = self.contents_of(id).join(digest.to_string());
        let source = Source::new(read_regular(&path, MAX_FILE_BYTES).ok()?);
        (source.digest() == digest).then(|| Arc::new(source))
    }

    /// Drops the file contents that a review saw. Its comments keep the code that they quote.
    pub fn prune(&self, id: ReviewId) -> Result<()> {
        if_found(fs::remove_dir_all(self.contents_of(id))).map(drop).map_err(|it| self.failure(it))
    }

    pub fn next_comment_id(&self) -> Result<CommentId> {
        let _lock = self.lock()?;
        let path = self.root.join("last-comment");
        let number: u64 =
            1 + files::read_json(&path).unwrap_or_else(|| self.highest_comment_number());
        self.write(&path, number.to_string().as_bytes(), Survives::PowerLoss)?;
        Ok(CommentId(format!("c{number}")))
    }

    pub(super) fn lock(&self) -> Result<Lock> {
        let acquire = || {
            ensure_private_dir(&self.root)?;
            let file = File::options().create(true).append(true).open(self.root.join("lock"))?;
            file.lock().map(|()| Lock { _held: file })
        };
        acquire().map_err(|cause| self.failure(cause))
    }

    /// `over_damage` says that [`Self::open`] found the present file damaged.
    pub(super) fn save(&self, review: &Review, over_damage: bool, _: &Lock) -> Result<()> {
        let bytes = serde_json::to_vec(review).context(|| "cannot encode the review")?;
        let path = self.path_of(review.id, &review.footing.subject);
        if let Some(previous) = self.find(review.id) {
            if over_damage {
                self.keep_damaged(review.id, &previous)?;
            }
            fs::rename(previous, &path).map_err(|cause| self.failure(cause))?;
        }
        files::remove_unfinished(&self.reviews_dir());
        files::remove_unfinished(&self.root.join(BACKUPS));
        self.write(&self.backup_of(review.id), &bytes, Survives::PowerLoss)?;
        self.write(&path, &bytes, Survives::Kill)
    }

    /// Keeps a version of a file for [`Self::recall`].
    pub(super) fn remember(&self, id: ReviewId, source: &Source) -> Result<()> {
        let path = self.contents_of(id).join(source.digest().to_string());
        if path.exists() { Ok(()) } else { self.write(&path, source.bytes(), Survives::Kill) }
    }

    fn write(&self, path: &Path, bytes: &[u8], survives: Survives) -> Result<()> {
        ensure_private_dir(path.parent().unwrap_or(&self.root))
            .and_then(|()| write_atomic(path, bytes, survives))
            .map_err(|cause| self.failure(cause))
    }

    /// The files of one of the store's directories, sorted.
    pub(super) fn list(&self, directory: &str) -> Vec<PathBuf> {
        let entries = files::entries(&self.root.join(directory));
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
        paths.sort();
        paths
    }

    /// For what is written often, and can be lost to a power cut.
    pub(super) fn write_json(&self, path: &Path, value: &impl Serialize) -> Result<()> {
        let bytes = serde_json::to_vec(value).context(|| "cannot encode a record")?;
        self.write(path, &bytes, Survives::Kill)
    }

    fn failure(&self, cause: io::Error) -> Error {
        // The cause itself names a temporary file, so each attempt would read as a new fault.
        Error::new(format!("cannot save: {}", cause.kind())).hint(format!(
            "free some space or make {} writable, then try again",
            self.root.display()
        ))
    }

    fn keep_damaged(&self, id: ReviewId, path: &Path) -> Result<()> {
        let bytes = read_regular(path, MAX_FILE_BYTES).map_err(|cause| self.failure(cause))?;
        self.write(&self.resting_place(id, &bytes), &bytes, Survives::PowerLoss)
    }

    fn highest_comment_number(&self) -> u64 {
        let comments = self.reviews().flat_map(|review| review.comments);
        comments.filter_map(|it| it.id.0.strip_prefix('c')?.parse().ok()).max().unwrap_or(0)
    }

    fn entries(&self) -> Vec<(ReviewId, PathBuf)> {
        let identify =
            |path: PathBuf| Some((name_of(&path).split_once('-')?.0.parse().ok()?, path));
        let mut entries: Vec<_> = self.list("reviews").into_iter().filter_map(identify).collect();
        entries.sort_by(|a, b| b.cmp(a));
        entries
    }

    fn find(&self, id: ReviewId) -> Option<PathBuf> {
        self.entries().into_iter().find(|(known, _)| *known == id).map(|(_, path)| path)
    }

    /// The name holds the subject, so that finding a branch's review reads no other.
    fn path_of(&self, id: ReviewId, subject: &Subject) -> PathBuf {
        let key = Digest::of_parts(match subject {
            Subject::Branch(name) => ["branch", name],
            Subject::Detached(worktree) => ["detached", worktree],
            Subject::Commits(range) => ["commits", range],
        });
        self.reviews_dir().join(format!("{id}-{key:.12}.json"))
    }

    fn backup_of(&self, id: ReviewId) -> PathBuf {
        self.root.join(format!("{BACKUPS}/{id}.json"))
    }

    fn contents_of(&self, id: ReviewId) -> PathBuf {
        self.root.join(format!("contents/{id}"))
    }

    fn resting_place(&self, id: ReviewId, damaged: &[u8]) -> PathBuf {
        self.root.join(format!("damaged/{id}-{:.8}.json", Digest::of(damaged)))
    }
}

enum Stored {
    Whole(Box<Review>),
    Damaged(Vec<u8>),
}

fn read_review(path: &Path) -> Result<Stored> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let bytes = if_found(read_regular(path, MAX_FILE_BYTES))
        .context(|| format!("cannot read {}", path.display()))?
        .unwrap_or_default();
    if let Ok(review @ Review { version: VERSION, .. }) = serde_json::from_slice(&bytes) {
        return Ok(Stored::Whole(Box::new(review)));
    }
    match serde_json::from_slice(&bytes) {
        Ok(Header { version }) if version > VERSION => Err(Error::new(format!(
            "{} was written by a newer Klaub (format {version})",
            path.display()
        ))
        .hint("upgrade Klaub, or start another review with --new; the file is untouched")),
        _ => Ok(Stored::Damaged(bytes)),
    }
}

fn name_of(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}
