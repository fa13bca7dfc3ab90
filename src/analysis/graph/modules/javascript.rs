//! JavaScript's and TypeScript's imports: a relative path, an alias, or a package of the workspace.

use serde_json::Value;

use super::{Located, Module, tsconfig, workspace};
use crate::analysis::graph::codebase::{Codebase, FileId};
use crate::analysis::graph::paths::{join, stem, with_ending};

/// In the order in which they are tried.
const ENDINGS: [&str; 16] = [
    ".ts",
    ".tsx",
    ".js",
    ".jsx",
    ".mts",
    ".cts",
    ".mjs",
    ".cjs",
    ".d.ts",
    ".json",
    ".vue",
    ".svelte",
    ".native.ts",
    ".native.tsx",
    ".ios.ts",
    ".ios.tsx",
];
/// An import may name what a TypeScript file compiles to.
const COMPILED_ENDINGS: [&str; 4] = [".js", ".jsx", ".mjs", ".cjs"];
/// What bundlers are usually told to read as a directory of the project.
const USUAL_ALIASES: [&str; 5] = ["@/", "~", "#", "$", "/"];

pub fn locate(codebase: &Codebase<'_>, directory: &[u8], name: &str) -> Located {
    let is_relative = name.starts_with('.');
    let found = if is_relative {
        first_file(codebase, join(directory, name))
    } else {
        first_file(codebase, tsconfig::paths_for(codebase, directory, name))
            .or_else(|| first_file(codebase, workspace::paths_for(codebase, name)))
    };
    match found {
        Some(file) => Located::Module(Module::File(file)),
        None if is_relative || USUAL_ALIASES.iter().any(|it| name.starts_with(it)) => {
            Located::Unknown
        }
        None => Located::Outside,
    }
}

/// Which source a package of the workspace is built from is a guess.
pub fn is_a_guess(codebase: &Codebase<'_>, directory: &[u8], name: &str) -> bool {
    let aliased = || first_file(codebase, tsconfig::paths_for(codebase, directory, name));
    !name.starts_with('.') && aliased().is_none()
}

fn first_file(codebase: &Codebase<'_>, paths: impl IntoIterator<Item = Vec<u8>>) -> Option<FileId> {
    codebase.find_first(paths.into_iter().flat_map(spellings))
}

/// The files that a path may mean: `./a.js` may be `a.ts`, and `./a` may be `a/index.js`.
fn spellings(path: Vec<u8>) -> impl Iterator<Item = Vec<u8>> {
    let is_compiled = COMPILED_ENDINGS.iter().any(|ending| path.ends_with(ending.as_bytes()));
    let as_file = if is_compiled { stem(&path) } else { &path }.to_vec();
    let stems = [as_file].into_iter().chain(join(&path, "index"));
    [path].into_iter().chain(stems.flat_map(|stem| ENDINGS.map(|it| with_ending(&stem, it))))
}

/// Every string in a value of a manifest, in the order written.
pub fn strings(value: &Value) -> Vec<&str> {
    let (mut found, mut waiting) = (Vec::new(), vec![value]);
    while let Some(value) = waiting.pop() {
        match value {
            Value::String(text) => found.push(text.as_str()),
            Value::Array(items) => waiting.extend(items.iter().rev()),
            Value::Object(fields) => waiting.extend(fields.values().rev()),
            _ => {}
        }
    }
    found
}
