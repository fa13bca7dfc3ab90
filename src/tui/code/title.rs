//! How a unit is named and summed up, above its code and in lists.

use super::subject::Resolved;
use crate::domain::path::RepoPath;
use crate::domain::text::{count, sanitize_code};
use crate::domain::unit::{Priority, Unit, UnitKind};
use crate::review::standing::{Item, State};
use crate::tui::context::Context;
use crate::tui::paint::Styled;
use crate::tui::theme::Theme;

pub(super) fn lines(
    resolved: &Resolved,
    whole_file: bool,
    continues: bool,
    width: usize,
    cx: &Context,
) -> Vec<Styled> {
    let (theme, room) = (&cx.theme, width.saturating_sub(2));
    let item = resolved.item.and_then(|index| cx.session.items().get(index));
    let units =
        resolved.items.iter().filter_map(|index| Some(&*cx.session.items().get(*index)?.unit));
    let (place, right, facts) = match item {
        Some(item) => {
            let change = Styled::new(item.unit.change.word(), theme.muted).with(" ", theme.text);
            (place(&item.unit, theme), change.then(&sizes([&*item.unit], theme)), facts(item, cx))
        }
        None => {
            let fact = match resolved.items.len() {
                0 => "not part of this change".to_owned(),
                units => format!("all changes in this file, {}", count(units, "unit")),
            };
            (
                path(&resolved.path, theme).on(theme.strong),
                sizes(units, theme),
                vec![Styled::new(fact, theme.muted)],
            )
        }
    };
    let right = if room > right.width() * 3 { right } else { Styled::default() };
    let place = place.cut_start(room.saturating_sub(right.width() + 1));
    let dot = Styled::new(" · ", theme.faint);
    let modes =
        [(whole_file, "whole file"), (continues, "↓ more")].into_iter().filter(|(on, _)| *on);
    let modes = Styled::join(modes.map(|(_, words)| Styled::new(words, theme.accent)), &dot);
    let lines = [place.spread(&right, room), Styled::join(facts, &dot).spread(&modes, room)];
    lines.iter().map(|line| line.indented(1)).collect()
}

/// `billing/cart.py › Cart.total`
fn place(unit: &Unit, theme: &Theme) -> Styled {
    match is_named_for_its_file(unit) {
        true => path(&unit.path, theme).on(theme.strong),
        false => path(&unit.path, theme)
            .on(theme.muted)
            .with(" › ", theme.faint)
            .then(&name(unit, theme).on(theme.strong)),
    }
}

pub fn path(path: &RepoPath, theme: &Theme) -> Styled {
    Styled::new(&*path.safe(), theme.text)
}

/// With its old name, if it had another.
pub fn name(unit: &Unit, theme: &Theme) -> Styled {
    if is_named_for_its_file(unit) {
        return Styled::new(&*sanitize_code(unit.path.file_name()), theme.text);
    }
    let names = unit.old_name.iter().chain([&unit.name]);
    let names = names.map(|name| Styled::new(&*sanitize_code(name.as_bytes()), theme.text));
    Styled::join(names, &Styled::new(" → ", theme.text))
}

fn is_named_for_its_file(unit: &Unit) -> bool {
    unit.kind == UnitKind::File
}

/// `+9 −2`
pub fn sizes<'a>(units: impl IntoIterator<Item = &'a Unit>, theme: &Theme) -> Styled {
    let sum = |(added, removed), unit: &Unit| {
        (added + unit.added().len(), removed + unit.removed().len())
    };
    let (added, removed) = units.into_iter().fold((0, 0), sum);
    let parts = [(added, '+', theme.good), (removed, '−', theme.danger)].into_iter();
    let parts = parts.filter(|(lines, ..)| *lines > 0);
    let parts = parts.map(|(lines, sign, style)| Styled::new(format!("{sign}{lines}"), style));
    Styled::join(parts, &Styled::new(" ", theme.text))
}

/// Two cells: a tick once it is reviewed, and its priority until then.
pub fn badge(item: &Item, cx: &Context) -> Styled {
    badge_of(item.state, cx.session.examined().map(|_| item.unit.priority), &cx.theme)
}

/// There is no priority until the analysis is complete.
pub fn badge_of(state: State, priority: Option<Priority>, theme: &Theme) -> Styled {
    match (state, priority) {
        (State::Reviewed, _) => Styled::new("✓ ", theme.good),
        (_, None) => Styled::new("· ", theme.muted),
        (_, Some(priority)) => Styled::new(priority.to_string(), theme.priority(priority)),
    }
}

fn facts(item: &Item, cx: &Context) -> Vec<Styled> {
    let (theme, unit) = (&cx.theme, &item.unit);
    let standing = match (item.state, &item.since) {
        (State::Reviewed, _) => Styled::new("✓ reviewed", theme.good),
        (_, Some(_)) if cx.choices.all_changes => Styled::new("all changes", theme.warning),
        (_, Some(_)) => Styled::new("since you looked", theme.warning),
        (State::Changed, None) => {
            Styled::new("changed since you looked; showing all of it", theme.warning)
        }
        (State::Unreviewed, None) => Styled::default(),
    };
    let mut facts = vec![standing];
    facts.extend(item.unrequested.then(|| Styled::new("no comment asked for this", theme.danger)));
    facts.extend(unit.old_path.iter().map(|old| Styled::new(format!("from {old}"), theme.muted)));
    let reasons = unit.reasons.iter().filter(|reason| reason.short != unit.name);
    facts.extend(reasons.map(|reason| Styled::new(&reason.short, theme.text)));
    let callers = unit.sure_callers().count();
    if callers > 0 && !unit.reasons.iter().any(|reason| reason.short.contains("caller")) {
        facts.push(Styled::new(count(callers, "caller"), theme.muted));
    }
    facts
}
