//! The Changes view: the queue of units beside the diff of the one under the cursor.

mod entries;
mod finding;
mod guidance;
mod place;
mod queue;
mod reading;
mod summary;
mod tree;

use crossterm::event::MouseEvent;
use ratatui::layout::Rect;

use self::place::Listed;
use self::queue::{Entry, Queue};
use self::reading::Heard;
use self::tree::Kind;
use super::View;
use crate::tui::actions::Action;
use crate::tui::code::{CodePane, Location, Subject};
use crate::tui::context::Context;
use crate::tui::direction::Direction;
use crate::tui::filter::Filter;
use crate::tui::paint::{Canvas, Styled, split_top};
use crate::tui::reaction::{Effect, Outcome, Reaction};
use crate::tui::widgets::{Hint, List, Needs, Panes};

#[derive(Default)]
pub struct ChangesView {
    queue: Queue,
    listed: Listed,
    list: List,
    code: CodePane,
    /// Code that is shown in place of the entry under the cursor, such as a call site.
    visit: Option<Subject>,
    /// Where to go once the analysis is complete.
    awaited: Option<Location>,
    /// The round in which the user last did anything here.
    active_in: Option<usize>,
    /// Everything was reviewed when this view was last on screen.
    had_finished: bool,
    heard: Heard,
    area: Rect,
    panes: Panes,
    summary: Vec<Styled>,
}

impl ChangesView {
    fn entry(&self) -> Option<Entry<'_>> {
        self.queue.get(self.list.cursor())
    }

    /// The heading under the cursor, if that is what is being shown.
    fn heading(&self) -> Option<Entry<'_>> {
        self.entry().filter(|entry| entry.is_heading() && self.visit.is_none())
    }

    fn toggle_heading(&mut self, at: usize) {
        self.queue.toggle(at);
        self.select_entry(at);
    }

    fn unfold(&mut self) {
        if self.entry().is_some_and(|entry| entry.is_heading() && !entry.is_open) {
            self.toggle_heading(self.list.cursor());
        }
    }

    /// Closes the heading under the cursor, or else the one that the cursor is in.
    fn fold(&mut self) {
        let Some(here) = self.entry() else { return };
        let is_target = |at: &usize| {
            let entry = self.queue.get(*at);
            entry.is_some_and(|it| it.is_open && (it.kind == here.kind || it.depth < here.depth))
        };
        if let Some(at) = (0..=self.list.cursor()).rfind(is_target) {
            self.toggle_heading(at);
        }
    }

    fn switch_tree(&mut self, cx: &mut Context) {
        let unit = self.entry().map(|entry| entry.first(cx).unit.id);
        self.queue.switch_tree();
        if let Some(unit) = unit {
            self.select(&Kind::Unit(unit), cx);
        }
    }

    fn step(&mut self, action: Action) {
        self.visit = None;
        self.list.act(action);
    }

    fn act_on_queue(&mut self, action: Action, cx: &mut Context) -> Reaction {
        match action {
            Action::Next | Action::NextChange => self.step(Action::Next),
            Action::Previous | Action::PreviousChange => self.step(Action::Previous),
            Action::Down | Action::Up => return Reaction::handled_if(self.list.act(action)),
            Action::Left => self.fold(),
            Action::Right => self.unfold(),
            Action::Open if self.heading().is_some() => self.toggle_heading(self.list.cursor()),
            Action::Files => self.switch_tree(cx),
            Action::Jump => return Reaction::open(finding::jump(cx)),
            Action::Filter => return Reaction::open(finding::filter(cx)),
            Action::Cancel if cx.choices.needle.is_some() => cx.choices.needle = None,
            Action::Cancel if self.visit.is_some() => return Effect::Act(Action::Back).into(),
            Action::Cancel => cx.choices.filter = Filter::Everything,
            _ => return Reaction::Pass,
        }
        Reaction::Handled
    }

    fn arrange_list(&mut self, area: Rect, cx: &Context) {
        let needs = Needs {
            entries: self.queue.len(),
            tall_list: self.queue.is_by_file(),
            no_list: cx.choices.list_is_hidden,
            two_columns: cx.choices.side_by_side,
        };
        self.panes = Panes::new(area, needs);
        let has_captions = self.has_captions();
        let height =
            |at| if has_captions && entries::needs_caption(at, &self.queue, cx) { 2 } else { 1 };
        self.list.arrange(self.panes.list, self.queue.len(), height);
    }

    /// Whether an entry may have a second row.
    fn has_captions(&self) -> bool {
        self.panes.entry_height() > 1 && !self.queue.is_by_file()
    }

    /// A summary has a third of the rows, or all of them if there is no code to show with it.
    fn arrange_detail(&mut self, cx: &mut Context) {
        let detail = self.panes.detail;
        let has_code = self.code.location().is_some();
        let rows = if has_code { (detail.height / 3).max(1) } else { detail.height };
        let summary = |entry| summary::lines(entry, detail.width.into(), rows.into(), cx);
        self.summary = self.heading().map(summary).unwrap_or_default();
        let (_, code) = split_top(detail, self.summary.len() as u16);
        self.code.arrange(code, cx);
    }
}

impl View for ChangesView {
    fn shown_by(&self) -> Action {
        Action::ShowChanges
    }

    fn arrange(&mut self, area: Rect, cx: &mut Context) {
        self.catch_up(cx);
        self.had_finished = cx.progress.is_complete();
        self.area = area;
        self.arrange_list(area, cx);
        self.show(cx);
        self.arrange_detail(cx);
        self.look_ahead(cx);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        if self.queue.is_empty() && self.visit.is_none() {
            return canvas.notice(self.area, &guidance::empty_notice(cx));
        }
        self.list.draw(canvas, &cx.theme, |at, width| {
            self.queue.get(at).map(|entry| entries::lines(entry, width, cx)).unwrap_or_default()
        });
        self.panes.draw(canvas, &cx.theme);
        canvas.lines(self.panes.detail, &self.summary);
        self.code.draw(canvas, cx);
    }

    fn shown(&mut self, cx: &Context) {
        self.code.shown();
        for comment in self.code.notes_in_view().filter_map(|key| key.comment(cx)) {
            self.heard.add(comment);
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Outcome {
        self.catch_up(cx);
        self.show(cx);
        let outcome = match action {
            Action::Advance => Ok(self.advance(cx)),
            Action::Next if cx.choices.needle.is_some() => self.search(Direction::Forward, cx),
            Action::PreviousMatch => self.search(Direction::Backward, cx),
            Action::ToggleMark if let Some(heading) = self.heading() => {
                cx.session.set_reviewed(&heading.ids(cx), !heading.is_reviewed(cx));
                Ok(Reaction::Handled)
            }
            _ => match self.code.act(action, cx)? {
                Reaction::Pass => Ok(self.act_on_queue(action, cx)),
                reaction => Ok(reaction),
            },
        };
        if !matches!(outcome, Ok(Reaction::Pass)) {
            self.begin_reading(cx);
        }
        outcome
    }

    /// A click on the entry that is already selected folds or unfolds it.
    fn mouse(&mut self, mouse: MouseEvent, cx: &mut Context) -> Outcome {
        self.begin_reading(cx);
        let before = self.list.cursor();
        if !self.list.mouse(mouse) {
            return Ok(Reaction::handled_if(self.code.mouse(mouse)));
        }
        self.visit = None;
        let is_again = before == self.list.cursor();
        Ok(if is_again { self.act_on_queue(Action::Open, cx) } else { Reaction::Handled })
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let mut hints = self.queue_hints(cx);
        hints.extend(self.code.hints(cx));
        let steps_to_a_unit = cx.choices.needle.is_none() && !self.code.is_selecting();
        if steps_to_a_unit && !self.had_finished && self.queue.len() > 1 {
            hints.push(Hint::action(Action::Next, "skip"));
        }
        hints
    }

    fn describe(&self, cx: &Context) -> Option<String> {
        match self.heading().map(|heading| heading.kind) {
            Some(Kind::Directory(path)) => Some(format!("the changes in {path}")),
            _ => self.code.describe(cx),
        }
    }

    fn location(&self) -> Option<Location> {
        self.code.location()
    }

    fn go_to(&mut self, location: Location, cx: &mut Context) {
        self.catch_up(cx);
        self.begin_reading(cx);
        match location.subject {
            Subject::Place(..) | Subject::File(_) if cx.session.examined().is_none() => {
                self.awaited = Some(location);
            }
            _ => self.visit_location(location, cx),
        }
    }
}
