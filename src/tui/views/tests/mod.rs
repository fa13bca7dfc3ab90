//! The Tests view: which tests reach the change, what their reports say, and a run of them.

mod banner;
mod entries;
mod run;

use crossterm::event::MouseEvent;
use ratatui::layout::{Position, Rect};

use self::entries::Entry;
use self::run::{Launched, Run};
use super::View;
use super::annotated::{Annotated, Derived, Paragraph};
use crate::app::session::{Spot, Update};
use crate::app::test_map::TestMap;
use crate::app::test_reports::Reports;
use crate::domain::error::Error;
use crate::testing::command::TestCommand;
use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::direction::Direction;
use crate::tui::paint::{Canvas, Styled};
use crate::tui::reaction::{Outcome, Reaction};
use crate::tui::widgets::{Hint, wheel};

#[derive(Default)]
pub struct TestsView {
    /// Worked out only while the view is in sight.
    map: Derived<TestMap>,
    reports: Derived<Reports>,
    launched: Launched,
    run: Option<Run>,
    entries: Vec<Entry>,
    banner: Vec<Styled>,
    layout: Annotated,
}

impl TestsView {
    fn selected(&self) -> Option<&Entry> {
        self.entries.get(self.layout.list.cursor())
    }

    fn selected_run(&self) -> Option<&Run> {
        self.run.as_ref().filter(|_| matches!(self.selected(), Some(Entry::Run)))
    }

    fn is_running(&self) -> bool {
        self.launched.borrow().is_some()
            || self.run.as_ref().is_some_and(|run| run.outcome.is_none())
    }

    fn relist(&mut self, cx: &Context) {
        let none = Reports::default();
        let (map, reports) = (self.map.get(), self.reports.get().unwrap_or(&none));
        let run = self.run.iter().map(|_| Entry::Run);
        self.entries = run.chain(entries::list(map, reports)).collect();
        self.banner = banner::lines(map, reports, cx);
    }

    /// Runs the linked tests for that action, and else all of them.
    fn launch(&mut self, action: Action, cx: &mut Context) -> Outcome {
        if self.is_running() {
            let cancel = format!("{} cancels that run", cx.key(Action::CancelRun));
            return Err(Error::new("the tests are running already").hint(cancel));
        }
        let only = match self.map.get() {
            _ if action != Action::RunLinkedTests => None,
            Some(map) => {
                map.caveat().iter().for_each(|caveat| cx.warn(caveat));
                Some(map.places())
            }
            None => return Err(Error::new("the linked tests are not known yet")),
        };
        let command = TestCommand::new(
            &cx.session.config().tests,
            cx.session.workspace().jail.root(),
            only.as_deref(),
        )?;
        Ok(run::launch(command, self.launched.clone(), cx))
    }

    fn complaint(&self, cx: &Context) -> Option<(Spot, String)> {
        match self.selected_run() {
            Some(run) => Some((Spot::Review, run.complaint()?)),
            None => Some(entries::complaint(self.selected()?.failure()?, cx)),
        }
    }

    fn comment_on_failure(&self, cx: &mut Context) -> Outcome {
        let Some((spot, text)) = self.complaint(cx) else { return Ok(Reaction::Pass) };
        let comments = &cx.session.review().comments;
        let id = match comments.iter().find(|it| !it.resolved && it.text == text.trim_end()) {
            Some(known) => known.id.clone(),
            None => cx.session.comment(spot, &text)?,
        };
        cx.say(format!("This failure is comment {id}. {} sends it.", cx.key(Action::Send)));
        Ok(Reaction::Handled)
    }

    /// The failures count as one heading, so that they can be passed with one key.
    fn go_to_heading(&mut self, direction: Direction) {
        let is_heading = |at: usize| match self.entries.get(..=at) {
            Some([.., Entry::Failure(_), Entry::Failure(_)]) => false,
            Some([.., entry]) => entry.is_heading(),
            _ => false,
        };
        self.layout.list.step_to(direction, is_heading);
    }

    /// False unless the output of a run is shown.
    fn scroll_output(&mut self, lines_back: isize) -> bool {
        let is_shown = self.selected_run().is_some();
        if is_shown && let Some(run) = &mut self.run {
            run.scroll(lines_back);
        }
        is_shown
    }

    fn follow_run(&mut self, cx: &mut Context) {
        if let Some(run) = self.launched.take() {
            self.run = Some(run);
            self.relist(cx);
            self.layout.list.select(0);
        }
        if let Some(run) = &mut self.run
            && run.poll()
        {
            let words = Styled::new("The test run ", cx.theme.text).then(&run.status(&cx.theme));
            cx.messages.add(words);
            self.reports.outdate();
        }
    }

    fn follow_reports(&mut self, cx: &mut Context) {
        let request = cx.session.request().clone();
        if !self
            .reports
            .keep_up(cx, move |workspace, examined| workspace.reports(&request, examined))
        {
            return;
        }
        cx.uncovered.clear();
        if let Some(reports) = self.reports.get() {
            cx.uncovered = reports.coverage.missed();
            reports.faults.iter().chain(&reports.warnings).for_each(|problem| cx.warn(problem));
        }
        self.relist(cx);
    }

    fn run_card(&self, run: &Run, cx: &Context) -> Vec<Paragraph> {
        let (theme, width) = (&cx.theme, usize::from(self.layout.panes.detail.width));
        let title = Styled::new(&run.command, theme.strong)
            .spread(&run.status(theme), width.saturating_sub(2));
        let error = run.outcome.as_ref().and_then(|outcome| outcome.as_ref().err());
        let error = error.map(|error| Styled::new(error.to_string(), theme.danger));
        [title].into_iter().chain(error).map(Paragraph::new).collect()
    }
}

impl View for TestsView {
    fn shown_by(&self) -> Action {
        Action::ShowTests
    }

    fn count(&self, _cx: &Context) -> usize {
        self.entries.iter().filter(|entry| matches!(entry, Entry::Failure(_))).count()
    }

    fn update(&mut self, _update: &Update, cx: &mut Context) {
        self.poll(cx);
    }

    fn poll(&mut self, cx: &mut Context) {
        self.follow_run(cx);
        self.follow_reports(cx);
    }

    fn arrange(&mut self, area: Rect, cx: &mut Context) {
        if self.map.keep_up(cx, |_, examined| examined.test_map()) {
            self.relist(cx);
        }
        self.layout.arrange_list(area, &self.banner, self.entries.len(), 1, cx);
        let card = match self.selected_run() {
            Some(run) => self.run_card(run, cx),
            None => self.selected().map(|entry| entry.card(&cx.theme)).unwrap_or_default(),
        };
        let location = self.selected().and_then(|entry| entry.location(cx));
        self.layout.arrange_detail(card, location, cx);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        let (theme, output) = (&cx.theme, self.layout.below_card());
        if let Some(run) = self.selected_run() {
            canvas.lines(output, &run.rows(output.width.into(), output.height.into(), theme));
        }
        if self.entries.is_empty() {
            return canvas
                .notice(self.layout.area, &banner::empty_notice(self.map.get(), &self.banner, cx));
        }
        self.layout.draw(canvas, cx, |at, width| match (&self.entries[at], &self.run) {
            (Entry::Run, Some(run)) => {
                vec![Styled::new("Test run", theme.strong).spread(&run.status(theme), width)]
            }
            (entry, _) => vec![entry.line(width, theme)],
        });
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Outcome {
        let page = self.layout.below_card().height.max(2) as isize - 1;
        match action {
            Action::RunLinkedTests | Action::RunAllTests => {
                return self.launch(action, cx);
            }
            Action::CancelRun => self.run.iter().for_each(Run::cancel),
            Action::CommentFailure => return self.comment_on_failure(cx),
            Action::Refresh => {
                self.reports.outdate();
                self.poll(cx);
                return Ok(Reaction::Pass);
            }
            Action::PageUp if self.scroll_output(page) => {}
            Action::PageDown if self.scroll_output(-page) => {}
            Action::Next => self.go_to_heading(Direction::Forward),
            Action::Previous => self.go_to_heading(Direction::Backward),
            Action::Advance => {
                self.layout.list.act(Action::Down);
            }
            Action::Down | Action::Up | Action::Top | Action::Bottom => {
                self.layout.list.act(action);
            }
            Action::Open => return Ok(self.layout.open("Test")),
            _ => return self.layout.code.act(action, cx),
        }
        Ok(Reaction::Handled)
    }

    fn mouse(&mut self, mouse: MouseEvent, _cx: &mut Context) -> Outcome {
        let on_detail = self.layout.panes.detail.contains(Position::new(mouse.column, mouse.row));
        match wheel(mouse) {
            Some(lines) if on_detail && self.scroll_output(-lines) => Ok(Reaction::Handled),
            _ => Ok(self.layout.mouse(mouse)),
        }
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let hint = Hint::action;
        let mut hints = Vec::from_iter(
            self.complaint(cx).map(|_| hint(Action::CommentFailure, "make it a comment")),
        );
        if self.is_running() {
            hints.push(hint(Action::CancelRun, "cancel the run"));
        } else {
            hints.extend([
                hint(Action::RunLinkedTests, "run linked"),
                hint(Action::RunAllTests, "run all"),
            ]);
        }
        hints.extend(self.selected_run().map(|_| hint(Action::PageUp, "scroll back")));
        hints.push(hint(Action::Ask, "ask agent"));
        hints
    }

    fn describe(&self, cx: &Context) -> Option<String> {
        self.layout.code.describe(cx).or_else(|| Some("the tests of this change".to_owned()))
    }
}
