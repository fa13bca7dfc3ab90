//! Reads what the reflogs tell: how a branch has moved, and where it came from.

use bstr::ByteSlice;
use git2::Oid;
use itertools::Itertools;

use super::Repository;
use super::history::{branch_ref, current_branch};
use super::objects::parse_id;

/// How many branches back `git switch -c` is followed.
const MAX_ORIGINS: usize = 8;

/// One line of a reflog.
pub struct Move {
    pub from: Oid,
    pub to: Oid,
    pub message: String,
    seconds: i64,
}

/// Newest first.
pub fn moves(git: &git2::Repository, reference: &str) -> Vec<Move> {
    // Asked for a log that does not exist, libgit2 would create it.
    if git.reference_has_log(reference) != Ok(true) {
        return Vec::new();
    }
    let Ok(log) = git.reflog(reference) else { return Vec::new() };
    log.iter()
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
    if !birth.message.starts_with("branch: Created from") {
        return None;
    }
    checkouts.iter().enumerate().rev().filter(at_birth).find_map(|(age, step)| {
        let (from, to) = checkout(step)?;
        (to == name && from != name && parse_id(from.as_bytes()).is_none()).then_some((age, from))
    })
}

impl Repository {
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
}
