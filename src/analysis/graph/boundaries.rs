//! `forbidden-import`: imports that cross a boundary which the project's settings draw.

use std::collections::BTreeMap;

use bstr::ByteSlice;
use globset::{GlobBuilder, GlobMatcher};

use super::codebase::Codebase;
use super::definition::File;
use super::meaning::{path_parts, spelled};
use super::modules::{ancestors, ending_in, join, stem};
use super::resolve::{Purpose, Resolver, Value};
use crate::config::ForbiddenImport;
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::path::RepoPath;
use crate::domain::snapshot::ChangedFile;
use crate::domain::unit::{Side, Unit, UnitKind};
use crate::syntax::references::{ExpressionId, Usage};

pub fn report<'c>(
    codebase: &'c Codebase<'c>,
    units: &mut [Unit],
    files: &[ChangedFile],
    rules: &[ForbiddenImport],
) {
    for rule in rules {
        let (Some(from), Some(to)) = (Pattern::new(&rule.from), Pattern::new(&rule.to)) else {
            continue;
        };
        for change in files {
            let crossings = |side, path: &RepoPath| {
                let id =
                    codebase.find_on(side, path.as_bytes()).filter(|_| from.holds(path.as_bytes()));
                id.and_then(|id| codebase.file(id))
                    .map(|file| crossings(codebase, file, &to))
                    .unwrap_or_default()
            };
            let (old, new) =
                (crossings(Side::Old, change.base_path()), crossings(Side::New, &change.path));
            let kept_or_introduced = new.iter().map(|(what, line)| {
                let state = if old.contains_key(what) {
                    FindingState::Existing
                } else {
                    FindingState::Introduced
                };
                (state, Side::New, *line)
            });
            let removed = old.iter().filter(|(what, _)| !new.contains_key(*what));
            for (state, side, line) in kept_or_introduced
                .chain(removed.map(|(_, line)| (FindingState::Removed, Side::Old, *line)))
            {
                let message = format!("{} must not import {}", rule.from, rule.to);
                attach(
                    units,
                    change,
                    Finding { rule: Rule::ForbiddenImport, state, side, line, message },
                );
            }
        }
    }
}

/// To the unit that shows its line. A file that was moved across a boundary may have no such unit.
fn attach(units: &mut [Unit], change: &ChangedFile, finding: Finding) {
    let path = if finding.side == Side::Old { change.base_path() } else { &change.path };
    let shows_it = |unit: &Unit| {
        let version = unit.version(finding.side).filter(|_| unit.kind != UnitKind::Staged);
        version.is_some_and(|it| it.excerpt.path == *path && it.excerpt.contains(finding.line))
    };
    let stands_in = |unit: &Unit| finding.state == FindingState::Introduced && unit.path == *path;
    if let Some(index) =
        units.iter().position(shows_it).or_else(|| units.iter().position(stands_in))
        && !units[index].findings.contains(&finding)
    {
        units[index].findings.push(finding);
    }
}

/// What a file imports from behind the boundary, as it spells it, and the first line that does.
fn crossings<'c>(
    codebase: &'c Codebase<'c>,
    file: &'c File,
    to: &Pattern,
) -> BTreeMap<String, u32> {
    let mut resolver = Resolver::new(codebase);
    let imports = file.references().mentions.iter().rev().filter(|it| it.usage == Usage::Import);
    imports
        .filter(|import| {
            destinations(&mut resolver, file, import.target).iter().any(|it| to.holds(it))
        })
        .map(|import| (spelled(file, import.target), import.line))
        .collect()
}

/// The files that an import leads to, or else its own words as a path.
fn destinations<'c>(
    resolver: &mut Resolver<'c>,
    file: &'c File,
    import: ExpressionId,
) -> Vec<Vec<u8>> {
    let codebase = resolver.codebase;
    let module =
        path_parts(file, import).find_map(|part| match resolver.value(file, part, Purpose::Read) {
            Value::Module(module) => Some(module.file()),
            _ => None,
        });
    let defining = match resolver.value(file, import, Purpose::Read) {
        Value::Symbol(definition) if definition.file == file => return Vec::new(),
        Value::Symbol(definition) => Some(definition.file.id),
        _ => None,
    };
    let path_of = |id| codebase.path(id).as_bytes().to_vec();
    if let Some(file) = module.or(defining) {
        return vec![path_of(file)];
    }
    let words = spelled(file, import);
    let is_a_path = words.contains('/') || matches!(file.family(), "c" | "bash");
    let as_path = if is_a_path { words.clone() } else { words.replace(['.', '\\'], "/") };
    let mut found = vec![
        as_path.clone().into_bytes(),
        words.replace('.', "/").into_bytes(),
        words.into_bytes(),
    ];
    if !file.dialect.follows_imports() {
        found.extend(join(file.path.directory(), &as_path).filter(|_| is_a_path));
        found.extend(
            ending_in(codebase, stem(as_path.trim_start_matches(['.', '/']).as_bytes()))
                .into_iter()
                .map(path_of),
        );
    }
    found
}

struct Pattern(GlobMatcher);

impl Pattern {
    fn new(glob: &str) -> Option<Self> {
        let glob = glob.trim_start_matches("./").trim_end_matches('/');
        Some(Self(GlobBuilder::new(glob).literal_separator(true).build().ok()?.compile_matcher()))
    }

    /// A pattern for a directory holds all that is below it.
    fn holds(&self, path: &[u8]) -> bool {
        ancestors(path).any(|path| !path.is_empty() && self.0.is_match(path.to_path_lossy()))
    }
}
