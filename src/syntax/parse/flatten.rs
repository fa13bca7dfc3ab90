//! Lays tree-sitter's tree out flat, with the declarations inside item macros filled in.

use super::conflicts;
use super::draft::Draft;
use super::limited::LimitedParser;
use crate::domain::text::without_byte_order_mark;
use crate::syntax::NoOutline;
use crate::syntax::grammar::Grammar;
use crate::syntax::tree::{ERROR, Kind, NO_FIELD, Node, NodeId, ROOT, Tree, UNCLAIMED};

/// How deep item macros may nest and still have their bodies read as declarations.
const MAX_MACRO_DEPTH: usize = 8;

/// If there are `pieces`, they take the place of the draft's own tree.
pub fn flatten<'a>(
    grammar: &Grammar,
    parser: LimitedParser,
    source: &'a [u8],
    draft: &Draft,
    pieces: &[tree_sitter::Tree],
) -> Result<Tree<'a>, NoOutline> {
    let whole = draft.tree.root_node();
    let mut nodes = Vec::with_capacity(whole.descendant_count() + 1);
    nodes.push(Node {
        kind: whole.kind_id(),
        named: true,
        broken: whole.is_error() && pieces.is_empty(),
        end: source.len() as u32,
        ..Node::default()
    });
    let mut flattener = Flattener {
        item_macro: ItemMacro::of(grammar),
        parser,
        draft,
        tree: Tree { source, nodes },
        open: ROOT,
        covered: source.len() - without_byte_order_mark(source).len(),
    };
    if pieces.is_empty() {
        flattener.append_children(whole, 0)?;
    }
    for piece in pieces {
        flattener.append_piece(piece.root_node())?;
    }
    flattener.close();
    Ok(flattener.tree)
}

/// The kinds of node by which a macro among the items is known.
struct ItemMacro {
    call: Kind,
    body: Kind,
    within: Vec<Kind>,
}

impl ItemMacro {
    fn of(grammar: &Grammar) -> Option<Self> {
        let names = grammar.settings.item_macro.as_ref()?;
        Some(Self {
            call: grammar.kind(&names.call),
            body: grammar.kind(&names.body),
            within: names.within.iter().chain([&names.body]).map(|it| grammar.kind(it)).collect(),
        })
    }
}

struct Flattener<'a, 'd> {
    item_macro: Option<ItemMacro>,
    parser: LimitedParser,
    draft: &'d Draft<'d>,
    tree: Tree<'a>,
    /// The node whose children are being appended.
    open: NodeId,
    /// How far the source is accounted for.
    covered: usize,
}

impl Flattener<'_, '_> {
    /// The root of a piece is left out, unless it is itself the error.
    fn append_piece(&mut self, root: tree_sitter::Node) -> Result<(), NoOutline> {
        if !root.is_error() {
            return self.append_children(root, 0);
        }
        self.open(root, NO_FIELD);
        self.append_children(root, 0)?;
        self.close();
        Ok(())
    }

    /// `macros` is the number of item macros around `root`.
    fn append_children(&mut self, root: tree_sitter::Node, macros: usize) -> Result<(), NoOutline> {
        let mut cursor = root.walk();
        if !cursor.goto_first_child() {
            return Ok(());
        }
        let outermost = self.open;
        loop {
            let node = cursor.node();
            self.open(node, cursor.field_id().map_or(NO_FIELD, u16::from));
            if let Some(items) = self.items_in(node, macros)? {
                self.append_children(items.root_node(), macros + 1)?;
            } else if cursor.goto_first_child() {
                continue;
            }
            self.close();
            while !cursor.goto_next_sibling() {
                if self.open == outermost || !cursor.goto_parent() {
                    return Ok(());
                }
                self.close();
            }
        }
    }

    /// If the open node is the body of an item macro and parses as declarations, their tree.
    fn items_in(
        &mut self,
        body: tree_sitter::Node,
        macros: usize,
    ) -> Result<Option<tree_sitter::Tree>, NoOutline> {
        if macros == MAX_MACRO_DEPTH || !self.is_in_item_macro_body() || body.has_error() {
            return Ok(None);
        }
        let Some(inside) = between_brackets(body) else { return Ok(None) };
        let items = self.parser.parse_part(&self.draft.text, inside)?;
        Ok(Some(items).filter(|items| !items.root_node().has_error()))
    }

    fn is_in_item_macro_body(&self) -> bool {
        let (tree, body) = (&self.tree, self.open);
        self.item_macro.as_ref().is_some_and(|kinds| {
            let call = tree.parent(body);
            tree[body].kind == kinds.body
                && tree[call].kind == kinds.call
                && kinds.within.contains(&tree[tree.parent(call)].kind)
        })
    }

    fn open(&mut self, node: tree_sitter::Node, field: u16) {
        let in_draft = node.byte_range();
        let (start, end) =
            (self.draft.in_source(in_draft.start), self.draft.in_source(in_draft.end));
        self.cover(start);
        // Either the parser or the mending has supplied a token that the source lacks.
        let is_supplied = start == end && (!in_draft.is_empty() || node.is_missing());
        let kind = node.kind_id();
        let broken = kind == ERROR || is_supplied;
        let nodes = &mut self.tree.nodes;
        nodes.push(Node {
            kind,
            field,
            named: node.is_named(),
            extra: node.is_extra() && !broken,
            broken,
            start: start as u32,
            end: end as u32,
            parent: self.open as u32,
            ..Node::default()
        });
        self.open = nodes.len() - 1;
    }

    fn close(&mut self) {
        let Node { end, parent, .. } = self.tree[self.open];
        let has_children = self.open + 1 < self.tree.nodes.len();
        if self.open == ROOT || has_children {
            self.cover(end as usize);
        }
        self.covered = self.covered.max(end as usize);
        let nodes = &mut self.tree.nodes;
        nodes[self.open].next = nodes.len() as u32;
        self.open = parent as NodeId;
    }

    /// Makes a leaf of any text up to `end` that no node has claimed.
    fn cover(&mut self, end: usize) {
        let Tree { source, nodes } = &mut self.tree;
        let gap = source.get(self.covered..end).unwrap_or_default().trim_ascii_start();
        if !gap.is_empty() {
            let start = end - gap.len();
            nodes.push(Node {
                kind: UNCLAIMED,
                broken: self.draft.is_mended() && conflicts::begins_with_marker(gap),
                start: start as u32,
                end: (start + gap.trim_ascii_end().len()) as u32,
                parent: self.open as u32,
                next: nodes.len() as u32 + 1,
                ..Node::default()
            });
        }
        self.covered = self.covered.max(end);
    }
}

/// What lies between the first child of a node and its last, if anything does.
fn between_brackets(node: tree_sitter::Node) -> Option<tree_sitter::Range> {
    let (open, close) = (node.child(0)?, node.child(node.child_count().checked_sub(1)?)?);
    (open.end_byte() < close.start_byte()).then(|| tree_sitter::Range {
        start_byte: open.end_byte(),
        start_point: open.end_position(),
        end_byte: close.start_byte(),
        end_point: close.start_position(),
    })
}
