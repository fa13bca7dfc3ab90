//! The Flow view: the change in the order that it runs, as the agent tells it or as Klaub finds it.

mod rows;
mod wording;

use std::collections::BTreeSet;

use crossterm::event::MouseEvent;
use ratatui::layout::Rect;

use self::rows::{Route, Row};
use super::View;
use super::annotated::{Annotated, Derived, document};
use crate::agent::document::Kind;
use crate::agent::flow::Flow;
use crate::agent::tour::Tour;
use crate::app::documents::Found;
use crate::app::session::Update;
use crate::app::{Examined, Workspace};
use crate::review::standing::State;
use crate::tui::actions::Action;
use crate::tui::code::{Location, Subject};
use crate::tui::context::Context;
use crate::tui::paint::Canvas;
use crate::tui::reaction::{Outcome, Reaction};
use crate::tui::widgets::Hint;

#[derive(Default)]
pub struct FlowView {
    found: Derived<Found<Route>>,
    /// Worked out only once the view is in sight with no document.
    own: Derived<Route>,
    folded: BTreeSet<Row>,
    rows: Vec<Row>,
    layout: Annotated,
}

fn agents_route(workspace: &Workspace, examined: &Examined) -> Found<Route> {
    workspace.document::<Flow>(None, examined).map(|flow| {
        Route::new(
            Some(flow.title.safe()),
            Tour::of_flow(&flow, examined.subject()),
            &examined.units,
        )
    })
}

impl FlowView {
    fn route(&self) -> Option<&Route> {
        match self.found.get()? {
            Found::Nothing => self.own.get(),
            found => found.accepted(),
        }
    }

    fn selected(&self) -> Option<(&Route, Row)> {
        self.route().zip(self.rows.get(self.layout.list.cursor()).copied())
    }

    fn relist(&mut self) {
        self.rows = self.route().map(|route| route.rows(&self.folded)).unwrap_or_default();
    }

    fn select(&mut self, row: Row) {
        self.layout.list.set_length(self.rows.len());
        self.layout.list.select(self.rows.partition_point(|known| *known < row));
    }

    fn is_open(&self, route: &Route, row: Row) -> bool {
        route.has_children(row) && !self.folded.contains(&row)
    }

    /// Folding a row with nothing to fold folds the one that it hangs under.
    fn fold(&mut self) {
        let Some((route, here)) = self.selected() else { return };
        let mut above = self.rows.iter().copied().take(self.layout.list.cursor());
        let parent = above.rfind(|row| route.depth(*row) < route.depth(here));
        let Some(row) = (if self.is_open(route, here) { Some(here) } else { parent }) else {
            return;
        };
        self.folded.insert(row);
        self.relist();
        self.select(row);
    }

    fn unfold(&mut self) {
        let Some((_, here)) = self.selected() else { return };
        self.folded.remove(&here);
        self.relist();
    }

    /// Shows what is unseen of the step; once all has been seen, marks it and goes to the next.
    fn advance(&mut self, cx: &mut Context) {
        let unread = self.layout.code.item(cx).filter(|item| item.state != State::Reviewed);
        if let Some(unit) = unread.map(|item| item.unit.id) {
            if self.layout.code.read_on() {
                return;
            }
            cx.session.set_reviewed(&[unit], true);
        }
        let Some((route, here)) = self.selected() else { return };
        let is_done =
            |row: Row| route.item(row, cx).is_some_and(|item| item.state == State::Reviewed);
        let is_due = |row: &Row| {
            *row > here && *row != Row::Rest && !route.is_repeat(*row) && !is_done(*row)
        };
        let Some(next) = route.rows(&BTreeSet::new()).into_iter().find(is_due) else {
            return cx.say("That was the end of the flow.");
        };
        self.reveal(next);
    }

    fn reveal(&mut self, row: Row) {
        if !self.rows.contains(&row) {
            self.folded.retain(|folded| *folded > row);
            self.relist();
        }
        self.select(row);
    }
}

impl View for FlowView {
    fn shown_by(&self) -> Action {
        Action::ShowFlow
    }

    fn count(&self, _cx: &Context) -> usize {
        self.found.get().and_then(Found::accepted).map_or(0, |route| route.tour.stops.len())
    }

    fn update(&mut self, update: &Update, cx: &mut Context) {
        if *update == Update::AgentFolder {
            self.found.outdate();
        }
        self.poll(cx);
    }

    fn poll(&mut self, cx: &mut Context) {
        // Folds name rows by their place, so they hold only while the tour keeps its shape.
        let shape = |view: &Self| view.route().map(|route| route.tour.visits.clone());
        let before = (!self.folded.is_empty()).then(|| shape(self));
        if self.found.keep_up(cx, agents_route) {
            if before.is_some_and(|before| before != shape(self)) {
                self.folded.clear();
            }
            self.relist();
        }
    }

    fn arrange(&mut self, area: Rect, cx: &mut Context) {
        let own_route = |_: &Workspace, it: &Examined| Route::new(None, it.own_tour(), &it.units);
        if matches!(self.found.get(), Some(Found::Nothing)) && self.own.keep_up(cx, own_route) {
            self.relist();
        }
        self.layout.area = area;
        let Some(banner) = self.route().map(|route| route.banner(cx)) else { return };
        self.layout.arrange_list(area, &[banner], self.rows.len(), 1, cx);
        let detail = self.selected().map(|(route, row)| (route.card(row, cx), route.location(row)));
        let (card, location) = detail.unwrap_or_default();
        self.layout.arrange_detail(card, location, cx);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        let Some((route, _)) = self.selected() else {
            let is_settled = |found: &&Found<Route>| {
                !matches!(found, Found::Nothing) || self.own.get().is_some()
            };
            let (found, empty) =
                (self.found.get().filter(is_settled), "There is no change to tour.");
            return document::draw_absence(Kind::Flow, found, empty, self.layout.area, canvas, cx);
        };
        self.layout.draw(canvas, cx, |at, width| {
            let row = self.rows.get(at).into_iter();
            row.map(|row| route.line(*row, self.folded.contains(row), width, cx)).collect()
        });
    }

    fn shown(&mut self, _cx: &Context) {
        if self.selected().is_some() {
            self.layout.code.shown();
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Outcome {
        if action == Action::AskForDocument {
            return Ok(document::ask(Kind::Flow, cx));
        }
        let Some((route, row)) = self.selected() else { return Ok(Reaction::Pass) };
        let is_open = self.is_open(route, row);
        match self.layout.code.act(action, cx)? {
            Reaction::Pass => {}
            reaction => return Ok(reaction),
        }
        match action {
            Action::Advance => self.advance(cx),
            Action::Open if let Some(card) = self.layout.whole_card("Step") => return Ok(card),
            Action::Open if is_open => self.fold(),
            Action::Left => self.fold(),
            Action::Open | Action::Right => self.unfold(),
            _ => return Ok(Reaction::handled_if(self.layout.list.act(action))),
        }
        Ok(Reaction::Handled)
    }

    fn mouse(&mut self, mouse: MouseEvent, _cx: &mut Context) -> Outcome {
        Ok(self.layout.mouse(mouse))
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let Some((route, row)) = self.selected() else { return vec![document::hint(Kind::Flow)] };
        let mut hints =
            vec![Hint::action(Action::Advance, "read on"), Hint::action(Action::Next, "next step")];
        hints.extend(route.title.is_none().then(|| document::hint(Kind::Flow)));
        if self.is_open(route, row) {
            hints.push(Hint::action(Action::Left, "fold"));
        } else if route.has_children(row) {
            hints.push(Hint::action(Action::Right, "unfold"));
        }
        hints.extend(self.layout.code.hints(cx));
        hints
    }

    fn describe(&self, cx: &Context) -> Option<String> {
        self.selected().and_then(|_| self.layout.code.describe(cx))
    }

    fn go_to(&mut self, location: Location, _cx: &mut Context) {
        let Some(route) = self.route() else { return };
        let is_there =
            |row: &Row| route.unit(*row).is_some_and(|it| Subject::Unit(it.id) == location.subject);
        if let Some(row) = route.rows(&BTreeSet::new()).into_iter().find(is_there) {
            self.reveal(row);
        }
    }
}
