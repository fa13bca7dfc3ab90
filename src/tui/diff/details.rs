//! What is worked out about a line when it first comes into view: its changed words, and which
//! part of it shows if it is overlong.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::code;
use super::lines::{Diff, Line};
use super::needle::Needle;
use super::words::{Words, changed_words};

/// How much of an overlong line is shown before the place of interest.
const LEAD_BYTES: usize = 200;

#[derive(Default)]
pub struct Details {
    words: FxHashMap<Line, Words>,
    /// The byte of an overlong line that has been turned to.
    turned_to: FxHashMap<Line, usize>,
}

impl Details {
    pub fn words(&mut self, diff: &Diff, hunk: Option<u32>, line: Line) -> &[Range<usize>] {
        if let Some(hunk) = hunk.filter(|_| !self.words.contains_key(&line)) {
            self.words.extend(changed_words(diff, diff.hunk(hunk), line));
        }
        self.words.get(&line).map_or(&[], Vec::as_slice)
    }

    /// The bytes outside which the line is known to be as it was.
    pub fn change(&mut self, diff: &Diff, hunk: Option<u32>, line: Line) -> Range<usize> {
        let words = self.words(diff, hunk, line);
        let ends = words.first().zip(words.last());
        ends.map_or(0..diff.text(line).len(), |(first, last)| first.start..last.end)
    }

    /// The bytes that are shown: at first, those where the change begins.
    pub fn window(&mut self, diff: &Diff, hunk: Option<u32>, line: Line) -> Range<usize> {
        let start = self.turned_to.get(&line).copied();
        let start = start.unwrap_or_else(|| self.change(diff, hunk, line).start);
        code::window(diff.text(line), start.saturating_sub(LEAD_BYTES))
    }

    pub fn show_from(&mut self, line: Line, byte: usize) {
        self.turned_to.insert(line, byte);
    }

    /// Moves on to the next part of an overlong line, and from its end to its start.
    pub fn turn(&mut self, diff: &Diff, hunk: Option<u32>, line: Line) {
        let (end, length) = (self.window(diff, hunk, line).end, diff.text(line).len());
        self.show_from(line, if end < length { end } else { 0 });
    }

    /// Brings the first match in an overlong line into view.
    pub fn turn_to(&mut self, diff: &Diff, line: Line, needle: &Needle) {
        if let Some(found) = needle.find_all(diff.text(line)).next() {
            self.show_from(line, found.start);
        }
    }
}
