//! The npm packages that a repository itself holds.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::javascript::strings;
use super::manifests;
use crate::analysis::graph::codebase::Codebase;
use crate::analysis::graph::paths::join;

/// The keys of a `package.json` that name its front file, the likeliest to be source first.
const FRONT_KEYS: [&str; 3] = ["source", "module", "main"];

pub struct Package {
    directory: Vec<u8>,
    manifest: Value,
}

/// The paths that `@shop/pay` or `@shop/pay/cards` may stand for, likeliest first.
pub fn paths_for(codebase: &Codebase<'_>, import: &str) -> Vec<Vec<u8>> {
    let packages = codebase.layout.packages.get_or_init(|| read_packages(codebase));
    let (name, subpath) = split_package_name(import);
    let Some(Package { directory, manifest }) = packages.get(name) else { return Vec::new() };
    let mut published = strings(&manifest["exports"][format!(".{subpath}")]);
    if subpath.is_empty() {
        published.extend(FRONT_KEYS.iter().filter_map(|key| manifest[key].as_str()));
    }
    (published.iter().map(|path| (*path).to_owned()))
        .chain(published.iter().map(|path| source_of(path)))
        .chain([format!("src{subpath}"), format!(".{subpath}")])
        .filter_map(|path| join(directory, path))
        .collect()
}

fn read_packages(codebase: &Codebase<'_>) -> FxHashMap<String, Package> {
    let read = |(directory, text): (&[u8], String)| {
        let manifest: Value = serde_json::from_str(&text).ok()?;
        let name = manifest["name"].as_str()?.to_owned();
        Some((name, Package { directory: directory.to_vec(), manifest }))
    };
    manifests(codebase, "package.json").filter_map(read).collect()
}

/// `@shop/pay` and `/cards`.
fn split_package_name(import: &str) -> (&str, &str) {
    let slashes_in_name = usize::from(import.starts_with('@'));
    let end = import.match_indices('/').nth(slashes_in_name);
    import.split_at(end.map_or(import.len(), |(slash, _)| slash))
}

/// What is published is built from `src`, and only that is in the repository.
fn source_of(built: &str) -> String {
    let below_output = built.trim_start_matches("./").split_once('/').map_or(built, |(_, it)| it);
    format!("src/{below_output}")
}
