//! The rows of the Flow view: the unfolded part of a tour, then the changes that it leaves out.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::agent::tour::{Link, Stop, Tour, Visit};
use crate::domain::text::{SafeText, count, sanitize_code};
use crate::domain::unit::{Unit, UnitKind};
use crate::review::standing::Item;
use crate::tui::code::{Location, Subject, title};
use crate::tui::context::Context;
use crate::tui::paint::Styled;
use crate::tui::views::annotated::{self, Remark};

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
        let unit = self.unit(row)?;
        cx.session.items().iter().find(|item| item.unit.id == unit.id)
    }

    pub fn location(&self, row: Row) -> Option<Location> {
        match self.visit(row) {
            Some((_, stop)) => Some(annotated::location(&stop.target, stop.unit.as_deref())),
            None => Some(Subject::Unit(self.unit(row)?.id).into()),
        }
    }

    fn visit(&self, row: Row) -> Option<(&Visit, &Stop)> {
        let Row::Visit(at) = row else { return None };
        self.tour.visits.get(at).map(|visit| (visit, &self.tour.stops[visit.stop]))
    }

    pub fn unit(&self, row: Row) -> Option<&Arc<Unit>> {
        match row {
            Row::Omitted(at) => self.omitted.get(at),
            _ => self.visit(row)?.1.unit.as_ref(),
        }
    }

    pub fn banner(&self, cx: &Context) -> Styled {
        let theme = &cx.theme;
        let Some(title) = &self.title else {
            return Styled::new("Klaub's own paths", theme.strong)
                .with(" from the call graph", theme.muted);
        };
        let title = Styled::new(&**title, theme.strong).cut(usize::from(cx.screen.width) / 2);
        let legend = Styled::new("   → ", theme.good)
            .with("confirmed  ", theme.muted)
            .with("? ", theme.warning);
        Styled::new("agent: ", theme.agent)
            .then(&title)
            .then(&legend)
            .with("unconfirmed", theme.muted)
    }

    pub fn line(&self, row: Row, is_folded: bool, width: usize, cx: &Context) -> Styled {
        let theme = &cx.theme;
        let badge = self.item(row, cx).map(|item| title::badge(item, cx)).unwrap_or_default();
        let lead = badge.pad(3 + (self.depth(row).saturating_sub(1) * 2).min(width / 3));
        let (words, aside) = match (self.visit(row), self.unit(row)) {
            (Some((visit, stop)), _) => {
                let link = match visit.link {
                    Link::Start => Styled::default(),
                    Link::Confirmed => Styled::new("→ ", theme.good),
                    Link::Unconfirmed => Styled::new("? ", theme.warning),
                };
                let style =
                    if visit.again || stop.unit.is_none() { theme.muted } else { theme.text };
                (link.with(&*stop.title, style), if visit.again { "↺ again" } else { "" })
            }
            (None, Some(unit)) => {
                let file =
                    (unit.kind != UnitKind::File).then(|| sanitize_code(unit.path.file_name()));
                let file = format!("  {}", file.unwrap_or_default());
                (title::name(unit, theme).with(file, theme.faint), "")
            }
            (None, None) => {
                let what = if self.title.is_some() { "Left out" } else { "On no path" };
                (
                    Styled::new(
                        format!("{what}: {}", count(self.omitted.len(), "unit")),
                        theme.warning,
                    ),
                    "",
                )
            }
        };
        lead.then(&words)
            .spread(&Styled::new(if is_folded { "▸ folded" } else { aside }, theme.accent), width)
    }

    pub fn card(&self, row: Row, cx: &Context) -> Vec<Remark> {
        let theme = &cx.theme;
        let klaub = |words: String, tone| {
            Remark::labelled("Klaub", theme.accent, &Styled::new(words, tone))
        };
        let Some((visit, stop)) = self.visit(row) else {
            let words = match self.title {
                Some(_) => "Changed, but in no step of the agent's flow.",
                None => "Changed, but on no chain of sure calls.",
            };
            return vec![klaub(words.to_owned(), theme.muted)];
        };
        if self.title.is_none() {
            return Vec::new();
        }
        let said = |label, text: &str, style| {
            Remark::labelled(label, theme.agent, &Styled::new(text, style))
        };
        let detail = stop.detail.as_ref().map(|detail| said("", detail, theme.text));
        let link = self.caller(row).map(|caller| match visit.link {
            Link::Unconfirmed => {
                klaub(format!("found no call from {caller} to this."), theme.warning)
            }
            _ => klaub(format!("confirms that {caller} calls this."), theme.good),
        });
        [said("agent", &stop.title, theme.strong)].into_iter().chain(detail).chain(link).collect()
    }

    /// The code of the step that a row hangs under.
    fn caller(&self, row: Row) -> Option<String> {
        let Row::Visit(at) = row else { return None };
        let above = self.tour.visits.get(..at)?.iter().rfind(|it| it.depth < self.depth(row))?;
        let place = &self.tour.stops[above.stop].target.place;
        Some(if place.symbol.is_empty() { place.path.to_string() } else { place.symbol.clone() })
    }
}
