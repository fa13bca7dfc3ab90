//! Makes a small diff at once and a large one on another thread, and keeps the last large ones.

use std::collections::VecDeque;
use std::sync::Arc;

use super::lines::{Diff, is_same, stretches};
use crate::domain::diff::Comparison;
use crate::tui::jobs::{Ahead, Waker};

/// A larger comparison would hold up a key.
const BYTES_COMPARED_AT_ONCE: usize = 128 << 10;
const DIFFS_KEPT: usize = 4;

pub struct Diffs {
    large: VecDeque<(Comparison, Ahead<Arc<Diff>>)>,
    waker: Waker,
}

impl Diffs {
    pub fn new(waker: Waker) -> Self {
        Self { large: VecDeque::new(), waker }
    }

    /// None while it is being made. The reader is woken when it is ready.
    pub fn get(&mut self, comparison: &Comparison) -> Option<Arc<Diff>> {
        if stretches(comparison).map(<[u8]>::len).sum::<usize>() <= BYTES_COMPARED_AT_ONCE {
            return Some(Diff::new(comparison.clone()));
        }
        if let Some((_, diff)) = self.large.iter().find(|(it, _)| is_same(it, comparison)) {
            return diff.ready().cloned();
        }
        let owned = comparison.clone();
        self.large.truncate(DIFFS_KEPT - 1);
        self.large.push_front((comparison.clone(), Ahead::start(&self.waker, || Diff::new(owned))));
        None
    }
}
