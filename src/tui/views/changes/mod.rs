//! The Changes view: the queue of units beside the diff of the one under the cursor.

mod entries;
mod finding;
mod guidance;
mod place;
mod queue;

use std::sync::Weak;

use crossterm::event::MouseEvent;
use ratatui::layout::Rect;

pub use self::queue::Filter;
use self::queue::{Entry, Kind, Outline};
use super::View;
use crate::app::Examined;
use crate::tui::actions::Action;
use crate::tui::code::{CodePane, Location, Subject, comparison_of};
use crate::tui::context::{Choices, Context};
use crate::tui::diff::Need;
use crate::tui::paint::{Canvas, Styled, split_top};
use crate::tui::reaction::{Effect, Outcome, Reaction};
use crate::tui::widgets::{Claims, Hint, List, Panes};

#[derive(Default)]
pub struct Changes {
    outline: Outline,
    entries: Vec<Entry>,
    /// The generation of the items, and the filter, that the entries were made for.
    listed_for: Option<(u64, Filter)>,
    analysis: Weak<Examined>,
    list: List,
    code: CodePane,
    /// Code that is shown in place of the entry under the cursor, such as a call site.
    visit: Option<Subject>,
    /// Where to go once the analysis is complete.
    awaited: Option<Location>,
    /// The round in which the user last did anything here.
    active_in: Option<usize>,
    had_finished: bool,
    area: Rect,
    panes: Panes,
    summary: Vec<Styled>,
}

impl Changes {
    fn entry(&self) -> Option<&Entry> {
        self.entries.get(self.list.cursor())
    }

    /// Shows what is unseen of the entry; once all has been seen, marks it and goes to the next.
    fn advance(&mut self, cx: &mut Context) -> Outcome {
        let Some(entry) = self.entry().cloned() else { return Ok(Reaction::Handled) };
        match entry.kind {
            _ if entry.is_open || entry.is_reviewed(cx.session.items()) => {}
            Kind::Directory(_) => self.fold(true, cx),
            Kind::Unit(_) | Kind::File(_) if self.code.read_on() => return Ok(Reaction::Handled),
            _ => cx.session.set_reviewed(&entry.ids(cx.session.items()), true),
        }
        match self.unread(self.list.cursor() + 1, cx) {
            Some(next) => self.list.select(next),
            None => cx.say(guidance::closing_words(cx)),
        }
        Ok(Reaction::Handled)
    }

    /// Opens or closes the heading under the cursor. Closing a unit closes what it is in.
    fn fold(&mut self, open: bool, cx: &Context) {
        let Some(here) = self.entry() else { return };
        let is_target = |entry: &Entry| match open {
            true => {
                entry.kind == here.kind && !entry.is_open && !matches!(entry.kind, Kind::Unit(_))
            }
            false => entry.is_open && (entry.kind == here.kind || entry.depth < here.depth),
        };
        if let Some(at) = self.entries[..=self.list.cursor()].iter().rposition(is_target) {
            self.outline.toggle(&self.entries[at].kind);
            self.relist(cx);
            self.list.select(at);
        }
    }

    fn is_on_heading(&self) -> bool {
        self.visit.is_none()
            && self.entry().is_some_and(|entry| !matches!(entry.kind, Kind::Unit(_)))
    }

    fn act_on_queue(&mut self, action: Action, cx: &mut Context) -> Outcome {
        match action {
            Action::Next | Action::Previous => {
                self.visit = None;
                self.list.act(action);
            }
            Action::Down | Action::Up => return Ok(self.list.act(action).into()),
            Action::Left | Action::Right => self.fold(action == Action::Right, cx),
            Action::Open if self.is_on_heading() => {
                self.fold(self.entry().is_some_and(|it| !it.is_open), cx)
            }
            Action::NextChange => return self.act_on_queue(Action::Next, cx),
            Action::PreviousChange => return self.act_on_queue(Action::Previous, cx),
            Action::Files => {
                let unit = self.entry().map(|entry| cx.session.items()[entry.members[0]].unit.id);
                self.outline.by_file = !self.outline.by_file;
                self.relist(cx);
                unit.inspect(|id| _ = self.select(&Kind::Unit(*id), cx));
            }
            Action::Jump => return Ok(Reaction::open(finding::jump(cx))),
            Action::Filter => return Ok(Reaction::open(finding::filter(cx))),
            Action::Cancel if cx.choices.needle.is_some() => cx.choices.needle = None,
            Action::Cancel if self.visit.is_some() => return Ok(Effect::Act(Action::Back).into()),
            Action::Cancel => cx.choices.filter = Filter::Everything,
            _ => return Ok(Reaction::Pass),
        }
        Ok(Reaction::Handled)
    }

    /// Starts on the colours of what is read next, so that it appears with them.
    fn look_ahead(&self, cx: &mut Context) {
        let Some(next) = self.entries.get(self.list.cursor() + 1) else { return };
        let item = &cx.session.items()[next.members[0]];
        let (comparison, unit) = (comparison_of(item, cx), &item.unit);
        let firsts = [unit.removed().first(), unit.added().first()]
            .map(|it| it.copied().unwrap_or(unit.line()));
        for (excerpt, line) in [&comparison.old, &comparison.new].into_iter().zip(firsts) {
            excerpt.iter().for_each(|excerpt| cx.workshop.want_colours(excerpt, line, Need::Soon));
        }
    }
}

impl View for Changes {
    fn title(&self) -> &'static str {
        "Changes"
    }

    fn arrange(&mut self, area: Rect, cx: &mut Context) {
        self.catch_up(cx);
        self.had_finished = cx.session.progress().is_some_and(|(reviewed, all)| reviewed == all);
        self.area = area;
        let Choices { side_by_side: two_columns, zoomed, .. } = cx.choices;
        let claims = Claims { tall_list: self.outline.by_file, two_columns, zoomed };
        self.panes = Panes::with(claims, area, self.entries.len());
        let entry_height = if self.outline.by_file { 1 } else { self.panes.entry_height() };
        self.list.arrange(self.panes.list, self.entries.len(), entry_height);
        self.show(cx);
        let detail = self.panes.detail;
        let height =
            if self.code.location().is_some() { (detail.height / 3).max(1) } else { detail.height };
        let entry = self.entry().filter(|_| self.visit.is_none());
        self.summary = entry
            .map(|it| entries::summary(it, detail.width.into(), height.into(), cx))
            .unwrap_or_default();
        self.code.arrange(split_top(detail, self.summary.len() as u16).1, cx);
        if cx.session.examined().is_some() {
            self.look_ahead(cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        if self.entries.is_empty() && self.visit.is_none() {
            return canvas.notice(self.area, &guidance::empty_notice(cx));
        }
        let height = self.list.entry_height();
        self.list.draw(canvas, &cx.theme, |at, width| {
            entries::lines(&self.entries[at], height, width, cx)
        });
        self.panes.draw(canvas, &cx.theme);
        canvas.lines(self.panes.detail, &self.summary);
        self.code.draw(canvas, cx);
    }

    fn shown(&mut self) {
        self.code.shown();
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Outcome {
        self.catch_up(cx);
        self.show(cx);
        let outcome = match action {
            Action::Advance if self.visit.take().is_some() => Ok(Reaction::Handled),
            Action::Advance => self.advance(cx),
            Action::Next if cx.choices.needle.is_some() => self.search(true, cx),
            Action::PreviousMatch => self.search(false, cx),
            Action::ToggleMark if self.is_on_heading() => {
                let items = cx.session.items();
                let (ids, done) = self
                    .entry()
                    .map(|it| (it.ids(items), it.is_reviewed(items)))
                    .unwrap_or_default();
                cx.session.set_reviewed(&ids, !done);
                Ok(Reaction::Handled)
            }
            _ => match self.code.act(action, cx)? {
                Reaction::Pass => self.act_on_queue(action, cx),
                reaction => Ok(reaction),
            },
        };
        if !matches!(outcome, Ok(Reaction::Pass)) {
            self.begin_reading(cx);
        }
        outcome
    }

    fn mouse(&mut self, mouse: MouseEvent, cx: &mut Context) -> Outcome {
        self.begin_reading(cx);
        let before = self.list.cursor();
        if !self.list.mouse(mouse) {
            return Ok(self.code.mouse(mouse).into());
        }
        self.visit = None;
        if before == self.list.cursor() {
            self.act_on_queue(Action::Open, cx)
        } else {
            Ok(Reaction::Handled)
        }
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let mut hints = self.queue_hints(cx);
        hints.extend(self.code.hints(cx));
        let steps_to_a_unit = cx.choices.needle.is_none() && !self.code.is_selecting();
        if steps_to_a_unit && !self.had_finished && self.entries.len() > 1 {
            hints.push(Hint::action(Action::Next, "skip"));
        }
        hints
    }

    fn describe(&self, cx: &Context) -> Option<String> {
        match self.entry().map(|entry| &entry.kind) {
            Some(Kind::Directory(path)) if self.visit.is_none() => {
                Some(format!("the changes in {path}"))
            }
            _ => self.code.describe(cx),
        }
    }

    fn location(&self, _cx: &Context) -> Option<Location> {
        self.code.location()
    }

    fn go_to(&mut self, location: Location, cx: &mut Context) {
        self.catch_up(cx);
        self.begin_reading(cx);
        match location.subject {
            Subject::Place(..) | Subject::File(_) if cx.session.examined().is_none() => {
                self.awaited = Some(location)
            }
            _ => self.visit_location(location, cx),
        }
    }
}
