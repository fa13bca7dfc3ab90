//! The checks that are new anywhere in the change, and whether a lost one has moved there.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::check::{Check, Names, Turnover, changed_lines, mostly_in, names};
use crate::analysis::findings::states::DISTINCTIVE_LINE;
use crate::domain::digest::Digest;
use crate::domain::path::RepoPath;
use crate::domain::unit::Side;

/// A lost check is looked for in this many units with the same check, name or file.
const UNITS_PER_KEY: usize = 64;
/// With fewer names in common, two checks may be alike by chance.
const DISTINCTIVE_NAMES: usize = 3;

/// The units that are new or have gained a check, by a key.
struct Index<'a, K>(FxHashMap<K, Vec<&'a Turnover<'a>>>);

impl<'a, K: Hash + Eq> Index<'a, K> {
    fn add(&mut self, key: K, unit: &'a Turnover<'a>) {
        let units = self.0.entry(key).or_default();
        if units.len() < UNITS_PER_KEY && units.last().is_none_or(|it| !std::ptr::eq(*it, unit)) {
            units.push(unit);
        }
    }

    fn get(&self, key: &K) -> impl Iterator<Item = &'a Turnover<'a>> + use<'a, '_, K> {
        self.0.get(key).into_iter().flatten().copied()
    }
}

pub struct Arrivals<'a> {
    by_check: Index<'a, Digest>,
    by_name: Index<'a, &'a [u8]>,
    by_file: Index<'a, &'a RepoPath>,
}

impl<'a> Arrivals<'a> {
    pub fn of(turnovers: &'a [Turnover<'a>]) -> Self {
        let lost: FxHashSet<_> =
            turnovers.iter().flat_map(|it| &it.lost).map(|check| check.marker.digest).collect();
        let mut arrivals = Self {
            by_check: Index(FxHashMap::default()),
            by_name: Index(FxHashMap::default()),
            by_file: Index(FxHashMap::default()),
        };
        for it in turnovers.iter().filter(|it| it.unit.old.is_none() || !it.gained.is_empty()) {
            arrivals.by_name.add(it.own_name(), it);
            arrivals.by_file.add(&it.unit.path, it);
            let digests = it.gained.iter().map(|check| check.marker.digest);
            digests
                .filter(|digest| lost.contains(digest))
                .for_each(|digest| arrivals.by_check.add(digest, it));
        }
        arrivals
    }

    pub fn named(&self, name: &'a [u8]) -> impl Iterator<Item = &'a Turnover<'a>> {
        self.by_name.get(&name)
    }

    pub fn in_file(&self, path: &'a RepoPath) -> impl Iterator<Item = &'a Turnover<'a>> {
        self.by_file.get(&path)
    }

    /// The checks that `from` lost and that are now in a unit which has to do with it.
    pub fn moved_from(&self, from: &'a Turnover<'a>, lost: &[Check<'a>]) -> FxHashSet<u32> {
        let in_use: Names = from.texts(Side::New).flat_map(names).collect();
        let old_lines: FxHashSet<_> = from.texts(Side::Old).collect();
        let digests: FxHashSet<_> = lost.iter().map(|check| check.marker.digest).collect();
        let mut verdicts = FxHashMap::default();
        let mut is_related = |to: &Turnover<'_>| {
            *verdicts.entry(to.unit.id).or_insert_with(|| {
                in_use.contains(to.own_name())
                    || to.texts(Side::New).flat_map(names).any(|name| name == from.own_name())
                    || to.gained.iter().filter(|it| digests.contains(&it.marker.digest)).count() > 1
                    || is_made_of(to, &old_lines)
            })
        };
        let moved = lost.iter().filter(|check| self.holders(**check, from).any(&mut is_related));
        moved.map(|check| check.lines().first).collect()
    }

    /// The other units that gained this check, or in its own file one much like it. A short one,
    /// such as `err != nil`, turns up in other files by chance.
    fn holders(
        &self,
        check: Check<'a>,
        from: &'a Turnover<'a>,
    ) -> impl Iterator<Item = &'a Turnover<'a>> {
        let is_distinctive = check.first_line().len() >= DISTINCTIVE_LINE;
        let same = self.by_check.get(&check.marker.digest);
        let same = same.filter(move |to| is_distinctive || to.unit.path == from.unit.path);
        let names = check.names();
        let alike = self.in_file(&from.unit.path).filter(move |to| {
            check.is_guard()
                && names.len() >= DISTINCTIVE_NAMES
                && to.gained.iter().take(UNITS_PER_KEY).any(|it| mostly_in(&names, &it.names()))
        });
        same.chain(alike).filter(move |to| to.unit.id != from.unit.id)
    }
}

/// Whether most of what was written in a unit are these lines. A check counts as one line.
fn is_made_of(unit: &Turnover<'_>, lines: &FxHashSet<&[u8]>) -> bool {
    let Some(new) = &unit.unit.new else { return false };
    let continued: FxHashSet<_> =
        unit.gained.iter().flat_map(|it| it.lines().iter().skip(1)).collect();
    let body = changed_lines(new).filter(|(line, _)| *line > new.line && !continued.contains(line));
    let (known, fresh): (Vec<_>, Vec<_>) = body
        .filter(|(_, text)| names(text).next().is_some())
        .partition(|(_, text)| lines.contains(text));
    known.len() > fresh.len()
}
