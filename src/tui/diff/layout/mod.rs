//! Lays out one row of a diff as the lines of the screen that it takes.

mod gutter;
mod text;

use std::collections::BTreeSet;

use itertools::Itertools;

use super::colours::Colours;
use super::details::Details;
use super::lines::Diff;
use super::needle::Needle;
use super::rows::{CodeRow, Form, Note, Row};
use crate::domain::text::count;
use crate::domain::unit::Side;
use crate::tui::paint::Styled;
use crate::tui::theme::Theme;

/// Longer lines of prose are hard to read.
const WIDEST_NOTE: usize = 100;
/// The edge at the left of a note, and a cell that is kept free at its right.
const NOTE_FRAME: usize = 3;

/// What a diff is drawn with.
pub struct Styling<'a> {
    pub theme: &'a Theme,
    pub colours: &'a mut Colours,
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
    /// The side on which its line is selected.
    pub selected: Option<Side>,
}

impl Focus {
    /// As it is for one of two columns.
    fn on(self, side: Side) -> Self {
        let here = |it: Option<Side>| it.filter(|it| *it == side);
        Self { cursor: here(self.cursor), selected: here(self.selected) }
    }
}

pub struct Layout<'a, 'b, K> {
    pub diff: &'a Diff,
    pub notes: &'a [Note<K>],
    pub details: &'a mut Details,
    pub styling: &'a mut Styling<'b>,
    pub width: usize,
    pub form: Form,
}

impl<K> Layout<'_, '_, K> {
    /// Most rows are short and plain, and need not be laid out to be measured.
    pub fn height(&mut self, row: Row) -> usize {
        let room = self.code_width();
        let is_plain = |code: CodeRow, line| {
            let text = self.diff.text(line);
            text.len() <= room
                && text.iter().all(|byte| matches!(byte, b' '..=b'~'))
                && self.unseen_differences(code, line).next().is_none()
        };
        match row {
            Row::Code(code) if code.lines().all(|line| is_plain(code, line)) => 1,
            _ => self.lines(row, Focus::default()).len(),
        }
    }

    pub fn lines(&mut self, row: Row, focus: Focus) -> Vec<Styled> {
        let theme = self.styling.theme;
        let aside = |text: String| vec![Styled::new(text, theme.muted)];
        let lines = match row {
            Row::Code(code) => return self.code(code, focus),
            Row::Fold { start, end } => aside(format!("▸ {} unchanged lines", end - start)),
            Row::Gap(lines) => {
                aside(format!("⋯ {} outside this unit", count(lines as usize, "line")))
            }
            Row::Note(index) => self.note(&self.notes[index]),
        };
        let gutter = self.pointer(focus).pad(self.gutter_width());
        let base = if focus.cursor.is_some() { theme.bar } else { theme.text };
        lines.iter().map(|line| gutter.clone().then(line).pad(self.width).on(base)).collect()
    }

    fn note(&self, note: &Note<K>) -> Vec<Styled> {
        let is_at_right =
            self.form == Form::SideBySide && note.after.is_some_and(|line| line.side == Side::New);
        let indent = if is_at_right { self.column_width() + 1 } else { 0 };
        let room = self.width.saturating_sub(indent + self.gutter_width() + NOTE_FRAME);
        let wrapped = note.paragraphs.iter().flat_map(|it| it.wrap(room.min(WIDEST_NOTE)));
        let lines = wrapped.collect_vec();
        let with_edge = |(index, line): (usize, &Styled)| {
            let edge = match index {
                last if last + 1 == lines.len() => "╰ ",
                0 => "╭ ",
                _ => "│ ",
            };
            Styled::blank(indent).with(edge, note.border).then(line)
        };
        lines.iter().enumerate().map(with_edge).collect()
    }

    fn code(&mut self, row: CodeRow, focus: Focus) -> Vec<Styled> {
        if self.form == Form::Unified {
            let side = if row.new.is_some() { Side::New } else { Side::Old };
            return self.column(row, side, focus);
        }
        let [old, new] = [Side::Old, Side::New].map(|side| self.column(row, side, focus.on(side)));
        let blank = Styled::blank(self.column_width());
        let divider = Styled::new("│", self.styling.theme.faint);
        let pairs =
            old.into_iter().zip_longest(new).map(|pair| pair.or(blank.clone(), blank.clone()));
        pairs.map(|(old, new)| old.then(&divider).then(&new)).collect()
    }

    /// One line of one file, with its gutter, wrapped.
    fn column(&mut self, row: CodeRow, side: Side, focus: Focus) -> Vec<Styled> {
        let Some(line) = row.line(side) else { return Vec::new() };
        let theme = self.styling.theme;
        let base = match row.hunk {
            _ if focus.selected.is_some() => theme.selected,
            Some(_) if self.diff.has_two_sides() => theme.changed(side).line,
            Some(_) => theme.changed(side).sheet,
            None if focus.cursor.is_some() => theme.bar,
            None => theme.text,
        };
        let text = self.text(row, line);
        let indent = text.as_str().len() - text.as_str().trim_start_matches(' ').len();
        let parts = text.wrap_hanging(self.code_width(), indent.min(self.code_width() / 3));
        let width = self.column_width();
        let lines = parts.iter().zip(self.gutters(row, line, focus));
        lines.map(|(part, gutter)| gutter.then(part).pad(width).on(base)).collect()
    }

    fn column_width(&self) -> usize {
        match self.form {
            Form::Unified => self.width,
            Form::SideBySide => self.width.saturating_sub(1) / 2,
        }
    }

    /// At least one wide character fits.
    fn code_width(&self) -> usize {
        self.column_width().saturating_sub(self.gutter_width()).max(2)
    }
}
