//! What surrounds a view: the header, the tabs, messages and the footer.

use itertools::Itertools;
use ratatui::layout::{Position, Rect};

use crate::domain::text::count;
use crate::review::standing::State;
use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::paint::{Canvas, Styled, split_left, split_top};
use crate::tui::views::{Filter, View};
use crate::tui::widgets::{Hint, hint_line};

const TABS_FROM: u16 = 8;
const RULE_FROM: u16 = 30;
const BRAND_FROM: u16 = 100;

#[derive(Default)]
pub struct Chrome {
    header: Rect,
    tabs: Rect,
    rule: Rect,
    pub body: Rect,
    messages: Vec<Styled>,
    messages_area: Rect,
    footer: Rect,
}

impl Chrome {
    pub fn new(cx: &Context) -> Self {
        let screen = cx.screen;
        let (header, rest) = split_top(screen, 1);
        let (tabs, rest) = split_top(rest, u16::from(screen.height >= TABS_FROM));
        let (rule, rest) = split_top(rest, u16::from(screen.height >= RULE_FROM));
        let (rest, footer) = split_top(rest, rest.height.saturating_sub(1));
        let width = screen.width.saturating_sub(2).into();
        let share_a_line = |line: Styled, next: Styled| match line.width() + next.width() < width {
            true => Ok(line.with(" ", cx.theme.text).then(&next)),
            false => Err((line, next)),
        };
        let messages = cx.messages.iter().cloned().coalesce(share_a_line);
        let messages = messages.flat_map(|message| message.wrap(width));
        let messages: Vec<_> = messages.take((rest.height / 3).max(1).into()).collect();
        let (body, messages_area) =
            split_top(rest, rest.height.saturating_sub(messages.len() as u16));
        Self { header, tabs, rule, body, messages, messages_area, footer }
    }

    /// What a floating layer may cover.
    pub fn stage(&self) -> Rect {
        Rect { y: self.tabs.y, height: self.body.bottom().saturating_sub(self.tabs.y), ..self.body }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        views: &[Box<dyn View>],
        current: usize,
        hints: &[Hint],
        cx: &Context,
    ) {
        let (theme, width) = (&cx.theme, usize::from(self.header.width.saturating_sub(2)));
        let indented = |area| split_left(area, 1).1;
        canvas.fill(self.header, theme.bar);
        canvas.line(indented(self.header), &header(width, cx));
        let tabs = Styled::join(tabs(views, current, cx), &Styled::default());
        let notices = notices(cx);
        let is_tight = tabs.width() + notices.width() >= width;
        let tabs =
            if is_tight && !notices.is_empty() { tab(views, current, true, cx) } else { tabs };
        canvas.line(self.tabs, &tabs.spread(&notices, width + 1));
        canvas.tile(self.rule, '─', theme.faint);
        canvas.lines(indented(self.messages_area), &self.messages);
        canvas.fill(self.footer, theme.bar);
        canvas.line(indented(self.footer), &hint_line(hints, &cx.keymap, theme, width));
    }

    /// The view whose tab is at this position.
    pub fn tab_at(
        &self,
        position: Position,
        views: &[Box<dyn View>],
        cx: &Context,
    ) -> Option<usize> {
        let mut end = 0;
        let is_under = |tab: Styled| {
            end += tab.width();
            usize::from(position.x) < end
        };
        tabs(views, 0, cx).position(is_under).filter(|_| self.tabs.contains(position))
    }
}

/// The scope gives way first, so that what the review leaves out is always said.
fn header(width: usize, cx: &Context) -> Styled {
    let (theme, session) = (&cx.theme, &cx.session);
    let progress = match session.progress() {
        Some((reviewed, all)) => Styled::new(
            format!("{reviewed}/{all} reviewed"),
            if reviewed == all { theme.good.bold() } else { theme.strong },
        ),
        None if !session.is_refreshing() => Styled::new("not analysed", theme.danger),
        None if session.items().is_empty() => Styled::new("reading…", theme.muted),
        None => Styled::new("analysing…", theme.muted),
    };
    let agent = Styled::new(session.link().label().unwrap_or_default(), theme.agent);
    let right = Styled::join([progress.clone(), agent], &Styled::new("  ", theme.text));
    let right = if right.width() * 2 > width { progress } else { right };

    let hidden = session.examined().map_or(0, |examined| examined.snapshot.hidden.len());
    let is_since =
        !cx.choices.all_changes && session.items().iter().any(|item| item.state == State::Changed);
    let (left_out, round) = (session.scope().commits_left_out, session.review().round());
    let facts = [
        (left_out > 0, format!("{} left out", count(left_out, "commit")), theme.warning),
        (
            hidden > 0,
            format!("{} ({})", count(hidden, "hidden path"), cx.keymap.label(Action::HiddenPaths)),
            theme.warning,
        ),
        (
            round > 1 || is_since,
            format!("round {round}{}", if is_since { ": since you looked" } else { "" }),
            theme.text,
        ),
    ];
    let facts = facts.into_iter().filter(|(holds, ..)| *holds);
    let facts = facts.fold(Styled::default(), |line, (_, words, style)| {
        line.with(" · ", theme.faint).with(words, style)
    });

    let paths =
        session.scope().paths.iter().fold(String::new(), |text, path| format!("{text} {path}"));
    let brand = Styled::new(if cx.screen.width >= BRAND_FROM { "klaub  " } else { "" }, theme.key);
    let name = brand.with(session.workspace().name(), theme.strong).with(" · ", theme.faint);
    let scope = Styled::new(&session.scope().label, theme.text).with(paths, theme.muted);
    let room = width.saturating_sub(right.width() + facts.width() + 1).max(width / 5);
    let scope =
        if name.width() + scope.width() > room { scope.cut(room) } else { name.then(&scope) };
    scope.then(&facts).spread(&right, width)
}

fn tabs(views: &[Box<dyn View>], current: usize, cx: &Context) -> impl Iterator<Item = Styled> {
    (0..views.len()).map(move |index| tab(views, index, index == current, cx))
}

fn tab(views: &[Box<dyn View>], index: usize, is_current: bool, cx: &Context) -> Styled {
    let (theme, view) = (&cx.theme, &views[index]);
    let key = cx.keymap.label(super::SHOW_VIEW[index]);
    let title = if is_current { theme.strong.underlined() } else { theme.muted };
    let amount = view.count(cx).map(|count| format!(" {count}")).unwrap_or_default();
    Styled::new(format!(" {key} "), theme.faint)
        .with(view.title(), title)
        .with(amount, theme.accent)
        .with(" ", theme.text)
}

/// Standing facts about what is on screen.
fn notices(cx: &Context) -> Styled {
    let (theme, choices) = (&cx.theme, &cx.choices);
    let refresh = cx.keymap.label(Action::Refresh);
    let notices = [
        choices
            .needle
            .as_ref()
            .map(|needle| Styled::new(format!("/{}", needle.text), theme.found).cut(24)),
        (choices.filter != Filter::Everything)
            .then(|| Styled::new(format!("only {}", choices.filter.words()), theme.warning)),
        (cx.session.is_refreshing() && cx.session.examined().is_some())
            .then(|| Styled::new("looking…", theme.faint)),
        cx.session
            .is_stale()
            .then(|| Styled::new(format!("new changes: {refresh}"), theme.warning.bold())),
    ];
    Styled::join(notices.into_iter().flatten(), &Styled::new("  ", theme.text))
}
