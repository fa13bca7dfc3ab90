//! A diff with a cursor and a selection: what it holds, and what the cursor is on.

mod moves;
mod progress;
mod ruler;
mod viewport;

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use self::progress::Progress;
use self::ruler::Offset;
use self::viewport::Viewport;
use super::code::WINDOW_BYTES;
use super::details::Details;
use super::lines::{Diff, Line, excerpt};
use super::rows::{self, CodeRow, Form, Note, Row};
use crate::domain::diff::Comparison;
use crate::domain::source::LineRange;
use crate::domain::unit::Side;

pub struct DiffPane<K> {
    diff: Arc<Diff>,
    notes: Vec<Note<K>>,
    /// Indexes into the diff's lines.
    unfolded: Vec<Range<usize>>,
    form: Form,
    rows: Vec<Row>,
    details: Details,
    cursor: usize,
    side: Side,
    /// The row at the other end of the selection.
    anchor: Option<usize>,
    /// Lines that still look selected, while a comment on them is being written.
    held: Option<(Side, LineRange)>,
    viewport: Viewport,
    progress: Progress,
}

impl<K: PartialEq> DiffPane<K> {
    /// `pinned` is never folded.
    pub fn new(diff: Arc<Diff>, notes: Vec<Note<K>>, pinned: Option<Line>) -> Self {
        let pinned = pinned.and_then(|line| diff.index_of(line)).unwrap_or(0);
        let unfolded = if diff.hunks.is_empty() { 0..diff.lines.len() } else { pinned..pinned + 1 };
        let unfolded = vec![unfolded];
        let rows = rows::build(&diff, &notes, &unfolded, Form::Unified);
        Self {
            cursor: opening_row(&diff, &rows).unwrap_or(0),
            diff,
            notes,
            unfolded,
            form: Form::Unified,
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
        self.rows = rows::build(&self.diff, &self.notes, &self.unfolded, self.form);
        self.cursor = cursor.and_then(|line| self.row_of(line)).unwrap_or(0);
        self.side = cursor.map_or(self.side, |line| line.side);
        self.viewport.top = Offset::at(top.and_then(|line| self.row_of(line)).unwrap_or(0));
        self.anchor = None;
        self.held = None;
        self.progress.up_to = 0;
        self.viewport.lines.clear();
    }

    fn row_of(&self, line: Line) -> Option<usize> {
        self.rows.iter().position(|row| row.has(line))
    }

    /// The line on a row, or else the nearest one above it.
    fn line_near(&self, row: usize) -> Option<Line> {
        let (above, below) = self.rows.split_at((row + 1).min(self.rows.len()));
        let code = above.iter().rev().chain(below).find_map(|row| row.code())?;
        let preferred = code.line(self.side).filter(|_| self.form == Form::SideBySide);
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
        let cursor = self.line()?;
        let rows = self.selected().and_then(|rows| self.rows.get(rows)).unwrap_or_default();
        let rows = || rows.iter().filter_map(|row| row.code());
        let changed = |side| rows().any(|row| row.hunk.is_some() && row.line(side).is_some());
        let side = if self.anchor.is_none() || self.form == Form::SideBySide {
            cursor.side
        } else if changed(Side::Old) && !changed(Side::New) {
            Side::Old
        } else {
            Side::New
        };
        let mut lines = rows().filter_map(|row| Some(row.line(side)?.number));
        let first = lines.next().unwrap_or(cursor.number);
        Some((side, LineRange::new(first, lines.next_back().unwrap_or(first))))
    }

    fn selected(&self) -> Option<Range<usize>> {
        self.anchor.map(|anchor| anchor.min(self.cursor)..anchor.max(self.cursor) + 1)
    }

    /// Exactly the lines that a comment or a copy takes.
    fn highlighted(&self) -> Option<(Side, LineRange)> {
        if self.is_selecting() { self.selection() } else { self.held }
    }

    pub fn is_selecting(&self) -> bool {
        self.anchor.is_some()
    }

    pub fn end_selection(&mut self) {
        self.anchor = None;
    }

    /// Ends the selection, but leaves it in view until the cursor moves or the notes change.
    pub fn hold_selection(&mut self) {
        self.held = self.highlighted();
        self.anchor = None;
    }

    /// Where the cursor's line is in another version of this diff: on the nearest line that reads
    /// the same and is about as far into the excerpt.
    pub fn line_in(&self, other: &Comparison) -> Option<Line> {
        let Line { side, number: line } = self.line()?;
        let (here, there) = (self.diff.excerpt(side)?, excerpt(other, side)?);
        let expected =
            (line + there.ranges.first()?.first).saturating_sub(here.ranges.first()?.first);
        let text = here.source.line(line);
        let alike = there.lines().filter(|it| there.source.line(*it) == text);
        let nearest = alike.min_by_key(|it| it.abs_diff(expected));
        Some(Line { side, number: nearest.unwrap_or(expected) })
    }

    /// Whether the line under the cursor is too long to show at once.
    pub fn is_on_overlong_line(&self) -> bool {
        self.line().is_some_and(|line| self.is_overlong(line))
    }

    fn is_overlong(&self, line: Line) -> bool {
        self.diff.text(line).len() > WINDOW_BYTES
    }

    pub fn is_on_fold(&self) -> bool {
        matches!(self.rows.get(self.cursor), Some(Row::Fold { .. }))
    }

    pub fn is_on_gap(&self) -> bool {
        matches!(self.rows.get(self.cursor), Some(Row::Gap(_)))
    }

    /// The note under the cursor, or else those of the line under it.
    pub fn notes_here(&self) -> impl Iterator<Item = &K> {
        let on_code = self.rows.get(self.cursor).is_some_and(|row| row.code().is_some());
        let rows =
            if on_code { self.cursor + 1..self.rows.len() } else { self.cursor..self.cursor + 1 };
        rows.map_while(|row| self.note_on(row))
    }

    /// The notes whose end is on screen, the nearest to the cursor first.
    pub fn notes_in_view(&self) -> impl Iterator<Item = &K> {
        let rows =
            self.viewport.lines.iter().filter(|line| line.ends_row).map(|line| line.offset.row);
        let notes = rows.filter_map(|row| Some((row.abs_diff(self.cursor), self.note_on(row)?)));
        notes.sorted_by_key(|(distance, _)| *distance).map(|(_, key)| key)
    }

    fn note_on(&self, row: usize) -> Option<&K> {
        let Row::Note(index) = self.rows.get(row)? else { return None };
        Some(&self.notes.get(*index)?.key)
    }
}

/// The first added line, or else the first removed one. A blank line is the last choice.
fn opening_row(diff: &Diff, rows: &[Row]) -> Option<usize> {
    let first_with_text = |side| {
        let has_text = |line| !diff.text(line).trim_ascii().is_empty();
        let is_wanted = |it: CodeRow| it.hunk.is_some() && it.line(side).is_some_and(has_text);
        rows.iter().position(|row| row.code().is_some_and(is_wanted))
    };
    first_with_text(Side::New)
        .or_else(|| first_with_text(Side::Old))
        .or_else(|| rows.iter().position(|row| row.hunk().is_some()))
}
