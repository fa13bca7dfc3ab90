//! Makes the outline of a text.

use std::ops::Range;

use super::context::Contexts;
use super::fingerprint::Hasher;
use super::grammar::Grammar;
use super::label::Label;
use super::labelling::{Mark, label};
use super::outline::{Marker, Outline, Signature, Symbol};
use super::parse::{Parsed, is_taken_for_sound};
use super::signature::Header;
use super::spelling::spell_name;
use super::symbols::{Claimed, Claims, MAX_DEPTH};
use super::tree::{NodeId, ROOT, Tree};
use super::{Language, NoOutline, references, spacing};
use crate::domain::source::{LineRange, Source};
use crate::domain::unit::UnitKind;

pub type Extracted = Result<Outline, NoOutline>;

pub fn extract(language: Language, source: &Source) -> Extracted {
    read(language, source, parse(language, source)?)
}

/// The same as extracting each, with less work.
pub fn extract_both(language: Language, old: &Source, new: &Source) -> (Extracted, Extracted) {
    let parsed = parse(language, old);
    let head_start = parsed.as_ref().ok().and_then(Parsed::head_start);
    rayon::join(
        || read(language, old, parsed?),
        || match head_start.and_then(|it| it.revise(new)) {
            Some(revised) => read(language, new, revised),
            None => extract(language, new),
        },
    )
}

fn parse(language: Language, source: &Source) -> Result<Parsed<'_>, NoOutline> {
    Parsed::new(Grammar::of(language).map_err(NoOutline::BrokenGrammar)?, source)
}

fn read(language: Language, source: &Source, parsed: Parsed) -> Extracted {
    let grammar = parsed.grammar;
    let mut tree = parsed.into_tree()?;
    let marks = label(&grammar.labelling, &mut tree)?;
    spacing::settle(&mut tree, grammar.settings.line_ends);
    let tree = &tree;
    let claims = Claims::of(tree, grammar.settings.symbol_depth.unwrap_or(MAX_DEPTH));
    let mut hasher = Hasher::new(grammar, tree);
    let mut reader = Reader {
        source,
        tree,
        claims: &claims,
        contexts: Contexts::of(tree, &mut hasher),
        hasher,
        symbols: Vec::with_capacity(claims.list.len()),
    };
    reader.read_symbols();
    let markers = reader.markers(&marks);
    let errors = reader.errors();
    let is_broken = !errors.is_empty() && !is_taken_for_sound(grammar, source.bytes());
    let symbols = reader.symbols;
    let references = references::extract(&grammar.references, tree, source, &symbols)?;
    Ok(Outline { language, symbols, markers, errors, is_broken, references })
}

struct Reader<'a> {
    source: &'a Source,
    tree: &'a Tree<'a>,
    claims: &'a Claims,
    hasher: Hasher<'a>,
    contexts: Contexts,
    symbols: Vec<Symbol>,
}

impl Reader<'_> {
    fn read_symbols(&mut self) {
        let mut own = Vec::new();
        for (index, claim) in self.claims.list.iter().enumerate() {
            own.clear();
            own.extend(claim.nodes.clone().filter(|&id| self.claims.owns(index, id)));
            let symbol = match claim.what {
                Claimed::Declaration { node, outer } => self.declaration(&own, node, outer),
                Claimed::Imports => self.run(&own, UnitKind::Imports),
                Claimed::Statements => self.run(&own, UnitKind::Statements),
            };
            self.symbols.push(symbol);
        }
    }

    fn run(&mut self, own: &[NodeId], kind: UnitKind) -> Symbol {
        let first = self.claims.list[self.symbols.len()].nodes.start;
        let mut symbol = self.unnamed(own, kind, ROOT, None);
        symbol.fingerprint.context = self.contexts.around(self.tree, &mut self.hasher, first);
        symbol
    }

    fn declaration(&mut self, own: &[NodeId], node: NodeId, outer: NodeId) -> Symbol {
        let (tree, index) = (self.tree, self.symbols.len());
        let header = Header::of(tree, self.claims, index, node);
        let name_node = header.first(Label::Name);
        let nameless = if tree[node].is(Label::Namespace) { "namespace" } else { "default" };
        let own_name = name_node.map_or_else(|| nameless.into(), |id| spell_name(tree, id));
        let (name, owner) = self.qualify(&own_name, header.spelled(Label::Owner).into());
        let kind = kind_of(tree, node, &header, owner.is_some());
        let mut symbol = self.unnamed(own, kind, outer, name_node);
        let context = self.contexts.around(tree, &mut self.hasher, outer);
        let signature = header.signature(tree[node].is(Label::Function), own);
        if header.has(Label::Members) {
            let conditions = header.spelled(Label::Condition);
            let facts = [&own_name].into_iter().chain(&signature.bases).chain(&conditions);
            self.contexts.declare(node, context, facts.map(String::as_bytes).collect());
        }
        symbol.fingerprint.context = context;
        symbol.in_tests |= header.has(Label::Test) || header.has(Label::TestSupport);
        let line = self.source.line_at(tree.trimmed(name_node.unwrap_or(node)).start);
        Symbol { name, own_name, owner, line, signature, ..symbol }
    }

    /// The dotted name of the next symbol, and the type that it belongs to.
    fn qualify(&self, own_name: &str, mut owners: Vec<String>) -> (String, Option<String>) {
        let is_named = |&index: &usize| {
            let declaration = self.claims.list[index].declaration();
            declaration.is_none_or(|node| !self.tree[node].is(Label::Namespace))
        };
        let parent = self.claims.list[self.symbols.len()].parent.filter(is_named);
        let parent = parent.map(|index| &self.symbols[index]);
        let outside = parent.iter().map(|it| &it.name).chain(&owners).map(String::as_str);
        let name = outside.chain([own_name]).collect::<Vec<_>>().join(".");
        let holder = parent.filter(|it| matches!(it.kind, UnitKind::Type | UnitKind::Constant));
        (name, owners.pop().or_else(|| Some(holder?.own_name.clone())))
    }

    /// All that runs and declarations have in common.
    fn unnamed(
        &mut self,
        own: &[NodeId],
        kind: UnitKind,
        top: NodeId,
        name: Option<NodeId>,
    ) -> Symbol {
        let tree = self.tree;
        let claim = &self.claims.list[self.symbols.len()];
        let written = |id: &NodeId| tree.after(*id) == id + 1 && !tree.trimmed(*id).is_empty();
        let first = claim.nodes.clone().find(written).unwrap_or(claim.nodes.start);
        let last = claim.nodes.clone().rfind(written).unwrap_or(first);
        let bytes = tree.trimmed(first).start..tree.trimmed(last).end;
        let lines = self.lines(bytes.clone());
        let (fingerprint, tokens) = self.hasher.symbol(own, top, name);
        Symbol {
            name: String::new(),
            own_name: String::new(),
            owner: None,
            kind,
            parent: claim.parent.map(|parent| parent as u32),
            lines,
            bytes: bytes.start as u32..bytes.end as u32,
            line: lines.first,
            in_tests: claim.parent.is_some_and(|parent| self.symbols[parent].in_tests),
            signature: Signature::default(),
            fingerprint,
            tokens,
        }
    }

    fn markers(&mut self, marks: &[Mark]) -> Vec<Marker> {
        let tree = self.tree;
        let mut markers = Vec::with_capacity(marks.len());
        for &(id, kind) in marks {
            let Some(symbol) = self.claims.owner(id) else { continue };
            let subject = tree.children(id).find(|&child| tree[child].is(Label::Subject));
            let digest = self.hasher.node(subject.unwrap_or(id));
            markers.push(Marker {
                kind,
                lines: self.lines(tree.trimmed(id)),
                symbol: symbol as u32,
                digest,
            });
        }
        markers
    }

    fn errors(&self) -> Vec<LineRange> {
        let tree = self.tree;
        let mut errors: Vec<LineRange> = Vec::new();
        for id in tree.walk(tree.subtree(ROOT), |id| !tree[id].broken).filter(|&id| tree[id].broken)
        {
            let lines = self.lines(tree.trimmed(id));
            match errors.last_mut() {
                Some(last) if lines.first <= last.last => last.last = last.last.max(lines.last),
                _ => errors.push(lines),
            }
        }
        errors
    }

    fn lines(&self, bytes: Range<usize>) -> LineRange {
        let last = bytes.end.saturating_sub(1).max(bytes.start);
        LineRange::new(self.source.line_at(bytes.start), self.source.line_at(last))
    }
}

fn kind_of(tree: &Tree, node: NodeId, header: &Header, has_owner: bool) -> UnitKind {
    let is = |label| tree[node].is(label);
    if is(Label::Function) && header.has(Label::Test) {
        UnitKind::Test
    } else if is(Label::Function) {
        if has_owner { UnitKind::Method } else { UnitKind::Function }
    } else if is(Label::Type) {
        UnitKind::Type
    } else if is(Label::Constant) {
        UnitKind::Constant
    } else if is(Label::Key) {
        UnitKind::Key
    } else if is(Label::Section) {
        UnitKind::Section
    } else {
        UnitKind::Module
    }
}
