//! How a unit is named and summed up, above its code and in lists.

use super::subject::since;
use crate::domain::path::RepoPath;
use crate::domain::text::sanitize_code;
use crate::domain::unit::{Priority, Reason, Unit, UnitKind};
use crate::review::standing::{Item, State};
use crate::tui::catalogue::Size;
use crate::tui::context::Context;
use crate::tui::paint::Styled;
use crate::tui::theme::Theme;

pub fn path(path: &RepoPath, theme: &Theme) -> Styled {
    Styled::new(&*path.safe(), theme.text)
}

/// With its old name, if it had another.
pub fn name(unit: &Unit, theme: &Theme) -> Styled {
    if unit.kind == UnitKind::File {
        return path(&unit.path, theme).file_name();
    }
    let names = unit.old_name.iter().chain([&unit.name]);
    let names = names.map(|name| Styled::new(&*sanitize_code(name.as_bytes()), theme.text));
    Styled::join(names, &Styled::new(" → ", theme.text))
}

/// Cuts a unit's name where that loses least.
pub fn fit(name: Styled, unit: &Unit, width: usize) -> Styled {
    match unit.kind {
        _ if unit.old_name.is_some() => name.cut_start(width),
        UnitKind::File => name.cut_start(width),
        UnitKind::Imports | UnitKind::Statements => name.cut(width),
        _ => name.cut_name(width),
    }
}

/// Leaves out one that would only repeat the name.
pub fn reasons(unit: &Unit) -> impl Iterator<Item = &Reason> {
    unit.reasons.iter().filter(|reason| reason.short != unit.name)
}

/// The size of what there is to read of an item.
pub fn size_of(item: &Item, cx: &Context) -> Size {
    match since(item, cx) {
        Some(_) => cx.catalogue.size_since(item.unit.id).unwrap_or_default(),
        None => Size::of_unit(&item.unit),
    }
}

/// `+9 −2`
pub fn size(size: Size, theme: &Theme) -> Styled {
    let part = |sign, lines, style| match lines {
        0 => Styled::default(),
        _ => Styled::new(format!("{sign}{lines}"), style),
    };
    let parts = [part('+', size.added, theme.good), part('−', size.removed, theme.danger)];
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
