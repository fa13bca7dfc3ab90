//! A box of text that scrolls, with keys that answer it: a confirmation, or just something to read.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseEvent};
use ratatui::layout::Rect;

use super::{Layer, is_escape};
use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::paint::{Canvas, Styled, centred, inset, split_bottom, split_left, split_top};
use crate::tui::reaction::{Outcome, Reaction};
use crate::tui::widgets::{Hint, wheel};

const WIDEST: usize = 120;
const NARROWEST: usize = 44;
/// The width is taken from this many paragraphs, since there may be thousands.
const PARAGRAPHS_MEASURED: usize = 500;
/// The border and the padding, on both sides together.
const FRAME_COLUMNS: usize = 4;
const FRAME_ROWS: usize = 2;

pub struct Dialog {
    title: String,
    body: Vec<Styled>,
    pinned: Vec<Styled>,
    answers: Vec<Answer>,
    area: Rect,
    wrapped: Wrapped,
    scroll: usize,
}

struct Answer {
    key: char,
    label: String,
    run: Box<dyn FnMut(&mut Context) -> Outcome>,
}

/// The text, as it is laid out for a dialog of this width.
#[derive(Default)]
struct Wrapped {
    width: u16,
    body: Vec<Styled>,
    pinned: Vec<Styled>,
}

impl Wrapped {
    /// With the rule above them.
    fn pinned_rows(&self) -> usize {
        if self.pinned.is_empty() { 0 } else { self.pinned.len() + 1 }
    }
}

impl Dialog {
    /// Each paragraph of `body` is wrapped to fit.
    pub fn new(title: impl Into<String>, body: Vec<Styled>) -> Self {
        Self {
            title: title.into(),
            body,
            pinned: Vec::new(),
            answers: Vec::new(),
            area: Rect::default(),
            wrapped: Wrapped::default(),
            scroll: 0,
        }
    }

    /// The longest line that needs no wrapping on this screen.
    pub fn room(screen: Rect) -> usize {
        usize::from(screen.width).min(WIDEST).saturating_sub(FRAME_COLUMNS)
    }

    /// Lines that stay in view below the body while it scrolls.
    #[must_use]
    pub fn pin(self, pinned: Vec<Styled>) -> Self {
        Self { pinned, ..self }
    }

    /// Offers a key. The dialog closes once `answer` has succeeded.
    #[must_use]
    pub fn on(
        mut self,
        key: char,
        label: &str,
        answer: impl FnMut(&mut Context) -> Outcome + 'static,
    ) -> Self {
        self.answers.push(Answer { key, label: label.to_owned(), run: Box::new(answer) });
        self
    }

    /// The rows of the body, and those of what is pinned with the rule above it.
    fn parts(&self) -> (Rect, Rect) {
        split_bottom(inset(self.area), self.wrapped.pinned_rows().try_into().unwrap_or(u16::MAX))
    }

    fn page(&self) -> u16 {
        let (body, _) = self.parts();
        body.height
    }

    fn hidden_lines(&self) -> usize {
        self.wrapped.body.len().saturating_sub(self.page().into())
    }

    fn scroll_by(&mut self, lines: isize) -> Reaction {
        self.scroll = self.scroll.saturating_add_signed(lines).min(self.hidden_lines());
        Reaction::Handled
    }

    fn act(&mut self, action: Action) -> Option<Reaction> {
        let stride = self.page().max(2) as isize - 1;
        Some(match action {
            Action::Down => self.scroll_by(1),
            Action::Up => self.scroll_by(-1),
            Action::Advance if self.answers.is_empty() && self.scroll == self.hidden_lines() => {
                Reaction::Close
            }
            Action::PageDown | Action::Advance => self.scroll_by(stride),
            Action::PageUp => self.scroll_by(-stride),
            Action::Top => self.scroll_by(isize::MIN),
            Action::Bottom => self.scroll_by(isize::MAX),
            Action::Quit => Reaction::Close,
            Action::Open | Action::Why | Action::Help if self.answers.is_empty() => Reaction::Close,
            _ => return None,
        })
    }
}

/// A box that would take most of the `room` takes all of it, since the rest would only be clutter.
fn leaving_no_sliver(wanted: usize, room: u16) -> u16 {
    if wanted * 5 > usize::from(room) * 4 { room } else { wanted as u16 }
}

impl Layer for Dialog {
    fn arrange(&mut self, area: Rect, _cx: &mut Context) {
        let measured = self.body.iter().take(PARAGRAPHS_MEASURED).chain(&self.pinned);
        let widest = measured.map(Styled::width).max().unwrap_or(0);
        let width =
            leaving_no_sliver((widest + FRAME_COLUMNS).clamp(NARROWEST, WIDEST), area.width);
        if width != self.wrapped.width {
            let room = usize::from(width).saturating_sub(FRAME_COLUMNS);
            let wrap = |lines: &[Styled]| lines.iter().flat_map(|it| it.wrap(room)).collect();
            self.wrapped = Wrapped { width, body: wrap(&self.body), pinned: wrap(&self.pinned) };
        }
        let height = self.wrapped.body.len() + self.wrapped.pinned_rows() + FRAME_ROWS;
        self.area = centred(area, width.into(), leaving_no_sliver(height, area.height).into());
        self.scroll_by(0);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        let ((body, pinned), theme) = (self.parts(), &cx.theme);
        canvas.frame(self.area, &Styled::new(&self.title, theme.strong), theme.accent);
        canvas.lines(body, self.wrapped.body.iter().skip(self.scroll));
        let (rule, pinned) = split_top(pinned, 1);
        canvas.tile(rule, '─', theme.faint);
        canvas.lines(pinned, &self.wrapped.pinned);
        if let below @ 1.. = self.hidden_lines() - self.scroll {
            let more = Styled::new(format!(" ↓ {below} more "), theme.accent);
            let edge = Rect { y: body.bottom(), height: 1, ..body };
            let (_, corner) = split_left(edge, edge.width.saturating_sub(more.width() as u16));
            canvas.line(corner, &more);
        }
    }

    fn key(&mut self, key: KeyEvent, cx: &mut Context) -> Outcome {
        let is_plain = (key.modifiers - KeyModifiers::SHIFT).is_empty();
        let is_pressed = |answer: &&mut Answer| is_plain && key.code == KeyCode::Char(answer.key);
        if let Some(answer) = self.answers.iter_mut().find(is_pressed) {
            return (answer.run)(cx).map(Reaction::after_closing);
        }
        if is_escape(key) || key.code == KeyCode::Char('n') {
            return Ok(Reaction::Close);
        }
        let reaction = cx.keymap.actions(key).into_iter().find_map(|action| self.act(action));
        Ok(reaction.unwrap_or(Reaction::Handled))
    }

    fn mouse(&mut self, mouse: MouseEvent, _cx: &mut Context) -> Outcome {
        Ok(self.scroll_by(wheel(mouse).unwrap_or(0)))
    }

    fn hints(&self, _cx: &Context) -> Vec<Hint> {
        let answers = self.answers.iter().map(|answer| Hint::key(answer.key, &answer.label));
        let scroll = (self.hidden_lines() > 0).then(|| Hint::action(Action::Down, "scroll"));
        let leave = Hint::key("esc", if self.answers.is_empty() { "close" } else { "cancel" });
        answers.chain(scroll).chain([leave]).collect()
    }
}
