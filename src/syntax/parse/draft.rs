//! A text as the parser was given it, with the tree that came back.

use std::borrow::Cow;

use tree_sitter::{Node, Tree};

pub struct Draft<'a> {
    pub text: Cow<'a, [u8]>,
    pub tree: Tree,
    /// Where the text has a byte that the source does not, ascending.
    pub inserted: Vec<usize>,
}

impl<'a> Draft<'a> {
    /// For a text that is as long as the source.
    pub fn new(text: impl Into<Cow<'a, [u8]>>, tree: Tree) -> Self {
        Self { text: text.into(), tree, inserted: Vec::new() }
    }

    pub fn is_mended(&self) -> bool {
        matches!(self.text, Cow::Owned(_))
    }

    pub fn has_error(&self) -> bool {
        self.tree.root_node().has_error()
    }

    /// The place in the source of a place in the text.
    pub fn in_source(&self, at: usize) -> usize {
        at - self.inserted.partition_point(|inserted| *inserted < at)
    }

    /// The nodes in source order, passing over the inside of those that it may not `enter`.
    pub fn nodes(&self, enter: impl Fn(Node) -> bool) -> impl Iterator<Item = Node<'_>> {
        let mut cursor = self.tree.walk();
        std::iter::successors(Some(cursor.node()), move |node| {
            if !(enter(*node) && cursor.goto_first_child()) {
                while !cursor.goto_next_sibling() {
                    if !cursor.goto_parent() {
                        return None;
                    }
                }
            }
            Some(cursor.node())
        })
    }
}
