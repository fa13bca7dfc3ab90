//! A unit's contract before and after, and the code that relies on it, as places to visit.

mod rows;

use std::sync::Arc;

use crossterm::event::{KeyEvent, MouseEvent};
use ratatui::layout::Rect;

use self::rows::{Row, Writer};
use crate::app::Examined;
use crate::domain::impact::Place;
use crate::domain::unit::Unit;
use crate::tui::actions::Action;
use crate::tui::code::{Location, naming};
use crate::tui::context::Context;
use crate::tui::diff::Line;
use crate::tui::direction::Direction;
use crate::tui::jobs::Job;
use crate::tui::layers::{Dialog, Layer, is_escape};
use crate::tui::paint::{Canvas, Styled, centred, inset};
use crate::tui::reaction::{Effect, Outcome, Reaction};
use crate::tui::widgets::{Hint, List};

/// Room for the usual answer, so that the box does not grow as it comes in.
const FEWEST_ROWS: usize = 14;

pub struct Impact {
    title: Styled,
    rows: Vec<Row>,
    /// What is still to come, in the order of its rows.
    awaited: Vec<Job<Vec<Row>>>,
    list: List,
    area: Rect,
}

impl Impact {
    pub fn new(unit: &Arc<Unit>, examined: &Arc<Examined>, cx: &Context) -> Self {
        let job = |write: fn(Writer, &Unit) -> Vec<Row>| {
            let width = Dialog::room(cx.screen).saturating_sub(2);
            let writer = Writer::new(examined.clone(), cx.theme.clone(), width);
            let unit = unit.clone();
            Job::start(&cx.waker, move || write(writer, &unit))
        };
        Self {
            title: Styled::new("Impact of ", cx.theme.text)
                .then(&naming::name(unit, &cx.theme))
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
        let location =
            self.place().map(|it| Location::of_line(&it.path, Line::in_new(it.line), cx));
        location.map_or(Reaction::Handled, |location| Effect::GoTo(location).into())
    }

    /// Steps to the next place, or by one row where there is none, so that all can be scrolled to.
    fn step(&mut self, action: Action) -> bool {
        let direction = match action {
            Action::Down | Action::Next => Direction::Forward,
            Action::Up | Action::Previous => Direction::Backward,
            _ => return self.list.act(action),
        };
        let is_place = |at: usize| self.rows.get(at).is_some_and(|row| row.place.is_some());
        self.list.step_to(direction, is_place) || self.list.act(action)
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
        self.list.arrange(inset(self.area), length, |_| 1);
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
