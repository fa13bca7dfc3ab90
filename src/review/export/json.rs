//! A review for other people and other programs: Markdown, JSON and SARIF. Secrets are masked.

use std::borrow::Cow;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::markdown::{section, span};
use super::record::{Anchor, Author, CommentId, Ending, Review, Subject};
use super::standing::Standing;
use super::thread::{Fate, Thread};
use crate::domain::finding::{Finding, Rule, RuleKind};
use crate::domain::path::RepoPath;
use crate::domain::secret::mask_secrets;
use crate::domain::source::LineRange;
use crate::domain::text::count;
use crate::domain::unit::{Side, Unit};

/// A comment, as every JSON output has it.
#[derive(Serialize)]
pub struct CommentJson<'a> {
    id: &'a CommentId,
    text: Cow<'a, str>,
    path: Option<&'a RepoPath>,
    line: Option<u32>,
    end_line: Option<u32>,
    state: &'static str,
    author: Author,
    side: Option<Side>,
    symbol: Option<Cow<'a, str>>,
    code: Option<String>,
    fate: Option<Fate>,
    decision: Option<Cow<'a, str>>,
    round: usize,
    replies: Vec<Value>,
}

impl<'a> From<&'a Thread> for CommentJson<'a> {
    fn from(thread: &'a Thread) -> Self {
        let Thread { comment, place } = thread;
        let reply = |text| json!({ "author": Author::Agent, "text": mask_secrets(text) });
        Self {
            id: &comment.id,
            text: mask_secrets(&comment.text),
            path: place.path.as_ref(),
            line: thread.lines().map(|lines| lines.first),
            end_line: thread.lines().map(|lines| lines.last),
            state: if comment.resolved { "resolved" } else { "open" },
            author: comment.author,
            side: thread.code().map(|code| code.side),
            symbol: place.symbol.as_deref().map(mask_secrets),
            code: thread.code().map(|code| mask_secrets(&code.code.join("\n")).into_owned()),
            fate: thread.code().map(|_| place.fate),
            decision: match &comment.anchor {
                Anchor::Decision { id, .. } => Some(mask_secrets(id)),
                _ => None,
            },
            round: comment.round,
            replies: comment.replies.iter().map(|it| reply(&it.text)).collect(),
        }
    }
}

impl Review {
    pub fn status(&self) -> &'static str {
        match self.ending {
            None => "open",
            Some(Ending::Finished(_)) => "finished",
            Some(Ending::SetAside) => "set aside",
        }
    }

    pub fn branch(&self) -> Option<&str> {
        match &self.footing.subject {
            Subject::Branch(name) => Some(name),
            Subject::Detached(_) | Subject::Commits(_) => None,
        }
    }

    pub fn open_comments(&self) -> usize {
        self.comments.iter().filter(|comment| comment.is_outstanding()).count()
    }
}

pub fn markdown(review: &Review, standing: &Standing) -> String {
    let facts = [
        span(&review.footing.label),
        review.status().to_owned(),
        format!("round {}", review.round()),
        format!("{} marked", count(review.marks.len(), "unit")),
        format!("{}, {} open", count(review.comments.len(), "comment"), review.open_comments()),
    ];
    let comments = standing.threads.iter().map(section).join("");
    format!("# Review {}\n\n{}\n\n{comments}", review.id, facts.join(" · ")).trim_end().to_owned()
}

/// What `klaub reviews list` says of a review.
pub fn summary(review: &Review) -> Value {
    json!({
        "id": review.id.to_string(),
        "state": review.status(),
        "branch": review.branch(),
        "scope": review.footing.label,
        "base": review.footing.base,
        "round": review.round(),
        "updated": review.updated,
        "marked": review.marks.len(),
        "open_comments": review.open_comments(),
    })
}

pub fn json(review: &Review, standing: &Standing) -> Value {
    let comments = standing.threads.iter().map(CommentJson::from).collect_vec();
    let marks = review.marks.values().map(|mark| (&mark.path, &mark.name)).sorted();
    let marks =
        marks.map(|(path, name)| json!({ "path": path, "name": mask_secrets(name) })).collect_vec();
    json!({ "version": 1, "review": summary(review), "marks": marks, "comments": comments })
}

/// SARIF 2.1.0: each comment and each introduced finding is a result.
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
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "Klaub", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect_vec() } },
            "results": results.collect_vec(),
        }],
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
    json!({
        "ruleId": finding.rule.id(),
        "level": if finding.rule.kind() == RuleKind::LeftBroken { "error" } else { "warning" },
        "message": message(&format!("{}: {}", unit.name, finding.message)),
        "locations": [location(&unit.path, unit.new.is_some().then(|| LineRange::single(line.max(1))))],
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
