//! A review held against the code: what is reviewed, what changed since the reviewer looked, and
//! where each comment is.

mod claims;
mod descent;

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::present::Present;
use super::record::{Author, Comment, Review};
use super::thread::{Placement, Thread};
use crate::domain::diff::Comparison;
use crate::domain::unit::{Change, Unit, UnitId};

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

#[derive(Debug, Clone, Default)]
pub struct Standing {
    /// In reading order.
    pub items: Vec<Item>,
    /// In the order of writing.
    pub threads: Vec<Thread>,
}

impl Item {
    pub fn unreviewed(unit: Arc<Unit>) -> Self {
        Self { unit, state: State::Unreviewed, since: None, unrequested: false, mark: None }
    }
}

impl Standing {
    /// `shows_latest` is false for a view, such as the index, that may lag behind what was marked.
    pub fn new(review: &Review, present: &Present, shows_latest: bool) -> Self {
        let place = |comment: &Comment| Thread {
            place: Placement::find(&comment.anchor, present),
            comment: comment.clone(),
        };
        let threads: Vec<_> = review.comments.par_iter().map(place).collect();
        let mut items = claims::hand_out(&review.marks, present, shows_latest);
        flag_unrequested(&mut items, &threads, review);
        Self { items, threads }
    }
}

fn flag_unrequested(items: &mut [Item], threads: &[Thread], review: &Review) {
    let Some(round) = review.rounds.last() else { return };
    let sent = threads.iter().filter(|it| {
        it.comment.author == Author::Reviewer && round.comments.contains(&it.comment.id)
    });
    let asked =
        sent.filter_map(|thread| Some((thread.place.path.as_ref()?, thread))).into_group_map();
    for item in items.iter_mut().filter(|item| item.state != State::Reviewed) {
        let unit = &item.unit;
        let mut about_its_file = [Some(&unit.path), unit.old_path.as_ref()]
            .into_iter()
            .flatten()
            .filter_map(|path| asked.get(path))
            .flatten();
        let is_same_text = item.state == State::Changed && item.since.is_none();
        item.unrequested = unit.change != Change::Format
            && !is_same_text
            && !review.meanings_at_last_round.contains(&unit.meaning)
            && !about_its_file.any(|thread| thread.concerns(unit));
    }
}
