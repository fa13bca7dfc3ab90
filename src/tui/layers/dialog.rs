//! A box of text that scrolls, with keys that answer it: a confirmation, or just something to read.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseEvent};
use ratatui::layout::Rect;

use super::{Layer, is_escape};
use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::paint::{Canvas, Styled, centred, inset, row, split_left, split_top};
use crate::tui::reaction::{Outcome, Reaction};
use crate::tui::widgets::{Hint, wheel};

const WIDEST: usize = 120;
const NARROWEST: usize = 44;

type Answer = Box<dyn FnMut(&mut Context) -> Outcome>;

pub struct Dialog {
    title: String,
    body: Vec<Styled>,
    pinned: Vec<Styled>,
    answers: Vec<(char, String, Answer)>,
    area: Rect,
    /// The body and what is pinned, as wrapped for this width.
    wrapped: (u16, Vec<Styled>, Vec<Styled>),
    scroll: usize,
}

impl Dialog {
    /// Each paragraph of `body` is wrapped to fit.
    pub fn new(title: impl Into<String>, body: Vec<Styled>) -> Self {
        let (title, pinned, answers) = (title.into(), Vec::new(), Vec::new());
        Self {
            title,
            body,
            pinned,
            answers,
            area: Rect::default(),
            wrapped: Default::default(),
            scroll: 0,
        }
    }

    /// The longest line that needs no wrapping on this screen.
    pub fn room(screen: Rect) -> usize {
        usize::from(screen.width).min(WIDEST).saturating_sub(4)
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
        self.answers.push((key, label.to_owned(), Box::new(answer)));
        self
    }

    /// The rows of the body, and those of what is pinned with the rule above it.
    fn parts(&self) -> (Rect, Rect) {
        let (inside, pinned) = (inset(self.area), self.wrapped.2.len());
        let pinned = if pinned == 0 { 0 } else { pinned + 1 };
        split_top(inside, usize::from(inside.height).saturating_sub(pinned) as u16)
    }

    fn hidden_lines(&self) -> usize {
        self.wrapped.1.len().saturating_sub(self.parts().0.height.into())
    }

    fn scroll_by(&mut self, lines: isize) -> Reaction {
        self.scroll = self.scroll.saturating_add_signed(lines).min(self.hidden_lines());
        Reaction::Handled
    }
}

/// A box that would take most of the `room` takes all of it, since the rest would only be clutter.
fn leaving_no_sliver(wanted: usize, room: u16) -> u16 {
    if wanted * 5 > usize::from(room) * 4 { room } else { wanted as u16 }
}

impl Layer for Dialog {
    fn arrange(&mut self, area: Rect, _cx: &mut Context) {
        let widest = self.body.iter().take(500).chain(&self.pinned).map(Styled::width).max();
        let width = (widest.unwrap_or(0) + 4).clamp(NARROWEST, WIDEST);
        let width = leaving_no_sliver(width, area.width);
        if width != self.wrapped.0 {
            let room = width.saturating_sub(4).into();
            let wrap = |lines: &[Styled]| lines.iter().flat_map(|it| it.wrap(room)).collect();
            self.wrapped = (width, wrap(&self.body), wrap(&self.pinned));
        }
        let (_, body, pinned) = &self.wrapped;
        let height = body.len() + pinned.len() + usize::from(!pinned.is_empty()) + 2;
        self.area = centred(area, width.into(), leaving_no_sliver(height, area.height).into());
        self.scroll_by(0);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        let ((body, pinned), theme) = (self.parts(), &cx.theme);
        canvas.frame(self.area, &Styled::new(&self.title, theme.strong), theme.accent);
        canvas.lines(body, self.wrapped.1.iter().skip(self.scroll));
        canvas.tile(row(pinned, 0), '─', theme.faint);
        canvas.lines(split_top(pinned, 1).1, &self.wrapped.2);
        if let below @ 1.. = self.hidden_lines() - self.scroll {
            let more = Styled::new(format!(" ↓ {below} more "), theme.accent);
            let edge = Rect { y: body.bottom(), height: 1, ..body };
            canvas.line(split_left(edge, edge.width.saturating_sub(more.width() as u16)).1, &more);
        }
    }

    fn key(&mut self, key: KeyEvent, cx: &mut Context) -> Outcome {
        let plain = (key.modifiers - KeyModifiers::SHIFT).is_empty();
        let answered =
            self.answers.iter_mut().find(|(c, ..)| plain && key.code == KeyCode::Char(*c));
        if let Some((_, _, answer)) = answered {
            return answer(cx).map(Reaction::after_closing);
        }
        let page = self.parts().0.height.max(2) as isize - 1;
        let reaction = cx.keymap.actions(key).into_iter().find_map(|action| match action {
            Action::Down => Some(self.scroll_by(1)),
            Action::Up => Some(self.scroll_by(-1)),
            Action::PageDown | Action::Advance => Some(self.scroll_by(page)),
            Action::PageUp => Some(self.scroll_by(-page)),
            Action::Top => Some(self.scroll_by(isize::MIN)),
            Action::Bottom => Some(self.scroll_by(isize::MAX)),
            Action::Quit => Some(Reaction::Close),
            Action::Open | Action::Why | Action::Help if self.answers.is_empty() => {
                Some(Reaction::Close)
            }
            _ => None,
        });
        let declined = is_escape(key) || key.code == KeyCode::Char('n');
        Ok(if declined { Reaction::Close } else { reaction.unwrap_or(Reaction::Handled) })
    }

    fn mouse(&mut self, mouse: MouseEvent, _cx: &mut Context) -> Outcome {
        Ok(self.scroll_by(wheel(mouse).unwrap_or(0)))
    }

    fn hints(&self, _cx: &Context) -> Vec<Hint> {
        let answers = self.answers.iter().map(|(key, label, _)| Hint::key(*key, label));
        let scroll = (self.hidden_lines() > 0).then(|| Hint::action(Action::Down, "scroll"));
        let leave = Hint::key("esc", if self.answers.is_empty() { "close" } else { "cancel" });
        answers.chain(scroll).chain([leave]).collect()
    }
}
