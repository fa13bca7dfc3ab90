//! One reader's copy of a review: what is stored, plus its own edits that are not stored yet.
//! Saving replays those edits on the stored review, so no reader overwrites another.

use std::sync::Arc;

use jiff::Timestamp;
use parking_lot::Mutex;

use super::edit::Edit;
use super::record::{Footing, Review, ReviewId};
use super::store::{Opened, Store};
use crate::domain::digest::Digest;
use crate::domain::error::Result;
use crate::domain::source::Source;

/// Clones share their state, so any thread can save.
#[derive(Clone)]
pub struct Ledger {
    store: Store,
    /// Reviews up to this one existed when the ledger was opened.
    newest_known: Option<ReviewId>,
    state: Arc<Mutex<State>>,
}

struct State {
    stored: Review,
    unsaved: Vec<Edit>,
    /// The file contents that the unsaved edits refer to.
    contents: Vec<Arc<Source>>,
}

/// What saving or synchronising found in the store.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StoreNews {
    NothingNew,
    AnotherReadersEdits,
}

impl Ledger {
    pub fn new(store: Store, review: Review) -> Self {
        let state = State { stored: review, unsaved: Vec::new(), contents: Vec::new() };
        Self {
            newest_known: store.ids().first().copied(),
            store,
            state: Arc::new(Mutex::new(state)),
        }
    }

    /// The review with every edit made so far, saved or not.
    pub fn review(&self) -> Review {
        let state = self.state.lock();
        let mut review = state.stored.clone();
        review.apply_all(state.unsaved.iter().cloned());
        review
    }

    /// None until the first save.
    pub fn id(&self) -> Option<ReviewId> {
        let state = self.state.lock();
        state.stored.is_saved().then_some(state.stored.id)
    }

    pub fn has_unsaved(&self) -> bool {
        !self.state.lock().unsaved.is_empty()
    }

    pub fn has_unsaved_contents(&self) -> bool {
        !self.state.lock().contents.is_empty()
    }

    /// Moves a review that has never been saved, which is no reason to save it.
    pub fn stand_on(&self, footing: Footing) {
        self.state.lock().stored.footing = footing;
    }

    pub fn recall(&self, digest: Digest) -> Option<Arc<Source>> {
        let waiting = self.state.lock().contents.iter().find(|it| it.digest() == digest).cloned();
        waiting.or_else(|| self.store.recall(self.id()?, digest))
    }

    /// Keeps edits for the next save.
    pub fn queue(&self, edits: Vec<Edit>, contents: Vec<Arc<Source>>) {
        let mut state = self.state.lock();
        state.unsaved.extend(edits);
        state.contents.extend(contents);
    }

    /// Saves what is queued, then `edits`. If that fails, `edits` were not made at all.
    pub fn save(&self, edits: &[Edit], contents: &[Arc<Source>]) -> Result<StoreNews> {
        let lock = self.store.lock()?;
        let Opened { review, damage } = self.open_stored()?;
        let (mut review, found, queued, waiting) = {
            let state = self.state.lock();
            let review = review.unwrap_or_else(|| state.stored.clone());
            let found = StoreNews::between(&state.stored, &review);
            (review, found, state.unsaved.clone(), state.contents.clone())
        };
        // Another thread may have saved it all while this one waited for the lock.
        let is_done = edits.is_empty() && queued.is_empty() && waiting.is_empty();
        if is_done && review.is_saved() && damage.is_none() {
            self.state.lock().stored = review;
            return Ok(found);
        }
        if !review.is_saved() {
            review.id = ReviewId(self.store.ids().first().map_or(1, |newest| newest.0 + 1));
        }
        for source in waiting.iter().chain(contents) {
            self.store.remember(review.id, source)?;
        }
        review.apply_all(queued.iter().chain(edits).cloned());
        review.revision += 1;
        review.updated = Timestamp::now();
        self.store.save(&review, damage.is_some(), &lock)?;

        let mut state = self.state.lock();
        state.stored = review;
        state.unsaved.drain(..queued.len());
        state.contents.drain(..waiting.len());
        Ok(found)
    }

    /// Saves what is queued; with nothing queued, only reads what other readers have saved.
    pub fn synchronise(&self) -> Result<StoreNews> {
        if self.has_unsaved() {
            return self.save(&[], &[]);
        }
        if !self.store.reviews_dir().exists() {
            return Ok(StoreNews::NothingNew);
        }
        // Where nobody can take the lock, nobody is writing either.
        let _lock = self.store.lock();
        let Some(review) = self.open_stored()?.review else { return Ok(StoreNews::NothingNew) };
        let mut state = self.state.lock();
        let found = StoreNews::between(&state.stored, &review);
        state.stored = review;
        Ok(found)
    }

    /// Before its first save, a ledger joins the review that another reader has begun meanwhile.
    fn open_stored(&self) -> Result<Opened> {
        let subject = self.state.lock().stored.footing.subject.clone();
        let begun_meanwhile =
            || self.store.newest_of(&subject).filter(|id| Some(*id) > self.newest_known);
        match self.id().or_else(begun_meanwhile) {
            Some(id) => self.store.open(id),
            None => Ok(Opened::default()),
        }
    }
}

impl StoreNews {
    fn between(known: &Review, stored: &Review) -> Self {
        if known.revision == stored.revision { Self::NothingNew } else { Self::AnotherReadersEdits }
    }
}
