//! What a file imports, calls and binds: the raw material of the call graph.
//!
//! A language's `references.scm` tells what each node is (`part` lists the vocabulary). Local
//! names are resolved here and leave no trace: after `cart = Cart()`, the call `cart.total()` is
//! stored as `Cart().total()`. What remains can be resolved without the file's text.

mod captures;
mod lower;
mod part;
mod record;
mod scopes;
mod store;
mod tokens;

use serde::{Deserialize, Serialize};

pub(super) use self::part::Part;
use super::NoOutline;
use super::outline::Symbol;
use super::query::Queries;
use super::tree::Tree;
use crate::domain::source::{LineRange, Source};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct References {
    /// Every distinct piece of text, end to end.
    text: Box<str>,
    /// Where each piece ends.
    ends: Box<[u32]>,
    expressions: Box<[Expression]>,
    /// Sorted by subject, then in source order.
    facts: Box<[Fact]>,
    /// By line.
    pub mentions: Box<[Mention]>,
    pub entries: Box<[Entry]>,
}

/// A piece of text, which [`References::text`] gives back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Word(u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ExpressionId(u32);

/// A value or a type, reduced to what says which definition it leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Expression {
    Unknown,
    /// Of a type that the language provides.
    Literal,
    /// `None`, `null`.
    Nothing,
    /// A name that no function around it binds, and the dotted name of the type or module whose
    /// members it can see.
    Name {
        name: Word,
        within: Word,
    },
    /// What an import calls a module: `./pay`, `shop.cart`, `super`.
    Module {
        name: Word,
        within: Word,
    },
    Member(ExpressionId, Word),
    /// What calling it returns.
    Call(ExpressionId),
    /// A value of this type.
    Instance(ExpressionId),
    /// The bases of this type.
    Super(ExpressionId),
    /// A list, an option or a result that holds it.
    Holder(ExpressionId),
    /// What it holds.
    Element(ExpressionId),
    Either(ExpressionId, ExpressionId),
}

/// A place that names something which is not local.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Mention {
    pub line: u32,
    /// The symbol that owns it.
    pub symbol: u32,
    pub target: ExpressionId,
    pub usage: Usage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Usage {
    Call(Arguments),
    Import,
    /// As only a type or a module can be used.
    Path,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Arguments {
    /// None when they cannot be counted, as after a spread.
    pub positional: Option<u8>,
    /// Separated by spaces.
    pub keywords: Word,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Fact {
    /// A dotted name, or the empty one for the file.
    subject: Word,
    relation: Relation,
    object: ExpressionId,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Relation {
    /// Another name for it: an import or an export.
    Names,
    /// A variable, a field or a type alias with this value.
    Holds,
    Returns,
    Extends,
    /// Has all of its names, through a wildcard import.
    Includes,
    /// An interface, which types satisfy without saying so.
    Describes,
    /// A function that is declared inside the symbol which its name begins with.
    Inner,
}

/// Lines that the outside world can set running: a route, a command, a script's main block.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub lines: LineRange,
    /// `POST /checkout`.
    pub label: Word,
}

impl References {
    pub fn text(&self, Word(index): Word) -> &str {
        let end = |index: u32| self.ends.get(index as usize).map_or(0, |end| *end as usize);
        self.text.get(index.checked_sub(1).map_or(0, end)..end(index)).unwrap_or_default()
    }

    pub fn expression(&self, ExpressionId(index): ExpressionId) -> Expression {
        self.expressions.get(index as usize).copied().unwrap_or(Expression::Unknown)
    }

    /// The name that an expression ends in: `total` for `cart.total`.
    pub fn last_name(&self, id: ExpressionId) -> Option<&str> {
        match self.expression(id) {
            Expression::Name { name, .. } | Expression::Member(_, name) => Some(self.text(name)),
            _ => None,
        }
    }

    /// What the file says of the thing with this dotted name.
    pub fn facts<'a>(
        &'a self,
        subject: &str,
        relation: Relation,
    ) -> impl Iterator<Item = ExpressionId> + use<'a> {
        let rest = &self.facts[self.facts.partition_point(|it| self.text(it.subject) < subject)..];
        let word = rest.first().map(|fact| fact.subject).filter(|it| self.text(*it) == subject);
        let about = rest.iter().take_while(move |fact| Some(fact.subject) == word);
        about.filter(move |fact| fact.relation == relation).map(|fact| fact.object)
    }

    /// Every subject and object of one relation.
    pub fn related(&self, relation: Relation) -> impl Iterator<Item = (&str, ExpressionId)> {
        let facts = self.facts.iter().filter(move |fact| fact.relation == relation);
        facts.map(|fact| (self.text(fact.subject), fact.object))
    }
}

/// `Cart.total` from `Cart` and `total`; `total` alone from the empty name.
pub fn dotted(container: &str, name: &str) -> compact_str::CompactString {
    let mut joined = compact_str::CompactString::new(container);
    if !container.is_empty() {
        joined.push('.');
    }
    joined + name
}

/// Reads the references out of a parsed file, with its language's `references.scm`.
pub(super) fn extract(
    query: &Queries<Part>,
    tree: &Tree,
    source: &Source,
    symbols: &[Symbol],
) -> Result<References, NoOutline> {
    let captured = captures::collect(query, tree, source)?;
    let scopes = scopes::Scopes::new(&captured.scopes);
    Ok(lower::Lowering::new(&captured, &scopes, source, symbols).record(tree))
}
