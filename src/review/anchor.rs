//! Ties a new comment to its code, and quotes that code.

use std::sync::Arc;

use super::present::Present;
use super::record::CodeAnchor;
use crate::domain::diff::Excerpt;
use crate::domain::secret::{MASK, continues_secret, mask_secrets};
use crate::domain::source::{LineRange, Source};
use crate::domain::text::quotable_code;
use crate::domain::unit::Side;

/// A longer selection is quoted up to here. The comment still covers all of it.
pub const MAX_QUOTED_LINES: usize = 60;
const MAX_QUOTED_LINE_BYTES: usize = 500;

impl CodeAnchor {
    /// Anchors `lines` of the file that `shown` is from, knowing nothing of what is around them.
    pub fn new(side: Side, shown: &Excerpt, lines: LineRange) -> Self {
        Self {
            path: shown.path.clone(),
            side,
            content: shown.source.digest(),
            lines,
            code: quote(&shown.source, lines.iter()),
            symbol: None,
            facing: None,
            lookalikes: Vec::new(),
        }
    }

    /// Adds what helps to find the lines again.
    #[must_use]
    pub fn within(mut self, source: &Arc<Source>, present: &Present) -> Self {
        if let Some(symbol) = present.symbol_around(&self.path, source, self.lines) {
            self.symbol = Some(symbol.symbol().name.clone());
            if self.side == Side::New {
                self.lookalikes = present.lookalikes(&symbol);
            }
        }
        self
    }

    /// The quoted lines under their own numbers, for when the file that held them is not at hand.
    pub(super) fn quoted(&self) -> Excerpt {
        let above = "\n".repeat(self.lines.first.saturating_sub(1) as usize);
        let source = Arc::new(Source::new(format!("{above}{}\n", self.code.join("\n"))));
        let last = self.lines.last.min(source.line_count());
        Excerpt::of_lines(&self.path, &source, LineRange::new(self.lines.first, last))
    }
}

/// Lines as they are quoted outside the reader: bounded, and with nothing invisible in them.
pub fn quote(source: &Source, lines: impl Iterator<Item = u32>) -> Vec<String> {
    lines.take(MAX_QUOTED_LINES).map(|line| quote_line(source, line)).collect()
}

/// Masks what could not be recognised later: a line from inside a key, and a secret that is cut.
fn quote_line(source: &Source, line: u32) -> String {
    if continues_secret(source.bytes(), source.span(line).start) {
        return MASK.into();
    }
    let text = quotable_code(source.line(line));
    if source.line(line).len() <= MAX_QUOTED_LINE_BYTES {
        return text;
    }
    let masked = mask_secrets(&text);
    format!("{}…", &masked[..masked.floor_char_boundary(MAX_QUOTED_LINE_BYTES)])
}
