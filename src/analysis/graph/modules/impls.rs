//! Finds, without parsing them, the Rust files that may have an `impl` block for a type.

use std::sync::Arc;

use bstr::ByteSlice;
use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::analysis::graph::codebase::{Codebase, FileId};
use crate::analysis::graph::paths::{ancestors, join};
use crate::domain::unit::Side;

/// How much of an `impl` header is searched for the name of its type.
const HEADER_BYTES: usize = 400;

/// The files that have each word in an `impl` header.
pub type Implementers = FxHashMap<CompactString, Vec<FileId>>;

/// The files of the same package as `beside` with an `impl` header that has this name in it.
pub fn files_implementing(codebase: &Codebase<'_>, beside: FileId, name: &str) -> Vec<FileId> {
    let is_package =
        |directory: &&[u8]| codebase.find_first(join(directory, "Cargo.toml")).is_some();
    let package = ancestors(codebase.path(beside).directory()).find(is_package).unwrap_or_default();
    let index = codebase.layout.implementers.get(package.into(), || index(codebase, package));
    index.get(name).cloned().unwrap_or_default()
}

fn index(codebase: &Codebase<'_>, package: &[u8]) -> Arc<Implementers> {
    let mut index = Implementers::default();
    let is_rust = |id: &FileId| codebase.path(*id).extension() == Some("rs");
    for id in codebase.below(Side::New, package).filter(is_rust) {
        let Some(source) = codebase.read(id) else { continue };
        for word in header_words(source.bytes()) {
            let files = index.entry(word.into()).or_default();
            if files.last() != Some(&id) {
                files.push(id);
            }
        }
    }
    Arc::new(index)
}

/// The words of each `impl` header, but for those of its trait.
fn header_words(source: &[u8]) -> impl Iterator<Item = &str> {
    let starts_an_item = |at: &usize| {
        let before = source[..*at].trim_end_with(|c| c == ' ' || c == '\t');
        before.last().is_none_or(|byte| b"\n;{}]".contains(byte)) || before.ends_with(b"unsafe")
    };
    memchr::memmem::find_iter(source, "impl").filter(starts_an_item).flat_map(|at| {
        let header = &source[at..source.len().min(at + HEADER_BYTES)];
        let header = header.split_once_str("{").map_or(header, |(header, _)| header);
        let subject = header.rsplit_once_str(" for ").map_or(header, |(_, subject)| subject);
        let words = subject.fields_with(|c| !c.is_alphanumeric() && c != '_');
        words.filter_map(|word| word.to_str().ok())
    })
}
