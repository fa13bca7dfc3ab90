//! What is worked out once for each new set of items, so that no key has to go through them all.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::jobs::{Ahead, Waker};
use crate::domain::diff::{Comparison, DiffLine};
use crate::domain::path::RepoPath;
use crate::domain::unit::{Unit, UnitId, UnitKind};
use crate::review::standing::{Item, State};
use crate::system::memory::free_elsewhere;

/// Speaks of items by their index among the session's.
#[derive(Default)]
pub struct Catalogue {
    /// Counts the times that the items were replaced. An index holds for one generation.
    pub generation: u64,
    pub units: Arc<[Arc<Unit>]>,
    /// The items that had changed since they were marked.
    pub changed: Vec<usize>,
    by_path: Ahead<FxHashMap<RepoPath, Vec<usize>>>,
    sizes_since: Ahead<FxHashMap<UnitId, Size>>,
}

impl Catalogue {
    pub fn replace(&mut self, items: &[Item], waker: &Waker) {
        let units: Arc<[_]> = items.iter().map(|item| item.unit.clone()).collect();
        let for_paths = units.clone();
        let since = |item: &Item| item.since.clone().map(|since| (item.unit.id, since));
        let comparisons = items.iter().filter_map(since).collect_vec();
        let next = Self {
            generation: self.generation + 1,
            units,
            changed: items.iter().positions(|item| item.state == State::Changed).collect(),
            by_path: Ahead::start(waker, move || by_path(&for_paths)),
            sizes_since: Ahead::start(waker, move || sizes(&comparisons)),
        };
        free_elsewhere(std::mem::replace(self, next));
    }

    /// The items that have lines of a file's diff, on either side. What is staged has none.
    pub fn in_file(&self, path: &RepoPath) -> &[usize] {
        self.by_path.wait().get(path).map_or(&[], Vec::as_slice)
    }

    /// How much of a unit has changed since it was marked, once that has been counted.
    pub fn size_since(&self, unit: UnitId) -> Option<Size> {
        self.sizes_since.ready()?.get(&unit).copied()
    }
}

/// A number of changed lines.
#[derive(Debug, Clone, Copy, Default)]
pub struct Size {
    pub added: usize,
    pub removed: usize,
}

impl Size {
    pub fn of_unit(unit: &Unit) -> Self {
        Self { added: unit.added().len(), removed: unit.removed().len() }
    }

    fn of_comparison(comparison: &Comparison) -> Self {
        let lines = comparison.lines();
        Self {
            added: lines.iter().filter(|line| matches!(line, DiffLine::Added(_))).count(),
            removed: lines.iter().filter(|line| matches!(line, DiffLine::Removed(_))).count(),
        }
    }
}

impl std::iter::Sum for Size {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self::default(), |sum, size| Self {
            added: sum.added + size.added,
            removed: sum.removed + size.removed,
        })
    }
}

fn by_path(units: &[Arc<Unit>]) -> FxHashMap<RepoPath, Vec<usize>> {
    let mut by_path = FxHashMap::<_, Vec<_>>::default();
    for (index, unit) in units.iter().enumerate() {
        if unit.kind == UnitKind::Staged {
            continue;
        }
        let old_path = unit.old.iter().map(|old| &old.excerpt.path);
        for path in old_path.chain([&unit.path]).dedup() {
            by_path.entry(path.clone()).or_default().push(index);
        }
    }
    by_path
}

fn sizes(comparisons: &[(UnitId, Comparison)]) -> FxHashMap<UnitId, Size> {
    comparisons.iter().map(|(unit, since)| (*unit, Size::of_comparison(since))).collect()
}
