//! For people: a header, the queue, the hidden paths and the open comments, a paragraph each.

use itertools::Itertools;

use crate::app::Report;
use crate::domain::path::RepoPath;
use crate::domain::secret::mask_secrets;
use crate::domain::snapshot::HiddenPath;
use crate::domain::text::{count, sanitize_code};
use crate::review::record::Author;
use crate::review::standing::{Item, State};
use crate::review::thread::Thread;

pub fn text(project: &str, report: &Report) -> String {
    let mut paragraphs = vec![header(project, report)];
    for (group, items) in &report.standing.items.iter().chunk_by(|it| it.unit.group.as_ref()) {
        let rows = items.map(row).collect_vec();
        let title = group.map(|it| format!("{} ({})", it.title(), count(rows.len(), "unit")));
        paragraphs.push(title.into_iter().chain(rows).join("\n"));
    }
    let hidden = &report.examined.snapshot.hidden;
    if !hidden.is_empty() {
        let line = |HiddenPath { path, because }: &_| format!("hidden: {path} ({because})");
        paragraphs.push(hidden.iter().map(line).join("\n"));
    }
    let open = report.standing.threads.iter().filter(|thread| !thread.comment.resolved);
    paragraphs.extend(open.map(comment));
    paragraphs.join("\n\n")
}

fn header(project: &str, Report { examined, review, standing, .. }: &Report) -> String {
    let (snapshot, items) = (&examined.snapshot, &standing.items);
    let mut facts = vec![project.to_owned(), snapshot.scope.to_string()];
    if snapshot.scope.commits_left_out > 0 {
        facts.push(count(snapshot.scope.commits_left_out, "earlier commit") + " left out");
    }
    if review.round() > 1 {
        facts.push(format!("round {}", review.round()));
    }
    facts.push(count(snapshot.files.len(), "file"));
    facts.push(format!("{}/{} reviewed", items.reviewed(), items.len()));
    facts.join(" · ")
}

fn row(item @ Item { unit, state, .. }: &Item) -> String {
    let rank = if *state == State::Reviewed { "✓ ".into() } else { unit.priority.to_string() };
    let name = unit.old_name.iter().chain([&unit.name]).join(" → ");
    let name = sanitize_code(mask_secrets(&name).as_bytes());
    let (path, line, change) = (&unit.path, unit.line(), unit.change.word());
    let (added, removed) = (unit.added().len(), unit.removed().len());
    let row = format!("{rank} {name}  {path}:{line}  {change} +{added} −{removed}");
    match remarks(item) {
        none if none.is_empty() => row,
        remarks => format!("{row}\n   {}", mask_secrets(&remarks)),
    }
}

fn remarks(Item { unit, state, unrequested, .. }: &Item) -> String {
    let facts = [
        (*state == State::Changed).then_some("changed since you looked"),
        unrequested.then_some("not asked for"),
        unit.note.as_deref(),
    ];
    // A group's title says what its reasons would.
    let reasons = if unit.group.is_some() { &[] } else { &unit.reasons[..] };
    facts.into_iter().flatten().chain(reasons.iter().map(|it| &*it.short)).unique().join(" · ")
}

fn comment(thread @ Thread { comment, place }: &Thread) -> String {
    let path = place.path.as_ref().map(RepoPath::to_string);
    let place = path.into_iter().chain(thread.lines().map(|it| it.to_string())).join(":");
    let author = if comment.author == Author::Agent { "agent" } else { "you" };
    let words = mask_secrets(&comment.text).replace('\n', "\n    ");
    format!("{} {place}\n    {author}: {words}", comment.id)
}
