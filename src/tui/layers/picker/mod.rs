//! A list to choose from, narrowed by fuzzy matching as the user types.

mod choices;

use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};

use ratatui::layout::Rect;

pub use self::choices::Choice;
use self::choices::Choices;
use super::{Layer, Submit, is_control, is_escape};
use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::jobs::Job;
use crate::tui::paint::{Canvas, Styled, TextInput, centred, inset, row, split_left, split_top};
use crate::tui::reaction::{Outcome, Reaction};
use crate::tui::widgets::{Hint, List};

const WIDTH: usize = 84;
const MOST_ROWS: usize = 24;
/// The query, and the rule below it.
const QUERY_ROWS: u16 = 2;
const FRAME_ROWS: usize = 2;

type Pick = Box<dyn FnMut(usize, &mut Context) -> Outcome>;

/// What becomes of text that matches no choice.
struct Fallback {
    meaning: &'static str,
    take: Submit,
}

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
    fallback: Option<Fallback>,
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
            choices: Arc::new(Choices::new(length, make)),
            entry_height: 1,
            matching: (0..length).collect(),
            narrowing: None,
            query: TextInput::line(""),
            list,
            area: Rect::default(),
            pick: Box::new(pick),
            fallback: None,
        }
    }

    /// Takes what was typed when it matches no choice; `meaning` says what it is taken for.
    #[must_use]
    pub fn or_typed(
        self,
        meaning: &'static str,
        typed: impl FnMut(&str, &mut Context) -> Outcome + 'static,
    ) -> Self {
        Self { fallback: Some(Fallback { meaning, take: Box::new(typed) }), ..self }
    }

    fn narrow(&mut self, cx: &Context) {
        let (choices, query) = (self.choices.clone(), self.query.text());
        self.narrowing = Some(Job::start(&cx.waker, move || choices.matching(&query)));
    }

    fn list_only(&mut self, matching: Vec<usize>) {
        self.matching = matching;
        self.narrowing = None;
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
        let reaction = match (self.matching.get(self.list.cursor()), &mut self.fallback) {
            (Some(index), _) => (self.pick)(*index, cx)?,
            (None, Some(fallback)) => (fallback.take)(self.query.text().trim(), cx)?,
            (None, None) => return Ok(Reaction::Handled),
        };
        Ok(reaction.after_closing())
    }
}

impl Layer for Picker {
    fn arrange(&mut self, area: Rect, _cx: &mut Context) {
        if let Some(matching) = self.narrowing.as_ref().and_then(Job::take) {
            self.list_only(matching);
        }
        let rows = (self.choices.length * self.entry_height).clamp(1, MOST_ROWS);
        self.area = centred(area, WIDTH, rows + usize::from(QUERY_ROWS) + FRAME_ROWS);
        let (_, entries) = split_top(inset(self.area), QUERY_ROWS);
        self.list.arrange(entries, self.matching.len(), |_| self.entry_height);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        let (theme, inside) = (&cx.theme, inset(self.area));
        canvas.frame(self.area, &Styled::new(&self.title, theme.strong), theme.accent);
        let (prompt, query) = split_left(row(inside, 0), 2);
        canvas.line(prompt, &Styled::new("›", theme.key));
        self.query.draw(canvas, query);
        canvas.tile(row(inside, 1), '─', theme.faint);
        self.list.draw(canvas, theme, |at, width| {
            let Choice { label, aside, details } = self.choices.get(self.matching[at]);
            let room = width.saturating_sub(label.width() + 2).max(width / 3);
            std::iter::once(label.spread(&aside.cut_start(room), width)).chain(details).collect()
        });
        if self.matching.is_empty() {
            let meaning = self.fallback.as_ref().map_or("Nothing matches", |it| it.meaning);
            canvas.line(row(inside, QUERY_ROWS), &Styled::new(meaning, theme.muted));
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
        if step == Action::Open {
            self.choose(cx)
        } else {
            Ok(Reaction::handled_if(self.list.act(step)))
        }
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
