//! Runs tree-sitter within limits of size and work.

use std::ops::ControlFlow;

use tree_sitter::{ParseOptions, Parser, Point, Range, Tree};

use crate::syntax::NoOutline;

pub const MAX_BYTES: usize = 4 << 20;
/// The parser reports once in a hundred steps. Ordinary code takes about one step for two bytes.
const MAX_PROGRESS_REPORTS: usize = 30_000;

/// A parser with what is left of one file's allowance of work.
pub struct LimitedParser {
    parser: Parser,
    reports_left: usize,
}

impl LimitedParser {
    pub fn new(language: &tree_sitter::Language) -> Result<Self, NoOutline> {
        let mut parser = Parser::new();
        parser.set_language(language).map_err(|it| NoOutline::BrokenGrammar(it.to_string()))?;
        Ok(Self { parser, reports_left: MAX_PROGRESS_REPORTS })
    }

    pub fn parse(&mut self, text: &[u8]) -> Result<Tree, NoOutline> {
        self.run(text, &[], None)
    }

    /// Parses one stretch of a text as if it were all of it.
    pub fn parse_part(&mut self, text: &[u8], part: Range) -> Result<Tree, NoOutline> {
        self.run(text, &[part], None)
    }

    /// Takes over what it can from the tree of another text, which has been told of the edits.
    pub fn reparse(&mut self, text: &[u8], edited: &Tree) -> Result<Tree, NoOutline> {
        self.run(text, &[], Some(edited))
    }

    /// Another parser with as much work left as this one.
    pub fn fork(&self, language: &tree_sitter::Language) -> Result<Self, NoOutline> {
        Ok(Self { reports_left: self.reports_left, ..Self::new(language)? })
    }

    fn run(
        &mut self,
        text: &[u8],
        parts: &[Range],
        edited: Option<&Tree>,
    ) -> Result<Tree, NoOutline> {
        if text.len() > MAX_BYTES {
            return Err(NoOutline::TooLarge);
        }
        // After a parse that was stopped, tree-sitter would go on with it.
        self.parser.reset();
        self.parser.set_included_ranges(parts).map_err(|_| NoOutline::TooComplex)?;
        let mut read = |at: usize, _: Point| text.get(at..).unwrap_or_default();
        let mut report = |_: &_| {
            self.reports_left = self.reports_left.saturating_sub(1);
            if self.reports_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let options = ParseOptions::new().progress_callback(&mut report);
        self.parser
            .parse_with_options(&mut read, edited, Some(options))
            .ok_or(NoOutline::TooComplex)
    }
}
