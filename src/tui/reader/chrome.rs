//! What surrounds a view: the header, the tabs, messages and the footer.

use itertools::Itertools;
use ratatui::layout::{Position, Rect};

use super::header;
use super::tabs::{Tab, Tabs};
use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::filter::Filter;
use crate::tui::paint::{Canvas, Styled, split_bottom, split_left, split_top};
use crate::tui::widgets::{Hint, hint_line};

/// A lower screen has no room for the tabs, or for the rule below them.
const TABS_FROM: u16 = 8;
const RULE_FROM: u16 = 30;
const WIDEST_SEARCH: usize = 24;

#[derive(Default)]
pub struct Chrome {
    header: Rect,
    tabs_area: Rect,
    tabs: Vec<(Tab, Styled)>,
    notices: Styled,
    rule: Rect,
    pub body: Rect,
    messages_area: Rect,
    messages: Vec<Styled>,
    footer: Rect,
}

impl Chrome {
    pub fn new(tabs: &Tabs, cx: &Context) -> Self {
        let (screen, width) = (cx.screen, room(cx));
        let (header, rest) = split_top(screen, 1);
        let (tabs_area, rest) = split_top(rest, u16::from(screen.height >= TABS_FROM));
        let (rule, rest) = split_top(rest, u16::from(screen.height >= RULE_FROM));
        let (rest, footer) = split_bottom(rest, 1);
        let messages = message_lines(cx).take((rest.height / 3).max(1).into()).collect_vec();
        let (body, messages_area) = split_bottom(rest, messages.len() as u16);
        let notices = notices(cx);
        let for_tabs =
            if notices.is_empty() { usize::MAX } else { width.saturating_sub(notices.width()) };
        let tabs = tabs.labels(for_tabs, cx);
        Self { header, tabs_area, tabs, notices, rule, body, messages_area, messages, footer }
    }

    /// What a floating layer may cover.
    pub fn stage(&self) -> Rect {
        let y = self.tabs_area.y;
        Rect { y, height: self.body.bottom().saturating_sub(y), ..self.body }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, hints: &[Hint], cx: &Context) {
        let (theme, width) = (&cx.theme, room(cx));
        canvas.fill(self.header, theme.bar);
        canvas.line(indented(self.header), &header::line(width, cx));
        let tabs = self.tabs.iter().fold(Styled::default(), |line, (_, label)| line.then(label));
        canvas.line(self.tabs_area, &tabs.spread(&self.notices, width + 1));
        canvas.tile(self.rule, '─', theme.faint);
        canvas.lines(indented(self.messages_area), &self.messages);
        canvas.fill(self.footer, theme.bar);
        canvas.line(indented(self.footer), &hint_line(hints, &cx.keymap, theme, width));
    }

    pub fn tab_at(&self, position: Position) -> Option<Tab> {
        if !self.tabs_area.contains(position) {
            return None;
        }
        let mut end = 0;
        self.tabs.iter().find_map(|(tab, label)| {
            end += label.width();
            (usize::from(position.x) < end).then_some(*tab)
        })
    }
}

/// The width of the screen, less a cell on each side.
fn room(cx: &Context) -> usize {
    cx.screen.width.saturating_sub(2).into()
}

fn indented(area: Rect) -> Rect {
    let (_, rest) = split_left(area, 1);
    rest
}

/// Short messages share a line.
fn message_lines(cx: &Context) -> impl Iterator<Item = Styled> {
    const GAP: usize = 2;
    let width = room(cx);
    let share = move |line: Styled, next: Styled| {
        if line.width() + next.width() + GAP <= width {
            Ok(line.then(&next.indented(GAP)))
        } else {
            Err((line, next))
        }
    };
    cx.messages.iter().cloned().coalesce(share).flat_map(move |message| message.wrap(width))
}

/// Standing facts about what is on screen.
fn notices(cx: &Context) -> Styled {
    let (theme, choices, session) = (&cx.theme, &cx.choices, &cx.session);
    let mut notices = Vec::new();
    if let Some(needle) = &choices.needle {
        notices.push(Styled::new(format!("/{}", needle.text), theme.found).cut(WIDEST_SEARCH));
    }
    if choices.filter != Filter::Everything {
        notices.push(Styled::new(format!("only {}", choices.filter.words()), theme.warning));
    }
    if session.is_refreshing() && session.examined().is_some() {
        notices.push(Styled::new("looking…", theme.faint));
    }
    if session.is_stale() {
        let words = format!("new changes: {}", cx.key(Action::Refresh));
        notices.push(Styled::new(words, theme.warning.bold()));
    }
    Styled::join(notices, &Styled::blank(2))
}
