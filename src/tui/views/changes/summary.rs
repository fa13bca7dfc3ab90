//! The page that sums up a folded group or a directory.

use super::entries::{amount, name_and_place};
use super::queue::Entry;
use super::tree::Kind;
use crate::domain::unit::Group;
use crate::tui::actions::Action;
use crate::tui::code::naming;
use crate::tui::context::Context;
use crate::tui::paint::Styled;

/// What a heading holds, in at most `height` lines. A file has its diff instead.
pub fn lines(entry: Entry<'_>, width: usize, height: usize, cx: &Context) -> Vec<Styled> {
    let (theme, room) = (&cx.theme, width.saturating_sub(2));
    let (name, meaning) = match entry.kind {
        Kind::Group(group) => {
            (format!("{}: {}", group.title(), amount(group, entry, cx)), meaning(group))
        }
        Kind::Directory(path) => (format!("{path}/"), "What has changed here."),
        Kind::Unit(_) | Kind::File(_) => return Vec::new(),
    };
    let head = Styled::new(name, theme.strong).with(format!("  {meaning}"), theme.muted);
    let mut lines = vec![head.cut(room)];
    let members = entry.members.len();
    // Where not all fit below the head, a last line counts the rest.
    let listed = if members < height { members } else { height.saturating_sub(2) };
    for item in entry.items(cx).take(listed) {
        let (name, place) = name_and_place(&item.unit, theme);
        let name = naming::badge(item, cx).then(&name.indented(1));
        lines.push(name.spread(&place.cut_start(room / 2), room));
    }
    if let more @ 1.. = members - listed {
        let mut rest = Styled::new(format!("   and {more} more"), theme.muted);
        if !entry.is_open {
            rest.push(format!("; {} lists them", cx.key(Action::Open)), theme.muted);
        }
        lines.push(rest);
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
