//! How an entry of the queue reads in the list, and the page that sums up a folded group.

use itertools::Itertools;

use super::queue::{Entry, Kind};
use crate::domain::text::{count, sanitize_code};
use crate::domain::unit::{Group, Priority, Unit, UnitKind};
use crate::review::standing::{Item, State};
use crate::tui::actions::Action;
use crate::tui::code::title;
use crate::tui::context::Context;
use crate::tui::paint::Styled;
use crate::tui::theme::Theme;
use crate::tui::widgets::caption;

/// From this width, one row has room for a name, a reason and a path.
const ROOMY_FROM: usize = 56;
const SIZE_WIDTH: usize = 10;

/// The first line, and the second if the list has room for it.
pub fn lines(entry: &Entry, height: usize, width: usize, cx: &Context) -> Vec<Styled> {
    let (theme, items) = (&cx.theme, cx.session.items());
    let item = &items[entry.members[0]];
    let is_unit = matches!(entry.kind, Kind::Unit(_));
    let Parts { badge, name, size, reason, place } =
        if is_unit { unit(item, cx) } else { heading(entry, cx) };
    let urgent = item.state == State::Changed || item.unit.priority <= Priority::P1;
    let is_roomy = height == 1 && width >= ROOMY_FROM;
    let lead = badge.indented(entry.depth * 2).with(" ", theme.text);
    let end = if is_roomy { width * 2 / 5 } else { width.saturating_sub(size.width()) };
    let (indent, room) = (lead.width(), end.saturating_sub(lead.width() + 1));
    // A path and a dotted name say most at their end, and a sentence at its start.
    let is_sentence = name.as_str().contains(' ') && item.unit.old_name.is_none();
    let name = if is_sentence { name.cut(room) } else { name.cut_start(room) };
    let name = lead.then(&name.on(if entry.is_reviewed(items) { theme.muted } else { theme.text }));
    if is_roomy {
        let middle = caption(reason, urgent, place, width - end - SIZE_WIDTH);
        return vec![name.pad(end).then(&middle).spread(&size, width)];
    }
    vec![name.spread(&size, width), caption(reason.indented(indent), urgent, place, width)]
}

struct Parts {
    badge: Styled,
    name: Styled,
    size: Styled,
    reason: Styled,
    place: Styled,
}

fn unit(item: &Item, cx: &Context) -> Parts {
    let (theme, unit) = (&cx.theme, &item.unit);
    let reason = match item.state {
        State::Reviewed => Styled::default(),
        _ if item.unrequested => Styled::new("not asked for", theme.danger),
        State::Changed => Styled::new("changed since you looked", theme.warning),
        State::Unreviewed => {
            let style = match unit.introduced().next() {
                _ if unit.priority == Priority::P0 => theme.danger,
                Some(_) => theme.warning,
                None => theme.muted,
            };
            let reason = unit.reasons.iter().find(|reason| reason.short != unit.name);
            Styled::new(reason.map_or(unit.change.word(), |it| &it.short), style)
        }
    };
    let here = cx.session.threads().iter().filter(|it| it.place.path.as_ref() == Some(&unit.path));
    let has_comment = here.filter(|it| !it.comment.resolved).any(|thread| thread.concerns(unit));
    let size = Styled::new(if has_comment { "● " } else { "" }, theme.accent)
        .then(&title::sizes([&**unit], theme));
    let (name, place) = name_and_place(unit, theme);
    Parts { badge: title::badge(item, cx), name, size, reason, place }
}

/// Where a unit's own name says little, its file's goes before it, so that it is never lost.
fn name_and_place(unit: &Unit, theme: &Theme) -> (Styled, Styled) {
    let name = title::name(unit, theme);
    let (name, place) = match unit.kind {
        UnitKind::File => (name, unit.path.directory().as_ref()),
        UnitKind::Imports | UnitKind::Statements => {
            let file = title::path(&unit.path, theme).file_name();
            (file.then(&name.indented(1).on(theme.muted)), unit.path.directory().as_ref())
        }
        _ => (name, unit.path.as_bytes()),
    };
    let slash = if place.is_empty() || place == unit.path.as_bytes() { "" } else { "/" };
    (name, Styled::new(&*sanitize_code(place), theme.faint).with(slash, theme.faint))
}

fn heading(entry: &Entry, cx: &Context) -> Parts {
    let (theme, items) = (&cx.theme, cx.session.items());
    let arrow = Styled::new(if entry.is_open { "▾" } else { "▸" }, theme.accent);
    let badge = arrow.with(if entry.is_reviewed(items) { "✓" } else { " " }, theme.good);
    let (name, size) = match &entry.kind {
        Kind::Group(group) => (
            Styled::new(group.title(), theme.text),
            Styled::new(amount(group, entry, items), theme.muted),
        ),
        Kind::Directory(path) => (Styled::new(format!("{path}/"), theme.strong), Styled::default()),
        _ => {
            let name = sanitize_code(items[entry.members[0]].unit.path.file_name());
            (Styled::new(&*name, theme.text), title::sizes(units(entry, items), theme))
        }
    };
    let reason = match entry.kind {
        Kind::Group(_) => title::sizes(units(entry, items), theme),
        _ => Styled::default(),
    };
    Parts { badge, name, size, reason, place: Styled::default() }
}

fn units<'a>(entry: &'a Entry, items: &'a [Item]) -> impl Iterator<Item = &'a Unit> {
    entry.members.iter().map(|index| &*items[*index].unit)
}

fn amount(group: &Group, entry: &Entry, items: &[Item]) -> String {
    match group {
        Group::Repeated(_) => count(entry.members.len(), "place"),
        Group::Generated | Group::Lock => {
            count(units(entry, items).map(|unit| &unit.path).dedup().count(), "file")
        }
        Group::Moved | Group::Format => count(entry.members.len(), "unit"),
    }
}

/// What a group or a directory holds, in at most `height` lines.
pub fn summary(entry: &Entry, width: usize, height: usize, cx: &Context) -> Vec<Styled> {
    let (theme, items) = (&cx.theme, cx.session.items());
    let (name, meaning) = match &entry.kind {
        Kind::Group(group) => {
            (format!("{}: {}", group.title(), amount(group, entry, items)), meaning(group))
        }
        Kind::Directory(path) => (format!("{path}/"), "What has changed here."),
        Kind::Unit(_) | Kind::File(_) => return Vec::new(),
    };
    let room = width.saturating_sub(2);
    let head = Styled::new(name, theme.strong).with(format!("  {meaning}"), theme.muted);
    let mut lines = vec![head.cut(room)];
    let fits = if entry.members.len() < height { height } else { height.saturating_sub(2) };
    lines.extend(entry.members.iter().take(fits).map(|index| {
        let item = &items[*index];
        let (name, place) = name_and_place(&item.unit, theme);
        let name = title::badge(item, cx).with(" ", theme.text).then(&name);
        name.spread(&place.cut_start(room / 2), room)
    }));
    if let more @ 1.. = entry.members.len().saturating_sub(fits) {
        let unfold = if entry.is_open {
            String::new()
        } else {
            format!("; {} lists them", cx.keymap.label(Action::Open))
        };
        lines.push(Styled::new(format!("   and {more} more{unfold}"), theme.muted));
    }
    lines.iter().take(height).map(|line| line.indented(1)).collect()
}

fn meaning(group: &Group) -> &'static str {
    match group {
        Group::Repeated(_) => "The same edit in each.",
        Group::Moved => "The same code, in another place.",
        Group::Format => "The same tokens, laid out anew.",
        Group::Generated => "Written by a tool.",
        Group::Lock => "Written by a package manager.",
    }
}
