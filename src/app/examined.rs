//! A snapshot with its analysis, and the questions that can be asked of it afterwards.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Workspace;
use crate::analysis::{self, Project, graph};
use crate::config::Config;
use crate::domain::digest::Digest;
use crate::domain::error::{Error, Result};
use crate::domain::finding::Rule;
use crate::domain::impact::{Reach, Term};
use crate::domain::path::RepoPath;
use crate::domain::scope::Scope;
use crate::domain::snapshot::{ChangedFile, Snapshot};
use crate::domain::source::Source;
use crate::domain::unit::{Unit, UnitId};
use crate::git::Tree;
use crate::review::present::{Present, Recall, Surroundings};
use crate::syntax::NoOutline;
use crate::syntax::outline::Outline;

pub(super) type Dismissed = BTreeSet<(UnitId, Rule)>;

/// Never changes, so any thread can work on it.
pub struct Examined {
    pub snapshot: Snapshot,
    /// In reading order.
    pub units: Vec<Arc<Unit>>,
    pub tree: ReviewedTree,
    pub config: Config,
    /// Settings that were ignored, and optional parts that failed.
    pub warnings: Vec<Error>,
    notes: BTreeMap<RepoPath, String>,
    dismissed: Dismissed,
}

/// Every file of the reviewed side, changed or not.
pub struct ReviewedTree {
    workspace: Arc<Workspace>,
    scope: Scope,
    tree: Tree,
}

impl Examined {
    pub(super) fn new(
        workspace: &Arc<Workspace>,
        snapshot: Snapshot,
        dismissed: &Dismissed,
    ) -> Result<Self> {
        let (config, mut warnings) = workspace.config(&snapshot.scope);
        let tree = workspace.repository.tree(&snapshot)?;
        let tree =
            ReviewedTree { workspace: workspace.clone(), scope: snapshot.scope.clone(), tree };
        let mut analysis = analysis::analyse(&snapshot.files, &tree, &config.rules);
        if !dismissed.is_empty() {
            analysis::dismiss(&mut analysis, &Vec::from_iter(dismissed.iter().copied()));
        }
        warnings.extend(workspace.outlines.save());
        log::info!("analysed {} files into {} units", snapshot.files.len(), analysis.units.len());
        let units = analysis.units.into_iter().map(Arc::new).collect();
        Ok(Self {
            snapshot,
            units,
            tree,
            config,
            warnings,
            notes: analysis.notes,
            dismissed: dismissed.clone(),
        })
    }

    /// Whether analysing `snapshot` would only give this again.
    pub(super) fn covers(&self, snapshot: &Snapshot, dismissed: &Dismissed) -> bool {
        let known = &self.snapshot;
        (known.id, &known.scope, &known.files, &known.hidden)
            == (snapshot.id, &snapshot.scope, &snapshot.files, &snapshot.hidden)
            && self.dismissed == *dismissed
    }

    pub(super) fn present<'a>(&'a self, recall: Recall<'a>) -> Present<'a> {
        Present::new(&self.snapshot, &self.units, &self.tree, recall)
    }

    /// Why a file has no line diff or no symbols.
    pub fn note<'a>(&'a self, file: &'a ChangedFile) -> Option<&'a str> {
        file.note.as_ref().or(self.notes.get(&file.path)).map(String::as_str)
    }

    /// Any file of the reviewed tree, such as that of a call site.
    pub fn source(&self, path: &RepoPath) -> Option<Arc<Source>> {
        self.tree.read(path)
    }

    pub fn contract(&self, unit: &Unit) -> Vec<Term> {
        analysis::contract(unit, &self.tree)
    }

    /// Slow: it may parse much of the project.
    pub fn reach(&self, units: &[&Unit]) -> Vec<Reach> {
        graph::reach(units, &self.tree)
    }
}

impl Project for ReviewedTree {
    fn paths(&self) -> &[RepoPath] {
        self.tree.paths()
    }

    fn read(&self, path: &RepoPath) -> Option<Arc<Source>> {
        self.tree.read(path)
    }

    fn outline(&self, path: &RepoPath, source: &Source) -> Result<Arc<Outline>, NoOutline> {
        self.workspace.outlines.get(path, source)
    }
}

impl Surroundings for ReviewedTree {
    fn digest_of(&self, path: &RepoPath) -> Option<Digest> {
        self.tree.version(path).map(|version| version.digest())
    }

    fn read_at_base(&self, path: &RepoPath) -> Option<Arc<Source>> {
        self.workspace.repository.read_at_base(&self.scope, path)
    }
}
