//! What a symbol promises to the rest of the project, and who relies on it.

use serde::{Deserialize, Serialize};

use super::path::RepoPath;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Confidence {
    /// Resolved through scope, imports or a known receiver type.
    Sure,
    /// A name that matches, and that nothing rules out.
    Possible,
}

/// A line of the reviewed tree, and the symbol around it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub path: RepoPath,
    pub line: u32,
    /// Empty at the top level of a file.
    pub symbol: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallSite {
    pub place: Place,
    pub confidence: Confidence,
    pub in_test: bool,
    /// It uses a name that is gone, or arguments that no longer fit.
    pub broken: bool,
}

/// One aspect of a contract, such as "parameters" or "raises", before and after.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Term {
    pub aspect: &'static str,
    pub before: Option<String>,
    pub after: Option<String>,
}

/// A chain of sure calls that ends at a unit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CallPath {
    /// What starts it: `POST /checkout`, `main`, or a test's name.
    pub origin: String,
    /// The call sites, from the one in the origin to the one that calls the unit.
    pub calls: Vec<Place>,
}

/// A unit's surroundings in the call graph. Found on request, since it reads further than the
/// order needs.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reach {
    /// The definitions that it surely calls.
    pub callees: Vec<Place>,
    pub entry_points: Vec<CallPath>,
    pub tests: Vec<CallPath>,
    /// A limit stopped the search, so there may be more.
    pub cut_short: bool,
}
