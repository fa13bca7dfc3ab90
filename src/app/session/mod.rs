//! An open review: the one object that the reader drives.
//!
//! Its methods are quick. Slow work runs on other threads, which report through `notify`; the
//! reader hands each such [`Event`] to [`Session::absorb`], and learns what has changed.

mod commenting;
mod history;
mod look;
mod marking;
mod refreshing;
mod sending;

use std::sync::Arc;

pub use self::commenting::Spot;
use self::history::Step;
pub use self::history::Undone;
use self::look::Look;
use self::refreshing::Freshness;
use super::link::AgentLink;
use super::plan::Plan;
use super::watcher::{Activity, Watcher};
use super::{Examined, Request, Workspace};
use crate::config::Config;
use crate::domain::error::{Error, Result};
use crate::domain::scope::Scope;
use crate::domain::snapshot::Snapshot;
use crate::domain::unit::UnitId;
use crate::review::edit::Edit;
use crate::review::ledger::{Ledger, StoreNews};
use crate::review::record::{Ending, Review};
use crate::review::standing::{Item, Items, Standing};
use crate::review::thread::Thread;

pub struct Session {
    workspace: Arc<Workspace>,
    request: Request,
    config: Config,
    link: AgentLink,
    notify: Notify,
    plan: Plan,
    ledger: Ledger,
    /// The ledger's review, at hand.
    review: Review,
    stage: Stage,
    standing: Standing,
    history: Vec<Step>,
    freshness: Freshness,
}

/// How much is known of the change.
enum Stage {
    Reading,
    /// The first few files, one unit each.
    Preview(Snapshot),
    Complete(Arc<Examined>),
}

type Notify = Arc<dyn Fn(Event) + Send + Sync>;

/// News from another thread, for [`Session::absorb`].
pub struct Event(News);

enum News {
    Previewed(Box<Snapshot>, Items),
    Looked { number: u64, look: Result<Box<Look>> },
    Synchronised(Result<StoreNews>),
    Activity(Activity),
    Problem(Error),
}

/// What an event changed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Update {
    /// The items and threads are new, and may be in another order. Units keep their ids.
    Items,
    /// Comments or replies came in.
    Threads,
    /// [`Session::is_stale`] has changed. Nothing on screen has.
    Staleness,
    /// Something changed under `.klaub/`.
    AgentFolder,
    Problem(Error),
}

impl Session {
    /// Settles the scope, and starts on the analysis.
    pub fn start(
        workspace: Arc<Workspace>,
        request: Request,
        notify: impl Fn(Event) + Send + Sync + 'static,
    ) -> Result<Self> {
        let status = workspace.repository.status()?;
        let plan = workspace.plan(&request, &status)?;
        let mut session = Self {
            config: workspace.config(&plan.scope).0,
            link: workspace.link(),
            notify: Arc::new(notify),
            ledger: Ledger::new(workspace.store.clone(), plan.review.clone()),
            review: plan.review.clone(),
            stage: Stage::Reading,
            standing: Standing::default(),
            history: Vec::new(),
            freshness: Freshness::default(),
            plan,
            request,
            workspace,
        };
        session.look_first(status);
        session.carry_out_plan();
        session.request.fresh = false;
        session.request.is_repeated = true;
        session.update_standing();
        Ok(session)
    }

    pub fn absorb(&mut self, Event(news): Event) -> Vec<Update> {
        match news {
            News::Previewed(snapshot, items) if matches!(self.stage, Stage::Reading) => {
                self.standing.items = items;
                self.stage = Stage::Preview(*snapshot);
                vec![Update::Items]
            }
            News::Previewed(..) | News::Synchronised(Ok(StoreNews::NothingNew)) => Vec::new(),
            News::Looked { number, look } => self.receive(number, look),
            News::Synchronised(Ok(StoreNews::AnotherReadersEdits)) => self.take_in_other_edits(),
            News::Synchronised(Err(error)) | News::Problem(error) => vec![Update::Problem(error)],
            News::Activity(activity) => self.react_to(activity),
        }
    }

    pub fn workspace(&self) -> &Arc<Workspace> {
        &self.workspace
    }

    pub fn request(&self) -> &Request {
        &self.request
    }

    pub fn config(&self) -> &Config {
        self.examined().map_or(&self.config, |examined| &examined.config)
    }

    pub fn scope(&self) -> &Scope {
        &self.plan.scope
    }

    pub fn review(&self) -> &Review {
        &self.review
    }

    /// None until the analysis is complete. Clone it to work on it in another thread.
    pub fn examined(&self) -> Option<&Arc<Examined>> {
        match &self.stage {
            Stage::Complete(examined) => Some(examined),
            Stage::Reading | Stage::Preview(_) => None,
        }
    }

    /// In reading order. Until the analysis is complete, only the first few files.
    pub fn items(&self) -> &[Item] {
        &self.standing.items
    }

    /// Where a unit is among [`Self::items`].
    pub fn index_of(&self, unit: UnitId) -> Option<usize> {
        self.standing.items.index_of(unit)
    }

    /// Every comment, note and answer, resolved or not, oldest first.
    pub fn threads(&self) -> &[Thread] {
        &self.standing.threads
    }

    /// How many items are reviewed, and how many there are, once that is known.
    pub fn progress(&self) -> Option<(usize, usize)> {
        let items = &self.standing.items;
        self.examined().map(|_| (items.reviewed(), items.len()))
    }

    /// Everything is marked, and no comment is open.
    pub fn is_settled(&self) -> bool {
        self.progress().is_some_and(|(reviewed, all)| reviewed == all)
            && self.review.open_comments() == 0
    }

    /// Saves what is still unsaved. Dropping the session does so too, but cannot say if it fails.
    pub fn close(&self) -> Result<()> {
        if self.ledger.has_unsaved() { self.ledger.save(&[], &[]).map(drop) } else { Ok(()) }
    }

    fn snapshot(&self) -> Option<&Snapshot> {
        match &self.stage {
            Stage::Reading => None,
            Stage::Preview(snapshot) => Some(snapshot),
            Stage::Complete(examined) => Some(&examined.snapshot),
        }
    }

    /// Records what the plan found out: that a review has ended, moved or been damaged.
    fn carry_out_plan(&mut self) {
        let Plan { footing, ending, predecessor, damage, .. } = self.plan.clone();
        let store = &self.workspace.store;
        if let Some((review, ending)) =
            predecessor.filter(|(review, ending)| review.ending.as_ref() != Some(ending))
        {
            let ended = Ledger::new(store.clone(), review).save(&[Edit::End(Some(ending))], &[]);
            self.report(ended.map(drop));
        }
        if let Some((review, Ending::Finished(_))) = &self.plan.predecessor {
            self.report(store.prune(review.id));
        }
        let has_moved = (&self.review.footing, &self.review.ending) != (&footing, &ending);
        if !self.review.is_saved() && !self.request.fresh {
            self.review.footing = footing.clone();
            self.ledger.stand_on(footing);
        } else if has_moved || damage.is_some() || self.request.fresh {
            self.edit_soon(vec![Edit::Move(footing), Edit::End(ending)], Vec::new());
        }
        self.report(damage.map_or(Ok(()), Err));
        self.report(self.workspace.announce(&self.request));
    }

    /// Puts a failure that stops nothing on the screen.
    fn report(&self, outcome: Result<()>) {
        if let Err(error) = outcome {
            (self.notify)(Event(News::Problem(error)));
        }
    }

    fn watch(&self) -> Watcher {
        let notify = self.notify.clone();
        Watcher::start(self.workspace.clone(), move |activity| {
            notify(Event(activity.map_or_else(News::Problem, News::Activity)));
        })
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.close();
    }
}
