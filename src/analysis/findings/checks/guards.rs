//! The ways in which a guard can lose its shape without a check being lost.

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::arrivals::Arrivals;
use super::check::{Check, Names, Place, Topic, Turnover, changed_lines, names};
use super::replacements::callees;
use crate::analysis::words::{line_start, listed, words};
use crate::domain::source::{LineRange, Source};
use crate::domain::unit::{Side, UnitVersion};
use crate::syntax::outline::{Marker, MarkerKind};

/// What a guard that turns something down has in it. `40` begins an HTTP status.
const REFUSALS: &str =
    "raise throw panic err abort bail exit fail fatal den forbid auth admin permi valid 40";
const EXITS: &str = "return raise throw continue break panic bail exit goto";
/// How many lines on each side of a guard are looked at.
const NEIGHBOURS: usize = 8;
/// With this many lines of code around it gone too, a guard was part of a rewrite.
const REWRITTEN_LINES: usize = 3;
/// How far below a condition its block is searched for a way out.
const LINES_OF_A_BLOCK: usize = 64;
/// A new function up to this size may be a condition that was given a name.
const HELPER_BYTES: usize = 2048;

/// The new version of a unit that lost guards.
pub struct Rewrite<'a> {
    turnover: &'a Turnover<'a>,
    new: &'a UnitVersion,
    /// The names on its new lines.
    written: &'a Names<'a>,
    /// Those in its new and edited conditions.
    in_conditions: Names<'a>,
    /// Those in the small new functions that it calls.
    in_helpers: Names<'a>,
}

impl<'a> Rewrite<'a> {
    pub fn of<'c: 'a>(
        turnover: &'c Turnover<'c>,
        new: &'c UnitVersion,
        arrivals: &Arrivals<'c>,
        written: &'a Names<'a>,
    ) -> Self {
        let known: FxHashSet<_> = branches(turnover, Side::Old).map(|it| it.digest).collect();
        let conditions = branches(turnover, Side::New).filter(|it| {
            !known.contains(&it.digest) && new.changed.binary_search(&it.lines.first).is_ok()
        });
        let in_conditions =
            conditions.flat_map(|marker| Check { marker, version: new }.names()).collect();
        let called = changed_lines(new).flat_map(|(_, text)| callees(text));
        let helpers = called.flat_map(|name| arrivals.named(name)).filter(|it| {
            let is_small = it.origin.parts.new.is_some_and(|it| it.text().len() <= HELPER_BYTES);
            it.unit.old.is_none() && it.unit.path == turnover.unit.path && is_small
        });
        let in_helpers = helpers.flat_map(|it| it.texts(Side::New)).flat_map(names).collect();
        Self { turnover, new, written, in_conditions, in_helpers }
    }

    pub fn accounts_for(&self, guard: Check<'_>, topic: &Topic<'_>) -> bool {
        if let Some(condition) = self.same_condition(guard) {
            return block_leaves(&self.new.excerpt.source, condition);
        }
        let is_turned_round = topic.is_in(&self.in_conditions);
        is_turned_round
            || self.is_restated(guard, topic)
            || went_with_its_call(guard) && !self.discards_its_error(guard)
            || !refuses(guard)
                && !self.discards_its_error(guard)
                && (went_with_its_code(guard) || self.lost_its_subject(&topic.subjects, guard))
    }

    /// The call that it checked is made as before, with `_` in place of the error.
    fn discards_its_error(&self, guard: Check<'_>) -> bool {
        let lines = [guard.lines().first - 1, guard.lines().first];
        let checked: Names =
            lines.iter().flat_map(|it| callees(guard.source().line(*it))).collect();
        changed_lines(self.new).any(|(_, text)| {
            (text.contains_str("_ :=") || text.contains_str("_ ="))
                && callees(text).any(|callee| checked.contains(callee))
        })
    }

    /// The lines of a condition like the guard's that stands where the guard did.
    fn same_condition(&self, guard: Check<'_>) -> Option<LineRange> {
        let line = guard.lines().first;
        let old = branches(self.turnover, Side::Old).find(|it| it.lines.first == line)?;
        let same = branches(self.turnover, Side::New).filter(|it| it.digest == old.digest);
        same.map(|it| it.lines).find(|lines| Place::of(self.new, lines.first) == guard.place())
    }

    /// It is now an expression, an argument or a helper, which names what it named.
    fn is_restated(&self, guard: Check<'_>, topic: &Topic<'_>) -> bool {
        let beside = guard.names_removed_beside_it();
        let is_restated = |name| {
            self.in_helpers.contains(name) || self.written.contains(name) && !beside.contains(name)
        };
        let named_again: Names = self.written.union(&self.in_helpers).copied().collect();
        let is_named_again = topic.subjects.len() >= 2 && topic.is_in(&named_again);
        (is_named_again || !refuses(guard)) && topic.telling.iter().any(is_restated)
    }

    /// It looked at a setting or a variable that had other uses, and the file has it no more.
    fn lost_its_subject(&self, subjects: &Names<'_>, guard: Check<'_>) -> bool {
        let count = |text: &[u8], name: &[u8]| words(text).filter(|word| *word == name).count();
        subjects.iter().any(|name| {
            !self.new.excerpt.source.bytes().contains_str(name)
                && count(guard.source().bytes(), name)
                    > guard.texts().map(|it| count(it, name)).sum()
        })
    }
}

fn branches<'a>(turnover: &Turnover<'a>, side: Side) -> impl Iterator<Item = &'a Marker> {
    turnover.origin.markers(side).filter(|marker| marker.kind == MarkerKind::Branch)
}

/// Whether a statement directly in the block below this condition leaves.
fn block_leaves(source: &Source, condition: LineRange) -> bool {
    let indentation = |text: &[u8]| text.len() - text.trim_ascii_start().len();
    let below = (condition.last + 1..).take(LINES_OF_A_BLOCK).map(|line| source.line(line));
    let block: Vec<_> = below
        .filter(|text| !text.trim_ascii().is_empty())
        .take_while(|text| indentation(text) > indentation(source.line(condition.first)))
        .collect();
    let margin = block.iter().map(|text| indentation(text)).min();
    let statements = block.iter().filter(|text| Some(indentation(text)) == margin);
    statements.filter_map(|text| words(text).next()?.to_str().ok()).any(|it| listed(EXITS, it))
}

/// Go's way to hand an error up, which turns nothing down by itself.
fn passes_an_error_on(guard: Check<'_>) -> bool {
    guard.first_line().contains_str("err != nil")
}

pub fn refuses(guard: Check<'_>) -> bool {
    let has_refusal = |text: Vec<u8>| REFUSALS.split(' ').any(|word| text.contains_str(word));
    !passes_an_error_on(guard) && guard.texts().map(<[u8]>::to_ascii_lowercase).any(has_refusal)
}

/// The call whose error it passed on is gone.
fn went_with_its_call(guard: Check<'_>) -> bool {
    let makes_the_call = guard.first_line().contains_str(":=");
    passes_an_error_on(guard) && (gone_above(guard) > 0 || makes_the_call && gone_below(guard) > 0)
}

/// An early return that refuses nothing is part of the logic around it.
fn went_with_its_code(guard: Check<'_>) -> bool {
    gone_above(guard) + gone_below(guard) >= REWRITTEN_LINES
}

fn gone_above(guard: Check<'_>) -> usize {
    lines_gone(guard, (1..guard.lines().first).rev())
}

fn gone_below(guard: Check<'_>) -> usize {
    lines_gone(guard, guard.lines().last + 1..)
}

/// How many of these lines are code that was removed, up to the first that stayed.
fn lines_gone(guard: Check<'_>, lines: impl Iterator<Item = u32>) -> usize {
    let gone =
        lines.take(NEIGHBOURS).take_while(|it| guard.version.changed.binary_search(it).is_ok());
    gone.filter(|line| names(line_start(guard.source(), *line)).next().is_some()).count()
}
