//! The rows of the queue, kept so that marking one costs the same however many there are.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::domain::diff::Comparison;
use crate::domain::unit::{Unit, UnitId};

/// A row of the queue.
#[derive(Debug, Clone)]
pub struct Item {
    pub unit: Arc<Unit>,
    pub state: State,
    /// What was seen against what is there now. None if that text is the same or no longer stored.
    pub since: Option<Comparison>,
    /// It changed after the last feedback, and no comment was about it.
    pub unrequested: bool,
    /// The mark that speaks of it, which it may have brought along from another name or file.
    pub mark: Option<UnitId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Unreviewed,
    Reviewed,
    Changed,
}

impl Item {
    pub fn unreviewed(unit: Arc<Unit>) -> Self {
        Self { unit, state: State::Unreviewed, since: None, unrequested: false, mark: None }
    }
}

/// In reading order.
#[derive(Debug, Clone, Default)]
pub struct Items {
    list: Vec<Item>,
    positions: FxHashMap<UnitId, usize>,
    reviewed: usize,
}

impl Items {
    pub fn new(list: Vec<Item>) -> Self {
        Self {
            positions: list.iter().enumerate().map(|(at, item)| (item.unit.id, at)).collect(),
            reviewed: list.iter().filter(|item| item.state == State::Reviewed).count(),
            list,
        }
    }

    pub fn index_of(&self, id: UnitId) -> Option<usize> {
        self.positions.get(&id).copied()
    }

    pub fn of_unit(&self, id: UnitId) -> Option<&Item> {
        self.list.get(self.index_of(id)?)
    }

    pub fn reviewed(&self) -> usize {
        self.reviewed
    }

    /// Puts `item` in the place of the one that has its unit's id.
    pub fn replace(&mut self, item: Item) {
        let Some(at) = self.index_of(item.unit.id) else { return };
        self.reviewed += usize::from(item.state == State::Reviewed);
        self.reviewed -= usize::from(self.list[at].state == State::Reviewed);
        self.list[at] = item;
    }

    /// Once a round has ended, nothing has changed after it.
    pub fn forget_unrequested(&mut self) {
        for item in &mut self.list {
            item.unrequested = false;
        }
    }
}

impl std::ops::Deref for Items {
    type Target = [Item];

    fn deref(&self) -> &[Item] {
        &self.list
    }
}
