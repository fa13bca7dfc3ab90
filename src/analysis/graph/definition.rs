//! An outlined file, and a symbol of it as the graph sees it.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use bstr::ByteSlice;
use rustc_hash::FxBuildHasher;

use super::codebase::FileId;
use super::dialect::{Dialect, is_among};
use super::modules::stem;
use crate::analysis::role::{self, Role};
use crate::domain::impact::Place;
use crate::domain::path::RepoPath;
use crate::domain::snapshot::ChangedFile;
use crate::domain::unit::UnitKind;
use crate::syntax::outline::{Outline, Symbol};
use crate::syntax::references::{Mention, References, Relation};

pub struct File {
    pub id: FileId,
    pub path: RepoPath,
    pub outline: Arc<Outline>,
    pub dialect: &'static Dialect,
    /// The symbols that have a name, by its hash and then by place, extensions last.
    by_name: Box<[(u64, u32)]>,
    pub holds_tests: bool,
}

/// A symbol of a file. Of several that share a name, lookups give the first.
#[derive(Clone, Copy)]
pub struct Definition<'c> {
    pub file: &'c File,
    pub index: u32,
}

impl File {
    pub fn new(id: FileId, path: RepoPath, outline: Arc<Outline>) -> Self {
        // `describe("total", …)` has a title, which is no name for code to use.
        let has_a_title = |it: &Symbol| {
            outline.language.family() == Some("javascript")
                && (it.kind == UnitKind::Test || it.kind == UnitKind::Module && it.in_tests)
        };
        let named = outline
            .symbols
            .iter()
            .zip(0..)
            .filter(|(symbol, _)| !symbol.name.is_empty() && !has_a_title(symbol));
        let mut by_name: Box<[_]> =
            named.map(|(symbol, index)| (hash(&symbol.name), index)).collect();
        by_name
            .sort_by_key(|(hash, index)| (*hash, is_extension(&outline.symbols[*index as usize])));
        let dialect = Dialect::of(outline.language);
        let holds_tests =
            role::of_file(&ChangedFile::between(path.clone(), None, None)) == Role::Tests;
        Self { id, path, outline, dialect, by_name, holds_tests }
    }

    pub fn references(&self) -> &References {
        &self.outline.references
    }

    pub fn family(&self) -> &'static str {
        self.outline.language.family().unwrap_or_default()
    }

    /// What an import calls it: `cart` for `cart.py` and for `cart/index.ts`.
    pub fn module_name(&self) -> &str {
        match stem(self.path.file_name()) {
            b"index" | b"__init__" | b"mod" => self.directory_name(),
            name => name.to_str().unwrap_or_default(),
        }
    }

    pub fn directory_name(&self) -> &str {
        self.path
            .directory()
            .rsplit_str("/")
            .next()
            .and_then(|it| it.to_str().ok())
            .unwrap_or_default()
    }

    pub fn all_symbols(&self) -> impl Iterator<Item = Definition<'_>> {
        (0..self.outline.symbols.len() as u32).map(|index| Definition { file: self, index })
    }

    pub fn definitions(&self) -> impl DoubleEndedIterator<Item = Definition<'_>> {
        self.by_name.iter().map(|(_, index)| Definition { file: self, index: *index })
    }

    pub fn named<'c>(&'c self, name: &str) -> impl Iterator<Item = Definition<'c>> + use<'c> {
        let wanted = hash(name);
        let rest = &self.by_name[self.by_name.partition_point(|(hash, _)| *hash < wanted)..];
        let definition = |(_, index): &(u64, u32)| Definition { file: self, index: *index };
        let count =
            rest.iter().take_while(|it| it.0 == wanted && definition(it).name() == name).count();
        rest[..count].iter().map(definition)
    }
}

fn hash(name: &str) -> u64 {
    FxBuildHasher.hash_one(name)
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
        self.file.named(self.name())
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
        match self.symbol().kind {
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
        let is_named_so = |owner| {
            let dialect = self.file.dialect;
            is_among(dialect.constructors, self.own_name())
                || dialect.overloads && owner == self.own_name()
        };
        self.is_function() && self.owner_name().is_some_and(is_named_so)
    }

    /// A method that is called by reading it.
    pub fn is_property(self) -> bool {
        let signature = &self.symbol().signature;
        signature.modifiers.iter().any(|it| it == "get" || it == "set")
            || signature
                .attributes
                .iter()
                .any(|it| it.ends_with("property") || it.ends_with(".setter"))
    }

    /// A type that any other satisfies by having its methods.
    pub fn is_interface(self) -> bool {
        self.file.references().facts(self.name(), Relation::Describes).next().is_some()
    }

    pub fn is_promised_by_interface(self) -> bool {
        self.file.named(self.container()).any(Self::is_interface)
    }

    pub fn place(self) -> Place {
        let symbol = self.symbol();
        Place { path: self.file.path.clone(), line: symbol.line, symbol: symbol.name.clone() }
    }
}

fn is_extension(symbol: &Symbol) -> bool {
    let says_so = |modifier: &String| modifier == "impl" || modifier == "extension";
    symbol.kind == UnitKind::Type && symbol.signature.modifiers.iter().any(says_so)
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl PartialEq for Definition<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.file.id, self.index) == (other.file.id, other.index)
    }
}

impl Eq for Definition<'_> {}

impl Hash for Definition<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.file.id, self.index).hash(state);
    }
}
