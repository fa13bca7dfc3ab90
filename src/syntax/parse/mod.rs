//! Turns a text into a flat tree, and saves what it can of one that does not parse.
//!
//! After an error the parser is given a mended copy of the text: with stand-ins for syntax that it
//! does not know, then with open brackets closed, and last in pieces. Whatever it was given, the
//! flat tree points into the text as it was written.

mod balance;
mod brackets;
mod draft;
mod flatten;
mod gaps;
mod limited;
mod pieces;

use self::draft::Draft;
use self::flatten::flatten;
pub use self::gaps::Gaps;
pub use self::limited::{LimitedParser, MAX_BYTES};
use super::NoOutline;
use super::grammar::Grammar;
use super::tree::Tree;

/// One error can hide the next, so stand-ins are looked for up to this many times.
const MAX_MENDING_ROUNDS: usize = 8;

pub fn parse<'a>(grammar: &Grammar, source: &'a [u8]) -> Result<Tree<'a>, NoOutline> {
    let mut parser = LimitedParser::new(&grammar.parser)?;
    let mut draft = Draft::new(source, parser.parse(source)?);
    let mut pieces = Vec::new();
    if draft.has_error() && !is_taken_for_sound(grammar, source) {
        draft = mend(grammar, draft)?;
        if grammar.settings.closes_at_margin {
            pieces = pieces::parse_apart(&mut parser, &draft)?;
        }
    }
    flatten(grammar, parser, source, &draft, &pieces)
}

/// Whether errors in this text say more about the parser than about the code.
pub fn is_taken_for_sound(grammar: &Grammar, source: &[u8]) -> bool {
    grammar.settings.parser_stumbles && balance::is_balanced(source)
}

/// Mending has an allowance of work of its own. When that is spent, the last draft stands.
fn mend<'a>(grammar: &Grammar, mut draft: Draft<'a>) -> Result<Draft<'a>, NoOutline> {
    let mut parser = LimitedParser::new(&grammar.parser)?;
    let gaps = grammar.gaps().map_err(NoOutline::BrokenGrammar)?;
    for _ in 0..MAX_MENDING_ROUNDS {
        match gaps.bridge(&mut parser, &draft) {
            Some(bridged) => draft = bridged,
            None => break,
        }
    }
    Ok(brackets::close(&mut parser, &draft).unwrap_or(draft))
}
