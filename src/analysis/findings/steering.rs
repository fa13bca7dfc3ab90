//! The rules for files that steer what checks a change, or what writes the next one.

use bstr::ByteSlice;

use super::phrase;
use crate::analysis::lower_path::LowerPath;
use crate::analysis::sides::Sides;
use crate::analysis::words::{is_comment, listed};
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::unit::{Change, Side, Unit};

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

/// The keys of a pipeline that say where it runs, rather than what.
const PLATFORM_KEYS: &str = "rev runs-on os toolchain target go python node rust ruby php java";

/// `units` are those of one file, and `names` its names.
pub fn find(units: &mut [Unit], names: &Sides<LowerPath>) {
    if steers_ci(&names.old) || steers_ci(&names.new) {
        let matters =
            |unit: &Unit| unit.change != Change::Comments && !only_changes_platforms(unit);
        flag(units, Rule::CiChanged, matters);
    }
    if steers_an_agent(&names.old) || steers_an_agent(&names.new) {
        flag(units, Rule::AgentConfigChanged, |_| true);
    }
}

/// The same steps run as before, at other versions or on no fewer platforms.
fn only_changes_platforms(unit: &Unit) -> bool {
    let lines = |side| written(unit, side).map(|(_, text)| text).filter(|text| !is_comment(text));
    let steps = |side| lines(side).filter_map(step);
    let entries = |side| lines(side).map(|text| 1 + text.find_iter(",").count()).sum::<usize>();
    unit.change == Change::Modified
        && steps(Side::Old).eq(steps(Side::New))
        && entries(Side::New) >= entries(Side::Old).max(1)
        && lines(Side::New).any(|text| step(text) != Some(text))
}

/// What a line of a pipeline says besides versions and platforms.
fn step(line: &[u8]) -> Option<&[u8]> {
    let entry = line.trim_start_with(|c| " \t-{".contains(c));
    let (key, value) = entry.split_once_str(":").unwrap_or((entry, b""));
    let key = key.to_str().unwrap_or_default().trim();
    let is_number = key.chars().all(|c| c.is_ascii_digit() || ".'\"".contains(c));
    if key == "uses" {
        line.split_str("@").next()
    } else if key.ends_with("version")
        || listed(PLATFORM_KEYS, key)
        || is_number && value.is_empty()
    {
        None
    } else {
        Some(line)
    }
}

fn steers_ci(name: &LowerPath) -> bool {
    name.extension() != "md"
        && (listed(CI_FILES, name.file())
            || name.is_under(CI_FOLDERS)
            || CI_PATHS.iter().any(|folder| name.path().starts_with(folder)))
}

fn steers_an_agent(name: &LowerPath) -> bool {
    listed(AGENT_FILES, name.file())
        || name.is_under(AGENT_FOLDERS)
        || AGENT_PATHS.iter().any(|folder| name.path().starts_with(folder))
}

/// Its changed lines on one side, blank ones aside.
fn written(unit: &Unit, side: Side) -> impl Iterator<Item = (u32, &[u8])> {
    let lines = unit.version(side).into_iter().flat_map(|version| {
        version.changed.iter().map(|line| (*line, version.excerpt.source.line(*line)))
    });
    lines.filter(|(_, text)| !text.trim_ascii().is_empty())
}

/// Puts a finding on the first changed line of each unit that is more than layout.
fn flag(units: &mut [Unit], rule: Rule, matters: impl Fn(&Unit) -> bool) {
    for unit in units.iter_mut().filter(|unit| unit.change != Change::Format && matters(unit)) {
        let first = |side| written(unit, side).next().map(|(line, _)| (side, line));
        let (side, line) =
            first(Side::New).or(first(Side::Old)).unwrap_or((Side::New, unit.line()));
        let (state, message) = (FindingState::Introduced, phrase(rule));
        unit.findings.push(Finding { rule, state, side, line, message });
    }
}
