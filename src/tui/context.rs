//! What every view and layer shares: the session, the look, and the way to other threads.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crossbeam_channel::Receiver;
use ratatui::layout::Rect;

use super::diff::{Dressing, Needle, Workshop};
use super::keys::Keymap;
use super::paint::Styled;
use super::tasks::commenting::Drafts;
use super::theme::Theme;
use super::views::Filter;
use crate::app::Session;
use crate::domain::error::Error;
use crate::domain::path::RepoPath;
use crate::review::feedback::Feedback;

pub struct Context {
    pub session: Session,
    /// Counts the times that the session's items were replaced. An index holds for one count.
    pub generation: u64,
    pub theme: Theme,
    pub keymap: Keymap,
    pub screen: Rect,
    pub workshop: Workshop,
    pub choices: Choices,
    pub drafts: Drafts,
    /// Lines that no test ran. Every diff marks the added ones in its gutter.
    pub uncovered: BTreeMap<RepoPath, BTreeSet<u32>>,
    /// Shown above the footer until the next key.
    pub messages: Vec<Styled>,
    /// The message that holds only until the user is back from the agent.
    pub parting: Option<Styled>,
    pub caller: Caller,
    pub waker: Waker,
}

/// How the user has chosen to see the review.
#[derive(Default)]
pub struct Choices {
    pub side_by_side: bool,
    /// The whole change, also of a unit that has changed since they looked.
    pub all_changes: bool,
    /// The list is hidden.
    pub zoomed: bool,
    pub needle: Option<Needle>,
    pub filter: Filter,
}

/// Whoever started the reader.
pub struct Caller {
    /// They wait for the feedback on standard output.
    pub waits: bool,
    pub sent: Option<Feedback>,
}

/// Makes the reader call `poll` on every view, and draw again. Any thread may call it.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Work on another thread. Dropping it drops the answer.
pub struct Job<T>(Receiver<T>);

impl<T> Job<T> {
    /// The answer, once.
    pub fn take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    pub fn wait(self) -> Option<T> {
        self.0.recv().ok()
    }
}

impl Context {
    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        let (answer, job) = crossbeam_channel::bounded(1);
        let wake = self.waker.clone();
        std::thread::spawn(move || answer.send(work()).map(|()| wake()).is_ok());
        Job(job)
    }

    pub fn say(&mut self, text: impl AsRef<str>) {
        self.show(Styled::new(text, self.theme.accent));
    }

    /// Says what to do in the agent's pane, which the user is being taken to.
    pub fn say_in_parting(&mut self, text: impl AsRef<str>) {
        let message = Styled::new(text, self.theme.accent);
        self.parting = Some(message.clone());
        self.show(message);
    }

    pub fn warn(&mut self, error: &Error) {
        self.show(Styled::new(format!("! {error}"), self.theme.danger));
    }

    fn show(&mut self, message: Styled) {
        if !self.messages.contains(&message) {
            self.messages.push(message);
        }
    }

    /// For drawing a diff of the file at `path`.
    pub fn dressing(&mut self, path: Option<&RepoPath>) -> Dressing<'_> {
        Dressing {
            theme: &self.theme,
            workshop: &mut self.workshop,
            needle: self.choices.needle.as_ref(),
            uncovered: path.and_then(|path| self.uncovered.get(path)),
            side_by_side: self.choices.side_by_side,
        }
    }
}
