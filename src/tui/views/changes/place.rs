//! Keeps the queue's cursor, the code on screen and the session's items in step.

use std::sync::Arc;

use super::{Changes, Filter, Kind};
use crate::domain::unit::UnitId;
use crate::review::standing::State;
use crate::tui::code::{Location, Subject};
use crate::tui::context::Context;

impl Changes {
    pub(super) fn begin_reading(&mut self, cx: &Context) {
        self.active_in = Some(cx.session.review().round());
    }

    /// Lists the items again if they or the filter have changed. Someone who has started stays
    /// where they are. Anyone else starts at the first unread entry, and so does someone who had
    /// finished, or sent their feedback, before new changes came in.
    pub(super) fn catch_up(&mut self, cx: &mut Context) {
        let listed_for = Some((cx.generation, cx.choices.filter.clone()));
        if self.listed_for == listed_for {
            return;
        }
        let is_refiltered =
            self.listed_for.as_ref().is_some_and(|(_, filter)| *filter != cx.choices.filter);
        self.listed_for = listed_for;
        let analysis = cx.session.examined().map(Arc::downgrade).unwrap_or_default();
        let is_new = !std::mem::replace(&mut self.analysis, analysis).ptr_eq(&self.analysis);
        if is_new {
            let done = cx.session.items().iter().filter(|item| item.state == State::Reviewed);
            self.outline.done_before = done.map(|item| item.unit.id).collect();
        }
        let (kind, cursor) = (self.entry().map(|entry| entry.kind.clone()), self.list.cursor());
        let (place, visit) = (self.code.place(), self.visit.take());
        self.relist(cx);
        let has_sent = self.active_in < Some(cx.session.review().round());
        let is_reading = self.active_in.is_some() && !(is_new && (self.had_finished || has_sent));
        let same_code =
            place.filter(|_| !is_refiltered).map(|(path, line)| Location::of_line(&path, line, cx));
        match (kind, same_code) {
            _ if !is_reading => self.go_to_unread(0, cx),
            (Some(kind), _) if self.reveal(&kind, cx) => self.visit = visit,
            (_, Some(location @ Location { subject: Subject::Unit(_), .. })) => {
                self.visit_location(location, cx)
            }
            _ => self.go_to_unread(if is_refiltered { 0 } else { cursor }, cx),
        }
        if let Some(location) = self.awaited.take_if(|_| cx.session.examined().is_some()) {
            self.visit_location(location, cx);
        }
        self.show(cx);
    }

    pub(super) fn relist(&mut self, cx: &Context) {
        self.entries = self.outline.entries(cx.session.items(), &cx.choices.filter);
        self.list.set_length(self.entries.len());
    }

    /// The first step that is left to read, from the entry at `start` on and round again.
    pub(super) fn unread(&self, start: usize, cx: &Context) -> Option<usize> {
        let start = start.min(self.entries.len());
        let is_left = |at: &usize| {
            !self.entries[*at].is_open && !self.entries[*at].is_reviewed(cx.session.items())
        };
        (start..self.entries.len()).chain(0..start).find(is_left)
    }

    fn go_to_unread(&mut self, start: usize, cx: &Context) {
        self.list.select(self.unread(start, cx).unwrap_or(start));
    }

    /// Puts the cursor on an entry, opening whatever it is folded into. False if it is not listed.
    fn reveal(&mut self, kind: &Kind, cx: &Context) -> bool {
        let has_id = |index: &usize, id: &UnitId| cx.session.items()[*index].unit.id == *id;
        loop {
            if let Some(at) = self.entries.iter().position(|entry| entry.kind == *kind) {
                self.list.select(at);
                return true;
            }
            let Kind::Unit(id) = kind else { return false };
            let mut folded = self.entries.iter().filter(|entry| !entry.is_open);
            let Some(holder) = folded.find(|entry| entry.members.iter().any(|it| has_id(it, id)))
            else {
                return false;
            };
            self.outline.toggle(&holder.kind.clone());
            self.relist(cx);
        }
    }

    pub(super) fn select(&mut self, kind: &Kind, cx: &mut Context) -> bool {
        self.visit = None;
        let is_listed = self.reveal(kind, cx);
        self.show(cx);
        is_listed
    }

    pub(super) fn visit_location(
        &mut self,
        Location { subject, line }: Location,
        cx: &mut Context,
    ) {
        let subject = match (subject, line) {
            (Subject::Place(path, _), Some(line)) => Location::of_line(&path, line, cx).subject,
            (subject, _) => subject,
        };
        let kind = match &subject {
            Subject::Unit(id) => Some(Kind::Unit(*id)),
            Subject::File(path) => Some(Kind::File(path.clone())),
            Subject::Place(..) => None,
        };
        if matches!(&kind, Some(unit @ Kind::Unit(_)) if !self.reveal(unit, cx)) {
            cx.choices.filter = Filter::Everything;
            self.listed_for = Some((cx.generation, Filter::Everything));
            self.relist(cx);
        }
        if !kind.is_some_and(|kind| self.select(&kind, cx)) {
            self.visit = Some(subject);
            self.show(cx);
        }
        if let Some(line) = line {
            self.code.go_to(line, cx);
        }
    }

    /// Makes the pane show what the cursor is on. A group shows its first unit as an example.
    pub(super) fn show(&mut self, cx: &mut Context) {
        let of_entry = self.entry().and_then(|entry| match &entry.kind {
            Kind::Unit(id) => Some(Subject::Unit(*id)),
            Kind::Group(_) => Some(Subject::Unit(cx.session.items()[entry.members[0]].unit.id)),
            Kind::File(path) => Some(Subject::File(path.clone())),
            Kind::Directory(_) => None,
        });
        self.list.resting = self.visit.is_some();
        self.code.show(self.visit.clone().or(of_entry), cx);
    }
}
