//! Turns changed files into units, in the order to read them. Knows neither the disk nor the
//! terminal: what it needs beyond the snapshot, it asks a [`Project`] for.
#![allow(unused_variables)]

pub mod graph;
#[cfg(test)]
pub(crate) mod inline;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::config::Rules;
use crate::domain::finding::Rule;
use crate::domain::impact::Term;
use crate::domain::path::RepoPath;
use crate::domain::snapshot::ChangedFile;
use crate::domain::source::Source;
use crate::domain::unit::{Unit, UnitId};
use crate::syntax::NoOutline;
use crate::syntax::outline::Outline;

/// The reviewed tree, changed or not.
pub trait Project: Sync {
    /// Sorted.
    fn paths(&self) -> &[RepoPath];
    fn read(&self, path: &RepoPath) -> Option<Arc<Source>>;
    /// Works for any version of a file, and is cheap the second time.
    fn outline(&self, path: &RepoPath, source: &Source) -> Result<Arc<Outline>, NoOutline>;
}

#[derive(Debug, Clone, Default)]
pub struct Analysis {
    /// In reading order.
    pub units: Vec<Unit>,
    /// Why a file in a known language has no symbols.
    pub notes: BTreeMap<RepoPath, String>,
}

/// The whole analysis: units, callers, findings and order.
pub fn analyse(files: &[ChangedFile], project: &dyn Project, rules: &Rules) -> Analysis {
    todo!()
}

/// Units alone, in file order: paired and classified, with no callers, findings or rank.
pub fn compare(files: &[ChangedFile], project: &dyn Project) -> Vec<Unit> {
    todo!()
}

/// One unit for each file, from its line diff. Parses nothing.
pub fn by_file(files: &[ChangedFile]) -> Vec<Unit> {
    todo!()
}

/// Drops the findings that the reviewer has dismissed, and ranks again.
pub fn dismiss(analysis: &mut Analysis, dismissed: &[(UnitId, Rule)]) {
    todo!()
}

/// What a unit promised before the change and after it.
pub fn contract(unit: &Unit, project: &dyn Project) -> Vec<Term> {
    todo!()
}
