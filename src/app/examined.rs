//! A snapshot with its analysis, and the questions that can be asked of it afterwards.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::Workspace;
use super::analysis_cache::{Dismissed, Ranking, Slot};
use super::plan::Plan;
use crate::analysis::{self, Project, graph};
use crate::config::{Config, Rules};
use crate::domain::digest::Digest;
use crate::domain::error::{Error, Result};
use crate::domain::impact::{Reach, Term};
use crate::domain::path::RepoPath;
use crate::domain::scope::{Scope, Target};
use crate::domain::snapshot::{ChangedFile, Snapshot};
use crate::domain::source::Source;
use crate::domain::unit::Unit;
use crate::git::{Status, Tree};
use crate::review::present::{Present, Recall, Surroundings};
use crate::syntax::Outlined;

/// The call graph is followed up from this many units, the first in reading order.
const MAX_TRACED_UNITS: usize = 2_000;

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
    /// Its place in the cache, until it has been put there.
    unfilled: Mutex<Option<Slot>>,
}

/// Every file of the reviewed side, changed or not.
#[derive(Clone)]
pub struct ReviewedTree {
    workspace: Arc<Workspace>,
    scope: Scope,
    tree: Arc<Tree>,
}

impl Workspace {
    /// Reads the change that `plan` is about, and analyses it. `known` is used again if nothing has
    /// changed since.
    pub(super) fn examine(
        self: &Arc<Self>,
        plan: &Plan,
        status: &Arc<Status>,
        known: Option<Arc<Examined>>,
    ) -> Result<Arc<Examined>> {
        let dismissed = &plan.review.dismissed;
        let snapshot = self.repository.snapshot(&plan.scope, status)?;
        if let Some(known) = known.filter(|known| known.covers(&snapshot, dismissed)) {
            return Ok(known);
        }
        let tree = Arc::new(self.repository.tree(&snapshot, status)?);
        let tree = ReviewedTree { workspace: self.clone(), scope: plan.scope.clone(), tree };
        Ok(Examined::new(snapshot, tree, dismissed))
    }
}

impl Examined {
    fn new(snapshot: Snapshot, tree: ReviewedTree, dismissed: &Dismissed) -> Arc<Self> {
        let workspace = &tree.workspace;
        let (config, mut warnings) = workspace.config(&snapshot.scope);
        let slot = Slot::new(workspace, &snapshot, &config.rules, dismissed);
        let (Ranking { units, notes }, unfilled) =
            match slot.as_ref().and_then(|slot| slot.read(&snapshot)) {
                Some(ranking) => (ranking, None),
                None => (analyse(&snapshot, &tree, &config.rules, dismissed), slot),
            };
        warnings.extend(workspace.outlines.take_trouble());
        let (dismissed, unfilled) = (dismissed.clone(), Mutex::new(unfilled));
        Arc::new(Self { snapshot, units, tree, config, warnings, notes, dismissed, unfilled })
    }

    /// The same moment of the worktree, with other findings dismissed.
    pub(super) fn ranked_without(&self, dismissed: &Dismissed) -> Arc<Self> {
        Self::new(self.snapshot.clone(), self.tree.clone(), dismissed)
    }

    /// Puts the analysis in the cache, if it is not there yet. Call it once nobody is waiting. A cache
    /// that cannot be written has been reported for the outlines already.
    pub fn remember(&self) {
        let unfilled = self.unfilled.lock().take();
        if let Some(slot) = unfilled {
            let _ = slot.write(&Ranking { units: self.units.clone(), notes: self.notes.clone() });
        }
    }

    /// Whether analysing `snapshot` would only give this again.
    fn covers(&self, snapshot: &Snapshot, dismissed: &Dismissed) -> bool {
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

    /// Whether the file is surely still as it was examined. Reads that file alone.
    pub(super) fn is_current(&self, path: &RepoPath) -> bool {
        self.snapshot.scope.target != Target::Worktree || self.tree.is_as_on_disk(path)
    }

    pub fn contract(&self, unit: &Unit) -> Vec<Term> {
        analysis::contract(unit, &self.tree)
    }

    /// Slow: it may parse much of the project.
    pub fn reach(&self, units: &[&Unit]) -> Vec<Reach> {
        graph::reach(units, &self.tree)
    }

    /// The first units that are `wanted`, each with its reach. Slow too.
    pub(super) fn traced(&self, wanted: impl Fn(&Unit) -> bool) -> Vec<(&Arc<Unit>, Reach)> {
        let units = self.units.iter().filter(|unit| wanted(unit)).take(MAX_TRACED_UNITS);
        let reach = self.reach(&units.clone().map(Arc::as_ref).collect::<Vec<_>>());
        units.zip(reach).collect()
    }
}

fn analyse(
    snapshot: &Snapshot,
    tree: &ReviewedTree,
    rules: &Rules,
    dismissed: &Dismissed,
) -> Ranking {
    let mut analysis = analysis::analyse(&snapshot.files, tree, rules);
    analysis::dismiss(&mut analysis, &Vec::from_iter(dismissed.iter().copied()));
    log::info!("analysed {} files into {} units", snapshot.files.len(), analysis.units.len());
    Ranking { units: analysis.units.into_iter().map(Arc::new).collect(), notes: analysis.notes }
}

impl Project for ReviewedTree {
    fn paths(&self) -> &[RepoPath] {
        self.tree.paths()
    }

    fn read(&self, path: &RepoPath) -> Option<Arc<Source>> {
        self.tree.read(path)
    }

    fn outline(&self, path: &RepoPath, source: &Source) -> Outlined {
        self.workspace.outlines.get(path, source)
    }

    fn outline_both(&self, path: &RepoPath, old: &Source, new: &Source) -> (Outlined, Outlined) {
        self.workspace.outlines.get_both(path, old, new)
    }
}

impl Surroundings for ReviewedTree {
    fn digest_of(&self, path: &RepoPath) -> Option<Digest> {
        self.tree.version(path).map(|version| version.digest())
    }

    fn is_as_on_disk(&self, path: &RepoPath) -> bool {
        self.tree.read(path) == self.workspace.repository.read_unconverted(path)
    }

    fn read_at_base(&self, path: &RepoPath) -> Option<Arc<Source>> {
        self.workspace.repository.read_at_base(&self.scope, path)
    }
}
