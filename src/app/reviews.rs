//! Reviews for the command line: looked at once, with nothing written.

use std::sync::Arc;

use super::plan::Plan;
use super::{Examined, Request, Workspace};
use crate::domain::error::{Error, Result};
use crate::git::Status;
use crate::review::Opened;
use crate::review::edit::Edit;
use crate::review::record::{Comment, Review, ReviewId};
use crate::review::standing::Standing;
use crate::review::thread::{Placement, Thread};

/// A review held against the code, as a reader would show it.
pub struct Report {
    pub examined: Arc<Examined>,
    pub review: Review,
    pub standing: Standing,
    /// Names a stored file that was found damaged.
    pub damage: Option<Error>,
}

/// The current review is held against the code. Any other has its comments where they were written.
pub struct StoredReview {
    pub review: Review,
    pub standing: Standing,
    pub damage: Option<Error>,
}

impl Workspace {
    pub fn report(self: &Arc<Self>, request: &Request) -> Result<Report> {
        let status = self.repository.status()?;
        self.report_on(self.plan(request, &status)?, &status)
    }

    /// A view that lags behind the worktree gives way to the whole review, once that has begun.
    fn latest_report(self: &Arc<Self>) -> Result<Report> {
        let (request, status) = (self.open_request()?, self.repository.status()?);
        let plan = self.plan(&request, &status)?;
        let is_behind = plan.review.is_begun() && !plan.shows_latest();
        let plan = match plan.widen(&request) {
            Some(wider) if is_behind => self.plan(&wider, &status)?,
            _ => plan,
        };
        self.report_on(plan, &status)
    }

    fn report_on(self: &Arc<Self>, plan: Plan, status: &Arc<Status>) -> Result<Report> {
        let examined = self.examine(&plan, status, None)?;
        let mut review = plan.review.clone();
        review.apply(Edit::Move(plan.footing.clone()));
        review.apply(Edit::End(plan.ending.clone()));

        let mail = self.collect_mail(&review, &examined);
        review.apply_all(mail.edits);
        let recall = |digest| self.store.recall(review.id, digest);
        let standing = Standing::new(&review, &examined.present(&recall), plan.shows_latest());
        Ok(Report { examined, review, standing, damage: plan.damage })
    }

    /// For the agent's commands: the snapshot that the reader shows.
    pub fn examine_open_scope(self: &Arc<Self>) -> Result<Arc<Examined>> {
        let examined = self.report(&self.open_request()?)?.examined;
        examined.remember();
        Ok(examined)
    }

    /// The review with this id, or else the latest of what is checked out.
    pub fn stored_review(self: &Arc<Self>, id: Option<ReviewId>) -> Result<StoredReview> {
        let is_meant = |review: &Review| review.is_saved() && id.is_none_or(|id| id == review.id);
        match (self.latest_report(), id) {
            (Ok(Report { review, standing, damage, .. }), _) if is_meant(&review) => {
                Ok(StoredReview { review, standing, damage })
            }
            (_, Some(id)) => self.as_written(id),
            (current, None) => {
                let earlier = self.store.newest_of(&current?.review.footing.subject);
                self.as_written(earlier.ok_or_else(|| {
                    Error::new("nothing has been marked or commented here yet").hint(
                        "start with `klaub review`, or name a review from `klaub reviews list`",
                    )
                })?)
            }
        }
    }

    fn as_written(&self, id: ReviewId) -> Result<StoredReview> {
        let Opened { review, damage } = self.store.open(id)?;
        let Some(review) = review else {
            let unknown = Error::new(format!("no review is named {id}"))
                .hint("`klaub reviews list` shows them all");
            return Err(damage.unwrap_or(unknown));
        };
        let thread = |comment: &Comment| Thread {
            comment: comment.clone(),
            place: Placement::as_written(&comment.anchor),
        };
        let threads = review.comments.iter().map(thread).collect();
        Ok(StoredReview { review, standing: Standing { threads, ..Standing::default() }, damage })
    }

    /// The feedback that was last written in this worktree.
    pub fn latest_feedback(&self) -> Result<String> {
        let worktree = self.worktree_name();
        let reviews = self.store.reviews().filter(|review| review.footing.worktree == worktree);
        let latest =
            reviews.filter_map(|mut review| review.rounds.pop()).max_by_key(|round| round.ended);
        latest.map(|round| round.feedback).ok_or_else(|| {
            Error::new("no feedback has been written yet")
                .hint("in `klaub review`, comment with c and then press F")
        })
    }
}
