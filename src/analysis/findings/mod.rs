//! Says what each rule sees in a unit, and whether the change brought it, left it or took it away.

mod checks;
mod dependencies;
mod dormant_tests;
mod files;
mod migrations;
mod pipeline;
mod states;
mod steering;
mod syntax_errors;
mod text;

use rayon::prelude::*;

use self::states::{excuse_moved, reconcile};
use super::role::Role;
use super::sides::Sides;
use super::units::Origin;
use crate::domain::digest::Digest;
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::unit::{Side, Unit, UnitKind};
use crate::syntax::outline::MarkerKind;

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
            unit.findings.extend(dormant_tests::find(unit, origin));
        }
        if let Some(origin) = origins.first() {
            files::find(units, origin.pair);
        }
    });
    excuse_moved(units);
    checks::find(units, origins);
}

/// A few words for a finding that has nothing more particular to say.
fn phrase(rule: Rule) -> String {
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

/// Tests and examples have their own manners. They misuse types on purpose, build queries, drop
/// their own tables and leave methods of a fake unwritten, and a new one may well provoke an error
/// and ignore it.
fn applies(rule: Rule, origin: &Origin<'_>) -> bool {
    let is_aside = origin.in_tests() || origin.pair.role == Role::Examples;
    match rule {
        Rule::IoInLoop | Rule::CheckSuppressed => !is_aside,
        Rule::DynamicSql | Rule::DestructiveMigration => !origin.in_tests(),
        Rule::TestSkipped => {
            origin.in_tests() || origin.parts.latest().is_none_or(|it| !it.is_run())
        }
        Rule::StubLeft => !origin.in_tests() || is_test_without_assertions(origin),
        Rule::ErrorSwallowed => !is_aside || origin.parts.old.is_some(),
        _ => true,
    }
}

fn is_test_without_assertions(origin: &Origin<'_>) -> bool {
    origin.parts.latest().is_some_and(|part| {
        part.symbol.kind == UnitKind::Test
            && part.markers().all(|marker| marker.kind != MarkerKind::Assertion)
    })
}
