//! A list to choose from, narrowed by fuzzy matching as the user types.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use itertools::Itertools;
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use ratatui::layout::Rect;

use super::{Layer, is_control, is_escape};
use crate::tui::actions::Action;
use crate::tui::context::{Context, Job};
use crate::tui::paint::{Canvas, Styled, TextInput, centred, inset, row, split_left, split_top};
use crate::tui::reaction::{Outcome, Reaction};
use crate::tui::widgets::{Hint, List};

const WIDTH: usize = 84;
const MOST_ROWS: usize = 24;

#[derive(Clone)]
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

/// Each is made when it is needed, since there may be one for every unit.
struct Choices {
    length: usize,
    make: Box<dyn Fn(usize) -> Choice + Send + Sync>,
    /// What is matched of each.
    texts: OnceLock<Vec<String>>,
}

impl Choices {
    /// The indexes of those that match, the best first.
    fn matching(&self, query: &str) -> Vec<usize> {
        let text = |Choice { label, aside, .. }| format!("{} {}", label.as_str(), aside.as_str());
        let texts = self.texts.get_or_init(|| (0..self.length).map(&self.make).map(text).collect());
        let pattern =
            Pattern::new(query, CaseMatching::Smart, Normalization::Smart, AtomKind::Fuzzy);
        let (mut matcher, mut chars) = (Matcher::new(Config::DEFAULT), Vec::new());
        let scored = texts.iter().enumerate().filter_map(|(index, text)| {
            Some((Reverse(pattern.score(Utf32Str::new(text, &mut chars), &mut matcher)?), index))
        });
        scored.sorted_unstable().map(|(_, index)| index).collect()
    }
}

type Pick = Box<dyn FnMut(usize, &mut Context) -> Outcome>;
type Typed = Box<dyn FnMut(&str, &mut Context) -> Outcome>;

pub struct Picker {
    title: String,
    choices: Arc<Choices>,
    entry_height: usize,
    /// Indexes of the choices that match, the best first.
    matching: Vec<usize>,
    /// What will replace them, for the query as it is now.
    narrowing: Option<Job<Vec<usize>>>,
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
        let entry_height = 1 + choices.iter().map(|it| it.details.len()).max().unwrap_or(0);
        let length = choices.len();
        Self { entry_height, ..Self::of_many(title, length, move |at| choices[at].clone(), pick) }
    }

    /// For `length` choices of one line each, which `make` gives by their index.
    pub fn of_many(
        title: impl Into<String>,
        length: usize,
        make: impl Fn(usize) -> Choice + Send + Sync + 'static,
        pick: impl FnMut(usize, &mut Context) -> Outcome + 'static,
    ) -> Self {
        let mut list = List::default();
        list.set_length(length);
        Self {
            title: title.into(),
            choices: Arc::new(Choices { length, make: Box::new(make), texts: OnceLock::new() }),
            entry_height: 1,
            matching: (0..length).collect(),
            narrowing: None,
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

    fn narrow(&mut self, cx: &Context) {
        let (choices, query) = (self.choices.clone(), self.query.text());
        self.narrowing = Some(cx.spawn(move || choices.matching(&query)));
    }

    fn list_only(&mut self, matching: Vec<usize>) {
        (self.matching, self.narrowing) = (matching, None);
        self.list.set_length(self.matching.len());
        self.list.select(0);
    }

    /// A key that moves or chooses is meant for all that was typed before it.
    fn finish_narrowing(&mut self) {
        if let Some(matching) = self.narrowing.take().and_then(Job::wait) {
            self.list_only(matching);
        }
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
        if let Some(matching) = self.narrowing.as_ref().and_then(Job::take) {
            self.list_only(matching);
        }
        let rows = (self.choices.length * self.entry_height).clamp(1, MOST_ROWS);
        self.area = centred(area, WIDTH, rows + 4);
        let entries = split_top(inset(self.area), 2).1;
        self.list.arrange(entries, self.matching.len(), self.entry_height);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        let (theme, inside) = (&cx.theme, inset(self.area));
        canvas.frame(self.area, &Styled::new(&self.title, theme.strong), theme.accent);
        canvas.line(inside, &Styled::new("›", theme.key));
        self.query.draw(canvas, split_left(row(inside, 0), 2).1);
        canvas.tile(row(inside, 1), '─', theme.faint);
        self.list.draw(canvas, theme, |at, width| {
            let Choice { label, aside, details } = (self.choices.make)(self.matching[at]);
            let room = width.saturating_sub(label.width() + 2).max(width / 3);
            std::iter::once(label.spread(&aside.cut_start(room), width)).chain(details).collect()
        });
        if self.matching.is_empty() {
            let meaning = self.typed.as_ref().map_or("Nothing matches", |(meaning, _)| meaning);
            canvas.line(row(inside, 2), &Styled::new(meaning, theme.muted));
        }
    }

    fn key(&mut self, key: KeyEvent, cx: &mut Context) -> Outcome {
        let step = match key.code {
            _ if is_escape(key) => return Ok(Reaction::Close),
            KeyCode::Enter => Action::Open,
            KeyCode::Down | KeyCode::Tab => Action::Down,
            KeyCode::Up | KeyCode::BackTab => Action::Up,
            KeyCode::PageDown => Action::PageDown,
            KeyCode::PageUp => Action::PageUp,
            _ if is_control(key, 'n') => Action::Down,
            _ if is_control(key, 'p') => Action::Up,
            _ => {
                if self.query.key(key) {
                    self.narrow(cx);
                }
                return Ok(Reaction::Handled);
            }
        };
        self.finish_narrowing();
        if step == Action::Open { self.choose(cx) } else { Ok(self.list.act(step).into()) }
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> Outcome {
        self.query.paste(text);
        self.narrow(cx);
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
