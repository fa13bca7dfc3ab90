//! What stands at the left of a line of code: the pointer, its numbers and its sign.

use itertools::Itertools;

use super::{Focus, Layout};
use crate::domain::unit::Side;
use crate::tui::diff::lines::Line;
use crate::tui::diff::rows::{CodeRow, Form};
use crate::tui::paint::Styled;

/// A narrower pane has one column of line numbers.
const TWO_NUMBERS_FROM: usize = 90;
/// So that the code starts in the same column in most units.
const FEWEST_DIGITS: usize = 3;
const POINTER_WIDTH: usize = 1;
/// The sign, and a space.
const SIGN_WIDTH: usize = 2;

impl<K> Layout<'_, '_, K> {
    /// The gutter of a line, and then that of each row that it wraps onto.
    pub(super) fn gutters(
        &self,
        row: CodeRow,
        line: Line,
        focus: Focus,
    ) -> impl Iterator<Item = Styled> {
        let theme = self.styling.theme;
        let changed = theme.changed(line.side);
        let (sign, ink, tint) = match (row.hunk, line.side) {
            (None, _) => (" ", theme.faint, theme.text),
            (Some(_), Side::Old) => ("-", changed.sign, changed.margin),
            (Some(_), Side::New) => ("+", changed.sign, changed.margin),
        };
        let finish =
            move |start: Styled, sign| start.with(sign, ink).on(tint).with(" ", theme.text);
        let first = finish(self.pointer(focus).then(&self.numbers(row, line, focus)), sign);
        let further =
            move || finish(self.pointer(focus).pad(self.gutter_width() - SIGN_WIDTH), "↪");
        std::iter::once(first).chain(std::iter::repeat_with(further))
    }

    pub(super) fn pointer(&self, focus: Focus) -> Styled {
        let pointer = match focus {
            Focus { cursor: Some(_), .. } => "▌",
            Focus { selected: Some(_), .. } => "┃",
            _ => " ",
        };
        Styled::new(pointer, self.styling.theme.accent)
    }

    pub(super) fn gutter_width(&self) -> usize {
        let columns = if self.has_two_numbers() { 2 } else { 1 };
        POINTER_WIDTH + columns * (self.digits() + 1) + SIGN_WIDTH
    }

    fn numbers(&self, row: CodeRow, line: Line, focus: Focus) -> Styled {
        let (theme, digits) = (self.styling.theme, self.digits());
        let column = |number: Option<u32>| format!("{:>digits$}", number.iter().join(""));
        let numbers = if self.has_two_numbers() {
            format!("{} {}", column(row.old), column(row.new))
        } else {
            column(Some(line.number))
        };
        let style = match (focus.cursor, row.hunk) {
            (Some(_), _) => theme.key,
            (None, Some(_)) => theme.muted,
            (None, None) => theme.faint,
        };
        let is_added = row.hunk.is_some() && line.side == Side::New;
        let is_uncovered =
            is_added && self.styling.uncovered.is_some_and(|lines| lines.contains(&line.number));
        Styled::new(numbers, style).with(if is_uncovered { "░" } else { " " }, theme.warning)
    }

    fn digits(&self) -> usize {
        let last = |side| Some(self.diff.excerpt(side)?.ranges.last()?.last);
        let highest = last(Side::Old).max(last(Side::New)).unwrap_or(0);
        (highest.max(1).ilog10() as usize + 1).max(FEWEST_DIGITS)
    }

    fn has_two_numbers(&self) -> bool {
        self.form == Form::Unified && self.width >= TWO_NUMBERS_FROM && self.diff.has_two_sides()
    }
}
