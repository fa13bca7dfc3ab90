//! Reviews for the command line: looked at once, with nothing written.

use std::sync::Arc;

use super::{Examined, Request, Workspace};
use crate::domain::error::{Error, Result};
use crate::review::edit::Edit;
use crate::review::record::{Review, ReviewId};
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

impl Workspace {
    pub fn report(self: &Arc<Self>, request: &Request) -> Result<Report> {
        let status = self.repository.status()?;
        let plan = self.plan(request, &status)?;
        let examined = self.examine(&plan, &status, None)?;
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

    /// The current review held against the code, or any other with its comments where they were written.
    pub fn stored_review(
        self: &Arc<Self>,
        id: Option<ReviewId>,
    ) -> Result<(Review, Standing, Option<Error>)> {
        let current = self.report(&self.open_request()?);
        let id = match (id, current) {
            (_, Ok(Report { review, standing, damage, .. }))
                if review.is_saved() && id.is_none_or(|id| id == review.id) =>
            {
                return Ok((review, standing, damage));
            }
            (Some(id), _) => id,
            (None, current) => {
                let earlier = self.store.newest_of(&current?.review.footing.subject);
                earlier.ok_or_else(|| {
                    Error::new("nothing has been marked or commented here yet").hint(
                        "start with `klaub review`, or name a review from `klaub reviews list`",
                    )
                })?
            }
        };
        let opened = self.store.open(id)?;
        let Some(review) = opened.review else {
            let unknown = Error::new(format!("no review is named {id}"))
                .hint("`klaub reviews list` shows them all");
            return Err(opened.damage.unwrap_or(unknown));
        };
        let as_written = review
            .comments
            .iter()
            .cloned()
            .map(|comment| Thread { place: Placement::as_written(&comment.anchor), comment });
        let standing = Standing { items: Vec::new(), threads: as_written.collect() };
        Ok((review, standing, opened.damage))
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
