//! The ways to a unit other than reading on: by search, by name, and by filtering the queue.

use itertools::Itertools;

use super::ChangesView;
use super::tree::Kind;
use crate::domain::error::Error;
use crate::tui::code::{Subject, comparison_of, naming};
use crate::tui::context::Context;
use crate::tui::direction::Direction;
use crate::tui::filter::Filter;
use crate::tui::layers::{Choice, Picker, Prompt};
use crate::tui::paint::Styled;
use crate::tui::reaction::{Effect, Outcome, Reaction};

impl ChangesView {
    /// Goes to the next or previous match, on through the queue and round again.
    pub(super) fn search(&mut self, direction: Direction, cx: &mut Context) -> Outcome {
        let Some(needle) = cx.choices.needle.clone() else { return Ok(Reaction::Pass) };
        if self.code.find_next(direction, cx) {
            return Ok(Reaction::Handled);
        }
        let (items, listed) = (cx.session.items(), self.queue.items());
        let shown = self.code.item(cx).and_then(|item| cx.session.index_of(item.unit.id));
        let order = match listed.iter().position(|index| Some(*index) == shown) {
            Some(here) => direction.around(here, listed.len()).collect_vec(),
            None => direction.across(listed.len()).collect_vec(),
        };
        let mut candidates = order.into_iter().map(|at| &items[listed[at]]);
        let found = candidates.find(|item| needle.is_in_either_side(&comparison_of(item, cx)));
        let Some(id) = found.map(|item| item.unit.id) else {
            cx.choices.needle = None;
            return Err(Error::new(format!("no listed unit has {:?}", needle.text)));
        };
        self.select(&Kind::Unit(id), cx);
        self.code.find_first(direction, cx);
        Ok(Reaction::Handled)
    }
}

pub fn jump(cx: &Context) -> Picker {
    let (theme, is_ranked) = (cx.theme.clone(), cx.session.examined().is_some());
    let states = cx.session.items().iter().map(|item| item.state).collect_vec();
    let (units, listed) = (cx.catalogue.units.clone(), cx.catalogue.units.clone());
    let choice = move |index: usize| {
        let unit = &listed[index];
        let badge = naming::badge_of(states[index], is_ranked.then_some(unit.priority), &theme);
        let name = badge.then(&naming::name(unit, &theme).indented(1));
        Choice::new(name, naming::path(&unit.path, &theme).on(theme.muted))
    };
    Picker::of_many("Jump to a unit", units.len(), choice, move |index, _| {
        Ok(Effect::GoTo(Subject::Unit(units[index].id).into()).into())
    })
}

pub fn filter(cx: &Context) -> Picker {
    let filters = [
        Filter::Unreviewed,
        Filter::Urgent,
        Filter::Findings,
        Filter::Path("…".into()),
        Filter::Everything,
    ];
    let choice = |filter: &Filter| {
        let admitted = cx.session.items().iter().filter(|item| filter.admits(item));
        let amount = if matches!(filter, Filter::Path(_)) {
            String::new()
        } else {
            admitted.count().to_string()
        };
        Choice::new(Styled::new(filter.words(), cx.theme.text), Styled::new(amount, cx.theme.muted))
    };
    let apply = |filter, cx: &mut Context| {
        cx.choices.filter = filter;
        Ok(Reaction::Handled)
    };
    let by_path =
        move |typed: &str, cx: &mut Context| apply(Filter::Path(typed.trim().to_lowercase()), cx);
    let choices = filters.iter().map(choice).collect();
    let pick = move |index: usize, cx: &mut Context| match filters[index].clone() {
        Filter::Path(_) => Ok(Reaction::open(Prompt::new("Paths that hold", by_path))),
        filter => apply(filter, cx),
    };
    Picker::new("Show only", choices, pick).or_typed("Taken as a part of a path", by_path)
}
