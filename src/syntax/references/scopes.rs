//! The nesting of a file's blocks, functions and types, and the symbol around each node.

use std::cmp::Reverse;
use std::iter::successors;
use std::ops::Range;

use compact_str::CompactString;

use super::captured::{Captured, Container, ScopeKind, Shape};
use super::dotted;
use crate::domain::unit::UnitKind;
use crate::syntax::outline::Symbol;
use crate::syntax::tree::NodeId;

/// How far outwards a name is looked for. Past it, the name counts as one of the file's own.
const ENCLOSING_SCOPES: usize = 128;
/// How many wrappers are taken off an import to find the name that it binds.
const WRAPPERS: usize = 48;

pub type ScopeId = usize;

pub struct Scopes<'a> {
    captured: &'a Captured<'a>,
    symbols: &'a [Symbol],
    /// A scope comes before those inside it.
    scopes: Vec<Scope>,
    /// For each node, how many scopes start at it or before it.
    started: Vec<u32>,
}

pub struct Scope {
    pub id: ScopeId,
    pub bytes: Range<u32>,
    pub kind: ScopeKind,
    parent: Option<ScopeId>,
    /// Its dotted name, if it is a type or module of the outline.
    pub name: Option<CompactString>,
}

impl Scope {
    pub fn container(&self) -> Option<Container> {
        container(self.kind)
    }

    pub fn is_function(&self) -> bool {
        matches!(self.kind, ScopeKind::Function { .. })
    }
}

impl<'a> Scopes<'a> {
    pub fn new(captured: &'a Captured<'a>, symbols: &'a [Symbol]) -> Self {
        let scopes = nested(distinct(captured.scopes.clone()));
        let mut count = 0;
        let started_by = |byte| {
            count += scopes[count..].iter().take_while(|scope| scope.bytes.start <= byte).count();
            count as u32
        };
        let started = captured.tree.nodes.iter().map(|node| node.start).map(started_by).collect();
        let mut all = Self { captured, symbols, scopes, started };
        for id in 0..all.scopes.len() {
            all.scopes[id].name = all.name_of(&all.scopes[id]);
        }
        all
    }

    /// The scopes that hold a node, innermost first.
    pub fn around(&self, node: NodeId) -> impl Iterator<Item = &Scope> {
        let start = self.captured.start(node);
        let last_started = (self.started[node] as usize).checked_sub(1);
        successors(last_started, |id| self.scopes[*id].parent)
            .take(ENCLOSING_SCOPES)
            .map(|id| &self.scopes[id])
            .filter(move |scope| start < scope.bytes.end)
    }

    /// The dotted name of the type or module that `this` belongs to, unless a function declares it.
    pub fn container_at(&self, node: NodeId) -> Option<&str> {
        let gives_this = |scope: &&Scope| {
            matches!(
                scope.kind,
                ScopeKind::Container(_) | ScopeKind::Function { has_own_this: true }
            )
        };
        self.around(node).find(gives_this)?.name.as_deref()
    }

    /// The innermost container whose members a bare name can mean, or else the file's empty name.
    pub fn namespace_at(&self, node: NodeId) -> &str {
        let is_namespace = |scope: &&Scope| scope.container().is_some_and(|it| it.is_namespace);
        let mut namespaces = self.around(node).filter(is_namespace);
        namespaces.find_map(|scope| scope.name.as_deref()).unwrap_or_default()
    }

    /// `a` for the `b` in `use a::{b, c}`.
    pub fn prefix_at(&self, node: NodeId) -> Option<NodeId> {
        match self.around(node).next()?.kind {
            ScopeKind::Prefix(prefix) => Some(prefix),
            _ => None,
        }
    }

    /// The innermost symbol that holds a node, with its index.
    pub fn symbol_at(&self, node: NodeId) -> Option<(u32, &'a Symbol)> {
        let (symbols, start) = (self.symbols, self.captured.start(node));
        let indexed = |index: u32| Some((index, symbols.get(index as usize)?));
        let last_started = symbols.partition_point(|it| it.bytes.start <= start).checked_sub(1)?;
        successors(indexed(last_started as u32), |(_, symbol)| indexed(symbol.parent?))
            .take(ENCLOSING_SCOPES)
            .find(|(_, symbol)| start < symbol.bytes.end)
    }

    /// The function of the outline that a node is directly in, and not in a closure of.
    pub fn function_at(&self, node: NodeId) -> Option<(u32, &'a Symbol)> {
        let (index, symbol) = self.symbol_at(node)?;
        let is_in_it = |scope: &&Scope| scope.bytes.start >= symbol.bytes.start;
        let functions = self.around(node).filter(is_in_it).filter(|scope| scope.is_function());
        let is_function = matches!(symbol.kind, UnitKind::Function | UnitKind::Method);
        (is_function && functions.count() <= 1).then_some((index, symbol))
    }

    /// The function whose parameter has this type, or the interface whose call signature does.
    pub fn taker_of(&self, parameter_type: NodeId) -> Option<&'a str> {
        // The type of a function is a scope of its own, so the search starts outside it.
        let outside = self.captured.tree.parent(self.captured.tree.parent(parameter_type));
        let interface = || self.symbol_at(outside).filter(|(_, it)| it.kind == UnitKind::Type);
        Some(&self.function_at(outside).or_else(interface)?.1.name)
    }

    /// The symbol whose name this node is.
    pub fn symbol_named_by(&self, name: NodeId) -> Option<&'a Symbol> {
        let (_, symbol) = self.symbol_at(name)?;
        let text = self.captured.text(name);
        let is_its_name = symbol.own_name == text || text.contains(['.', ':', '\\']);
        (is_its_name && symbol.line == self.captured.line(name)).then_some(symbol)
    }

    /// The name that a node ends in, which an import of it binds.
    pub fn last_name(&self, mut node: NodeId) -> &'a str {
        for _ in 0..WRAPPERS {
            node = match self.captured.shape(node) {
                Some(Shape::Member { key: Some(key), .. }) => return self.captured.text(key),
                Some(Shape::Same(of) | Shape::Holder(of)) => of,
                Some(Shape::Module(name)) if name == node => match self.prefix_at(node) {
                    Some(prefix) => prefix,
                    None => return last_segment(self.captured.unquoted(name)),
                },
                _ => break,
            };
        }
        self.captured.text(node)
    }

    /// The scopes around this one must have their names already.
    fn name_of(&self, scope: &Scope) -> Option<CompactString> {
        let Container { name, adds_to, .. } = scope.container()?;
        if let Some(name) = name {
            return Some(self.symbol_named_by(name)?.name.as_str().into());
        }
        let outer = match scope.parent {
            Some(parent) => self.scopes[parent].name.as_deref()?,
            None => "",
        };
        Some(dotted(outer, self.last_name(adds_to?)))
    }
}

fn container(kind: ScopeKind) -> Option<Container> {
    match kind {
        ScopeKind::Container(container) => Some(container),
        _ => None,
    }
}

/// Outer scopes first. Of those with the same bytes only the first stays, a container before
/// others, except that C++'s `Cart::total() {…}` is both an addition to `Cart` and a block in that.
fn distinct(mut scopes: Vec<(Range<u32>, ScopeKind)>) -> Vec<(Range<u32>, ScopeKind)> {
    scopes
        .sort_by_key(|(bytes, kind)| (bytes.start, Reverse(bytes.end), container(*kind).is_none()));
    scopes.dedup_by(|(later_bytes, later), (bytes, first)| {
        let is_addition = container(*first).is_some_and(|it| it.adds_to.is_some());
        let is_block_in_it = is_addition && container(*later).is_none();
        later_bytes == bytes && !is_block_in_it
    });
    scopes
}

fn nested(sorted: Vec<(Range<u32>, ScopeKind)>) -> Vec<Scope> {
    let mut scopes: Vec<Scope> = Vec::with_capacity(sorted.len());
    let mut open: Vec<ScopeId> = Vec::new();
    for (id, (bytes, kind)) in sorted.into_iter().enumerate() {
        while open.pop_if(|last| scopes[*last].bytes.end < bytes.end).is_some() {}
        scopes.push(Scope { id, bytes, kind, parent: open.last().copied(), name: None });
        open.push(id);
    }
    scopes
}

/// `yaml` for `gopkg.in/yaml.v3`, `chi` for `github.com/go-chi/chi/v5`, `List` for
/// `java.util.List`.
fn last_segment(module: &str) -> &str {
    let is_version = |it: &str| it.strip_prefix('v').is_some_and(|n| n.parse::<u32>().is_ok());
    module.rsplit(['/', '.', '-']).find(|segment| !is_version(segment)).unwrap_or(module)
}
