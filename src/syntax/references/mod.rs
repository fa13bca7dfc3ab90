//! What a file imports, calls and binds: the raw material of the call graph.
//!
//! A language's `references.scm` tells what each node is (`part` lists the vocabulary). Local
//! names are resolved here and leave no trace: after `cart = Cart()`, the call `cart.total()` is
//! stored as `Cart().total()`. What remains can be resolved without the file's text.
//!
//! The steps are `collect`, `scopes`, `bindings`, and then `record`, which uses `lower`.

mod bindings;
mod captured;
mod collect;
mod lower;
mod part;
mod record;
mod scopes;
mod store;
mod tokens;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use self::bindings::Bindings;
pub(super) use self::part::Part;
use self::scopes::Scopes;
use super::NoOutline;
use super::outline::Symbol;
use super::query::Queries;
use super::tree::Tree;
use crate::domain::source::{LineRange, Source};

/// How many parts of a path are followed, from its end.
const PATH_PARTS: usize = 32;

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
    /// Ascending and apart.
    opaque: Box<[LineRange]>,
    /// The file or its types may have names that it does not declare.
    pub is_dynamic: bool,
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
    /// The type of a function whose first parameter is of this type.
    Callback(ExpressionId),
    /// The first argument of a function that is passed to this one.
    HandedBy(ExpressionId),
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
    /// It is read, assigned or handed on.
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Arguments {
    /// None when they cannot be counted, as after a spread.
    pub positional: Option<u8>,
    /// Separated by spaces.
    keywords: Word,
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
    /// A function that gives this back.
    Returns,
    /// A function, or an interface that can be called, with a parameter of this type.
    Takes,
    /// A type that has this as a base, or implements it.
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

    /// Whether the names on a line need not exist, or may mean what the file does not show: in a
    /// macro's arguments, in an anonymous class, or where the code expects to fail.
    pub fn is_opaque(&self, line: u32) -> bool {
        let next = self.opaque.get(self.opaque.partition_point(|range| range.last < line));
        next.is_some_and(|range| range.contains(line))
    }

    /// What a member is a member of: `cart` for `cart.total`.
    pub fn receiver(&self, id: ExpressionId) -> Option<ExpressionId> {
        match self.expression(id) {
            Expression::Member(of, _) => Some(of),
            _ => None,
        }
    }

    /// `a.b.c`, `a.b`, `a`.
    pub fn path_prefixes(&self, id: ExpressionId) -> impl Iterator<Item = ExpressionId> {
        std::iter::successors(Some(id), |id| self.receiver(*id)).take(PATH_PARTS)
    }

    /// A path as it is written, but with dots between its parts.
    pub fn spelled(&self, id: ExpressionId) -> String {
        let name = |id| match self.expression(id) {
            Expression::Module { name, .. } => Some(self.text(name)),
            _ => self.last_name(id),
        };
        let mut parts: Vec<_> = self.path_prefixes(id).filter_map(name).collect();
        parts.reverse();
        parts.join(".")
    }

    /// The names of the arguments that are not positional.
    pub fn keywords(&self, arguments: Arguments) -> impl Iterator<Item = &str> {
        self.text(arguments.keywords).split_whitespace()
    }

    /// What the file says of the thing with this dotted name.
    pub fn facts<'a>(
        &'a self,
        subject: &str,
        relation: Relation,
    ) -> impl Iterator<Item = ExpressionId> + use<'a> {
        let about = self.facts_about(subject).iter();
        about.filter(move |fact| fact.relation == relation).map(|fact| fact.object)
    }

    pub fn has_fact(&self, subject: &str, relation: Relation) -> bool {
        self.facts(subject, relation).next().is_some()
    }

    fn facts_about(&self, subject: &str) -> &[Fact] {
        let rest = &self.facts[self.facts.partition_point(|it| self.text(it.subject) < subject)..];
        &rest[..rest.iter().take_while(|it| self.text(it.subject) == subject).count()]
    }

    /// Every subject and object of one relation.
    pub fn related(&self, relation: Relation) -> impl Iterator<Item = (&str, ExpressionId)> {
        let facts = self.facts.iter().filter(move |fact| fact.relation == relation);
        facts.map(|fact| (self.text(fact.subject), fact.object))
    }
}

/// `Cart.total` from `Cart` and `total`; `total` alone from the empty name.
pub fn dotted(container: &str, name: &str) -> CompactString {
    let mut joined = CompactString::new(container);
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
    let captured = collect::collect(query, tree, source)?;
    let scopes = Scopes::new(&captured, symbols);
    let bindings = Bindings::new(&captured, &scopes);
    Ok(record::record(&captured, &scopes, &bindings))
}
