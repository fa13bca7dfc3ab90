//! What every view and layer shares: the session, the user's choices, and the way to say something.

use std::collections::{BTreeMap, BTreeSet};

use ratatui::layout::Rect;

use super::actions::Action;
use super::catalogue::Catalogue;
use super::diff::{Colours, Diffs, Needle, Styling};
use super::drafts::Drafts;
use super::filter::Filter;
use super::jobs::Waker;
use super::keys::Keymap;
use super::paint::Styled;
use super::theme::Theme;
use crate::app::Session;
use crate::domain::error::Error;
use crate::domain::path::RepoPath;
use crate::domain::unit::UnitId;
use crate::review::feedback::Feedback;
use crate::review::standing::Item;

pub struct Context {
    pub session: Session,
    pub catalogue: Catalogue,
    pub progress: Progress,
    pub theme: Theme,
    pub keymap: Keymap,
    pub screen: Rect,
    pub colours: Colours,
    pub diffs: Diffs,
    pub choices: Choices,
    pub drafts: Drafts,
    /// Lines that no test ran. Every diff marks the added ones in its gutter.
    pub uncovered: BTreeMap<RepoPath, BTreeSet<u32>>,
    pub messages: Messages,
    pub caller: Caller,
    pub waker: Waker,
}

/// How far the review had come when the screen was last arranged.
#[derive(Clone, Copy, Default)]
pub enum Progress {
    /// The analysis is not complete.
    #[default]
    Unknown,
    Counted {
        reviewed: usize,
        all: usize,
    },
}

impl Progress {
    pub fn of(session: &Session) -> Self {
        session.progress().map_or(Self::Unknown, |(reviewed, all)| Self::Counted { reviewed, all })
    }

    pub fn is_complete(self) -> bool {
        matches!(self, Self::Counted { reviewed, all } if reviewed == all)
    }
}

/// How the user has chosen to see the review.
#[derive(Default)]
pub struct Choices {
    pub side_by_side: bool,
    /// The whole change, also of a unit that has changed since they looked.
    pub all_changes: bool,
    pub list_is_hidden: bool,
    pub needle: Option<Needle>,
    pub filter: Filter,
}

/// Whoever started the reader.
pub struct Caller {
    /// They wait for the feedback on standard output.
    pub waits: bool,
    pub sent: Option<Feedback>,
}

/// What is shown above the footer until the next key.
#[derive(Default)]
pub struct Messages {
    shown: Vec<Styled>,
    /// The one that holds only until the user is back from the agent.
    parting: Option<Styled>,
}

impl Messages {
    pub fn iter(&self) -> impl Iterator<Item = &Styled> {
        self.shown.iter()
    }

    pub fn add(&mut self, message: Styled) {
        if !self.shown.contains(&message) {
            self.shown.push(message);
        }
    }

    pub fn clear(&mut self) {
        self.shown.clear();
    }

    pub fn withdraw_parting(&mut self) {
        if let Some(parting) = self.parting.take() {
            self.shown.retain(|message| *message != parting);
        }
    }
}

impl Context {
    pub fn item(&self, unit: UnitId) -> Option<&Item> {
        self.session.items().get(self.session.index_of(unit)?)
    }

    /// What to tell the user to press for an action.
    pub fn key(&self, action: Action) -> String {
        self.keymap.label(action)
    }

    pub fn say(&mut self, text: impl AsRef<str>) {
        self.messages.add(Styled::new(text, self.theme.accent));
    }

    /// Says what to do in the agent's pane, which the user is being taken to.
    pub fn say_in_parting(&mut self, text: impl AsRef<str>) {
        let message = Styled::new(text, self.theme.accent);
        self.messages.parting = Some(message.clone());
        self.messages.add(message);
    }

    pub fn warn(&mut self, error: &Error) {
        self.messages.add(Styled::new(format!("! {error}"), self.theme.danger));
    }

    /// For drawing a diff of the file at `path`.
    pub fn styling(&mut self, path: Option<&RepoPath>) -> Styling<'_> {
        Styling {
            theme: &self.theme,
            colours: &mut self.colours,
            needle: self.choices.needle.as_ref(),
            uncovered: path.and_then(|path| self.uncovered.get(path)),
            side_by_side: self.choices.side_by_side,
        }
    }
}
