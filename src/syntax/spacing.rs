//! Finds the white space that has a meaning which the parser does not see, since most grammars
//! accept a line break anywhere. Afterwards a label about spacing is on a node only if it is true.

use serde::Deserialize;

use super::label::Label;
use super::tree::{NodeId, ROOT, Tree};
use crate::domain::text::without_byte_order_mark;

/// Where a line break ends what is being said.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LineEnds {
    OutsideBrackets,
    /// After a word, a literal, a closing bracket, `++` or `--`.
    AfterOperand,
    /// In a line that begins with `#`.
    InDirective,
}

/// What lies between the last token and the place that has been read up to.
#[derive(Default)]
struct Gap {
    after: Option<NodeId>,
    has_space: bool,
    has_break: bool,
    /// A `@statement` begins at its end.
    may_break: bool,
}

struct Reader {
    line_ends: Option<LineEnds>,
    gap: Gap,
    at: usize,
    brackets: usize,
    in_directive: bool,
}

pub fn settle(tree: &mut Tree, line_ends: Option<LineEnds>) {
    let mut reader = Reader {
        line_ends,
        gap: Gap { has_break: true, ..Gap::default() },
        at: tree.source.len() - without_byte_order_mark(tree.source).len(),
        brackets: 0,
        in_directive: false,
    };
    let mut id = ROOT + 1;
    while id < tree.nodes.len() {
        reader.read(tree, id);
        id = if tree.is_token(id) { tree.after(id) } else { id + 1 };
    }
    reader.gap.has_break = true;
    reader.gap.may_break = line_ends != Some(LineEnds::InDirective);
    reader.close_gap(tree);
}

impl Reader {
    fn read(&mut self, tree: &mut Tree, id: NodeId) {
        let (node, bytes) = (tree[id], tree.trimmed(id));
        if bytes.is_empty() {
            return;
        }
        self.widen_gap(tree.source, bytes.start);
        self.gap.may_break |= node.is(Label::Statement) || node.is(Label::Aligned);
        let labels = &mut tree.nodes[id].labels;
        labels.keep_if(Label::FirstOnLine, self.gap.has_break);
        labels.keep_if(Label::Spaced, self.gap.has_space);
        if !tree.is_token(id) {
            return;
        }
        match &tree.source[bytes.clone()] {
            _ if node.is_comment() => self.widen_gap(tree.source, bytes.end),
            b"\\" if let Some(line_break) = line_break_at(&tree.source[bytes.end..]) => {
                self.at = bytes.end + line_break.len();
            }
            text => {
                self.close_gap(tree);
                match text {
                    b"(" | b"[" | b"{" => self.brackets += 1,
                    b")" | b"]" | b"}" => self.brackets = self.brackets.saturating_sub(1),
                    _ => self.in_directive |= text.starts_with(b"#"),
                }
                (self.gap, self.at) = (Gap { after: Some(id), ..Gap::default() }, bytes.end);
            }
        }
    }

    fn widen_gap(&mut self, source: &[u8], end: usize) {
        let space = source.get(self.at..end).unwrap_or_default();
        self.gap.has_space |= !space.is_empty();
        self.gap.has_break |= space.contains(&b'\n');
        self.at = self.at.max(end);
    }

    fn close_gap(&mut self, tree: &mut Tree) {
        let Gap { after: Some(last), has_break, may_break, .. } = self.gap else { return };
        tree.nodes[last].labels.keep_if(Label::LastOnLine, has_break);
        if has_break && !may_break && self.ends_after(tree.text(last).trim_ascii_end()) {
            tree.nodes[last].labels.add(Label::LastOnLine);
        }
        self.in_directive &= !has_break;
    }

    fn ends_after(&self, token: &[u8]) -> bool {
        self.line_ends.is_some_and(|line_ends| match line_ends {
            LineEnds::OutsideBrackets => self.brackets == 0,
            LineEnds::InDirective => self.in_directive,
            LineEnds::AfterOperand => match token {
                b"++" | b"--" => true,
                [.., last] => !last.is_ascii_punctuation() || b")]}\"'`_".contains(last),
                [] => false,
            },
        })
    }
}

fn line_break_at(text: &[u8]) -> Option<&'static str> {
    ["\n", "\r\n"].into_iter().find(|it| text.starts_with(it.as_bytes()))
}

/// How far a node's line is indented, and how many lines end before the next text.
pub fn placing(tree: &Tree, id: NodeId) -> [usize; 2] {
    let bytes = tree.trimmed(id);
    let line = tree.source[..bytes.start].rsplit(|c| *c == b'\n').next().unwrap_or_default();
    let below = tree.source[bytes.end..].iter().take_while(|c| c.is_ascii_whitespace());
    [line.len() - line.trim_ascii_start().len(), below.filter(|c| **c == b'\n').count()]
}

/// Whether a statement is indented unlike the first of its block, which a parser may let pass.
pub fn is_misaligned(tree: &Tree, id: NodeId) -> bool {
    let block = tree.parent(id);
    if !tree[id].is(Label::Aligned) || tree[id].extra {
        return false;
    }
    let expected = match block {
        ROOT => Some(&b""[..]),
        _ => tree.children(block).find(|&it| !tree[it].extra).and_then(|it| tree.indentation(it)),
    };
    let is_continued = || tree.source[..tree[id].start as usize].trim_ascii_end().ends_with(b"\\");
    // A form feed starts the count afresh.
    let found = tree.indentation(id).filter(|it| !it.contains(&b'\x0c'));
    found.is_some_and(|found| Some(found) != expected) && !is_continued()
}
