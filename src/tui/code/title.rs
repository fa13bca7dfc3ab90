//! The two lines above a pane of code: what it is, and what is notable about it.

use super::naming;
use super::subject::{Resolved, since};
use crate::domain::diff::Comparison;
use crate::domain::path::RepoPath;
use crate::domain::text::count;
use crate::domain::unit::{Change, Unit, UnitKind};
use crate::review::standing::{Item, State};
use crate::tui::catalogue::Size;
use crate::tui::context::Context;
use crate::tui::paint::Styled;
use crate::tui::theme::Theme;

const SEPARATOR: &str = " › ";

/// `modes` say how the pane is showing it.
pub(super) fn lines<'a>(
    resolved: &Resolved,
    modes: impl Iterator<Item = &'a str>,
    width: usize,
    cx: &Context,
) -> Vec<Styled> {
    let (theme, room) = (&cx.theme, width.saturating_sub(2));
    let item = resolved.item(cx);
    let size = match item {
        Some(item) => change_and_size(item, cx),
        None => naming::size(resolved.units(cx).map(Size::of_unit).sum(), theme),
    };
    let size = if room > size.width() * 3 { size } else { Styled::default() };
    let left = room.saturating_sub(size.width() + 1);
    let place = match item {
        Some(item) if item.unit.kind != UnitKind::File => place(&item.unit, left, theme),
        _ => naming::path(&resolved.path, theme).on(theme.strong).cut_start(left),
    };
    let facts = item.map_or_else(|| vec![file_fact(resolved, theme)], |item| facts(item, cx));
    let dot = Styled::new(" · ", theme.faint);
    let modes = Styled::join(modes.map(|mode| Styled::new(mode, theme.accent)), &dot);
    let lines = [place.spread(&size, room), Styled::join(facts, &dot).spread(&modes, room)];
    lines.iter().map(|line| line.indented(1)).collect()
}

/// `billing/cart.py › Cart.total`. The directories give way first.
fn place(unit: &Unit, width: usize, theme: &Theme) -> Styled {
    let path = naming::path(&unit.path, theme).on(theme.muted);
    let name = naming::name(unit, theme).on(theme.strong);
    let room = width.saturating_sub(SEPARATOR.chars().count());
    let for_file = (path.file_name().width() + "…/".chars().count()).min(room / 2);
    let path = path.cut_start(room.saturating_sub(name.width()).max(for_file));
    let name = naming::fit(name, unit, room - path.width());
    path.with(SEPARATOR, theme.faint).then(&name)
}

/// `modified +1 −3`, of the diff that is shown.
fn change_and_size(item: &Item, cx: &Context) -> Styled {
    let change = match since(item, cx) {
        None => item.unit.change,
        Some(Comparison { old: None, .. }) => Change::Added,
        Some(Comparison { new: None, .. }) => Change::Removed,
        Some(_) => Change::Modified,
    };
    let size = naming::size(naming::size_of(item, cx), &cx.theme);
    Styled::join([Styled::new(change.word(), cx.theme.muted), size], &Styled::blank(1))
}

fn file_fact(resolved: &Resolved, theme: &Theme) -> Styled {
    let fact = match resolved.items.len() {
        0 => "not part of this change".to_owned(),
        units => format!("all changes in this file, {}", count(units, "unit")),
    };
    Styled::new(fact, theme.muted)
}

fn facts(item: &Item, cx: &Context) -> Vec<Styled> {
    let (theme, unit) = (&cx.theme, &item.unit);
    let standing = match (item.state, &item.since) {
        (State::Reviewed, _) => Styled::new("✓ reviewed", theme.good),
        (_, Some(_)) if cx.choices.all_changes => Styled::new("all changes", theme.warning),
        (_, Some(_)) => Styled::new("since you looked", theme.warning),
        (State::Changed, None) if let Some(path) = read_elsewhere(item, cx) => {
            Styled::new(format!("you read it in {path}"), theme.warning)
        }
        (State::Changed, None) => {
            Styled::new("changed since you looked; showing all of it", theme.warning)
        }
        (State::Unreviewed, None) => Styled::default(),
    };
    let mut facts = vec![standing];
    facts.extend(item.unrequested.then(|| Styled::new("no comment asked for this", theme.danger)));
    facts.extend(naming::reasons(unit).map(|reason| Styled::new(&reason.short, theme.text)));
    let is_new = |fact: &String| unit.reasons.iter().all(|reason| reason.short != *fact);
    facts.extend(asides(unit).filter(is_new).map(|fact| Styled::new(fact, theme.muted)));
    facts
}

/// The file that it was marked in, if that is not where it is now.
fn read_elsewhere<'a>(item: &Item, cx: &'a Context) -> Option<&'a RepoPath> {
    let mark = cx.session.review().marks.get(&item.mark?)?;
    Some(&mark.path).filter(|path| **path != item.unit.path)
}

/// Where it came from and who uses it, whether or not that decides its place in the queue.
fn asides(unit: &Unit) -> impl Iterator<Item = String> {
    let in_tests = unit.sure_callers().filter(|call| call.in_test).count();
    let elsewhere = unit.sure_callers().count() - in_tests;
    let users = |amount| (amount > 0).then(|| count(amount, unit.kind.user()));
    let origin = unit.old_path.as_ref().map(|old| format!("from {old}"));
    [origin, users(elsewhere), users(in_tests).map(|it| it + " in tests")].into_iter().flatten()
}
