//! Says in words why a unit stands where it does.

use itertools::Itertools;

use super::profile::Profile;
use super::reach;
use crate::analysis::role::Role;
use crate::domain::text::count;
use crate::domain::unit::{Change, Group, Reason, Side, Unit, UnitKind};

/// The lines of one finding that a sentence lists.
const LISTED_LINES: usize = 5;

/// The weightiest first, and never none.
pub fn of(unit: &Unit, profile: &Profile) -> Vec<Reason> {
    if let Some(group) = &unit.group {
        return vec![folded(group, unit)];
    }
    let mut reasons = findings(unit);
    reasons.extend(
        profile
            .breach
            .map(|breach| reason(breach, "What its callers could rely on is different now.")),
    );
    reasons.extend(identity(unit, profile));
    if !matches!(unit.change, Change::Removed | Change::Comments | Change::Format) {
        reasons.extend(logic(unit, profile));
        reasons.extend(callers(unit, profile));
    }
    reasons.extend(
        unit.note.as_ref().map(|note| reason(note, format!("Its lines do not show this: {note}."))),
    );
    if reasons.is_empty() {
        reasons.push(nature(unit, profile));
    }
    reasons.shrink_to_fit();
    reasons
}

fn reason(short: impl Into<String>, full: impl Into<String>) -> Reason {
    Reason { short: short.into(), full: full.into() }
}

fn folded(group: &Group, unit: &Unit) -> Reason {
    let full = match (group, &unit.old_path) {
        (Group::Repeated(_), _) => {
            "Its only change is an edit that was made in many places.".into()
        }
        (Group::Moved, Some(from)) => format!("It came from {from} as it was."),
        (Group::Moved, None) => {
            "It has another place in its file, and is otherwise as it was.".into()
        }
        (Group::Format, _) => "It has the same tokens in the same tree, laid out anew.".into(),
        (Group::Generated, _) => "Its name, or an attribute or header at the base, says so.".into(),
        (Group::Lock, _) => "A package manager writes this file.".into(),
    };
    Reason { short: group.title().to_owned(), full }
}

/// One for each rule, in the order of their urgency.
fn findings(unit: &Unit) -> Vec<Reason> {
    let by_rule = unit.introduced().sorted_by_key(|it| (super::alarm(it.rule, unit), it.rule));
    let by_rule = by_rule.as_slice().chunk_by(|a, b| a.rule == b.rule);
    let reasons = by_rule.filter_map(|findings| {
        let (first, others) = findings.split_first()?;
        let short = match others.len() {
            0 => first.message.clone(),
            more => format!("{} (+{more})", first.message),
        };
        let lines = findings.iter().take(LISTED_LINES).map(|it| it.line).dedup().join(", ");
        let side = if first.side == Side::Old { "old " } else { "" };
        let noun = if lines.contains(',') { "lines" } else { "line" };
        let (summary, id) = (first.rule.summary(), first.rule.id());
        let details = findings.iter().take(LISTED_LINES).filter_map(|it| it.detail());
        let details = details.unique().map(|it| format!("; {it}")).join("");
        Some(reason(short, format!("{summary}{details}: {side}{noun} {lines} ({id}).")))
    });
    reasons.collect()
}

/// Its name and its place.
fn identity(unit: &Unit, profile: &Profile) -> Vec<Reason> {
    let mut reasons = Vec::new();
    if let Some(old) = &unit.old_name {
        reasons.push(reason(format!("was {old}"), format!("At the base its name is {old}.")));
    }
    let has_travelled = unit.old_path.as_ref().filter(|_| profile.travelled);
    reasons.extend(
        has_travelled.map(|it| reason(format!("from {it}"), format!("At the base it is in {it}."))),
    );
    if unit.change == Change::Removed && profile.public {
        reasons.push(reason("public, and removed", "Code outside this project may still use it."));
    }
    reasons
}

fn logic(unit: &Unit, profile: &Profile) -> Vec<Reason> {
    let mut reasons = Vec::new();
    if profile.concurrency > 0 {
        let places = count(profile.concurrency as usize, "place");
        reasons.push(reason(
            "concurrency",
            format!("The change touches a lock, an atomic, a thread or a task in {places}."),
        ));
    }
    if profile.branches > 0 {
        let branches = count(profile.branches as usize, "condition");
        let (short, verb) = match unit.change {
            Change::Added => (format!("new, with {branches}"), "adds"),
            _ => (format!("{branches} changed"), "adds, edits or deletes"),
        };
        reasons.push(reason(
            short,
            format!("The change {verb} {branches}, counting loops and handlers."),
        ));
    }
    reasons
}

fn callers(unit: &Unit, profile: &Profile) -> Option<Reason> {
    let callers = Some(reach(unit) as usize).filter(|it| *it > 0 && profile.role == Role::Code)?;
    let callers = count(callers, unit.kind.user());
    Some(reason(&callers, format!("It surely has {callers} outside tests.")))
}

/// For a unit about which there is nothing more to say.
fn nature(unit: &Unit, profile: &Profile) -> Reason {
    let (short, full) = match (profile.role, unit.change, unit.kind) {
        (_, Change::Comments, _) => ("comments only", "Its code is as it was."),
        (Role::Docs, ..) => ("documentation", "Prose comes after the code that it describes."),
        (Role::Tests, Change::Added, UnitKind::Test) => ("new test", "Tests come after the code."),
        (Role::Tests, ..) => ("test code", "Tests come after the code."),
        (Role::Examples, ..) => ("example", "Examples and benchmarks come after the tests."),
        (Role::Data | Role::Generated | Role::Lock, ..) => {
            ("settings or data", "It is not code in a language that Klaub reads.")
        }
        (_, _, UnitKind::Imports) => ("imports", "Imports come after the logic that uses them."),
        (_, Change::Removed, _) => ("removed", "No use of it was found."),
        (_, Change::Added, UnitKind::Type) => ("new type", "It is read just before its members."),
        (_, Change::Added, _) => ("new code", "It has no conditions or loops."),
        (_, Change::Signature, _) => ("signature changed", "The calls that fitted it still do."),
        (_, _, UnitKind::Constant) => {
            ("value changed", "Whatever reads it now gets another value.")
        }
        (_, _, UnitKind::Type | UnitKind::Module) => {
            ("declaration changed", "Its members are units of their own.")
        }
        _ => ("code changed", "The change touches no condition or loop."),
    };
    reason(short, full)
}
