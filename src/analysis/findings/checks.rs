//! Finds checks that are gone: guards, assertions and tests. One that was edited, turned round or
//! moved, even into a new helper, is not gone.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{cancel, phrase};
use crate::analysis::role::{Role, listed};
use crate::analysis::sheet::Sides;
use crate::analysis::units::{Origin, touches};
use crate::analysis::words::{line_start, words};
use crate::domain::digest::Digest;
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::unit::{Change, Side, Unit, UnitKind, UnitVersion};
use crate::syntax::outline::{Marker, MarkerKind};

/// Words that say nothing of what a condition is about.
const GRAMMAR: &str = "if elif else unless guard let not and or is in return raise throw new \
    continue break self this None nil null undefined true false True False Some Ok len typeof";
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
    cancel(&mut checks, |marker| Some((marker.kind, marker.digest)), drop);
    checks
}

/// The checks that are new anywhere in the change.
struct Arrivals<'a> {
    /// By what they check, and by the file that they are in.
    checks: FxHashSet<(Digest, Option<&'a [u8]>)>,
    /// How many each function gained, by its own name.
    helpers: FxHashMap<&'a [u8], usize>,
}

impl<'a> Arrivals<'a> {
    fn of(origins: &[Origin<'a>], turnovers: &[Turnover<'a>]) -> Self {
        let mut arrivals = Self { checks: FxHashSet::default(), helpers: FxHashMap::default() };
        for (origin, gained) in origins.iter().zip(turnovers.iter().map(|it| &it.new)) {
            let Some(part) = origin.parts.new.filter(|_| !gained.is_empty()) else { continue };
            *arrivals.helpers.entry(part.symbol.own_name.as_bytes()).or_default() += gained.len();
            let places = [None, Some(origin.pair.file.path.as_bytes())];
            arrivals.checks.extend(gained.iter().flat_map(|it| places.map(|at| (it.digest, at))));
        }
        arrivals
    }

    /// A short check, such as `err != nil`, turns up in other files by chance.
    fn has(&self, check: &Marker, origin: &Origin<'_>) -> bool {
        let line = origin.parts.old.map_or(&[][..], |it| it.sheet.source.line(check.lines.first));
        let is_distinctive = line.trim_ascii().len() >= super::DISTINCTIVE_LINE;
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
    let conditions: FxHashSet<_> = (origin.markers(Side::New))
        .filter(|it| {
            it.kind == MarkerKind::Branch && new.changed.binary_search(&it.lines.first).is_ok()
        })
        .flat_map(|branch| subjects(new, branch.lines.first))
        .collect();
    let is_turned_round = |check: &Marker| {
        let mut subjects = subjects(old, check.lines.first);
        check.kind == MarkerKind::Guard && subjects.any(|it| conditions.contains(it))
    };
    lost.retain(|check| !arrivals.has(check, origin) && !is_turned_round(check));
    let rule = |check: &Marker| match check.kind {
        MarkerKind::Assertion => Rule::AssertionRemoved,
        _ => Rule::GuardRemoved,
    };
    lost.into_iter().map(|check| (rule(check), check.lines.first)).collect()
}

/// The names on a line.
fn subjects(version: &UnitVersion, line: u32) -> impl Iterator<Item = &[u8]> {
    let is_grammar = |word: &[u8]| str::from_utf8(word).is_ok_and(|word| listed(GRAMMAR, word));
    words(line_start(&version.excerpt.source, line)).filter(move |word| !is_grammar(word))
}
