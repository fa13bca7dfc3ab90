//! The ways to a unit other than reading on: by search, by name, and by filtering the queue.

use std::sync::Arc;

use itertools::Itertools;

use super::queue::Filter;
use super::{Changes, Kind};
use crate::domain::error::Error;
use crate::tui::code::{Subject, comparison_of, title};
use crate::tui::context::Context;
use crate::tui::diff::stretches;
use crate::tui::layers::{Choice, Picker, Prompt};
use crate::tui::paint::Styled;
use crate::tui::reaction::{Effect, Outcome, Reaction};

impl Changes {
    /// Goes to the next or previous match, on through the queue and round again.
    pub(super) fn search(&mut self, forward: bool, cx: &mut Context) -> Outcome {
        let Some(needle) = cx.choices.needle.clone() else { return Ok(Reaction::Pass) };
        if self.code.find_next(forward, cx) {
            return Ok(Reaction::Handled);
        }
        let items = cx.session.items();
        let leaves = self.entries.iter().filter(|entry| !entry.is_open);
        let mut order =
            leaves.flat_map(|entry| &entry.members).map(|index| &items[*index]).collect_vec();
        if !forward {
            order.reverse();
        }
        let shown = self.code.item(cx).map(|item| item.unit.id);
        let after =
            order.iter().position(|item| Some(item.unit.id) == shown).map_or(0, |at| at + 1);
        order.rotate_left(after);
        let found = order.into_iter().find(|item| {
            let comparison = comparison_of(item, cx);
            comparison
                .new
                .iter()
                .chain(&comparison.old)
                .flat_map(stretches)
                .any(|text| needle.is_in(text))
        });
        let Some(id) = found.map(|item| item.unit.id) else {
            cx.choices.needle = None;
            return Err(Error::new(format!("no listed unit has {:?}", needle.text)));
        };
        self.select(&Kind::Unit(id), cx);
        self.code.find_first(forward, cx);
        Ok(Reaction::Handled)
    }
}

pub fn jump(cx: &Context) -> Picker {
    let (theme, is_ranked) = (cx.theme.clone(), cx.session.examined().is_some());
    let units: Arc<[_]> = cx.session.items().iter().map(|it| (it.unit.clone(), it.state)).collect();
    let listed = units.clone();
    let choice = move |index: usize| {
        let (unit, state) = &listed[index];
        let badge = title::badge_of(*state, is_ranked.then_some(unit.priority), &theme);
        let name = badge.with(" ", theme.text).then(&title::name(unit, &theme));
        Choice::new(name, title::path(&unit.path, &theme).on(theme.muted))
    };
    Picker::of_many("Jump to a unit", units.len(), choice, move |index, _| {
        Ok(Effect::GoTo(Subject::Unit(units[index].0.id).into()).into())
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
