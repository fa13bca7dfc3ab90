//! Marks, dismissed findings and ticked criteria.

use itertools::Itertools;

use super::{Session, Stage};
use crate::domain::digest::Digest;
use crate::domain::finding::Rule;
use crate::domain::snapshot::Snapshot;
use crate::domain::text::count;
use crate::domain::unit::{UnitId, UnitKind};
use crate::review::edit::Edit;
use crate::review::record::Mark;
use crate::review::standing::{Item, State};

impl Session {
    /// Marks or unmarks units, as one step to undo. The items stay where they are.
    pub fn set_reviewed(&mut self, units: &[UnitId], reviewed: bool) {
        let items = units.iter().unique().filter_map(|id| self.standing.items.of_unit(*id));
        let affected = items.filter(|item| (item.state == State::Reviewed) != reviewed);
        let affected = affected.cloned().collect_vec();
        if affected.is_empty() {
            return;
        }
        // Before the analysis is complete, a mark is only shown: `mark_read_early` stores it.
        if self.examined().is_some() {
            self.store_marks(&affected, reviewed);
        }
        for item in affected {
            self.standing.items.replace(Item {
                state: if reviewed { State::Reviewed } else { State::Unreviewed },
                mark: reviewed.then_some(item.unit.id),
                unrequested: item.unrequested && !reviewed,
                ..item
            });
        }
        self.note_progress();
    }

    /// Drops a rule's findings on one unit for this review. New items follow, ranked again.
    pub fn dismiss(&mut self, unit: UnitId, rule: Rule) {
        let edits = vec![Edit::Dismiss { unit, rule, dismissed: true }];
        self.history.push(self.step(format!("dismissed {}", rule.id()), Some(unit), &edits));
        self.edit_soon(edits, Vec::new());
        self.rank_again();
    }

    pub fn is_ticked(&self, criterion: &str) -> bool {
        self.review.ticked.contains(&Digest::of(criterion))
    }

    /// Says whether the change meets a criterion of the brief.
    pub fn set_ticked(&mut self, criterion: &str, ticked: bool) {
        let edits = vec![Edit::Tick { criterion: Digest::of(criterion), ticked }];
        let verb = if ticked { "ticked" } else { "unticked" };
        self.history.push(self.step(format!("{verb} a criterion"), None, &edits));
        self.edit_soon(edits, Vec::new());
    }

    fn store_marks(&mut self, items: &[Item], reviewed: bool) {
        let edits = items.iter().flat_map(|item| self.edits_to_mark(item, reviewed)).collect_vec();
        let seen = items.iter().filter_map(|item| item.unit.new.as_ref()).filter(|_| reviewed);
        let contents =
            seen.map(|new| new.excerpt.source.clone()).unique_by(|it| it.digest()).collect();
        let what = match items {
            [only] => only.unit.name.clone(),
            several => count(several.len(), "unit"),
        };
        let verb = if reviewed { "marked" } else { "unmarked" };
        let first = items.first().map(|item| item.unit.id);
        self.history.push(self.step(format!("{verb} {what}"), first, &edits).of_items(items));
        self.edit_soon(edits, contents);
    }

    /// A mark that came along from another name or file gives way to the new one.
    fn edits_to_mark(&self, item: &Item, reviewed: bool) -> impl Iterator<Item = Edit> + use<> {
        let unit = &item.unit;
        let file = self
            .snapshot()
            .and_then(|snapshot| Some(snapshot.file(&unit.path)?.new.as_ref()?.digest()));
        let is_its_own = |id: &UnitId| *id == unit.id || self.standing.items.of_unit(*id).is_none();
        let old = item.mark.filter(|id| !reviewed || is_its_own(id)).map(|id| Edit::Mark(id, None));
        let mark = if self.plan.starts_late { Mark::of_latest_part } else { Mark::of };
        old.into_iter().chain(reviewed.then(|| Edit::Mark(unit.id, Some(mark(unit, file)))))
    }

    /// Records whether all of the snapshot is marked, which is how a later commit ends the review.
    pub(super) fn note_progress(&mut self) {
        let (Some((reviewed, all)), Some(snapshot)) = (self.progress(), self.snapshot()) else {
            return;
        };
        let read_through = (reviewed == all && all > 0).then_some(snapshot.id);
        if self.plan.shows_everything() && read_through != self.review.read_through {
            self.edit_soon(vec![Edit::ReadThrough(read_through), Edit::End(None)], Vec::new());
        }
    }

    /// The files that were read whole while the analysis was still running.
    pub(super) fn read_early(&self) -> Option<Snapshot> {
        let Stage::Preview(preview) = &self.stage else { return None };
        let is_read = |path: &_| {
            self.items()
                .iter()
                .filter(|item| item.unit.path == *path)
                .all(|item| item.state == State::Reviewed)
        };
        let files = preview.files.iter().filter(|file| is_read(&file.path)).cloned().collect();
        Some(Snapshot { files, ..preview.clone() })
    }

    /// Their units count as read, except where the analysis has found something new to see.
    pub(super) fn mark_read_early(&mut self, read: &Snapshot) {
        let is_same = |path| {
            read.file(path)
                .is_some_and(|file| self.snapshot().and_then(|it| it.file(path)) == Some(file))
        };
        let units = self.items().iter().map(|item| &item.unit);
        let seen = units.filter(|unit| {
            is_same(&unit.path)
                && unit.kind != UnitKind::Staged
                && unit.introduced().next().is_none()
        });
        self.set_reviewed(&seen.map(|unit| unit.id).collect_vec(), true);
    }
}
