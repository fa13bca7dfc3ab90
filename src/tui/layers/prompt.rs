//! Asks for one line of text at the bottom of the view.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Rect;

use super::{Layer, Submit, is_escape};
use crate::tui::context::Context;
use crate::tui::paint::{Canvas, Styled, TextInput, split_left};
use crate::tui::reaction::{Outcome, Reaction};
use crate::tui::widgets::Hint;

pub struct Prompt {
    label: &'static str,
    input: TextInput,
    submit: Submit,
    area: Rect,
}

impl Prompt {
    /// The prompt closes once `submit` has succeeded.
    pub fn new(
        label: &'static str,
        submit: impl FnMut(&str, &mut Context) -> Outcome + 'static,
    ) -> Self {
        Self { label, input: TextInput::line(""), submit: Box::new(submit), area: Rect::default() }
    }
}

impl Layer for Prompt {
    fn docked(&self, _body: Rect) -> Option<u16> {
        Some(1)
    }

    fn arrange(&mut self, area: Rect, _cx: &mut Context) {
        self.area = area;
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        let label = Styled::new(format!(" {}: ", self.label), cx.theme.key);
        canvas.fill(self.area, cx.theme.bar);
        let (left, right) = split_left(self.area, label.width() as u16);
        canvas.line(left, &label);
        self.input.draw(canvas, right);
    }

    fn key(&mut self, key: KeyEvent, cx: &mut Context) -> Outcome {
        match key.code {
            _ if is_escape(key) => Ok(Reaction::Close),
            KeyCode::Enter => (self.submit)(&self.input.text(), cx).map(Reaction::after_closing),
            _ => Ok(Reaction::handled_if(self.input.key(key))),
        }
    }

    fn paste(&mut self, text: &str, _cx: &mut Context) -> Outcome {
        Ok(Reaction::handled_if(self.input.paste(text)))
    }

    fn hints(&self, _cx: &Context) -> Vec<Hint> {
        vec![Hint::key("enter", "go"), Hint::key("esc", "cancel")]
    }
}
