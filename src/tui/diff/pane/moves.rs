//! Moves the cursor of a diff: by key, by mouse, to a line and to a match.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::DiffPane;
use super::viewport::Motion;
use crate::domain::unit::Side;
use crate::tui::actions::Action;
use crate::tui::diff::code::Needle;
use crate::tui::diff::rows::{self, Line, Row};

const WHEEL_LINES: isize = 3;

impl<K: PartialEq> DiffPane<K> {
    /// False if the action means nothing here, or there is nowhere to go.
    pub fn act(&mut self, action: Action) -> bool {
        let (cursor, page) = (self.cursor, self.viewport.stride());
        match action {
            Action::Down if self.viewport.cuts_end_of(cursor) => {
                self.place(cursor, Motion::Scroll(1))
            }
            Action::Up if self.viewport.cuts_start_of(cursor) => {
                self.place(cursor, Motion::Scroll(-1))
            }
            Action::Down => self.place(cursor + 1, Motion::FollowCursor),
            Action::Up => self.place(cursor.saturating_sub(1), Motion::FollowCursor),
            Action::Top => self.place(0, Motion::FollowCursor),
            Action::Bottom => self.place(usize::MAX, Motion::FollowCursor),
            Action::PageDown => {
                self.place(cursor.saturating_add_signed(page), Motion::Scroll(page))
            }
            Action::PageUp => {
                self.place(cursor.saturating_add_signed(-page), Motion::Scroll(-page))
            }
            Action::NextChange => self.go_to_hunk(cursor + 1..self.rows.len()),
            Action::PreviousChange => self.go_to_hunk((0..cursor).rev()),
            Action::Left | Action::Right if self.paired => {
                self.side = if action == Action::Left { Side::Old } else { Side::New };
                true
            }
            Action::Select => {
                self.anchor = self.anchor.xor(Some(cursor));
                true
            }
            Action::Cancel => self.anchor.take().is_some(),
            Action::Open => self.open(),
            _ => false,
        }
    }

    /// Goes to the first of these rows that starts a hunk.
    fn go_to_hunk(&mut self, mut rows: impl Iterator<Item = usize>) -> bool {
        let starts_hunk = |row: &usize| {
            let above = self.rows[..*row].iter().rev().find_map(|row| row.code());
            self.rows[*row].hunk().is_some_and(|hunk| above.is_none_or(|it| it.hunk != Some(hunk)))
        };
        rows.find(starts_hunk).is_some_and(|row| self.place(row, Motion::Land))
    }

    /// Puts the cursor on a line, unfolding it if need be. False if the diff does not have it.
    pub fn go_to(&mut self, line: Line) -> bool {
        let Some(index) = self.diff.index_of(line) else { return false };
        if self.row_of(line).is_none() {
            self.unfolded.push(index..index + 1);
            self.rebuild();
        }
        self.side = line.0;
        self.place(self.row_of(line).unwrap_or(0), Motion::Land)
    }

    /// Goes to the next or previous line that holds `needle`: from the cursor, or else from the
    /// end at which such a search enters the diff.
    pub fn find(&mut self, needle: &Needle, forward: bool, from_cursor: bool) -> bool {
        let here = self.line().filter(|_| from_cursor).and_then(|line| self.diff.index_of(line));
        let hit = |index: usize| {
            let mut lines = [Side::New, Side::Old].into_iter();
            let line =
                lines.find_map(|side| Some((side, rows::number(self.diff.lines[index], side)?)));
            line.filter(|line| needle.is_in(self.diff.text(*line)))
        };
        let found = match forward {
            true => (here.map_or(0, |here| here + 1)..self.diff.lines.len()).find_map(hit),
            false => (0..here.unwrap_or(self.diff.lines.len())).rev().find_map(hit),
        };
        found.inspect(|line| self.details.turn_to(&self.diff, *line, needle));
        found.is_some_and(|line| self.go_to(line))
    }

    fn open(&mut self) -> bool {
        match self.rows.get(self.cursor).copied() {
            Some(Row::Fold { start, end }) => {
                let row = self.cursor;
                self.unfolded.push(start as usize..end as usize);
                self.rebuild();
                self.place(row, Motion::FollowCursor)
            }
            Some(Row::Code(code)) => {
                let turned =
                    code.lines().filter(|it| self.details.turn(&self.diff, code.hunk, *it));
                turned.count() > 0 && self.place(self.cursor, Motion::TurnPage)
            }
            _ => false,
        }
    }

    pub(super) fn place(&mut self, row: usize, motion: Motion) -> bool {
        self.held = None;
        (self.cursor, self.viewport.motion) = (row.min(self.rows.len().saturating_sub(1)), motion);
        true
    }

    /// The wheel scrolls, a click moves the cursor or opens a fold, and a drag selects.
    pub fn mouse(&mut self, mouse: MouseEvent) -> bool {
        let inside = self.viewport.area.contains(Position::new(mouse.column, mouse.row));
        let pointed =
            self.viewport.lines.get(usize::from(mouse.row.saturating_sub(self.viewport.area.y)));
        let row = pointed.or(self.viewport.lines.last()).map_or(0, |line| line.spot.row);
        match mouse.kind {
            _ if !inside => false,
            MouseEventKind::ScrollDown => self.place(self.cursor, Motion::Scroll(WHEEL_LINES)),
            MouseEventKind::ScrollUp => self.place(self.cursor, Motion::Scroll(-WHEEL_LINES)),
            MouseEventKind::Down(MouseButton::Left) => {
                let left = mouse.column < self.viewport.area.x + self.viewport.area.width / 2;
                (self.side, self.anchor) = (if left { Side::Old } else { Side::New }, None);
                self.place(row, Motion::Stay) && (!self.is_on_fold() || self.open())
            }
            MouseEventKind::Drag(MouseButton::Left) => {
                self.anchor.get_or_insert(self.cursor);
                self.place(row, Motion::Stay)
            }
            _ => false,
        }
    }
}
