//! The nesting of a file's blocks, functions and types, and the symbol at each place.

use std::cmp::Reverse;
use std::ops::Range;

use super::captures::{ScopeKind, Spot};
use crate::domain::source::Source;
use crate::syntax::outline::Symbol;

/// How far outwards a name is looked for. Past it, the name counts as one of the file's own.
const ENCLOSING_SCOPES: usize = 128;

pub struct Scopes {
    /// A scope before those inside it.
    scopes: Vec<Scope>,
}

struct Scope {
    bytes: Range<u32>,
    kind: ScopeKind,
    parent: Option<usize>,
}

impl Scopes {
    pub fn new(found: &[(Range<u32>, ScopeKind)]) -> Self {
        let mut found = found.to_vec();
        let is_container = |kind: &ScopeKind| matches!(kind, ScopeKind::Container { .. });
        found.sort_by_key(|(bytes, kind)| (bytes.start, Reverse(bytes.end), !is_container(kind)));
        found.dedup_by(|(a, later), (b, first)| {
            a == b
                && (is_container(later)
                    || !matches!(first, ScopeKind::Container { of: Some(_), .. }))
        });
        let mut scopes: Vec<Scope> = Vec::with_capacity(found.len());
        let mut open: Vec<usize> = Vec::new();
        for (bytes, kind) in found {
            while open.pop_if(|last| scopes[*last].bytes.end < bytes.end).is_some() {}
            scopes.push(Scope { bytes, kind, parent: open.last().copied() });
            open.push(scopes.len() - 1);
        }
        Self { scopes }
    }

    /// The scopes that hold a byte, innermost first.
    pub fn around(&self, byte: u32) -> impl Iterator<Item = (usize, ScopeKind)> + '_ {
        let last = self.scopes.partition_point(|scope| scope.bytes.start <= byte).checked_sub(1);
        std::iter::successors(last, |index| self.scopes[*index].parent)
            .take(ENCLOSING_SCOPES)
            .filter(move |index| byte < self.scopes[*index].bytes.end)
            .map(|index| (index, self.scopes[index].kind))
    }

    pub fn start(&self, scope: usize) -> u32 {
        self.scopes[scope].bytes.start
    }

    /// In an order where a scope follows those around it.
    pub fn all(&self) -> impl Iterator<Item = (usize, ScopeKind, u32)> + '_ {
        self.scopes.iter().enumerate().map(|(index, scope)| (index, scope.kind, scope.bytes.start))
    }
}

/// The innermost symbol that holds a byte.
pub fn symbol_at(symbols: &[Symbol], byte: u32) -> Option<usize> {
    let last = symbols.partition_point(|symbol| symbol.bytes.start <= byte).checked_sub(1);
    std::iter::successors(last, |index| Some(symbols.get(*index)?.parent? as usize))
        .take(ENCLOSING_SCOPES)
        .find(|index| symbols.get(*index).is_some_and(|symbol| byte < symbol.bytes.end))
}

/// The symbol whose name this is.
pub fn declared_at<'a>(symbols: &'a [Symbol], name: Spot, source: &Source) -> Option<&'a Symbol> {
    let symbol = symbols.get(symbol_at(symbols, name.start)?)?;
    let text = name.text(source);
    let is_its_name = symbol.own_name == text || text.contains(['.', ':', '\\']);
    (is_its_name && symbol.line == name.line(source)).then_some(symbol)
}
