//! The Tests view: which tests reach the change, what their reports say, and a run of them.

mod entries;
mod run;

use crossterm::event::MouseEvent;
use ratatui::layout::{Position, Rect};

use self::entries::Entry;
use self::run::{Launched, Run};
use super::View;
use super::annotated::{self, Annotated, Derived, Remark};
use crate::app::session::{Spot, Update};
use crate::app::test_map::TestMap;
use crate::app::test_reports::Reports;
use crate::domain::error::Error;
use crate::domain::text::count;
use crate::testing::command::TestCommand;
use crate::tui::actions::Action;
use crate::tui::context::Context;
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
        self.banner = banner(map, reports, cx);
    }

    fn launch(&mut self, linked: bool, cx: &Context) -> Outcome {
        if self.is_running() {
            let cancel = format!("{} cancels that run", cx.keymap.label(Action::CancelRun));
            return Err(Error::new("the tests are running already").hint(cancel));
        }
        let places = || {
            self.map
                .get()
                .map(TestMap::places)
                .ok_or(Error::new("the linked tests are not known yet"))
        };
        let only = linked.then(places).transpose()?;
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
        cx.say(format!(
            "This failure is comment {id}. {} sends it.",
            cx.keymap.label(Action::Send)
        ));
        Ok(Reaction::Handled)
    }

    /// The failures count as one heading, so that they can be passed with one key.
    fn go_to_heading(&mut self, forward: bool) {
        let is_heading = |at: &usize| match &self.entries[..=*at] {
            [.., Entry::Failure(_), Entry::Failure(_)] => false,
            entries => entries.last().is_some_and(Entry::is_heading),
        };
        let here = self.layout.list.cursor();
        let next = match forward {
            true => (here + 1..self.entries.len()).find(is_heading),
            false => (0..here.min(self.entries.len())).rfind(is_heading),
        };
        next.inspect(|at| self.layout.list.select(*at));
    }

    /// False unless the output of a run is shown.
    fn scroll_output(&mut self, lines_back: isize) -> bool {
        let is_shown = self.selected_run().is_some();
        self.run.iter_mut().filter(|_| is_shown).for_each(|run| run.scroll(lines_back));
        is_shown
    }

    fn run_card(&self, run: &Run, cx: &Context) -> Vec<Remark> {
        let (theme, width) = (&cx.theme, usize::from(self.layout.panes.detail.width));
        let title = Styled::new(&run.command, theme.strong)
            .spread(&run.status(theme), width.saturating_sub(2));
        let error = run.outcome.as_ref().and_then(|outcome| outcome.as_ref().err());
        let error = error.map(|error| Styled::new(error.to_string(), theme.danger));
        [title].into_iter().chain(error).map(Remark::new).collect()
    }
}

impl View for TestsView {
    fn title(&self) -> &'static str {
        "Tests"
    }

    fn count(&self, _cx: &Context) -> Option<usize> {
        let failures = self.entries.iter().filter(|entry| matches!(entry, Entry::Failure(_)));
        Some(failures.count()).filter(|count| *count > 0)
    }

    fn update(&mut self, _update: &Update, cx: &mut Context) {
        self.poll(cx);
    }

    fn poll(&mut self, cx: &mut Context) {
        if let Some(run) = self.launched.take() {
            self.run = Some(run);
            self.relist(cx);
            self.layout.list.select(0);
        }
        if let Some(run) = &mut self.run
            && run.poll()
        {
            cx.messages
                .push(Styled::new("The test run ", cx.theme.text).then(&run.status(&cx.theme)));
            self.reports.outdate();
        }
        let request = cx.session.request().clone();
        if self
            .reports
            .keep_up(cx, move |workspace, examined| workspace.reports(&request, examined))
        {
            cx.uncovered = self.reports.get().map(|it| it.coverage.missed()).unwrap_or_default();
            self.reports
                .get()
                .iter()
                .flat_map(|it| it.faults.iter().chain(&it.warnings))
                .for_each(|it| cx.warn(it));
            self.relist(cx);
        }
    }

    fn arrange(&mut self, area: Rect, cx: &mut Context) {
        if self.map.keep_up(cx, |_, examined| examined.test_map()) {
            self.relist(cx);
        }
        self.layout.arrange_list(area, &self.banner, self.entries.len(), false, cx);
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
                .notice(self.layout.area, &emptiness(self.map.get().is_some(), &self.banner, cx));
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
                return self.launch(action == Action::RunLinkedTests, cx);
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
            Action::Next | Action::Previous => self.go_to_heading(action == Action::Next),
            Action::Advance => _ = self.layout.list.act(Action::Down),
            Action::Down | Action::Up | Action::Top | Action::Bottom => {
                _ = self.layout.list.act(action)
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
        let hints = [
            (self.complaint(cx).is_some(), Action::CommentFailure, "make it a comment"),
            (self.is_running(), Action::CancelRun, "cancel the run"),
            (!self.is_running(), Action::RunLinkedTests, "run linked"),
            (!self.is_running(), Action::RunAllTests, "run all"),
            (self.selected_run().is_some(), Action::PageUp, "scroll back"),
            (true, Action::Ask, "ask agent"),
        ];
        annotated::hints(hints)
    }

    fn describe(&self, cx: &Context) -> Option<String> {
        self.layout.code.describe(cx).or_else(|| Some("the tests of this change".to_owned()))
    }
}

fn banner(map: Option<&TestMap>, reports: &Reports, cx: &Context) -> Vec<Styled> {
    let (theme, request) = (&cx.theme, cx.session.request());
    let reach = map.map_or("looking for tests…".to_owned(), |map| {
        let code = map.units.iter().filter(|it| !it.unit.in_tests);
        let reached = code.clone().filter(|it| it.is_reached()).count();
        let untraced =
            (map.untraced > 0).then(|| format!(" ({} more not looked at)", map.untraced));
        format!(
            "tests reach {reached} of {}{}",
            count(code.count(), "unit"),
            untraced.unwrap_or_default()
        )
    });
    let results = Styled::new(
        reports.tally(),
        if reports.failures().next().is_some() { theme.danger } else { theme.good },
    );
    let unnamed = request.results.is_empty() && request.coverage.is_empty();
    let advice =
        Styled::new(if unnamed { "--results and --coverage add reports" } else { "" }, theme.muted);
    let summary = Styled::join(
        [Styled::new(reach, theme.strong), results, advice],
        &Styled::new(" · ", theme.faint),
    );
    let problems = reports.faults.iter().chain(&reports.warnings);
    [summary]
        .into_iter()
        .chain(problems.map(|it| Styled::new(format!("! {it}"), theme.warning)))
        .collect()
}

fn emptiness(is_known: bool, banner: &[Styled], cx: &Context) -> Vec<Styled> {
    let theme = &cx.theme;
    if !is_known {
        return vec![Styled::new("Looking for the tests that reach the change…", theme.muted)];
    }
    let advice = format!(
        "{} runs the command under [tests] in .klaub.toml.",
        cx.keymap.label(Action::RunAllTests)
    );
    let lines = [
        Styled::new("No function, type or test has changed.", theme.text),
        Styled::new(advice, theme.muted),
        Styled::default(),
    ];
    [&lines, banner].concat()
}
