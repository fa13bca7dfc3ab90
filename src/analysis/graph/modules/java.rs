//! Java's imports: a class is the file whose path ends in its qualified name.

use bstr::ByteSlice;
use itertools::Itertools;

use super::{Located, Module, ending_in};
use crate::analysis::graph::codebase::{Codebase, FileId};
use crate::analysis::graph::paths::{ancestors, has_tail, join, split_last};

pub fn locate(codebase: &Codebase<'_>, directory: &[u8], name: &str) -> Located {
    let parts: Vec<_> = name.split('.').map(str::trim).collect();
    // By convention, packages are in lower case and classes are not.
    let Some(class) = parts.iter().position(|part| part.starts_with(char::is_uppercase)) else {
        return package(codebase, directory, parts.join("/").as_bytes());
    };
    let files = ending_in(codebase, parts[..=class].join("/").as_bytes());
    match nearest(codebase, directory, files) {
        Some(file) => Located::Within(file, parts[class..].join(".").into()),
        None => Located::Outside,
    }
}

/// A package is spread over source sets, such as `src/main/java` and `src/test/java`.
pub fn class(codebase: &Codebase<'_>, package: Module, name: &str) -> Option<Located> {
    let directory = package.path(codebase);
    let beside = codebase.find_first(join(directory, format!("{name}.java")));
    let elsewhere = || {
        let root =
            ancestors(directory).find(|it| has_tail(it, b"java") || has_tail(it, b"kotlin"))?;
        nearest(codebase, directory, ending_in(codebase, &join(&directory[root.len()..], name)?))
    };
    let present = |file: &FileId| codebase.is_present(*file);
    let file = beside.filter(present).or_else(elsewhere).or(beside)?;
    Some(Located::Within(file, name.into()))
}

/// The directory whose path ends in `path`, and by preference one below `from`.
fn package(codebase: &Codebase<'_>, from: &[u8], path: &[u8]) -> Located {
    let directory = |id: FileId| codebase.path(id).directory().as_bytes();
    let by_name = codebase.layout.directories.get_or_init(|| {
        let first_files = codebase.all_present().unique_by(|id| directory(*id));
        first_files.map(|id| (split_last(directory(id)).1.into(), id)).into_grouping_map().collect()
    });
    let namesakes = by_name.get(split_last(path).1).into_iter().flatten().copied();
    let is_below = |id| ancestors(directory(id)).any(|above| above == from);
    match namesakes.filter(|id| has_tail(directory(*id), path)).min_by_key(|id| !is_below(*id)) {
        Some(file) => Located::Module(Module::directory(file, directory(file))),
        None => Located::Outside,
    }
}

/// Of the classes of one name, one that is present and shares most of its path with `directory`.
fn nearest(codebase: &Codebase<'_>, directory: &[u8], files: Vec<FileId>) -> Option<FileId> {
    let shared = |id: FileId| {
        codebase.path(id).as_bytes().bytes().zip(directory).take_while(|(a, b)| a == *b).count()
    };
    let classes = files.into_iter().filter(|id| codebase.family(*id) == Some("jvm"));
    classes.max_by_key(|id| (codebase.is_present(*id), shared(*id)))
}
