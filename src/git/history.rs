//! Answers questions about HEAD, branches and what lies behind them.

use bstr::ByteSlice;
use git2::Oid;
use itertools::Itertools;

use super::Repository;
use super::objects::parse_id;
use crate::domain::error::{Error, Result};
use crate::domain::scope::CommitId;
use crate::system::files::read_regular;

const MAX_REF_NAME_BYTES: u64 = 4096;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Head {
    /// During a rebase, the branch that is being rebased.
    pub branch: Option<String>,
    pub commit: Option<CommitId>,
}

pub fn commit_id(id: Oid) -> CommitId {
    CommitId(id.to_string())
}

pub fn id_of(commit: &CommitId) -> Result<Oid> {
    parse_id(commit.0.as_bytes()).ok_or_else(|| {
        Error::new(format!("{:?} is not the name of a commit", commit.0))
            .hint("start afresh with `klaub review --new`")
    })
}

pub fn head_commit(git: &git2::Repository) -> Option<Oid> {
    git.refname_to_id("HEAD").ok()
}

/// Whether `ancestor` is `commit` or lies behind it.
pub fn contains(git: &git2::Repository, commit: Oid, ancestor: Oid) -> bool {
    commit == ancestor || git.graph_descendant_of(commit, ancestor) == Ok(true)
}

/// The commits behind `tip`, itself included, that are behind none of `known`. Children come first.
pub fn commits_between(
    git: &git2::Repository,
    known: impl IntoIterator<Item = Oid>,
    tip: Oid,
) -> Result<Vec<Oid>> {
    let mut walk = git.revwalk()?;
    walk.set_sorting(git2::Sort::TOPOLOGICAL)?;
    walk.push(tip)?;
    for id in known.into_iter().filter(|id| git.find_commit(*id).is_ok()) {
        walk.hide(id)?;
    }
    Ok(walk.try_collect()?)
}

pub fn current_branch(git: &git2::Repository) -> Option<String> {
    let attached = || Some(git.find_reference("HEAD").ok()?.symbolic_target_bytes()?.to_vec());
    let being_rebased = || {
        ["rebase-merge/head-name", "rebase-apply/head-name"]
            .iter()
            .find_map(|name| read_regular(&git.path().join(name), MAX_REF_NAME_BYTES).ok())
    };
    let name = attached().or_else(being_rebased)?;
    Some(name.trim_ascii_end().strip_prefix(b"refs/heads/")?.to_str_lossy().into_owned())
}

pub fn branch_ref(name: &str) -> String {
    format!("refs/heads/{name}")
}

impl Repository {
    pub fn head(&self) -> Result<Head> {
        self.objects.with(|git| {
            Ok(Head { branch: current_branch(git), commit: head_commit(git).map(commit_id) })
        })
    }

    pub fn has_branch(&self, name: &str) -> bool {
        self.objects.with(|git| Ok(git.refname_to_id(&branch_ref(name))?)).is_ok()
    }

    /// Whether `commit` is HEAD or one of its ancestors.
    pub fn head_contains(&self, commit: &CommitId) -> bool {
        self.objects.with(|git| Ok(contains(git, git.refname_to_id("HEAD")?, id_of(commit)?)))
            == Ok(true)
    }

    /// Whether `ancestor` is `commit` or lies behind it.
    pub fn commit_contains(&self, commit: &CommitId, ancestor: &CommitId) -> bool {
        self.objects.with(|git| Ok(contains(git, id_of(commit)?, id_of(ancestor)?))) == Ok(true)
    }

    /// HEAD and its first parents, newest first, each with its subject.
    pub fn commits(&self, limit: usize) -> Vec<(CommitId, String)> {
        let log = self.objects.with(|git| {
            let head = git.head()?.peel_to_commit()?;
            let line = std::iter::successors(Some(head), |commit| commit.parent(0).ok());
            let described = line.take(limit).map(|commit| {
                let subject = commit.summary_bytes().unwrap_or_default().to_str_lossy();
                (commit_id(commit.id()), subject.into_owned())
            });
            Ok(described.collect())
        });
        log.unwrap_or_default()
    }
}
