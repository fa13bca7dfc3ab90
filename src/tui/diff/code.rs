//! Turns the bytes of one line into styled text. Changed and unchanged lines all come this way.

use std::ops::Range;

use ratatui::style::Style;

use crate::domain::text::sanitize_code;
use crate::tui::paint::Styled;

const TAB_STOP: usize = 4;
/// Of a longer line, this much is shown at a time.
pub const WINDOW_BYTES: usize = 8_000;

/// The part of a line that is shown when it is to begin at `start`.
pub fn window(text: &[u8], start: usize) -> Range<usize> {
    if text.len() <= WINDOW_BYTES {
        return 0..text.len();
    }
    boundary(text, start)..boundary(text, start + WINDOW_BYTES)
}

/// The start of the character that holds the byte at `at`.
fn boundary(text: &[u8], at: usize) -> usize {
    let at = at.min(text.len());
    // Up to three bytes continue a character in UTF-8, and each begins with the bits 10.
    let starts = |at: &usize| text.get(*at).is_none_or(|byte| byte >> 6 != 0b10);
    (at.saturating_sub(3)..=at).rev().find(starts).unwrap_or(at)
}

/// Styles `text` with `layers` of byte ranges, each over those before it.
pub fn paint(text: &[u8], layers: impl Iterator<Item = (Range<usize>, Style)>) -> Styled {
    let mut styles = vec![Style::new(); text.len()];
    for (range, style) in layers {
        let range = boundary(text, range.start)..boundary(text, range.end);
        for under in styles.get_mut(range).unwrap_or_default() {
            *under = under.patch(style);
        }
    }
    let mut line = Styled::default();
    let (mut at, mut column) = (0, 0);
    for run in styles.chunk_by(|a, b| a == b) {
        for (index, piece) in text[at..at + run.len()].split(|byte| *byte == b'\t').enumerate() {
            if index > 0 {
                line.push(" ".repeat(TAB_STOP - column % TAB_STOP), run[0]);
                column = 0;
            }
            let piece = sanitize_code(piece);
            column += unicode_width::UnicodeWidthStr::width(&*piece);
            line.push_safe(&piece, run[0]);
        }
        at += run.len();
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tabs_reach_the_next_stop_and_controls_show() {
        assert_eq!(paint(b"\ta\tb\x1b", std::iter::empty()).as_str(), "    a   b␛");
    }

    #[test]
    fn a_style_that_ends_inside_a_character_does_not_split_it() {
        let text = "a語b";
        assert_eq!(
            paint(text.as_bytes(), [(0..2, Style::new().bold())].into_iter()).as_str(),
            text
        );
    }
}
