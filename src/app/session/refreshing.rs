//! Keeps up with the worktree. A change is analysed as soon as it happens, but is shown only when
//! the reviewer asks for it.

use std::mem::replace;
use std::sync::Arc;

use super::look::{Look, at_low_priority};
use super::{Activity, Event, Examined, News, Session, Stage, Update, Watcher};
use crate::analysis::by_file;
use crate::app::plan::Plan;
use crate::domain::error::Result;
use crate::domain::scope::{Base, CommitId, Ends, ScopeRequest};
use crate::git::{Landmarks, Status};
use crate::review::edit::Edit;
use crate::review::ledger::Ledger;
use crate::review::record::Footing;
use crate::review::standing::{Item, Items};
use crate::system::memory::free_elsewhere;

const PREVIEWED_FILES: usize = 8;

#[derive(Default)]
pub(super) struct Freshness {
    /// Numbers the looks. The answer to any but the last is dropped.
    looks_started: u64,
    running: Option<Purpose>,
    /// The look to take once the running one is done.
    next: Option<Purpose>,
    /// Newer than what is shown.
    waiting: Option<Box<Look>>,
    watcher: Option<Watcher>,
}

/// What is to be done with a look. The more pressing compares greater.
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
        let status = repository.status()?;
        let scope = repository.scope(&wanted, &Landmarks::default(), &status)?;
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

    pub(super) fn look_first(&mut self, status: Arc<Status>) {
        // A wrapped reader starts out of sight, and cannot yet hear that it was switched to.
        self.freshness.next = self.link.is_wrapped().then_some(Purpose::Show);
        let (workspace, plan, notify) =
            (self.workspace.clone(), self.plan.carried_out(), self.notify.clone());
        self.start_look(Purpose::Show, move || {
            // Someone who has begun wants to go on where they were, not to see the first file again.
            if plan.review.marks.is_empty() {
                let preview =
                    workspace.repository.preview(&plan.scope, &status, PREVIEWED_FILES)?;
                // Made here, since the analysis is about to keep the thread pool busy.
                let units = by_file(&preview.files).into_iter().map(Arc::new);
                let items = Items::new(units.map(Item::unreviewed).collect());
                notify(Event(News::Previewed(Box::new(preview), items)));
            }
            Ok(Look::at(workspace.examine(&plan, &status, None)?, &workspace, plan))
        });
    }

    /// Analyses the snapshot on screen again, after findings were dismissed or brought back.
    pub(super) fn rank_again(&mut self) {
        let Some(shown) = self.examined().cloned() else { return };
        let (workspace, ledger) = (self.workspace.clone(), self.ledger.clone());
        let plan = self.plan.carried_out();
        let put_off = self.freshness.running.or(self.is_stale().then_some(Purpose::HoldReady));
        self.freshness.next = self.freshness.next.max(put_off);
        let synchronise = self.synchronisation();
        self.start_look(Purpose::Show, move || {
            synchronise();
            let plan = Plan { review: ledger.review(), ..plan };
            Ok(Look::at(shown.ranked_without(&plan.review.dismissed), &workspace, plan))
        });
    }

    pub(super) fn react_to(&mut self, activity: Activity) -> Vec<Update> {
        match activity {
            Activity::Worktree if self.freshness.running.is_some() => {
                self.freshness.next = self.freshness.next.max(Some(Purpose::HoldReady));
            }
            Activity::Worktree => self.look(Purpose::HoldReady),
            Activity::Reviews => self.synchronise(),
            Activity::AgentFolder if self.freshness.running.is_some() => {
                return vec![Update::AgentFolder];
            }
            Activity::AgentFolder => {
                return [self.take_in_mail(), vec![Update::AgentFolder]].concat();
            }
        }
        Vec::new()
    }

    pub(super) fn receive(&mut self, number: u64, look: Result<Box<Look>>) -> Vec<Update> {
        if number != self.freshness.looks_started {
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
        let (workspace, request, synchronise) =
            (self.workspace.clone(), self.request.clone(), self.synchronisation());
        let known = self.freshness.latest().or(self.examined()).cloned();
        self.start_look(purpose, move || {
            // The plan is made from what is stored.
            synchronise();
            let take = || Look::take(&workspace, &request, known);
            if purpose == Purpose::Show { take() } else { at_low_priority(take) }
        });
    }

    /// To run before a look. Other readers' edits are news only once, so they are passed on. A
    /// failure to save has been reported already.
    fn synchronisation(&self) -> impl FnOnce() + Send + use<> {
        let (ledger, notify) = (self.ledger.clone(), self.notify.clone());
        move || {
            if let Ok(news) = ledger.synchronise() {
                notify(Event(News::Synchronised(Ok(news))));
            }
        }
    }

    fn start_look(
        &mut self,
        purpose: Purpose,
        take: impl FnOnce() -> Result<Box<Look>> + Send + 'static,
    ) {
        self.freshness.looks_started += 1;
        self.freshness.running = Some(purpose);
        let number = self.freshness.looks_started;
        let notify = self.notify.clone();
        std::thread::spawn(move || {
            let look = take();
            let examined = look.as_ref().ok().map(|look| look.examined.clone());
            notify(Event(News::Looked { number, look }));
            if let Some(examined) = examined {
                at_low_priority(|| examined.remember());
            }
        });
    }

    fn hold_ready(&mut self, look: Box<Look>) -> Vec<Update> {
        let was_stale = self.is_stale();
        let files = |examined: &Examined| (examined.snapshot.id, examined.snapshot.files.len());
        let is_same_code =
            self.examined().is_some_and(|shown| files(shown) == files(&look.examined));
        let is_same = is_same_code && self.is_about_this_review(&look.plan);
        free_elsewhere(replace(&mut self.freshness.waiting, (!is_same).then_some(look)));
        if was_stale == self.is_stale() { Vec::new() } else { vec![Update::Staleness] }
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

        let before = replace(&mut self.review, self.ledger.review());
        self.plan = plan;
        free_elsewhere(replace(&mut self.stage, Stage::Complete(examined)));
        free_elsewhere(self.freshness.waiting.take());
        self.carry_out_plan();
        if is_shown && before.marks == self.review.marks {
            updates.push(Update::Staleness);
            return updates;
        }
        let (ours, seen) = (&self.review, &self.plan.review);
        if (&ours.marks, &ours.comments, &ours.rounds)
            == (&seen.marks, &seen.comments, &seen.rounds)
        {
            free_elsewhere(replace(&mut self.standing, standing));
        } else {
            self.update_standing();
        }
        if let Some(files) = read_early {
            self.mark_read_early(&files);
        }
        if self.progress().is_some_and(|(reviewed, all)| reviewed == all) {
            self.note_progress();
        }
        updates.insert(0, Update::Items);
        updates
    }
}
