//! Hands out marks to units, each mark to one unit at most.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::descent::taken_back;
use super::{Item, State};
use crate::analysis::Renaming;
use crate::domain::diff::{Comparison, Excerpt};
use crate::domain::path::RepoPath;
use crate::domain::unit::{Priority, Unit, UnitId, UnitKind};
use crate::review::present::Present;
use crate::review::record::Mark;

/// The units as items, with one more for each marked edit that has been taken back.
pub(super) fn hand_out(
    marks: &BTreeMap<UnitId, Mark>,
    present: &Present,
    shows_latest: bool,
) -> Vec<Item> {
    let items = present.units.iter().cloned().map(Item::unreviewed).collect();
    if marks.is_empty() {
        return items;
    }
    let mut claims = Claims {
        items,
        index_of: present.units.iter().enumerate().map(|(index, unit)| (unit.id, index)).collect(),
        marks: marks.iter().map(|(id, mark)| (*id, mark)).collect(),
        files_with_symbols: marks
            .values()
            .filter(|it| it.kind.is_named())
            .map(|it| &it.path)
            .collect(),
        present,
    };
    claims.by_identity(|mark, unit| mark.meaning == unit.meaning);
    claims.by_meaning();
    claims.by_identity(|_, unit| unit.new.is_some());
    let undone = claims.by_descent(shows_latest);
    claims.by_identity(|_, _| true);

    let mut items = claims.items;
    let after_urgent = items.iter().take_while(|item| item.unit.priority <= Priority::P1).count();
    items.splice(after_urgent..after_urgent, undone);
    items
}

struct Claims<'a> {
    items: Vec<Item>,
    index_of: FxHashMap<UnitId, usize>,
    /// The marks that no unit has claimed yet.
    marks: BTreeMap<UnitId, &'a Mark>,
    /// Those in which a named symbol was marked.
    files_with_symbols: FxHashSet<&'a RepoPath>,
    present: &'a Present<'a>,
}

impl Claims<'_> {
    fn by_identity(&mut self, fits: impl Fn(&Mark, &Unit) -> bool) {
        for (id, mark) in self.marks.clone() {
            if let Some(index) =
                self.unclaimed(id).filter(|index| fits(mark, &self.items[*index].unit))
            {
                self.give(id, index);
            }
        }
    }

    /// A mark passes to a unit of the same meaning only if its own is gone: a copy starts unread.
    fn by_meaning(&mut self) {
        let unclaimed = self.items.iter().enumerate().filter(|(_, item)| item.mark.is_none());
        let mut heirs = unclaimed.map(|(index, item)| (item.unit.meaning, index)).into_group_map();
        for (id, mark) in self.marks.clone() {
            let Some(candidates) = heirs.get_mut(&mark.meaning).filter(|it| !it.is_empty()) else {
                continue;
            };
            let is_itself = |index: &usize| {
                let unit = &self.items[*index].unit;
                (&unit.path, unit.kind) == (&mark.path, mark.kind)
                    && (unit.name == mark.name || !mark.kind.is_named())
            };
            if let Some(position) = candidates.iter().position(is_itself) {
                self.give(id, candidates.remove(position));
            } else if mark.content.is_some() && !mark.is_still_in_place(self.present) {
                self.give(id, candidates.remove(0));
                self.excuse_departure(id);
            }
        }
    }

    /// Traces the marks that are left. Code that changed but is in no unit, because it is back to
    /// what the base has, becomes an item of its own.
    fn by_descent(&mut self, shows_latest: bool) -> Vec<Item> {
        let Present { units, snapshot, .. } = self.present;
        let is_in_view = |mark: &Mark| shows_latest && snapshot.scope.covers(&mark.path);
        let by_path =
            units.iter().enumerate().map(|(index, unit)| (&unit.path, index)).into_group_map();
        let mut undone = Vec::new();
        for (id, mark) in self.marks.clone() {
            let Some(descent) = mark.descent(self.present) else { continue };
            let mut neighbours =
                descent.since.new.iter().filter_map(|now| by_path.get(&now.path)).flatten();
            if let Some(&heir) = neighbours.find(|index| descent.leads_to(&units[**index], mark)) {
                if self.items[heir].mark.is_none() {
                    self.give(id, heir);
                }
                self.excuse_departure(id);
            } else if is_in_view(mark)
                && !self.index_of.contains_key(&id)
                && !self.left_with_its_file(mark)
            {
                undone.push(taken_back(id, mark, descent.since));
            }
        }
        undone.sort_by(|a, b| (&a.unit.path, a.unit.line()).cmp(&(&b.unit.path, b.unit.line())));
        undone
    }

    /// The imports of a file that is gone are no news where its symbols tell what became of it.
    fn left_with_its_file(&self, mark: &Mark) -> bool {
        mark.kind == UnitKind::Imports
            && self.present.tree.digest_of(&mark.path).is_none()
            && self.files_with_symbols.contains(&mark.path)
    }

    /// A symbol that was rewritten and then moved is unlike the base's, which therefore counts as
    /// removed. The reviewer saw that old code go when they marked the rewrite.
    fn excuse_departure(&mut self, id: UnitId) {
        let Some(index) = self.unclaimed(id) else { return };
        let item = &mut self.items[index];
        if item.unit.new.is_none() && item.unit.introduced().next().is_none() {
            (item.mark, item.state) = (Some(id), State::Reviewed);
        }
    }

    fn unclaimed(&self, id: UnitId) -> Option<usize> {
        self.index_of.get(&id).copied().filter(|index| self.items[*index].mark.is_none())
    }

    fn give(&mut self, id: UnitId, index: usize) {
        let Some(mark) = self.marks.remove(&id) else { return };
        let item = &mut self.items[index];
        item.mark = Some(id);
        if mark.missed_part_of(&item.unit) {
            return;
        }
        item.state = if covers(mark, &item.unit) { State::Reviewed } else { State::Changed };
        if item.state == State::Changed {
            let (old, new) = (mark.seen(self.present), item.unit.comparison().new);
            let is_known = old.is_some() || mark.content.is_none();
            let differs =
                !old.iter().flat_map(Excerpt::texts).eq(new.iter().flat_map(Excerpt::texts));
            item.since = (is_known && differs).then_some(Comparison { old, new });
        }
    }
}

/// The same text can mean something else under another name: `notes.md` as `AGENTS.md`, say.
fn covers(mark: &Mark, unit: &Unit) -> bool {
    let is_suspect_file =
        unit.kind == UnitKind::File && mark.path != unit.path && unit.introduced().next().is_some();
    mark.meaning == unit.meaning
        && !is_suspect_file
        && Renaming::of(&mark.path, &unit.path, unit.kind == UnitKind::Test).is_none()
}
