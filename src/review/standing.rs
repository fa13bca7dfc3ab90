//! Holds the marks against the units: what is reviewed, and what changed since the reviewer looked.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::follow::counterpart;
use super::present::{Present, Sighting};
use super::record::{Author, Mark, Review};
use super::thread::{Place, Thread};
use crate::domain::diff::{Comparison, Excerpt};
use crate::domain::digest::Digest;
use crate::domain::source::{LineRange, Source};
use crate::domain::unit::{Change, Priority, Reason, Unit, UnitId, UnitKind, UnitVersion};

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

impl Mark {
    /// `file` is the digest of the unit's file, for a unit that has no text.
    pub fn of(unit: &Unit, file: Option<Digest>) -> Self {
        let new = unit.new.as_ref().map(|new| &new.excerpt);
        let removed = unit.old.as_ref().map(|old| &old.excerpt).filter(|_| new.is_none());
        Self {
            path: unit.path.clone(),
            name: unit.name.clone(),
            kind: unit.kind,
            meaning: unit.meaning,
            content: new
                .map(|it| it.source.digest())
                .or(file.filter(|_| unit.kind == UnitKind::File)),
            removed_from: removed.map(|it| it.source.digest()),
            lines: new.or(removed).map(|it| it.ranges.clone()).unwrap_or_default(),
            line: unit.line(),
        }
    }

    fn is_named(&self) -> bool {
        !matches!(
            self.kind,
            UnitKind::Imports | UnitKind::Statements | UnitKind::File | UnitKind::Staged
        )
    }

    fn seen(&self, present: &Present) -> Option<Excerpt> {
        let source = (present.recall)(self.content?)?;
        Some(Excerpt { path: self.path.clone(), source, ranges: self.lines.clone() })
    }

    fn sighting(&self, source: &Arc<Source>, present: &Present) -> Option<Sighting> {
        let namesakes = present.symbols_named(&self.path, source, &self.name);
        namesakes.into_iter().min_by_key(|it| it.symbol().line.abs_diff(self.line))
    }
}

impl Standing {
    /// `shows_latest` is false for a view, such as the index, that may lag behind what was marked.
    pub fn new(review: &Review, present: &Present, shows_latest: bool) -> Self {
        let mut claims = Claims {
            items: present.units.iter().cloned().map(Item::unreviewed).collect(),
            marks: review.marks.iter().map(|(id, mark)| (*id, mark)).collect(),
            present,
        };
        claims.by_identity(|mark, unit| mark.meaning == unit.meaning);
        claims.by_meaning();
        claims.by_identity(|_, unit| unit.new.is_some() || unit.old_path.is_none());
        let taken_back = claims.by_descent(shows_latest);
        let mut items = claims.items;
        let after_urgent = items.iter().take_while(|it| it.unit.priority <= Priority::P1).count();
        items.splice(after_urgent..after_urgent, taken_back);

        let place = |comment: &super::record::Comment| Thread {
            place: Place::find(&comment.anchor, present),
            comment: comment.clone(),
        };
        let threads: Vec<_> = review.comments.par_iter().map(place).collect();
        flag_unrequested(&mut items, &threads, review);
        Self { items, threads }
    }
}

/// Hands out marks, each to one unit at most.
struct Claims<'a> {
    items: Vec<Item>,
    /// The marks that no unit has claimed yet.
    marks: BTreeMap<UnitId, &'a Mark>,
    present: &'a Present<'a>,
}

impl Claims<'_> {
    fn by_identity(&mut self, fits: impl Fn(&Mark, &Unit) -> bool) {
        for index in 0..self.items.len() {
            let Item { unit, mark: None, .. } = &self.items[index] else { continue };
            if self.marks.get(&unit.id).is_some_and(|mark| fits(mark, unit)) {
                self.give(unit.id, index);
            }
        }
    }

    /// A mark passes to a unit of the same meaning only if its own is gone: a copy starts unread.
    fn by_meaning(&mut self) {
        if self.marks.is_empty() {
            return;
        }
        let unclaimed = self.items.iter().enumerate().filter(|(_, item)| item.mark.is_none());
        let mut heirs = unclaimed.map(|(index, item)| (item.unit.meaning, index)).into_group_map();
        for (id, mark) in self.marks.clone() {
            let Some(candidates) = heirs.get_mut(&mark.meaning) else { continue };
            let is_itself = |unit: &Unit| {
                (&unit.path, unit.kind) == (&mark.path, mark.kind)
                    && (unit.name == mark.name || !mark.is_named())
            };
            let heir = candidates.iter().position(|index| is_itself(&self.items[*index].unit));
            let moved = || {
                (!candidates.is_empty() && mark.content.is_some() && !self.is_still_there(mark))
                    .then_some(0)
            };
            if let Some(position) = heir.or_else(moved) {
                self.give(id, candidates.remove(position));
            }
        }
    }

    fn is_still_there(&self, mark: &Mark) -> bool {
        match mark.is_named() {
            true => self.namesake_now(mark).is_some(),
            false => {
                mark.kind != UnitKind::Staged && self.present.tree.digest_of(&mark.path).is_some()
            }
        }
    }

    fn namesake_now(&self, mark: &Mark) -> Option<Sighting> {
        mark.sighting(&self.present.tree.read(&mark.path)?, self.present)
    }

    /// Traces what is left of the marks. Code that changed but is in no unit, because it is back to
    /// what the base has, becomes an item of its own.
    fn by_descent(&mut self, shows_latest: bool) -> Vec<Item> {
        let paths = &self.present.snapshot.scope.paths;
        let in_view = |mark: &Mark| {
            shows_latest && (paths.is_empty() || paths.iter().any(|it| mark.path.is_within(it)))
        };
        let mut by_path = FxHashMap::<_, Vec<_>>::default();
        if !self.marks.is_empty() {
            self.present
                .units
                .iter()
                .enumerate()
                .for_each(|(index, unit)| by_path.entry(&unit.path).or_default().push(index));
        }
        let mut taken_back = Vec::new();
        for (id, mark) in self.marks.clone() {
            let Some((then, now, sighting)) = self.trace(mark) else { continue };
            let neighbours = now.iter().filter_map(|now| by_path.get(&now.path)).flatten().copied();
            let is_heir = |index: &usize| {
                let unit = &self.items[*index].unit;
                match (&sighting, &now, &unit.new) {
                    (Some(sighting), ..) => sighting.is(unit),
                    (None, Some(now), Some(new)) => {
                        unit.kind == mark.kind && now.lines().any(|line| new.excerpt.contains(line))
                    }
                    _ => false,
                }
            };
            match neighbours.into_iter().find(is_heir) {
                Some(index) if self.items[index].mark.is_none() => self.give(id, index),
                None if in_view(mark) => {
                    taken_back.push(undone(id, mark, Comparison { old: then, new: now }))
                }
                _ => {}
            }
        }
        taken_back
            .sort_by(|a, b| (&a.unit.path, a.unit.line()).cmp(&(&b.unit.path, b.unit.line())));
        taken_back
    }

    /// What a mark saw and what has become of that, unless nothing has.
    fn trace(&self, mark: &Mark) -> Option<(Option<Excerpt>, Option<Excerpt>, Option<Sighting>)> {
        let present = self.present;
        let file = present.tree.digest_of(&present.path_now(&mark.path, mark.content));
        if mark.kind == UnitKind::Staged || file == mark.content {
            return None;
        }
        let whole_file =
            || present.tree.read(&mark.path).map(|it| Excerpt::whole(mark.path.clone(), it));
        match (mark.kind, mark.content) {
            (UnitKind::File, _) => Some((mark.seen(present), whole_file(), None)),
            (_, None) => self.restored(mark).map(|now| (None, Some(now), None)),
            (_, Some(_)) if mark.is_named() => {
                let seen = mark.seen(present)?;
                let then = mark.sighting(&seen.source, present)?;
                let now = present.successor(&then, &[]);
                let is_same = now
                    .as_ref()
                    .is_some_and(|now| now.path == then.path && now.says_the_same_as(&then));
                (!is_same).then(|| (Some(seen), now.as_ref().map(Sighting::excerpt), now))
            }
            (_, Some(_)) => {
                let seen = mark.seen(present)?;
                let span = LineRange::new(seen.ranges.first()?.first, seen.ranges.last()?.last);
                let now = whole_file();
                let (lines, differs) = now
                    .as_ref()
                    .map_or((None, true), |now| counterpart(span, &seen.source, &now.source));
                let now = now.zip(lines).map(|(now, lines)| Excerpt { ranges: vec![lines], ..now });
                differs.then_some((Some(seen), now, None))
            }
        }
    }

    /// The code whose removal was marked, if it is there again.
    fn restored(&self, mark: &Mark) -> Option<Excerpt> {
        let base = self.present.tree.read_at_base(&mark.path)?;
        let now = self.present.tree.read(&mark.path)?;
        if mark.is_named() {
            let removed =
                mark.sighting(&base, self.present).filter(|_| mark.removed_from.is_some())?;
            return self.present.namesake(&removed, &mark.path, &now).map(|it| it.excerpt());
        }
        let span = LineRange::new(mark.lines.first()?.first, mark.lines.last()?.last);
        let is_in_this_base = mark.removed_from == Some(base.digest());
        let (lines, differs) = counterpart(span, &base, &now);
        (is_in_this_base && !differs).then_some(Excerpt {
            path: mark.path.clone(),
            source: now,
            ranges: vec![lines?],
        })
    }

    fn give(&mut self, id: UnitId, index: usize) {
        let Some(mark) = self.marks.remove(&id) else { return };
        let item = &mut self.items[index];
        item.mark = Some(id);
        item.state =
            if mark.meaning == item.unit.meaning { State::Reviewed } else { State::Changed };
        if item.state == State::Changed {
            let (old, new) = (mark.seen(self.present), item.unit.comparison().new);
            let is_known = old.is_some() || mark.content.is_none();
            let differs =
                !old.iter().flat_map(Excerpt::texts).eq(new.iter().flat_map(Excerpt::texts));
            item.since = (is_known && differs).then_some(Comparison { old, new });
        }
    }
}

/// The item for a marked edit that the agent has taken back. It claims no line of the change.
fn undone(id: UnitId, mark: &Mark, since: Comparison) -> Item {
    let version = |excerpt: &Excerpt| UnitVersion {
        line: excerpt.lines().next().unwrap_or(1),
        excerpt: excerpt.clone(),
        changed: Vec::new(),
        symbol: None,
    };
    let (change, short) = match (&since.old, &since.new) {
        (Some(_), None) => (Change::Removed, "deleted again"),
        (None, Some(_)) => (Change::Added, "put back"),
        _ => (Change::Modified, "edit taken back"),
    };
    let full = "You marked a change here. It has been undone, so it is no longer part of the diff.";
    let unit = Unit {
        id,
        name: mark.name.clone(),
        path: since.new.as_ref().map_or(&mark.path, |new| &new.path).clone(),
        old_name: None,
        old_path: None,
        kind: mark.kind,
        change,
        old: since.old.as_ref().map(version),
        new: since.new.as_ref().map(version),
        meaning: Digest::of_parts(
            [id.0.as_ref()].into_iter().chain(since.new.iter().flat_map(Excerpt::texts)),
        ),
        in_tests: false,
        note: None,
        findings: Vec::new(),
        callers: Vec::new(),
        callers_left_out: 0,
        priority: Priority::P2,
        reasons: vec![Reason { short: short.into(), full: full.into() }],
        group: None,
    };
    Item {
        unit: Arc::new(unit),
        state: State::Changed,
        since: Some(since),
        unrequested: false,
        mark: Some(id),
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
        item.unrequested = unit.change != Change::Format
            && !review.meanings_at_last_round.contains(&unit.meaning)
            && !about_its_file.any(|thread| thread.concerns(unit));
    }
}
