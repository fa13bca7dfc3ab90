//! Turns bytes into outlines and highlights. Knows neither git nor the terminal.
//!
//! A file is parsed once into a flat `tree`. The language's queries label its nodes, and the
//! symbols, signatures, fingerprints and markers are all read off those labels, so nothing here
//! knows any one language.

mod cache;
mod context;
mod extract;
mod fingerprint;
mod grammar;
mod highlight;
mod label;
mod labelling;
mod language;
mod no_outline;
pub mod outline;
mod outlines;
mod parse;
mod prose;
mod query;
pub mod references;
mod registry;
mod runs;
mod signature;
mod spacing;
mod spelling;
mod symbols;
#[cfg(test)]
mod tests;
mod tree;

pub use self::cache::{CacheReport, inspect_cache};
pub use self::grammar::check_grammars;
pub use self::highlight::{Highlight, Highlighter};
pub use self::language::Language;
pub use self::no_outline::NoOutline;
pub use self::outlines::{Outlined, Outlines};
