//! Rust's modules: `mod` declarations, `crate`, `super` and `self`, and the crates of a workspace.

use std::sync::Arc;

use bstr::ByteSlice;
use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::{Located, Module, ancestors, first_of, join, manifests, stem};
use crate::analysis::graph::codebase::{Codebase, FileId};
use crate::domain::unit::Side;
use crate::syntax::references::{Expression, Relation};

/// How many files of a directory are opened to find which of them declares a module.
const POSSIBLE_PARENTS: usize = 16;
/// How much of an `impl` header is searched for the name of its type.
const HEADER_BYTES: usize = 400;

/// The files that have each word in an `impl` header.
pub type Implementers = FxHashMap<CompactString, Vec<FileId>>;

pub fn locate(codebase: &Codebase<'_>, from: FileId, within: &str, name: &str) -> Located {
    let file = |id| Located::Module(Module::File(id));
    let inline =
        |path: &str| if path.is_empty() { file(from) } else { Located::Within(from, path.into()) };
    match name {
        "self" => inline(within),
        "super" if within.is_empty() => parent(codebase, from).map_or(Located::Unknown, file),
        "super" => inline(within.rsplit_once('.').map_or("", |(outer, _)| outer)),
        "crate" => {
            let depth = ancestors(codebase.path(from).as_bytes()).count();
            let upwards = std::iter::successors(Some(from), |id| parent(codebase, *id));
            file(upwards.take(depth + 1).last().unwrap_or(from))
        }
        _ => declared(codebase, from, within, name).map_or(Located::Unknown, file),
    }
}

/// The file of `mod name;`, or the one that its `#[path]` gives.
fn declared(codebase: &Codebase<'_>, from: FileId, within: &str, name: &str) -> Option<FileId> {
    let path = codebase.path(from);
    if name.ends_with(".rs") {
        return first_of(codebase, join(path.directory(), name));
    }
    let below = format!("{}/{}", within.replace('.', "/"), name.trim_start_matches("r#"));
    let directories = [stem(path.as_bytes()), path.directory()];
    let stems = directories.into_iter().filter_map(|directory| join(directory, &below));
    first_of(
        codebase,
        stems.flat_map(|it| [[&it[..], b".rs"].concat(), [&it[..], b"/mod.rs"].concat()]),
    )
}

fn parent(codebase: &Codebase<'_>, child: FileId) -> Option<FileId> {
    codebase.layout.parents.get(child, || {
        let path = codebase.path(child);
        let module = match path.file_name().as_bytes() {
            b"lib.rs" | b"main.rs" | b"build.rs" => return None,
            b"mod.rs" => path.directory().as_bytes(),
            _ => stem(path.as_bytes()),
        };
        let (directory, name) = module.rsplit_once_str("/").unwrap_or((b"", module));
        let usual =
            ["mod.rs", "lib.rs", "main.rs"].into_iter().filter_map(|it| join(directory, it));
        let usual: Vec<_> = (usual.chain([[directory, b".rs"].concat()]))
            .filter_map(|path| codebase.find_on(Side::New, &path))
            .collect();
        let others = codebase.inside(Side::New, directory, "rs");
        let others = others.iter().take(if usual.is_empty() { POSSIBLE_PARENTS } else { 0 });
        let declares = |id: &&FileId| declares(codebase, **id, &name.to_str_lossy());
        let found = usual.iter().chain(others).find(declares).or(usual.first());
        found.copied().filter(|parent| *parent != child)
    })
}

fn declares(codebase: &Codebase<'_>, file: FileId, name: &str) -> bool {
    codebase.file(file).is_some_and(|file| {
        let references = file.references();
        let mut named = references.facts(name, Relation::Names);
        named.any(|it| matches!(references.expression(it), Expression::Module { .. }))
    })
}

/// The root of the project's library with this name.
pub fn crate_named(codebase: &Codebase<'_>, name: &str) -> Option<Module> {
    let library = |(directory, text): (&[u8], String)| {
        let manifest: toml::Table = text.parse().ok()?;
        let setting = |table: &str, key: &str| manifest.get(table)?.get(key)?.as_str();
        let name = setting("lib", "name").or_else(|| setting("package", "name"))?;
        let root = join(directory, setting("lib", "path").unwrap_or("src/lib.rs"))?;
        Some((name.replace('-', "_"), codebase.find_on(Side::New, &root)?))
    };
    let read = || manifests(codebase, "Cargo.toml").filter_map(library).collect();
    codebase.layout.crates.get_or_init(read).get(name).copied().map(Module::File)
}

/// The files of the same crate with an `impl` header that has this name in it.
pub fn files_implementing(codebase: &Codebase<'_>, beside: FileId, name: &str) -> Vec<FileId> {
    let is_package = |directory: &&[u8]| {
        join(directory, "Cargo.toml").is_some_and(|manifest| codebase.find(&manifest).is_some())
    };
    let package = ancestors(codebase.path(beside).directory()).find(is_package).unwrap_or_default();
    let index = codebase.layout.implementers.get(package.into(), || {
        let mut index = Implementers::default();
        let is_rust = |id: &FileId| codebase.path(*id).extension() == Some("rs");
        for id in codebase.below(Side::New, package).filter(is_rust) {
            let Some(source) = codebase.read(id) else { continue };
            for word in header_words(source.bytes()) {
                let files = index.entry(word.into()).or_default();
                files.extend((files.last() != Some(&id)).then_some(id));
            }
        }
        Arc::new(index)
    });
    index.get(name).cloned().unwrap_or_default()
}

/// The words of each `impl` header, but for those of its trait.
fn header_words(source: &[u8]) -> impl Iterator<Item = &str> {
    let opens_its_line = |at: &usize| {
        let before = source[..*at].trim_end_with(|c| c == ' ' || c == '\t');
        before.last().is_none_or(|byte| b"\n;{}]".contains(byte)) || before.ends_with(b"unsafe")
    };
    memchr::memmem::find_iter(source, "impl").filter(opens_its_line).flat_map(|at| {
        let header = &source[at..source.len().min(at + HEADER_BYTES)];
        let header = header.split_once_str("{").map_or(header, |(header, _)| header);
        let header = header.rsplit_once_str(" for ").map_or(header, |(_, subject)| subject);
        let words = header.fields_with(|c| !c.is_alphanumeric() && c != '_');
        words.filter_map(|word| word.to_str().ok())
    })
}
