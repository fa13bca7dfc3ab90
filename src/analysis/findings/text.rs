//! The rules that hold in any language: secrets, conflict markers and hidden characters.

use bstr::ByteSlice;

use super::states::reconcile;
use super::{Sighting, phrase};
use crate::analysis::sheet::Part;
use crate::analysis::sides::Sides;
use crate::analysis::units::{Origin, stretches};
use crate::domain::diff::DiffLine;
use crate::domain::digest::Digest;
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::secret::find_secrets;
use crate::domain::source::{LineRange, Source};
use crate::domain::text::{is_bidi_control, is_invisible, without_byte_order_mark};
use crate::domain::unit::{Side, Unit, UnitKind};

/// Hebrew. The scripts before it are spelled without joiners and direction marks.
const FIRST_JOINED_SCRIPT: char = '\u{590}';
const FIRST_EMOJI: char = '\u{2600}';
/// The emoji that tags after it turn into the flag of a region.
const FLAG: &str = "\u{1f3f4}";

/// A symbol is searched in full. A file may be long, so only what changed in it is.
pub fn find(unit: &Unit, origin: &Origin<'_>) -> Vec<Finding> {
    let staged = (unit.kind == UnitKind::Staged).then(|| staged_lines(unit));
    let changed = staged.as_ref().map_or_else(
        || Sides { old: unit.removed(), new: unit.added() },
        |lines| Sides::from_fn(|side| lines[side].as_slice()),
    );
    let mut seen = Sides::from_fn(|side| {
        let mut search = Search { origin, seen: Vec::new(), in_conflict: false };
        if let Some(excerpt) = unit.version(side).map(|version| &version.excerpt) {
            let read = |lines| search.read(&excerpt.source, lines);
            match origin.parts.new {
                Some(_) if side == Side::New => excerpt.ranges.iter().copied().for_each(read),
                _ => stretches(changed[side]).for_each(read),
            }
        }
        search.seen
    });
    let untouched = seen.new.extract_if(.., |it| changed.new.binary_search(&it.line).is_err());
    let mut findings: Vec<_> =
        untouched.map(|it| it.into_finding(FindingState::Existing)).collect();
    findings.extend(reconcile(seen, changed.new));
    findings
}

/// A staged unit claims no lines, yet a commit would hold them.
fn staged_lines(unit: &Unit) -> Sides<Vec<u32>> {
    let mut changed = Sides::<Vec<u32>>::default();
    for line in unit.comparison().lines() {
        match line {
            DiffLine::Removed(line) => changed.old.push(line),
            DiffLine::Added(line) => changed.new.push(line),
            DiffLine::Same { .. } => {}
        }
    }
    changed
}

struct Search<'a> {
    origin: &'a Origin<'a>,
    seen: Vec<Sighting>,
    in_conflict: bool,
}

impl Search<'_> {
    fn read(&mut self, source: &Source, lines: LineRange) {
        let start = source.span(lines.first).start;
        let text = source.bytes().get(start..source.span(lines.last).end).unwrap_or_default();
        let in_tests = self.origin.in_tests();
        for secret in find_secrets(text) {
            if in_tests && secret.can_be_made_up {
                continue;
            }
            let line = source.line_at(start + secret.bytes.start);
            let message = format!("looks like {}", secret.what);
            self.note(Rule::Secret, line, &text[secret.bytes], message);
        }
        if text.is_ascii() && memchr::memchr3(b'<', b'>', b'\x1b', text).is_none() {
            return;
        }

        for line in lines.iter() {
            let text = source.line(line);
            let text = if line == 1 { without_byte_order_mark(text) } else { text };
            let (opens, closes) = (is_marker(text, b"<<<<<<<"), is_marker(text, b">>>>>>>"));
            if (opens || closes && !self.in_conflict) && !self.is_sound_test() {
                self.note(Rule::ConflictMarker, line, text, phrase(Rule::ConflictMarker));
            }
            self.in_conflict = opens || self.in_conflict && !closes;
            if let Some(hidden) = hidden_character(text) {
                let code = format!("U+{:04X}", u32::from(hidden));
                self.note(
                    Rule::HiddenCharacter,
                    line,
                    code.as_bytes(),
                    format!("hidden character {code}"),
                );
            }
        }
    }

    /// In a test that parses, a conflict is the text of a string.
    fn is_sound_test(&self) -> bool {
        let parses = |part: Part<'_>| part.sheet.errors().is_empty();
        self.origin.in_tests() && self.origin.parts.new.is_some_and(parses)
    }

    fn note(&mut self, rule: Rule, line: u32, identity: &[u8], message: String) {
        self.seen.push(Sighting { rule, line, identity: Digest::of(identity), message });
    }
}

fn is_marker(line: &[u8], marker: &[u8]) -> bool {
    line.strip_prefix(marker).is_some_and(|rest| rest.first().is_none_or(|next| *next == b' '))
}

/// Joiners, direction marks and tags are how some scripts and emoji are spelled, so they count
/// only on a line that has none of those.
fn hidden_character(line: &[u8]) -> Option<char> {
    if line.is_ascii() {
        return line.contains(&b'\x1b').then_some('\x1b');
    }
    let is_tag = |c: char| matches!(c, '\u{e0020}'..='\u{e007f}');
    let is_spelling =
        |c: char| is_tag(c) || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200c}'..='\u{200f}');
    let is_hidden = |c: char| is_bidi_control(c) || is_invisible(c) || is_spelling(c);
    let needs_spelling =
        |c: char| c >= FIRST_JOINED_SCRIPT && (c.is_alphabetic() || c >= FIRST_EMOJI);
    let spelled = line.chars().any(|c| needs_spelling(c) && !is_hidden(c));
    let is_flag = line.contains_str(FLAG);
    let belongs = |c: char| if is_tag(c) { is_flag } else { spelled && is_spelling(c) };
    line.chars().find(|c| is_hidden(*c) && !belongs(*c))
}
