//! A stretch of a file, with the blocks that its indentation shows.

use std::ops::Range;

use crate::domain::source::{LineRange, Source};

const CLOSERS: [&str; 7] = ["}", ")", "]", "</", "end", "else", "elif"];

/// Its lines are counted from 0.
pub struct Passage<'a> {
    first: u32,
    pub(super) lines: Vec<&'a [u8]>,
    /// For each line, the line that opens its block.
    openers: Vec<Option<usize>>,
}

impl<'a> Passage<'a> {
    pub fn file(source: &'a Source) -> Self {
        Self::new(source, source.all_lines(), 0)
    }

    /// The symbol itself is known already, so its heading opens no block.
    pub fn symbol(source: &'a Source, lines: LineRange) -> Self {
        Self::new(source, Some(lines), indentation(source.line(lines.first)) + 1)
    }

    fn new(source: &'a Source, range: Option<LineRange>, least_indentation: usize) -> Self {
        let lines: Vec<_> =
            range.into_iter().flat_map(LineRange::iter).map(|line| source.line(line)).collect();
        let openers = find_openers(&lines, least_indentation);
        Self { first: range.map_or(1, |range| range.first), lines, openers }
    }

    /// A line without its indentation.
    pub(super) fn text(&self, index: usize) -> &'a [u8] {
        self.lines[index].trim_ascii()
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &'a [u8]> {
        self.lines.iter().map(|line| line.trim_ascii())
    }

    pub(super) fn opener(&self, index: usize) -> Option<usize> {
        self.openers[index]
    }

    pub(super) fn indexes(&self, lines: LineRange) -> Range<usize> {
        let index = |line: u32| (line.saturating_sub(self.first) as usize).min(self.lines.len());
        index(lines.first)..index(lines.last + 1)
    }

    pub(super) fn numbered(&self, first: usize, last: usize) -> LineRange {
        LineRange::new(self.first + first as u32, self.first + last as u32)
    }
}

/// A line opens a block for the lines that are indented below it, and for the one that closes it.
/// Lines indented less than `least_indentation` open none.
fn find_openers(lines: &[&[u8]], least_indentation: usize) -> Vec<Option<usize>> {
    let mut openers = vec![None; lines.len()];
    // The lines whose blocks are still open, each with its indentation.
    let mut open: Vec<(usize, usize)> = Vec::new();
    for (index, line) in lines.iter().enumerate().filter(|(_, it)| !it.trim_ascii().is_empty()) {
        let depth = indentation(line);
        let closes = CLOSERS.iter().any(|it| line.trim_ascii_start().starts_with(it.as_bytes()));
        let still_open = |(_, outer): &(usize, usize)| *outer < depth || closes && *outer == depth;
        open.truncate(open.partition_point(still_open));
        openers[index] = open.last().map(|(opener, _)| *opener);
        open.pop_if(|(_, outer)| *outer == depth);
        if depth >= least_indentation {
            open.push((index, depth));
        }
    }
    openers
}

fn indentation(line: &[u8]) -> usize {
    line.len() - line.trim_ascii_start().len()
}
