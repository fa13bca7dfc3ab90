//! One look at the repository, taken off the reader's thread.

use std::sync::{Arc, LazyLock};

use super::{Examined, Request, Workspace};
use crate::app::plan::Plan;
use crate::domain::error::Result;
use crate::domain::snapshot::Snapshot;
use crate::review::standing::Standing;

pub(super) struct Look {
    pub plan: Plan,
    pub examined: Arc<Examined>,
    /// Of the plan's review.
    pub standing: Standing,
}

impl Look {
    /// `known` is used again if nothing has changed since.
    pub fn take(
        workspace: &Arc<Workspace>,
        request: &Request,
        known: Option<Arc<Examined>>,
    ) -> Result<Box<Self>> {
        let status = workspace.repository.status()?;
        let plan = workspace.plan(request, &status)?;
        let snapshot = workspace.repository.snapshot(&plan.scope, &status)?;
        Self::at(snapshot, workspace, plan, known)
    }

    pub fn at(
        snapshot: Snapshot,
        workspace: &Arc<Workspace>,
        plan: Plan,
        known: Option<Arc<Examined>>,
    ) -> Result<Box<Self>> {
        let review = &plan.review;
        let examined = match known.filter(|known| known.covers(&snapshot, &review.dismissed)) {
            Some(known) => known,
            None => Arc::new(Examined::new(workspace, snapshot, &review.dismissed)?),
        };
        let recall = |digest| workspace.store.recall(review.id, digest);
        let standing = Standing::new(review, &examined.present(&recall), plan.shows_latest());
        Ok(Box::new(Self { plan, examined, standing }))
    }
}

/// Runs work that nobody is waiting for on threads that give way to the agent's.
pub(super) fn unhurried<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<Option<rayon::ThreadPool>> = LazyLock::new(|| {
        // Only Linux keeps a priority for each thread. Elsewhere this would slow the whole reader.
        let give_way = |_| {
            let _ = cfg!(target_os = "linux").then(|| rustix::process::nice(10));
        };
        rayon::ThreadPoolBuilder::new().start_handler(give_way).build().ok()
    });
    match &*POOL {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
