//! One look at the repository, taken off the reader's thread.

use std::sync::{Arc, LazyLock};

use super::{Examined, Request, Workspace};
use crate::app::plan::Plan;
use crate::domain::error::Result;
use crate::review::standing::Standing;

const NICENESS: i32 = 10;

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
        Ok(Self::at(workspace.examine(&plan, &status, known)?, workspace, plan))
    }

    /// Leaves its analysis in the cache for the next such look.
    pub fn remembered(workspace: &Arc<Workspace>, request: &Request) -> Result<Box<Self>> {
        Self::take(workspace, request, None).inspect(|look| look.examined.remember())
    }

    pub fn at(examined: Arc<Examined>, workspace: &Workspace, plan: Plan) -> Box<Self> {
        let recall = |digest| workspace.store.recall(plan.review.id, digest);
        let standing = Standing::new(&plan.review, &examined.present(&recall), plan.shows_latest());
        Box::new(Self { plan, examined, standing })
    }
}

/// Runs work that nobody is waiting for on threads that give way to the agent's.
pub(super) fn at_low_priority<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<Option<rayon::ThreadPool>> = LazyLock::new(|| {
        // Only Linux keeps a priority for each thread. Elsewhere this would slow the whole reader.
        let give_way = |_| {
            if cfg!(target_os = "linux") {
                let _ = rustix::process::nice(NICENESS);
            }
        };
        rayon::ThreadPoolBuilder::new().start_handler(give_way).build().ok()
    });
    match &*POOL {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
