//! Finds the module that an import names. Each language's rules are in a file of their own.

mod go;
mod java;
mod javascript;
mod python;
mod rust;

use std::sync::{Arc, OnceLock};

use bstr::ByteSlice;
use compact_str::CompactString;
use rustc_hash::FxHashMap;

pub use self::rust::{crate_named, files_implementing};
use super::codebase::{Codebase, FileId, Memo};
use super::definition::File;
use super::dialect::Imports;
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
    Outside,
    Unknown,
}

/// What the project's manifests say, read when it is first needed.
#[derive(Default)]
pub struct Layout {
    located: Memo<(Box<[u8]>, &'static str, CompactString), Located>,
    by_stem: OnceLock<FxHashMap<Box<[u8]>, Vec<FileId>>>,
    python_roots: OnceLock<Vec<Vec<u8>>>,
    go_modules: OnceLock<Vec<(String, Vec<u8>)>>,
    packages: OnceLock<FxHashMap<String, javascript::Package>>,
    aliases: Memo<Box<[u8]>, Arc<javascript::Aliases>>,
    crates: OnceLock<FxHashMap<String, FileId>>,
    parents: Memo<FileId, Option<FileId>>,
    implementers: Memo<Box<[u8]>, Arc<rust::Implementers>>,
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
        for id in codebase.below(Side::New, b"").chain(codebase.below(Side::Old, b"")) {
            if codebase.find(codebase.path(id).as_bytes()) == Some(id) {
                by_stem.entry(stem(codebase.path(id).file_name()).into()).or_default().push(id);
            }
        }
        by_stem
    });
    let name = tail.rsplit_str("/").next().unwrap_or(tail);
    let ends_so = |id: &FileId| has_tail(stem(codebase.path(*id).as_bytes()), tail);
    by_stem.get(name).into_iter().flatten().copied().filter(ends_so).collect()
}

fn has_tail(path: &[u8], tail: &[u8]) -> bool {
    path.strip_suffix(tail).is_some_and(|head| head.is_empty() || head.ends_with(b"/"))
}

/// Without the extension.
pub fn stem(path: &[u8]) -> &[u8] {
    path.rsplit_once_str(".").filter(|(_, it)| !it.contains(&b'/')).map_or(path, |(stem, _)| stem)
}

/// A directory, then each above it, up to the empty path.
pub fn ancestors(directory: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::successors(Some(directory), |path| {
        (!path.is_empty()).then(|| path.rsplit_once_str("/").map_or(&[][..], |(above, _)| above))
    })
}

/// Resolves `.` and `..`. None for a path that leaves the repository.
pub fn join(directory: &[u8], relative: impl AsRef<[u8]>) -> Option<Vec<u8>> {
    let mut parts = Vec::new();
    for part in directory.split_str("/").chain(relative.as_ref().split_str("/")) {
        match part {
            b"" | b"." => {}
            b".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join(&b'/'))
}

/// The first candidate that exists, or else the first that did before the change.
fn first_of(codebase: &Codebase<'_>, paths: impl IntoIterator<Item = Vec<u8>>) -> Option<FileId> {
    let mut former = None;
    for id in paths.into_iter().filter_map(|path| codebase.find(&path)) {
        if codebase.is_present(id) {
            return Some(id);
        }
        former = former.or(Some(id));
    }
    former
}

/// The directory and text of each file of this name.
fn manifests<'a>(
    codebase: &'a Codebase<'_>,
    name: &'a str,
) -> impl Iterator<Item = (&'a [u8], String)> {
    let named =
        codebase.below(Side::New, b"").filter(move |id| codebase.path(*id).file_name() == name);
    named.filter_map(|id| Some((codebase.path(id).directory().as_bytes(), text(codebase, id)?)))
}

fn text(codebase: &Codebase<'_>, id: FileId) -> Option<String> {
    Some(codebase.read(id)?.bytes().to_str_lossy().trim_start_matches('\u{feff}').to_owned())
}
