//! The rows of the Flow view: the unfolded part of a tour, then the changes that it leaves out.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::agent::tour::{Stop, Tour, Visit};
use crate::domain::text::SafeText;
use crate::domain::unit::Unit;
use crate::review::standing::Item;
use crate::tui::code::{Location, Subject};
use crate::tui::context::Context;
use crate::tui::views::annotated;

pub struct Route {
    /// None for Klaub's own paths.
    pub title: Option<SafeText>,
    pub tour: Tour,
    pub omitted: Vec<Arc<Unit>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Row {
    /// An index among the tour's visits.
    Visit(usize),
    /// The heading over the omitted units.
    Rest,
    Omitted(usize),
}

impl Route {
    pub fn new(title: Option<SafeText>, tour: Tour, units: &[Arc<Unit>]) -> Self {
        Self { title, omitted: tour.omitted(units), tour }
    }

    /// In ascending order.
    pub fn rows(&self, folded: &BTreeSet<Row>) -> Vec<Row> {
        let visits = (0..self.tour.visits.len()).map(Row::Visit);
        let rest = (!self.omitted.is_empty()).then_some(Row::Rest);
        let mut hidden_below = usize::MAX;
        let is_in_sight = |row: &Row| {
            let in_sight = self.depth(*row) <= hidden_below;
            if in_sight {
                hidden_below = if folded.contains(row) { self.depth(*row) } else { usize::MAX };
            }
            in_sight
        };
        visits
            .chain(rest)
            .chain((0..self.omitted.len()).map(Row::Omitted))
            .filter(is_in_sight)
            .collect()
    }

    pub fn depth(&self, row: Row) -> usize {
        self.visit(row).map_or(usize::from(row != Row::Rest), |(visit, _)| visit.depth)
    }

    pub fn has_children(&self, row: Row) -> bool {
        match row {
            Row::Visit(at) => {
                self.tour.visits.get(at + 1).is_some_and(|it| it.depth > self.depth(row))
            }
            other => other == Row::Rest,
        }
    }

    pub fn is_repeat(&self, row: Row) -> bool {
        self.visit(row).is_some_and(|(visit, _)| visit.again)
    }

    pub fn item<'a>(&self, row: Row, cx: &'a Context) -> Option<&'a Item> {
        cx.item(self.unit(row)?.id)
    }

    pub fn location(&self, row: Row) -> Option<Location> {
        match self.visit(row) {
            Some((_, stop)) => Some(annotated::location(&stop.target, stop.unit.as_deref())),
            None => Some(Subject::Unit(self.unit(row)?.id).into()),
        }
    }

    pub fn visit(&self, row: Row) -> Option<(&Visit, &Stop)> {
        let Row::Visit(at) = row else { return None };
        self.tour.visits.get(at).map(|visit| (visit, &self.tour.stops[visit.stop]))
    }

    pub fn unit(&self, row: Row) -> Option<&Arc<Unit>> {
        match row {
            Row::Omitted(at) => self.omitted.get(at),
            _ => self.visit(row)?.1.unit.as_ref(),
        }
    }
}
