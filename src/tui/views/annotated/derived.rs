//! A value that is worked out from the analysis on another thread, and follows it.

use std::sync::{Arc, Weak};

use crate::app::{Examined, Workspace};
use crate::tui::context::Context;
use crate::tui::jobs::Job;

pub struct Derived<T> {
    /// Only ever for the analysis on screen.
    value: Option<T>,
    /// One at a time, however often the value is declared outdated.
    job: Option<Job<T>>,
    analysis: Weak<Examined>,
    is_outdated: bool,
}

impl<T> Default for Derived<T> {
    fn default() -> Self {
        Self { value: None, job: None, analysis: Weak::new(), is_outdated: true }
    }
}

impl<T: Send + 'static> Derived<T> {
    pub fn get(&self) -> Option<&T> {
        self.value.as_ref()
    }

    /// Has it worked out again. The old value stays until then.
    pub fn outdate(&mut self) {
        self.is_outdated = true;
    }

    /// Takes in a finished job, and starts `work` if one is due. True if the value has changed.
    pub fn keep_up(
        &mut self,
        cx: &Context,
        work: impl FnOnce(&Workspace, &Examined) -> T + Send + 'static,
    ) -> bool {
        let Some(examined) = cx.session.examined() else { return false };
        let mut has_changed = !self.analysis.ptr_eq(&Arc::downgrade(examined));
        if has_changed {
            *self = Self { analysis: Arc::downgrade(examined), ..Self::default() };
        }
        if let Some(value) = self.job.as_ref().and_then(Job::take) {
            self.value = Some(value);
            self.job = None;
            has_changed = true;
        }
        if self.job.is_none() && std::mem::take(&mut self.is_outdated) {
            let (workspace, examined) = (cx.session.workspace().clone(), examined.clone());
            self.job = Some(Job::start(&cx.waker, move || work(&workspace, &examined)));
        }
        has_changed
    }
}
