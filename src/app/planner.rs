//! Decides which review a request means, and what it compares. Writes nothing.

use itertools::Itertools;

use super::plan::Plan;
use super::{Request, Workspace};
use crate::domain::error::Result;
use crate::domain::scope::{Base, CommitId, Ends, Scope, ScopeRequest, Target};
use crate::git::{Head, Landmarks, Status};
use crate::review::Opened;
use crate::review::record::{Ending, Footing, Review, Subject};

/// How far back to look for the commit that holds what a review marked.
const MAX_COMMITS_SEARCHED: usize = 20;

impl Workspace {
    pub(super) fn plan(&self, request: &Request, status: &Status) -> Result<Plan> {
        let head = self.repository.head()?;
        let asked = match request.scope.ends {
            Ends::Automatic => None,
            _ => Some(self.repository.scope(&request.scope, &Landmarks::default(), status)?),
        };
        let planner = Planner { workspace: self, request, status, head, asked };
        let subject = planner.subject();
        let Opened { review, damage } = match planner.stored(&subject) {
            Err(_) if request.fresh => Opened::default(),
            stored => stored?,
        };
        let plan = match review {
            Some(review) if !self.pins(&review) => Plan { review, ..planner.begin(subject, None)? },
            Some(review) if review.ending != Some(Ending::SetAside) => {
                planner.resume(subject, review)?
            }
            _ => planner.begin(subject, None)?,
        };
        if !request.is_repeated {
            self.repository.check_paths(&plan.scope, status)?;
        }
        Ok(Plan { damage, ..plan })
    }

    /// A review with no mark, comment or draft pins nothing.
    fn pins(&self, review: &Review) -> bool {
        review.is_begun() || !self.store.drafts(review.id).is_empty()
    }

    /// Tells the worktrees of a repository apart, and survives moving them.
    pub(super) fn worktree_name(&self) -> String {
        let linked = self.repository.git_dir().strip_prefix(self.repository.common_dir());
        linked.ok().and_then(|it| it.file_name()).unwrap_or_default().to_string_lossy().into_owned()
    }
}

struct Planner<'a> {
    workspace: &'a Workspace,
    request: &'a Request,
    status: &'a Status,
    head: Head,
    /// The scope, if the request names one.
    asked: Option<Scope>,
}

impl Planner<'_> {
    /// Any view of what is checked out belongs to the branch's review. Other commits have their own.
    fn subject(&self) -> Subject {
        let Workspace { repository, store, .. } = self.workspace;
        let checked_out = match &self.head.branch {
            Some(branch) => Subject::Branch(branch.clone()),
            None => Subject::Detached(self.workspace.worktree_name()),
        };
        let Some(Scope { base, target: Target::Commit(end), .. }) = &self.asked else {
            return checked_out;
        };
        let shares_its_base = || {
            let review = store.newest_of(&checked_out).and_then(|id| store.open(id).ok()?.review);
            review.is_some_and(|review| review.footing.scope().base == *base)
        };
        if self.head.commit.as_ref() == Some(end)
            || (repository.head_contains(end) && shares_its_base())
        {
            return checked_out;
        }
        let typed_end = match &self.request.scope.ends {
            Ends::Revisions(typed) => typed.rsplit("..").next(),
            _ => None,
        };
        let end = typed_end.filter(|name| repository.has_branch(name)).unwrap_or(&end.0);
        let base = if let Base::Commit(base) = base { &base.0 } else { "" };
        Subject::Commits(format!("{base}..{end}"))
    }

    /// The subject's current review, or the one that has followed it here from another branch.
    fn stored(&self, subject: &Subject) -> Result<Opened> {
        let Workspace { repository, store, .. } = self.workspace;
        let newest = |subject: &Subject| store.newest_of(subject).map(|id| store.open(id));
        if let Some(own) = newest(subject) {
            return own;
        }
        if !matches!(subject, Subject::Branch(_)) || store.ids().is_empty() {
            return Ok(Opened::default());
        }
        let worktree = self.workspace.worktree_name();
        let follows = |review: &Review| {
            let is_renamed = review.branch().is_some_and(|name| !repository.has_branch(name));
            let is_carried_here = review.footing.worktree == worktree
                && review.ending.is_none()
                && review.footing.head.as_ref().is_none_or(|head| repository.head_contains(head));
            is_renamed || is_carried_here
        };
        let origins = repository.branch_origins().into_iter().map(Subject::Branch);
        let mut candidates =
            origins.chain([Subject::Detached(worktree.clone())]).filter_map(|it| newest(&it)?.ok());
        Ok(candidates
            .find(|opened| opened.review.as_ref().is_some_and(follows))
            .unwrap_or_default())
    }

    fn begin(&self, subject: Subject, predecessor: Option<(Review, Ending)>) -> Result<Plan> {
        let Workspace { repository, store, .. } = self.workspace;
        let earlier =
            store.ids_of(&subject).into_iter().filter_map(|id| store.open(id).ok()?.review?.ending);
        let mut endings = predecessor.iter().map(|(_, ending)| ending.clone()).chain(earlier);
        let mut automatic = |request: &ScopeRequest| {
            let last_review_ended = endings.find_map(|ending| match ending {
                Ending::Finished(commit) => Some(commit),
                Ending::SetAside => None,
            });
            let landmarks =
                Landmarks { last_review_ended, wrap_began: self.request.wrap_began.clone() };
            repository.scope(request, &landmarks, self.status)
        };
        let scope = self.asked.clone().map_or_else(|| automatic(&self.request.scope), Ok)?;
        let mut footing = self.footing(subject.clone(), &scope);
        if self.is_a_glance() {
            let usual = self.footing(subject, &automatic(&ScopeRequest::default())?);
            if self.starts_after(&scope, &usual) {
                footing = usual;
            }
        }
        Ok(Plan {
            review: Review::new(footing.clone()),
            starts_late: self.starts_after(&scope, &footing),
            scope,
            footing,
            ending: None,
            predecessor,
            damage: None,
        })
    }

    /// A view of the latest part of a branch, which does not say where its review should start.
    fn is_a_glance(&self) -> bool {
        match &self.request.scope.ends {
            Ends::Staged { base: None } | Ends::Unstaged => true,
            Ends::Revisions(typed) => typed == "HEAD" || typed == "@",
            Ends::Automatic | Ends::Since(_) | Ends::Staged { .. } => false,
        }
    }

    fn starts_after(&self, scope: &Scope, footing: &Footing) -> bool {
        match (&scope.base, &footing.base) {
            (Base::Nothing, _) => false,
            (Base::Index, _) | (Base::Commit(_), None) => true,
            (Base::Commit(start), Some(base)) => {
                start != base && self.workspace.repository.commit_contains(start, base)
            }
        }
    }

    fn resume(&self, subject: Subject, review: Review) -> Result<Plan> {
        let finished = self.finished_at(&review);
        let has_news = finished != self.head.commit || !self.status.is_clean();
        let ending = finished.map(Ending::Finished);
        let has_moved_on = ending.is_some() && has_news && self.asked.is_none();
        if self.request.fresh || has_moved_on {
            return self.begin(subject, Some((review, ending.unwrap_or(Ending::SetAside))));
        }
        let repository = &self.workspace.repository;
        let pinned = match (&subject, &self.asked) {
            (Subject::Commits(_), Some(asked)) => asked.clone(),
            _ => repository.follow(&review.footing.scope(), review.footing.head.as_ref())?,
        };
        let footing = self.footing(subject, &pinned);
        let scope = match self.asked.clone() {
            Some(asked) => asked,
            None => Scope { paths: self.request.scope.paths.clone(), ..pinned },
        };
        let starts_late = self.starts_after(&scope, &footing);
        Ok(Plan { review, scope, starts_late, footing, ending, predecessor: None, damage: None })
    }

    /// The commit of this branch that holds exactly what was marked, if nothing is left open.
    fn finished_at(&self, review: &Review) -> Option<CommitId> {
        let Workspace { repository, store, .. } = self.workspace;
        let marked = review.read_through?;
        let is_open = review.open_comments() > 0 || !store.drafts(review.id).is_empty();
        if is_open || matches!(review.footing.subject, Subject::Commits(_)) {
            return None;
        }
        if let Some(Ending::Finished(commit)) = &review.ending {
            return repository.head_contains(commit).then(|| commit.clone());
        }
        let Footing { base, head: last_open, .. } = &review.footing;
        let holds_what_was_marked = |commit: &CommitId| {
            let scope = Scope { target: Target::Commit(commit.clone()), ..review.footing.scope() };
            repository.snapshot(&scope, self.status).is_ok_and(|snapshot| snapshot.id == marked)
        };
        let commits = repository.commits(MAX_COMMITS_SEARCHED).into_iter().map(|(id, _)| id);
        commits
            .take_while_inclusive(|commit| Some(commit) != last_open.as_ref())
            .take_while(|commit| Some(commit) != base.as_ref())
            .find(holds_what_was_marked)
    }

    fn footing(&self, subject: Subject, scope: &Scope) -> Footing {
        let base = match &scope.base {
            Base::Nothing => None,
            Base::Commit(commit) => Some(commit.clone()),
            Base::Index => self.head.commit.clone(),
        };
        let (head, worktree) = (self.head.commit.clone(), self.workspace.worktree_name());
        Footing { subject, base, label: scope.label.clone(), head, worktree }
    }
}
