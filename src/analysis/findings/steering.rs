//! The rules for files that steer what checks a change, or what writes the next one.

use super::{phrase, pipeline};
use crate::analysis::lower_path::LowerPath;
use crate::analysis::sides::Sides;
use crate::analysis::words::listed;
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

/// `units` are those of one file, and `names` its names.
pub fn find(units: &mut [Unit], names: &Sides<LowerPath>) {
    let is_ci = steers_ci(&names.old) || steers_ci(&names.new);
    let is_for_an_agent = steers_an_agent(&names.old) || steers_an_agent(&names.new);
    for unit in units.iter_mut().filter(|unit| unit.change != Change::Format) {
        if is_ci && let Some(place) = pipeline::first_real_change(unit) {
            flag(unit, Rule::CiChanged, place);
        }
        if is_for_an_agent {
            flag(unit, Rule::AgentConfigChanged, pipeline::first_change(unit));
        }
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

fn flag(unit: &mut Unit, rule: Rule, (side, line): (Side, u32)) {
    let (state, message) = (FindingState::Introduced, phrase(rule));
    unit.findings.push(Finding { rule, state, side, line, message });
}
