//! Fits styled text to a width, by cutting or wrapping it on graphemes.

use ratatui::style::Style;

use super::{Styled, glyphs};

impl Styled {
    /// At most `width` cells, with an ellipsis where the end was lost.
    #[must_use]
    pub fn cut(self, width: usize) -> Self {
        if self.fitting(0, width) == self.text.len() {
            return self;
        }
        let end = self.fitting(0, width.saturating_sub(1));
        self.slice(0..end).then(&ellipsis(width, self.style_at(end)))
    }

    /// Like [`Self::cut`], but keeps the end, which is what tells paths apart, and drops a
    /// scrap of the name of a directory.
    #[must_use]
    pub fn cut_start(self, width: usize) -> Self {
        if self.width() <= width {
            return self;
        }
        let start = self.start_of_last(width.saturating_sub(1));
        let scrap = self.text[start..].trim_end_matches('/').find('/').unwrap_or(0);
        let kept = self.slice(start + scrap..self.text.len());
        ellipsis(width, self.style_at(start + scrap)).then(&kept)
    }

    /// Like [`Self::cut`], for a dotted name: its last part is kept before what it belongs to, and
    /// a part that is too long by itself loses its middle.
    #[must_use]
    pub fn cut_name(self, width: usize) -> Self {
        if self.width() <= width {
            return self;
        }
        let dot = self.text.rfind('.');
        let member = self.slice(dot.map_or(0, |dot| dot + 1)..self.text.len());
        match (dot, width.saturating_sub(member.width())) {
            (Some(dot), 1) => ellipsis(1, self.style_at(dot)).then(&member),
            (Some(dot), room @ 2..) => {
                self.slice(0..dot).cut(room - 1).then(&self.slice(dot..self.text.len()))
            }
            _ => member.cut_middle(width),
        }
    }

    fn cut_middle(self, width: usize) -> Self {
        if self.width() <= width {
            return self;
        }
        let end = self.slice(self.start_of_last(width / 2)..self.text.len());
        self.cut(width - end.width()).then(&end)
    }

    /// The last name of a path.
    #[must_use]
    pub fn file_name(&self) -> Self {
        let slash = self.text.trim_end_matches('/').rfind('/');
        self.slice(slash.map_or(0, |slash| slash + 1)..self.text.len())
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

    /// Breaks after a space or a sign where one is near, and else anywhere. Nothing is dropped.
    /// Every line after the first is indented by `hang` cells.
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
        if end == self.text.len() {
            return end;
        }
        // A line that is too narrow for its first glyph takes it all the same.
        let first = glyphs(&self.text[start..]).next().map_or(0, |glyph| glyph.text.len());
        let after_last = |breaks: &[&str]| {
            let near_end = glyphs(&self.text[start..end]).filter(|it| it.at >= (end - start) / 2);
            near_end.filter(|it| breaks.contains(&it.text)).last().map(|it| start + it.at + 1)
        };
        let at_sign = || after_last(&["/", ",", "(", "[", "."]);
        after_last(&[" "]).or_else(at_sign).unwrap_or(end.max(start + first))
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

    /// The start of the longest stretch up to the end that takes at most `width` cells.
    fn start_of_last(&self, width: usize) -> usize {
        let mut left = self.width();
        for glyph in self.glyphs() {
            if left <= width {
                return glyph.at;
            }
            left -= glyph.cells;
        }
        self.text.len()
    }
}

fn ellipsis(width: usize, style: Style) -> Styled {
    Styled::new(if width > 0 { "…" } else { "" }, style)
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
    }

    #[test]
    fn a_dotted_name_keeps_its_last_part() {
        let cut = |width| plain("Invoice.render_lines").cut_name(width).as_str().to_owned();
        assert_eq!(
            [16, 13, 12, 9, 0].map(cut),
            ["In….render_lines", "…render_lines", "render_lines", "rend…ines", ""]
        );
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
}
