//! Turns changed files into units, in the order to read them. Knows neither the disk nor the
//! terminal: what it needs beyond the snapshot, it asks a [`Project`] for.

mod contract;
mod file_pair;
mod findings;
pub mod graph;
#[cfg(test)]
pub(crate) mod inline;
mod lower_path;
mod matching;
mod order;
mod renaming;
mod role;
mod sheet;
mod sides;
#[cfg(test)]
mod tests;
mod units;
mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

pub use self::contract::contract;
use self::file_pair::FilePair;
pub use self::order::Profiles;
pub use self::renaming::Renaming;
use crate::config::Rules;
use crate::domain::finding::Rule;
use crate::domain::path::RepoPath;
use crate::domain::snapshot::ChangedFile;
use crate::domain::source::Source;
use crate::domain::unit::{Unit, UnitId};
use crate::syntax::Outlined;

/// The reviewed tree, changed or not.
pub trait Project: Sync {
    /// Sorted.
    fn paths(&self) -> &[RepoPath];
    fn read(&self, path: &RepoPath) -> Option<Arc<Source>>;
    /// Works for any version of a file, and is cheap the second time.
    fn outline(&self, path: &RepoPath, source: &Source) -> Outlined;
    /// Two versions of one file, which a project may be able to read with less work than each alone.
    fn outline_both(&self, path: &RepoPath, old: &Source, new: &Source) -> (Outlined, Outlined) {
        (self.outline(path, old), self.outline(path, new))
    }
}

#[derive(Debug, Clone, Default)]
pub struct Analysis {
    /// In reading order.
    pub units: Vec<Unit>,
    /// Why a file in a known language has no symbols.
    pub notes: BTreeMap<RepoPath, String>,
    /// What the order was made from, kept so that it can be made again.
    pub profiles: Profiles,
}

/// The whole analysis: units, callers, findings and order.
pub fn analyse(files: &[ChangedFile], project: &dyn Project, rules: &Rules) -> Analysis {
    let mut pairs: Vec<_> =
        files.par_iter().with_max_len(1).map(|file| FilePair::read(file, project)).collect();
    matching::pair_symbols(&mut pairs);
    let (mut units, origins) = units::build(&pairs);
    findings::find(&mut units, &origins);
    let profiles = Profiles::of(&units, &origins);
    graph::connect(&mut units, files, project, rules);
    for unit in &mut units {
        unit.findings.retain(|finding| !rules.disabled.contains(&finding.rule));
        unit.findings.sort_by_key(|finding| (finding.rule, finding.line));
    }
    order::rank(&mut units, &profiles);
    let notes = pairs.iter().filter_map(|it| Some((it.file.path.clone(), it.unparsed.clone()?)));
    Analysis { units, notes: notes.collect(), profiles }
}

/// One unit for each file, from its line diff. Parses nothing.
pub fn by_file(files: &[ChangedFile]) -> Vec<Unit> {
    units::build(&files.iter().map(FilePair::unread).collect::<Vec<_>>()).0
}

/// Drops the findings that the reviewer has dismissed, and ranks again.
pub fn dismiss(analysis: &mut Analysis, dismissed: &[(UnitId, Rule)]) {
    if dismissed.is_empty() {
        return;
    }
    let dismissed: FxHashSet<_> = dismissed.iter().collect();
    for unit in &mut analysis.units {
        unit.findings.retain(|finding| !dismissed.contains(&(unit.id, finding.rule)));
    }
    order::rank(&mut analysis.units, &analysis.profiles);
}
