//! One line of sanitized text with its styles, measured in cells.

mod fitting;

use std::ops::Range;

use ratatui::buffer::CellWidth;
use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;

use crate::domain::text::{SafeText, sanitize_terminal_text};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Styled {
    text: String,
    /// Where each style ends.
    runs: Vec<(usize, Style)>,
}

/// A grapheme, where it starts in its text, and the cells that it takes.
#[derive(Clone, Copy)]
pub(super) struct Glyph<'a> {
    pub text: &'a str,
    pub at: usize,
    pub cells: usize,
}

impl Styled {
    pub fn new(text: impl AsRef<str>, style: Style) -> Self {
        Self::default().with(text, style)
    }

    #[must_use]
    pub fn with(mut self, text: impl AsRef<str>, style: Style) -> Self {
        self.push(text, style);
        self
    }

    #[must_use]
    pub fn then(mut self, other: &Self) -> Self {
        self.append(other);
        self
    }

    /// Controls are taken out. For code and paths, push what `sanitize_code` made of them.
    pub fn push(&mut self, text: impl AsRef<str>, style: Style) {
        self.push_safe(&sanitize_terminal_text(text.as_ref()), style);
    }

    pub fn push_safe(&mut self, text: &SafeText, style: Style) {
        self.text += text;
        self.runs.push((self.text.len(), style));
    }

    pub fn append(&mut self, other: &Self) {
        let start = self.text.len();
        self.text += &other.text;
        self.runs.extend(other.runs.iter().map(|(end, style)| (start + end, *style)));
    }

    /// The parts that are not empty, with `separator` between them.
    pub fn join(parts: impl IntoIterator<Item = Self>, separator: &Self) -> Self {
        let parts = parts.into_iter().filter(|part| !part.is_empty());
        parts.reduce(|line, part| line.then(separator).then(&part)).unwrap_or_default()
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn width(&self) -> usize {
        if self.text.is_ascii() {
            self.text.len()
        } else {
            self.glyphs().map(|glyph| glyph.cells).sum()
        }
    }

    /// With `base` under each of its styles.
    #[must_use]
    pub fn on(mut self, base: Style) -> Self {
        self.runs.iter_mut().for_each(|(_, style)| *style = base.patch(*style));
        self
    }

    pub fn blank(cells: usize) -> Self {
        Self::default().pad(cells)
    }

    /// Filled with spaces to at least `width` cells.
    #[must_use]
    pub fn pad(mut self, width: usize) -> Self {
        let missing = width.saturating_sub(self.width());
        self.text.extend(std::iter::repeat_n(' ', missing));
        self.runs.push((self.text.len(), Style::new()));
        self
    }

    #[must_use]
    pub fn indented(&self, cells: usize) -> Self {
        Self::blank(cells).then(self)
    }

    fn slice(&self, range: Range<usize>) -> Self {
        let first = self.runs.partition_point(|(end, _)| *end <= range.start);
        let last = self.runs.partition_point(|(end, _)| *end < range.end);
        let runs = self.runs.iter().take(last + 1).skip(first);
        Self {
            runs: runs.map(|(end, style)| (range.end.min(*end) - range.start, *style)).collect(),
            text: self.text[range].to_owned(),
        }
    }

    pub(super) fn style_at(&self, at: usize) -> Style {
        let run = self.runs.get(self.runs.partition_point(|(end, _)| *end <= at));
        run.map_or_else(Style::new, |(_, style)| *style)
    }

    pub(super) fn glyphs(&self) -> impl Iterator<Item = Glyph<'_>> {
        glyphs(&self.text)
    }
}

fn glyphs(text: &str) -> impl Iterator<Item = Glyph<'_>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let glyph = glyph_at(text, next)?;
        next += glyph.text.len();
        Some(glyph)
    })
}

/// Finding graphemes is slow, and most lines are ASCII but for a sign or two.
fn glyph_at(text: &str, at: usize) -> Option<Glyph<'_>> {
    let rest = &text[at..];
    if rest.bytes().take(2).all(|byte| byte.is_ascii()) {
        return Some(Glyph { text: rest.get(..1)?, at, cells: 1 });
    }
    let text = rest.graphemes(true).next()?;
    Some(Glyph { text, at, cells: text.cell_width().into() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_cannot_get_in() {
        assert_eq!(Styled::new("a\x1b]2;title\x07\x1b[2Jb", Style::new()).as_str(), "ab");
    }
}
