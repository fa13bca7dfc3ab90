//! The text of one version of a file. Lines are numbered from 1 throughout Klaub.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::digest::Digest;

/// UTF-8 that may hold invalid bytes, with the line endings that git would store.
#[derive(Default)]
pub struct Source {
    bytes: Box<[u8]>,
    digest: OnceLock<Digest>,
    /// Where each line starts, and then where the text ends.
    boundaries: OnceLock<Box<[u32]>>,
}

impl Source {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: bytes.into().into(), ..Self::default() }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn digest(&self) -> Digest {
        *self.digest.get_or_init(|| Digest::of(&self.bytes))
    }

    pub fn line_count(&self) -> u32 {
        self.boundaries().len() as u32 - 1
    }

    /// Every line, or nothing for an empty file.
    pub fn all_lines(&self) -> Option<LineRange> {
        (self.line_count() > 0).then(|| LineRange::new(1, self.line_count()))
    }

    /// The bytes of a line with its ending; empty for a line that does not exist.
    pub fn span(&self, line: u32) -> Range<usize> {
        let start = (line as usize).wrapping_sub(1);
        match self.boundaries().get(start..) {
            Some([start, end, ..]) => *start as usize..*end as usize,
            _ => 0..0,
        }
    }

    pub fn line_with_ending(&self, line: u32) -> &[u8] {
        &self.bytes[self.span(line)]
    }

    pub fn line(&self, line: u32) -> &[u8] {
        let text = self.line_with_ending(line);
        text.strip_suffix(b"\r\n").or_else(|| text.strip_suffix(b"\n")).unwrap_or(text)
    }

    /// The line that holds the byte at `offset`.
    pub fn line_at(&self, offset: usize) -> u32 {
        let started = self.boundaries().partition_point(|start| *start as usize <= offset);
        (started as u32).min(self.line_count())
    }

    fn boundaries(&self) -> &[u32] {
        self.boundaries.get_or_init(|| {
            let breaks = memchr::memchr_iter(b'\n', &self.bytes).map(|at| at as u32 + 1);
            let unfinished = self.bytes.last().is_some_and(|last| *last != b'\n');
            [0].into_iter()
                .chain(breaks)
                .chain(unfinished.then_some(self.bytes.len() as u32))
                .collect()
        })
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl Eq for Source {}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Source({} bytes)", self.bytes.len())
    }
}

/// One or more consecutive lines, both ends included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LineRange {
    pub first: u32,
    pub last: u32,
}

impl LineRange {
    /// The ends may come in either order.
    pub fn new(a: u32, b: u32) -> Self {
        Self { first: a.min(b), last: a.max(b) }
    }

    pub fn single(line: u32) -> Self {
        Self::new(line, line)
    }

    pub fn contains(self, line: u32) -> bool {
        self.iter().contains(&line)
    }

    pub fn count(self) -> u32 {
        self.last - self.first + 1
    }

    pub fn iter(self) -> RangeInclusive<u32> {
        self.first..=self.last
    }
}

/// `7`, or `7-9`.
impl fmt::Display for LineRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count() {
            1 => write!(f, "{}", self.first),
            _ => write!(f, "{}-{}", self.first, self.last),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_line_needs_no_ending() {
        let source = Source::new("a\r\n\nb");
        let lines: Vec<_> = (0..=4).map(|line| source.line(line)).collect();
        assert_eq!(lines, [&b""[..], b"a", b"", b"b", b""]);
        assert_eq!((source.line_count(), source.line_at(3), source.line_at(99)), (3, 2, 3));
        assert_eq!((Source::new("a\n").line_count(), Source::new("").line_count()), (1, 0));
    }
}
