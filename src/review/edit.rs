//! The changes that can be made to a review. Each touches only what it names, so the edits of two
//! readers merge by being applied one after the other.

use std::collections::BTreeSet;

use super::record::{Comment, CommentId, Ending, Footing, Mark, Reply, Review, Round};
use crate::domain::digest::Digest;
use crate::domain::finding::Rule;
use crate::domain::unit::UnitId;

#[derive(Debug, Clone)]
pub enum Edit {
    /// None takes the mark away.
    Mark(UnitId, Option<Mark>),
    /// Does nothing if the comment is there already.
    AddComment(Box<Comment>),
    /// Brings the comment back if another reader has deleted it meanwhile.
    Reword(Box<Comment>),
    DeleteComment(CommentId),
    Resolve {
        id: CommentId,
        resolved: bool,
    },
    /// Does nothing if the reply is there already.
    Reply(CommentId, Reply),
    Dismiss {
        unit: UnitId,
        rule: Rule,
        dismissed: bool,
    },
    Tick {
        criterion: Digest,
        ticked: bool,
    },
    /// The snapshot of which every unit is marked, if there is one.
    ReadThrough(Option<Digest>),
    /// With what each unit means at that moment.
    EndRound(Round, BTreeSet<Digest>),
    Move(Footing),
    End(Option<Ending>),
}

impl Review {
    pub fn apply_all(&mut self, edits: impl IntoIterator<Item = Edit>) {
        for edit in edits {
            self.apply(edit);
        }
    }

    pub fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Mark(unit, Some(mark)) => drop(self.marks.insert(unit, mark)),
            Edit::Mark(unit, None) => drop(self.marks.remove(&unit)),
            Edit::AddComment(comment) => self.add_comment(*comment),
            Edit::Reword(comment) => match self.comment_mut(&comment.id) {
                Some(known) => known.text = comment.text,
                None => self.add_comment(*comment),
            },
            Edit::DeleteComment(id) => self.comments.retain(|comment| comment.id != id),
            Edit::Resolve { id, resolved } => {
                if let Some(comment) = self.comment_mut(&id) {
                    comment.resolved = resolved;
                }
            }
            Edit::Reply(id, reply) => {
                if let Some(comment) =
                    self.comment_mut(&id).filter(|it| !it.replies.contains(&reply))
                {
                    comment.replies.push(reply);
                }
            }
            Edit::Dismiss { unit, rule, dismissed } => {
                set(&mut self.dismissed, (unit, rule), dismissed);
            }
            Edit::Tick { criterion, ticked } => set(&mut self.ticked, criterion, ticked),
            Edit::ReadThrough(snapshot) => self.read_through = snapshot,
            Edit::EndRound(round, meanings) => {
                self.rounds.push(round);
                self.meanings_at_last_round = meanings;
            }
            Edit::Move(footing) => self.footing = footing,
            Edit::End(ending) => self.ending = ending,
        }
    }

    /// The edit that takes `edit` back, asked before it is applied. None for what cannot be undone.
    pub fn inverse(&self, edit: &Edit) -> Option<Edit> {
        let copy = |id| self.comment(id).cloned().map(Box::new);
        Some(match edit {
            Edit::Mark(unit, _) => Edit::Mark(*unit, self.marks.get(unit).cloned()),
            Edit::AddComment(comment) => Edit::DeleteComment(comment.id.clone()),
            Edit::Reword(comment) => Edit::Reword(copy(&comment.id)?),
            Edit::DeleteComment(id) => Edit::AddComment(copy(id)?),
            Edit::Resolve { id, .. } => {
                Edit::Resolve { id: id.clone(), resolved: self.comment(id)?.resolved }
            }
            &Edit::Dismiss { unit, rule, dismissed } => {
                Edit::Dismiss { unit, rule, dismissed: !dismissed }
            }
            &Edit::Tick { criterion, ticked } => Edit::Tick { criterion, ticked: !ticked },
            Edit::Reply(..)
            | Edit::ReadThrough(_)
            | Edit::EndRound(..)
            | Edit::Move(_)
            | Edit::End(_) => {
                return None;
            }
        })
    }

    fn add_comment(&mut self, comment: Comment) {
        if self.comment(&comment.id).is_none() {
            let place = self.comments.partition_point(|known| known.written <= comment.written);
            self.comments.insert(place, comment);
        }
    }

    fn comment_mut(&mut self, id: &CommentId) -> Option<&mut Comment> {
        self.comments.iter_mut().find(|comment| comment.id == *id)
    }
}

fn set<T: Ord>(members: &mut BTreeSet<T>, member: T, present: bool) {
    if present {
        members.insert(member);
    } else {
        members.remove(&member);
    }
}
