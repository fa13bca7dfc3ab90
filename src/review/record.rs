//! A review as it is stored. These types are the file format: `docs/formats.md` describes it, and
//! any change that an older Klaub would misread needs a new [`VERSION`] and a migration.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::domain::digest::Digest;
use crate::domain::finding::Rule;
use crate::domain::path::RepoPath;
use crate::domain::scope::{Base, CommitId, Scope, Target};
use crate::domain::source::LineRange;
use crate::domain::unit::{Side, UnitId, UnitKind};

pub const VERSION: u32 = 1;
/// The answer to a decision that leaves the agent nothing to do.
pub const ACCEPTED: &str = "Accepted. Keep it as it is.";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub version: u32,
    /// Settled by the first save.
    pub id: ReviewId,
    /// How many times it has been saved.
    pub revision: u64,
    pub updated: Timestamp,
    pub footing: Footing,
    /// The snapshot of which every unit is marked.
    pub read_through: Option<Digest>,
    pub ending: Option<Ending>,
    pub marks: BTreeMap<UnitId, Mark>,
    pub comments: Vec<Comment>,
    /// The rounds whose feedback has gone out.
    pub rounds: Vec<Round>,
    /// What each unit meant when the last round ended.
    pub meanings_at_last_round: BTreeSet<Digest>,
    pub dismissed: BTreeSet<(UnitId, Rule)>,
    /// The criteria of the brief that are ticked, by the digest of their text.
    pub ticked: BTreeSet<Digest>,
}

impl Review {
    pub fn new(footing: Footing) -> Self {
        Self {
            version: VERSION,
            id: ReviewId(0),
            revision: 0,
            updated: Timestamp::now(),
            footing,
            read_through: None,
            ending: None,
            marks: BTreeMap::new(),
            comments: Vec::new(),
            rounds: Vec::new(),
            meanings_at_last_round: BTreeSet::new(),
            dismissed: BTreeSet::new(),
            ticked: BTreeSet::new(),
        }
    }

    pub fn is_saved(&self) -> bool {
        self.revision > 0
    }

    /// Whether the reviewer has marked or said anything.
    pub fn is_begun(&self) -> bool {
        !self.marks.is_empty() || self.comments.iter().any(|it| it.author == Author::Reviewer)
    }

    /// The round in progress, from 1.
    pub fn round(&self) -> usize {
        self.rounds.len() + 1
    }

    pub fn comment(&self, id: &CommentId) -> Option<&Comment> {
        self.comments.iter().find(|comment| comment.id == *id)
    }

    pub fn status(&self) -> &'static str {
        match self.ending {
            None => "open",
            Some(Ending::Finished(_)) => "finished",
            Some(Ending::SetAside) => "set aside",
        }
    }

    pub fn branch(&self) -> Option<&str> {
        match &self.footing.subject {
            Subject::Branch(name) => Some(name),
            Subject::Detached(_) | Subject::Commits(_) => None,
        }
    }

    pub fn open_comments(&self) -> usize {
        self.comments.iter().filter(|comment| comment.is_outstanding()).count()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ReviewId(pub u32);

impl fmt::Display for ReviewId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}", self.0)
    }
}

impl std::str::FromStr for ReviewId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = text.trim_start_matches(['r', 'R']).parse();
        number.map(Self).map_err(|_| "a review is named like r3")
    }
}

/// Where in the repository's history a review stands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Footing {
    pub subject: Subject,
    /// None before the first commit.
    pub base: Option<CommitId>,
    pub label: String,
    /// HEAD when it was last open.
    pub head: Option<CommitId>,
    /// The linked worktree that it was last open in. Empty for the main one.
    pub worktree: String,
}

impl Footing {
    /// From the base to the worktree.
    pub fn scope(&self) -> Scope {
        Scope {
            base: self.base.clone().map_or(Base::Nothing, Base::Commit),
            target: Target::Worktree,
            paths: Vec::new(),
            label: self.label.clone(),
            commits_left_out: 0,
        }
    }
}

/// What a review belongs to. The newest review of a subject is its current one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Branch(String),
    /// A worktree that is on no branch.
    Detached(String),
    /// Commits other than the ones that are checked out, as `BASE..END`.
    Commits(String),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Fully marked, with no open comment, and committed here.
    Finished(CommitId),
    /// The reviewer started afresh.
    SetAside,
}

/// What a unit was when the reviewer marked it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub path: RepoPath,
    pub name: String,
    pub kind: UnitKind,
    pub meaning: Digest,
    /// The version of the file that it was in, or else the one that it was removed from.
    pub content: Option<Digest>,
    pub removed_from: Option<Digest>,
    /// Its lines there.
    pub lines: Vec<LineRange>,
    /// The line that declared it.
    pub line: u32,
    /// The old text that it was compared with, if that was later than the review's base.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<Digest>,
}

/// `c3` for the reviewer's, `n` and a digest for the agent's. Unique in the repository.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CommentId(pub String);

impl fmt::Display for CommentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Comment {
    pub id: CommentId,
    pub author: Author,
    pub text: String,
    pub anchor: Anchor,
    pub written: Timestamp,
    /// The round in which it was written.
    pub round: usize,
    pub resolved: bool,
    /// The agent's words.
    pub replies: Vec<Reply>,
}

impl Comment {
    /// Whether the agent still has something to do about it.
    pub fn is_outstanding(&self) -> bool {
        self.author == Author::Reviewer && !self.resolved
    }

    pub fn is_acceptance(&self) -> bool {
        matches!(self.anchor, Anchor::Decision { .. }) && self.text == ACCEPTED
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Author {
    Reviewer,
    Agent,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub text: String,
    pub written: Timestamp,
}

/// What a comment was written about.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Anchor {
    Review,
    File(RepoPath),
    Code(CodeAnchor),
    /// One of the agent's decisions. It is copied here, so the answer outlives the document.
    Decision {
        id: String,
        title: String,
        choice: String,
    },
}

impl Anchor {
    pub fn code(&self) -> Option<&CodeAnchor> {
        match self {
            Self::Code(code) => Some(code),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CodeAnchor {
    pub path: RepoPath,
    pub side: Side,
    /// The version of the file that `lines` counts in.
    pub content: Digest,
    pub lines: LineRange,
    /// The text of those lines, which stays when `content` is pruned.
    pub code: Vec<String>,
    pub symbol: Option<String>,
    /// For removed lines, the version of the file that they were removed from.
    pub facing: Option<Digest>,
    /// Units that already resembled the symbol, and so cannot be where it has moved.
    pub lookalikes: Vec<UnitId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub ended: Timestamp,
    pub feedback: String,
    /// The comments that the feedback held.
    pub comments: Vec<CommentId>,
}
