//! For programs. `docs/formats.md` describes each field.

use std::borrow::Cow;

use serde::Serialize;

use crate::app::Report;
use crate::domain::digest::Digest;
use crate::domain::finding::{FindingState, Rule};
use crate::domain::impact::Confidence;
use crate::domain::path::RepoPath;
use crate::domain::secret::mask_secrets;
use crate::domain::snapshot::{FileStatus, HiddenPath};
use crate::domain::unit::{Change, Priority, Side, UnitKind};
use crate::review::export::CommentJson;
use crate::review::standing::{Item, State};

#[derive(Serialize)]
pub struct Json<'a> {
    version: u32,
    snapshot: Digest,
    scope: String,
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
        scope: snapshot.scope.to_string(),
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
