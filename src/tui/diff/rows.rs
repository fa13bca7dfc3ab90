//! Decides what each row of a diff holds. The unified and side-by-side forms share these rows.

use std::ops::Range;
use std::sync::Arc;

use ratatui::style::Style;
use rustc_hash::FxHashMap;

use crate::domain::diff::{Comparison, DiffLine, Excerpt};
use crate::domain::unit::Side;
use crate::tui::paint::Styled;

/// Unchanged lines that stay in view on each side of a change or a note.
const CONTEXT: usize = 4;
/// A shorter stretch is quicker to pass over than to unfold.
const SHORTEST_FOLD: usize = 12;

/// A line of the old or the new file.
pub type Line = (Side, u32);

pub struct Diff {
    pub comparison: Comparison,
    pub lines: Vec<DiffLine>,
    /// Each run of changed lines, as indexes into `lines`.
    pub hunks: Vec<Range<usize>>,
}

impl Diff {
    pub fn new(comparison: Comparison) -> Arc<Self> {
        let lines = if comparison.old == comparison.new {
            let lines = comparison.new.iter().flat_map(Excerpt::lines);
            lines.map(|line| DiffLine::Same { old: line, new: line }).collect()
        } else {
            comparison.lines()
        };
        let mut hunks: Vec<Range<usize>> = Vec::new();
        for (index, _) in lines.iter().enumerate().filter(|(_, line)| is_changed(**line)) {
            match hunks.last_mut() {
                Some(hunk) if hunk.end == index => hunk.end += 1,
                _ => hunks.push(index..index + 1),
            }
        }
        Arc::new(Self { comparison, lines, hunks })
    }

    pub fn excerpt(&self, side: Side) -> Option<&Excerpt> {
        excerpt(&self.comparison, side)
    }

    /// Whether there is an old and a new version, and they differ.
    pub fn has_two_sides(&self) -> bool {
        self.comparison.old.is_some() && self.comparison.new.is_some() && !self.hunks.is_empty()
    }

    pub fn text(&self, (side, line): Line) -> &[u8] {
        self.excerpt(side).map_or(&[], |excerpt| excerpt.source.line(line))
    }

    /// The removed and the added lines of a hunk.
    pub fn halves(&self, hunk: u32) -> (&[DiffLine], &[DiffLine]) {
        let lines = &self.lines[self.hunks[hunk as usize].clone()];
        lines.split_at(lines.partition_point(|line| matches!(line, DiffLine::Removed(_))))
    }

    /// The index in `lines` of a line of either file.
    pub fn index_of(&self, (side, line): Line) -> Option<usize> {
        self.excerpt(side).filter(|excerpt| excerpt.contains(line))?;
        self.lines.iter().position(|candidate| number(*candidate, side) == Some(line))
    }
}

pub fn excerpt(comparison: &Comparison, side: Side) -> Option<&Excerpt> {
    match side {
        Side::Old => comparison.old.as_ref(),
        Side::New => comparison.new.as_ref(),
    }
}

/// The text of each of its ranges.
pub fn stretches(excerpt: &Excerpt) -> impl Iterator<Item = &[u8]> {
    let Excerpt { source, ranges, .. } = excerpt;
    ranges
        .iter()
        .filter_map(|it| source.bytes().get(source.span(it.first).start..source.span(it.last).end))
}

pub fn number(line: DiffLine, side: Side) -> Option<u32> {
    match (line, side) {
        (DiffLine::Same { old, .. } | DiffLine::Removed(old), Side::Old) => Some(old),
        (DiffLine::Same { new, .. } | DiffLine::Added(new), Side::New) => Some(new),
        _ => None,
    }
}

fn is_changed(line: DiffLine) -> bool {
    !matches!(line, DiffLine::Same { .. })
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
        number.map(|number| (side, number))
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
        self.code().is_some_and(|code| code.line(line.0) == Some(line))
    }
}

/// `unfolded` holds indexes into the diff's lines.
pub fn build<K>(
    diff: &Diff,
    notes: &[Note<K>],
    unfolded: &[Range<usize>],
    paired: bool,
) -> Vec<Row> {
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
            builder.last = [None; 2];
            at = fold.end;
        } else if let DiffLine::Same { old, new } = *line {
            builder.code(CodeRow { old: Some(old), new: Some(new), hunk: None });
            at += 1;
        } else {
            builder.hunk(diff, hunk, paired);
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
    /// The latest line of the old file and of the new.
    last: [Option<u32>; 2],
}

impl Builder {
    fn hunk(&mut self, diff: &Diff, index: u32, paired: bool) {
        let (removed, added) = diff.halves(index);
        let added_from = if paired { 0 } else { removed.len() };
        for at in 0..removed.len().max(added_from + added.len()) {
            let old = removed.get(at).and_then(|line| number(*line, Side::Old));
            let new = at.checked_sub(added_from).and_then(|at| number(*added.get(at)?, Side::New));
            self.code(CodeRow { old, new, hunk: Some(index) });
        }
    }

    fn code(&mut self, row: CodeRow) {
        let skipped = |last: Option<u32>, line: Option<u32>| line?.checked_sub(last? + 1);
        let gap = skipped(self.last[1], row.new).or_else(|| skipped(self.last[0], row.old));
        if let Some(gap @ 1..) = gap {
            self.rows.push(Row::Gap(gap));
            self.last = [None; 2];
        }
        self.last = [row.old.or(self.last[0]), row.new.or(self.last[1])];
        self.rows.push(Row::Code(row));
        if !self.notes.is_empty() {
            let notes = row.lines().filter_map(|line| self.notes.remove(&line)).flatten();
            self.rows.extend(notes.map(Row::Note));
        }
    }
}
