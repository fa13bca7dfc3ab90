//! The rules that look at a whole file and then point at a unit in it.

use bstr::ByteSlice;

use super::{Sighting, dependencies, migrations, phrase, reconcile, steering};
use crate::analysis::role::{Name, Role};
use crate::analysis::sheet::{FilePair, Sheet, Sides};
use crate::domain::digest::Digest;
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::source::LineRange;
use crate::domain::unit::{Side, Unit, UnitKind};

/// Errors past this many in one file say nothing new.
const ERRORS_PER_FILE: usize = 16;

/// `units` are those of this file.
pub fn find(units: &mut [Unit], pair: &FilePair<'_>) {
    let names = Sides::from_fn(|side| Name::of(&pair.sheets[side].path));
    steering::find(units, &names);
    let mut seen = Sides::from_fn(|side| {
        let source = &pair.sheets[side].source;
        let mut seen = migrations::sightings(&names[side], source);
        if pair.role != Role::Generated {
            seen.extend(dependencies::sightings(&names[side], source));
        }
        seen
    });
    let conflicted =
        units.iter().flat_map(Unit::introduced).any(|it| it.rule == Rule::ConflictMarker);
    if !conflicted && errors_tell(pair, &names.new) {
        seen.old.extend(syntax_errors(&pair.sheets.old));
        seen.new.extend(syntax_errors(&pair.sheets.new));
    }
    if seen.old.is_empty() && seen.new.is_empty() {
        return;
    }
    let mut added: Vec<u32> = units.iter().flat_map(Unit::added).copied().collect();
    added.sort_unstable();
    for finding in reconcile(seen, &added) {
        if finding.rule != Rule::DependencyAdded || finding.state != FindingState::Existing {
            place(units, pair, finding);
        }
    }
}

/// An error says nothing in a fixture or a template. Where the grammar is known to stumble on
/// sound code, further errors count only if the change also unbalanced the brackets.
fn errors_tell(pair: &FilePair<'_>, name: &Name) -> bool {
    let Sides { old, new } = &pair.sheets;
    let Some(outline) = &new.outline else { return false };
    if outline.errors.len() <= old.errors().len() {
        return true;
    }
    let (family, text) = (outline.language.family(), new.source.bytes());
    let is_template =
        || text.contains_str("{%") || text.contains_str("{{-") || name.is_under("templates");
    let stumbles = !old.errors().is_empty()
        || family == Some("c") && pair.file.old.is_none()
        || name.extension() == "json"
            && (name.stem().contains("sconfig") || name.is_under(".vscode"));
    !name.is_under("fixtures testdata __fixtures__")
        && (family.is_some() || pair.role != Role::Docs && !is_template())
        && (!stumbles || open_brackets(old.source.bytes()) != open_brackets(text))
}

fn open_brackets(text: &[u8]) -> isize {
    let count = |[a, b, c]: [u8; 3]| memchr::memchr3_iter(a, b, c, text).count() as isize;
    count(*b"([{") - count(*b")]}")
}

fn syntax_errors(sheet: &Sheet) -> impl Iterator<Item = Sighting> {
    sheet.errors().iter().take(ERRORS_PER_FILE).map(|error| {
        let line = trouble_starts(sheet, *error);
        let identity = Digest::of(sheet.source.line(line).trim_ascii());
        Sighting { rule: Rule::SyntaxError, line, identity, message: phrase(Rule::SyntaxError) }
    })
}

/// A parser that gives up may put the sound declarations above the fault into the error too.
fn trouble_starts(sheet: &Sheet, error: LineRange) -> u32 {
    let mut inside =
        sheet.parts().filter(|part| error.contains(part.symbol.lines.first)).peekable();
    let opens_soundly =
        inside.peek().is_some_and(|it| !it.is_run() && it.symbol.lines.first == error.first);
    let unread = inside.filter(|part| opens_soundly && part.is_run()).max_by_key(|part| part.index);
    unread.map_or(error.first, |part| part.symbol.lines.first)
}

/// On the unit that has its line. A change can break code that it did not touch: that finding goes
/// to the nearest unit.
fn place(units: &mut [Unit], pair: &FilePair<'_>, mut finding: Finding) {
    let distance = |unit: &Unit| {
        let version = unit.version(finding.side).filter(|_| unit.kind != UnitKind::Staged);
        match version.filter(|it| it.excerpt.path == pair.sheets[finding.side].path) {
            Some(it) if it.changed.binary_search(&finding.line).is_ok() => 0,
            Some(it) if it.excerpt.contains(finding.line) => 1,
            Some(it) => it.line.abs_diff(finding.line).saturating_add(2),
            None => u32::MAX,
        }
    };
    let nearest = units.iter_mut().map(|unit| (distance(unit), unit)).min_by_key(|it| it.0);
    match nearest {
        Some((0 | 1, unit)) => unit.findings.push(finding),
        Some((_, unit)) if finding.state == FindingState::Introduced => {
            finding.message += &format!(" on line {}", finding.line);
            finding.side = if unit.new.is_some() { Side::New } else { Side::Old };
            finding.line = unit.line();
            unit.findings.push(finding);
        }
        _ => {}
    }
}
