//! Lays out one row of a diff as the lines of the screen that it takes.

use std::collections::BTreeSet;
use std::ops::Range;

use itertools::Itertools;

use super::code::{self, Needle};
use super::details::Details;
use super::rows::{CodeRow, Diff, Line, Note, Row};
use super::words::opposite;
use super::workshop::{Need, Workshop};
use crate::domain::text::count;
use crate::domain::unit::Side;
use crate::tui::paint::Styled;
use crate::tui::theme::Theme;

/// A narrower pane has one column of line numbers.
const TWO_NUMBERS_FROM: usize = 90;
/// Colours are fetched this many lines before they are needed.
const LOOK_AHEAD: u32 = 64;

/// What a diff is drawn with.
pub struct Dressing<'a> {
    pub theme: &'a Theme,
    pub workshop: &'a mut Workshop,
    pub needle: Option<&'a Needle>,
    /// Lines of the new file that no test ran.
    pub uncovered: Option<&'a BTreeSet<u32>>,
    pub side_by_side: bool,
}

/// How a row stands to the cursor.
#[derive(Clone, Copy, Default)]
pub struct Focus {
    /// The side that the cursor is on, if it is on this row.
    pub cursor: Option<Side>,
    pub selected: bool,
}

pub struct Layout<'a, 'b, K> {
    pub diff: &'a Diff,
    pub notes: &'a [Note<K>],
    pub details: &'a mut Details,
    pub dressing: &'a mut Dressing<'b>,
    pub width: usize,
    pub paired: bool,
}

impl<K> Layout<'_, '_, K> {
    pub fn height(&mut self, row: Row) -> usize {
        let room = self.code_width();
        let short = |line| {
            let text = self.diff.text(line);
            text.len() <= room && text.iter().all(|byte| matches!(byte, b' '..=b'~'))
        };
        let plain = |code: CodeRow, line| short(line) && self.ending(code, line).is_none();
        match row {
            Row::Code(code) if code.lines().all(|line| plain(code, line)) => 1,
            _ => self.lines(row, Focus::default()).len(),
        }
    }

    pub fn lines(&mut self, row: Row, focus: Focus) -> Vec<Styled> {
        let theme = self.dressing.theme;
        let aside = |text: String| vec![Styled::new(text, theme.muted)];
        let lines = match row {
            Row::Code(code) => return self.code(code, focus),
            Row::Fold { start, end } => aside(format!("▸ {} unchanged lines", end - start)),
            Row::Gap(lines) => {
                aside(format!("⋯ {} outside this unit", count(lines as usize, "line")))
            }
            Row::Note(index) => self.note(&self.notes[index]),
        };
        let margin = self.pointer(focus.cursor.is_some(), focus).pad(self.margin());
        let base = if focus.cursor.is_some() { theme.bar } else { theme.text };
        lines.iter().map(|line| margin.clone().then(line).pad(self.width).on(base)).collect()
    }

    fn note(&self, note: &Note<K>) -> Vec<Styled> {
        let is_at_right = self.paired && matches!(note.after, Some((Side::New, _)));
        let indent = Styled::default().pad(if is_at_right { self.column_width() + 1 } else { 0 });
        let width = self.width.saturating_sub(indent.width() + self.margin() + 3).min(100);
        let lines: Vec<_> = note.paragraphs.iter().flat_map(|it| it.wrap(width)).collect();
        let edge = |index: usize| match (index == 0, index + 1 == lines.len()) {
            (true, false) => "╭ ",
            (false, false) => "│ ",
            (_, true) => "╰ ",
        };
        let lines = lines.iter().enumerate();
        lines
            .map(|(index, line)| indent.clone().with(edge(index), note.border).then(line))
            .collect()
    }

    fn code(&mut self, row: CodeRow, focus: Focus) -> Vec<Styled> {
        if !self.paired {
            let side = if row.new.is_some() { Side::New } else { Side::Old };
            return self.column(row, side, focus.cursor.is_some(), focus);
        }
        let [old, new] = [Side::Old, Side::New]
            .map(|side| self.column(row, side, focus.cursor == Some(side), focus));
        let blank = Styled::default().pad(self.column_width());
        let divider = Styled::new("│", self.dressing.theme.faint);
        let pairs =
            old.into_iter().zip_longest(new).map(|pair| pair.or(blank.clone(), blank.clone()));
        pairs.map(|(old, new)| old.then(&divider).then(&new)).collect()
    }

    /// One line of one file, with its margin, wrapped.
    fn column(&mut self, row: CodeRow, side: Side, pointed: bool, focus: Focus) -> Vec<Styled> {
        let Some(line) = row.line(side) else { return Vec::new() };
        let theme = self.dressing.theme;
        let changed = row.hunk.map(|_| theme.changed(side));
        let base = match changed {
            _ if focus.selected => theme.selected,
            Some(changed) => changed.line,
            None if pointed => theme.bar,
            None => theme.text,
        };
        let (tint, ink) = changed.map_or((theme.text, theme.faint), |it| (it.margin, it.sign));
        let sign = changed.map_or(" ", |_| if side == Side::Old { "-" } else { "+" });
        let pointer = self.pointer(pointed, focus);
        let first = pointer.clone().then(&self.numbers(row, line, pointed)).with(sign, ink);
        let further = pointer.pad(self.margin() - 2).with("↪", ink);
        let [first, further] = [first, further].map(|it| it.on(tint).with(" ", theme.text));

        let text = self.text(row, line);
        let indent = text.as_str().len() - text.as_str().trim_start_matches(' ').len();
        let parts = text.wrap_hanging(self.code_width(), indent.min(self.code_width() / 3));
        let margins = std::iter::once(first).chain(std::iter::repeat(further));
        let width = self.column_width();
        margins.zip(parts).map(|(margin, part)| margin.then(&part).pad(width).on(base)).collect()
    }

    fn pointer(&self, pointed: bool, focus: Focus) -> Styled {
        let otherwise = if focus.selected { "┃" } else { " " };
        Styled::new(if pointed { "▌" } else { otherwise }, self.dressing.theme.accent)
    }

    fn numbers(&self, row: CodeRow, line: Line, pointed: bool) -> Styled {
        let (theme, digits) = (self.dressing.theme, self.digits());
        let number = |number: Option<u32>| format!("{:>digits$}", number.iter().join(""));
        let numbers = match self.has_two_numbers() {
            true => format!("{} {}", number(row.old), number(row.new)),
            false => number(Some(line.1)),
        };
        let style = match row.hunk {
            _ if pointed => theme.key,
            Some(_) => theme.muted,
            None => theme.faint,
        };
        let added = row.hunk.is_some() && line.0 == Side::New;
        let uncovered = added && self.dressing.uncovered.is_some_and(|it| it.contains(&line.1));
        Styled::new(numbers, style).with(if uncovered { "░" } else { " " }, theme.warning)
    }

    fn text(&mut self, row: CodeRow, line: Line) -> Styled {
        let Some(excerpt) = self.diff.excerpt(line.0) else { return Styled::default() };
        let (theme, whole) = (self.dressing.theme, self.diff.text(line));
        let window = self.details.window(self.diff, row.hunk, line);
        let text = &whole[window.clone()];
        let start = excerpt.source.span(line.1).start + window.start;
        let from = |start: usize, range: &Range<usize>| {
            range.start.saturating_sub(start)..range.end.saturating_sub(start)
        };
        self.dressing.workshop.want_colours(excerpt, line.1, Need::Now);
        self.dressing.workshop.want_colours(excerpt, line.1 + LOOK_AHEAD, Need::Soon);
        let colours = self.dressing.workshop.colours(excerpt, line.1, &(start..start + text.len()));
        let colours = colours.iter().map(|(range, kind)| (from(start, range), theme.syntax(*kind)));
        let words = self.details.words(self.diff, row.hunk, line).iter();
        let words = words.map(|range| (from(window.start, range), theme.changed(line.0).word));
        let found = self.dressing.needle.iter().flat_map(|needle| needle.find_all(text));
        let code = code::paint(text, colours.chain(words).chain(found.map(|it| (it, theme.found))));
        let remark = theme.warning.italic();
        let unshown = |bytes: usize| match bytes {
            0 => Styled::default(),
            _ => Styled::new(format!(" ⋯ {bytes} more bytes ⋯ "), remark),
        };
        let code = unshown(window.start).then(&code).then(&unshown(whole.len() - window.end));
        code.with(self.ending(row, line).unwrap_or_default(), remark)
    }

    /// What to say about the end of a changed line, where it is not like the others.
    fn ending(&self, row: CodeRow, line: Line) -> Option<&'static str> {
        let ending = |(side, number): Line| {
            let source = &self.diff.excerpt(side)?.source;
            Some(source.line_with_ending(number).len() - source.line(number).len())
        };
        let (removed, added) = self.diff.halves(row.hunk?);
        let other_side = if line.0 == Side::Old { Side::New } else { Side::Old };
        let other = opposite(removed, added, line).unwrap_or((other_side, 1));
        match (ending(line)?, ending(other)) {
            (0, _) => Some(" ‹no final newline›"),
            (1, Some(2)) => Some(" ‹LF›"),
            (2, Some(1)) => Some(" ‹CRLF›"),
            _ => None,
        }
    }

    fn digits(&self) -> usize {
        let last = |side| Some(self.diff.excerpt(side)?.ranges.last()?.last);
        last(Side::Old).max(last(Side::New)).unwrap_or(0).max(100).ilog10() as usize + 1
    }

    fn has_two_numbers(&self) -> bool {
        !self.paired && self.width >= TWO_NUMBERS_FROM && self.diff.has_two_sides()
    }

    /// The pointer, the numbers and the sign.
    fn margin(&self) -> usize {
        1 + (self.digits() + 1) * (1 + usize::from(self.has_two_numbers())) + 2
    }

    fn column_width(&self) -> usize {
        if self.paired { self.width.saturating_sub(1) / 2 } else { self.width }
    }

    fn code_width(&self) -> usize {
        self.column_width().saturating_sub(self.margin()).max(2)
    }
}
