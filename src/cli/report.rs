//! The analysis as `klaub review --format` prints it.

use std::borrow::Cow;
use std::fmt::Write;

use itertools::Itertools;
use serde::Serialize;

use crate::app::Report;
use crate::domain::digest::Digest;
use crate::domain::finding::{FindingState, Rule};
use crate::domain::impact::Confidence;
use crate::domain::path::RepoPath;
use crate::domain::secret::mask_secrets;
use crate::domain::snapshot::{FileStatus, HiddenPath};
use crate::domain::text::{count, sanitize_code};
use crate::domain::unit::{Change, Priority, Side, UnitKind};
use crate::review::export::CommentJson;
use crate::review::record::Author;
use crate::review::standing::{Item, State};

#[derive(Serialize)]
pub struct Json<'a> {
    version: u32,
    snapshot: Digest,
    scope: &'a str,
    commits_left_out: usize,
    round: usize,
    hidden: &'a [HiddenPath],
    files: Vec<FileJson<'a>>,
    units: Vec<UnitJson<'a>>,
    comments: Vec<CommentJson<'a>>,
}

#[derive(Serialize)]
struct FileJson<'a> {
    path: &'a RepoPath,
    old_path: Option<&'a RepoPath>,
    status: FileStatus,
    note: Option<&'a str>,
}

#[derive(Serialize)]
struct UnitJson<'a> {
    name: Cow<'a, str>,
    path: &'a RepoPath,
    old_name: Option<Cow<'a, str>>,
    old_path: Option<&'a RepoPath>,
    line: u32,
    kind: UnitKind,
    change: Change,
    added: &'a [u32],
    removed: &'a [u32],
    note: Option<&'a str>,
    priority: Priority,
    reasons: Vec<Cow<'a, str>>,
    group: Option<&'a str>,
    state: State,
    unrequested: bool,
    findings: Vec<FindingJson<'a>>,
    callers: Vec<CallerJson<'a>>,
    callers_left_out: usize,
}

#[derive(Serialize)]
struct FindingJson<'a> {
    rule: Rule,
    state: FindingState,
    line: u32,
    side: Side,
    message: Cow<'a, str>,
}

#[derive(Serialize)]
struct CallerJson<'a> {
    path: &'a RepoPath,
    line: u32,
    confidence: Confidence,
    broken: bool,
}

pub fn json(Report { examined, review, standing, .. }: &Report) -> Json<'_> {
    let snapshot = &examined.snapshot;
    let files = snapshot.files.iter().map(|file| FileJson {
        path: &file.path,
        old_path: file.old_path.as_ref(),
        status: file.status,
        note: examined.note(file),
    });
    Json {
        version: 1,
        snapshot: snapshot.id,
        scope: &snapshot.scope.label,
        commits_left_out: snapshot.scope.commits_left_out,
        round: review.round(),
        hidden: &snapshot.hidden,
        files: files.collect(),
        units: standing.items.iter().map(unit_json).collect(),
        comments: standing.threads.iter().map(CommentJson::from).collect(),
    }
}

fn unit_json(Item { unit, state, unrequested, .. }: &Item) -> UnitJson<'_> {
    let findings = unit.findings.iter().map(|it| FindingJson {
        rule: it.rule,
        state: it.state,
        line: it.line,
        side: it.side,
        message: mask_secrets(&it.message),
    });
    let callers = unit.callers.iter().map(|it| CallerJson {
        path: &it.place.path,
        line: it.place.line,
        confidence: it.confidence,
        broken: it.broken,
    });
    UnitJson {
        name: mask_secrets(&unit.name),
        path: &unit.path,
        old_name: unit.old_name.as_deref().map(mask_secrets),
        old_path: unit.old_path.as_ref(),
        line: unit.line(),
        kind: unit.kind,
        change: unit.change,
        added: unit.added(),
        removed: unit.removed(),
        note: unit.note.as_deref(),
        priority: unit.priority,
        reasons: unit.reasons.iter().map(|reason| mask_secrets(&reason.short)).collect(),
        group: unit.group.as_ref().map(|group| group.title()),
        state: *state,
        unrequested: *unrequested,
        findings: findings.collect(),
        callers: callers.collect(),
        callers_left_out: unit.callers_left_out,
    }
}

pub fn text(name: &str, Report { examined, review, standing, .. }: &Report) -> String {
    let (snapshot, items) = (&examined.snapshot, &standing.items);
    let reviewed = items.iter().filter(|item| item.state == State::Reviewed).count();
    let left_out = snapshot.scope.commits_left_out;
    let header = [
        Some(format!("{name} · {}", snapshot.scope.label)),
        (left_out > 0).then(|| format!("{} left out", count(left_out, "earlier commit"))),
        (review.round() > 1).then(|| format!("round {}", review.round())),
        Some(format!(
            "{} · {reviewed}/{} reviewed",
            count(snapshot.files.len(), "file"),
            items.len()
        )),
    ];
    let mut text = format!("{}\n", header.into_iter().flatten().join(" · "));
    for (group, items) in &items.iter().chunk_by(|item| item.unit.group.as_ref()) {
        let rows = items.map(row).collect_vec();
        let title =
            group.map(|group| format!("{} ({})\n", group.title(), count(rows.len(), "unit")));
        let _ = write!(text, "\n{}{}", title.unwrap_or_default(), rows.concat());
    }
    for (index, HiddenPath { path, because }) in snapshot.hidden.iter().enumerate() {
        let _ = writeln!(text, "{}hidden: {path} ({because})", if index == 0 { "\n" } else { "" });
    }
    for thread in standing.threads.iter().filter(|thread| !thread.comment.resolved) {
        let comment = &thread.comment;
        let place = thread
            .place
            .path
            .iter()
            .map(RepoPath::to_string)
            .chain(thread.lines().map(|it| it.to_string()))
            .join(":");
        let author = if comment.author == Author::Agent { "agent" } else { "you" };
        let words = mask_secrets(&comment.text).replace('\n', "\n    ");
        let _ = writeln!(text, "\n{} {place}\n    {author}: {words}", comment.id);
    }
    text
}

fn row(Item { unit, state, unrequested, .. }: &Item) -> String {
    let rank = if *state == State::Reviewed { "✓ ".into() } else { unit.priority.to_string() };
    let name = unit.old_name.iter().chain([&unit.name]).join(" → ");
    let (added, removed) = (unit.added().len(), unit.removed().len());
    let mut text = format!(
        "{rank} {}  {}:{}  {} +{added} −{removed}\n",
        sanitize_code(mask_secrets(&name).as_bytes()),
        unit.path,
        unit.line(),
        unit.change.word()
    );
    let remarks = [
        (*state == State::Changed).then_some("changed since you looked"),
        unrequested.then_some("not asked for"),
        unit.note.as_deref(),
    ];
    let reasons =
        unit.reasons.iter().filter(|_| unit.group.is_none()).map(|reason| reason.short.as_str());
    let remarks = remarks.into_iter().flatten().chain(reasons).unique().join(" · ");
    if !remarks.is_empty() {
        let _ = writeln!(text, "   {}", mask_secrets(&remarks));
    }
    text
}
