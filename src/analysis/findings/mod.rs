//! Says what each rule sees in a unit, and whether the change brought it, left it or took it away.

mod checks;
mod dependencies;
mod files;
mod migrations;
mod steering;
mod syntax_errors;
mod text;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::role::Role;
use super::sheet::Sides;
use super::units::Origin;
use super::words::{line_start, quick_hash};
use crate::domain::digest::Digest;
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::unit::{Side, Unit};
use crate::syntax::outline::MarkerKind;

/// A line at least this long that leaves one unit and turns up in another has moved.
const DISTINCTIVE_LINE: usize = 24;

/// Something that a rule sees in one version, before the two are compared.
struct Sighting {
    rule: Rule,
    line: u32,
    /// The same for the same thing in another version.
    identity: Digest,
    message: String,
}

impl Sighting {
    fn into_finding(self, state: FindingState) -> Finding {
        let side = if state == FindingState::Removed { Side::Old } else { Side::New };
        Finding { rule: self.rule, state, side, line: self.line, message: self.message }
    }
}

/// Adds the findings of every rule that needs no call graph. The units are in file order.
pub fn find(units: &mut [Unit], origins: &[Origin<'_>]) {
    let mut rest = &mut *units;
    let by_file: Vec<_> = (origins.chunk_by(|a, b| std::ptr::eq(a.pair, b.pair)))
        .filter_map(|origins| Some((rest.split_off_mut(..origins.len())?, origins)))
        .collect();
    by_file.into_par_iter().for_each(|(units, origins)| {
        for (unit, origin) in units.iter_mut().zip(origins) {
            unit.findings = reconcile(Sides::from_fn(|side| marked(origin, side)), unit.added());
            unit.findings.extend(text::find(unit, origin));
        }
        if let Some(origin) = origins.first() {
            files::find(units, origin.pair);
        }
    });
    excuse_moved(units);
    checks::find(units, origins);
}

/// A few words for a finding that has nothing more particular to say.
pub fn phrase(rule: Rule) -> String {
    match rule {
        Rule::CiChanged => "CI changed".to_owned(),
        Rule::DynamicSql => "SQL built from text".to_owned(),
        Rule::DynamicEval => "text run as code".to_owned(),
        Rule::ShellExec => "runs a shell".to_owned(),
        Rule::TlsDisabled => "TLS not verified".to_owned(),
        Rule::UnsafeAdded => "unsafe code".to_owned(),
        Rule::IoInLoop => "I/O in a loop".to_owned(),
        rule => rule.id().replace('-', " "),
    }
}

fn marked(origin: &Origin<'_>, side: Side) -> Vec<Sighting> {
    let sightings = origin.markers(side).filter_map(|marker| {
        let MarkerKind::Rule(rule) = marker.kind else { return None };
        let (line, identity) = (marker.lines.first, marker.digest);
        applies(rule, origin).then(|| Sighting { rule, line, identity, message: phrase(rule) })
    });
    sightings.collect()
}

/// Tests and examples have their own manners: nobody minds a slow loop there, a new one may well
/// provoke an error and drop it, and they misuse types on purpose.
fn applies(rule: Rule, origin: &Origin<'_>) -> bool {
    let is_aside = origin.in_tests() || origin.pair.role == Role::Examples;
    match rule {
        Rule::IoInLoop | Rule::CheckSuppressed => !is_aside,
        Rule::ErrorSwallowed => !is_aside || origin.parts.old.is_some(),
        _ => true,
    }
}

/// Compares what was seen before with what is seen now. `added` are the new lines.
fn reconcile(mut seen: Sides<Vec<Sighting>>, added: &[u32]) -> Vec<Finding> {
    // Of two that look alike, the one on an untouched line is the one that was there before.
    seen.new.sort_by_key(|new| added.binary_search(&new.line).is_ok());
    let mut findings = Vec::new();
    let mut existing = |it: Sighting| findings.push(it.into_finding(FindingState::Existing));
    cancel(&mut seen, |it| Some((it.rule, it.identity)), &mut existing);
    cancel(&mut seen, |it| survives_edits(it.rule).then_some(it.rule), &mut existing);
    findings.extend(seen.new.into_iter().map(|it| it.into_finding(FindingState::Introduced)));
    findings.extend(seen.old.into_iter().map(|it| it.into_finding(FindingState::Removed)));
    findings
}

/// An edited handler is the same handler, but another secret or dependency is a new one.
fn survives_edits(rule: Rule) -> bool {
    !matches!(
        rule,
        Rule::Secret | Rule::HiddenCharacter | Rule::DependencyAdded | Rule::DestructiveMigration
    )
}

/// Takes out one old and one new item for each key that they share, and hands over the new one.
fn cancel<T, K: std::hash::Hash + Eq>(
    items: &mut Sides<Vec<T>>,
    key: impl Fn(&T) -> Option<K>,
    cancelled: impl FnMut(T),
) {
    if items.old.is_empty() || items.new.is_empty() {
        return;
    }
    let mut counts = FxHashMap::<K, Sides<usize>>::default();
    items.old.iter().filter_map(&key).for_each(|key| counts.entry(key).or_default().old += 1);
    let mut transfer = |item: &mut T, from: Side, to: Side| {
        let count = key(item).and_then(|key| counts.get_mut(&key)).filter(|it| it[from] > 0);
        count.map(|it| (it[from], it[to]) = (it[from] - 1, it[to] + 1)).is_some()
    };
    items.new.extract_if(.., |new| transfer(new, Side::Old, Side::New)).for_each(cancelled);
    items.old.retain_mut(|old| !transfer(old, Side::New, Side::Old));
}

/// What only went from one unit to another, as into a new helper or another manifest, was there before.
fn excuse_moved(units: &mut [Unit]) {
    let key = |unit: &Unit, finding: &Finding| {
        if finding.rule == Rule::DependencyAdded {
            return Some((finding.rule, quick_hash(&finding.message)));
        }
        let line = line_start(&unit.version(finding.side)?.excerpt.source, finding.line);
        let travels = !matches!(finding.rule, Rule::TestSkipped | Rule::StubLeft | Rule::Secret)
            && survives_edits(finding.rule);
        (travels && line.len() >= DISTINCTIVE_LINE).then(|| (finding.rule, quick_hash(line)))
    };
    let mut loose = Sides::<Vec<_>>::default();
    for (at, unit) in units.iter().enumerate() {
        for (index, finding) in unit.findings.iter().enumerate() {
            if finding.state != FindingState::Existing {
                loose[finding.side].extend(key(unit, finding).map(|key| (key, at, index)));
            }
        }
    }
    let excuse = |(_, at, index): (_, usize, usize)| {
        units[at].findings[index].state = FindingState::Existing;
    };
    cancel(&mut loose, |it| Some(it.0), excuse);
}
