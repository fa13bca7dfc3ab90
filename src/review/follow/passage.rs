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
        let mut open: Vec<(usize, usize)> = Vec::new();
        let opener = |(index, line): (usize, &&[u8])| {
            let (depth, text) = (indentation(line), line.trim_ascii());
            if text.is_empty() {
                return None;
            }
            let closes = CLOSERS.iter().any(|closer| text.starts_with(closer.as_bytes()));
            while open.pop_if(|(_, outer)| *outer > depth || (*outer == depth && !closes)).is_some()
            {
            }
            let opener = open.last().map(|(opener, _)| *opener);
            open.pop_if(|(_, outer)| *outer == depth);
            open.extend((depth >= least_indentation).then_some((index, depth)));
            opener
        };
        let openers = lines.iter().enumerate().map(opener).collect();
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

fn indentation(line: &[u8]) -> usize {
    line.len() - line.trim_ascii_start().len()
}
