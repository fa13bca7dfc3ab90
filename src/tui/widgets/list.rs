//! A cursor and a viewport over any number of entries. Only those in view are asked for.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use crate::tui::actions::Action;
use crate::tui::direction::Direction;
use crate::tui::paint::{Canvas, Styled};
use crate::tui::theme::Theme;

/// Entries that are kept in view around the cursor.
const MARGIN: usize = 2;
const WHEEL_STEP: isize = 2;

#[derive(Debug, Default)]
pub struct List {
    length: usize,
    cursor: usize,
    top: usize,
    area: Rect,
    /// For each row of the area, the entry that is on it.
    rows: Vec<usize>,
    /// The mouse has moved the viewport or the cursor, so the one does not follow the other.
    is_detached: bool,
    /// Something other than the entry under the cursor is being shown.
    pub hides_cursor: bool,
}

impl List {
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn select(&mut self, index: usize) {
        self.cursor = index.min(self.length.saturating_sub(1));
        self.is_detached = false;
    }

    /// Selects the nearest entry in a direction that is wanted. False if there is none.
    pub fn step_to(&mut self, direction: Direction, wanted: impl Fn(usize) -> bool) -> bool {
        let found = direction.beyond(self.cursor, self.length).find(|index| wanted(*index));
        if let Some(index) = found {
            self.select(index);
        }
        found.is_some()
    }

    pub fn set_length(&mut self, length: usize) {
        self.length = length;
        self.cursor = self.cursor.min(length.saturating_sub(1));
    }

    /// `height_of` gives the rows that an entry takes, which is at least one.
    pub fn arrange(&mut self, area: Rect, length: usize, height_of: impl Fn(usize) -> usize) {
        self.area = area;
        self.set_length(length);
        self.rows.clear();
        let Some(last) = length.checked_sub(1) else { return };
        let height = usize::from(area.height);
        let top_for_bottom = |bottom: usize| {
            let mut taken = 0;
            let fitting = (0..=bottom).rev().take_while(|index| {
                taken += height_of(*index);
                taken <= height
            });
            fitting.last().unwrap_or(bottom)
        };
        if !self.is_detached {
            let margin = MARGIN.min((height / height_of(self.cursor)).saturating_sub(1) / 2);
            let least = top_for_bottom(last.min(self.cursor + margin)).min(self.cursor);
            self.top = self.top.min(self.cursor.saturating_sub(margin)).max(least);
        }
        self.top = self.top.min(top_for_bottom(last));
        let rows_of = |index| std::iter::repeat_n(index, height_of(index));
        self.rows.extend((self.top..length).flat_map(rows_of).take(height));
    }

    /// How many entries are in view.
    fn page(&self) -> usize {
        self.rows.last().map_or(1, |bottom| bottom + 1 - self.rows[0])
    }

    /// False for an action that does not move through a list.
    pub fn act(&mut self, action: Action) -> bool {
        self.select(match action {
            Action::Down | Action::Next => self.cursor + 1,
            Action::Up | Action::Previous => self.cursor.saturating_sub(1),
            Action::PageDown => self.cursor + self.page(),
            Action::PageUp => self.cursor.saturating_sub(self.page()),
            Action::Top => 0,
            Action::Bottom => self.length,
            _ => return false,
        });
        true
    }

    /// The wheel scrolls. A click selects an entry, and only that returns true.
    pub fn mouse(&mut self, mouse: MouseEvent) -> bool {
        if !self.area.contains(Position::new(mouse.column, mouse.row)) {
            return false;
        }
        if let Some(step) = wheel(mouse) {
            self.top = self.top.saturating_add_signed(step);
            self.is_detached = true;
        }
        match self.rows.get(usize::from(mouse.row - self.area.y)) {
            Some(&index) if is_click(mouse) => {
                self.select(index);
                self.is_detached = true;
                true
            }
            _ => false,
        }
    }

    /// `entry` gives the lines of an entry, from its index and the width that they may take.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        theme: &Theme,
        entry: impl Fn(usize, usize) -> Vec<Styled>,
    ) {
        let width = usize::from(self.area.width);
        let room = width.saturating_sub(2);
        let mut rows = self.area.rows();
        for run in self.rows.chunk_by(|a, b| a == b) {
            let is_selected = run[0] == self.cursor && !self.hides_cursor;
            let pointer = Styled::new(if is_selected { "▌" } else { " " }, theme.accent);
            let base = if is_selected { theme.selected } else { theme.text };
            let mut lines = entry(run[0], room).into_iter();
            for row in rows.by_ref().take(run.len()) {
                let line = lines.next().unwrap_or_default().cut(room);
                canvas.line(row, &pointer.clone().then(&line).pad(width).on(base));
            }
        }
    }
}

pub fn is_click(mouse: MouseEvent) -> bool {
    mouse.kind == MouseEventKind::Down(MouseButton::Left)
}

/// How far a turn of the wheel moves, if that is what the mouse did.
pub fn wheel(mouse: MouseEvent) -> Option<isize> {
    match mouse.kind {
        MouseEventKind::ScrollDown => Some(WHEEL_STEP),
        MouseEventKind::ScrollUp => Some(-WHEEL_STEP),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cursor_is_in_view_whatever_the_heights() {
        for height in 2..12 {
            let mut list = List::default();
            list.set_length(30);
            for index in (0..30).chain((0..30).rev()) {
                list.select(index);
                list.arrange(Rect::new(0, 0, 10, height), 30, |index| 1 + index % 3 / 2);
                let rows = list.rows.iter().filter(|row| **row == index).count();
                assert_eq!(rows, 1 + index % 3 / 2, "entry {index} in {height} rows");
            }
        }
    }
}
