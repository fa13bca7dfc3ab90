//! Keeps the queue's cursor, the code on screen and the session's items in step.

use std::sync::{Arc, Weak};

use super::ChangesView;
use super::tree::Kind;
use crate::app::Examined;
use crate::tui::code::{Location, Subject};
use crate::tui::context::Context;
use crate::tui::filter::Filter;

/// What the queue was made from.
#[derive(Default)]
pub struct Listed {
    generation: u64,
    filter: Filter,
    analysis: Weak<Examined>,
}

impl ChangesView {
    pub(super) fn begin_reading(&mut self, cx: &Context) {
        self.active_in = Some(cx.session.review().round());
    }

    /// Lists the items again if they or the filter have changed. Someone who has started stays
    /// where they are. Anyone else starts at the first unread entry, and so does someone who had
    /// finished, or sent their feedback, before new changes came in.
    pub(super) fn catch_up(&mut self, cx: &mut Context) {
        let is_refiltered = self.listed.filter != cx.choices.filter;
        if self.listed.generation == cx.catalogue.generation && !is_refiltered {
            return;
        }
        let is_new_snapshot = !self.listed.analysis.ptr_eq(&analysis(cx));
        if is_new_snapshot {
            self.queue.note_what_is_done(cx);
        }
        let has_sent = self.active_in < Some(cx.session.review().round());
        let starts_over =
            self.active_in.is_none() || (is_new_snapshot && (self.had_finished || has_sent));

        let cursor = self.list.cursor();
        let kind = self.entry().map(|entry| entry.kind.clone());
        let visit = self.visit.take();
        self.relist(cx);
        if starts_over {
            self.go_to_due(0, cx);
        } else if kind.is_some_and(|kind| self.reveal(&kind)) {
            self.visit = visit;
        } else if is_refiltered {
            self.go_to_due(0, cx);
        } else if let Some(location) = self.unit_of_shown_line(cx) {
            self.visit_location(location, cx);
        } else {
            self.go_to_due(cursor, cx);
        }
        if let Some(location) = self.awaited.take_if(|_| cx.session.examined().is_some()) {
            self.visit_location(location, cx);
        }
        self.show(cx);
    }

    fn relist(&mut self, cx: &Context) {
        self.listed = Listed {
            generation: cx.catalogue.generation,
            filter: cx.choices.filter.clone(),
            analysis: analysis(cx),
        };
        self.queue.relist(cx);
        self.list.set_length(self.queue.len());
    }

    /// The unit that now holds the line under the cursor.
    fn unit_of_shown_line(&self, cx: &Context) -> Option<Location> {
        let (path, line) = self.code.place()?;
        Some(Location::of_line(&path, line, cx)).filter(|it| matches!(it.subject, Subject::Unit(_)))
    }

    fn go_to_due(&mut self, start: usize, cx: &Context) {
        self.select_entry(self.first_due(start, cx).unwrap_or(start));
    }

    pub(super) fn select_entry(&mut self, at: usize) {
        self.list.set_length(self.queue.len());
        self.list.select(at);
    }

    /// Puts the cursor on an entry, opening whatever it is folded into. False if it is not listed.
    fn reveal(&mut self, kind: &Kind) -> bool {
        let Some(at) = self.queue.reveal(kind) else { return false };
        self.select_entry(at);
        true
    }

    /// Like [`Self::reveal`], and shows its code.
    pub(super) fn select(&mut self, kind: &Kind, cx: &mut Context) -> bool {
        self.visit = None;
        let is_listed = self.reveal(kind);
        self.show(cx);
        is_listed
    }

    pub(super) fn visit_location(&mut self, location: Location, cx: &mut Context) {
        let subject = match (location.subject, location.line) {
            (Subject::Place(path, _), Some(line)) => Location::of_line(&path, line, cx).subject,
            (subject, _) => subject,
        };
        let is_listed = match &subject {
            Subject::Unit(id) => self.select_unfiltered(&Kind::Unit(*id), cx),
            Subject::File(path) => self.select(&Kind::File(path.clone()), cx),
            Subject::Place(..) => false,
        };
        if !is_listed {
            self.visit = Some(subject);
            self.show(cx);
        }
        if let Some(line) = location.line {
            self.code.go_to(line, cx);
        }
    }

    /// Ends the filter if that hides the entry.
    fn select_unfiltered(&mut self, kind: &Kind, cx: &mut Context) -> bool {
        if !self.reveal(kind) {
            cx.choices.filter = Filter::Everything;
            self.relist(cx);
        }
        self.select(kind, cx)
    }

    /// Makes the pane show what the cursor is on. A group shows its first unit as an example.
    pub(super) fn show(&mut self, cx: &mut Context) {
        let of_entry = self.entry().and_then(|entry| match entry.kind {
            Kind::Unit(_) | Kind::Group(_) => Some(Subject::Unit(entry.first(cx).unit.id)),
            Kind::File(path) => Some(Subject::File(path.clone())),
            Kind::Directory(_) => None,
        });
        self.list.hides_cursor = self.visit.is_some();
        self.code.show(self.visit.clone().or(of_entry), cx);
    }
}

fn analysis(cx: &Context) -> Weak<Examined> {
    cx.session.examined().map(Arc::downgrade).unwrap_or_default()
}
