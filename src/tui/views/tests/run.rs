//! A test run in the background: its confirmation, its live output and its end.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossbeam_channel::Receiver;
use itertools::Itertools;
use parking_lot::Mutex;

use crate::domain::error::Result;
use crate::testing::approval::Confirmed;
use crate::testing::command::TestCommand;
use crate::testing::output::Tail;
use crate::testing::run::Outcome;
use crate::tui::context::Context;
use crate::tui::jobs::Job;
use crate::tui::layers::Dialog;
use crate::tui::paint::Styled;
use crate::tui::reaction::Reaction;
use crate::tui::theme::Theme;

/// Output is taken in this often at most, so that a flood cannot crowd out the keys.
const FRAME: Duration = Duration::from_millis(30);
const LINES_QUOTED: usize = 40;
const LABEL_WIDTH: usize = 11;

/// Where a confirmation leaves the run that it has started.
pub type Launched = Rc<RefCell<Option<Run>>>;

pub struct Run {
    pub command: String,
    /// None while it runs.
    pub outcome: Option<Result<Outcome>>,
    /// How many of the last lines are below the viewport.
    scrolled: usize,
    tail: Arc<Mutex<Tail>>,
    cancel: Arc<AtomicBool>,
    job: Job<Result<Outcome>>,
    /// Closes when the run is over.
    over: Receiver<()>,
}

/// Starts the command if the user has confirmed it before, and else asks.
pub fn launch(command: TestCommand, launched: Launched, cx: &Context) -> Reaction {
    let approvals = cx.session.workspace().approvals();
    let start = move |command, cx: &Context| {
        launched.replace(Some(Run::start(command, cx)));
        cx.waker.wake();
        Reaction::Handled
    };
    let command = match approvals.recall(command) {
        Ok(confirmed) => return start(confirmed, cx),
        Err(command) => command,
    };
    let theme = &cx.theme;
    let terms = command.terms().into_iter();
    let terms = terms.map(|(label, text)| {
        Styled::new(label, theme.key).pad(LABEL_WIDTH).with(&*text, theme.text)
    });
    let dialog = Dialog::new("Run the tests?", terms.collect())
        .pin(vec![Styled::new(TestCommand::CAUTION, theme.warning)]);
    Reaction::open(
        dialog.on('y', "run", move |cx| Ok(start(approvals.grant(command.clone())?, cx))),
    )
}

impl Run {
    fn start(command: Confirmed<TestCommand>, cx: &Context) -> Self {
        let (tail, cancel) = (Arc::<Mutex<Tail>>::default(), Arc::<AtomicBool>::default());
        let (running, over) = crossbeam_channel::bounded(0);
        let (workspace, waker) = (cx.session.workspace().clone(), cx.waker.clone());
        let (line, output, cancelled) = (command.to_string(), tail.clone(), cancel.clone());
        let job = Job::start(&cx.waker, move || {
            let _running = running;
            workspace.run_tests(&command, &cancelled, |lines| {
                output.lock().extend(lines);
                waker.wake();
                std::thread::sleep(FRAME);
            })
        });
        Self { command: line, outcome: None, scrolled: 0, tail, cancel, job, over }
    }

    /// True once, when the run has just ended.
    pub fn poll(&mut self) -> bool {
        let Some(outcome) = self.job.take() else { return false };
        self.outcome = Some(outcome);
        true
    }

    pub fn cancel(&self) {
        self.cancel.store(true, Ordering::SeqCst);
    }

    pub fn status(&self, theme: &Theme) -> Styled {
        match &self.outcome {
            None if self.cancel.load(Ordering::SeqCst) => Styled::new("ending…", theme.warning),
            None => Styled::new("running…", theme.accent),
            Some(Ok(Outcome::Passed)) => Styled::new("passed", theme.good),
            Some(Ok(outcome)) => Styled::new(outcome.to_string(), theme.danger),
            Some(Err(_)) => Styled::new("could not run", theme.danger),
        }
    }

    pub fn scroll(&mut self, lines: isize) {
        let most = self.tail.lock().lines.len().saturating_sub(lines.unsigned_abs());
        self.scrolled = self.scrolled.saturating_add_signed(lines).min(most);
    }

    /// The end of the output, in at most `height` rows.
    pub fn rows(&self, width: usize, height: usize, theme: &Theme) -> Vec<Styled> {
        let tail = self.tail.lock();
        let dropped =
            (tail.dropped > 0).then(|| format!("{} earlier lines were not kept", tail.dropped));
        let lines = dropped.iter().map(|it| (it.as_str(), theme.muted));
        let lines = lines.chain(tail.lines.iter().map(|line| (&**line, theme.text)));
        let upwards = lines.rev().skip(self.scrolled);
        let rows = upwards
            .flat_map(|(line, style)| Styled::new(line, style).wrap(width).into_iter().rev());
        rows.take(height).collect_vec().into_iter().rev().collect()
    }

    /// What to tell the agent, if the run has failed.
    pub fn complaint(&self) -> Option<String> {
        let Some(Ok(outcome @ (Outcome::Failed(_) | Outcome::TimedOut))) = self.outcome else {
            return None;
        };
        let printed = self.tail.lock().lines.iter().tail(LINES_QUOTED).join("\n");
        Some(format!("`{}` {outcome}. Its output ends:\n\n{printed}", self.command))
    }
}

/// Waits for the end, so that the record of the run is complete when Klaub quits.
impl Drop for Run {
    fn drop(&mut self) {
        self.cancel();
        let _ = self.over.recv();
    }
}
