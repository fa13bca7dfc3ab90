//! An outlined file of source code, with its symbols by name.

use std::hash::BuildHasher;
use std::sync::Arc;

use bstr::ByteSlice;
use compact_str::CompactString;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::codebase::FileId;
use super::definition::{Definition, is_extension};
use super::dialect::{Dialect, Imports};
use super::paths::{split_last, stem};
use crate::analysis::role::{self, Role};
use crate::domain::path::RepoPath;
use crate::domain::snapshot::ChangedFile;
use crate::domain::unit::UnitKind;
use crate::syntax::outline::{Outline, Symbol};
use crate::syntax::references::{Expression, References, Relation, Usage, dotted};

pub struct File {
    pub id: FileId,
    pub path: RepoPath,
    pub outline: Arc<Outline>,
    /// Shared by the languages that can call each other.
    pub family: &'static str,
    pub dialect: &'static Dialect,
    pub holds_tests: bool,
    /// By hash. Namesakes are in source order, but with extensions last.
    by_name: Box<[Named]>,
    /// Each part of the path of each module that it imports whole, sorted.
    module_parts: Box<[CompactString]>,
}

struct Named {
    hash: u64,
    index: u32,
}

impl File {
    /// None for data and prose.
    pub fn new(id: FileId, path: RepoPath, outline: Arc<Outline>) -> Option<Self> {
        let family = outline.language.family()?;
        let dialect = Dialect::of(outline.language);
        let role = role::of_file(&ChangedFile::between(path.clone(), None, None));
        let by_name = index_by_name(&outline.symbols, dialect);
        let holds_tests = role == Role::Tests;
        let module_parts = module_parts(&outline.references, dialect);
        Some(Self { id, path, outline, family, dialect, holds_tests, by_name, module_parts })
    }

    pub fn references(&self) -> &References {
        &self.outline.references
    }

    /// What an import calls it: `cart` for `cart.py` and for `cart/index.ts`.
    pub fn module_name(&self) -> &str {
        if self.is_index() {
            return self.directory_name();
        }
        stem(self.path.file_name()).to_str().unwrap_or_default()
    }

    /// Whether it stands for its directory.
    pub fn is_index(&self) -> bool {
        matches!(stem(self.path.file_name()), b"index" | b"__init__" | b"mod")
    }

    pub fn directory_name(&self) -> &str {
        split_last(self.path.directory()).1.to_str().unwrap_or_default()
    }

    pub fn has_imports(&self) -> bool {
        self.references().mentions.iter().any(|it| it.usage == Usage::Import)
    }

    /// Whether it has a name for a module, which it could then hand round as an object.
    pub fn imports_whole(&self, module: &str) -> bool {
        self.module_parts.binary_search_by(|it| it.as_str().cmp(module)).is_ok()
    }

    /// Whether it imports or exports anything. JavaScript that does not is a script.
    pub fn is_module(&self) -> bool {
        self.has_imports()
            || self.references().related(Relation::Names).next().is_some()
            || self.all_symbols().any(Definition::says_export)
    }

    pub fn answers_to_any_name(&self) -> bool {
        self.dialect.catch_all.is_some_and(|it| self.named(it).is_some())
    }

    /// In source order, with the runs of code that have no name.
    pub fn all_symbols(&self) -> impl Iterator<Item = Definition<'_>> {
        (0..self.outline.symbols.len() as u32).map(|index| Definition { file: self, index })
    }

    /// The symbols that have a name. Namesakes are in the order in which lookups give them.
    pub fn definitions(&self) -> impl DoubleEndedIterator<Item = Definition<'_>> {
        self.by_name.iter().map(|it| self.definition(it))
    }

    /// The symbols that have this dotted name.
    pub fn all_named<'c>(&'c self, name: &str) -> impl Iterator<Item = Definition<'c>> + use<'c> {
        let wanted = hash(name);
        let rest = &self.by_name[self.by_name.partition_point(|it| it.hash < wanted)..];
        let has_the_name = |it: &&Named| it.hash == wanted && self.definition(it).name() == name;
        let count = rest.iter().take_while(has_the_name).count();
        rest[..count].iter().map(|it| self.definition(it))
    }

    /// The first of them.
    pub fn named(&self, name: &str) -> Option<Definition<'_>> {
        self.all_named(name).next()
    }

    pub fn member(&self, container: &str, name: &str) -> Option<Definition<'_>> {
        self.named(&dotted(container, name))
    }

    fn definition(&self, named: &Named) -> Definition<'_> {
        Definition { file: self, index: named.index }
    }
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

fn module_parts(references: &References, dialect: &Dialect) -> Box<[CompactString]> {
    if !dialect.modules_are_values {
        return Box::default();
    }
    let path_of = |(_, import)| match references.expression(import) {
        Expression::Module { name, .. } => Some(references.text(name)),
        _ => None,
    };
    let paths = references.related(Relation::Names).filter_map(path_of);
    paths.flat_map(|path| path.split(['/', '.'])).sorted().dedup().map(Into::into).collect()
}

fn index_by_name(symbols: &[Symbol], dialect: &Dialect) -> Box<[Named]> {
    // `describe("total", …)` has a title, which is no name for code to use.
    let has_a_title = |it: &Symbol| {
        let is_suite = it.kind == UnitKind::Module && it.in_tests;
        dialect.imports == Imports::JavaScript && (it.kind == UnitKind::Test || is_suite)
    };
    let mut named: Box<[_]> = (symbols.iter().zip(0..))
        .filter(|(symbol, _)| !symbol.name.is_empty() && !has_a_title(symbol))
        .map(|(symbol, index)| Named { hash: hash(&symbol.name), index })
        .collect();
    named.sort_by_key(|it| (it.hash, is_extension(&symbols[it.index as usize])));
    named
}

fn hash(name: &str) -> u64 {
    FxBuildHasher.hash_one(name)
}
