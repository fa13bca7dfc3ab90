//! The rules that look at a whole file and then point at a unit in it.

use itertools::Itertools;

use super::states::reconcile;
use super::{dependencies, migrations, steering, syntax_errors};
use crate::analysis::file_pair::FilePair;
use crate::analysis::lower_path::LowerPath;
use crate::analysis::role::Role;
use crate::analysis::sides::Sides;
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::unit::{Side, Unit, UnitKind};

/// `units` are those of this file.
pub fn find(units: &mut [Unit], pair: &FilePair<'_>) {
    let names = Sides::from_fn(|side| LowerPath::of(&pair.sheets[side].path));
    steering::find(units, &names);
    let changed = Sides::from_fn(|side| {
        let versions = units.iter().filter_map(|unit| unit.version(side));
        versions.flat_map(|it| &it.changed).copied().sorted_unstable().collect_vec()
    });
    let mut seen = Sides::from_fn(|side| {
        let source = &pair.sheets[side].source;
        let mut seen = migrations::sightings(&names[side], source);
        if pair.role != Role::Generated {
            seen.extend(dependencies::sightings(&names[side], source, &changed[side]));
        }
        seen
    });
    let conflicted =
        units.iter().flat_map(Unit::introduced).any(|it| it.rule == Rule::ConflictMarker);
    if !conflicted && syntax_errors::are_telling(pair, &names.new) {
        seen.old.extend(syntax_errors::sightings(&pair.sheets.old));
        seen.new.extend(syntax_errors::sightings(&pair.sheets.new));
    }
    if seen.old.is_empty() && seen.new.is_empty() {
        return;
    }
    for finding in reconcile(seen, &changed.new) {
        if finding.rule != Rule::DependencyAdded || finding.state != FindingState::Existing {
            place(units, pair, finding);
        }
    }
}

/// How near a unit is to the line of a finding.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    ChangedIt,
    HoldsIt,
    LinesAway(u32),
    Elsewhere,
}

/// On the unit that has its line. A change can break code that it did not touch: that finding goes
/// to the nearest unit.
fn place(units: &mut [Unit], pair: &FilePair<'_>, mut finding: Finding) {
    let nearness = |unit: &Unit| {
        let version = unit.version(finding.side).filter(|_| unit.kind != UnitKind::Staged);
        match version.filter(|it| it.excerpt.path == pair.sheets[finding.side].path) {
            Some(it) if it.changed.binary_search(&finding.line).is_ok() => Nearness::ChangedIt,
            Some(it) if it.excerpt.contains(finding.line) => Nearness::HoldsIt,
            Some(it) => Nearness::LinesAway(it.line.abs_diff(finding.line)),
            None => Nearness::Elsewhere,
        }
    };
    let Some(unit) = units.iter_mut().min_by_key(|unit| nearness(unit)) else { return };
    if nearness(unit) <= Nearness::HoldsIt {
        unit.findings.push(finding);
    } else if finding.state == FindingState::Introduced {
        finding.message += &format!(" on line {}", finding.line);
        finding.side = if unit.new.is_some() { Side::New } else { Side::Old };
        finding.line = unit.line();
        unit.findings.push(finding);
    }
}
