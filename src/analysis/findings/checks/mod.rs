//! Finds checks that are gone: guards, assertions and tests. One that was edited, turned round or
//! moved is not gone, but a new check makes up for a lost one only if it is about the same thing.

mod arrivals;
mod check;
mod guards;
mod lost;
mod removed_tests;
mod replacements;

use rayon::prelude::*;

use self::arrivals::Arrivals;
use self::check::Turnover;
use super::phrase;
use crate::analysis::role::Role;
use crate::analysis::units::Origin;
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::unit::{Change, Side, Unit, UnitKind};

pub fn find(units: &mut [Unit], origins: &[Origin<'_>]) {
    let turnovers: Vec<_> =
        units.par_iter().zip(origins).map(|(unit, origin)| Turnover::of(unit, origin)).collect();
    let arrivals = Arrivals::of(&turnovers);
    let found: Vec<_> = turnovers.par_iter().map(|it| findings(it, &arrivals)).collect();
    for (unit, findings) in units.iter_mut().zip(found) {
        unit.findings.extend(findings);
    }
}

fn findings(turnover: &Turnover<'_>, arrivals: &Arrivals<'_>) -> Vec<Finding> {
    let unit = turnover.unit;
    let finding = |rule: Rule, line: u32| Finding {
        rule,
        state: FindingState::Introduced,
        side: Side::Old,
        line,
        message: phrase(rule),
    };
    match unit.change {
        _ if matches!(turnover.origin.pair.role, Role::Generated | Role::Examples) => Vec::new(),
        Change::Removed if unit.kind == UnitKind::Test => {
            let is_gone = !removed_tests::lives_on(turnover, arrivals);
            Vec::from_iter(is_gone.then(|| finding(Rule::TestRemoved, unit.line())))
        }
        Change::Removed | Change::Added => Vec::new(),
        _ => {
            let lost = lost::checks(turnover, arrivals).into_iter();
            lost.map(|check| finding(check.rule(), check.lines().first)).collect()
        }
    }
}
