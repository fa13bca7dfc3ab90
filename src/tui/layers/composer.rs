//! The box in which a comment or an answer is written, below the code that it is about.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Rect;

use super::{Layer, is_control, is_escape};
use crate::domain::error::Result;
use crate::tui::context::Context;
use crate::tui::paint::{Canvas, Styled, TextInput, inset, title_room};
use crate::tui::reaction::{Effect, Outcome, Reaction};
use crate::tui::widgets::Hint;

const FEWEST_ROWS: u16 = 2;
const FRAME_ROWS: u16 = 2;

/// What becomes of the text. After any error it stays on screen.
pub trait Composition {
    /// Called after each edit, to keep a draft.
    fn changed(&mut self, text: &str, cx: &mut Context) -> Result<()>;

    fn save(&mut self, text: &str, cx: &mut Context) -> Outcome;

    /// The user has left without saving.
    fn leave(&mut self, text: &str, cx: &mut Context) -> Outcome;
}

pub struct Composer {
    title: String,
    input: TextInput,
    composition: Box<dyn Composition>,
    area: Rect,
}

impl Composer {
    pub fn new(
        title: impl Into<String>,
        text: &str,
        composition: impl Composition + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            input: TextInput::multiline(text),
            composition: Box::new(composition),
            area: Rect::default(),
        }
    }

    /// `edit` returns whether it has changed the text.
    fn edit(&mut self, edit: impl FnOnce(&mut TextInput) -> bool, cx: &mut Context) -> Outcome {
        if edit(&mut self.input) {
            self.composition.changed(&self.input.text(), cx)?;
        }
        Ok(Reaction::Handled)
    }
}

impl Layer for Composer {
    fn docked(&self, body: Rect) -> Option<u16> {
        Some(self.input.height(inset(body).width, body.height / 2).max(FEWEST_ROWS) + FRAME_ROWS)
    }

    fn arrange(&mut self, area: Rect, _cx: &mut Context) {
        self.area = area;
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        let title = Styled::new(&self.title, cx.theme.strong);
        canvas.frame(self.area, &title.cut_start(title_room(self.area)), cx.theme.accent);
        self.input.draw(canvas, inset(self.area));
    }

    fn key(&mut self, key: KeyEvent, cx: &mut Context) -> Outcome {
        match key.code {
            _ if is_escape(key) => {
                self.composition.leave(&self.input.text(), cx).map(Reaction::after_closing)
            }
            _ if is_control(key, 'g') => Ok(Effect::EditText(self.input.text()).into()),
            KeyCode::Enter if key.modifiers.is_empty() => {
                self.composition.save(self.input.text().trim_end(), cx).map(Reaction::after_closing)
            }
            _ => self.edit(|input| input.key(key), cx),
        }
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> Outcome {
        self.edit(|input| input.paste(text), cx)
    }

    fn edited(&mut self, text: &str, cx: &mut Context) -> Outcome {
        self.input = TextInput::multiline(text.trim_start_matches('\u{feff}').trim_end());
        self.composition.changed(&self.input.text(), cx)?;
        Ok(Reaction::Handled)
    }

    fn hints(&self, _cx: &Context) -> Vec<Hint> {
        vec![
            Hint::key("enter", "save"),
            Hint::key("ctrl+j", "new line"),
            Hint::key("ctrl+g", "your editor"),
            Hint::key("esc", "leave"),
        ]
    }
}
