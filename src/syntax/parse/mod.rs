//! Turns a text into a flat tree, and saves what it can of one that does not parse.
//!
//! After an error the parser is given a mended copy of the text: without conflict markers, with
//! stand-ins for syntax that it does not know, then with open brackets closed, and last in pieces.
//! Whatever it was given, the flat tree points into the text as it was written.

mod balance;
mod brackets;
mod conflicts;
mod draft;
mod flatten;
mod gaps;
mod limited;
mod pieces;
mod revision;

use self::draft::Draft;
use self::flatten::flatten;
pub use self::gaps::Gaps;
pub use self::limited::{LimitedParser, MAX_BYTES};
pub use self::revision::HeadStart;
use super::NoOutline;
use super::grammar::Grammar;
use super::tree::Tree;
use crate::domain::source::Source;

/// One error can hide the next, so stand-ins are looked for up to this many times.
const MAX_MENDING_ROUNDS: usize = 8;

/// A text that tree-sitter has read once.
pub struct Parsed<'a> {
    pub grammar: &'a Grammar,
    source: &'a Source,
    parser: LimitedParser,
    tree: tree_sitter::Tree,
}

impl<'a> Parsed<'a> {
    pub fn new(grammar: &'a Grammar, source: &'a Source) -> Result<Self, NoOutline> {
        let mut parser = LimitedParser::new(&grammar.parser)?;
        Ok(Self { grammar, source, tree: parser.parse(source.bytes())?, parser })
    }

    /// What another version of the text can be parsed from with less work, if anything.
    pub fn head_start(&self) -> Option<HeadStart<'a>> {
        let is_usable = self.grammar.settings.reparses && !self.tree.root_node().has_error();
        let parser = is_usable.then(|| self.parser.fork(&self.grammar.parser))?.ok()?;
        Some(HeadStart(Self { parser, tree: self.tree.clone(), ..*self }))
    }

    pub fn into_tree(self) -> Result<Tree<'a>, NoOutline> {
        let Self { grammar, mut parser, .. } = self;
        let source = self.source.bytes();
        let mut draft = Draft::new(source, self.tree);
        let mut pieces = Vec::new();
        if draft.has_error() && !is_taken_for_sound(grammar, source) {
            draft = mend(grammar, draft)?;
            if grammar.settings.closes_at_margin {
                pieces = pieces::parse_apart(&mut parser, &draft)?;
            }
        }
        flatten(grammar, parser, source, &draft, &pieces)
    }
}

/// Whether errors in this text say more about the parser than about the code.
pub fn is_taken_for_sound(grammar: &Grammar, source: &[u8]) -> bool {
    grammar.settings.parser_stumbles && balance::is_balanced(source)
}

/// Mending has an allowance of work of its own. When that is spent, the last draft stands.
fn mend<'a>(grammar: &Grammar, mut draft: Draft<'a>) -> Result<Draft<'a>, NoOutline> {
    let mut parser = LimitedParser::new(&grammar.parser)?;
    let gaps = grammar.gaps().map_err(NoOutline::BrokenGrammar)?;
    draft = conflicts::settle(&mut parser, &draft).unwrap_or(draft);
    for _ in 0..MAX_MENDING_ROUNDS {
        match gaps.bridge(&mut parser, &draft) {
            Some(bridged) => draft = bridged,
            None => break,
        }
    }
    Ok(brackets::close(&mut parser, &draft).unwrap_or(draft))
}
