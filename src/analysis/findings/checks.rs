//! Finds checks that are gone: guards, assertions and tests. One that was edited, turned round or
//! moved, even into a new helper, is not gone.

use bstr::ByteSlice;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::phrase;
use super::states::{DISTINCTIVE_LINE, cancel};
use crate::analysis::role::Role;
use crate::analysis::sides::Sides;
use crate::analysis::units::{Origin, touches};
use crate::analysis::words::{is_comment, line_start, listed, words};
use crate::domain::digest::Digest;
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::unit::{Change, Side, Unit, UnitKind, UnitVersion};
use crate::syntax::outline::{Marker, MarkerKind};

/// Words that say nothing of what a condition is about.
const GRAMMAR: &str = "if elif else unless guard let not and or is in return raise throw new \
    continue break self this None nil null undefined true false True False Some Ok len typeof";
/// What a guard that turns something down has in it.
const REFUSALS: &str =
    "raise throw panic err abort bail exit fail fatal den forbid auth admin permi valid 40";
/// How many lines on each side of a guard are looked at.
const NEIGHBOURS: usize = 8;
/// A new function up to this size may be a condition that was given a name.
const HELPER_BYTES: usize = 2048;
/// A unit that lost more checks than this was rewritten, and the first few say so.
const CHECKS_PER_UNIT: usize = 32;

/// The guards and assertions that a unit lost and gained.
type Turnover<'a> = Sides<Vec<&'a Marker>>;

pub fn find(units: &mut [Unit], origins: &[Origin<'_>]) {
    let turnovers: Vec<_> = origins.par_iter().map(turnover).collect();
    let arrivals = Arrivals::of(origins, &turnovers);
    units.par_iter_mut().zip(origins).zip(&turnovers).for_each(|((unit, origin), turnover)| {
        let lost = match unit.change {
            _ if matches!(origin.pair.role, Role::Generated | Role::Examples) => Vec::new(),
            Change::Removed if unit.kind == UnitKind::Test => {
                let moved = turnover.old.iter().filter(|it| arrivals.has(it, origin)).count();
                let is_gone = moved == 0 || moved * 2 < turnover.old.len();
                Vec::from_iter(is_gone.then_some((Rule::TestRemoved, unit.line())))
            }
            Change::Removed | Change::Added => Vec::new(),
            _ => lost_checks(unit, origin, turnover, &arrivals),
        };
        unit.findings.extend(lost.into_iter().map(|(rule, line)| {
            let (state, message) = (FindingState::Introduced, phrase(rule));
            Finding { rule, state, side: Side::Old, line, message }
        }));
    });
}

fn turnover<'a>(origin: &Origin<'a>) -> Turnover<'a> {
    let is_check = |marker: &&Marker| match marker.kind {
        MarkerKind::Guard => !origin.in_tests(),
        kind => kind == MarkerKind::Assertion,
    };
    let mut checks: Turnover<'a> =
        Sides::from_fn(|side| origin.markers(side).filter(is_check).collect());
    cancel(&mut checks, |marker| Some((marker.kind, marker.digest)));
    checks
}

/// The checks that are new anywhere in the change.
#[derive(Default)]
struct Arrivals<'a> {
    /// By what they check, and by the file that they are in.
    checks: FxHashSet<(Digest, Option<&'a [u8]>)>,
    /// How many each function gained, by its own name.
    helpers: FxHashMap<&'a [u8], usize>,
    /// The text of each function that is new, by its file and its own name.
    newcomers: FxHashMap<(&'a [u8], &'a [u8]), &'a [u8]>,
}

impl<'a> Arrivals<'a> {
    fn of(origins: &[Origin<'a>], turnovers: &[Turnover<'a>]) -> Self {
        let mut arrivals = Self::default();
        for (origin, gained) in origins.iter().zip(turnovers.iter().map(|it| &it.new)) {
            let Some(part) = origin.parts.new else { continue };
            let (path, name) = (origin.pair.file.path.as_bytes(), part.symbol.own_name.as_bytes());
            if origin.parts.old.is_none() && part.is_leaf() && part.text().len() <= HELPER_BYTES {
                arrivals.newcomers.insert((path, name), part.text());
            }
            if !gained.is_empty() {
                *arrivals.helpers.entry(name).or_default() += gained.len();
            }
            let places = [None, Some(path)];
            arrivals.checks.extend(gained.iter().flat_map(|it| places.map(|at| (it.digest, at))));
        }
        arrivals
    }

    /// A short check, such as `err != nil`, turns up in other files by chance.
    fn has(&self, check: &Marker, origin: &Origin<'_>) -> bool {
        let line = origin.parts.old.map_or(&[][..], |it| it.sheet.source.line(check.lines.first));
        let is_distinctive = line.trim_ascii().len() >= DISTINCTIVE_LINE;
        let place = (!is_distinctive).then(|| origin.pair.file.path.as_bytes());
        self.checks.contains(&(check.digest, place))
    }
}

fn lost_checks(
    unit: &Unit,
    origin: &Origin<'_>,
    turnover: &Turnover<'_>,
    arrivals: &Arrivals<'_>,
) -> Vec<(Rule, u32)> {
    let Some((old, new)) = unit.old.as_ref().zip(unit.new.as_ref()) else { return Vec::new() };
    let was_edited = |check: &&Marker| touches(&old.changed, check.lines);
    let mut lost: Vec<&Marker> = turnover.old.iter().copied().filter(was_edited).collect();
    if lost.is_empty() || origin.parts.new.is_none_or(|part| part.is_damaged()) {
        return Vec::new();
    }
    let written: FxHashSet<_> = new.changed.iter().flat_map(|line| subjects(new, *line)).collect();
    let own_name = origin.parts.new.map(|part| part.symbol.own_name.as_bytes());
    let called = written.iter().filter(|word| Some(**word) != own_name);
    let delegated: usize = called.filter_map(|word| arrivals.helpers.get(word)).sum();
    let replacements = turnover.new.len() + delegated;
    // Those that left no trace in the new lines are the likeliest to be gone.
    let trace =
        |check: &Marker| subjects(old, check.lines.first).filter(|it| written.contains(it)).count();
    lost.sort_by_cached_key(|check| trace(check));
    lost.truncate(lost.len().saturating_sub(replacements).min(CHECKS_PER_UNIT));
    let known: FxHashSet<_> = origin.markers(Side::Old).map(|it| (it.kind, it.digest)).collect();
    let conditions: FxHashSet<_> = (origin.markers(Side::New))
        .filter(|it| it.kind == MarkerKind::Branch && !known.contains(&(it.kind, it.digest)))
        .filter(|it| new.changed.binary_search(&it.lines.first).is_ok())
        .flat_map(|branch| subjects(new, branch.lines.first))
        .collect();
    let is_turned_round = |check: &Marker| {
        let mut subjects = subjects(old, check.lines.first);
        check.kind == MarkerKind::Guard && subjects.any(|it| conditions.contains(it))
    };
    let newcomer = |name: &&[u8]| arrivals.newcomers.get(&(unit.path.as_bytes(), *name)).copied();
    let extracted: FxHashSet<_> = written.iter().filter_map(newcomer).flat_map(words).collect();
    let is_restated = |check: &Marker| {
        let names = || subjects(old, check.lines.first);
        let others = old.changed.iter().filter(|line| !check.lines.contains(**line));
        let were_there: FxHashSet<_> = others.flat_map(|line| subjects(old, *line)).collect();
        check.kind == MarkerKind::Guard
            && names().count() >= 2
            && names().all(|it| written.contains(it) || extracted.contains(it))
            && !names().all(|it| were_there.contains(it) && !extracted.contains(it))
    };
    lost.retain(|check| {
        !arrivals.has(check, origin)
            && !is_turned_round(check)
            && !is_restated(check)
            && !went_with_its_code(check, old)
    });
    let rule = |check: &Marker| match check.kind {
        MarkerKind::Assertion => Rule::AssertionRemoved,
        _ => Rule::GuardRemoved,
    };
    lost.into_iter().map(|check| (rule(check), check.lines.first)).collect()
}

/// An early return that refuses nothing is part of the logic around it. When that is rewritten,
/// no check is lost.
fn went_with_its_code(check: &Marker, old: &UnitVersion) -> bool {
    let lines = check.lines;
    let code = |line: &u32| {
        subjects(old, *line).next().is_some() && !is_comment(old.excerpt.source.line(*line))
    };
    let is_gone = |line: &u32| old.changed.binary_search(line).is_ok();
    let above = (1..lines.first).rev().take(NEIGHBOURS).take_while(is_gone).filter(code).count();
    let below = (lines.last + 1..).take(NEIGHBOURS).take_while(is_gone).filter(code).count();
    let text = lines.iter().take(NEIGHBOURS).flat_map(|line| line_start(&old.excerpt.source, line));
    let text: Vec<u8> = text.map(u8::to_ascii_lowercase).collect();
    let passes_on = text.contains_str("err != nil");
    let refuses = !passes_on && REFUSALS.split(' ').any(|word| text.contains_str(word));
    let lost_its_call = passes_on && (above > 0 || text.contains_str(":=") && below > 0);
    check.kind == MarkerKind::Guard && !refuses && (above + below >= 3 || lost_its_call)
}

/// The names on a line.
fn subjects(version: &UnitVersion, line: u32) -> impl Iterator<Item = &[u8]> {
    let is_grammar = |word: &[u8]| str::from_utf8(word).is_ok_and(|word| listed(GRAMMAR, word));
    words(line_start(&version.excerpt.source, line)).filter(move |word| !is_grammar(word))
}
