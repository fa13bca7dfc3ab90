//! A symbol of a file, as the graph sees it.

use std::hash::{Hash, Hasher};

use super::dialect::Imports;
use super::file::File;
use crate::domain::impact::Place;
use crate::domain::unit::UnitKind;
use crate::syntax::outline::Symbol;
use crate::syntax::references::{Expression, Mention, Relation};

#[derive(Clone, Copy)]
pub struct Definition<'c> {
    pub file: &'c File,
    /// Its place among the symbols of the file's outline.
    pub index: u32,
}

impl<'c> Definition<'c> {
    pub fn symbol(self) -> &'c Symbol {
        &self.file.outline.symbols[self.index as usize]
    }

    pub fn name(self) -> &'c str {
        &self.symbol().name
    }

    pub fn own_name(self) -> &'c str {
        &self.symbol().own_name
    }

    /// The dotted name of what it is a member of.
    pub fn container(self) -> &'c str {
        self.name().strip_suffix(self.own_name()).unwrap_or_default().trim_end_matches('.')
    }

    /// The last part of the name of the type that it belongs to.
    pub fn owner_name(self) -> Option<&'c str> {
        self.symbol().owner.as_deref()?.rsplit('.').next()
    }

    /// The name that its callers write: for a constructor, that of its type.
    pub fn called_as(self) -> &'c str {
        self.owner_name().filter(|_| self.is_constructor()).unwrap_or(self.own_name())
    }

    /// Without those of its members.
    pub fn own_mentions(self) -> impl Iterator<Item = &'c Mention> {
        let (mentions, lines) = (&self.file.references().mentions, self.symbol().lines);
        let from_its_start = &mentions[mentions.partition_point(|it| it.line < lines.first)..];
        let inside = from_its_start.iter().take_while(move |it| it.line <= lines.last);
        inside.filter(move |it| it.symbol == self.index)
    }

    /// Itself and its overloads.
    pub fn namesakes(self) -> impl Iterator<Item = Self> {
        self.file.all_named(self.name())
    }

    pub fn is_type(self) -> bool {
        let is_one = |it: Self| it.symbol().kind == UnitKind::Type;
        is_one(self) || self.namesakes().any(is_one)
    }

    /// A block that adds to a type which is declared elsewhere.
    pub fn is_extension(self) -> bool {
        is_extension(self.symbol())
    }

    /// Whether other code can use it by name.
    pub fn is_referable(self) -> bool {
        let discards = matches!(self.file.dialect.imports, Imports::Go | Imports::Rust);
        match self.symbol().kind {
            _ if discards && self.own_name() == "_" => false,
            UnitKind::Function | UnitKind::Method | UnitKind::Constant => true,
            UnitKind::Type => !self.is_extension(),
            UnitKind::Module => !self.symbol().in_tests && self.file.dialect.follows_imports(),
            _ => false,
        }
    }

    pub fn is_in_tests(self) -> bool {
        self.symbol().in_tests || self.file.holds_tests
    }

    pub fn is_function(self) -> bool {
        matches!(self.symbol().kind, UnitKind::Function | UnitKind::Method)
    }

    pub fn is_constructor(self) -> bool {
        let (dialect, name) = (self.file.dialect, self.own_name());
        let is_named_so =
            |owner| dialect.constructors.contains(name) || dialect.overloads && owner == name;
        self.is_function() && self.owner_name().is_some_and(is_named_so)
    }

    /// The constructor that a type declares, and does not merely inherit.
    pub fn own_constructor(self) -> Option<Self> {
        let names = self.file.dialect.constructors.iter().chain([self.own_name()]);
        names.filter_map(|name| self.file.member(self.name(), name)).find(|it| it.is_constructor())
    }

    /// A method that is called by reading it.
    pub fn is_property(self) -> bool {
        let signature = &self.symbol().signature;
        let is_accessor = signature.modifiers.iter().any(|it| it == "get" || it == "set");
        let mut attributes = signature.attributes.iter();
        is_accessor || attributes.any(|it| it.ends_with("property") || it.ends_with(".setter"))
    }

    /// The last name of each decorator or attribute: `cache` for `@functools.cache(…)`, and both
    /// `Clone` and `Parser` for `#[derive(Clone, cli::Parser)]`.
    pub fn decorators(self) -> impl Iterator<Item = &'c str> {
        let paths = |attribute: &'c String| match attribute.split_once("derive(") {
            Some((_, derived)) if attribute.starts_with('#') => derived,
            _ => attribute.split(['(', '=']).next().unwrap_or_default(),
        };
        let last_name = |path: &'c str| {
            path.rsplit(|c: char| !c.is_alphanumeric() && c != '_').find(|word| !word.is_empty())
        };
        let attributes = self.symbol().signature.attributes.iter();
        attributes.flat_map(move |it| paths(it).split(',')).filter_map(last_name)
    }

    /// Whether a decorator or an attribute may make it other than it is written.
    pub fn may_be_altered(self) -> bool {
        let Some(inert) = self.file.dialect.inert_decorators else { return false };
        self.decorators().any(|it| !inert.contains(it))
    }

    /// `const total: Sum = (a) => …` is called as its type says, and so is a member of such an object.
    pub fn has_a_declared_type(self) -> bool {
        let references = self.file.references();
        [self.name(), self.container()].into_iter().any(|name| {
            let mut values = references.facts(name, Relation::Holds);
            values.any(|it| matches!(references.expression(it), Expression::Instance(_)))
        })
    }

    pub fn says_export(self) -> bool {
        self.symbol().signature.modifiers.iter().any(|it| it == "export")
    }

    /// A class that is meant to be combined with others, whose members it uses.
    pub fn is_mixin(self) -> bool {
        self.own_name().contains("Mixin")
    }

    /// A type that any other satisfies by having its methods.
    pub fn is_interface(self) -> bool {
        self.file.references().has_fact(self.name(), Relation::Describes)
    }

    pub fn is_promised_by_interface(self) -> bool {
        self.file.all_named(self.container()).any(Self::is_interface)
    }

    pub fn place(self) -> Place {
        let symbol = self.symbol();
        Place { path: self.file.path.clone(), line: symbol.line, symbol: symbol.name.clone() }
    }
}

pub fn is_extension(symbol: &Symbol) -> bool {
    let says_so = |modifier: &String| modifier == "impl" || modifier == "extension";
    symbol.kind == UnitKind::Type && symbol.signature.modifiers.iter().any(says_so)
}

impl PartialEq for Definition<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.file.id, self.index) == (other.file.id, other.index)
    }
}

impl Eq for Definition<'_> {}

impl Hash for Definition<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.file.id, self.index).hash(state);
    }
}
