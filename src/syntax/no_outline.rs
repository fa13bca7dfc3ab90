//! Why a file has no outline.

use std::fmt;

use super::parse::MAX_BYTES;

/// Displays as a note for the reviewer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum NoOutline {
    /// Also a language that Klaub can only colour.
    UnknownLanguage,
    TooLarge,
    TooComplex,
    BrokenGrammar(String),
}

impl fmt::Display for NoOutline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("compared by line: ")?;
        match self {
            Self::UnknownLanguage => write!(f, "Klaub finds no symbols in this kind of file"),
            Self::TooLarge => write!(f, "over the limit of {} MiB for parsing", MAX_BYTES >> 20),
            Self::TooComplex => write!(f, "parsing it takes too many steps"),
            Self::BrokenGrammar(cause) => write!(f, "its grammar did not load ({cause})"),
        }
    }
}
