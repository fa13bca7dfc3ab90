//! The text of a line of code, with its colours, its changed words and the matches of a search.

use std::ops::Range;

use super::Layout;
use crate::tui::diff::code;
use crate::tui::diff::colours::Need;
use crate::tui::diff::lines::{Line, other_side};
use crate::tui::diff::rows::CodeRow;
use crate::tui::paint::Styled;

/// Colours are fetched this many lines before they are needed.
const LOOK_AHEAD: u32 = 64;

#[derive(Clone, Copy)]
enum Ending {
    None,
    Lf,
    CrLf,
}

impl<K> Layout<'_, '_, K> {
    pub(super) fn text(&mut self, row: CodeRow, line: Line) -> Styled {
        let remark = self.styling.theme.warning.italic();
        let unshown = |bytes: usize| match bytes {
            0 => Styled::default(),
            _ => Styled::new(format!(" ⋯ {bytes} more bytes ⋯ "), remark),
        };
        let window = self.details.window(self.diff, row.hunk, line);
        unshown(window.start)
            .then(&self.painted(row, line, &window))
            .then(&unshown(self.diff.text(line).len() - window.end))
            .with(self.unseen_differences(row, line).collect::<String>(), remark)
    }

    /// `window` are the bytes of the line that are shown.
    fn painted(&mut self, row: CodeRow, line: Line, window: &Range<usize>) -> Styled {
        let Some(excerpt) = self.diff.excerpt(line.side) else { return Styled::default() };
        let (theme, colours) = (self.styling.theme, &mut *self.styling.colours);
        colours.want(excerpt, line.number, Need::Now);
        colours.want(excerpt, line.number + LOOK_AHEAD, Need::Soon);

        let text = &self.diff.text(line)[window.clone()];
        let start = excerpt.source.span(line.number).start + window.start;
        let syntax = colours.of(excerpt, line.number, &(start..start + text.len())).iter();
        let syntax = syntax.map(|(bytes, kind)| (counted_from(start, bytes), theme.syntax(*kind)));
        let word_style = theme.changed(line.side).word;
        let words = self.details.words(self.diff, row.hunk, line).iter();
        let words = words.map(|bytes| (counted_from(window.start, bytes), word_style));
        let matches = self.styling.needle.iter().flat_map(|needle| needle.find_all(text));
        let matches = matches.map(|bytes| (bytes, theme.found));
        code::paint(text, syntax.chain(words).chain(matches))
    }

    /// What to say about a changed line, where its white space is not like that on the other side.
    pub(super) fn unseen_differences(
        &self,
        row: CodeRow,
        line: Line,
    ) -> impl Iterator<Item = &str> {
        self.odd_indentation(row, line).into_iter().chain(self.odd_ending(row, line))
    }

    fn odd_indentation(&self, row: CodeRow, line: Line) -> Option<&'static str> {
        let has_tab = |line| {
            let text = self.diff.text(line);
            let indentation = &text[..text.len() - text.trim_ascii_start().len()];
            (!indentation.is_empty()).then(|| indentation.contains(&b'\t'))
        };
        match (has_tab(line)?, has_tab(self.diff.hunk(row.hunk?).opposite(line)?)?) {
            (true, false) => Some(" ‹tab›"),
            (false, true) => Some(" ‹spaces›"),
            _ => None,
        }
    }

    fn odd_ending(&self, row: CodeRow, line: Line) -> Option<&'static str> {
        let first_of_other_file = Line { side: other_side(line.side), number: 1 };
        let other = self.diff.hunk(row.hunk?).opposite(line).unwrap_or(first_of_other_file);
        match (self.ending(line)?, self.ending(other)) {
            (Ending::None, _) => Some(" ‹no final newline›"),
            (Ending::Lf, Some(Ending::CrLf)) => Some(" ‹LF›"),
            (Ending::CrLf, Some(Ending::Lf)) => Some(" ‹CRLF›"),
            _ => None,
        }
    }

    fn ending(&self, line: Line) -> Option<Ending> {
        Some(match self.diff.excerpt(line.side)?.source.line_with_ending(line.number) {
            [.., b'\r', b'\n'] => Ending::CrLf,
            [.., b'\n'] => Ending::Lf,
            _ => Ending::None,
        })
    }
}

fn counted_from(start: usize, bytes: &Range<usize>) -> Range<usize> {
    bytes.start.saturating_sub(start)..bytes.end.saturating_sub(start)
}
