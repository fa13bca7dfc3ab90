//! A unit's contract before and after, and the code that relies on it, as a list of places to visit.

use std::collections::HashMap;
use std::sync::Arc;

use crossterm::event::{KeyEvent, MouseEvent};
use ratatui::layout::Rect;

use crate::app::Examined;
use crate::domain::impact::{CallPath, CallSite, Confidence, Place, Reach, Term};
use crate::domain::path::RepoPath;
use crate::domain::source::Source;
use crate::domain::text::{count, sanitize_code};
use crate::domain::unit::{Side, Unit};
use crate::tui::actions::Action;
use crate::tui::code::{Location, title};
use crate::tui::context::{Context, Job};
use crate::tui::layers::{Dialog, Layer, is_escape};
use crate::tui::paint::{Canvas, Styled, centred, inset};
use crate::tui::reaction::{Effect, Outcome, Reaction};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Hint, List};

const QUOTED_BYTES: usize = 300;
/// Room for the usual answer, so that the box does not grow as it comes in.
const FEWEST_ROWS: usize = 14;
const ASPECT_WIDTH: usize = 14;

pub struct Impact {
    title: Styled,
    rows: Vec<Row>,
    /// What is still to come, in the order of its rows.
    awaited: Vec<Job<Vec<Row>>>,
    list: List,
    area: Rect,
}

#[derive(Default)]
struct Row {
    text: Styled,
    aside: Styled,
    place: Option<Place>,
}

impl Impact {
    pub fn new(unit: &Arc<Unit>, examined: &Arc<Examined>, cx: &Context) -> Self {
        let job = |write: fn(&mut Writer, &Unit)| {
            let (unit, examined, theme) = (unit.clone(), examined.clone(), cx.theme.clone());
            let width = Dialog::room(cx.screen).saturating_sub(2);
            cx.spawn(move || {
                let mut writer =
                    Writer { examined, theme, width, sources: HashMap::new(), rows: Vec::new() };
                write(&mut writer, &unit);
                writer.rows
            })
        };
        Self {
            title: Styled::new("Impact of ", cx.theme.text)
                .then(&title::name(unit, &cx.theme))
                .on(cx.theme.strong),
            rows: Vec::new(),
            awaited: vec![job(Writer::contract_and_callers), job(Writer::reach)],
            list: List::default(),
            area: Rect::default(),
        }
    }

    fn place(&self) -> Option<&Place> {
        self.rows.get(self.list.cursor())?.place.as_ref()
    }

    fn visit(&self, cx: &Context) -> Reaction {
        let location = self.place().map(|it| Location::of_line(&it.path, (Side::New, it.line), cx));
        location.map_or(Reaction::Handled, |location| Effect::GoTo(location).into())
    }

    /// Steps to the next place, or by one row where there is none, so that all can be scrolled to.
    fn step(&mut self, action: Action) -> bool {
        let (cursor, is_place) = (self.list.cursor(), |at: &usize| self.rows[*at].place.is_some());
        let place = match action {
            Action::Down | Action::Next => (cursor + 1..self.rows.len()).find(is_place),
            Action::Up | Action::Previous => (0..cursor).rfind(is_place),
            _ => None,
        };
        place.map(|at| self.list.select(at)).is_some() || self.list.act(action)
    }
}

impl Layer for Impact {
    fn arrange(&mut self, area: Rect, cx: &mut Context) {
        while let Some(rows) = self.awaited.first().and_then(Job::take) {
            self.awaited.remove(0);
            self.rows.extend(rows);
            self.list.set_length(self.rows.len());
            if self.list.cursor() == 0 {
                self.list.select(self.rows.iter().position(|row| row.place.is_some()).unwrap_or(0));
            }
        }
        let length = self.rows.len() + usize::from(!self.awaited.is_empty());
        self.area = centred(area, Dialog::room(cx.screen) + 4, length.max(FEWEST_ROWS) + 2);
        self.list.arrange(inset(self.area), length, 1);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        canvas.frame(self.area, &self.title, cx.theme.accent);
        self.list.draw(canvas, &cx.theme, |index, width| match self.rows.get(index) {
            Some(row) => {
                vec![row.text.clone().spread(&row.aside.clone().cut_start(width / 2), width)]
            }
            None => vec![Styled::new("Following the calls…", cx.theme.muted)],
        });
    }

    fn key(&mut self, key: KeyEvent, cx: &mut Context) -> Outcome {
        let reaction = cx.keymap.actions(key).into_iter().find_map(|action| match action {
            Action::Open => Some(self.visit(cx)),
            Action::Quit | Action::Impact => Some(Reaction::Close),
            _ => self.step(action).then_some(Reaction::Handled),
        });
        Ok(if is_escape(key) { Reaction::Close } else { reaction.unwrap_or(Reaction::Handled) })
    }

    fn mouse(&mut self, mouse: MouseEvent, cx: &mut Context) -> Outcome {
        Ok(if self.list.mouse(mouse) { self.visit(cx) } else { Reaction::Handled })
    }

    fn hints(&self, _cx: &Context) -> Vec<Hint> {
        let visit = self.place().map(|_| Hint::action(Action::Open, "go there"));
        visit
            .into_iter()
            .chain([Hint::action(Action::Down, "next"), Hint::key("esc", "close")])
            .collect()
    }
}

/// Makes the rows, off the reader's thread, since it reads the files that they quote.
struct Writer {
    examined: Arc<Examined>,
    theme: Theme,
    width: usize,
    sources: HashMap<RepoPath, Option<Arc<Source>>>,
    rows: Vec<Row>,
}

impl Writer {
    fn contract_and_callers(&mut self, unit: &Unit) {
        let terms = self.examined.contract(unit);
        self.section("Contract", &terms, "nothing that others rely on", Self::term);
        self.section("Callers", &unit.callers, "none found", Self::caller);
        if unit.callers_left_out > 0 {
            self.remark(&format!(
                "and {} not listed",
                count(unit.callers_left_out, "possible caller")
            ));
        }
    }

    fn reach(&mut self, unit: &Unit) {
        let Reach { callees, entry_points, tests, cut_short } =
            self.examined.reach(&[unit]).pop().unwrap_or_default();
        self.section("Reached from", &entry_points, "no entry point found", Self::call_path);
        self.section("Tests", &tests, "no test found that reaches it", Self::call_path);
        self.section("Calls", &callees, "nothing else in this project", |writer, place| {
            writer.place(
                Styled::new("  ", writer.theme.text).with(&place.symbol, writer.theme.text),
                place,
            );
        });
        if cut_short {
            self.remark("The search stopped at its limit, so there may be more.");
        }
    }

    fn section<T>(
        &mut self,
        heading: &str,
        entries: &[T],
        if_none: &str,
        write: fn(&mut Self, &T),
    ) {
        if heading != "Contract" {
            self.text(Styled::default());
        }
        let none = if entries.is_empty() { format!("  {if_none}") } else { String::new() };
        self.text(Styled::new(heading, self.theme.key).with(none, self.theme.muted));
        entries.iter().for_each(|entry| write(self, entry));
    }

    fn term(&mut self, Term { aspect, before, after }: &Term) {
        let versions = match before == after {
            true => vec![("  ", after, self.theme.text)],
            false => vec![("- ", before, self.theme.danger), ("+ ", after, self.theme.good)],
        };
        let mut label = Styled::new(format!("  {aspect}"), self.theme.muted);
        for (sign, text, style) in versions {
            let Some(text) = text else { continue };
            let line = std::mem::take(&mut label)
                .pad(ASPECT_WIDTH)
                .with(sign, style)
                .with(&*sanitize_code(text.as_bytes()), style);
            line.wrap_hanging(self.width, (ASPECT_WIDTH + 2).min(self.width / 2))
                .into_iter()
                .for_each(|it| self.text(it));
        }
    }

    fn caller(&mut self, call: &CallSite) {
        let (word, style) = match call.confidence {
            _ if call.broken => ("broken", self.theme.danger),
            Confidence::Sure => ("sure", self.theme.good),
            Confidence::Possible => ("possible", self.theme.muted),
        };
        let Place { path, line, .. } = &call.place;
        let source = self.sources.entry(path.clone()).or_insert_with(|| self.examined.source(path));
        let code = source.as_ref().map_or(&[][..], |source| source.line(*line)).trim_ascii();
        let code = sanitize_code(&code[..code.len().min(QUOTED_BYTES)]);
        self.place(
            Styled::new(format!("  {word:9}"), style).with(&*code, self.theme.text),
            &call.place,
        );
    }

    fn call_path(&mut self, path: &CallPath) {
        let steps = path
            .calls
            .iter()
            .map(|call| &call.symbol)
            .filter(|it| !it.is_empty() && **it != path.origin);
        let start = Styled::new(format!("  {}", path.origin), self.theme.text);
        let text =
            steps.fold(start, |text, step| text.with(format!(" → {step}"), self.theme.muted));
        match path.calls.first() {
            Some(place) => self.place(text, place),
            None => self.text(text),
        }
    }

    fn place(&mut self, text: Styled, place: &Place) {
        let aside = Styled::new(format!("{}:{}", place.path, place.line), self.theme.muted);
        self.rows.push(Row { text, aside, place: Some(place.clone()) });
    }

    fn remark(&mut self, words: &str) {
        self.text(Styled::new(format!("  {words}"), self.theme.muted));
    }

    fn text(&mut self, text: Styled) {
        self.rows.push(Row { text, ..Row::default() });
    }
}
