//! A review held against the code: what is reviewed, what changed since the reviewer looked, and
//! where each comment is.

mod claims;
mod descent;
mod requests;

use std::sync::Arc;

use rayon::prelude::*;

use super::present::Present;
use super::record::{Comment, Review};
use super::thread::{Placement, Thread};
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
        requests::flag_unrequested(&mut items, &threads, review);
        Self { items, threads }
    }
}
