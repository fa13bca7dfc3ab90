//! The words that stand between lines of code: findings, comments with their replies, and drafts.

use jiff::Timestamp;
use ratatui::style::Style;

use super::subject::Resolved;
use crate::domain::diff::Comparison;
use crate::domain::finding::{Finding, FindingState, Rule, RuleKind};
use crate::domain::source::LineRange;
use crate::domain::unit::{Side, Unit, UnitId};
use crate::review::draft::Draft;
use crate::review::record::{Anchor, Author, Comment, CommentId};
use crate::review::thread::{Fate, Placement, Thread};
use crate::tui::context::Context;
use crate::tui::diff::{Line, Note, excerpt};
use crate::tui::paint::Styled;
use crate::tui::theme::Theme;

#[derive(Debug, Clone, PartialEq)]
pub enum NoteKey {
    Comment(CommentId),
    Draft(Timestamp),
    Finding(UnitId, Rule),
    Remark,
}

impl NoteKey {
    pub fn comment<'a>(&self, cx: &'a Context) -> Option<&'a Comment> {
        let Self::Comment(id) = self else { return None };
        cx.session.review().comment(id)
    }
}

pub(super) fn gather(resolved: &Resolved, cx: &Context) -> Vec<Note<NoteKey>> {
    let (theme, comparison) = (&cx.theme, &resolved.comparison);
    let mut notes: Vec<_> = remarks(resolved, cx).iter().map(|text| remark(text, theme)).collect();
    for thread in cx.session.threads() {
        let lines = locate(&thread.place, &thread.comment.anchor, comparison);
        if lines.is_some() || belongs_above(thread, resolved, cx) {
            notes.push(comment(thread, lines, theme));
        }
    }
    for kept in cx.drafts.iter() {
        let lines = locate(&Placement::default(), &kept.anchor, comparison);
        if lines.is_some() || matches!(&kept.anchor, Anchor::File(path) if *path == resolved.path) {
            notes.push(draft(kept, lines, theme));
        }
    }
    for unit in resolved.units(cx) {
        let findings = unit.findings.iter().filter(|finding| is_telling(finding, unit));
        notes.extend(findings.map(|it| finding(it, unit, comparison, theme)));
    }
    notes
}

/// Whether a comment with no line in this diff is about it all the same.
fn belongs_above(thread: &Thread, resolved: &Resolved, cx: &Context) -> bool {
    let Some(code) = thread.code() else {
        return thread.place.path.as_ref() == Some(&resolved.path);
    };
    let has_no_line = thread.place.now.is_none() || code.side == Side::Old;
    has_no_line && !thread.comment.resolved && resolved.units(cx).any(|unit| thread.concerns(unit))
}

/// What was there before and is untouched would only distract, and that a removed unit takes its
/// findings along needs no saying. Asking why a unit is here lists them all.
fn is_telling(finding: &Finding, unit: &Unit) -> bool {
    match finding.state {
        FindingState::Introduced => true,
        FindingState::Removed => unit.new.is_some(),
        FindingState::Existing => unit.added().binary_search(&finding.line).is_ok(),
    }
}

/// What the lines themselves cannot say.
fn remarks(resolved: &Resolved, cx: &Context) -> Vec<String> {
    let of_file = || {
        let examined = cx.session.examined()?;
        examined.note(examined.snapshot.file(&resolved.path)?).map(str::to_owned)
    };
    let mut remarks: Vec<_> = resolved.units(cx).filter_map(|unit| unit.note.clone()).collect();
    remarks.extend(of_file().filter(|note| !remarks.iter().any(|known| known.contains(note))));
    let Comparison { old, new } = &resolved.comparison;
    if remarks.is_empty() && old.iter().chain(new).all(|excerpt| excerpt.ranges.is_empty()) {
        remarks.push("There are no lines to show.".to_owned());
    }
    remarks
}

fn remark(text: &str, theme: &Theme) -> Note<NoteKey> {
    let paragraphs = vec![Styled::new(text, theme.warning)];
    Note { key: NoteKey::Remark, after: None, border: theme.warning, paragraphs }
}

/// The lines that a comment covers, as far as this diff shows them.
pub fn locate(
    place: &Placement,
    anchor: &Anchor,
    comparison: &Comparison,
) -> Option<(Side, LineRange)> {
    [Side::New, Side::Old].into_iter().find_map(|side| {
        let shown = excerpt(comparison, side)?;
        let lines = place.lines_in(anchor, side, shown)?;
        let part =
            shown.ranges.iter().rfind(|it| it.first <= lines.last && lines.first <= it.last)?;
        Some((side, LineRange::new(lines.first, lines.last.min(part.last))))
    })
}

fn last_line(lines: Option<(Side, LineRange)>) -> Option<Line> {
    lines.map(|(side, lines)| Line { side, number: lines.last })
}

pub fn comment(thread: &Thread, lines: Option<(Side, LineRange)>, theme: &Theme) -> Note<NoteKey> {
    let comment = &thread.comment;
    let (who, tone) = match comment.author {
        Author::Reviewer => (format!("{} · you", comment.id), theme.accent),
        Author::Agent => ("agent's note".to_owned(), theme.agent),
    };
    let (tone, text) =
        if comment.resolved { (theme.faint, theme.muted) } else { (tone, theme.text) };
    let details = [
        lines.filter(|(_, lines)| lines.count() > 1).map(|(_, lines)| format!("lines {lines}")),
        matches!(comment.anchor, Anchor::File(_)).then(|| "whole file".to_owned()),
        (thread.place.fate == Fate::Outdated).then(|| "outdated".to_owned()),
        comment.resolved.then(|| "resolved".to_owned()),
    ];
    let label =
        details.into_iter().flatten().fold(who, |label, detail| format!("{label} · {detail}"));
    let mut paragraphs = match comment.author {
        Author::Reviewer => labelled(&label, tone, &comment.text, text),
        Author::Agent => agents_words(&label, &comment.text, theme),
    };
    for reply in &comment.replies {
        paragraphs.extend(agents_words("agent", &reply.text, theme));
    }
    Note {
        key: NoteKey::Comment(comment.id.clone()),
        after: last_line(lines),
        border: tone,
        paragraphs,
    }
}

pub fn draft(draft: &Draft, lines: Option<(Side, LineRange)>, theme: &Theme) -> Note<NoteKey> {
    let paragraphs = labelled("draft", theme.warning, &draft.text, theme.muted);
    Note {
        key: NoteKey::Draft(draft.begun),
        after: last_line(lines),
        border: theme.warning,
        paragraphs,
    }
}

fn labelled(label: &str, tone: Style, text: &str, style: Style) -> Vec<Styled> {
    let mut lead = Styled::new(format!("{label}: "), tone.bold());
    text.lines()
        .map(|line| std::mem::take(&mut lead).with(line.replace('\t', "    "), style))
        .collect()
}

/// Every line is labelled, so that none can pass for the reviewer's own.
fn agents_words(label: &str, text: &str, theme: &Theme) -> Vec<Styled> {
    let labels = std::iter::once(label).chain(std::iter::repeat("agent"));
    let lines = text.lines().filter(|line| !line.trim().is_empty()).zip(labels);
    lines.flat_map(|(line, label)| labelled(label, theme.agent, line, theme.agent)).collect()
}

fn finding(
    finding: &Finding,
    unit: &Unit,
    comparison: &Comparison,
    theme: &Theme,
) -> Note<NoteKey> {
    let shown = excerpt(comparison, finding.side);
    let counted_in = unit.version(finding.side).map(|version| version.excerpt.source.digest());
    let is_shown = shown.map(|shown| shown.source.digest()) == counted_in;
    Note {
        key: NoteKey::Finding(unit.id, finding.rule),
        after: is_shown.then_some(Line { side: finding.side, number: finding.line }),
        border: finding_tone(finding, theme),
        paragraphs: vec![finding_line(finding, theme)],
    }
}

pub fn finding_line(finding: &Finding, theme: &Theme) -> Styled {
    let tone = finding_tone(finding, theme);
    let state = match finding.state {
        FindingState::Introduced => "",
        FindingState::Existing => " (existing)",
        FindingState::Removed => " (removed)",
    };
    let words = finding.detail().unwrap_or(finding.rule.summary());
    Styled::new(format!("{}{state}: ", finding.rule.id()), tone.bold()).with(words, tone)
}

fn finding_tone(finding: &Finding, theme: &Theme) -> Style {
    match (finding.state, finding.rule.kind()) {
        (FindingState::Introduced, RuleKind::LeftBroken) => theme.danger,
        (FindingState::Introduced, _) => theme.warning,
        (FindingState::Existing, _) => theme.muted,
        (FindingState::Removed, _) => theme.good,
    }
}
