//! What the Changes view says that the user can do next.

use super::queue::Entry;
use super::{Changes, Kind};
use crate::domain::text::count;
use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::paint::Styled;
use crate::tui::widgets::Hint;

impl Changes {
    pub(super) fn queue_hints(&self, cx: &Context) -> Vec<Hint> {
        let hint = Hint::action;
        let mut hints = match self.entry() {
            _ if self.code.is_selecting() => return Vec::new(),
            _ if cx.choices.needle.is_some() => vec![
                hint(Action::Next, "next match"),
                hint(Action::PreviousMatch, "previous"),
                hint(Action::Cancel, "end search"),
            ],
            _ if self.visit.is_some() => vec![hint(Action::Back, "back")],
            None if cx.session.is_refreshing() => Vec::new(),
            None => vec![hint(Action::Scope, "scope"), hint(Action::Refresh, "refresh")],
            Some(_) if self.had_finished => {
                vec![hint(Action::Next, "next"), hint(Action::Quit, "quit")]
            }
            Some(entry) => vec![hint(Action::Advance, self.next_step(entry, cx))],
        };
        if let Some(entry) = self.entry().filter(|_| self.is_on_heading()) {
            hints.push(hint(Action::Open, if entry.is_open { "fold" } else { "unfold" }));
        }
        hints
    }

    fn next_step(&self, entry: &Entry, cx: &Context) -> &'static str {
        match entry.kind {
            _ if entry.is_open || entry.is_reviewed(cx.session.items()) => "next unread",
            Kind::Group(_) => "all reviewed",
            Kind::Directory(_) => "open",
            _ if !self.code.is_read() => "read on",
            _ if cx.session.examined().is_none() => "mark",
            _ => "reviewed",
        }
    }
}

/// For when there is nothing left to read.
pub fn closing_words(cx: &Context) -> String {
    let key = |action| cx.keymap.label(action);
    match (cx.session.progress(), cx.session.review().open_comments()) {
        (None, _) => "The rest follows when the analysis is complete.".to_owned(),
        (Some((reviewed, all)), _) if reviewed < all => {
            format!(
                "All that passes the filter is reviewed. {} shows the rest.",
                key(Action::Cancel)
            )
        }
        (_, 0) => {
            format!("Everything is reviewed, and no comment is open. {} quits.", key(Action::Quit))
        }
        (_, open) => format!(
            "Everything is reviewed. {} sends {}.",
            key(Action::Send),
            count(open, "open comment")
        ),
    }
}

pub fn empty_notice(cx: &Context) -> [Styled; 2] {
    let key = |action| cx.keymap.label(action);
    let (what, advice) = match cx.session.progress() {
        None if cx.session.is_refreshing() => ("Reading the change…".to_owned(), String::new()),
        None => (
            "The change could not be read.".to_owned(),
            format!("{} tries again.", key(Action::Refresh)),
        ),
        Some((_, 0)) => (
            format!("Nothing has changed in {}.", cx.session.scope().label),
            format!(
                "{} compares something else. {} looks again.",
                key(Action::Scope),
                key(Action::Refresh)
            ),
        ),
        Some(_) => (
            "No unit passes the filter.".to_owned(),
            format!("{} shows them all.", key(Action::Cancel)),
        ),
    };
    [Styled::new(what, cx.theme.text), Styled::new(advice, cx.theme.muted)]
}
