//! Reads the revisions that a user types.

use bstr::ByteSlice;
use git2::{ErrorCode, Oid};

use super::history::{commit_id, head_commit};
use crate::domain::error::{Error, Result, nearest};

/// The two ends of `COMMIT`, `A..B` or `A...B`. A root commit has no first end.
pub fn ends(git: &git2::Repository, typed: &str) -> Result<(Option<Oid>, Oid)> {
    let end = |name: &str| resolve(git, if name.is_empty() { "HEAD" } else { name });
    if let Some((a, b)) = typed.split_once("...") {
        let (first, last) = (end(a)?, end(b)?);
        let base = git.merge_base(first, last).map_err(|_| {
            Error::new(format!("the two ends of {typed:?} have no commit in common"))
                .hint(format!("compare them directly with \"{a}..{b}\", or deepen a shallow clone"))
        })?;
        Ok((Some(base), last))
    } else if let Some((a, b)) = typed.split_once("..").filter(|(_, b)| !b.starts_with('/')) {
        Ok((Some(end(a)?), end(b)?))
    } else {
        let commit = resolve(git, typed)?;
        Ok((first_parent(git, commit)?, commit))
    }
}

/// Nothing for a root commit, and an error where a shallow clone only makes it look like one.
pub fn first_parent(git: &git2::Repository, id: Oid) -> Result<Option<Oid>> {
    let commit = git.find_commit(id)?;
    match commit.parent(0) {
        Ok(parent) => Ok(Some(parent.id())),
        Err(_) if commit.raw_header_bytes().contains_str("\nparent ") => {
            Err(Error::new(format!("the parent of {} is not in this shallow clone", commit_id(id)))
                .hint("get it with `git fetch --deepen=1`"))
        }
        Err(_) => Ok(None),
    }
}

pub fn resolve(git: &git2::Repository, typed: &str) -> Result<Oid> {
    let object = git.revparse_single(typed).map_err(|cause| unknown(git, typed, &cause))?;
    let commit = object.peel_to_commit().map_err(|_| {
        Error::new(format!("{typed:?} is not a commit")).hint("name a branch, a tag or a commit")
    })?;
    Ok(commit.id())
}

fn unknown(git: &git2::Repository, typed: &str, cause: &git2::Error) -> Error {
    if cause.code() == ErrorCode::Ambiguous {
        return Error::new(format!("more than one object begins with {typed:?}"))
            .hint("give more of the commit's name");
    }
    let (name, steps) = typed.split_at(typed.find(['~', '^', '@']).unwrap_or(typed.len()));
    let is_path = std::path::Path::new(typed).symlink_metadata().is_ok();
    let names = reference_names(git);
    let on_remote = names.iter().find(|it| it.split_once('/').is_some_and(|(_, it)| it == name));
    let likely = on_remote.map(String::as_str).or(nearest(name, names.iter().map(String::as_str)));
    let hint = match likely {
        _ if is_path => format!("to review only that path, write `klaub review -- {typed}`"),
        _ if head_commit(git).is_none() && name == "HEAD" => {
            "this branch has no commit yet; plain `klaub review` shows its files".to_owned()
        }
        _ if !steps.is_empty() && git.revparse_single(name).is_ok() => {
            format!("{name:?} exists, but {steps:?} leads nowhere from it in this clone")
        }
        Some(likely) => format!("did you mean \"{likely}{steps}\"?"),
        None => "`git branch --all` and `git log --oneline` list what there is".to_owned(),
    };
    Error::new(format!("no branch or commit named {typed:?}")).hint(hint)
}

fn reference_names(git: &git2::Repository) -> Vec<String> {
    let references = git.references().into_iter().flatten().flatten();
    let names = references.map(|it| it.shorthand_bytes().to_str_lossy().into_owned());
    names.chain(["HEAD".to_owned()]).collect()
}
