//! Digests code so that two digests are equal only if the tokens and their tree are, after the
//! equivalences in the language's `format.scm`.
//!
//! Nodes are written in source order, each with its depth, which determines the tree.

use super::grammar::Grammar;
use super::label::Label;
use super::outline::Fingerprint;
use super::prose::Prose;
use super::spacing::placing;
use super::spelling::write_token;
use super::tree::{NodeId, ROOT, Tree};
use crate::domain::digest::Digest;
use crate::domain::text::without_byte_order_mark;

/// A marker or a condition is known by this many of its first nodes.
const MAX_EXCERPT_NODES: usize = 512;

/// What an entry in the hashed bytes is.
#[repr(u8)]
enum Tag {
    Node,
    Sequence,
    Token,
    OwnName,
    Directive,
    Layout,
    Spacing,
    Placing,
}

pub struct Hasher<'a> {
    pub grammar: &'a Grammar,
    tree: &'a Tree<'a>,
    /// Of each node, transparent ancestors not counted.
    depths: Vec<u32>,
    code: Vec<u8>,
    comments: Vec<u8>,
}

impl<'a> Hasher<'a> {
    pub fn new(grammar: &'a Grammar, tree: &'a Tree) -> Self {
        let mut depths = vec![0; tree.nodes.len()];
        for id in ROOT + 1..depths.len() {
            let parent = tree.parent(id);
            depths[id] = depths[parent] + u32::from(!tree[parent].is_transparent());
        }
        Self { grammar, tree, depths, code: Vec::new(), comments: Vec::new() }
    }

    /// The digest of one node, wherever it stands.
    pub fn node(&mut self, root: NodeId) -> Digest {
        let tree = self.tree;
        self.code.clear();
        for id in tree.walk(tree.subtree(root), |id| !tree.is_token(id)).take(MAX_EXCERPT_NODES) {
            if id == root || !tree[id].is_comment() {
                self.write(id, self.depths[root]);
            }
        }
        Digest::of(&self.code)
    }

    /// The fingerprint, less its context, and the count of tokens of the symbol that owns `own`.
    /// `top` is its outermost node.
    pub fn symbol(
        &mut self,
        own: &[NodeId],
        top: NodeId,
        name: Option<NodeId>,
    ) -> (Fingerprint, u32) {
        let tree = self.tree;
        self.code.clear();
        self.comments.clear();
        // Where the parser lost its way the tree says too little, so the layout counts as well.
        let keeps_layout = own.iter().any(|&id| tree[id].broken);
        let (mut tokens, mut named_tokens) = (0, 0);
        let mut prose = Prose::default();
        let mut previous: [&[u8]; 2] = [b""; 2];
        // The nodes before this are inside a token or a comment that has been written.
        let mut resume = ROOT;
        for &id in own {
            let node = &tree[id];
            if id < resume {
                continue;
            }
            if node.is(Label::Comment) && !node.is(Label::Directive) {
                prose.write(tree.text(id), named_tokens, &mut self.comments);
                resume = tree.after(id);
                continue;
            }
            self.write_layout(id, keeps_layout);
            let is_name =
                name.is_some_and(|name| id == name || is_mention(tree, id, name, previous));
            if is_name {
                self.write_head(Tag::OwnName, id, self.depths[top]);
            } else if !self.write(id, self.depths[top]) {
                if tree.is_token(id) {
                    resume = tree.after(id);
                }
                continue;
            }
            resume = tree.after(id);
            previous = [previous[1], tree.text(id)];
            tokens += 1;
            named_tokens += u32::from(node.named);
        }
        let nameless = Digest::of(&self.code);
        let code = name.map_or(nameless, |name| self.named(nameless, name));
        let comments =
            if self.comments.is_empty() { Digest::default() } else { Digest::of(&self.comments) };
        (Fingerprint { code, nameless, comments, context: Digest::default() }, tokens)
    }

    fn named(&mut self, nameless: Digest, name: NodeId) -> Digest {
        let tree = self.tree;
        self.code.clear();
        self.code.extend(nameless.0);
        for id in tree.walk(tree.subtree(name), |id| !tree.is_token(id)) {
            self.write(id, self.depths[name]);
        }
        Digest::of(&self.code)
    }

    /// Writes a node, and says if it was a token that counts.
    fn write(&mut self, id: NodeId, base: u32) -> bool {
        let (tree, node) = (self.tree, &self.tree[id]);
        if node.is_optional() || node.is_transparent() {
            return false;
        }
        if !tree.is_token(id) {
            self.write_head(
                if node.is(Label::Sequence) { Tag::Sequence } else { Tag::Node },
                id,
                base,
            );
            return false;
        }
        if !node.named && !node.broken && tree.trimmed(id).is_empty() {
            return false;
        }
        self.write_head(
            if node.is(Label::Directive) { Tag::Directive } else { Tag::Token },
            id,
            base,
        );
        let start = self.code.len();
        write_token(tree, id, &mut self.code);
        self.close_text(start);
        true
    }

    fn write_head(&mut self, tag: Tag, id: NodeId, base: u32) {
        let depth = match tag {
            Tag::Directive => 0,
            _ => self.depths[id].wrapping_sub(base),
        };
        let has_kind = matches!(tag, Tag::Node)
            || (matches!(tag, Tag::Token) && self.tree[id].named && !self.tree[id].is_quoted());
        // The tags take the lowest three bits.
        write_number(depth << 4 | u32::from(has_kind) << 3 | tag as u32, &mut self.code);
        if has_kind {
            self.code.extend(self.grammar.kind_code(self.tree[id].kind));
        }
    }

    /// Writes the white space before a node, in the rare places where it has a meaning that the
    /// tree does not show.
    fn write_layout(&mut self, id: NodeId, always: bool) {
        let tree = self.tree;
        let start = self.code.len() + 1;
        if always && tree.is_token(id) {
            self.code.push(Tag::Layout as u8);
            self.code.extend(tree.space_before(id).iter().filter(|c| **c != b'\r'));
            self.close_text(start);
        }
        for (mark, label) in (0..).zip([Label::FirstOnLine, Label::LastOnLine, Label::Spaced]) {
            if tree[id].is(label) {
                self.code.extend([Tag::Spacing as u8, mark]);
            }
        }
        if tree[id].is(Label::Placed) {
            self.code.push(Tag::Placing as u8);
            for it in placing(tree, id) {
                write_number(it as u32, &mut self.code);
            }
        }
        if let Some(faults) = shebang_faults(tree, id) {
            self.code.extend([Tag::Layout as u8, 2]);
            self.code.extend(faults.map(u8::from));
        }
        if self.grammar.settings.keeps_carriage_returns && tree.is_token(id) {
            let around = tree.source.get(tree[id].start as usize..=tree[id].end as usize);
            let returns = memchr::memchr_iter(b'\r', around.unwrap_or(tree.text(id))).count();
            self.code.extend(std::iter::repeat_n([Tag::Layout as u8, 1, b'\r'], returns).flatten());
        }
    }

    /// Puts the length in front of the text that was written from `start`.
    fn close_text(&mut self, start: usize) {
        let end = self.code.len();
        write_number((end - start) as u32, &mut self.code);
        let digits = self.code.len() - end;
        self.code[start..].rotate_right(digits);
    }
}

/// The kernel reads a shebang only at the very start, and takes a carriage return for part of it.
/// None unless this is one with either fault.
fn shebang_faults(tree: &Tree, id: NodeId) -> Option<[bool; 2]> {
    let (before, rest) = tree.source.split_at_checked(tree[id].start as usize)?;
    if !rest.starts_with(b"#!/") && !rest.starts_with(b"#! ") {
        return None;
    }
    let line = rest.split(|byte| *byte == b'\n').next()?;
    let faults = [!before.is_empty(), line.ends_with(b"\r")];
    (faults.contains(&true) && without_byte_order_mark(before).trim_ascii().is_empty())
        .then_some(faults)
}

/// Seven bits to a byte, the lowest first.
pub fn write_number(mut number: u32, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// Whether a token is the symbol naming itself, and not a member of something else.
fn is_mention(tree: &Tree, id: NodeId, name: NodeId, previous: [&[u8]; 2]) -> bool {
    tree[id].named
        && tree.text(id) == tree.text(name)
        && tree.is_token(id)
        && match previous {
            [owner, b"." | b"::" | b"->"] => matches!(owner, b"self" | b"Self" | b"this" | b"cls"),
            _ => true,
        }
}
