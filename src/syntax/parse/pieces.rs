//! Parses a damaged text in pieces, so that one error cannot swallow the rest of it.

use bstr::ByteSlice;
use itertools::Itertools;
use tree_sitter::{Point, Range, Tree};

use super::draft::Draft;
use super::limited::LimitedParser;
use crate::syntax::NoOutline;

/// Cuts after each `}` at the margin that the parser could not place. With none, there are no pieces.
pub fn parse_apart(parser: &mut LimitedParser, draft: &Draft) -> Result<Vec<Tree>, NoOutline> {
    let root = draft.tree.root_node();
    if !root.has_error() {
        return Ok(Vec::new());
    }
    let is_misplaced =
        |at| root.first_child_for_byte(at).is_none_or(|it| it.has_error() || !it.is_named());
    let mut cuts = vec![(0, Point::default())];
    let mut end = 0;
    for (row, line) in draft.text.lines_with_terminator().enumerate() {
        let closes = matches!(line.trim_ascii_end(), b"}" | b"};" | b"})" | b"});");
        let start = end;
        end += line.len();
        if end == draft.text.len() || (closes && is_misplaced(start)) {
            cuts.push((end, Point::new(row + 1, 0)));
        }
    }
    if cuts.len() <= 2 {
        return Ok(Vec::new());
    }
    let parse = |((start_byte, start_point), (end_byte, end_point))| {
        parser.parse_part(&draft.text, Range { start_byte, end_byte, start_point, end_point })
    };
    cuts.into_iter().tuple_windows().map(parse).collect()
}
