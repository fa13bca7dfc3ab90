//! A syntax tree as one array in source order, which any number of passes can read cheaply and
//! without recursion. Every byte that is not white space is in exactly one leaf.

use std::ops::{Index, Range};

use super::label::{Label, Labels};
use crate::domain::text::without_byte_order_mark;

pub type NodeId = usize;
pub type Kind = u16;

pub const ROOT: NodeId = 0;
/// The parser's kind for a region that it could not read.
pub const ERROR: Kind = Kind::MAX;
/// Text for which the parser made no node: what it skipped, or a token that its grammar hides.
pub const UNCLAIMED: Kind = Kind::MAX - 2;
pub const NO_FIELD: u16 = 0;

#[derive(Debug, Clone, Copy, Default)]
pub struct Node {
    pub kind: Kind,
    /// Its role in its parent, or [`NO_FIELD`].
    pub field: u16,
    pub named: bool,
    /// Can stand anywhere, as a comment can.
    pub extra: bool,
    /// An error, or a token that should be here and is not.
    pub broken: bool,
    pub start: u32,
    pub end: u32,
    pub parent: u32,
    /// The first node that is not inside it.
    pub next: u32,
    pub labels: Labels,
}

impl Node {
    pub fn is(&self, label: Label) -> bool {
        self.labels.has(label)
    }

    pub fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn is_comment(&self) -> bool {
        self.is(Label::Comment) || self.is(Label::Directive)
    }

    pub fn is_quoted(&self) -> bool {
        self.is(Label::Quoted) && !self.is(Label::Literal)
    }

    pub fn is_optional(&self) -> bool {
        self.is(Label::Optional) && !self.is(Label::Significant)
    }

    pub fn is_transparent(&self) -> bool {
        self.is(Label::Transparent) && !self.is(Label::Significant)
    }
}

pub struct Tree<'a> {
    pub source: &'a [u8],
    pub nodes: Vec<Node>,
}

impl Index<NodeId> for Tree<'_> {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl<'a> Tree<'a> {
    pub fn text(&self, id: NodeId) -> &'a [u8] {
        self.source.get(self[id].bytes()).unwrap_or_default()
    }

    pub fn parent(&self, id: NodeId) -> NodeId {
        self[id].parent as NodeId
    }

    /// The first node that is not inside `id`.
    pub fn after(&self, id: NodeId) -> NodeId {
        self[id].next as NodeId
    }

    /// The node and all that is inside it.
    pub fn subtree(&self, id: NodeId) -> Range<NodeId> {
        id..self.after(id)
    }

    /// A leaf, or a string or comment that is read as one.
    pub fn is_token(&self, id: NodeId) -> bool {
        self.after(id) == id + 1 || self[id].labels.has_any(Labels::ATOMS)
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.walk(id + 1..self.after(id), |_| false)
    }

    pub fn later_siblings(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.walk(self.after(id)..self.after(self.parent(id)), |_| false)
    }

    /// The node that ends just before `id` begins, at the same level or further out.
    pub fn preceding(&self, mut id: NodeId) -> Option<NodeId> {
        while id != ROOT && self.parent(id) == id - 1 {
            id -= 1;
        }
        let mut before = id.checked_sub(1)?;
        while self.parent(before) != self.parent(id) {
            before = self.parent(before);
        }
        Some(before)
    }

    /// The nodes of a range in source order, passing over the inside of those it may not `enter`.
    pub fn walk(
        &self,
        range: Range<NodeId>,
        enter: impl Fn(NodeId) -> bool,
    ) -> impl Iterator<Item = NodeId> {
        let within = move |id: NodeId| (id < range.end).then_some(id);
        std::iter::successors(within(range.start), move |&id| {
            within(if enter(id) { id + 1 } else { self.after(id) })
        })
    }

    /// The tokens and comments of a range.
    pub fn tokens(&self, range: Range<NodeId>) -> impl Iterator<Item = NodeId> {
        self.walk(range, |id| !self.is_token(id)).filter(|&id| self.is_token(id))
    }

    /// The white space that runs up to a node.
    pub fn space_before(&self, id: NodeId) -> &'a [u8] {
        let before = self.source.get(..self[id].start as usize).unwrap_or_default();
        &before[before.trim_ascii_end().len()..]
    }

    /// The white space between the start of its line and a node, unless there is other text there.
    pub fn indentation(&self, id: NodeId) -> Option<&'a [u8]> {
        let space = self.space_before(id);
        let before = self.source.get(..self[id].start as usize - space.len())?;
        match memchr::memrchr(b'\n', space) {
            Some(at) => Some(&space[at + 1..]),
            None => without_byte_order_mark(before).is_empty().then_some(space),
        }
    }

    /// Its bytes without the white space that some grammars count in at either end.
    pub fn trimmed(&self, id: NodeId) -> Range<usize> {
        let text = self.text(id);
        let end = self[id].start as usize + text.trim_ascii_end().len();
        end - text.trim_ascii().len()..end
    }
}
