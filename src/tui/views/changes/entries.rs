//! How an entry of the queue reads in the list.

use itertools::Itertools;

use super::queue::{Entry, Queue};
use super::tree::Kind;
use crate::domain::text::{count, sanitize_code};
use crate::domain::unit::{Group, Priority, Unit, UnitKind};
use crate::review::standing::{Item, State};
use crate::tui::catalogue::Size;
use crate::tui::code::naming;
use crate::tui::context::Context;
use crate::tui::paint::Styled;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Keep, caption};

/// From this width, one row has room for a name, a reason and a path.
const ROOMY_FROM: usize = 56;
const SIZE_WIDTH: usize = 10;

struct Parts {
    badge: Styled,
    name: Styled,
    size: Styled,
    reason: Styled,
    place: Styled,
}

/// One line if there is room for it all, and else a second one with the reason and the path.
pub fn lines(entry: Entry<'_>, width: usize, cx: &Context) -> Vec<Styled> {
    let (theme, item) = (&cx.theme, entry.first(cx));
    let Parts { badge, name, size, reason, place } =
        if entry.is_heading() { heading(entry, cx) } else { unit(item, cx) };
    let is_roomy = width >= ROOMY_FROM;
    let lead = badge.indented(entry.depth * 2).with(" ", theme.text);
    let indent = lead.width();
    let name_end = if is_roomy { width * 2 / 5 } else { width.saturating_sub(size.width()) };
    let room = name_end.saturating_sub(indent + 1);
    let name = match entry.kind {
        Kind::Unit(_) => naming::fit(name, &item.unit, room),
        Kind::Group(_) => name.cut(room),
        Kind::Directory(_) | Kind::File(_) => name.cut_start(room),
    };
    let name = lead.then(&name.on(if entry.is_reviewed(cx) { theme.muted } else { theme.text }));
    let is_urgent = item.state == State::Changed || item.unit.priority <= Priority::P1;
    let keep = if is_urgent { Keep::Remark } else { Keep::File };
    if is_roomy {
        let middle = caption(reason, place, keep, width - name_end - SIZE_WIDTH);
        return vec![name.pad(name_end).then(&middle).spread(&size, width)];
    }
    vec![name.spread(&size, width), caption(reason.indented(indent), place, keep, width)]
}

/// False where the second line would say nothing worth its row: under what was read in an earlier
/// round, and where it would repeat that of the entry above for something minor.
pub fn needs_caption(at: usize, queue: &Queue, cx: &Context) -> bool {
    let unit_at = |at| queue.get(at).filter(|entry| !entry.is_heading()).map(|it| it.first(cx));
    let Some(item) = unit_at(at) else { return true };
    let is_reviewed = item.state == State::Reviewed;
    if is_reviewed && queue.was_done_before(&item.unit) {
        return false;
    }
    let is_minor = is_reviewed || item.unit.priority == Priority::P3;
    let is_alike = |above: &Item| {
        above.unit.path == item.unit.path && reason(above, &cx.theme) == reason(item, &cx.theme)
    };
    !(is_minor && at.checked_sub(1).and_then(unit_at).is_some_and(is_alike))
}

fn unit(item: &Item, cx: &Context) -> Parts {
    let (theme, unit) = (&cx.theme, &item.unit);
    let here = cx.session.threads().iter().filter(|it| it.place.path.as_ref() == Some(&unit.path));
    let has_comment = here.filter(|it| !it.comment.resolved).any(|thread| thread.concerns(unit));
    let dot = Styled::new(if has_comment { "●" } else { "" }, theme.accent);
    let size = naming::size(naming::size_of(item, cx), theme);
    let (name, place) = name_and_place(unit, theme);
    Parts {
        badge: naming::badge(item, cx),
        name,
        size: Styled::join([dot, size], &Styled::blank(1)),
        reason: reason(item, theme),
        place,
    }
}

/// Why it is still to be read.
fn reason(item: &Item, theme: &Theme) -> Styled {
    let unit = &item.unit;
    match item.state {
        State::Reviewed => Styled::default(),
        _ if item.unrequested => Styled::new("not asked for", theme.danger),
        State::Changed => Styled::new("changed since you looked", theme.warning),
        State::Unreviewed => {
            let style = match unit.introduced().next() {
                _ if unit.priority == Priority::P0 => theme.danger,
                Some(_) => theme.warning,
                None => theme.muted,
            };
            let reason = naming::reasons(unit).next();
            Styled::new(reason.map_or(unit.change.word(), |it| &it.short), style)
        }
    }
}

/// Where a unit's own name says little, its file's goes before it, so that it is never lost.
pub fn name_and_place(unit: &Unit, theme: &Theme) -> (Styled, Styled) {
    let (name, path) = (naming::name(unit, theme), naming::path(&unit.path, theme));
    let directory = || {
        let directory = sanitize_code(unit.path.directory());
        let slash = if directory.is_empty() { "" } else { "/" };
        Styled::new(format!("{directory}{slash}"), theme.faint)
    };
    match unit.kind {
        UnitKind::File => (name, directory()),
        UnitKind::Imports | UnitKind::Statements => {
            (path.file_name().then(&name.indented(1).on(theme.muted)), directory())
        }
        _ => (name, path.on(theme.faint)),
    }
}

fn heading(entry: Entry<'_>, cx: &Context) -> Parts {
    let theme = &cx.theme;
    let arrow = Styled::new(if entry.is_open { "▾" } else { "▸" }, theme.accent);
    let badge = arrow.with(if entry.is_reviewed(cx) { "✓" } else { " " }, theme.good);
    let size = || naming::size(entry.items(cx).map(|item| Size::of_unit(&item.unit)).sum(), theme);
    let none = Styled::default;
    let (name, size, reason) = match entry.kind {
        Kind::Group(group) => {
            let amount = Styled::new(amount(group, entry, cx), theme.muted);
            (Styled::new(group.title(), theme.text), amount, size())
        }
        Kind::Directory(path) => (Styled::new(format!("{path}/"), theme.strong), none(), none()),
        Kind::File(_) | Kind::Unit(_) => {
            (naming::path(&entry.first(cx).unit.path, theme).file_name(), size(), none())
        }
    };
    Parts { badge, name, size, reason, place: none() }
}

/// "19 places", "2 files"
pub fn amount(group: &Group, entry: Entry<'_>, cx: &Context) -> String {
    match group {
        Group::Repeated(_) => count(entry.members.len(), "place"),
        Group::Generated | Group::Lock => {
            count(entry.items(cx).map(|item| &item.unit.path).dedup().count(), "file")
        }
        Group::Moved | Group::Format => count(entry.members.len(), "unit"),
    }
}
