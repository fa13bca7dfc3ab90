//! Comments, from the first key of a draft until they are resolved. An answer to one of the agent's
//! decisions is a comment too.

use std::sync::Arc;

use jiff::Timestamp;

use super::{Session, Update};
use crate::domain::diff::Excerpt;
use crate::domain::digest::Digest;
use crate::domain::error::{Error, Result};
use crate::domain::path::RepoPath;
use crate::domain::source::{LineRange, Source};
use crate::domain::unit::Side;
use crate::review::draft::Draft;
use crate::review::edit::Edit;
use crate::review::record::{Anchor, Author, CodeAnchor, Comment, CommentId, ReviewId};

/// What a new comment is to be about.
#[derive(Debug, Clone)]
pub enum Spot {
    Review,
    File(RepoPath),
    /// Lines of the file that one side of the diff on screen is from.
    Lines {
        side: Side,
        shown: Excerpt,
        lines: LineRange,
    },
    Decision {
        id: String,
        title: String,
        choice: String,
    },
}

impl Session {
    /// An empty draft. Nothing is stored until [`Self::keep_draft`] or [`Self::save_comment`].
    pub fn draft(&mut self, spot: Spot) -> Draft {
        let anchor = match spot {
            Spot::Review => Anchor::Review,
            Spot::File(path) => Anchor::File(path),
            Spot::Lines { side, shown, lines } => Anchor::Code(self.anchor(side, &shown, lines)),
            Spot::Decision { id, title, choice } => Anchor::Decision { id, title, choice },
        };
        let begun = Timestamp::now();
        Draft { text: String::new(), anchor, rewording: None, original: None, begun }
    }

    /// A draft that starts from a saved comment, and replaces it. The agent's words stay its own.
    pub fn draft_rewording(&self, id: &CommentId) -> Option<Draft> {
        let Comment { text, anchor, .. } =
            self.review.comment(id).filter(|it| it.author == Author::Reviewer)?.clone();
        let (rewording, original) = (Some(id.clone()), Some(Digest::of(&text)));
        Some(Draft { text, anchor, rewording, original, begun: Timestamp::now() })
    }

    /// Drafts that an earlier reader left behind, oldest first.
    pub fn drafts(&self) -> Vec<Draft> {
        self.ledger.id().map(|review| self.workspace.store.drafts(review)).unwrap_or_default()
    }

    /// Call this after each key.
    pub fn keep_draft(&mut self, draft: &Draft) -> Result<()> {
        if draft.text.trim().is_empty() {
            return self.discard_draft(draft);
        }
        let review = self.saved_id()?;
        self.workspace.store.save_draft(review, draft)
    }

    pub fn discard_draft(&self, draft: &Draft) -> Result<()> {
        self.ledger.id().map_or(Ok(()), |review| self.workspace.store.discard_draft(review, draft))
    }

    /// The comment is on disk when this returns. If it fails, keep the text on screen.
    pub fn save_comment(&mut self, draft: &Draft) -> Result<CommentId> {
        let text = draft.text.trim_end().to_owned();
        if text.is_empty() {
            return Err(Error::new("the comment is empty").hint("type something, or press Esc"));
        }
        let known = draft.rewording.as_ref().and_then(|id| self.review.comment(id));
        // What another reader has made of it meanwhile is not overwritten.
        let known = known.filter(|it| draft.original.is_none_or(|was| was == Digest::of(&it.text)));
        let id = match known {
            Some(known) => self.reword(Comment { text, ..known.clone() })?,
            None => self.add_comment(draft, text)?,
        };
        self.report(self.discard_draft(draft));
        Ok(id)
    }

    /// A comment in one step, for text that is not typed: an accepted decision, a failed test.
    pub fn comment(&mut self, spot: Spot, text: &str) -> Result<CommentId> {
        let draft = Draft { text: text.to_owned(), ..self.draft(spot) };
        self.save_comment(&draft)
    }

    pub fn delete_comment(&mut self, id: &CommentId) -> Result<()> {
        self.edit_comment("deleted", id, Edit::DeleteComment(id.clone()))
    }

    pub fn set_resolved(&mut self, id: &CommentId, resolved: bool) -> Result<()> {
        let verb = if resolved { "resolved" } else { "reopened" };
        self.edit_comment(verb, id, Edit::Resolve { id: id.clone(), resolved })
    }

    /// Takes the agent's replies and notes into the review. They stay in the inbox until saved.
    pub(super) fn take_in_mail(&mut self) -> Vec<Update> {
        let Some(examined) = self.freshness.latest().or(self.examined()) else { return Vec::new() };
        let mail = self.workspace.collect_mail(&self.review, examined);
        let mut updates: Vec<_> = mail.faults.into_iter().take(1).map(Update::Problem).collect();
        if !mail.edits.is_empty() {
            match self.edit_now(&mail.edits, &mail.contents) {
                Ok(()) => self.report(
                    mail.files.iter().try_for_each(|file| self.workspace.folder.remove(file)),
                ),
                Err(_) => self.edit_soon(mail.edits, mail.contents),
            }
            self.update_threads();
            updates.push(Update::Threads);
        }
        updates
    }

    /// Saves the review if it has never been, and the file contents that are waiting.
    pub(super) fn saved_id(&mut self) -> Result<ReviewId> {
        if self.ledger.id().is_none() || self.ledger.has_unsaved_contents() {
            self.edit_now(&[], &[])?;
        }
        self.catch_up_with_ledger();
        Ok(self.review.id)
    }

    fn add_comment(&mut self, draft: &Draft, text: String) -> Result<CommentId> {
        let id = self.workspace.store.next_comment_id()?;
        let comment = Comment {
            id: id.clone(),
            author: Author::Reviewer,
            text,
            anchor: draft.anchor.clone(),
            written: draft.begun,
            round: self.review.round(),
            resolved: false,
            replies: Vec::new(),
        };
        self.edit_comment("wrote", &id, Edit::AddComment(Box::new(comment)))?;
        self.prepare_for_feedback();
        Ok(id)
    }

    fn reword(&mut self, comment: Comment) -> Result<CommentId> {
        let id = comment.id.clone();
        self.edit_comment("edited", &id, Edit::Reword(Box::new(comment))).map(|()| id)
    }

    fn edit_comment(&mut self, verb: &str, id: &CommentId, edit: Edit) -> Result<()> {
        let edits = [edit];
        let step = self.step(format!("{verb} {id}"), None, &edits);
        self.edit_now(&edits, &[])?;
        self.history.push(step);
        self.update_threads();
        Ok(())
    }

    fn anchor(&self, side: Side, shown: &Excerpt, lines: LineRange) -> CodeAnchor {
        let mut anchor = CodeAnchor::new(side, shown, lines);
        if let Some(examined) = self.examined() {
            anchor = anchor.within(&shown.source, &examined.present(&|_| None));
        }
        let facing = self.source_facing(&shown.path).filter(|_| side == Side::Old);
        anchor.facing = facing.as_ref().map(|source| source.digest());
        self.ledger.queue(Vec::new(), facing.into_iter().chain([shown.source.clone()]).collect());
        anchor
    }

    /// What the file that the base has at `base_path` holds now.
    fn source_facing(&self, base_path: &RepoPath) -> Option<Arc<Source>> {
        let file = self.snapshot()?.files.iter().find(|file| file.base_path() == base_path)?;
        file.new_source().cloned()
    }
}
