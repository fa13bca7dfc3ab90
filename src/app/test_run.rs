//! Runs the confirmed test command, and leaves a record of it.

use std::sync::atomic::AtomicBool;

use super::Workspace;
use crate::domain::error::Result;
use crate::domain::text::SafeText;
use crate::review::journal::{Consent, Deed};
use crate::testing::approval::{Approvals, Confirmed};
use crate::testing::command::TestCommand;
use crate::testing::run::{self, Outcome};

impl Workspace {
    pub fn approvals(&self) -> Approvals {
        Approvals::new(&self.dirs.state)
    }

    /// Blocks until the run is over.
    pub fn run_tests(
        &self,
        command: &Confirmed<TestCommand>,
        cancel: &AtomicBool,
        print: impl FnMut(Vec<SafeText>) + Send,
    ) -> Result<Outcome> {
        let consent = if command.remembered { Consent::Remembered } else { Consent::Confirmed };
        let place = format!("{} in {}", **command, self.jail.root().display());
        let record = self.store.begin(Deed::TestRun, &place, consent)?;
        let outcome = run::run(command, cancel, print);
        record
            .finish(&outcome.as_ref().map_or_else(|it| it.message.clone(), Outcome::to_string))?;
        outcome
    }
}
