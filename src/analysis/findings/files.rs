//! The rules that look at a whole file, or at its path, and then point at a unit in it.

use bstr::ByteSlice;

use super::{Sighting, dependencies, migrations, phrase, reconcile};
use crate::analysis::role::{Name, Role, listed};
use crate::analysis::sheet::{FilePair, Sheet, Sides};
use crate::domain::digest::Digest;
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::unit::{Change, Side, Unit, UnitKind};

const CI_FILES: &str = ".gitlab-ci.yml .travis.yml jenkinsfile azure-pipelines.yml appveyor.yml \
    .appveyor.yml bitbucket-pipelines.yml .drone.yml .cirrus.yml .woodpecker.yml cloudbuild.yaml \
    .pre-commit-config.yaml";
const CI_FOLDERS: &str = ".circleci .buildkite .woodpecker .azure-pipelines .ci .husky";
const CI_PATHS: [&str; 5] =
    [".github/workflows/", ".github/actions/", ".gitea/workflows/", ".forgejo/", ".gitlab/ci/"];
const AGENT_FILES: &str = "claude.md claude.local.md agents.md agents.override.md gemini.md \
    .cursorrules .windsurfrules .clinerules .mcp.json mcp.json .klaub.toml .aider.conf.yml \
    copilot-instructions.md opencode.json opencode.jsonc";
const AGENT_FOLDERS: &str = ".claude .cursor .codex .gemini .agents .windsurf .clinerules .roo \
    .opencode .continue .klaub";
const AGENT_PATHS: [&str; 3] = [".github/instructions/", ".github/prompts/", ".github/agents/"];

/// Errors past this many in one file say nothing new.
const ERRORS_PER_FILE: usize = 16;

/// `units` are those of this file.
pub fn find(units: &mut [Unit], pair: &FilePair<'_>) {
    let names = Sides::from_fn(|side| Name::of(&pair.sheets[side].path));
    if steers_ci(&names.old) || steers_ci(&names.new) {
        let matters = |unit: &Unit| unit.change != Change::Comments && !only_bumps_actions(unit);
        flag(units, Rule::CiChanged, matters);
    }
    if steers_an_agent(&names.old) || steers_an_agent(&names.new) {
        flag(units, Rule::AgentConfigChanged, |_| true);
    }
    let mut seen = Sides::from_fn(|side| {
        let source = &pair.sheets[side].source;
        let mut seen = migrations::sightings(&names[side], source);
        seen.extend(dependencies::sightings(&names[side], source));
        seen
    });
    let conflicted =
        units.iter().flat_map(Unit::introduced).any(|it| it.rule == Rule::ConflictMarker);
    if !conflicted && should_parse(pair, &names.new) {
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

fn steers_ci(name: &Name) -> bool {
    name.extension() != "md"
        && (listed(CI_FILES, name.file())
            || name.is_under(CI_FOLDERS)
            || CI_PATHS.iter().any(|folder| name.path().starts_with(folder)))
}

fn steers_an_agent(name: &Name) -> bool {
    listed(AGENT_FILES, name.file())
        || name.is_under(AGENT_FOLDERS)
        || AGENT_PATHS.iter().any(|folder| name.path().starts_with(folder))
}

/// The same actions run as before, at other versions.
fn only_bumps_actions(unit: &Unit) -> bool {
    let actions = |side| -> Option<Vec<&[u8]>> {
        let version = unit.version(side).filter(|version| !version.changed.is_empty())?;
        let lines = version.changed.iter().map(|line| version.excerpt.source.line(*line));
        let action =
            |line| Some(<[u8]>::split_once_str(line, "@")?.0).filter(|it| it.contains_str("uses:"));
        let is_revision = |line: &&[u8]| line.trim_ascii().starts_with(b"rev:");
        lines.filter(|line| !is_revision(line)).map(action).collect()
    };
    actions(Side::Old).is_some_and(|old| Some(old) == actions(Side::New))
}

/// Puts a finding on the first changed line of each unit that is more than layout.
fn flag(units: &mut [Unit], rule: Rule, matters: impl Fn(&Unit) -> bool) {
    for unit in units.iter_mut().filter(|unit| unit.change != Change::Format && matters(unit)) {
        let (side, line) = match (unit.added().first(), unit.removed().first()) {
            (None, Some(line)) => (Side::Old, *line),
            (line, _) => (Side::New, line.copied().unwrap_or(unit.line())),
        };
        let (state, message) = (FindingState::Introduced, phrase(rule));
        unit.findings.push(Finding { rule, state, side, line, message });
    }
}

/// An error says little in a fixture or a template, or where the grammar is known to stumble: in
/// a file that it could not read before, and among the macros of a new C file.
fn should_parse(pair: &FilePair<'_>, name: &Name) -> bool {
    let Some(outline) = &pair.sheets.new.outline else { return false };
    let is_new = pair.file.old.is_none();
    let is_excused = || match outline.language.family() {
        Some("c") => is_new || !pair.sheets.old.errors().is_empty(),
        Some(_) => false,
        None => {
            let text = pair.sheets.new.source.bytes();
            let is_template = text.contains_str("{%") || text.contains_str("{{-");
            is_template || pair.role == Role::Docs || name.is_under("templates")
        }
    };
    outline.errors.is_empty() || !name.is_under("fixtures testdata __fixtures__") && !is_excused()
}

fn syntax_errors(sheet: &Sheet) -> impl Iterator<Item = Sighting> {
    sheet.errors().iter().take(ERRORS_PER_FILE).map(|error| Sighting {
        rule: Rule::SyntaxError,
        line: error.first,
        identity: Digest::of(sheet.source.line(error.first).trim_ascii()),
        message: phrase(Rule::SyntaxError),
    })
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
