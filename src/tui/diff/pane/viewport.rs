//! Decides which rows of a diff are in view, and lays out those alone.

use std::ops::RangeInclusive;

use ratatui::layout::Rect;
use rustc_hash::FxHashMap;

use super::DiffPane;
use super::ruler::{Offset, Ruler};
use crate::domain::unit::Side;
use crate::tui::diff::layout::{Focus, Layout, Styling};
use crate::tui::diff::rows::{Form, Row};
use crate::tui::paint::{Canvas, Styled};

/// Lines that are kept in view around the cursor.
const MARGIN: usize = 3;
/// A narrower pane has no room for two columns.
const TWO_COLUMNS_FROM: u16 = 60;

#[derive(Default)]
pub struct Viewport {
    pub area: Rect,
    pub top: Offset,
    pub motion: Motion,
    pub lines: Vec<Visible>,
}

/// How the viewport is to move when it is next arranged, which is when heights are known.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Motion {
    Stay,
    FollowCursor,
    /// Show the cursor's hunk from its start, if the cursor is then still in view.
    #[default]
    Land,
    /// Move by this many lines, and take the cursor along.
    Scroll(isize),
    /// Put the start of the cursor's row near the top.
    TurnPage,
}

pub struct Visible {
    pub offset: Offset,
    pub ends_row: bool,
    text: Styled,
}

impl Viewport {
    /// A page, less the lines that two pages share.
    pub fn stride(&self) -> isize {
        (self.area.height as isize - 2).max(1)
    }

    pub fn cuts_start_of(&self, row: usize) -> bool {
        self.top.row == row && self.top.skip > 0
    }

    pub fn cuts_end_of(&self, row: usize) -> bool {
        self.lines.last().is_some_and(|line| line.offset.row == row && !line.ends_row)
    }

    /// Carries out the motion, and returns the row nearest to `cursor` that is then in view.
    fn settle(
        &mut self,
        rows: &[Row],
        cursor: usize,
        height_of: impl FnMut(usize) -> usize,
    ) -> usize {
        let mut ruler = Ruler { rows: rows.len(), page: self.area.height.max(1).into(), height_of };
        // The lines that are shown above where the reading goes on.
        let lead = MARGIN.min(ruler.page / 5) as isize;
        let top = match std::mem::replace(&mut self.motion, Motion::Stay) {
            Motion::Stay => self.top,
            Motion::FollowCursor => ruler.showing(self.top, cursor, MARGIN),
            Motion::Scroll(lines) => ruler.moved(self.top, lines),
            Motion::TurnPage => {
                let goes_on = *hunk_around(rows, cursor, 1).start() < cursor;
                let top =
                    ruler.moved(Offset::at(cursor), if goes_on { -lead.min(1) } else { -lead });
                ruler.showing(top, cursor, 0)
            }
            Motion::Land => {
                let (first, last) = hunk_around(rows, cursor, ruler.page).into_inner();
                let is_in_view = self.top <= Offset::at(first) && ruler.bottom(self.top).row > last;
                let lead = if first < last { lead } else { ruler.page as isize / 3 };
                let top = if is_in_view { self.top } else { ruler.moved(Offset::at(first), -lead) };
                ruler.showing(top, cursor, 0)
            }
        };
        self.top = ruler.filled(top);
        cursor.clamp(self.top.row, ruler.bottom(self.top).row)
    }
}

/// The rows of the hunk that `row` is in, looking no further than `reach`.
fn hunk_around(rows: &[Row], row: usize, reach: usize) -> RangeInclusive<usize> {
    let Some(hunk) = rows.get(row).and_then(|row| row.hunk()) else { return row..=row };
    let within = |row: &&Row| matches!(row, Row::Note(_)) || row.hunk() == Some(hunk);
    let above = rows[..row].iter().rev().take(reach).take_while(within).count();
    let below = rows[row + 1..].iter().take(reach).take_while(within).count();
    row - above..=row + below
}

impl<K: PartialEq> DiffPane<K> {
    /// Settles the viewport, and lays out the rows that are in it.
    pub fn arrange(&mut self, area: Rect, styling: &mut Styling<'_>) {
        let has_two_columns =
            styling.side_by_side && self.diff.has_two_sides() && area.width >= TWO_COLUMNS_FROM;
        self.fit(area, if has_two_columns { Form::SideBySide } else { Form::Unified });
        let side = self.line().map_or(Side::New, |line| line.side);
        let highlighted = self.highlighted();
        let Self { diff, notes, details, rows, viewport, .. } = self;

        let mut layout =
            Layout { diff, notes, details, styling, width: area.width.into(), form: self.form };
        let mut heights = FxHashMap::default();
        let height_of = |row| *heights.entry(row).or_insert_with(|| layout.height(rows[row]));
        self.cursor = viewport.settle(rows, self.cursor, height_of);
        let laid_out = rows.iter().enumerate().skip(viewport.top.row).flat_map(|(row, content)| {
            let cursor = (row == self.cursor).then_some(side);
            let selected = highlighted.and_then(|(side, lines)| {
                lines.contains(content.code()?.line(side)?.number).then_some(side)
            });
            let lines = layout.lines(*content, Focus { cursor, selected });
            let height = lines.len();
            lines.into_iter().enumerate().map(move |(skip, text)| Visible {
                offset: Offset { row, skip },
                ends_row: skip + 1 == height,
                text,
            })
        });
        viewport.lines = laid_out.skip(viewport.top.skip).take(area.height.into()).collect();
    }

    fn fit(&mut self, area: Rect, form: Form) {
        let is_reshaped = form != self.form || area != self.viewport.area;
        if is_reshaped && self.viewport.motion == Motion::Stay {
            self.viewport.motion = Motion::FollowCursor;
        }
        self.viewport.area = area;
        if form != self.form {
            self.side = self.line().map_or(Side::New, |line| line.side);
            self.form = form;
            self.rebuild();
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.lines(self.viewport.area, self.viewport.lines.iter().map(|line| &line.text));
    }

    /// Whether there are rows below the viewport.
    pub fn continues(&self) -> bool {
        self.viewport
            .lines
            .last()
            .is_some_and(|it| !it.ends_row || it.offset.row + 1 < self.rows.len())
    }
}
