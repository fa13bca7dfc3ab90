//! Finds the module that an import names. Each language's rules are in a file of their own.

mod go;
mod impls;
mod java;
mod javascript;
mod python;
mod rust;
mod tsconfig;
mod workspace;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use bstr::ByteSlice;
use compact_str::CompactString;
use rustc_hash::FxHashMap;

pub use self::impls::files_implementing;
pub use self::rust::crate_named;
use super::codebase::{Codebase, FileId};
use super::dialect::Imports;
use super::file::File;
use super::memo::Memo;
use super::paths::{has_tail, split_last, stem};
use crate::domain::unit::Side;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Module {
    File(FileId),
    /// The first `length` bytes of the path of a file that is somewhere below it.
    Directory {
        holds: FileId,
        length: u32,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Located {
    Module(Module),
    /// Something in a file, by its dotted name: a class, an inline module.
    Within(FileId, CompactString),
    /// Not in the project.
    Outside,
    Unknown,
}

/// What the project's manifests say, read when it is first needed.
#[derive(Default)]
pub struct Layout {
    /// By the directory and the language of the importing file, and the name that it gives.
    located: Memo<(Box<[u8]>, &'static str, CompactString), Located>,
    by_stem: OnceLock<FxHashMap<Box<[u8]>, Vec<FileId>>>,
    /// The first file of each directory, by the name of that.
    directories: OnceLock<HashMap<Box<[u8]>, Vec<FileId>>>,
    python_roots: OnceLock<Vec<Vec<u8>>>,
    go_modules: OnceLock<Vec<go::GoModule>>,
    packages: OnceLock<FxHashMap<String, workspace::Package>>,
    /// By their tsconfig.
    aliases: Memo<FileId, Arc<tsconfig::Aliases>>,
    crates: OnceLock<FxHashMap<String, FileId>>,
    /// The file that declares each Rust file as its module.
    parents: Memo<FileId, Option<FileId>>,
    /// By the directory of a Cargo package.
    implementers: Memo<Box<[u8]>, Arc<impls::Implementers>>,
}

/// The module that `name` means in `from`, inside its inline module `within`.
pub fn locate(codebase: &Codebase<'_>, from: &File, within: &str, name: &str) -> Located {
    let directory = from.path.directory().as_bytes();
    let by_directory = |work: fn(&Codebase<'_>, &[u8], &str) -> Located| {
        let key = (directory.into(), from.outline.language.name(), name.into());
        codebase.layout.located.get(key, || work(codebase, directory, name))
    };
    match from.dialect.imports {
        Imports::Python => by_directory(python::locate),
        Imports::JavaScript => by_directory(javascript::locate),
        Imports::Go => by_directory(go::locate),
        Imports::Java => by_directory(java::locate),
        Imports::Rust => rust::locate(codebase, from.id, within, name),
        Imports::Unfollowed => Located::Unknown,
    }
}

/// Whether an import may well mean something other than what was located.
pub fn is_a_guess(
    codebase: &Codebase<'_>,
    from: &File,
    within: &str,
    name: &str,
    located: &Located,
) -> bool {
    let Located::Module(found) = *located else { return false };
    match from.dialect.imports {
        Imports::Python => python::is_a_guess(codebase, from.id, name, found),
        Imports::JavaScript => javascript::is_a_guess(codebase, from.path.directory(), name),
        Imports::Rust => rust::is_a_guess(codebase, from.id, within, name),
        Imports::Go => go::is_a_guess(codebase, name),
        Imports::Java | Imports::Unfollowed => false,
    }
}

/// A member of a module that is a file or directory of its own.
pub fn child(
    codebase: &Codebase<'_>,
    imports: Imports,
    module: Module,
    name: &str,
) -> Option<Located> {
    match (imports, module) {
        (Imports::Python, _) => python::child(codebase, module, name).map(Located::Module),
        (Imports::Java, Module::Directory { .. }) => java::class(codebase, module, name),
        (Imports::Rust, Module::File(file)) if name == "super" => {
            Some(rust::locate(codebase, file, "", name))
        }
        _ => None,
    }
}

impl Module {
    /// The directory that a file is in.
    pub fn around(file: &File) -> Self {
        Self::directory(file.id, file.path.directory())
    }

    pub fn file(self) -> FileId {
        match self {
            Self::File(file) | Self::Directory { holds: file, .. } => file,
        }
    }

    pub fn path<'p>(self, codebase: &Codebase<'p>) -> &'p [u8] {
        let path = codebase.path(self.file()).as_bytes();
        match self {
            Self::File(_) => path,
            Self::Directory { length, .. } => &path[..length as usize],
        }
    }

    fn directory(holds: FileId, path: &[u8]) -> Self {
        Self::Directory { holds, length: path.len() as u32 }
    }
}

/// The files whose path, without its extension, ends in these components.
pub fn ending_in(codebase: &Codebase<'_>, tail: &[u8]) -> Vec<FileId> {
    let by_stem = codebase.layout.by_stem.get_or_init(|| {
        let mut by_stem: FxHashMap<Box<[u8]>, Vec<_>> = FxHashMap::default();
        for id in codebase.all_present().chain(codebase.below(Side::Old, b"")) {
            if codebase.find(codebase.path(id).as_bytes()) == Some(id) {
                by_stem.entry(stem(codebase.path(id).file_name()).into()).or_default().push(id);
            }
        }
        by_stem
    });
    let name = split_last(tail).1;
    let ends_so = |id: &FileId| has_tail(stem(codebase.path(*id).as_bytes()), tail);
    by_stem.get(name).into_iter().flatten().copied().filter(ends_so).collect()
}

/// The directory and text of each file of this name.
fn manifests<'a>(
    codebase: &'a Codebase<'_>,
    name: &'a str,
) -> impl Iterator<Item = (&'a [u8], String)> {
    let named = codebase.all_present().filter(move |id| codebase.path(*id).file_name() == name);
    named.filter_map(|id| Some((codebase.path(id).directory().as_bytes(), text(codebase, id)?)))
}

/// Without a byte order mark.
fn text(codebase: &Codebase<'_>, id: FileId) -> Option<String> {
    Some(codebase.read(id)?.bytes().to_str_lossy().trim_start_matches('\u{feff}').to_owned())
}
