//! `broken-reference`, for the definitions and files that are gone and still used.

use std::collections::BTreeMap;

use bstr::ByteSlice;
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::blame;
use crate::analysis::graph::codebase::Codebase;
use crate::analysis::graph::definition::Definition;
use crate::analysis::graph::file::File;
use crate::analysis::graph::resolve::Resolver;
use crate::analysis::graph::search::Candidates;
use crate::analysis::graph::site::Site;
use crate::analysis::graph::uses::Uses;
use crate::analysis::words::words;
use crate::domain::finding::Rule;
use crate::domain::path::RepoPath;
use crate::domain::snapshot::ChangedFile;
use crate::domain::text::count;
use crate::domain::unit::{Side, Unit, UnitKind};

pub struct Vanished<'c> {
    codebase: &'c Codebase<'c>,
    /// Those from before the change that are no longer found where they were.
    pub definitions: Vec<Definition<'c>>,
}

impl<'c> Vanished<'c> {
    pub fn find(codebase: &'c Codebase<'c>, changes: &[ChangedFile]) -> Self {
        let formers =
            changes.par_iter().filter_map(|it| codebase.file_on(Side::Old, it.base_path()));
        let lost: Vec<_> = formers.flat_map_iter(|former| lost_from(codebase, former)).collect();
        Self { codebase, definitions: lost.into_iter().unique().collect() }
    }

    /// Raises the finding on the unit that took each away.
    pub fn report(&self, units: &mut [Unit], candidates: &Candidates<'c>, uses: &Uses<'c>) {
        let culprits = Culprits::new(self.codebase, units);
        let mut broken: BTreeMap<usize, Vec<Site<'c>>> = BTreeMap::new();
        for former in self.still_needed(candidates, uses) {
            if let Some(unit) = culprits.of_definition(former) {
                broken.entry(unit).or_default().extend(uses.of(former));
            }
        }
        let reported: FxHashSet<_> = broken.values().flatten().map(|it| it.position()).collect();
        for (file, site) in
            uses.dangling.iter().filter(|(_, it)| !reported.contains(&it.position()))
        {
            if let Some(unit) = culprits.of_file(self.codebase.path(*file)) {
                broken.entry(unit).or_default().push(*site);
            }
        }
        for (index, sites) in broken {
            report_on(&mut units[index], sites);
        }
    }

    /// Those that are still used, and that nothing else can stand in for.
    fn still_needed(&self, candidates: &Candidates<'c>, uses: &Uses<'c>) -> Vec<Definition<'c>> {
        let mut used = self.definitions.clone();
        used.retain(|former| !uses.of(*former).is_empty());
        let names: FxHashSet<_> = used.iter().map(|former| former.own_name()).collect();
        let key = |it: &Definition<'c>| (it.file.family, it.own_name());
        let namesakes = (candidates.files.iter().flat_map(|file| file.definitions()))
            .filter(|it| names.contains(it.own_name()))
            .into_group_map_by(key);
        used.retain(|former| {
            let mut namesakes = namesakes.get(&key(former)).into_iter().flatten();
            let mut resolver = Resolver::new(self.codebase);
            !namesakes.any(|namesake| may_stand_in(*namesake, *former, &mut resolver))
        });
        used
    }
}

fn report_on(unit: &mut Unit, sites: Vec<Site<'_>>) {
    let what = match (&unit.old_name, &unit.new) {
        (Some(_), _) => "the old name",
        (None, Some(_)) => "the old place",
        (None, None) => "it",
    };
    blame(unit, Rule::BrokenReference, sites, |places| {
        let verb = if places == 1 { "uses" } else { "use" };
        format!("{} still {verb} {what}", count(places, "place"))
    });
}

/// What the former version of a file defined, and the file at that path now does not.
fn lost_from<'c>(codebase: &'c Codebase<'c>, former: &'c File) -> Vec<Definition<'c>> {
    let referable = former.definitions().filter(|it| it.is_referable());
    let Some(present) = codebase.find_on(Side::New, former.path.as_bytes()) else {
        // Any symbol stands for a deleted file, which may be imported for its effects alone.
        let whole_file = former.all_symbols().next();
        return referable.map(|it| codebase.canonical(it)).chain(whole_file).collect();
    };
    let Some(present) = codebase.file(present) else { return Vec::new() };
    referable
        .filter(|it| present.all_named(it.name()).all(Definition::is_extension))
        .filter(|it| !may_be_in_syntax_error(codebase, present, *it))
        .filter(|it| !is_made_by_a_function(codebase, present, *it))
        .map(|it| codebase.canonical(it))
        .collect()
}

/// Whether a file that does not parse still has the declaration's line, or its name in an error.
fn may_be_in_syntax_error(codebase: &Codebase<'_>, file: &File, former: Definition<'_>) -> bool {
    let errors = &file.outline.errors;
    if errors.is_empty() {
        return false;
    }
    let (Some(now), Some(before)) = (codebase.read(file.id), codebase.read(former.file.id)) else {
        return false;
    };
    let declaration = before.line(former.symbol().line).trim_ascii();
    let mut unparsed = errors.iter().flat_map(|range| range.iter()).map(|line| now.line(line));
    unparsed.any(|line| line.contains_str(former.own_name()))
        || now.bytes().contains_str(declaration)
}

/// As Python's `global` allows.
fn is_made_by_a_function(codebase: &Codebase<'_>, file: &File, former: Definition<'_>) -> bool {
    let declares_it = |line: &[u8]| {
        let names = line.trim_ascii_start().strip_prefix(b"global ").unwrap_or_default();
        words(names).contains(&former.name().as_bytes())
    };
    file.references().is_dynamic
        && codebase.read(file.id).is_some_and(|source| source.bytes().lines().any(declares_it))
}

/// A subclass may supply what its base gave up. Where imports are not followed, any file may.
fn may_stand_in<'c>(
    namesake: Definition<'c>,
    former: Definition<'c>,
    resolver: &mut Resolver<'c>,
) -> bool {
    let dialect = former.file.dialect;
    if !dialect.follows_imports() || !namesake.file.dialect.follows_imports() {
        return true;
    }
    let Some(base) = former.owner_name().filter(|_| dialect.duck_typed) else { return false };
    let Some(heir) = resolver.owner(namesake) else { return false };
    resolver.ancestors(heir).iter().any(|ancestor| ancestor.own_name() == base)
}

/// The index of the unit that changed each former definition and file.
#[derive(Default)]
struct Culprits<'c> {
    by_definition: FxHashMap<Definition<'c>, usize>,
    by_file: FxHashMap<RepoPath, usize>,
}

impl<'c> Culprits<'c> {
    fn new(codebase: &'c Codebase<'c>, units: &[Unit]) -> Self {
        let mut culprits = Self::default();
        for (index, unit) in units.iter().enumerate().filter(|(_, it)| it.kind != UnitKind::Staged)
        {
            let path = unit.old_path.as_ref().unwrap_or(&unit.path);
            culprits.by_file.entry(path.clone()).or_insert(index);
            if let Some(former) = codebase.definition_of(unit, Side::Old) {
                culprits.by_definition.entry(codebase.canonical(former)).or_insert(index);
            }
        }
        culprits
    }

    fn of_definition(&self, former: Definition<'c>) -> Option<usize> {
        self.by_definition.get(&former).copied().or_else(|| self.of_file(&former.file.path))
    }

    fn of_file(&self, path: &RepoPath) -> Option<usize> {
        self.by_file.get(path).copied()
    }
}
