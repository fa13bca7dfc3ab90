//! Divides a view into a list and the detail of its selected entry.

use ratatui::layout::Rect;

use crate::tui::paint::{Canvas, split_left, split_top};
use crate::tui::theme::Theme;

/// On a narrower screen the list goes above the detail, so that code keeps the whole width.
const BESIDE_FROM: u16 = 100;
/// The same, for a detail that has two columns.
const BESIDE_TWO_COLUMNS_FROM: u16 = 170;
/// On a lower screen there is room for the detail alone.
const ABOVE_FROM: u16 = 10;

#[derive(Debug, Clone, Copy, Default)]
pub struct Panes {
    pub list: Rect,
    pub detail: Rect,
    divider: Rect,
}

/// What asks for more room than usual.
#[derive(Debug, Clone, Copy, Default)]
pub struct Claims {
    pub tall_list: bool,
    pub two_columns: bool,
    /// The detail has all of it.
    pub zoomed: bool,
}

impl Panes {
    /// A list above the detail takes no more rows than it has `entries`.
    pub fn new(area: Rect, entries: usize, zoomed: bool) -> Self {
        Self::with(Claims { zoomed, ..Claims::default() }, area, entries)
    }

    pub fn with(claims: Claims, area: Rect, entries: usize) -> Self {
        let beside_from = if claims.two_columns { BESIDE_TWO_COLUMNS_FROM } else { BESIDE_FROM };
        if claims.zoomed || (area.width < beside_from && area.height < ABOVE_FROM) {
            return Self { detail: area, ..Self::default() };
        }
        if area.width < beside_from {
            let most = area.height / if claims.tall_list { 2 } else { 4 };
            let (list, detail) = split_top(area, entries.min(most.into()) as u16);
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
