//! What a file imports, calls and binds: the raw material of the call graph.

use serde::{Deserialize, Serialize};

use super::Language;
use super::outline::Symbol;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct References {}

/// Reads the references out of a parsed file. `trees` holds the file's tree, then one for each
/// region that was parsed again in place, such as the body of a Rust item macro. `query` is the
/// language's compiled `references.scm`.
pub(super) fn extract(
    _language: Language,
    _query: &tree_sitter::Query,
    _trees: &[tree_sitter::Tree],
    _source: &[u8],
    _symbols: &[Symbol],
) -> References {
    References {}
}
