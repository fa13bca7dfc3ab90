//! The line at the top: what is being reviewed, what that leaves out, and how far it has come.

use crate::domain::text::count;
use crate::review::standing::State;
use crate::tui::actions::Action;
use crate::tui::context::{Context, Progress};
use crate::tui::paint::Styled;

/// A narrower screen has no room for the program's name.
const BRAND_FROM: u16 = 100;

/// The scope gives way first, so that what the review leaves out is always said.
pub fn line(width: usize, cx: &Context) -> Styled {
    let progress = progress(cx);
    let agent = Styled::new(cx.session.link().label().unwrap_or_default(), cx.theme.agent);
    let right = Styled::join([progress.clone(), agent], &Styled::blank(2));
    let right = if right.width() * 2 > width { progress } else { right };
    let facts = facts(cx);
    let room = width.saturating_sub(right.width() + facts.width() + 1).max(width / 5);
    scope(room, cx).then(&facts).spread(&right, width)
}

fn progress(cx: &Context) -> Styled {
    let (theme, session) = (&cx.theme, &cx.session);
    match cx.progress {
        Progress::Counted { reviewed, all } => {
            let style = if reviewed == all { theme.good.bold() } else { theme.strong };
            Styled::new(format!("{reviewed}/{all} reviewed"), style)
        }
        Progress::Unknown if !session.is_refreshing() => Styled::new("not analysed", theme.danger),
        Progress::Unknown if session.items().is_empty() => Styled::new("reading…", theme.muted),
        Progress::Unknown => Styled::new("analysing…", theme.muted),
    }
}

/// After the repository's name, if there is room for both.
fn scope(room: usize, cx: &Context) -> Styled {
    let (theme, scope) = (&cx.theme, cx.session.scope());
    let brand = Styled::new(if cx.screen.width >= BRAND_FROM { "klaub  " } else { "" }, theme.key);
    let name = brand.with(cx.session.workspace().name(), theme.strong).with(" · ", theme.faint);
    let label = Styled::new(scope.to_string(), theme.text);
    if name.width() + label.width() > room { label.cut(room) } else { name.then(&label) }
}

fn facts(cx: &Context) -> Styled {
    let (theme, session) = (&cx.theme, &cx.session);
    let mut facts = Styled::default();
    let mut add = |words: String, style| {
        facts.push(" · ", theme.faint);
        facts.push(words, style);
    };
    if let left_out @ 1.. = session.scope().commits_left_out {
        add(format!("{} left out", count(left_out, "commit")), theme.warning);
    }
    if let hidden @ 1.. = session.examined().map_or(0, |examined| examined.snapshot.hidden.len()) {
        let key = cx.key(Action::HiddenPaths);
        add(format!("{} ({key})", count(hidden, "hidden path")), theme.warning);
    }
    let round = session.review().round();
    let mut changed = cx.catalogue.changed.iter().filter_map(|index| session.items().get(*index));
    if !cx.choices.all_changes && changed.any(|item| item.state == State::Changed) {
        add(format!("round {round}: since you looked"), theme.text);
    } else if round > 1 {
        add(format!("round {round}"), theme.text);
    }
    facts
}
