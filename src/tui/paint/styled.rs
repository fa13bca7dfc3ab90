//! One line of sanitized text with its styles: measured in cells, cut and wrapped on graphemes.

use std::ops::Range;

use itertools::Either;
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
        match self.text.is_ascii() {
            true => self.text.len(),
            false => self.glyphs().map(|glyph| glyph.cells).sum(),
        }
    }

    /// With `base` under each of its styles.
    #[must_use]
    pub fn on(mut self, base: Style) -> Self {
        self.runs.iter_mut().for_each(|(_, style)| *style = base.patch(*style));
        self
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
        Self::default().pad(cells).then(self)
    }

    /// At most `width` cells, with an ellipsis where the end was lost.
    #[must_use]
    pub fn cut(self, width: usize) -> Self {
        if self.fitting(0, width) == self.text.len() {
            return self;
        }
        let end = self.fitting(0, width.saturating_sub(1));
        self.slice(0..end).with(if width > 0 { "…" } else { "" }, self.style_at(end))
    }

    /// Like [`Self::cut`], but keeps the end, which is what tells paths apart, and drops a
    /// scrap of the name of a directory or a type.
    #[must_use]
    pub fn cut_start(self, width: usize) -> Self {
        let mut left = self.width();
        if left <= width {
            return self;
        }
        let first = self.glyphs().find(|glyph| {
            let fits = left < width;
            left -= glyph.cells;
            fits
        });
        let start = first.map_or(self.text.len(), |glyph| glyph.at);
        let rest = &self.text[start..];
        let scrap = match rest.find('/') {
            Some(slash) => Some(slash).filter(|_| slash + 1 < rest.len()),
            None => rest.find('.').filter(|dot| *dot < width / 3).map(|dot| dot + 1),
        };
        let start = start + scrap.unwrap_or(0);
        Self::new(if width > 0 { "…" } else { "" }, self.style_at(start))
            .then(&self.slice(start..self.text.len()))
    }

    /// The last name of a path.
    #[must_use]
    pub fn file_name(&self) -> Self {
        self.slice(
            self.text.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1)
                ..self.text.len(),
        )
    }

    /// Exactly `width` cells: this text at the left, cut if need be, and `right` at the right.
    #[must_use]
    pub fn spread(self, right: &Self, width: usize) -> Self {
        let right = right.clone().cut(width);
        let room = width.saturating_sub(right.width());
        self.cut(room.saturating_sub(usize::from(!right.is_empty()))).pad(room).then(&right)
    }

    pub fn wrap(&self, width: usize) -> Vec<Self> {
        self.wrap_hanging(width, 0)
    }

    /// Breaks after a space or a sign where one is near, and else anywhere. Nothing is dropped. Every line
    /// after the first is indented by `hang` cells.
    pub fn wrap_hanging(&self, width: usize, hang: usize) -> Vec<Self> {
        let mut lines = Vec::new();
        let mut start = 0;
        while start < self.text.len() || lines.is_empty() {
            let indent = if start == 0 { 0 } else { hang };
            let end = self.line_end(start, width.saturating_sub(indent));
            lines.push(self.slice(start..end).indented(indent));
            start = end;
        }
        lines
    }

    fn line_end(&self, start: usize, width: usize) -> usize {
        let end = self.fitting(start, width);
        let rest = &self.text[start..];
        let Some(first) = glyphs(rest).next().filter(|_| end < self.text.len()) else { return end };
        let after_last = |breaks: &[&str]| {
            let near_end = glyphs(&self.text[start..end]).filter(|it| it.at >= (end - start) / 2);
            near_end.filter(|it| breaks.contains(&it.text)).last().map(|it| start + it.at + 1)
        };
        let at_sign = || after_last(&["/", ",", "(", "[", "."]);
        after_last(&[" "]).or_else(at_sign).unwrap_or(end.max(start + first.text.len()))
    }

    /// The end of the longest stretch from `start` that takes at most `width` cells.
    fn fitting(&self, start: usize, width: usize) -> usize {
        let mut taken = 0;
        let overflow = glyphs(&self.text[start..]).find(|glyph| {
            taken += glyph.cells;
            taken > width
        });
        overflow.map_or(self.text.len(), |glyph| start + glyph.at)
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
    if text.is_ascii() {
        return Either::Left((0..text.len()).map(|at| Glyph {
            text: &text[at..=at],
            at,
            cells: 1,
        }));
    }
    let glyph = |(at, text): (usize, _)| Glyph { text, at, cells: str::cell_width(text).into() };
    Either::Right(text.grapheme_indices(true).map(glyph))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(text: &str) -> Styled {
        Styled::new(text, Style::new())
    }

    #[test]
    fn wide_text_is_cut_on_graphemes_and_measured_in_cells() {
        assert_eq!(plain("日本語👩‍💻").width(), 8);
        assert_eq!(plain("日本語👩‍💻").cut(6).as_str(), "日本…");
        assert_eq!(plain("a👩‍💻👩‍💻").cut(4).as_str(), "a👩‍💻…");
    }

    #[test]
    fn a_path_keeps_its_end() {
        assert_eq!(plain("src/billing/cart.py").cut_start(9).as_str(), "…/cart.py");
        assert_eq!(plain("Invoice.render_lines").cut_start(16).as_str(), "…render_lines");
    }

    #[test]
    fn wrapping_drops_nothing_at_any_width() {
        let text =
            plain("total = 日本語 + ").with("👩‍💻 e\u{301}nd_of_a_long_name", Style::new().bold());
        for width in 0..40 {
            let lines = text.wrap(width);
            assert_eq!(lines.iter().map(Styled::as_str).collect::<String>(), text.as_str());
            assert!(lines.iter().all(|line| line.width() <= width.max(2)));
        }
    }

    #[test]
    fn controls_cannot_get_in() {
        assert_eq!(plain("a\x1b]2;title\x07\x1b[2Jb").as_str(), "ab");
    }
}
