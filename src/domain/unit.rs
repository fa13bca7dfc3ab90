//! The thing that a reviewer reads and marks: one changed symbol, or one file.

use serde::{Deserialize, Serialize};

use super::diff::{Comparison, Excerpt};
use super::digest::Digest;
use super::finding::{Finding, FindingState};
use super::impact::{CallSite, Confidence, Place};
use super::path::RepoPath;

/// Unique in an analysis, and the same in the next one while the unit keeps its path and name.
/// Never depends on a line number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnitId(pub Digest);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Unit {
    pub id: UnitId,
    /// Dotted in every language: `Cart.total`.
    pub name: String,
    /// Where it is now, or where it was removed from.
    pub path: RepoPath,
    /// Set when it was renamed.
    pub old_name: Option<String>,
    /// Set when it, or its file, came from elsewhere.
    pub old_path: Option<RepoPath>,
    pub kind: UnitKind,
    pub change: Change,
    /// Absent where it does not exist on that side, or has no text.
    pub old: Option<UnitVersion>,
    pub new: Option<UnitVersion>,
    /// All that a mark covers, as it is now: tokens, comments, mode, enclosing type, conditions and
    /// what its names resolve to. Neither its layout nor its place counts. For a removed unit, the
    /// removal of what it was.
    pub meaning: Digest,
    /// A test, or code in a file of tests.
    pub in_tests: bool,
    /// What its lines cannot show: "binary, 2 kB → 3 kB", "now executable".
    pub note: Option<String>,
    pub findings: Vec<Finding>,
    /// Sure ones first.
    pub callers: Vec<CallSite>,
    /// Possible callers past the limit of what is listed.
    pub callers_left_out: usize,
    pub priority: Priority,
    /// The weightiest first.
    pub reasons: Vec<Reason>,
    /// The folded group that it is in. The units of one group are adjacent in reading order.
    pub group: Option<Group>,
}

impl Unit {
    pub fn added(&self) -> &[u32] {
        self.new.as_ref().map_or(&[], |new| &new.changed)
    }

    pub fn removed(&self) -> &[u32] {
        self.old.as_ref().map_or(&[], |old| &old.changed)
    }

    pub fn version(&self, side: Side) -> Option<&UnitVersion> {
        match side {
            Side::Old => self.old.as_ref(),
            Side::New => self.new.as_ref(),
        }
    }

    /// Where it is declared now, or else where it was.
    pub fn line(&self) -> u32 {
        self.new.as_ref().or(self.old.as_ref()).map_or(1, |version| version.line)
    }

    pub fn place(&self) -> Place {
        Place { path: self.path.clone(), line: self.line(), symbol: self.name.clone() }
    }

    pub fn comparison(&self) -> Comparison {
        let excerpt = |side| self.version(side).map(|version| version.excerpt.clone());
        Comparison { old: excerpt(Side::Old), new: excerpt(Side::New) }
    }

    pub fn introduced(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.state == FindingState::Introduced)
    }

    pub fn sure_callers(&self) -> impl Iterator<Item = &CallSite> {
        self.callers.iter().take_while(|call| call.confidence == Confidence::Sure)
    }
}

/// A unit on one side of the change.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct UnitVersion {
    /// Its own lines, changed or not.
    pub excerpt: Excerpt,
    /// Its share of the file's line diff, ascending. All of them are in the excerpt.
    pub changed: Vec<u32>,
    /// The line that declares it.
    pub line: u32,
    /// Its index among the symbols of the file's outline.
    pub symbol: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Old,
    New,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum UnitKind {
    Function,
    Method,
    Type,
    /// A module, a namespace or a suite of tests.
    Module,
    Constant,
    Test,
    Imports,
    Statements,
    Key,
    Section,
    File,
    /// What the index holds for a file, against the base. Claims no line of the file's diff.
    Staged,
}

impl UnitKind {
    /// Whether it is a symbol, with a name that the code gave it.
    pub fn is_named(self) -> bool {
        !matches!(self, Self::Imports | Self::Statements | Self::File | Self::Staged)
    }

    /// The word for a place that needs it.
    pub fn user(self) -> &'static str {
        if matches!(self, Self::Constant | Self::Type | Self::Module) { "use" } else { "caller" }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Added,
    Removed,
    Modified,
    Signature,
    Renamed,
    Moved,
    Comments,
    Format,
}

impl Change {
    pub fn word(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Modified => "modified",
            Self::Signature => "signature",
            Self::Renamed => "renamed",
            Self::Moved => "moved",
            Self::Comments => "comments",
            Self::Format => "format",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Priority {
    P0,
    P1,
    P2,
    P3,
}

impl std::fmt::Display for Priority {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Debug::fmt(self, f)
    }
}

/// Why a unit stands where it does.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    /// Fits a row of the queue: "guard removed".
    pub short: String,
    /// A sentence that the reviewer can check.
    pub full: String,
}

/// Units that one glance and one key can deal with.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Group {
    /// One edit, made in many places: `isSvg → namespace`.
    Repeated(String),
    Moved,
    Format,
    Generated,
    Lock,
}

impl Group {
    pub fn title(&self) -> &str {
        match self {
            Self::Repeated(edit) => edit,
            Self::Moved => "moved only",
            Self::Format => "format only",
            Self::Generated => "generated",
            Self::Lock => "lock files",
        }
    }
}
