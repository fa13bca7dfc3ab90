//! What lies over a view and takes the keys: it owns its state, and returns what it wants done.

mod composer;
mod dialog;

mod picker;
mod prompt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseEvent};
use ratatui::layout::Rect;

pub use self::composer::{Composer, Composition};
pub use self::dialog::Dialog;
pub use self::picker::{Choice, Picker};
pub use self::prompt::Prompt;
use super::context::Context;
use super::paint::Canvas;
use super::reaction::{Outcome, Reaction};
use super::widgets::Hint;

/// Takes a line that the user has typed.
type Submit = Box<dyn FnMut(&str, &mut Context) -> Outcome>;

pub trait Layer {
    /// The rows that it takes from the bottom of the view, which then shrinks and stays in sight.
    /// None if it floats over the view.
    fn docked(&self, _body: Rect) -> Option<u16> {
        None
    }

    /// `area` is the docked rows, or all that a floating layer may cover.
    fn arrange(&mut self, area: Rect, cx: &mut Context);

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context);

    /// An error shows in the footer, and leaves the layer open.
    fn key(&mut self, key: KeyEvent, cx: &mut Context) -> Outcome;

    fn paste(&mut self, _text: &str, _cx: &mut Context) -> Outcome {
        Ok(Reaction::Handled)
    }

    /// A mouse event that a docked layer passes on may scroll the view.
    fn mouse(&mut self, _mouse: MouseEvent, _cx: &mut Context) -> Outcome {
        Ok(Reaction::Pass)
    }

    /// Takes back the text that it sent to the user's editor.
    fn edited(&mut self, _text: &str, _cx: &mut Context) -> Outcome {
        Ok(Reaction::Handled)
    }

    fn hints(&self, cx: &Context) -> Vec<Hint>;
}

/// Esc or Ctrl+C, which leave any layer whatever has been remapped.
pub fn is_escape(key: KeyEvent) -> bool {
    key.code == KeyCode::Esc || is_control(key, 'c')
}

fn is_control(key: KeyEvent, letter: char) -> bool {
    key.code == KeyCode::Char(letter) && key.modifiers == KeyModifiers::CONTROL
}
