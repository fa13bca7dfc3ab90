//! Rust's modules: `mod` declarations, `crate`, `super` and `self`, and the crates of a workspace.

use std::iter::successors;

use bstr::ByteSlice;

use super::{Located, Module, manifests};
use crate::analysis::graph::codebase::{Codebase, FileId};
use crate::analysis::graph::paths::{ancestors, join, split_last, stem, with_ending};
use crate::domain::unit::Side;
use crate::syntax::references::{Expression, Relation};

/// How many files of a directory are opened to find which of them declares a module.
const POSSIBLE_PARENTS: usize = 16;

/// The module that `name` means in the file `from`, inside its inline module `within`.
pub fn locate(codebase: &Codebase<'_>, from: FileId, within: &str, name: &str) -> Located {
    let file = |id| Located::Module(Module::File(id));
    let inline =
        |path: &str| if path.is_empty() { file(from) } else { Located::Within(from, path.into()) };
    match name {
        "self" => inline(within),
        "super" if within.is_empty() => parent(codebase, from).map_or(Located::Unknown, file),
        "super" => inline(within.rsplit_once('.').map_or("", |(outer, _)| outer)),
        "crate" => file(up_to_root(codebase, from).last().unwrap_or(from)),
        _ => declared(codebase, from, within, name).map_or(Located::Unknown, file),
    }
}

/// What is above a file is sure only if `mod` declarations lead down to it from a crate's root.
pub fn is_a_guess(codebase: &Codebase<'_>, from: FileId, within: &str, name: &str) -> bool {
    let is_declared = |file| {
        let Some(path) = module_path(codebase, file) else { return true };
        parent(codebase, file).is_some_and(|parent| declares(codebase, parent, split_last(path).1))
    };
    let looks_above = name == "crate" || name == "super" && within.is_empty();
    looks_above && !up_to_root(codebase, from).all(is_declared)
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

/// The file of `mod name;`, or the one that its `#[path]` gives.
fn declared(codebase: &Codebase<'_>, from: FileId, within: &str, name: &str) -> Option<FileId> {
    let path = codebase.path(from);
    if name.ends_with(".rs") {
        return codebase.find_first(join(path.directory(), name));
    }
    let below = format!("{}/{}", within.replace('.', "/"), name.trim_start_matches("r#"));
    let directories = [stem(path.as_bytes()), path.directory()];
    let stems = directories.into_iter().filter_map(|directory| join(directory, &below));
    codebase.find_first(stems.flat_map(|it| [with_ending(&it, ".rs"), with_ending(&it, "/mod.rs")]))
}

/// A file, its parent, and so on. Files may declare each other, so the depth of its path ends it.
fn up_to_root(codebase: &Codebase<'_>, file: FileId) -> impl Iterator<Item = FileId> {
    let depth = ancestors(codebase.path(file).as_bytes()).count();
    successors(Some(file), |id| parent(codebase, *id)).take(depth + 1)
}

fn parent(codebase: &Codebase<'_>, child: FileId) -> Option<FileId> {
    let find = || find_parent(codebase, child).filter(|parent| *parent != child);
    codebase.layout.parents.get(child, find)
}

/// The file that declares a module, or else the one that usually would.
fn find_parent(codebase: &Codebase<'_>, child: FileId) -> Option<FileId> {
    let (directory, name) = split_last(module_path(codebase, child)?);
    let inside = ["mod.rs", "lib.rs", "main.rs"].into_iter().filter_map(|it| join(directory, it));
    let usual: Vec<_> = (inside.chain([with_ending(directory, ".rs")]))
        .filter_map(|path| codebase.find_on(Side::New, &path))
        .collect();
    let declares_it = |id: &FileId| declares(codebase, *id, name);
    if usual.is_empty() {
        let neighbours = codebase.inside(Side::New, directory, "rs");
        return neighbours.into_iter().take(POSSIBLE_PARENTS).find(declares_it);
    }
    usual.iter().copied().find(declares_it).or(usual.first().copied())
}

/// `src/cart` for `src/cart.rs` and for `src/cart/mod.rs`. None for the root of a crate.
fn module_path<'c>(codebase: &Codebase<'c>, file: FileId) -> Option<&'c [u8]> {
    let path = codebase.path(file);
    match path.file_name().as_bytes() {
        b"lib.rs" | b"main.rs" | b"build.rs" => None,
        b"mod.rs" => Some(path.directory()),
        _ => Some(stem(path.as_bytes())),
    }
}

fn declares(codebase: &Codebase<'_>, file: FileId, module: &[u8]) -> bool {
    codebase.file(file).is_some_and(|file| {
        let references = file.references();
        let mut named = references.facts(&module.to_str_lossy(), Relation::Names);
        named.any(|it| matches!(references.expression(it), Expression::Module { .. }))
    })
}
