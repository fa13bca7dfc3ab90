//! JavaScript's and TypeScript's imports: relative paths, index files, `paths` in a tsconfig, and
//! the packages of a workspace.

use std::sync::{Arc, LazyLock};

use regex::Regex;
use serde_json::Value;

use super::{Located, Module, ancestors, first_of, join, manifests, stem, text};
use crate::analysis::graph::codebase::{Codebase, FileId};
use crate::domain::unit::Side;

const EXTENSIONS: [&str; 9] = ["ts", "tsx", "js", "jsx", "mts", "cts", "mjs", "cjs", "d.ts"];
/// How many `extends` of a tsconfig are followed.
const INHERITED_CONFIGS: usize = 8;

pub struct Package {
    directory: Vec<u8>,
    manifest: Value,
}

/// Patterns with at most one `*`, and the paths that each stands for.
#[derive(Default)]
pub struct Aliases {
    patterns: Vec<(String, Vec<Vec<u8>>)>,
    base: Option<Vec<u8>>,
}

pub fn locate(codebase: &Codebase<'_>, directory: &[u8], name: &str) -> Located {
    let is_relative = name.starts_with('.');
    let found = if is_relative {
        at(codebase, join(directory, name))
    } else {
        aliased(codebase, directory, name).or_else(|| in_workspace(codebase, name))
    };
    let is_the_projects_own =
        is_relative || ["@/", "~", "#", "$", "/"].iter().any(|it| name.starts_with(it));
    match found {
        Some(file) => Located::Module(Module::File(file)),
        None if is_the_projects_own => Located::Unknown,
        None => Located::Outside,
    }
}

/// The file that one of these paths means: `./a.js` may be `a.ts`, and `./a` may be `a/index.js`.
fn at(codebase: &Codebase<'_>, paths: impl IntoIterator<Item = Vec<u8>>) -> Option<FileId> {
    let spellings = |path: Vec<u8>| {
        let is_compiled =
            [".js", ".jsx", ".mjs", ".cjs"].iter().any(|it| path.ends_with(it.as_bytes()));
        let bare = if is_compiled { stem(&path).to_vec() } else { path.clone() };
        let stems = [bare].into_iter().chain(join(&path, "index"));
        let with_extension = |stem: Vec<u8>| {
            let ending = |it: &'static str| [&stem[..], b".", it.as_bytes()].concat();
            EXTENSIONS.into_iter().chain(["json", "vue", "svelte"]).map(ending).collect::<Vec<_>>()
        };
        [path].into_iter().chain(stems.flat_map(with_extension))
    };
    first_of(codebase, paths.into_iter().flat_map(spellings))
}

fn aliased(codebase: &Codebase<'_>, directory: &[u8], name: &str) -> Option<FileId> {
    let config = ancestors(directory).find_map(|above| {
        let mut paths =
            ["tsconfig.json", "jsconfig.json"].into_iter().filter_map(|it| join(above, it));
        paths.find_map(|path| codebase.find_on(Side::New, &path))
    })?;
    let key = codebase.path(config).as_bytes().into();
    let aliases = codebase.layout.aliases.get(key, || Arc::new(Aliases::read(codebase, config)));
    let matching =
        aliases.patterns.iter().filter_map(|(it, paths)| Some((matched(it, name)?, paths)));
    let paths =
        matching.min_by_key(|(star, _)| star.len()).into_iter().flat_map(|(star, paths)| {
            paths.iter().map(move |path| bstr::ByteSlice::replace(&path[..], "*", star))
        });
    at(codebase, paths.chain(aliases.base.as_ref().and_then(|base| join(base, name))))
}

/// What the `*` of a pattern stands for.
fn matched<'a>(pattern: &str, name: &'a str) -> Option<&'a str> {
    match pattern.split_once('*') {
        Some((head, tail)) => name.strip_prefix(head)?.strip_suffix(tail),
        None => (pattern == name).then_some(""),
    }
}

impl Aliases {
    fn read(codebase: &Codebase<'_>, config: FileId) -> Self {
        let parse = |id| Some((codebase.path(id).directory(), lenient_json(&text(codebase, id)?)?));
        let chain = std::iter::successors(parse(config), |(directory, config)| {
            let extended =
                config.get("extends").or_else(|| config.pointer("/references/0/path"))?;
            let path = join(directory, extended.as_str().or_else(|| extended[0].as_str())?)?;
            parse(first_of(codebase, [[&path[..], b".json"].concat(), path])?)
        });
        let chain: Vec<_> = chain.take(INHERITED_CONFIGS).collect();
        let option = |name: &str| {
            chain
                .iter()
                .find_map(|(directory, it)| Some((*directory, it["compilerOptions"].get(name)?)))
        };
        let base = option("baseUrl").and_then(|(directory, url)| join(directory, url.as_str()?));
        let mut patterns = Vec::new();
        if let Some((directory, Value::Object(paths))) = option("paths") {
            let from = base.as_deref().unwrap_or(directory);
            for (pattern, targets) in paths {
                let targets = strings(targets).into_iter().filter_map(|it| join(from, it));
                patterns.push((pattern.clone(), targets.collect()));
            }
        }
        Self { patterns, base }
    }
}

/// JSON that may have comments and trailing commas.
fn lenient_json(text: &str) -> Option<Value> {
    static EXTRAS: LazyLock<Option<[Regex; 2]>> = LazyLock::new(|| {
        let beside_strings = |extra| Regex::new(&format!(r#"("(?:[^"\\]|\\.)*")|{extra}"#)).ok();
        Some([beside_strings(r"//.*|/\*(?s:.*?)\*/")?, beside_strings(r",[ \t\r\n]*([}\]])")?])
    });
    serde_json::from_str(text).ok().or_else(|| {
        let [comments, commas] = EXTRAS.as_ref()?;
        serde_json::from_str(&commas.replace_all(&comments.replace_all(text, "$1"), "$1$2")).ok()
    })
}

fn in_workspace(codebase: &Codebase<'_>, name: &str) -> Option<FileId> {
    let packages = codebase.layout.packages.get_or_init(|| {
        let package = |(directory, text): (&[u8], String)| {
            let manifest: Value = serde_json::from_str(&text).ok()?;
            let name = manifest["name"].as_str()?.to_owned();
            Some((name, Package { directory: directory.to_vec(), manifest }))
        };
        manifests(codebase, "package.json").filter_map(package).collect()
    });
    let end = name.match_indices('/').nth(usize::from(name.starts_with('@')));
    let (package, rest) = name.split_at(end.map_or(name.len(), |(at, _)| at));
    let Package { directory, manifest } = packages.get(package)?;
    let exports = &manifest["exports"];
    let mut entries = strings(&exports[format!(".{rest}")]);
    if rest.is_empty() {
        entries
            .extend(["source", "module", "main"].iter().filter_map(|key| manifest[key].as_str()));
    }
    // What is published is built from `src`, and only that is in the repository.
    let in_source = |entry: &&str| {
        let below_output =
            entry.trim_start_matches("./").split_once('/').map_or(*entry, |(_, it)| it);
        format!("src/{below_output}")
    };
    let usual = [format!("src{rest}"), format!(".{rest}")];
    let guesses = entries.iter().map(in_source).chain(usual);
    let paths = entries.iter().map(|entry| (*entry).to_owned()).chain(guesses);
    at(codebase, paths.filter_map(|path| join(directory, path)))
}

/// Every string in a value, in the order written.
fn strings(value: &Value) -> Vec<&str> {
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
