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
/// The share of the width that a list beside the detail takes.
const LIST_TENTHS: u16 = 3;
const NARROWEST_LIST: u16 = 32;
const WIDEST_LIST: u16 = 54;

#[derive(Debug, Clone, Copy, Default)]
pub struct Panes {
    pub list: Rect,
    pub detail: Rect,
    divider: Rect,
}

/// What the two panes ask for.
#[derive(Debug, Clone, Copy, Default)]
pub struct Needs {
    /// A list above the detail takes no more rows than this.
    pub entries: usize,
    pub tall_list: bool,
    pub no_list: bool,
    pub two_columns: bool,
}

impl Panes {
    pub fn new(area: Rect, needs: Needs) -> Self {
        let beside_from = if needs.two_columns { BESIDE_TWO_COLUMNS_FROM } else { BESIDE_FROM };
        if needs.no_list || (area.width < beside_from && area.height < ABOVE_FROM) {
            return Self { detail: area, ..Self::default() };
        }
        if area.width < beside_from {
            let most = area.height / if needs.tall_list { 2 } else { 4 };
            let (list, detail) = split_top(area, needs.entries.min(most.into()) as u16);
            return Self { list, detail, ..Self::default() };
        }
        let width = (area.width / 10 * LIST_TENTHS).clamp(NARROWEST_LIST, WIDEST_LIST);
        let (list, rest) = split_left(area, width);
        let (divider, detail) = split_left(rest, 1);
        Self { list, detail, divider }
    }

    pub fn is_list_above(&self) -> bool {
        self.divider.is_empty() && !self.list.is_empty()
    }

    /// A list beside the detail is narrow and tall, so each entry takes two rows.
    pub fn entry_height(&self) -> usize {
        if self.divider.is_empty() { 1 } else { 2 }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, theme: &Theme) {
        canvas.divider(self.divider, theme.faint);
    }
}
