//! Puts lines, rules and frames into the cells of one frame, clipped to it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Style};

use super::Styled;

const WIDEST_NOTICE: usize = 72;

pub struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) caret: Option<Position>,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer) -> Self {
        Self { buffer, caret: None }
    }

    /// Where the terminal's own cursor goes, which is where an input method shows its candidates.
    pub fn caret(&self) -> Option<Position> {
        self.caret
    }

    /// Draws on the first row of `area`, over the background that is there.
    pub fn line(&mut self, area: Rect, line: &Styled) {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return;
        }
        let mut x = area.x;
        for glyph in line.glyphs().filter(|glyph| glyph.cells > 0) {
            if glyph.cells > usize::from(area.right() - x) {
                break;
            }
            let style = line.style_at(glyph.at);
            for covered in 0..glyph.cells {
                let symbol = if covered == 0 { glyph.text } else { " " };
                self.buffer[(x, area.y)].set_symbol(symbol).set_style(style);
                x += 1;
            }
        }
    }

    /// As many lines as fit, from the top of `area`.
    pub fn lines<'b>(&mut self, area: Rect, lines: impl IntoIterator<Item = &'b Styled>) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }

    /// For a pane with nothing in it: says so in its middle.
    pub fn notice(&mut self, area: Rect, lines: &[Styled]) {
        let width = usize::from(area.width.saturating_sub(2)).min(WIDEST_NOTICE);
        let lines: Vec<_> = lines.iter().flat_map(|line| line.wrap(width)).collect();
        for (row, line) in centred(area, area.width.into(), lines.len()).rows().zip(&lines) {
            self.line(centred(row, line.width(), 1), line);
        }
    }

    pub fn fill(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// Gives the colours of `paper` to all that was drawn in the terminal's own.
    pub fn underlay(&mut self, paper: Style) {
        let or = |own, paper: Option<Color>| paper.filter(|_| own == Color::Reset).unwrap_or(own);
        for cell in &mut self.buffer.content {
            cell.fg = or(cell.fg, paper.fg);
            cell.bg = or(cell.bg, paper.bg);
        }
    }

    /// Replaces every cell of `area` with `symbol`.
    pub fn tile(&mut self, area: Rect, symbol: char, style: Style) {
        let symbol = Styled::new(symbol.to_string(), style);
        for position in area.intersection(self.buffer.area).positions() {
            self.buffer[position].reset();
            self.buffer[position].set_symbol(symbol.as_str()).set_style(style);
        }
    }

    /// A vertical line, joined to a rule above it.
    pub fn divider(&mut self, area: Rect, style: Style) {
        self.tile(area, '│', style);
        let above = area.y.checked_sub(1).and_then(|y| self.buffer.cell_mut((area.x, y)));
        if let Some(rule) = above.filter(|cell| cell.symbol() == "─" && !area.is_empty()) {
            rule.set_symbol("┬");
        }
    }

    /// An empty box with a title. What goes in it belongs in [`inset`] of the same area.
    pub fn frame(&mut self, area: Rect, title: &Styled, border: Style) {
        // A wide character that starts just left of the box would cover its edge.
        for y in area.top()..area.bottom() {
            let cell = area.x.checked_sub(1).and_then(|x| self.buffer.cell_mut((x, y)));
            if let Some(cell) = cell.filter(|cell| Styled::new(cell.symbol(), border).width() > 1) {
                cell.set_symbol(" ");
            }
        }
        self.tile(area, '│', border);
        self.tile(area.inner(Margin::new(1, 0)), ' ', Style::new());
        let across = "─".repeat(area.width.saturating_sub(2).into());
        let last = area.height.saturating_sub(1);
        self.line(area, &Styled::new(format!("╭{across}╮"), border));
        self.line(row(area, last), &Styled::new(format!("╰{across}╯"), border));
        let title = title.clone().cut(title_room(area));
        let title = Styled::new(" ", border).then(&title).with(" ", border);
        self.line(area.inner(Margin::new(2, 0)), &title);
    }
}

/// The inside of a frame.
pub fn inset(area: Rect) -> Rect {
    area.inner(Margin::new(2, 1))
}

/// The cells that a frame has for its title.
pub fn title_room(area: Rect) -> usize {
    area.width.saturating_sub("╭─  ─╮".chars().count() as u16).into()
}

/// One row of `area`, or nothing past its end.
pub fn row(area: Rect, index: u16) -> Rect {
    split_top(split_top(area, index).1, 1).0
}

/// The first `rows` rows, and the rest.
pub fn split_top(area: Rect, rows: u16) -> (Rect, Rect) {
    let rows = rows.min(area.height);
    (Rect { height: rows, ..area }, Rect { y: area.y + rows, height: area.height - rows, ..area })
}

/// All but the last `rows` rows, and those.
pub fn split_bottom(area: Rect, rows: u16) -> (Rect, Rect) {
    split_top(area, area.height.saturating_sub(rows))
}

/// The first `columns` columns, and the rest.
pub fn split_left(area: Rect, columns: u16) -> (Rect, Rect) {
    let width = columns.min(area.width);
    (Rect { width, ..area }, Rect { x: area.x + width, width: area.width - width, ..area })
}

/// At most this size, in the middle of `area`.
pub fn centred(area: Rect, width: usize, height: usize) -> Rect {
    let width = width.min(area.width.into()) as u16;
    let height = height.min(area.height.into()) as u16;
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}
