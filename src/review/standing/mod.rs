//! A review held against the code: what is reviewed, what changed since the reviewer looked, and
//! where each comment is.

mod claims;
mod descent;
mod items;
mod requests;

use rayon::prelude::*;

pub use self::items::{Item, Items, State};
use super::present::Present;
use super::record::{Comment, Review};
use super::thread::{Placement, Thread};

#[derive(Debug, Clone, Default)]
pub struct Standing {
    pub items: Items,
    /// In the order of writing.
    pub threads: Vec<Thread>,
}

impl Standing {
    /// `shows_latest` is false for a view, such as the index, that may lag behind what was marked.
    pub fn new(review: &Review, present: &Present, shows_latest: bool) -> Self {
        let lagging = (!shows_latest).then(|| present.without_moves());
        let present = lagging.as_ref().unwrap_or(present);
        let place = |comment: &Comment| Thread {
            place: Placement::find(&comment.anchor, present),
            comment: comment.clone(),
        };
        let threads: Vec<_> = review.comments.par_iter().map(place).collect();
        let mut items = claims::hand_out(&review.marks, present, shows_latest);
        requests::flag_unrequested(&mut items, &threads, review);
        // What lags behind the worktree may be older than the last round.
        for item in items.iter_mut().filter(|item| item.unrequested && !shows_latest) {
            item.unrequested = present.tree.is_as_on_disk(&item.unit.path);
        }
        Self { items: Items::new(items), threads }
    }
}
