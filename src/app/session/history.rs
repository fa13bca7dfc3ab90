//! Makes edits, keeps what is shown in step with them, and takes them back.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Event, Examined, News, Session, Update};
use crate::domain::error::Result;
use crate::domain::source::Source;
use crate::domain::unit::UnitId;
use crate::review::edit::Edit;
use crate::review::ledger::StoreNews;
use crate::review::record::Comment;
use crate::review::standing::{Item, Standing};
use crate::review::thread::{Placement, Thread};

/// Something that the reviewer did, and how to take it back.
pub(super) struct Step {
    deed: String,
    unit: Option<UnitId>,
    inverse: Vec<Edit>,
    /// The items that it marked or unmarked, as they were before.
    items: Vec<Item>,
}

impl Step {
    pub fn of_items(self, items: &[Item]) -> Self {
        Self { items: items.to_vec(), ..self }
    }
}

#[derive(Debug, Clone)]
pub struct Undone {
    /// "marked Cart.total"
    pub deed: String,
    /// The unit to go back to.
    pub unit: Option<UnitId>,
    /// Otherwise only the state of some items has changed, as when they are marked.
    pub replaced_items: bool,
}

impl Session {
    /// None if there is nothing left to undo.
    pub fn undo(&mut self) -> Result<Option<Undone>> {
        let Some(step) = self.history.pop() else { return Ok(None) };
        let replaced_items = !self.still_shows(&step.items);
        if !replaced_items {
            self.edit_soon(step.inverse, Vec::new());
            for item in step.items {
                self.standing.items.replace(item);
            }
        } else if let Err(error) = self.take_back(&step.inverse) {
            self.history.push(step);
            return Err(error);
        }
        self.note_progress();
        Ok(Some(Undone { deed: step.deed, unit: step.unit, replaced_items }))
    }

    fn take_back(&mut self, inverse: &[Edit]) -> Result<()> {
        let dismissed = self.review.dismissed.clone();
        self.edit_now(inverse, &[])?;
        self.update_standing();
        if dismissed != self.review.dismissed {
            self.rank_again();
        }
        Ok(())
    }

    /// Whether these very units are on screen, so that their items can simply be put back.
    fn still_shows(&self, items: &[Item]) -> bool {
        let is_shown = |Item { unit, .. }: &Item| {
            self.standing.items.of_unit(unit.id).is_some_and(|it| Arc::ptr_eq(&it.unit, unit))
        };
        !items.is_empty() && items.iter().all(is_shown)
    }

    /// Call this before making `edits`, and add the step to the history once they are made.
    pub(super) fn step(&self, deed: String, unit: Option<UnitId>, edits: &[Edit]) -> Step {
        let inverse = edits.iter().rev().filter_map(|edit| self.review.inverse(edit)).collect();
        Step { deed, unit, inverse, items: Vec::new() }
    }

    /// For what was typed: it is on disk when this returns, or else nothing has changed.
    pub(super) fn edit_now(&mut self, edits: &[Edit], contents: &[Arc<Source>]) -> Result<()> {
        let found = self.ledger.save(edits, contents)?;
        self.review.apply_all(edits.iter().cloned());
        self.catch_up_with_ledger();
        if found == StoreNews::AnotherReadersEdits {
            (self.notify)(Event(News::Synchronised(Ok(found))));
        }
        Ok(())
    }

    /// For what one key did: it shows at once, and another thread saves it.
    pub(super) fn edit_soon(&mut self, edits: Vec<Edit>, contents: Vec<Arc<Source>>) {
        self.review.apply_all(edits.iter().cloned());
        self.ledger.queue(edits, contents);
        self.synchronise();
    }

    pub(super) fn synchronise(&self) {
        let (ledger, notify) = (self.ledger.clone(), self.notify.clone());
        std::thread::spawn(move || notify(Event(News::Synchronised(ledger.synchronise()))));
    }

    /// The first save gives the review its id.
    pub(super) fn catch_up_with_ledger(&mut self) {
        if !self.review.is_saved() && self.ledger.id().is_some() {
            self.review = self.ledger.review();
        }
    }

    pub(super) fn take_in_other_edits(&mut self) -> Vec<Update> {
        let before = std::mem::replace(&mut self.review, self.ledger.review());
        if before.dismissed != self.review.dismissed {
            self.rank_again();
        }
        if before.marks == self.review.marks && before.rounds == self.review.rounds {
            self.update_threads();
            return vec![Update::Threads];
        }
        self.update_standing();
        vec![Update::Items]
    }

    /// Holds the whole review against the code again.
    pub(super) fn update_standing(&mut self) {
        match self.examined().cloned() {
            Some(examined) => self.standing = self.standing_in(&examined),
            None => self.update_threads(),
        }
    }

    pub(super) fn standing_in(&self, examined: &Examined) -> Standing {
        let recall = |digest| self.ledger.recall(digest);
        Standing::new(&self.review, &examined.present(&recall), self.plan.shows_latest())
    }

    /// Brings the threads up to date with the comments, and looks only for the places of new ones.
    pub(super) fn update_threads(&mut self) {
        let threads = std::mem::take(&mut self.standing.threads).into_iter();
        let mut places: HashMap<_, _> =
            threads.map(|thread| (thread.comment.id, thread.place)).collect();
        let recall = |digest| self.ledger.recall(digest);
        let present = self.examined().map(|examined| examined.present(&recall));
        let thread = |comment: &Comment| {
            let place = places.remove(&comment.id).unwrap_or_else(|| match &present {
                Some(present) => Placement::find(&comment.anchor, present),
                None => Placement::as_written(&comment.anchor),
            });
            Thread { comment: comment.clone(), place }
        };
        self.standing.threads = self.review.comments.iter().map(thread).collect();
    }
}
