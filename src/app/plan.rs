//! Which review a request means, and how much of it the request shows.

use super::Request;
use crate::domain::error::Error;
use crate::domain::scope::{Ends, Scope, ScopeRequest, Target};
use crate::review::record::{Ending, Footing, Review, Subject};

#[derive(Debug, Clone)]
pub(super) struct Plan {
    /// As it is stored, or blank.
    pub review: Review,
    pub scope: Scope,
    /// The scope leaves out the earlier part of what the review is about.
    pub starts_late: bool,
    /// Where the review stands now, and whether it is over.
    pub footing: Footing,
    pub ending: Option<Ending>,
    /// The review that this one takes over from, and why.
    pub predecessor: Option<(Review, Ending)>,
    pub damage: Option<Error>,
}

impl Plan {
    /// This plan without the news that a session acts on only once.
    pub fn carried_out(&self) -> Self {
        Self { predecessor: None, damage: None, ..self.clone() }
    }

    /// Whether the scope ends at the latest state of the work, rather than at the index or at a
    /// commit that the worktree may have left behind.
    pub fn shows_latest(&self) -> bool {
        self.scope.target == Target::Worktree || matches!(self.footing.subject, Subject::Commits(_))
    }

    /// What to ask for to see all that the review is about, as it is now. None if this is that.
    pub fn widen(&self, request: &Request) -> Option<Request> {
        if self.shows_latest() && self.shows_everything() {
            return None;
        }
        let ends = match self.footing.subject {
            Subject::Commits(_) => request.scope.ends.clone(),
            Subject::Branch(_) | Subject::Detached(_) => Ends::Automatic,
        };
        Some(Request { scope: ScopeRequest { ends, paths: Vec::new() }, ..request.clone() })
    }

    /// Whether the scope holds all that the review is about.
    pub fn shows_everything(&self) -> bool {
        self.scope.paths.is_empty() && self.scope.base == self.footing.scope().base
    }
}
