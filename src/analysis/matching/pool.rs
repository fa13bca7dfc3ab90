//! Pairs waiting symbols by a key or by likeness, and takes them out of the waiting.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::candidate::Candidate;
use super::likeness;
use crate::analysis::sheet::Spot;
use crate::analysis::sides::{SIDES, Sides};
use crate::domain::unit::Side;

/// The symbols that have no partner yet, and the pairs made so far.
pub struct Pool<'a> {
    pub waiting: Sides<Vec<Candidate<'a>>>,
    pub paired: Vec<(Candidate<'a>, Candidate<'a>)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ties {
    /// Several symbols with one key are paired first with first.
    InOrder,
    StayApart,
}

/// The waiting symbols that have one key.
#[derive(Default)]
struct Group {
    /// The first old one that is not taken.
    first_old: Option<usize>,
    count: usize,
}

impl<'a> Pool<'a> {
    pub fn new(waiting: Sides<Vec<Candidate<'a>>>) -> Self {
        Self { waiting, paired: Vec::new() }
    }

    pub fn into_spots(self) -> Vec<Sides<Spot>> {
        self.paired.into_iter().map(|(old, new)| Sides { old: old.spot, new: new.spot }).collect()
    }

    fn is_settled(&self) -> bool {
        self.waiting.old.is_empty() || self.waiting.new.is_empty()
    }

    pub fn pair_by<K: Hash + Eq>(&mut self, ties: Ties, key: impl Fn(Candidate<'a>) -> Option<K>) {
        self.pair_by_side(ties, |_, candidate| key(candidate));
    }

    pub fn pair_by_side<K: Hash + Eq>(
        &mut self,
        ties: Ties,
        key: impl Fn(Side, Candidate<'a>) -> Option<K>,
    ) {
        if self.is_settled() {
            return;
        }
        let mut groups = FxHashMap::<K, Group>::default();
        // For each old symbol, the next one with its key.
        let mut next_alike = vec![None; self.waiting.old.len()];
        for (index, old) in self.waiting.old.iter().enumerate().rev() {
            if let Some(key) = key(Side::Old, *old) {
                let group = groups.entry(key).or_default();
                next_alike[index] = group.first_old.replace(index);
                group.count += 1;
            }
        }
        let keys = || self.waiting.new.iter().map(|new| key(Side::New, *new));
        if ties == Ties::StayApart {
            for key in keys().flatten() {
                groups.entry(key).and_modify(|group| group.count += 1);
            }
        }
        let found = keys().enumerate().filter_map(|(new, key)| {
            let group = groups.get_mut(&key?)?;
            let is_one_on_each_side = group.count == 2;
            let old = group.first_old.filter(|_| ties == Ties::InOrder || is_one_on_each_side)?;
            group.first_old = next_alike[old];
            Some(Sides { old, new })
        });
        self.settle(&found.collect::<Vec<_>>());
    }

    pub fn pair_by_likeness(&mut self, admits: impl Fn(Candidate<'a>) -> bool + Sync) {
        if !self.is_settled() {
            self.settle(&likeness::best_pairs(&self.waiting, admits));
        }
    }

    /// Takes these indexes of waiting symbols as pairs.
    fn settle(&mut self, found: &[Sides<usize>]) {
        let waiting = &mut self.waiting;
        self.paired.extend(found.iter().map(|it| (waiting.old[it.old], waiting.new[it.new])));
        for side in SIDES {
            let mut taken = vec![false; waiting[side].len()];
            for pair in found {
                taken[pair[side]] = true;
            }
            let mut taken = taken.into_iter();
            waiting[side].retain(|_| taken.next() == Some(false));
        }
    }
}
