//! Decides what each row of a diff holds. The unified and side-by-side forms share these rows.

use std::ops::Range;

use itertools::Itertools;
use ratatui::style::Style;
use rustc_hash::FxHashMap;

use super::lines::{Diff, Line};
use crate::domain::diff::DiffLine;
use crate::domain::unit::Side;
use crate::tui::paint::Styled;

/// Unchanged lines that stay in view on each side of a change or a note.
const CONTEXT: usize = 4;
/// A shorter stretch is quicker to pass over than to unfold.
const SHORTEST_FOLD: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Unified,
    SideBySide,
}

/// Words that stand between the lines of a diff: a comment, a finding, a remark.
#[derive(Debug, Clone, PartialEq)]
pub struct Note<K> {
    /// How its owner knows it.
    pub key: K,
    /// It stands at the top without one, or when the diff does not have that line.
    pub after: Option<Line>,
    pub border: Style,
    pub paragraphs: Vec<Styled>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Code(CodeRow),
    /// Unchanged lines that are out of sight, as indexes into the diff's lines.
    Fold {
        start: u32,
        end: u32,
    },
    /// This many lines of the file belong to other units.
    Gap(u32),
    Note(usize),
}

/// An unchanged line has both numbers. A changed one has both only when shown side by side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CodeRow {
    pub old: Option<u32>,
    pub new: Option<u32>,
    pub hunk: Option<u32>,
}

impl CodeRow {
    pub fn line(self, side: Side) -> Option<Line> {
        let number = if side == Side::Old { self.old } else { self.new };
        number.map(|number| Line { side, number })
    }

    /// The new line first.
    pub fn lines(self) -> impl Iterator<Item = Line> {
        self.line(Side::New).into_iter().chain(self.line(Side::Old))
    }
}

impl Row {
    pub fn code(self) -> Option<CodeRow> {
        if let Self::Code(code) = self { Some(code) } else { None }
    }

    pub fn hunk(self) -> Option<u32> {
        self.code()?.hunk
    }

    pub fn has(self, line: Line) -> bool {
        self.code().is_some_and(|code| code.line(line.side) == Some(line))
    }
}

/// `unfolded` holds indexes into the diff's lines.
pub fn build<K>(diff: &Diff, notes: &[Note<K>], unfolded: &[Range<usize>], form: Form) -> Vec<Row> {
    let mut builder = Builder::default();
    let mut kept: Vec<_> = diff.hunks.iter().chain(unfolded).cloned().collect();
    for (index, note) in notes.iter().enumerate() {
        match note.after.and_then(|line| Some((line, diff.index_of(line)?))) {
            Some((line, at)) => {
                builder.notes.entry(line).or_default().push(index);
                kept.push(at..at + 1);
            }
            None => builder.rows.push(Row::Note(index)),
        }
    }
    let mut folds = folds(kept, diff.lines.len()).into_iter().peekable();
    let (mut at, mut hunk) = (0, 0);
    while let Some(line) = diff.lines.get(at) {
        if let Some(fold) = folds.next_if(|fold| fold.start == at) {
            builder.rows.push(Row::Fold { start: fold.start as u32, end: fold.end as u32 });
            builder.last = Numbers::default();
            at = fold.end;
        } else if let DiffLine::Same { old, new } = *line {
            builder.code(CodeRow { old: Some(old), new: Some(new), hunk: None });
            at += 1;
        } else {
            builder.hunk(diff, hunk, form);
            at = diff.hunks[hunk as usize].end;
            hunk += 1;
        }
    }
    builder.rows
}

/// The stretches of `0..length` that are long, and far from all that is `kept`.
fn folds(mut kept: Vec<Range<usize>>, length: usize) -> Vec<Range<usize>> {
    kept.sort_by_key(|range| range.start);
    let mut folds = Vec::new();
    let mut start = 0;
    for range in kept {
        folds.push(start..range.start.saturating_sub(CONTEXT));
        start = start.max(range.end.saturating_add(CONTEXT));
    }
    folds.push(start..length);
    folds.retain(|fold| fold.len() >= SHORTEST_FOLD);
    folds
}

#[derive(Default)]
struct Builder {
    rows: Vec<Row>,
    notes: FxHashMap<Line, Vec<usize>>,
    last: Numbers,
}

/// The latest line of each file, since the last break in the rows.
#[derive(Default)]
struct Numbers {
    old: Option<u32>,
    new: Option<u32>,
}

impl Builder {
    fn hunk(&mut self, diff: &Diff, index: u32, form: Form) {
        let hunk = diff.hunk(index);
        let numbers = |side| hunk.lines(side).map(|line| line.number);
        let row = |old, new| CodeRow { old, new, hunk: Some(index) };
        if form == Form::SideBySide {
            for pair in numbers(Side::Old).zip_longest(numbers(Side::New)) {
                let (old, new) = pair.left_and_right();
                self.code(row(old, new));
            }
        } else {
            numbers(Side::Old).for_each(|old| self.code(row(Some(old), None)));
            numbers(Side::New).for_each(|new| self.code(row(None, Some(new))));
        }
    }

    fn code(&mut self, row: CodeRow) {
        let skipped = |last: Option<u32>, line: Option<u32>| line?.checked_sub(last? + 1);
        let gap = skipped(self.last.new, row.new).or_else(|| skipped(self.last.old, row.old));
        if let Some(gap @ 1..) = gap {
            self.rows.push(Row::Gap(gap));
            self.last = Numbers::default();
        }
        self.last = Numbers { old: row.old.or(self.last.old), new: row.new.or(self.last.new) };
        self.rows.push(Row::Code(row));
        if !self.notes.is_empty() {
            let notes = row.lines().filter_map(|line| self.notes.remove(&line)).flatten();
            self.rows.extend(notes.map(Row::Note));
        }
    }
}
