//! SARIF 2.1.0, for tools that show results on their lines.

use itertools::Itertools;
use serde_json::{Value, json};

use super::CommentJson;
use crate::domain::finding::{Finding, Rule, RuleKind};
use crate::domain::path::RepoPath;
use crate::domain::secret::mask_secrets;
use crate::domain::source::LineRange;
use crate::domain::unit::{Side, Unit};
use crate::review::record::Author;
use crate::review::standing::Standing;
use crate::review::thread::Thread;

/// Each comment and each introduced finding is a result.
pub fn sarif(standing: &Standing) -> Value {
    let describe = |id, text| json!({ "id": id, "shortDescription": { "text": text } });
    let rules =
        [describe("comment", "The reviewer's comment"), describe("agent-note", "The agent's note")]
            .into_iter()
            .chain(Rule::ALL.iter().map(|rule| describe(rule.id(), rule.summary())));
    let units = standing.items.iter().map(|item| &item.unit);
    let findings =
        units.flat_map(|unit| unit.introduced().map(|finding| finding_result(unit, finding)));
    let results = standing.threads.iter().map(comment_result).chain(findings);
    let version = env!("CARGO_PKG_VERSION");
    let driver = json!({ "name": "Klaub", "version": version, "rules": rules.collect_vec() });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{ "tool": { "driver": driver }, "results": results.collect_vec() }],
    })
}

fn comment_result(thread: &Thread) -> Value {
    let comment = &thread.comment;
    let is_new_code = thread.code().is_some_and(|code| code.side == Side::New);
    let lines = thread.lines().filter(|_| is_new_code);
    json!({
        "ruleId": if comment.author == Author::Agent { "agent-note" } else { "comment" },
        "level": if comment.is_outstanding() { "warning" } else { "note" },
        "message": message(&comment.text),
        "locations": thread.place.path.iter().map(|path| location(path, lines)).collect_vec(),
        "suppressions": comment.resolved.then(|| json!({ "kind": "external" })).as_slice(),
        "properties": CommentJson::from(thread),
    })
}

fn finding_result(unit: &Unit, finding: &Finding) -> Value {
    let line = if finding.side == Side::New { finding.line } else { unit.line() };
    let lines = unit.new.is_some().then(|| LineRange::single(line.max(1)));
    json!({
        "ruleId": finding.rule.id(),
        "level": if finding.rule.kind() == RuleKind::LeftBroken { "error" } else { "warning" },
        "message": message(&format!("{}: {}", unit.name, finding.message)),
        "locations": [location(&unit.path, lines)],
    })
}

/// In a SARIF message, braces start a placeholder and brackets a link.
fn message(text: &str) -> Value {
    let text = mask_secrets(text).replace('{', "{{").replace('}', "}}").replace("](", "\\](");
    json!({ "text": text })
}

fn location(path: &RepoPath, lines: Option<LineRange>) -> Value {
    let encode = |byte: &u8| match byte {
        b'/' | b'.' | b'-' | b'_' | b'~' => char::from(*byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(*byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let uri: String = path.as_bytes().iter().map(encode).collect();
    let mut place = json!({ "artifactLocation": { "uri": uri, "uriBaseId": "%SRCROOT%" } });
    if let Some(lines) = lines {
        place["region"] = json!({ "startLine": lines.first, "endLine": lines.last });
    }
    json!({ "physicalLocation": place })
}
