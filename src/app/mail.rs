//! The agent's replies and notes: posting them, and turning them into edits of a review.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::{Examined, Workspace};
use crate::agent::inbox::{self, About, Letter};
use crate::domain::diff::Excerpt;
use crate::domain::digest::Digest;
use crate::domain::error::{Error, Result};
use crate::domain::path::RepoPath;
use crate::domain::source::{LineRange, Source};
use crate::domain::text::count;
use crate::domain::unit::Side;
use crate::review::edit::Edit;
use crate::review::record::{Anchor, Author, CodeAnchor, Comment, CommentId, Reply, Review};

const MAX_NOTED_FILE_BYTES: u64 = 64 << 20;
/// How many open comments an error lists.
const MAX_IDS_HINTED: usize = 20;

/// What the inbox holds for one review.
#[derive(Default)]
pub(super) struct Mail {
    pub edits: Vec<Edit>,
    pub contents: Vec<Arc<Source>>,
    /// To be removed once the edits are saved.
    pub files: Vec<PathBuf>,
    pub faults: Vec<Error>,
}

impl Workspace {
    pub fn reply(&self, id: &str, text: &str) -> Result<()> {
        let id = CommentId(id.trim().to_lowercase());
        if !self.store.reviews().any(|review| review.comment(&id).is_some()) {
            return Err(Error::new(format!("no comment has the id {id}")).hint(self.open_ids()));
        }
        Letter::new(About::Comment(id), text)?.post(&self.folder)
    }

    fn open_ids(&self) -> String {
        let comments = self.store.reviews().flat_map(|review| review.comments);
        let open = comments.filter(Comment::is_outstanding).take(MAX_IDS_HINTED);
        match open.map(|comment| comment.id).join(", ") {
            none if none.is_empty() => "no comment is open".into(),
            ids => format!("the open ones are {ids}"),
        }
    }

    /// `typed` starts at the current directory, or else at the top of the worktree as in the feedback.
    pub fn note(&self, typed: &Path, line: u32, text: &str) -> Result<()> {
        let start =
            if self.directory.join(typed).exists() { &self.directory } else { self.jail.root() };
        let path = self.repository.locate(start, typed)?;
        let bytes = self.jail.read(path.as_path(), MAX_NOTED_FILE_BYTES).map_err(|cause| {
            Error::new(format!("cannot read {path}: {cause}"))
                .hint("name a file of the worktree, as PATH:LINE")
        })?;
        let source = Source::new(bytes);
        if !(1..=source.line_count()).contains(&line) {
            let hint = format!("it has {}", count(source.line_count() as usize, "line"));
            return Err(Error::new(format!("{path} has no line {line}")).hint(hint));
        }
        Letter::new(About::Line { path, line, text: Digest::of(source.line(line)) }, text)?
            .post(&self.folder)
    }

    /// A reply to a comment of another review is left where it is.
    pub(super) fn collect_mail(&self, review: &Review, examined: &Examined) -> Mail {
        let letters = match inbox::collect(&self.folder) {
            Ok(letters) => letters,
            Err(fault) => return Mail { faults: vec![fault], ..Mail::default() },
        };
        let mut mail = Mail::default();
        for (file, letter) in letters {
            match letter {
                Ok(Letter { about: About::Comment(id), .. }) if review.comment(&id).is_none() => {}
                Ok(letter) => {
                    mail.add(letter, review.round(), examined);
                    mail.files.push(file);
                }
                Err(fault) => mail.faults.push(fault),
            }
        }
        mail
    }
}

impl Mail {
    fn add(&mut self, letter: Letter, round: usize, examined: &Examined) {
        let note_id = CommentId(format!("n{:.8}", letter.digest()));
        let Letter { about, text, written } = letter;
        let edit = match about {
            About::Comment(id) => Edit::Reply(id, Reply { text, written }),
            About::Line { path, line, text: line_text } => Edit::AddComment(Box::new(Comment {
                id: note_id,
                author: Author::Agent,
                text,
                anchor: self.anchor(path, line, line_text, examined),
                written,
                round,
                resolved: false,
                replies: Vec::new(),
            })),
        };
        self.edits.push(edit);
    }

    /// A note whose line cannot be found is about its whole file.
    fn anchor(&mut self, path: RepoPath, line: u32, text: Digest, examined: &Examined) -> Anchor {
        let Some(source) = examined.source(&path) else { return Anchor::File(path) };
        let Some(line) = find_line(&source, line, text) else { return Anchor::File(path) };
        let file = Excerpt::whole(path, source.clone());
        let code = CodeAnchor::new(Side::New, &file, LineRange::single(line));
        let code = code.within(&source, &examined.present(&|_| None));
        self.contents.push(source);
        Anchor::Code(code)
    }
}

/// The line where the agent saw it, or else the only one with that text.
fn find_line(source: &Source, line: u32, text: Digest) -> Option<u32> {
    let has_the_text = |line: &u32| Digest::of(source.line(*line)) == text;
    let lines = source.all_lines()?;
    if lines.contains(line) && has_the_text(&line) {
        return Some(line);
    }
    lines.iter().filter(has_the_text).exactly_one().ok()
}
