//! Reads the names of a project's dependencies out of its manifests. Versions are ignored.

use std::collections::BTreeSet;

use bstr::ByteSlice;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::Sighting;
use crate::analysis::lower_path::LowerPath;
use crate::analysis::words::listed;
use crate::domain::digest::Digest;
use crate::domain::finding::Rule;
use crate::domain::secret::mask_secrets;
use crate::domain::source::Source;

/// The tables and lists of JSON and TOML manifests that hold dependencies.
const LISTS: &str = "dependencies devDependencies peerDependencies optionalDependencies require \
    require-dev dev-dependencies build-dependencies requires packages dev-packages";
/// Those whose every entry is such a list.
const LISTS_OF_LISTS: &str = "optional-dependencies dependency-groups";
const GRADLE_SCOPES: [&str; 8] = [
    "implementation",
    "api",
    "compileonly",
    "runtimeonly",
    "kapt",
    "ksp",
    "classpath",
    "processor",
];

type Names = BTreeSet<String>;

/// `changed` are the lines of this version that the other lacks, ascending.
pub(super) fn sightings(name: &LowerPath, source: &Source, changed: &[u32]) -> Vec<Sighting> {
    let Some(read) = reader(name) else { return Vec::new() };
    let text = source.bytes().to_str_lossy();
    let names = read(text.trim_start_matches('\u{feff}'));
    let lines = lines_by_word(&text, changed);
    let sighting = |name: String| Sighting {
        rule: Rule::DependencyAdded,
        line: lines.get(&canonical(&name)).map_or(1, |mention| mention.line),
        identity: Digest::of(canonical(&name)),
        message: format!("depends on {}", mask_secrets(&name)),
    };
    names.into_iter().filter(|name| !name.is_empty()).map(sighting).collect()
}

fn reader(name: &LowerPath) -> Option<fn(&str) -> Names> {
    let is_requirements = listed("txt in", name.extension())
        && (name.stem().contains("requirements") || name.is_under("requirements"));
    Some(match (name.file(), name.extension()) {
        ("package.json" | "composer.json", _) => |text| in_tree(serde_json::from_str(text).ok()),
        ("cargo.toml" | "pyproject.toml" | "pipfile", _) => {
            |text| in_tree(toml::from_str(text).ok())
        }
        ("setup.py", _) => setup_requirements,
        ("libs.versions.toml", _) => gradle_catalogue,
        ("go.mod", _) => go_modules,
        ("gemfile" | "podfile", _) | (_, "gemspec") => |text| by_line(text, gem),
        ("pom.xml", _) => maven_artifacts,
        ("build.gradle" | "build.gradle.kts", _) => |text| by_line(text, gradle_artifact),
        ("directory.packages.props", _) | (_, "csproj" | "fsproj" | "vbproj") => nuget_packages,
        ("package.swift", _) => swift_packages,
        _ if is_requirements => requirements,
        _ => return None,
    })
}

/// Python's indexes make no difference between these, and no other registry lets two names differ
/// by so little.
fn canonical(name: &str) -> String {
    name.to_lowercase().replace(['_', '.'], "-")
}

/// A word on a line. The least is the likeliest to declare a dependency of that name, which the
/// settings of a tool may mention too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mention {
    is_untouched: bool,
    follows_other_words: bool,
    line: u32,
}

fn lines_by_word(text: &str, changed: &[u32]) -> FxHashMap<String, Mention> {
    let mut best = FxHashMap::<String, Mention>::default();
    let is_part = |c: char| c.is_alphanumeric() || "_-./@".contains(c);
    for (line, text) in (1..).zip(text.lines()) {
        let is_untouched = changed.binary_search(&line).is_err();
        for (at, word) in text.split(|c| !is_part(c)).filter(|it| !it.is_empty()).enumerate() {
            let mention = Mention { is_untouched, follows_other_words: at > 0, line };
            // As in `[dependencies.serde]` and `serde.workspace = true`.
            let ends = [word.rsplit('.').next(), word.split('.').next()];
            for name in ends.into_iter().flatten().chain([word.trim_start_matches('/')]) {
                let known = best.entry(canonical(name)).or_insert(mention);
                *known = mention.min(*known);
            }
        }
    }
    best
}

fn in_tree(manifest: Option<Value>) -> Names {
    let mut names = Names::new();
    let mut tables: Vec<&Value> = manifest.iter().collect();
    while let Some(table) = tables.pop() {
        for (key, value) in table.as_object().into_iter().flatten() {
            if listed(LISTS, key) && (key != "packages" || manifest.as_ref() == Some(table)) {
                names.extend(in_list(value));
            } else if listed(LISTS_OF_LISTS, key) {
                names.extend(
                    value.as_object().into_iter().flat_map(|it| it.values()).flat_map(in_list),
                );
            } else {
                tables.push(value);
            }
        }
    }
    names
}

/// The language itself and the project's own packages are no dependencies.
fn in_list(list: &Value) -> Vec<String> {
    let is_own = |source: &Value| {
        source.get("path").or(source.get("workspace")).is_some()
            || source.as_str().is_some_and(|it| it.starts_with("workspace:"))
    };
    match list {
        Value::Object(entries) => (entries.iter())
            .filter(|(name, source)| !listed("python php", name) && !is_own(source))
            .map(|(name, _)| name.clone())
            .collect(),
        Value::Array(entries) => {
            entries.iter().filter_map(|it| Some(requirement(it.as_str()?)?.to_owned())).collect()
        }
        _ => Vec::new(),
    }
}

fn by_line(text: &str, name: fn(&str) -> Option<&str>) -> Names {
    text.lines().filter_map(|line| name(line.trim())).map(str::to_owned).collect()
}

/// A compiled list says of each entry what pulled it in. Only the project's own choices count.
fn requirements(text: &str) -> Names {
    let lines = text.lines().map(str::trim).filter(|line| !line.starts_with("--hash"));
    let is_pulled_in = |next: &str| {
        next.starts_with("# via ") && !next.contains(['(', '/']) && !next.contains(" -r ")
    };
    let direct = lines.chain([""]).tuple_windows().filter(|(_, next)| !is_pulled_in(next));
    direct.filter_map(|(line, _)| requirement(line)).map(str::to_owned).collect()
}

fn requirement(line: &str) -> Option<&str> {
    let line = line.strip_prefix("-e ").unwrap_or(line);
    if line.starts_with("git+") || line.starts_with("http://") || line.starts_with("https://") {
        // The repository in `scheme://host/owner/repository`.
        return line.split(['#', ' ']).next()?.split('/').take(5).last()?.split(['@', '.']).next();
    }
    let name = line.split(|c: char| !c.is_alphanumeric() && !"_-.".contains(c)).next()?;
    name.starts_with(char::is_alphanumeric).then_some(name)
}

/// The strings of each list that is given to a keyword such as `install_requires`.
fn setup_requirements(text: &str) -> Names {
    let lists = text.split("_require").skip(1).filter_map(|rest| {
        let list = rest.trim_start_matches(['s', ' ', '=']).strip_prefix('[')?;
        let mut is_quoted = true;
        let pieces = list.split(['"', '\'']).take_while(move |piece| {
            is_quoted = !is_quoted;
            is_quoted || !piece.contains(']')
        });
        Some(pieces.skip(1).step_by(2))
    });
    lists.flatten().filter_map(requirement).map(str::to_owned).collect()
}

fn gradle_catalogue(text: &str) -> Names {
    let catalogue: Value = toml::from_str(text).unwrap_or_default();
    in_list(&catalogue["libraries"]).into_iter().collect()
}

fn go_modules(text: &str) -> Names {
    let mut in_block = false;
    let required = text.lines().filter_map(|line| {
        let words: Vec<_> = line.split_whitespace().collect();
        in_block = words == ["require", "("] || in_block && words != [")"];
        match words[..] {
            [.., "//", "indirect"] | ["require", "("] => None,
            ["require", module, ..] => Some(module),
            [module, _, ..] if in_block && !module.starts_with("//") => Some(module),
            _ => None,
        }
    });
    required.map(str::to_owned).collect()
}

fn quoted(text: &str) -> Option<&str> {
    text.split(['"', '\'']).nth(1)
}

fn gem(line: &str) -> Option<&str> {
    let call = line.split([' ', '(']).next()?;
    quoted(line).filter(|_| listed("gem pod", call) || call.ends_with("_dependency"))
}

fn gradle_artifact(line: &str) -> Option<&str> {
    let scope = line.split([' ', '(']).next()?.to_lowercase();
    if !GRADLE_SCOPES.iter().any(|it| scope.ends_with(it)) || line.contains("project(") {
        return None;
    }
    let from_catalogue = || line.split([' ', '(', ')']).find(|word| word.starts_with("libs."));
    match line.split_once("name:") {
        Some((_, named)) => quoted(named),
        None => quoted(line).map_or_else(from_catalogue, |it| it.split(':').nth(1)),
    }
}

/// What follows each `opening`, outside XML comments.
fn after_each<'a>(text: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
    let pieces = text.split("<!--").enumerate();
    let live = pieces
        .filter_map(|(at, it)| if at == 0 { Some(it) } else { Some(it.split_once("-->")?.1) });
    live.flat_map(move |piece| piece.split(opening).skip(1))
}

fn maven_artifacts(text: &str) -> Names {
    let artifact =
        |it: &str| Some(it.split_once("<artifactId>")?.1.split('<').next()?.trim().to_owned());
    after_each(text, "<dependency>").filter_map(artifact).collect()
}

fn nuget_packages(text: &str) -> Names {
    let elements = after_each(text, "<PackageReference").chain(after_each(text, "<PackageVersion"));
    let included =
        |it: &str| Some(quoted(it.split('>').next()?.split_once("Include")?.1)?.to_owned());
    elements.filter_map(included).collect()
}

fn swift_packages(text: &str) -> Names {
    let address =
        |it: &str| Some(quoted(it.split_once("url:")?.1)?.rsplit("://").next()?.to_owned());
    let live: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    live.join("\n").split(".package(").skip(1).filter_map(address).collect()
}
