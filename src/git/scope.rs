//! Chooses the two ends of a review, and keeps them right while its branch moves.

use git2::Oid;
use itertools::Itertools;

use super::compare::{base_commit, target_commit};
use super::history::{commit_id, contains, id_of};
use super::revisions::{self, first_parent, resolve};
use super::trunk::Position;
use super::{Repository, Status};
use crate::domain::error::{Error, Result, nearest};
use crate::domain::path::RepoPath;
use crate::domain::scope::{Base, CommitId, Ends, Scope, ScopeRequest, Target};

const LAST_COMMIT: &str = "last commit + worktree";

/// Commits from which a new review would rather start.
#[derive(Debug, Clone, Default)]
pub struct Landmarks {
    pub last_review_ended: Option<CommitId>,
    pub wrap_began: Option<CommitId>,
}

/// Everything that is not in `head`.
pub fn uncommitted(head: Option<Oid>) -> Scope {
    between(base_at(head), Target::Worktree, String::new())
}

fn between(base: Base, target: Target, label: String) -> Scope {
    Scope { base, target, paths: Vec::new(), label, commits_left_out: 0 }
}

fn base_at(commit: Option<Oid>) -> Base {
    commit.map_or(Base::Nothing, |id| Base::Commit(commit_id(id)))
}

impl Repository {
    /// The scope of a new review: the one asked for, or else the first that applies.
    pub fn scope(
        &self,
        request: &ScopeRequest,
        landmarks: &Landmarks,
        status: &Status,
    ) -> Result<Scope> {
        self.objects.with(|git| {
            let position = Position::of(git);
            let scope = match &request.ends {
                Ends::Automatic => {
                    position.automatic(landmarks, is_untouched(status, &request.paths))
                }
                Ends::Revisions(typed) => of_revisions(git, typed)?,
                Ends::Since(typed) => position.since_typed(typed, Target::Worktree)?,
                Ends::Staged { base } => match base {
                    Some(typed) => position.since_typed(typed, Target::Index)?,
                    None => position.since(position.head, Some("HEAD"), Target::Index),
                },
                Ends::Unstaged => {
                    between(Base::Index, Target::Worktree, "index…worktree".to_owned())
                }
            };
            position.complete(scope, &request.paths)
        })
    }

    /// The scope of a worktree review that was last open with `scope` while HEAD was `head`: the
    /// same base after commits and amends, a moved one after a rebase or a merge of the default
    /// branch. The label and the count of commits left out are brought up to date.
    pub fn follow(&self, scope: &Scope, head: Option<&CommitId>) -> Result<Scope> {
        if scope.base == Base::Index || matches!(scope.target, Target::Commit(_)) {
            return Ok(scope.clone());
        }
        self.objects.with(|git| {
            let position = Position::of(git);
            let base = match base_commit(scope, None)? {
                Some(lost) if git.find_commit(lost).is_err() => position.usual_base(),
                base => position.carry(base, head.map(id_of).transpose()?),
            };
            let parent = position.head.and_then(|head| first_parent(git, head).ok());
            let target = scope.target.clone();
            let followed = if scope.label.starts_with(LAST_COMMIT) && parent == Some(base) {
                between(base_at(base), target, LAST_COMMIT.to_owned())
            } else {
                position.since(base, scope.label.split('…').next(), target)
            };
            position.complete(followed, &scope.paths)
        })
    }

    /// Refuses a path that is on neither side, since an empty review would look like a clean one.
    pub fn check_paths(&self, scope: &Scope, status: &Status) -> Result<()> {
        scope.paths.iter().try_for_each(|path| self.check_path(scope, status, path))
    }

    fn check_path(&self, scope: &Scope, status: &Status, path: &RepoPath) -> Result<()> {
        if path.as_bytes().is_empty() || self.worktree.has(path) || status.touches(path) {
            return Ok(());
        }
        let before = self.listing(base_commit(scope, status.head)?)?;
        let after = self.listing(target_commit(scope, status.head)?)?;
        let known = [before.entries(), after.entries()].concat();
        if known.iter().any(|(known, _)| known.is_within(path)) {
            return Ok(());
        }
        let depth = path.as_path().components().count();
        let names = known.iter().map(|(it, _)| it.to_string().split('/').take(depth).join("/"));
        let names: Vec<_> = names.dedup().collect();
        let hint = match nearest(&path.to_string(), names.iter().map(String::as_str)) {
            Some(likely) => format!("did you mean \"{likely}\"?"),
            None => "a path is taken literally, from the current directory".to_owned(),
        };
        Err(Error::new(format!("no file or directory named \"{path}\"")).hint(hint))
    }
}

fn is_untouched(status: &Status, paths: &[RepoPath]) -> bool {
    if paths.is_empty() { status.is_clean() } else { !paths.iter().any(|it| status.touches(it)) }
}

fn of_revisions(git: &git2::Repository, typed: &str) -> Result<Scope> {
    let (base, last) = revisions::ends(git, typed)?;
    let is_range = typed.contains("..");
    let label =
        if is_range { typed.to_owned() } else { format!("commit {}", shorten(typed, last)) };
    Ok(between(base_at(base), Target::Commit(commit_id(last)), label))
}

impl Position<'_> {
    /// From where HEAD left the revision `typed`, or from that revision if they share nothing.
    fn since_typed(&self, typed: &str, target: Target) -> Result<Scope> {
        let named = resolve(self.git, typed)?;
        Ok(self.since(Some(self.shared_with(named).unwrap_or(named)), Some(typed), target))
    }

    fn automatic(&self, landmarks: &Landmarks, is_untouched: bool) -> Scope {
        let existing = |commit: &Option<CommitId>| {
            id_of(commit.as_ref()?).ok().filter(|id| self.shared_with(*id).is_some())
        };
        let reviewed = existing(&landmarks.last_review_ended)
            .filter(|ended| self.is_continued(*ended) && !self.has_pulled_since(*ended));
        let wrapped = || {
            let began = existing(&landmarks.wrap_began)?;
            let base = self.carry(Some(began), Some(began))?;
            if self.is_continued(base) { Some(base) } else { self.shared_with(base) }
        };
        if let Some(landmark) = reviewed.or_else(wrapped) {
            return self.since(Some(landmark), None, Target::Worktree);
        }
        let base = self.usual_base();
        let leaves_nothing = is_untouched && base == self.head;
        match base.filter(|_| leaves_nothing).and_then(|head| first_parent(self.git, head).ok()) {
            Some(parent) => between(base_at(parent), Target::Worktree, LAST_COMMIT.to_owned()),
            None => self.since(base, None, Target::Worktree),
        }
    }

    fn usual_base(&self) -> Option<Oid> {
        self.fork().map(|fork| fork.id).or(self.head)
    }

    /// Whether HEAD goes on from `commit`, or from an amended form of it.
    fn is_continued(&self, commit: Oid) -> bool {
        self.head.is_some_and(|head| contains(self.git, head, commit)) || self.was_amended(commit)
    }

    /// Names the base as the user did while that is still true, or else as well as it can.
    fn since(&self, base: Option<Oid>, called: Option<&str>, target: Target) -> Scope {
        let name = base.map_or("nothing".to_owned(), |base| {
            let still_fits = |name: &&str| {
                let named = self.git.revparse_single(name).and_then(|it| it.peel_to_commit());
                named.is_ok_and(|it| it.id() == base || self.shared_with(it.id()) == Some(base))
            };
            let typed = called.filter(still_fits).map(|name| shorten(name, base));
            typed
                .or_else(|| self.fork().filter(|fork| fork.id == base).map(|fork| fork.name))
                .or_else(|| (self.head == Some(base)).then(|| "HEAD".to_owned()))
                .unwrap_or_else(|| commit_id(base).to_string())
        });
        let end = if target == Target::Index { "index" } else { "worktree" };
        between(base_at(base), target, format!("{name}…{end}"))
    }

    fn complete(&self, mut scope: Scope, paths: &[RepoPath]) -> Result<Scope> {
        let base = base_commit(&scope, self.head)?;
        scope.commits_left_out = base.map_or(0, |base| self.commits_off_trunk(base));
        scope.paths = paths.to_vec();
        Ok(scope)
    }
}

/// A name as it was typed, unless it spells out the commit.
fn shorten(typed: &str, commit: Oid) -> String {
    let commit = commit_id(commit);
    if typed.len() > 7 && commit.0.starts_with(typed) {
        commit.to_string()
    } else {
        typed.to_owned()
    }
}
