//! `forbidden-import`: imports that cross a boundary which the project's settings draw.

use std::collections::BTreeMap;

use bstr::ByteSlice;
use globset::{GlobBuilder, GlobMatcher};

use crate::analysis::graph::codebase::{Codebase, FileId};
use crate::analysis::graph::file::File;
use crate::analysis::graph::modules::ending_in;
use crate::analysis::graph::paths::{ancestors, join, stem};
use crate::analysis::graph::resolve::{Purpose, Resolver, Value};
use crate::config::ForbiddenImport;
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::path::RepoPath;
use crate::domain::snapshot::ChangedFile;
use crate::domain::unit::{Side, Unit, UnitKind};
use crate::syntax::references::{ExpressionId, Usage};

pub fn report_forbidden_imports<'c>(
    codebase: &'c Codebase<'c>,
    units: &mut [Unit],
    changes: &[ChangedFile],
    rules: &[ForbiddenImport],
) {
    for boundary in rules.iter().filter_map(|rule| Boundary::new(codebase, rule)) {
        for change in changes {
            for finding in boundary.findings(change) {
                attach(units, change, finding);
            }
        }
    }
}

struct Boundary<'c> {
    codebase: &'c Codebase<'c>,
    from: Pattern,
    to: Pattern,
    message: String,
}

impl<'c> Boundary<'c> {
    fn new(codebase: &'c Codebase<'c>, rule: &ForbiddenImport) -> Option<Self> {
        let message = format!("{} must not import {}", rule.from, rule.to);
        Some(Self {
            codebase,
            from: Pattern::new(&rule.from)?,
            to: Pattern::new(&rule.to)?,
            message,
        })
    }

    fn findings(&self, change: &ChangedFile) -> Vec<Finding> {
        let old = self.crossings(Side::Old, change.base_path());
        let new = self.crossings(Side::New, &change.path);
        let finding = |state, side, line: &u32| {
            let message = self.message.clone();
            Finding { rule: Rule::ForbiddenImport, state, side, line: *line, message }
        };
        let present = new.iter().map(|(import, line)| {
            if old.contains_key(import) {
                finding(FindingState::Existing, Side::New, line)
            } else {
                finding(FindingState::Introduced, Side::New, line)
            }
        });
        let removed = (old.iter().filter(|(import, _)| !new.contains_key(*import)))
            .map(|(_, line)| finding(FindingState::Removed, Side::Old, line));
        present.chain(removed).collect()
    }

    /// What a file imports from behind the boundary, as it spells it, and the first line that does.
    fn crossings(&self, side: Side, path: &RepoPath) -> BTreeMap<String, u32> {
        let mut crossings = BTreeMap::new();
        if self.from.holds(path.as_bytes())
            && let Some(file) = self.codebase.file_on(side, path)
        {
            let (references, mut resolver) = (file.references(), Resolver::new(self.codebase));
            for import in references.mentions.iter().filter(|it| it.usage == Usage::Import) {
                let destinations = destinations(&mut resolver, file, import.target);
                if destinations.iter().any(|path| self.to.holds(path)) {
                    crossings.entry(references.spelled(import.target)).or_insert(import.line);
                }
            }
        }
        crossings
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
    let index = units.iter().position(shows_it).or_else(|| units.iter().position(stands_in));
    if let Some(index) = index
        && !units[index].findings.contains(&finding)
    {
        units[index].findings.push(finding);
    }
}

/// The paths that an import leads to, or may lead to.
fn destinations<'c>(
    resolver: &mut Resolver<'c>,
    file: &'c File,
    import: ExpressionId,
) -> Vec<Vec<u8>> {
    let codebase = resolver.codebase;
    let mut value = |part| resolver.value(file, part, Purpose::Read);
    let innermost_module =
        file.references().path_prefixes(import).find_map(|part| match value(part) {
            Value::Module(module) => Some(module.file()),
            _ => None,
        });
    match (value(import), innermost_module) {
        (Value::Symbol(definition), _) if definition.file == file => Vec::new(),
        (_, Some(module)) => vec![path_of(codebase, module)],
        (Value::Symbol(definition), None) => vec![path_of(codebase, definition.file.id)],
        _ => guessed_destinations(codebase, file, &file.references().spelled(import)),
    }
}

/// For an import that was not resolved: its own words, read as a path in every likely way.
fn guessed_destinations(codebase: &Codebase<'_>, file: &File, words: &str) -> Vec<Vec<u8>> {
    let is_a_path = words.contains('/') || matches!(file.family, "c" | "bash");
    let as_path = if is_a_path { words.to_owned() } else { words.replace(['.', '\\'], "/") };
    let mut guesses = vec![words.into(), words.replace('.', "/").into(), as_path.clone().into()];
    if !file.dialect.follows_imports() {
        guesses.extend(join(file.path.directory(), &as_path).filter(|_| is_a_path));
        let tail = stem(as_path.trim_start_matches(['.', '/']).as_bytes());
        guesses.extend(ending_in(codebase, tail).into_iter().map(|id| path_of(codebase, id)));
    }
    guesses
}

fn path_of(codebase: &Codebase<'_>, file: FileId) -> Vec<u8> {
    codebase.path(file).as_bytes().to_vec()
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
