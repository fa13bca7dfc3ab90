//! A guard or an assertion, the names that it is about, and which of them a unit lost and gained.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::analysis::findings::states::cancel;
use crate::analysis::sides::Sides;
use crate::analysis::units::{Origin, touches};
use crate::analysis::words::{is_comment, line_start, words};
use crate::domain::finding::Rule;
use crate::domain::source::{LineRange, Source};
use crate::domain::unit::{Side, Unit, UnitVersion};
use crate::syntax::outline::{Marker, MarkerKind};

/// Only this many lines of a check are read.
const LINES_OF_A_CHECK: usize = 12;
/// How far up the start of a stretch of changed lines is looked for.
const LINES_OF_A_PLACE: usize = 128;

pub type Names<'a> = FxHashSet<&'a [u8]>;

#[derive(Clone, Copy)]
pub struct Check<'a> {
    pub marker: &'a Marker,
    pub version: &'a UnitVersion,
}

impl<'a> Check<'a> {
    pub fn is_guard(self) -> bool {
        self.marker.kind == MarkerKind::Guard
    }

    pub fn rule(self) -> Rule {
        if self.is_guard() { Rule::GuardRemoved } else { Rule::AssertionRemoved }
    }

    pub fn lines(self) -> LineRange {
        self.marker.lines
    }

    pub fn source(self) -> &'a Source {
        &self.version.excerpt.source
    }

    pub fn first_line(self) -> &'a [u8] {
        line_start(self.source(), self.lines().first)
    }

    pub fn texts(self) -> impl Iterator<Item = &'a [u8]> {
        self.lines().iter().take(LINES_OF_A_CHECK).map(move |line| line_start(self.source(), line))
    }

    /// With those in its message and its consequence.
    pub fn names(self) -> Names<'a> {
        self.texts().flat_map(names).collect()
    }

    /// The names on the other lines that its unit lost. New lines with these may be their heirs.
    pub fn names_removed_beside_it(self) -> Names<'a> {
        let others = changed_lines(self.version).filter(|(line, _)| !self.lines().contains(*line));
        others.flat_map(|(_, text)| names(text)).collect()
    }

    pub fn place(self) -> Place {
        Place::of(self.version, self.lines().first)
    }
}

/// How many of a unit's unchanged lines stand above a line. Old and new lines that take one
/// another's place have the same, even with a blank line or a bracket that stayed among them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place(usize);

impl Place {
    pub fn of(version: &UnitVersion, line: u32) -> Self {
        let is_passed = |line: &u32| {
            version.changed.binary_search(line).is_ok()
                || names(line_start(&version.excerpt.source, *line)).next().is_none()
        };
        let line =
            (1..line).rev().take(LINES_OF_A_PLACE).take_while(is_passed).last().unwrap_or(line);
        let above = version.excerpt.ranges.iter().take_while(|range| range.first < line);
        let lines: u32 = above.map(|range| line.min(range.last + 1) - range.first).sum();
        Self((lines as usize).saturating_sub(version.changed.partition_point(|it| *it < line)))
    }
}

/// What a lost check was about.
pub struct Topic<'a> {
    /// The names in a guard's condition, or in all of an assertion.
    pub subjects: Names<'a>,
    /// Those that set it apart from the rest of its unit, where any do: not a parameter, say.
    pub telling: Names<'a>,
}

impl<'a> Topic<'a> {
    /// `kept` are the names on the lines of its unit that stayed.
    pub fn of(check: Check<'a>, kept: &Names<'a>) -> Self {
        let in_condition: Names = names(check.first_line()).filter(|_| check.is_guard()).collect();
        let subjects = if in_condition.is_empty() { check.names() } else { in_condition };
        let is_number = |name: &[u8]| name.iter().all(u8::is_ascii_digit);
        let telling = subjects.difference(kept).copied().filter(|it| !is_number(it)).collect();
        Self { subjects, telling }
    }

    /// Whether code with these names is about the same thing.
    pub fn is_in(&self, names: &Names<'_>) -> bool {
        let half_in = |ours: &Names<'_>| 2 * ours.intersection(names).count() >= ours.len();
        if self.telling.is_empty() {
            mostly_in(&self.subjects, names)
        } else {
            half_in(&self.telling) && half_in(&self.subjects)
        }
    }
}

/// The checks that one unit has on only one side of the change.
pub struct Turnover<'a> {
    pub unit: &'a Unit,
    pub origin: &'a Origin<'a>,
    pub lost: Vec<Check<'a>>,
    pub gained: Vec<Check<'a>>,
}

impl<'a> Turnover<'a> {
    pub fn of(unit: &'a Unit, origin: &'a Origin<'a>) -> Self {
        let is_check = |marker: &&Marker| match marker.kind {
            MarkerKind::Guard => !origin.in_tests(),
            kind => kind == MarkerKind::Assertion,
        };
        let mut checks = Sides::from_fn(|side| {
            let markers = origin.markers(side).filter(is_check);
            let mut checks: Vec<_> = markers
                .filter_map(|marker| Some(Check { marker, version: unit.version(side)? }))
                .collect();
            // Of two that are alike, the one on untouched lines is the one that stayed.
            checks.sort_by_key(|it| touches(&it.version.changed, it.lines()));
            checks
        });
        cancel(&mut checks, |check| Some((check.marker.kind, check.marker.digest)));
        Self { unit, origin, lost: checks.old, gained: checks.new }
    }

    pub fn own_name(&self) -> &'a [u8] {
        self.origin.parts.latest().map_or(&[], |part| part.symbol.own_name.as_bytes())
    }

    /// The names on its declaration and on the lines that stayed.
    pub fn kept_names(&self) -> Names<'a> {
        let lines = self.unit.old.iter().flat_map(|old| {
            let is_kept =
                |line: &u32| *line == old.line || old.changed.binary_search(line).is_err();
            old.excerpt.lines().filter(is_kept).map(|line| line_start(&old.excerpt.source, line))
        });
        lines.flat_map(names).collect()
    }

    /// Every line of the unit on one side, changed or not.
    pub fn texts(&self, side: Side) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let excerpts = self.unit.version(side).into_iter().map(|version| &version.excerpt);
        excerpts.flat_map(|it| it.lines().map(|line| line_start(&it.source, line)))
    }
}

/// The changed lines of a version, by number and text.
pub fn changed_lines(version: &UnitVersion) -> impl Iterator<Item = (u32, &[u8])> {
    version.changed.iter().map(|line| (*line, line_start(&version.excerpt.source, *line)))
}

/// The words of a line of code that say what it is about.
pub fn names(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    words(if is_comment(line) { &[] } else { line }).filter(|word| !is_grammar(word))
}

/// Keywords, and the words that any assertion is made of.
fn is_grammar(word: &[u8]) -> bool {
    const WORDS: &str = "if elif else unless guard let const var def fn func function not and or is \
        in return raise throw new continue break self this await async None nil null undefined true \
        false True False Some Ok len typeof t to be eql equal Equal Errorf Fatalf Fatal pytest with as any";
    static SET: LazyLock<Names> = LazyLock::new(|| WORDS.split(' ').map(str::as_bytes).collect());
    SET.contains(word)
        || ["assert", "expect", "require"]
            .iter()
            .any(|it| word.starts_with(it.as_bytes()) && !word.starts_with(b"expected"))
        || matches!(word, [b't', b'o', b'B' | b'E', ..])
}

/// Whether `others` has at least two thirds of `names`, and there are any.
pub fn mostly_in(names: &Names<'_>, others: &Names<'_>) -> bool {
    !names.is_empty() && 3 * names.intersection(others).count() >= 2 * names.len()
}
