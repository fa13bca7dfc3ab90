//! Parses a version of a file from the tree of another, since the two mostly agree.

use std::ops::Range;

use bstr::ByteSlice;
use tree_sitter::{InputEdit, Point};

use super::Parsed;
use crate::domain::diff::{Hunk, diff_sources};
use crate::domain::source::Source;

/// A larger text is parsed afresh, so that whether it is within the limit of work never depends on
/// the other version.
const MAX_REVISED_BYTES: usize = 512 << 10;

/// A text that parsed without errors.
pub struct HeadStart<'a>(pub(super) Parsed<'a>);

impl<'a> HeadStart<'a> {
    /// None if the new text has an error, as the parser's way out of one depends on what it reuses.
    pub fn revise(self, new: &'a Source) -> Option<Parsed<'a>> {
        let Parsed { grammar, source: old, mut parser, mut tree } = self.0;
        if new.bytes().len() > MAX_REVISED_BYTES {
            return None;
        }
        // From the end, so that each edit leaves the places of those still to come as they are.
        for hunk in diff_sources(old, new).iter().rev() {
            tree.edit(&edit(old, new, hunk));
        }
        let tree = parser.reparse(new.bytes(), &tree).ok()?;
        (!tree.root_node().has_error()).then_some(Parsed { grammar, source: new, parser, tree })
    }
}

fn edit(old: &Source, new: &Source, hunk: &Hunk) -> InputEdit {
    let (removed, added) = (bytes(old, &hunk.old), bytes(new, &hunk.new));
    let start = Point::new(hunk.old.start as usize - 1, 0);
    let after = |text: &[u8]| {
        let last_line = text.rsplit_once_str("\n").map_or(text, |(_, last)| last);
        Point::new(start.row + memchr::memchr_iter(b'\n', text).count(), last_line.len())
    };
    InputEdit {
        start_byte: removed.start,
        old_end_byte: removed.end,
        new_end_byte: removed.start + added.len(),
        start_position: start,
        old_end_position: after(&old.bytes()[removed]),
        new_end_position: after(&new.bytes()[added]),
    }
}

fn bytes(source: &Source, lines: &Range<u32>) -> Range<usize> {
    let end_of_line_above = |line: u32| source.span(line - 1).end;
    end_of_line_above(lines.start)..end_of_line_above(lines.end)
}
