//! Keeps up with the worktree. A change is analysed as soon as it happens, but is shown only when
//! the reviewer asks for it.

use std::sync::Arc;

use super::look::{Look, unhurried};
use super::{Event, Examined, News, Session, Stage, Stirred, Update, Watcher};
use crate::app::plan::Plan;
use crate::domain::error::Result;
use crate::domain::scope::{Base, CommitId, Ends, ScopeRequest};
use crate::git::Status;
use crate::review::edit::Edit;
use crate::review::ledger::Ledger;
use crate::review::record::Footing;

const PREVIEWED_FILES: usize = 8;

#[derive(Default)]
pub(super) struct Freshness {
    /// Counts the looks that were ordered. The answer to any but the last is dropped.
    order: u64,
    running: Option<Purpose>,
    /// The look to take once the running one is done.
    next: Option<Purpose>,
    /// Newer than what is shown.
    waiting: Option<Box<Look>>,
    watcher: Option<Watcher>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Purpose {
    HoldReady,
    Show,
}

impl Freshness {
    /// The analysis that is newer than the one shown, if there is one.
    pub fn latest(&self) -> Option<&Arc<Examined>> {
        self.waiting.as_ref().map(|look| &look.examined)
    }
}

impl Session {
    /// The worktree has changed since the snapshot on screen was taken.
    pub fn is_stale(&self) -> bool {
        self.freshness.waiting.is_some()
    }

    /// New items are on their way.
    pub fn is_refreshing(&self) -> bool {
        self.freshness.running == Some(Purpose::Show)
    }

    /// Brings in what has changed: at once what is known already, and the rest by a later event.
    /// Cheap when nothing has.
    pub fn refresh(&mut self) -> Vec<Update> {
        let updates =
            self.freshness.waiting.take().map(|look| self.show(*look)).unwrap_or_default();
        if self.is_refreshing() {
            self.freshness.next = Some(Purpose::Show);
        } else {
            self.look(Purpose::Show);
        }
        updates
    }

    /// Shows another scope from now on. A new base for the worktree stays the review's base.
    pub fn change_scope(&mut self, ends: Ends) -> Result<()> {
        let wanted = ScopeRequest { ends, paths: self.request.scope.paths.clone() };
        let repository = &self.workspace.repository;
        let scope = repository.scope(&wanted, &Default::default(), &repository.status()?)?;
        if let (Ends::Since(_), Base::Commit(base)) = (&wanted.ends, scope.base)
            && self.review.is_begun()
        {
            let footing =
                Footing { base: Some(base), label: scope.label, ..self.plan.footing.clone() };
            self.edit_now(&[Edit::Move(footing), Edit::ReadThrough(None), Edit::End(None)], &[])?;
        }
        self.request.scope = wanted;
        self.freshness.waiting = None;
        self.look(Purpose::Show);
        Ok(())
    }

    /// The latest commits with their subjects, newest first, to choose a base from.
    pub fn commits(&self, limit: usize) -> Vec<(CommitId, String)> {
        self.workspace.repository.commits(limit)
    }

    pub(super) fn look_first(&mut self, status: Status) {
        // A wrapped reader starts out of sight, and cannot yet hear that it was switched to.
        self.freshness.next = self.link.is_wrapped().then_some(Purpose::Show);
        let (workspace, plan, notify) =
            (self.workspace.clone(), self.plan.clone(), self.notify.clone());
        self.order(Purpose::Show, move || {
            // Someone who has begun wants to go on where they were, not to see the first file again.
            if plan.review.marks.is_empty() {
                let preview =
                    workspace.repository.preview(&plan.scope, &status, PREVIEWED_FILES)?;
                notify(Event(News::Previewed(Box::new(preview))));
            }
            let plan = Plan { predecessor: None, damage: None, ..plan };
            Look::at(workspace.repository.snapshot(&plan.scope, &status)?, &workspace, plan, None)
        });
    }

    /// Analyses the snapshot on screen again, after findings were dismissed or brought back.
    pub(super) fn rank_again(&mut self) {
        let Some(snapshot) = self.examined().map(|examined| examined.snapshot.clone()) else {
            return;
        };
        let (workspace, ledger) = (self.workspace.clone(), self.ledger.clone());
        let plan = Plan { predecessor: None, damage: None, ..self.plan.clone() };
        let put_off = self.freshness.running.or(self.is_stale().then_some(Purpose::HoldReady));
        self.freshness.next = self.freshness.next.max(put_off);
        self.order(Purpose::Show, move || {
            let _ = ledger.synchronise();
            Look::at(snapshot, &workspace, Plan { review: ledger.review(), ..plan }, None)
        });
    }

    pub(super) fn react_to(&mut self, stirred: Stirred) -> Vec<Update> {
        match stirred {
            Stirred::Worktree if self.freshness.running.is_some() => {
                self.freshness.next = self.freshness.next.max(Some(Purpose::HoldReady));
            }
            Stirred::Worktree => self.look(Purpose::HoldReady),
            Stirred::Reviews => self.synchronise(),
            Stirred::AgentFolder if self.freshness.running.is_some() => {
                return vec![Update::AgentFolder];
            }
            Stirred::AgentFolder => {
                return [self.take_in_mail(), vec![Update::AgentFolder]].concat();
            }
        }
        Vec::new()
    }

    pub(super) fn receive(&mut self, order: u64, look: Result<Box<Look>>) -> Vec<Update> {
        if order != self.freshness.order {
            return Vec::new();
        }
        let mut updates = match (self.freshness.running.take(), look) {
            (Some(Purpose::Show), Ok(look)) => self.show(*look),
            (Some(Purpose::Show), Err(error)) => vec![Update::Problem(error)],
            (_, Ok(look)) => self.hold_ready(look),
            // The agent may be half way through a git command. The next look will tell.
            (_, Err(_)) => Vec::new(),
        };
        if self.freshness.watcher.is_none() {
            self.freshness.watcher = Some(self.watch());
        }
        match self.freshness.next.take() {
            Some(purpose) => self.look(purpose),
            None => updates.extend(self.take_in_mail()),
        }
        updates
    }

    fn look(&mut self, purpose: Purpose) {
        let (workspace, request, ledger) =
            (self.workspace.clone(), self.request.clone(), self.ledger.clone());
        let known = self.freshness.latest().or(self.examined()).cloned();
        self.order(purpose, move || {
            // The plan is made from what is stored. A failure to save has been reported already.
            let _ = ledger.synchronise();
            let take = || Look::take(&workspace, &request, known);
            if purpose == Purpose::Show { take() } else { unhurried(take) }
        });
    }

    fn order(
        &mut self,
        purpose: Purpose,
        take: impl FnOnce() -> Result<Box<Look>> + Send + 'static,
    ) {
        self.freshness.order += 1;
        self.freshness.running = Some(purpose);
        let order = self.freshness.order;
        let notify = self.notify.clone();
        std::thread::spawn(move || {
            let look = take();
            let examined = look.as_ref().ok().map(|look| look.examined.clone());
            notify(Event(News::Looked { order, look }));
            examined.inspect(|examined| unhurried(|| examined.remember()));
        });
    }

    fn hold_ready(&mut self, look: Box<Look>) -> Vec<Update> {
        let was_stale = self.is_stale();
        let files = |examined: &Examined| (examined.snapshot.id, examined.snapshot.files.len());
        let is_same_code =
            self.examined().is_some_and(|shown| files(shown) == files(&look.examined));
        let is_same = is_same_code && self.is_about_this_review(&look.plan);
        self.freshness.waiting = (!is_same).then_some(look);
        Vec::from_iter((was_stale != self.is_stale()).then_some(Update::Staleness))
    }

    fn is_about_this_review(&self, plan: &Plan) -> bool {
        let is_same_subject = plan.footing.subject == self.plan.footing.subject;
        match self.ledger.id() {
            Some(id) if plan.review.is_saved() => plan.review.id == id,
            // The look may be older than this review's first save.
            Some(id) => {
                is_same_subject && plan.predecessor.as_ref().is_none_or(|(ended, _)| ended.id != id)
            }
            None => is_same_subject,
        }
    }

    fn show(&mut self, Look { plan, examined, standing }: Look) -> Vec<Update> {
        let is_same_review = self.is_about_this_review(&plan);
        let is_shown =
            is_same_review && self.examined().is_some_and(|shown| Arc::ptr_eq(shown, &examined));
        if !is_same_review {
            self.report(self.close());
            self.ledger = Ledger::new(self.workspace.store.clone(), plan.review.clone());
            self.history.clear();
        }
        let read_early = self.read_early();
        let known_warnings =
            self.examined().map(|shown| shown.warnings.clone()).unwrap_or_default();
        let warnings = examined.warnings.iter().filter(|it| !known_warnings.contains(it));
        let mut updates: Vec<_> = warnings.cloned().map(Update::Problem).collect();

        self.review = self.ledger.review();
        self.plan = plan;
        self.stage = Stage::Complete(examined);
        self.freshness.waiting = None;
        self.carry_out_plan();
        if is_shown {
            updates.push(Update::Staleness);
            return updates;
        }
        let (ours, seen) = (&self.review, &self.plan.review);
        if (&ours.marks, &ours.comments, &ours.rounds)
            == (&seen.marks, &seen.comments, &seen.rounds)
        {
            self.standing = standing;
        } else {
            self.restand();
        }
        read_early.inspect(|files| self.mark_read_early(files));
        if self.progress().is_some_and(|(reviewed, all)| reviewed == all) {
            self.note_progress();
        }
        updates.insert(0, Update::Items);
        updates
    }
}
