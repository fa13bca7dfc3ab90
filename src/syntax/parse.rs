//! Runs the parser within limits, and lays its tree out flat.

use std::ops::ControlFlow;

use bstr::ByteSlice;
use itertools::Itertools;
use tree_sitter::{ParseOptions, Parser, Point};

use super::NoOutline;
use super::grammar::Grammar;
use super::tree::{Kind, Node, NodeId, ROOT, Tree, UNCLAIMED, without_bom};

pub const MAX_BYTES: usize = 4 << 20;
/// The parser reports once in a hundred steps. Ordinary code takes about one step for two bytes.
const MAX_PROGRESS_REPORTS: usize = 30_000;
/// How deep item macros may nest and still have their bodies read as declarations.
const MAX_MACRO_DEPTH: usize = 8;

/// A parser with what is left of one file's allowance of work.
pub struct LimitedParser<'a> {
    parser: Parser,
    source: &'a [u8],
    reports_left: usize,
}

impl<'a> LimitedParser<'a> {
    pub fn new(language: &tree_sitter::Language, source: &'a [u8]) -> Result<Self, NoOutline> {
        if source.len() > MAX_BYTES {
            return Err(NoOutline::TooLarge);
        }
        let mut parser = Parser::new();
        parser.set_language(language).map_err(|it| NoOutline::BrokenGrammar(it.to_string()))?;
        Ok(Self { parser, source, reports_left: MAX_PROGRESS_REPORTS })
    }

    /// Parses the given ranges as one text, or with none the whole file.
    pub fn parse(&mut self, ranges: &[tree_sitter::Range]) -> Result<tree_sitter::Tree, NoOutline> {
        self.parser.set_included_ranges(ranges).map_err(|_| NoOutline::TooComplex)?;
        let mut read = |at: usize, _: Point| self.source.get(at..).unwrap_or_default();
        let mut report = |_: &_| {
            self.reports_left = self.reports_left.saturating_sub(1);
            if self.reports_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let options = ParseOptions::new().progress_callback(&mut report);
        self.parser.parse_with_options(&mut read, None, Some(options)).ok_or(NoOutline::TooComplex)
    }
}

pub fn parse<'a>(grammar: &Grammar, source: &'a [u8]) -> Result<Tree<'a>, NoOutline> {
    let mut parser = LimitedParser::new(&grammar.parser, source)?;
    let whole = parser.parse(&[])?;
    let mut nodes = Vec::with_capacity(whole.root_node().descendant_count() + 1);
    let pieces = match grammar.settings.closes_at_margin {
        true => pieces_of_damaged(&whole, source),
        false => Vec::new(),
    };
    let (kind, broken) = (whole.root_node().kind_id(), whole.root_node().is_error());
    let (broken, end) = (broken && pieces.is_empty(), source.len() as u32);
    nodes.push(Node { kind, named: true, broken, end, ..Node::default() });
    let trees = match pieces.is_empty() {
        true => vec![whole],
        false => pieces.iter().map(|piece| parser.parse(&[*piece])).collect::<Result<_, _>>()?,
    };
    let mut flattener = Flattener {
        item_macro: grammar.settings.item_macro.as_ref().map(|it| ItemMacro {
            call: grammar.kind(&it.call),
            body: grammar.kind(&it.body),
            within: it.within.iter().chain([&it.body]).map(|name| grammar.kind(name)).collect(),
        }),
        parser,
        tree: Tree { source, nodes },
        open: ROOT,
        covered: source.len() - without_bom(source).len(),
    };
    for root in trees.iter().map(tree_sitter::Tree::root_node) {
        let is_lost_piece = root.is_error() && !broken;
        if is_lost_piece {
            flattener.open(root, 0);
        }
        flattener.append_children(root, 0)?;
        if is_lost_piece {
            flattener.close();
        }
    }
    flattener.close();
    Ok(flattener.tree)
}

/// One unclosed bracket can swallow the rest of a file. This cuts a damaged file after each `}` at
/// the margin that the parser could not place, so that the pieces can be parsed apart.
fn pieces_of_damaged(whole: &tree_sitter::Tree, source: &[u8]) -> Vec<tree_sitter::Range> {
    let root = whole.root_node();
    if !root.has_error() {
        return Vec::new();
    }
    let is_misplaced =
        |at| root.first_child_for_byte(at).is_none_or(|it| it.has_error() || !it.is_named());
    let mut cuts = vec![(0, Point::default())];
    let mut end = 0;
    for (row, line) in source.lines_with_terminator().enumerate() {
        let closes = matches!(line.trim_ascii_end(), b"}" | b"};" | b"})" | b"});");
        let start = end;
        end += line.len();
        if end == source.len() || (closes && is_misplaced(start)) {
            cuts.push((end, Point::new(row + 1, 0)));
        }
    }
    let piece = |((start_byte, start_point), (end_byte, end_point))| tree_sitter::Range {
        start_byte,
        end_byte,
        start_point,
        end_point,
    };
    if cuts.len() > 2 { cuts.into_iter().tuple_windows().map(piece).collect() } else { Vec::new() }
}

/// The kinds of node by which a macro among the items is known.
struct ItemMacro {
    call: Kind,
    body: Kind,
    within: Vec<Kind>,
}

struct Flattener<'a> {
    item_macro: Option<ItemMacro>,
    parser: LimitedParser<'a>,
    tree: Tree<'a>,
    /// The node whose children are being appended.
    open: NodeId,
    /// How far the source is accounted for.
    covered: usize,
}

impl Flattener<'_> {
    fn append_children(&mut self, root: tree_sitter::Node, macros: usize) -> Result<(), NoOutline> {
        let mut cursor = root.walk();
        if !cursor.goto_first_child() {
            return Ok(());
        }
        let outermost = self.open;
        loop {
            let node = cursor.node();
            self.open(node, cursor.field_id().map_or(0, u16::from));
            if !self.append_items(node, macros)? && cursor.goto_first_child() {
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

    /// Fills the body of an item macro with its declarations, if it parses as such.
    fn append_items(&mut self, body: tree_sitter::Node, macros: usize) -> Result<bool, NoOutline> {
        if macros == MAX_MACRO_DEPTH || !self.is_in_item_macro_body() {
            return Ok(false);
        }
        let (Some(open), Some(close)) = (body.child(0), body.child(body.child_count().max(1) - 1))
        else {
            return Ok(false);
        };
        let inside = tree_sitter::Range {
            start_byte: open.end_byte(),
            start_point: open.end_position(),
            end_byte: close.start_byte(),
            end_point: close.start_position(),
        };
        if body.has_error() || inside.start_byte >= inside.end_byte {
            return Ok(false);
        }
        let items = self.parser.parse(&[inside])?;
        if items.root_node().has_error() {
            return Ok(false);
        }
        self.append_children(items.root_node(), macros + 1).map(|()| true)
    }

    fn is_in_item_macro_body(&self) -> bool {
        let (tree, body) = (&self.tree, self.open);
        self.item_macro.as_ref().is_some_and(|kinds| {
            let call = tree.parent(body);
            (tree[body].kind, tree[call].kind) == (kinds.body, kinds.call)
                && kinds.within.contains(&tree[tree.parent(call)].kind)
        })
    }

    fn open(&mut self, node: tree_sitter::Node, field: u16) {
        let bytes = node.byte_range();
        self.cover(bytes.start);
        let nodes = &mut self.tree.nodes;
        let broken = node.is_error() || (bytes.is_empty() && node.is_missing());
        nodes.push(Node {
            kind: node.kind_id(),
            field,
            named: node.is_named(),
            extra: node.is_extra() && !broken,
            broken,
            start: bytes.start as u32,
            end: bytes.end as u32,
            parent: self.open as u32,
            ..Node::default()
        });
        self.open = nodes.len() - 1;
    }

    fn close(&mut self) {
        let Node { end, parent, .. } = self.tree[self.open];
        if self.open == ROOT || self.open + 1 < self.tree.nodes.len() {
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
