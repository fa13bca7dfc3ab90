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

/// How many branches back `git switch -c` is followed.
const MAX_ORIGINS: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Head {
    /// During a rebase, the branch that is being rebased.
    pub branch: Option<String>,
    pub commit: Option<CommitId>,
}

/// One line of a reflog.
pub struct Move {
    pub from: Oid,
    pub to: Oid,
    pub message: String,
    seconds: i64,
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

/// Newest first.
pub fn moves(git: &git2::Repository, reference: &str) -> Vec<Move> {
    // Asked for a log that does not exist, libgit2 would create it.
    let log = (git.reference_has_log(reference) == Ok(true)).then(|| git.reflog(reference).ok());
    let entries = log.iter().flatten().flat_map(git2::Reflog::iter);
    entries
        .map(|entry| Move {
            from: entry.id_old(),
            to: entry.id_new(),
            message: entry.message_bytes().unwrap_or_default().to_str_lossy().into_owned(),
            seconds: entry.committer().when().seconds(),
        })
        .collect()
}

/// A name that a branch had, or a branch that it was made from.
pub struct Origin {
    pub name: String,
    /// Where that branch stood when this one left it. Nothing, for a rename.
    pub left_at: Option<Oid>,
    /// HEAD has been back on that branch since, so what was done there is not this one's.
    is_revisited: bool,
}

/// Nearest first.
pub fn origins(git: &git2::Repository, branch: &str) -> Vec<Origin> {
    let checkouts = moves(git, "HEAD");
    let mut found = Vec::<Origin>::new();
    let mut name = branch.to_owned();
    for _ in 0..MAX_ORIGINS {
        let log = moves(git, &branch_ref(&name));
        for former in log.iter().filter_map(former_name) {
            name = former.to_owned();
            found.push(Origin { name: name.clone(), left_at: None, is_revisited: false });
        }
        let Some(birth) = log.last() else { break };
        let Some((age, parent)) = made_from(&checkouts, &name, birth) else { break };
        name = parent.to_owned();
        let is_revisited = checkouts[..age].iter().filter_map(checkout).any(|(_, to)| to == parent);
        found.push(Origin { name: name.clone(), left_at: Some(birth.to), is_revisited });
    }
    found
}

fn former_name(step: &Move) -> Option<&str> {
    Some(step.message.strip_prefix("Branch: renamed refs/heads/")?.split_once(" to ")?.0)
}

fn checkout(step: &Move) -> Option<(&str, &str)> {
    step.message.strip_prefix("checkout: moving from ")?.split_once(" to ")
}

/// The branch that HEAD was on, if `name` was born where HEAD stood and switched to at once, and
/// how many moves ago that was.
fn made_from<'a>(checkouts: &'a [Move], name: &str, birth: &Move) -> Option<(usize, &'a str)> {
    let at_birth = |(_, step): &(usize, &Move)| {
        step.from == birth.to && step.to == birth.to && step.seconds >= birth.seconds
    };
    birth.message.starts_with("branch: Created from").then_some(())?;
    checkouts.iter().enumerate().rev().filter(at_birth).find_map(|(age, step)| {
        let (from, to) = checkout(step)?;
        (to == name && from != name && parse_id(from.as_bytes()).is_none()).then_some((age, from))
    })
}

impl Repository {
    pub fn head(&self) -> Result<Head> {
        self.objects.with(|git| {
            Ok(Head { branch: current_branch(git), commit: head_commit(git).map(commit_id) })
        })
    }

    /// Names that the current branch had before a rename, then the branch that it was made from
    /// by `git switch -c` unless that has been checked out again since. Nearest first.
    pub fn branch_origins(&self) -> Vec<String> {
        let names = self.objects.with(|git| {
            let Some(branch) = current_branch(git) else { return Ok(Vec::new()) };
            let names = origins(git, &branch)
                .into_iter()
                .take_while(|it| !it.is_revisited)
                .map(|it| it.name);
            Ok(names.filter(|name| *name != branch).unique().collect())
        });
        names.unwrap_or_default()
    }

    pub fn has_branch(&self, name: &str) -> bool {
        self.objects.with(|git| Ok(git.refname_to_id(&branch_ref(name))?)).is_ok()
    }

    /// Whether `commit` is HEAD or one of its ancestors.
    pub fn head_contains(&self, commit: &CommitId) -> bool {
        self.objects.with(|git| Ok(contains(git, git.refname_to_id("HEAD")?, id_of(commit)?)))
            == Ok(true)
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
