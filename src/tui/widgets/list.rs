//! A cursor and a viewport over any number of entries. Only those in view are asked for.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use crate::tui::actions::Action;
use crate::tui::paint::{Canvas, Styled};
use crate::tui::theme::Theme;

/// Entries that are kept in view around the cursor.
const MARGIN: usize = 2;

#[derive(Debug, Default)]
pub struct List {
    length: usize,
    cursor: usize,
    top: usize,
    area: Rect,
    entry_height: usize,
    /// The wheel has taken the viewport away from the cursor.
    wandering: bool,
    /// Something other than the entry under the cursor is being shown, so none is highlighted.
    pub resting: bool,
}

impl List {
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn entry_height(&self) -> usize {
        self.entry_height
    }

    pub fn select(&mut self, index: usize) {
        (self.cursor, self.wandering) = (index.min(self.length.saturating_sub(1)), false);
    }

    pub fn set_length(&mut self, length: usize) {
        self.length = length;
        self.cursor = self.cursor.min(length.saturating_sub(1));
    }

    /// Each entry takes `entry_height` rows of `area`.
    pub fn arrange(&mut self, area: Rect, length: usize, entry_height: usize) {
        (self.area, self.entry_height) = (area, entry_height);
        self.set_length(length);
        let page = self.page();
        if !self.wandering {
            let margin = MARGIN.min((page - 1) / 2);
            let highest = (self.cursor + margin + 1).saturating_sub(page);
            self.top = self.top.clamp(highest, self.cursor.saturating_sub(margin));
        }
        self.top = self.top.min(length.saturating_sub(page));
    }

    fn page(&self) -> usize {
        (usize::from(self.area.height) / self.entry_height.max(1)).max(1)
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
            (self.top, self.wandering) = (self.top.saturating_add_signed(step), true);
        }
        let index = self.top + usize::from(mouse.row - self.area.y) / self.entry_height.max(1);
        let clicked = mouse.kind == MouseEventKind::Down(MouseButton::Left) && index < self.length;
        if clicked {
            (self.cursor, self.wandering) = (index, true);
        }
        clicked
    }

    /// `entry` gives the lines of an entry, from its index and the width that they may take.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        theme: &Theme,
        entry: impl Fn(usize, usize) -> Vec<Styled>,
    ) {
        let width = usize::from(self.area.width);
        let mut rows = self.area.rows();
        for index in (self.top..self.length).take(self.page() + 1) {
            let (pointer, base) = if index == self.cursor && !self.resting {
                ("▌", theme.selected)
            } else {
                (" ", theme.text)
            };
            let mut lines = entry(index, width.saturating_sub(2)).into_iter();
            for row in rows.by_ref().take(self.entry_height) {
                let line = lines.next().unwrap_or_default().cut(width.saturating_sub(2));
                canvas
                    .line(row, &Styled::new(pointer, theme.accent).then(&line).pad(width).on(base));
            }
        }
    }
}

/// How far a turn of the wheel moves, if that is what the mouse did.
pub fn wheel(mouse: MouseEvent) -> Option<isize> {
    match mouse.kind {
        MouseEventKind::ScrollDown => Some(2),
        MouseEventKind::ScrollUp => Some(-2),
        _ => None,
    }
}
