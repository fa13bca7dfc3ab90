//! Asks for one line of text at the bottom of the view.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Rect;

use super::{Layer, Submit, is_escape};
use crate::tui::context::Context;
use crate::tui::paint::{Canvas, Styled, TextInput, split_left};
use crate::tui::reaction::{Outcome, Reaction};
use crate::tui::widgets::Hint;

type Preview = fn(&str, &mut Context);

pub struct Prompt {
    label: &'static str,
    input: TextInput,
    submit: Submit,
    preview: Preview,
    area: Rect,
}

impl Prompt {
    /// The prompt closes once `submit` has succeeded.
    pub fn new(
        label: &'static str,
        submit: impl FnMut(&str, &mut Context) -> Outcome + 'static,
    ) -> Self {
        let (input, submit) = (TextInput::line(""), Box::new(submit));
        Self { label, input, submit, preview: |_, _| {}, area: Rect::default() }
    }

    /// `preview` gets the text after each edit, and no text if the prompt is cancelled.
    pub fn previewed_by(self, preview: Preview) -> Self {
        Self { preview, ..self }
    }

    fn after_edit(&self, is_edited: bool, cx: &mut Context) -> Reaction {
        (self.preview)(&self.input.text(), cx);
        Reaction::handled_if(is_edited)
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
            _ if is_escape(key) => {
                (self.preview)("", cx);
                Ok(Reaction::Close)
            }
            KeyCode::Enter => (self.submit)(&self.input.text(), cx).map(Reaction::after_closing),
            _ => {
                let is_edited = self.input.key(key);
                Ok(self.after_edit(is_edited, cx))
            }
        }
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> Outcome {
        let is_edited = self.input.paste(text);
        Ok(self.after_edit(is_edited, cx))
    }

    fn hints(&self, _cx: &Context) -> Vec<Hint> {
        vec![Hint::key("enter", "go"), Hint::key("esc", "cancel")]
    }
}
