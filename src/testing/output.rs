//! What a test run prints, as safe lines within fixed bounds.

use std::collections::VecDeque;

use bstr::ByteSlice;

use crate::domain::text::{SafeText, sanitize_terminal_text};

/// A longer line is broken in pieces.
const MAX_LINE_BYTES: usize = 4096;
/// Of a run's lines, the reader keeps the last so many.
const MAX_LINES: usize = 5_000;

/// Cuts a stream of bytes into lines.
#[derive(Default)]
pub(super) struct Lines {
    unfinished: Vec<u8>,
}

impl Lines {
    /// The lines that `bytes` complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<SafeText> {
        let mut lines = Vec::new();
        for piece in bytes.lines_with_terminator().flat_map(|line| line.chunks(MAX_LINE_BYTES)) {
            self.unfinished.extend(piece);
            if piece.ends_with(b"\n") || self.unfinished.len() >= MAX_LINE_BYTES {
                lines.extend(self.finish());
            }
        }
        lines
    }

    /// Ends the line. Of one that was drawn over, like a progress bar, the last state is kept.
    pub fn finish(&mut self) -> Option<SafeText> {
        let line = Some(std::mem::take(&mut self.unfinished)).filter(|it| !it.is_empty())?;
        let shown = line.trim_ascii_end().rsplit_str("\r").next().unwrap_or_default();
        Some(sanitize_terminal_text(&shown.to_str_lossy().replace('\t', "    ")))
    }
}

/// The end of a run's output.
#[derive(Debug, Clone, Default)]
pub struct Tail {
    pub lines: VecDeque<SafeText>,
    /// How many lines came before these.
    pub dropped: usize,
}

impl Tail {
    pub fn extend(&mut self, lines: Vec<SafeText>) {
        self.lines.extend(lines);
        let excess = self.lines.len().saturating_sub(MAX_LINES);
        self.lines.drain(..excess);
        self.dropped += excess;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_whole_and_plain_however_they_arrive() {
        let mut lines = Lines::default();
        let pieces = [&b"\x1b[31mcaf\xc3"[..], b"\xa9\x1b[0m\r\n\n10%\r", b"100%\n"];
        let read = pieces.into_iter().flat_map(|piece| lines.feed(piece));
        assert_eq!(Vec::from_iter(read.map(SafeText::into_string)), ["café", "", "100%"]);
    }

    #[test]
    fn a_flood_is_kept_within_bounds() {
        let (mut lines, mut tail) = (Lines::default(), Tail::default());
        tail.extend(lines.feed(&b"y\n".repeat(MAX_LINES + 7)));
        assert_eq!((tail.lines.len(), tail.dropped), (MAX_LINES, 7));
        assert_eq!(lines.feed(&[b'x'; 3 * MAX_LINE_BYTES]).len(), 3);
    }
}
