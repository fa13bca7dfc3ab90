//! Divides a view into a list and the detail of its selected entry.

use ratatui::layout::Rect;

use crate::tui::paint::{Canvas, split_left, split_top};
use crate::tui::theme::Theme;

/// On a narrower screen the list goes above the detail, so that code keeps the whole width.
const BESIDE_FROM: u16 = 100;
/// On a lower screen there is room for the detail alone.
const ABOVE_FROM: u16 = 10;

#[derive(Debug, Clone, Copy, Default)]
pub struct Panes {
    pub list: Rect,
    pub detail: Rect,
    divider: Rect,
}

impl Panes {
    /// A list above the detail takes no more rows than it has `entries`.
    pub fn new(area: Rect, entries: usize, zoomed: bool) -> Self {
        Self::with_rows(area, entries.min((area.height / 4).into()), zoomed)
    }

    /// For a list that matters as much as its detail.
    pub fn halves(area: Rect, entries: usize, zoomed: bool) -> Self {
        Self::with_rows(area, entries.min((area.height / 2).into()), zoomed)
    }

    fn with_rows(area: Rect, rows: usize, zoomed: bool) -> Self {
        if zoomed || (area.width < BESIDE_FROM && area.height < ABOVE_FROM) {
            return Self { detail: area, ..Self::default() };
        }
        if area.width < BESIDE_FROM {
            let (list, detail) = split_top(area, rows as u16);
            return Self { list, detail, ..Self::default() };
        }
        let (list, rest) = split_left(area, (area.width / 10 * 3).clamp(32, 54));
        let (divider, detail) = split_left(rest, 1);
        Self { list, detail, divider }
    }

    /// A list beside the detail is narrow and tall, so each entry takes two rows.
    pub fn entry_height(&self) -> usize {
        if self.divider.is_empty() { 1 } else { 2 }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, theme: &Theme) {
        canvas.divider(self.divider, theme.faint);
    }
}
