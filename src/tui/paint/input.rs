//! Text that the user is typing. Whatever enters it is sanitized, so it can be drawn as it is.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use itertools::Itertools;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::Widget;
use ratatui_textarea::{TextArea, WrapMode};

use super::{Canvas, Styled};
use crate::domain::text::sanitize_terminal_text;

pub struct TextInput {
    editor: TextArea<'static>,
    multiline: bool,
}

impl TextInput {
    pub fn line(text: &str) -> Self {
        Self::new(text, WrapMode::None)
    }

    /// Wraps, and takes Ctrl+J or a modified Enter for a new line.
    pub fn multiline(text: &str) -> Self {
        Self::new(text, WrapMode::WordOrGlyph)
    }

    fn new(text: &str, wrap: WrapMode) -> Self {
        let mut editor = TextArea::default();
        editor.set_cursor_line_style(Style::new());
        editor.set_cursor_style(Style::new());
        editor.set_wrap_mode(wrap);
        let mut input = Self { editor, multiline: wrap != WrapMode::None };
        input.paste(text);
        input
    }

    pub fn text(&self) -> String {
        self.editor.lines().join("\n")
    }

    /// The rows that it needs at this width, up to `most`.
    pub fn height(&self, width: u16, most: u16) -> u16 {
        let rows =
            |line| Styled::new(line, Style::new()).with(" ", Style::new()).wrap(width.into()).len();
        let rows: usize = self.editor.lines().iter().take(most.into()).map(rows).sum();
        rows.min(most.into()) as u16
    }

    /// Whether the key changed the text. A plain Enter is left to the owner.
    pub fn key(&mut self, key: KeyEvent) -> bool {
        // Some terminals report AltGr as Ctrl and Alt together.
        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        match (key.code, key.modifiers - KeyModifiers::SHIFT) {
            (KeyCode::Char(c), held) if held.is_empty() || held == alt_gr => {
                self.paste(c.encode_utf8(&mut [0; 4]))
            }
            (KeyCode::Enter, _) | (KeyCode::Char('j' | 'm'), KeyModifiers::CONTROL) => {
                self.multiline && self.paste("\n")
            }
            (KeyCode::Char('u'), KeyModifiers::CONTROL) => self.editor.delete_line_by_head(),
            // Terminals send the same byte for Ctrl+_ and Ctrl+7.
            (KeyCode::Char('7' | '_'), KeyModifiers::CONTROL) => self.editor.undo(),
            _ => self.editor.input(key),
        }
    }

    /// Line breaks and tabs are kept, and submit nothing.
    pub fn paste(&mut self, text: &str) -> bool {
        let clean = |line: &str| line.split('\t').map(sanitize_terminal_text).join("\t");
        let text = text.replace("\r\n", "\n");
        let separator = if self.multiline { "\n" } else { " " };
        self.editor.insert_str(text.split(['\n', '\r']).map(clean).join(separator))
    }

    /// Also puts the terminal's cursor at the caret.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let area = area.intersection(canvas.buffer.area);
        if area.is_empty() {
            return;
        }
        self.editor.render(area, canvas.buffer);
        let (caret, (top, left)) = (self.editor.screen_cursor(), self.editor.scroll_offset());
        let within = |at: usize, first: u16, size: u16| {
            at.saturating_sub(first.into()).min(usize::from(size - 1)) as u16
        };
        let (x, y) = (within(caret.col, left, area.width), within(caret.row, top, area.height));
        canvas.caret = Some(Position::new(area.x + x, area.y + y));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_typed_with_alt_gr_is_text() {
        let mut input = TextInput::multiline("a");
        input.key(KeyEvent::new(KeyCode::Char('@'), KeyModifiers::CONTROL | KeyModifiers::ALT));
        assert_eq!(input.text(), "a@");
    }

    #[test]
    fn pasted_lines_stay_lines_and_controls_stay_out() {
        assert_eq!(TextInput::multiline("a\r\n\tb\rc\x1b[2J").text(), "a\n\tb\nc");
        assert_eq!(TextInput::line("a\nb").text(), "a b");
    }
}
