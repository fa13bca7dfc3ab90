//! A list to choose from, narrowed by fuzzy matching as the user types.

use std::cmp::Reverse;

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use ratatui::layout::Rect;

use super::{Layer, is_control, is_escape};
use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::paint::{Canvas, Styled, TextInput, centred, inset, row, split_left, split_top};
use crate::tui::reaction::{Outcome, Reaction};
use crate::tui::widgets::{Hint, List};

const WIDTH: usize = 84;
const MOST_ROWS: usize = 24;

#[derive(Default)]
pub struct Choice {
    pub label: Styled,
    /// At the right of the label. Both are matched.
    pub aside: Styled,
    /// Lines below the label.
    pub details: Vec<Styled>,
}

impl Choice {
    pub fn new(label: Styled, aside: Styled) -> Self {
        Self { label, aside, details: Vec::new() }
    }
}

type Pick = Box<dyn FnMut(usize, &mut Context) -> Outcome>;
type Typed = Box<dyn FnMut(&str, &mut Context) -> Outcome>;

pub struct Picker {
    title: String,
    choices: Vec<Choice>,
    /// Indexes of the choices that match, the best first.
    matching: Vec<usize>,
    query: TextInput,
    list: List,
    area: Rect,
    pick: Pick,
    typed: Option<(String, Typed)>,
}

impl Picker {
    /// `pick` gets the index of the choice. The picker closes once it has succeeded.
    pub fn new(
        title: impl Into<String>,
        choices: Vec<Choice>,
        pick: impl FnMut(usize, &mut Context) -> Outcome + 'static,
    ) -> Self {
        let mut list = List::default();
        list.set_length(choices.len());
        Self {
            title: title.into(),
            matching: (0..choices.len()).collect(),
            choices,
            query: TextInput::line(""),
            list,
            area: Rect::default(),
            pick: Box::new(pick),
            typed: None,
        }
    }

    /// Takes what was typed when it matches no choice; `meaning` says what it is taken for.
    #[must_use]
    pub fn or_typed(
        self,
        meaning: &str,
        typed: impl FnMut(&str, &mut Context) -> Outcome + 'static,
    ) -> Self {
        Self { typed: Some((meaning.to_owned(), Box::new(typed))), ..self }
    }

    fn narrow(&mut self) {
        let query = self.query.text();
        let pattern =
            Pattern::new(&query, CaseMatching::Smart, Normalization::Smart, AtomKind::Fuzzy);
        let (mut matcher, mut chars, mut text) =
            (Matcher::new(Config::DEFAULT), Vec::new(), String::new());
        let scored = self.choices.iter().enumerate().filter_map(|(index, choice)| {
            text.clear();
            text.extend([choice.label.as_str(), " ", choice.aside.as_str()]);
            Some((Reverse(pattern.score(Utf32Str::new(&text, &mut chars), &mut matcher)?), index))
        });
        let mut scored: Vec<_> = scored.collect();
        scored.sort_unstable();
        self.matching = scored.into_iter().map(|(_, index)| index).collect();
        self.list.set_length(self.matching.len());
        self.list.select(0);
    }

    fn choose(&mut self, cx: &mut Context) -> Outcome {
        match (self.matching.get(self.list.cursor()), &mut self.typed) {
            (Some(index), _) => (self.pick)(*index, cx).map(Reaction::after_closing),
            (None, Some((_, typed))) => {
                typed(self.query.text().trim(), cx).map(Reaction::after_closing)
            }
            (None, None) => Ok(Reaction::Handled),
        }
    }
}

impl Layer for Picker {
    fn arrange(&mut self, area: Rect, _cx: &mut Context) {
        let entry_height = 1 + self.choices.iter().map(|it| it.details.len()).max().unwrap_or(0);
        let rows = (self.choices.len() * entry_height).clamp(1, MOST_ROWS);
        self.area = centred(area, WIDTH, rows + 4);
        let entries = split_top(inset(self.area), 2).1;
        self.list.arrange(entries, self.matching.len(), entry_height);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        let (theme, inside) = (&cx.theme, inset(self.area));
        canvas.frame(self.area, &Styled::new(&self.title, theme.strong), theme.accent);
        canvas.line(inside, &Styled::new("›", theme.key));
        self.query.draw(canvas, split_left(row(inside, 0), 2).1);
        canvas.tile(row(inside, 1), '─', theme.faint);
        self.list.draw(canvas, theme, |at, width| {
            let choice = &self.choices[self.matching[at]];
            let room = width.saturating_sub(choice.label.width() + 2).max(width / 3);
            let first = choice.label.clone().spread(&choice.aside.clone().cut_start(room), width);
            std::iter::once(first).chain(choice.details.iter().cloned()).collect()
        });
        if self.matching.is_empty() {
            let meaning = self.typed.as_ref().map_or("Nothing matches", |(meaning, _)| meaning);
            canvas.line(row(inside, 2), &Styled::new(meaning, theme.muted));
        }
    }

    fn key(&mut self, key: KeyEvent, cx: &mut Context) -> Outcome {
        let step = match key.code {
            _ if is_escape(key) => return Ok(Reaction::Close),
            KeyCode::Enter => return self.choose(cx),
            KeyCode::Down | KeyCode::Tab => Action::Down,
            KeyCode::Up | KeyCode::BackTab => Action::Up,
            KeyCode::PageDown => Action::PageDown,
            KeyCode::PageUp => Action::PageUp,
            _ if is_control(key, 'n') => Action::Down,
            _ if is_control(key, 'p') => Action::Up,
            _ => {
                if self.query.key(key) {
                    self.narrow();
                }
                return Ok(Reaction::Handled);
            }
        };
        Ok(self.list.act(step).into())
    }

    fn paste(&mut self, text: &str, _cx: &mut Context) -> Outcome {
        self.query.paste(text);
        self.narrow();
        Ok(Reaction::Handled)
    }

    fn mouse(&mut self, mouse: MouseEvent, cx: &mut Context) -> Outcome {
        if self.list.mouse(mouse) { self.choose(cx) } else { Ok(Reaction::Handled) }
    }

    fn hints(&self, _cx: &Context) -> Vec<Hint> {
        vec![
            Hint::key("enter", "choose"),
            Hint::key("↑↓", "move"),
            Hint::key("type", "to narrow"),
            Hint::key("esc", "cancel"),
        ]
    }
}
