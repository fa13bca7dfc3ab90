//! The aliases for paths that a `tsconfig.json` or `jsconfig.json` sets up.

use std::iter::successors;
use std::sync::{Arc, LazyLock};

use bstr::ByteSlice;
use regex::Regex;
use serde_json::Value;

use super::javascript::strings;
use super::text;
use crate::analysis::graph::codebase::{Codebase, FileId};
use crate::analysis::graph::paths::{ancestors, join, with_ending};
use crate::domain::unit::Side;

/// How long a chain of `extends` is followed.
const INHERITED_CONFIGS: usize = 8;

pub struct Aliases {
    aliases: Vec<Alias>,
    /// Where `baseUrl` points.
    base: Option<Vec<u8>>,
}

/// The pattern and its targets have at most one `*` each.
struct Alias {
    pattern: String,
    targets: Vec<Vec<u8>>,
}

struct Config<'c> {
    directory: &'c [u8],
    json: Value,
}

/// The paths that an import may stand for, by the nearest config above the importing file.
pub fn paths_for(codebase: &Codebase<'_>, directory: &[u8], name: &str) -> Vec<Vec<u8>> {
    let Some(config) = nearest_config(codebase, directory) else { return Vec::new() };
    let known = codebase.layout.aliases.get(config, || Arc::new(Aliases::read(codebase, config)));
    let matching = known.aliases.iter().filter_map(|alias| Some((alias, alias.star_in(name)?)));
    let mut paths = Vec::new();
    if let Some((closest, star)) = matching.min_by_key(|(_, star)| star.len()) {
        paths.extend(closest.targets.iter().map(|target| target.replace("*", star)));
    }
    paths.extend(known.base.as_ref().and_then(|base| join(base, name)));
    paths
}

fn nearest_config(codebase: &Codebase<'_>, directory: &[u8]) -> Option<FileId> {
    let configs = |above| ["tsconfig.json", "jsconfig.json"].map(|name| join(above, name));
    let mut paths = ancestors(directory).flat_map(configs).flatten();
    paths.find_map(|path| codebase.find_on(Side::New, &path))
}

impl Aliases {
    fn read(codebase: &Codebase<'_>, config: FileId) -> Self {
        let chain = successors(Config::read(codebase, config), |it| it.extended(codebase));
        let chain: Vec<_> = chain.take(INHERITED_CONFIGS).collect();
        let option = |name: &str| {
            chain.iter().find_map(|it| Some((it.directory, it.json["compilerOptions"].get(name)?)))
        };
        let base = option("baseUrl").and_then(|(directory, url)| join(directory, url.as_str()?));
        let mut aliases = Vec::new();
        if let Some((directory, Value::Object(paths))) = option("paths") {
            let from = base.as_deref().unwrap_or(directory);
            for (pattern, targets) in paths {
                let targets =
                    strings(targets).into_iter().filter_map(|it| join(from, it)).collect();
                aliases.push(Alias { pattern: pattern.clone(), targets });
            }
        }
        Self { aliases, base }
    }
}

impl Alias {
    /// What the `*` of the pattern stands for, if the name matches.
    fn star_in<'n>(&self, name: &'n str) -> Option<&'n str> {
        match self.pattern.split_once('*') {
            Some((head, tail)) => name.strip_prefix(head)?.strip_suffix(tail),
            None => (self.pattern == name).then_some(""),
        }
    }
}

impl<'c> Config<'c> {
    fn read(codebase: &Codebase<'c>, id: FileId) -> Option<Self> {
        let json = lenient_json(&text(codebase, id)?)?;
        Some(Self { directory: codebase.path(id).directory(), json })
    }

    /// The config that this one extends, or else the first that it refers to.
    fn extended(&self, codebase: &Codebase<'c>) -> Option<Self> {
        let named = self.json.get("extends").or_else(|| self.json.pointer("/references/0/path"))?;
        let path = join(self.directory, strings(named).first()?)?;
        Self::read(codebase, codebase.find_first([with_ending(&path, ".json"), path])?)
    }
}

/// JSON that may have comments and trailing commas.
fn lenient_json(text: &str) -> Option<Value> {
    /// Each matches a whole string as its first group, so that what is in one can be put back.
    static EXTRAS: LazyLock<Option<[Regex; 2]>> = LazyLock::new(|| {
        let beside_strings = |extra| Regex::new(&format!(r#"("(?:[^"\\]|\\.)*")|{extra}"#)).ok();
        Some([beside_strings(r"//.*|/\*(?s:.*?)\*/")?, beside_strings(r",[ \t\r\n]*([}\]])")?])
    });
    serde_json::from_str(text).ok().or_else(|| {
        let [comments, commas] = EXTRAS.as_ref()?;
        serde_json::from_str(&commas.replace_all(&comments.replace_all(text, "$1"), "$1$2")).ok()
    })
}
