//! Moves the cursor of a diff: by key, by mouse, to a line and to a match.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::DiffPane;
use super::viewport::{Motion, Viewport};
use crate::domain::unit::Side;
use crate::tui::actions::Action;
use crate::tui::diff::lines::Line;
use crate::tui::diff::needle::Needle;
use crate::tui::diff::rows::{Form, Row};
use crate::tui::direction::Direction;

const WHEEL_LINES: isize = 3;

impl<K: PartialEq> DiffPane<K> {
    /// False if the action means nothing here, or there is nowhere to go.
    pub fn act(&mut self, action: Action) -> bool {
        let (cursor, page) = (self.cursor, self.viewport.stride());
        match action {
            Action::Down if self.viewport.cuts_end_of(cursor) => {
                self.place(cursor, Motion::Scroll(1));
            }
            Action::Up if self.viewport.cuts_start_of(cursor) => {
                self.place(cursor, Motion::Scroll(-1));
            }
            Action::Down => self.place(cursor + 1, Motion::FollowCursor),
            Action::Up => self.place(cursor.saturating_sub(1), Motion::FollowCursor),
            Action::Top => self.place(0, Motion::FollowCursor),
            Action::Bottom => self.place(usize::MAX, Motion::FollowCursor),
            Action::PageDown => {
                self.place(cursor.saturating_add_signed(page), Motion::Scroll(page));
            }
            Action::PageUp => {
                self.place(cursor.saturating_add_signed(-page), Motion::Scroll(-page));
            }
            Action::Left if self.form == Form::SideBySide => self.side = Side::Old,
            Action::Right if self.form == Form::SideBySide => self.side = Side::New,
            Action::Select | Action::Cancel if self.is_selecting() => self.end_selection(),
            Action::Select => self.anchor = Some(cursor),
            Action::NextChange => return self.go_to_hunk(Direction::Forward),
            Action::PreviousChange => return self.go_to_hunk(Direction::Backward),
            Action::Open => return self.open(),
            _ => return false,
        }
        true
    }

    fn go_to_hunk(&mut self, direction: Direction) -> bool {
        let starts_hunk = |row: &usize| {
            let above = self.rows[..*row].iter().rev().find_map(|row| row.code());
            self.rows[*row].hunk().is_some_and(|hunk| above.is_none_or(|it| it.hunk != Some(hunk)))
        };
        let Some(row) = direction.beyond(self.cursor, self.rows.len()).find(starts_hunk) else {
            return false;
        };
        self.place(row, Motion::Land);
        true
    }

    /// Puts the cursor on a line, unfolding it if need be. False if the diff does not have it.
    pub fn go_to(&mut self, line: Line) -> bool {
        let Some(index) = self.diff.index_of(line) else { return false };
        if self.row_of(line).is_none() {
            self.unfolded.push(index..index + 1);
            self.rebuild();
        }
        self.side = line.side;
        self.place(self.row_of(line).unwrap_or(0), Motion::Land);
        true
    }

    /// Goes to the nearest line beyond the cursor that holds `needle`. False if there is none.
    pub fn find_next(&mut self, needle: &Needle, direction: Direction) -> bool {
        match self.line().and_then(|line| self.diff.index_of(line)) {
            Some(here) => self.find(needle, direction.beyond(here, self.diff.lines.len())),
            None => self.find_first(needle, direction),
        }
    }

    /// Searches from the end at which a search in this direction enters the diff.
    pub fn find_first(&mut self, needle: &Needle, direction: Direction) -> bool {
        self.find(needle, direction.across(self.diff.lines.len()))
    }

    fn find(&mut self, needle: &Needle, indexes: impl Iterator<Item = usize>) -> bool {
        let lines = indexes.map(|index| self.diff.lines[index]);
        let mut lines = lines.filter_map(|it| Line::of(it, Side::New).or(Line::of(it, Side::Old)));
        let Some(line) = lines.find(|line| needle.is_in(self.diff.text(*line))) else {
            return false;
        };
        self.details.turn_to(&self.diff, line, needle);
        self.go_to(line)
    }

    /// Opens a fold, or turns to the next part of an overlong line. False on any other row.
    fn open(&mut self) -> bool {
        let row = self.cursor;
        match self.rows.get(row).copied() {
            Some(Row::Fold { start, end }) => {
                self.unfolded.push(start as usize..end as usize);
                self.rebuild();
                self.place(row, Motion::FollowCursor);
            }
            Some(Row::Code(code)) if code.lines().any(|line| self.is_overlong(line)) => {
                code.lines().for_each(|line| self.details.turn(&self.diff, code.hunk, line));
                self.place(row, Motion::TurnPage);
            }
            _ => return false,
        }
        true
    }

    pub(super) fn place(&mut self, row: usize, motion: Motion) {
        self.held = None;
        self.cursor = row.min(self.rows.len().saturating_sub(1));
        self.viewport.motion = motion;
    }

    /// The wheel scrolls, a click moves the cursor or opens a fold, and a drag selects.
    pub fn mouse(&mut self, mouse: MouseEvent) -> bool {
        let Viewport { area, lines, .. } = &self.viewport;
        if !area.contains(Position::new(mouse.column, mouse.row)) {
            return false;
        }
        let pointed = lines.get(usize::from(mouse.row - area.y)).or(lines.last());
        let row = pointed.map_or(0, |line| line.offset.row);
        match mouse.kind {
            MouseEventKind::ScrollDown => self.place(self.cursor, Motion::Scroll(WHEEL_LINES)),
            MouseEventKind::ScrollUp => self.place(self.cursor, Motion::Scroll(-WHEEL_LINES)),
            MouseEventKind::Down(MouseButton::Left) => {
                let is_left = mouse.column < area.x + area.width / 2;
                self.side = if is_left { Side::Old } else { Side::New };
                self.end_selection();
                self.place(row, Motion::Stay);
                if self.is_on_fold() {
                    self.open();
                }
            }
            MouseEventKind::Drag(MouseButton::Left) => {
                self.anchor.get_or_insert(self.cursor);
                self.place(row, Motion::Stay);
            }
            _ => return false,
        }
        true
    }
}
