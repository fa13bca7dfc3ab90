//! What a mark saw, and what has become of that.

use std::sync::Arc;

use super::{Item, State};
use crate::domain::diff::{Comparison, Excerpt};
use crate::domain::digest::Digest;
use crate::domain::source::{LineRange, Source};
use crate::domain::unit::{Change, Priority, Reason, Unit, UnitId, UnitKind, UnitVersion};
use crate::review::follow::{Counterpart, counterpart};
use crate::review::present::{Present, Sighting};
use crate::review::record::Mark;

/// Marked code that is not what it was.
pub(super) struct Descent {
    pub since: Comparison,
    /// The symbol that it has become, if it was one.
    symbol: Option<Sighting>,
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
            against: None,
        }
    }

    /// For a view that leaves out the earlier part of the change.
    pub fn of_latest_part(unit: &Unit, file: Option<Digest>) -> Self {
        Self { against: Some(old_text(unit)), ..Self::of(unit, file) }
    }

    /// Whether `unit` holds earlier edits that were not on screen when this was made.
    pub(super) fn missed_part_of(&self, unit: &Unit) -> bool {
        self.against.is_some_and(|seen| seen != old_text(unit))
    }

    pub(super) fn seen(&self, present: &Present) -> Option<Excerpt> {
        let source = present.recall(self.content?)?;
        Some(Excerpt { path: self.path.clone(), source, ranges: self.lines.clone() })
    }

    fn sighting(&self, source: &Arc<Source>, present: &Present) -> Option<Sighting> {
        let namesakes = present.symbols_named(&self.path, source, &self.name);
        namesakes.into_iter().min_by_key(|it| it.symbol().line.abs_diff(self.line))
    }

    fn span(&self) -> Option<LineRange> {
        Some(LineRange::new(self.lines.first()?.first, self.lines.last()?.last))
    }

    /// Whether its file still has a symbol of its name; for what has no name, whether the file is there.
    pub(super) fn is_still_in_place(&self, present: &Present) -> bool {
        if !self.kind.is_named() {
            return self.kind != UnitKind::Staged && present.tree.digest_of(&self.path).is_some();
        }
        present.tree.read(&self.path).is_some_and(|now| self.sighting(&now, present).is_some())
    }

    /// None if nothing has happened to the code, or if what was seen is no longer stored.
    pub(super) fn descent(&self, present: &Present) -> Option<Descent> {
        let file = present.tree.digest_of(&present.path_now(&self.path, self.content));
        if self.kind == UnitKind::Staged || file == self.content {
            return None;
        }
        let since = if self.kind == UnitKind::File {
            let now = present.tree.read(&self.path).map(|it| Excerpt::whole(self.path.clone(), it));
            Comparison { old: self.seen(present), new: now }
        } else if self.content.is_none() {
            Comparison { old: None, new: Some(self.restored(present)?) }
        } else if self.kind.is_named() {
            return self.descent_of_symbol(present);
        } else {
            self.descent_of_lines(present)?
        };
        Some(Descent { since, symbol: None })
    }

    fn descent_of_symbol(&self, present: &Present) -> Option<Descent> {
        let seen = self.seen(present)?;
        let then = self.sighting(&seen.source, present)?;
        let now = present.successor(&then, &[]);
        if now.as_ref().is_some_and(|now| now.path == then.path && now.says_the_same_as(&then)) {
            return None;
        }
        let since = Comparison { old: Some(seen), new: now.as_ref().map(Sighting::excerpt) };
        Some(Descent { since, symbol: now })
    }

    /// For imports and statements, which have only their place to be known by.
    fn descent_of_lines(&self, present: &Present) -> Option<Comparison> {
        let (seen, span) = (self.seen(present)?, self.span()?);
        let Some(now) = present.tree.read(&self.path) else {
            return Some(Comparison { old: Some(seen), new: None });
        };
        let Counterpart { lines, differs } = counterpart(span, &seen.source, &now);
        let new = lines.map(|lines| Excerpt::of_lines(&self.path, &now, lines));
        differs.then_some(Comparison { old: Some(seen), new })
    }

    /// The code whose removal was marked, if it is there again.
    fn restored(&self, present: &Present) -> Option<Excerpt> {
        let removed_from = self.removed_from?;
        let (base, now) = (present.tree.read_at_base(&self.path)?, present.tree.read(&self.path)?);
        if self.kind.is_named() {
            return present
                .namesake(&self.sighting(&base, present)?, &self.path, &now)
                .map(|it| it.excerpt());
        }
        let Counterpart { lines, differs } = counterpart(self.span()?, &base, &now);
        let is_back = removed_from == base.digest() && !differs;
        is_back.then_some(Excerpt::of_lines(&self.path, &now, lines?))
    }
}

fn old_text(unit: &Unit) -> Digest {
    Digest::of_parts(unit.old.iter().flat_map(|old| old.excerpt.texts()))
}

impl Descent {
    pub fn leads_to(&self, unit: &Unit, mark: &Mark) -> bool {
        match (&self.symbol, &self.since.new, &unit.new) {
            (Some(symbol), ..) => symbol.is(unit),
            (None, Some(now), Some(new)) => {
                unit.kind == mark.kind && now.lines().any(|line| new.excerpt.contains(line))
            }
            _ => false,
        }
    }
}

/// The item for a marked edit that the agent has taken back. It claims no line of the change.
pub(super) fn taken_back(id: UnitId, mark: &Mark, since: Comparison) -> Item {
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
