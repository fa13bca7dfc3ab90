//! What Space does: it leads through every change, and then through what the agent has said.

use rustc_hash::FxHashMap;

use super::tree::Kind;
use super::{ChangesView, guidance};
use crate::review::record::{Comment, CommentId};
use crate::review::thread::Thread;
use crate::tui::code::{Location, comparison_of, notes};
use crate::tui::context::{Context, Progress};
use crate::tui::diff::Need;
use crate::tui::layers::Dialog;
use crate::tui::reaction::Reaction;
use crate::tui::tasks::commenting;
use crate::tui::views::news;

/// For each comment, how many of the agent's messages in it have been on screen.
#[derive(Default)]
pub struct Heard(FxHashMap<CommentId, usize>);

impl Heard {
    pub fn add(&mut self, comment: &Comment) {
        self.0.insert(comment.id.clone(), news::messages_in(comment));
    }

    fn has_all_of(&self, comment: &Comment) -> bool {
        self.0.get(&comment.id) == Some(&news::messages_in(comment))
    }
}

impl ChangesView {
    /// Shows what is unseen of the entry; once all has been seen, marks it and goes to the next.
    pub(super) fn advance(&mut self, cx: &mut Context) -> Reaction {
        let returns_from_visit = self.visit.take().is_some() && !self.had_finished;
        let Some(entry) = self.queue.get(self.list.cursor()).filter(|_| !returns_from_visit) else {
            return Reaction::Handled;
        };
        if entry.is_due(cx) {
            match entry.kind {
                Kind::Directory(_) => self.unfold(),
                Kind::Unit(_) | Kind::File(_) if self.code.read_on() => return Reaction::Handled,
                _ => cx.session.set_reviewed(&entry.ids(cx), true),
            }
        }
        match self.first_due(self.list.cursor() + 1, cx) {
            Some(next) => self.list.select(next),
            None => return self.conclude(cx),
        }
        Reaction::Handled
    }

    /// A reply about code that has not changed is in no unit that there was to read.
    fn conclude(&mut self, cx: &mut Context) -> Reaction {
        let progress = Progress::of(&cx.session);
        let unheard = self.unheard(cx).filter(|_| progress.is_complete());
        let Some(thread) = unheard.cloned() else {
            cx.say(guidance::closing_words(progress, cx));
            return Reaction::Handled;
        };
        self.heard.add(&thread.comment);
        let Some(location) = Location::of_thread(&thread, cx) else {
            let title = format!("On {}", commenting::subject(&thread.comment.anchor));
            let words = notes::comment(&thread, None, &cx.theme).paragraphs;
            return Reaction::open(Dialog::new(title, words));
        };
        self.visit_location(location, cx);
        cx.say(guidance::news_words(&thread.comment, cx));
        Reaction::Handled
    }

    /// The first reply or note that has not been on screen here.
    pub(super) fn unheard<'a>(&self, cx: &'a Context) -> Option<&'a Thread> {
        news::threads(cx).find(|it| !self.heard.has_all_of(&it.comment))
    }

    /// The first step that is left to read, from the entry at `start` on and round again.
    pub(super) fn first_due(&self, start: usize, cx: &Context) -> Option<usize> {
        let start = start.min(self.queue.len());
        let is_due = |at: &usize| self.queue.get(*at).is_some_and(|entry| entry.is_due(cx));
        (start..self.queue.len()).chain(0..start).find(is_due)
    }

    /// Starts on the colours of what is read next, so that it appears with them. That waits for
    /// the analysis, which needs the time more.
    pub(super) fn look_ahead(&self, cx: &mut Context) {
        let next = self.queue.get(self.list.cursor() + 1);
        let Some(next) = next.filter(|_| cx.session.examined().is_some()) else { return };
        let item = next.first(cx);
        let (comparison, unit) = (comparison_of(item, cx), item.unit.clone());
        for (excerpt, changed) in [(comparison.old, unit.removed()), (comparison.new, unit.added())]
        {
            if let Some(excerpt) = excerpt {
                let line = changed.first().copied().unwrap_or(unit.line());
                cx.colours.want(&excerpt, line, Need::Soon);
            }
        }
    }
}
