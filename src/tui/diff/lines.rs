//! The lines of a comparison in the order of a unified diff, and the ways to name one of them.

use std::ops::Range;
use std::sync::Arc;

use crate::domain::diff::{Comparison, DiffLine, Excerpt};
use crate::domain::digest::Digest;
use crate::domain::path::RepoPath;
use crate::domain::source::LineRange;
use crate::domain::unit::Side;

/// A line of the old or the new file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Line {
    pub side: Side,
    pub number: u32,
}

impl Line {
    pub fn in_new(number: u32) -> Self {
        Self { side: Side::New, number }
    }

    /// None for a line that only the other side has.
    pub fn of(line: DiffLine, side: Side) -> Option<Self> {
        let number = match (line, side) {
            (DiffLine::Same { old, .. } | DiffLine::Removed(old), Side::Old) => old,
            (DiffLine::Same { new, .. } | DiffLine::Added(new), Side::New) => new,
            _ => return None,
        };
        Some(Self { side, number })
    }
}

pub struct Diff {
    pub comparison: Comparison,
    pub lines: Vec<DiffLine>,
    /// Each run of changed lines, as indexes into `lines`.
    pub hunks: Vec<Range<usize>>,
}

/// The two halves of a run of changed lines.
#[derive(Clone, Copy)]
pub struct Hunk<'a> {
    pub removed: &'a [DiffLine],
    pub added: &'a [DiffLine],
}

impl Diff {
    pub fn new(comparison: Comparison) -> Arc<Self> {
        let lines = if comparison.old == comparison.new {
            let lines = comparison.new.iter().flat_map(Excerpt::lines);
            lines.map(|line| DiffLine::Same { old: line, new: line }).collect()
        } else {
            comparison.lines()
        };
        Arc::new(Self { hunks: hunks(&lines), comparison, lines })
    }

    pub fn excerpt(&self, side: Side) -> Option<&Excerpt> {
        excerpt(&self.comparison, side)
    }

    /// Whether there is an old and a new version, and they differ.
    pub fn has_two_sides(&self) -> bool {
        self.comparison.old.is_some() && self.comparison.new.is_some() && !self.hunks.is_empty()
    }

    pub fn text(&self, line: Line) -> &[u8] {
        self.excerpt(line.side).map_or(&[], |excerpt| excerpt.source.line(line.number))
    }

    pub fn hunk(&self, index: u32) -> Hunk<'_> {
        let lines = &self.lines[self.hunks[index as usize].clone()];
        let (removed, added) =
            lines.split_at(lines.partition_point(|line| matches!(line, DiffLine::Removed(_))));
        Hunk { removed, added }
    }

    /// The index in `lines` of a line of either file.
    pub fn index_of(&self, line: Line) -> Option<usize> {
        if !self.excerpt(line.side)?.contains(line.number) {
            return None;
        }
        self.lines.iter().position(|candidate| Line::of(*candidate, line.side) == Some(line))
    }
}

impl<'a> Hunk<'a> {
    pub fn lines(self, side: Side) -> impl Iterator<Item = Line> {
        self.half(side).iter().filter_map(move |line| Line::of(*line, side))
    }

    /// The line at the same place in the other half, if the halves are equally long.
    pub fn opposite(self, line: Line) -> Option<Line> {
        if self.removed.len() != self.added.len() {
            return None;
        }
        let is_above =
            |it: &DiffLine| Line::of(*it, line.side).is_some_and(|it| it.number < line.number);
        let index = self.half(line.side).partition_point(is_above);
        let side = other_side(line.side);
        Line::of(*self.half(side).get(index)?, side)
    }

    fn half(self, side: Side) -> &'a [DiffLine] {
        match side {
            Side::Old => self.removed,
            Side::New => self.added,
        }
    }
}

fn hunks(lines: &[DiffLine]) -> Vec<Range<usize>> {
    let mut hunks: Vec<Range<usize>> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if matches!(line, DiffLine::Same { .. }) {
            continue;
        }
        match hunks.last_mut() {
            Some(hunk) if hunk.end == index => hunk.end += 1,
            _ => hunks.push(index..index + 1),
        }
    }
    hunks
}

pub fn other_side(side: Side) -> Side {
    match side {
        Side::Old => Side::New,
        Side::New => Side::Old,
    }
}

pub fn excerpt(comparison: &Comparison, side: Side) -> Option<&Excerpt> {
    match side {
        Side::Old => comparison.old.as_ref(),
        Side::New => comparison.new.as_ref(),
    }
}

/// The text of each range of both excerpts.
pub fn stretches(comparison: &Comparison) -> impl Iterator<Item = &[u8]> {
    comparison.new.iter().chain(&comparison.old).flat_map(|Excerpt { source, ranges, .. }| {
        let bytes = |lines: &LineRange| source.span(lines.first).start..source.span(lines.last).end;
        ranges.iter().filter_map(move |lines| source.bytes().get(bytes(lines)))
    })
}

/// Equality that does not read the sources again.
pub fn is_same(a: &Comparison, b: &Comparison) -> bool {
    fn identity(side: &Option<Excerpt>) -> Option<(&RepoPath, Digest, &[LineRange])> {
        side.as_ref().map(|it| (&it.path, it.source.digest(), &*it.ranges))
    }
    identity(&a.old) == identity(&b.old) && identity(&a.new) == identity(&b.new)
}
