//! The analysis, held against tiny projects that are written inline.

mod checks;
mod findings;
mod folding;
mod identity;
mod matching;
mod order;
mod partition;

use itertools::Itertools;

use super::inline::InlineProject;
use super::{Analysis, analyse};
use crate::config::Rules;
use crate::domain::unit::Unit;

fn analysis(before: &str, after: &str) -> Analysis {
    analysis_of(&InlineProject::new(before, after))
}

fn analysis_of(project: &InlineProject) -> Analysis {
    analyse(&project.files, project, &Rules::default())
}

/// The units of a change to one file, in reading order.
fn edit(path: &str, before: &str, after: &str) -> Vec<Unit> {
    analysis(&format!("=== {path}\n{before}"), &format!("=== {path}\n{after}")).units
}

/// `name change`, with where it came from, for each unit by name.
fn changes(units: &[Unit]) -> String {
    let describe = |unit: &Unit| {
        let name = unit.old_name.iter().map(|name| format!(" was {name}")).join("");
        let path = unit.old_path.iter().map(|path| format!(" from {path}")).join("");
        format!("{} {}{name}{path}", unit.name, unit.change.word())
    };
    units.iter().map(describe).sorted().join(", ")
}

#[track_caller]
fn named<'a>(units: &'a [Unit], name: &str) -> &'a Unit {
    let unit = units.iter().find(|unit| unit.name == name);
    unit.unwrap_or_else(|| panic!("no {name} among: {}", changes(units)))
}
