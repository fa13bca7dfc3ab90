//! A diff with a cursor and a selection: what it holds, and what the cursor is on.

mod moves;
mod progress;
mod ruler;
mod viewport;

use std::ops::Range;
use std::sync::Arc;

use self::progress::Progress;
use self::ruler::Spot;
use self::viewport::Viewport;
use super::code::WINDOW_BYTES;
use super::details::Details;
use super::rows::{self, CodeRow, Diff, Line, Note, Row};
use crate::domain::diff::Comparison;
use crate::domain::source::LineRange;
use crate::domain::unit::Side;

pub struct DiffPane<K> {
    diff: Arc<Diff>,
    notes: Vec<Note<K>>,
    /// Indexes into the diff's lines.
    unfolded: Vec<Range<usize>>,
    /// Removed and added lines are side by side.
    paired: bool,
    rows: Vec<Row>,
    details: Details,
    cursor: usize,
    side: Side,
    /// The row at the other end of the selection.
    anchor: Option<usize>,
    /// Rows that still look selected.
    held: Option<Range<usize>>,
    viewport: Viewport,
    progress: Progress,
}

impl<K: PartialEq> DiffPane<K> {
    /// Opens at the first added line, or else the first removed one, passing over blank lines
    /// if there are others. `pinned` is never folded.
    pub fn new(diff: Arc<Diff>, notes: Vec<Note<K>>, pinned: Option<Line>) -> Self {
        let pinned = pinned.and_then(|line| diff.index_of(line)).unwrap_or(0);
        let unfolded = if diff.hunks.is_empty() { 0..diff.lines.len() } else { pinned..pinned + 1 };
        let unfolded = vec![unfolded];
        let rows = rows::build(&diff, &notes, &unfolded, false);
        let first_with_text = |side| {
            let has_text = |line| !diff.text(line).trim_ascii().is_empty();
            let is_wanted = |it: CodeRow| it.hunk.is_some() && it.line(side).is_some_and(has_text);
            rows.iter().position(|row| row.code().is_some_and(is_wanted))
        };
        let first = [Side::New, Side::Old].into_iter().find_map(first_with_text);
        let first = first.or_else(|| rows.iter().position(|row| row.hunk().is_some()));
        Self {
            cursor: first.unwrap_or(0),
            diff,
            notes,
            unfolded,
            paired: false,
            rows,
            details: Details::default(),
            side: Side::New,
            anchor: None,
            held: None,
            viewport: Viewport::default(),
            progress: Progress::default(),
        }
    }

    pub fn diff(&self) -> &Arc<Diff> {
        &self.diff
    }

    pub fn set_notes(&mut self, notes: Vec<Note<K>>) {
        if notes != self.notes {
            let places = |notes: &[Note<K>]| notes.iter().map(|it| it.after).collect::<Vec<_>>();
            let moved = places(&notes) != places(&self.notes);
            self.notes = notes;
            if moved {
                self.rebuild();
            }
        }
    }

    pub fn unfold_all(&mut self) {
        self.unfolded.push(0..self.diff.lines.len());
        if self.rows.iter().any(|row| matches!(row, Row::Fold { .. })) {
            self.rebuild();
        }
    }

    /// Builds the rows anew, and keeps the cursor and the viewport on the same code.
    fn rebuild(&mut self) {
        let cursor = self.line_near(self.cursor);
        let top = self.line_near(self.viewport.top.row).filter(|_| self.viewport.top.row > 0);
        self.rows = rows::build(&self.diff, &self.notes, &self.unfolded, self.paired);
        self.cursor = cursor.and_then(|line| self.row_of(line)).unwrap_or(0);
        self.side = cursor.map_or(self.side, |(side, _)| side);
        self.viewport.top = Spot::at(top.and_then(|line| self.row_of(line)).unwrap_or(0));
        (self.anchor, self.held, self.progress.up_to) = (None, None, 0);
        self.viewport.lines.clear();
    }

    fn row_of(&self, line: Line) -> Option<usize> {
        self.rows.iter().position(|row| row.has(line))
    }

    /// The line on a row, or else the nearest one above it.
    fn line_near(&self, row: usize) -> Option<Line> {
        let (above, below) = self.rows.split_at((row + 1).min(self.rows.len()));
        let code = above.iter().rev().chain(below).find_map(|row| row.code())?;
        let preferred = code.line(self.side).filter(|_| self.paired);
        preferred.or_else(|| code.lines().next())
    }

    /// The line under the cursor, or the one that the note under the cursor is about.
    pub fn line(&self) -> Option<Line> {
        self.line_near(self.cursor)
    }

    /// The line of the new file that is nearest to the cursor.
    pub fn new_line(&self) -> Option<u32> {
        let (above, below) = self.rows.split_at(self.cursor.min(self.rows.len()));
        below.iter().chain(above.iter().rev()).find_map(|row| row.code()?.new)
    }

    /// The selected lines, or else the one under the cursor. They count in the new file, unless
    /// only removed lines are changed in the selection, or the cursor is in the old column.
    pub fn selection(&self) -> Option<(Side, LineRange)> {
        let (side, line) = self.line()?;
        let rows = self.selected().and_then(|rows| self.rows.get(rows)).unwrap_or_default();
        let rows = || rows.iter().filter_map(|row| row.code());
        let changed = |side| rows().any(|row| row.hunk.is_some() && row.line(side).is_some());
        let side = match self.anchor {
            Some(_) if !self.paired && changed(Side::Old) && !changed(Side::New) => Side::Old,
            Some(_) if !self.paired => Side::New,
            _ => side,
        };
        let mut lines = rows().filter_map(|row| Some(row.line(side)?.1));
        let first = lines.next().unwrap_or(line);
        Some((side, LineRange::new(first, lines.next_back().unwrap_or(first))))
    }

    fn selected(&self) -> Option<Range<usize>> {
        self.anchor.map(|anchor| anchor.min(self.cursor)..anchor.max(self.cursor) + 1)
    }

    pub fn is_selecting(&self) -> bool {
        self.anchor.is_some()
    }

    pub fn end_selection(&mut self) {
        self.anchor = None;
    }

    /// Ends the selection, but leaves it in view until the cursor moves or the notes change.
    pub fn hold_selection(&mut self) {
        self.held = self.selected();
        self.anchor = None;
    }

    /// Where the cursor's line is in another version of this diff: on the nearest line that reads
    /// the same and is about as far into the excerpt.
    pub fn line_in(&self, other: &Comparison) -> Option<Line> {
        let (side, line) = self.line()?;
        let (here, there) = (self.diff.excerpt(side)?, rows::excerpt(other, side)?);
        let expected =
            (line + there.ranges.first()?.first).saturating_sub(here.ranges.first()?.first);
        let text = here.source.line(line);
        let alike = there.lines().filter(|it| there.source.line(*it) == text);
        let nearest = alike.min_by_key(|it| it.abs_diff(expected));
        Some((side, nearest.unwrap_or(expected)))
    }

    /// Whether the line under the cursor is too long to show at once.
    pub fn is_on_overlong_line(&self) -> bool {
        self.line().is_some_and(|line| self.diff.text(line).len() > WINDOW_BYTES)
    }

    pub fn is_on_fold(&self) -> bool {
        matches!(self.rows.get(self.cursor), Some(Row::Fold { .. }))
    }

    /// The note under the cursor, or else those of the line under it.
    pub fn notes_here(&self) -> impl Iterator<Item = &K> {
        let on_code = self.rows.get(self.cursor).is_some_and(|row| row.code().is_some());
        let (first, most) = if on_code { (self.cursor + 1, usize::MAX) } else { (self.cursor, 1) };
        self.rows.iter().skip(first).take(most).map_while(|row| match row {
            Row::Note(index) => self.notes.get(*index).map(|note| &note.key),
            _ => None,
        })
    }
}
