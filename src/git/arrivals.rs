//! Tells the commits that were made on a branch from those that arrived by a pull, a merge or a
//! rebase, and moves a base past the latter.

use std::cell::LazyCell;

use git2::Oid;
use rustc_hash::FxHashSet;

use super::history::{branch_ref, commits_between, contains};
use super::objects::parse_id;
use super::reflog::{Move, moves, origins};
use super::trunk::Position;
use crate::domain::digest::Digest;

/// How far back a branch's reflog is read.
const MAX_MOVES: usize = 1000;

/// How many commits before a base are looked for again after a rebase. Beyond that they are shown.
const MAX_REPLAYED: usize = 200;

impl Position<'_> {
    /// Where `base` belongs now. HEAD was `seen` when it was last known to be right.
    pub fn carry(&self, base: Option<Oid>, seen: Option<Oid>) -> Option<Oid> {
        let Some(head) = self.head.filter(|head| Some(*head) != seen) else { return base };
        let known: Vec<_> = base.into_iter().chain(seen).collect();
        let log = self.log();
        let own = LazyCell::new(|| self.made_here(&log));
        let is_own = |commit: &Oid| own.contains(commit);
        let from_trunk = self.fork().and_then(|fork| self.arrival(fork.id, &known, is_own));
        let from_rebase = log.iter().find_map(rebased_onto).filter(|onto| {
            let brought = commits_between(self.git, base, *onto).unwrap_or_default();
            contains(self.git, head, *onto)
                && !brought.iter().any(is_own)
                && self.arrival(*onto, &known, is_own).is_some()
        });
        let arrived = from_trunk.into_iter().chain(from_rebase);
        if let Some(newest) = arrived.reduce(|a, b| if contains(self.git, a, b) { a } else { b }) {
            return Some(base.and_then(|base| self.replayed(base, newest)).unwrap_or(newest));
        }
        // A rebase or a merge was undone, so the trunk's commits would show as taken out.
        let is_withdrawn = |base: &Oid| {
            !contains(self.git, head, *base)
                && !is_own(base)
                && self.trunk.iter().any(|tip| contains(self.git, tip.id, *base))
        };
        base.filter(is_withdrawn).and_then(|base| self.shared_with(base)).or(base)
    }

    /// Whether HEAD has gained commits since `commit` that were not made on this branch.
    pub fn has_pulled_since(&self, commit: Oid) -> bool {
        let upstream = self.branch.as_ref().and_then(|branch| self.upstream_of(branch));
        let own = LazyCell::new(|| self.made_here(&self.log()));
        let mut shared =
            self.trunk.iter().chain(&upstream).filter_map(|it| self.shared_with(it.id));
        shared.any(|tip| self.arrival(tip, &[commit], |it| own.contains(it)).is_some())
    }

    /// Whether `commit` was replaced by `git commit --amend` with one that HEAD still has.
    pub fn was_amended(&self, commit: Oid) -> bool {
        let amends =
            self.log().into_iter().rev().filter(|it| it.message.starts_with("commit (amend)"));
        let last = amends.fold(commit, |last, step| if step.from == last { step.to } else { last });
        self.head.is_some_and(|head| contains(self.git, head, last))
    }

    /// The newest commit up to `tip` that is neither known nor our own work, pushed since.
    fn arrival(&self, tip: Oid, known: &[Oid], is_own: impl Fn(&Oid) -> bool) -> Option<Oid> {
        let commits = commits_between(self.git, known.iter().copied(), tip).ok()?;
        commits.into_iter().find(|commit| !is_own(commit))
    }

    /// The reflog of this branch, then those of the branches it was made from, up to that moment.
    fn log(&self) -> Vec<Move> {
        let Some(branch) = &self.branch else {
            let log = moves(self.git, "HEAD").into_iter();
            return log.take_while(|step| !step.message.starts_with("checkout:")).collect();
        };
        let inherited = origins(self.git, branch).into_iter().flat_map(|origin| {
            let log = moves(self.git, &branch_ref(&origin.name)).into_iter();
            log.skip_while(move |step| Some(step.to) != origin.left_at)
        });
        moves(self.git, &branch_ref(branch)).into_iter().chain(inherited).take(MAX_MOVES).collect()
    }

    fn made_here(&self, log: &[Move]) -> FxHashSet<Oid> {
        let between = |from, to| commits_between(self.git, [from], to).unwrap_or_default();
        let is_trunk = |name: &str| {
            name.contains("@{")
                || name == "FETCH_HEAD"
                || self.trunk.iter().any(|tip| name.ends_with(&tip.name))
        };
        let mut own = FxHashSet::default();
        for step in log {
            let (action, outcome) = step.message.split_once(": ").unwrap_or((&step.message, ""));
            match action.split_once(' ').unwrap_or((action, "")) {
                ("commit", "(amend)") => own.extend([step.from, step.to]),
                ("commit" | "cherry-pick" | "revert" | "am", _) => own.extend([step.to]),
                ("merge", name) if !is_trunk(name) => own.extend(between(step.from, step.to)),
                _ if outcome.starts_with("Merge made") => own.extend([step.to]),
                _ => own.extend(rebased_onto(step).into_iter().flat_map(|it| between(it, step.to))),
            }
        }
        own
    }

    /// After a rebase onto `onto`, the last commit that repeats those up to `base` unaltered.
    fn replayed(&self, base: Oid, onto: Oid) -> Option<Oid> {
        let before = commits_between(self.git, [onto], base).ok()?;
        let after = commits_between(self.git, [onto], self.head?).ok()?;
        let pairs = before.into_iter().rev().zip(after.into_iter().rev()).take(MAX_REPLAYED);
        let repeats = |(old, new): &(Oid, Oid)| {
            contains(self.git, *new, onto)
                && self.patch_id(*old).is_some_and(|patch| Some(patch) == self.patch_id(*new))
        };
        pairs.take_while(repeats).last().map(|(_, new)| new)
    }

    /// Names what a commit adds and removes, wherever in its files that is.
    fn patch_id(&self, id: Oid) -> Option<Digest> {
        let commit = self.git.find_commit(id).ok().filter(|it| it.parent_count() == 1)?;
        let (old, new) = (commit.parent(0).ok()?.tree().ok()?, commit.tree().ok()?);
        let mut options = git2::DiffOptions::new();
        options.context_lines(0).force_text(true);
        let diff = self.git.diff_tree_to_tree(Some(&old), Some(&new), Some(&mut options)).ok()?;
        let mut parts = Vec::new();
        diff.print(git2::DiffFormat::Patch, |delta, _, line| {
            let file = delta.new_file();
            let mode = i32::from(file.mode()).to_le_bytes();
            match line.origin() {
                'F' => parts.push([file.path_bytes().unwrap_or_default(), &mode].concat()),
                sign @ ('+' | '-') => parts.push([&[sign as u8], line.content()].concat()),
                _ => {}
            }
            true
        })
        .ok()?;
        Some(Digest::of_parts(parts))
    }
}

/// The line that ends a rebase reads `rebase (finish): refs/heads/NAME onto ID`.
fn rebased_onto(step: &Move) -> Option<Oid> {
    let (_, outcome) = step.message.split_once(": ").filter(|(it, _)| it.contains("finish"))?;
    parse_id(outcome.rsplit_once(" onto ")?.1.as_bytes())
}
