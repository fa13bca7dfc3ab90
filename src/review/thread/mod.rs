//! A comment held against the code as it is now: where it belongs, and what happened there.

mod search;

use super::record::{Anchor, CodeAnchor, Comment};
use crate::domain::diff::{Comparison, Excerpt};
use crate::domain::path::RepoPath;
use crate::domain::source::LineRange;
use crate::domain::unit::{Side, Unit};

#[derive(Debug, Clone)]
pub struct Thread {
    pub comment: Comment,
    pub place: Placement,
}

/// Where a comment belongs now.
#[derive(Debug, Clone, Default)]
pub struct Placement {
    /// The file as it is called now. None for the whole review or a decision.
    pub path: Option<RepoPath>,
    /// The lines as they were when the comment was written.
    pub then: Option<Excerpt>,
    /// The same lines now, on the same side of the change. None once they are gone.
    pub now: Option<Excerpt>,
    /// What stands in place of lines that were removed or are gone.
    pub replacement: Option<Excerpt>,
    /// The lines on either side of code that is gone, if it left nothing else to know its place by.
    gap: Option<LineRange>,
    pub symbol: Option<String>,
    /// The symbol's own name, if its name, file or signature has changed and so its uses had to.
    pub reshaped: Option<String>,
    pub fate: Fate,
}

/// What has happened to commented code since the comment.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    #[default]
    Untouched,
    /// The lines are the same, but their symbol has changed.
    EditedNearby,
    Edited,
    Outdated,
}

impl Fate {
    pub fn words(self) -> &'static str {
        match self {
            Self::Untouched => "not touched",
            Self::EditedNearby => "edited nearby",
            Self::Edited => "edited",
            Self::Outdated => "outdated",
        }
    }
}

impl Thread {
    pub fn code(&self) -> Option<&CodeAnchor> {
        self.comment.anchor.code()
    }

    /// Where it is now.
    pub fn lines(&self) -> Option<LineRange> {
        self.place.now.as_ref()?.ranges.first().copied()
    }

    pub fn lines_in(&self, side: Side, shown: &Excerpt) -> Option<LineRange> {
        self.place.lines_in(&self.comment.anchor, side, shown)
    }

    /// Its code, then and now.
    pub fn comparison(&self) -> Comparison {
        let Placement { then, now, replacement, .. } = &self.place;
        let is_removed = self.code().is_some_and(|code| code.side == Side::Old);
        let new = if is_removed || now.is_none() { replacement } else { now };
        Comparison { old: then.clone(), new: new.clone() }
    }

    /// Whether it is about code of `unit`, or about its whole file.
    pub fn concerns(&self, unit: &Unit) -> bool {
        let Some(code) = self.code() else { return self.place.path.as_ref() == Some(&unit.path) };
        let is_inside = unit.version(code.side).is_some_and(|version| {
            let lines = self.lines_in(code.side, &version.excerpt);
            lines.is_some_and(|lines| lines.iter().any(|line| version.excerpt.contains(line)))
        });
        let is_replacement = || {
            let both = self.place.replacement.as_ref().zip(unit.new.as_ref());
            both.is_some_and(|(it, new)| {
                it.path == unit.path && it.lines().any(|line| new.excerpt.contains(line))
            })
        };
        let is_named = self.place.symbol.as_ref() == Some(&unit.name);
        let is_at_gap = self.place.gap.zip(unit.new.as_ref()).is_some_and(|(gap, new)| {
            !unit.kind.is_named() && gap.iter().any(|line| new.excerpt.contains(line))
        });
        let is_its_file = self.place.path.as_ref() == Some(&unit.path);
        is_inside || is_its_file && (is_named || is_at_gap) || is_replacement()
    }
}

impl Placement {
    /// The place as the anchor has it, whatever has happened since.
    pub fn as_written(anchor: &Anchor) -> Self {
        match anchor {
            Anchor::Review | Anchor::Decision { .. } => Self::default(),
            Anchor::File(path) => Self { path: Some(path.clone()), ..Self::default() },
            Anchor::Code(code) => Self {
                path: Some(code.path.clone()),
                then: Some(code.quoted()),
                now: Some(code.quoted()),
                symbol: code.symbol.clone(),
                ..Self::default()
            },
        }
    }

    /// The lines that `anchor` covers in one side of a diff on screen, if that is its file.
    pub fn lines_in(&self, anchor: &Anchor, side: Side, shown: &Excerpt) -> Option<LineRange> {
        let code = anchor.code()?;
        let is_shown =
            |path: &RepoPath, content| shown.path == *path && shown.source.digest() == content;
        match &self.now {
            _ if code.side == side && is_shown(&code.path, code.content) => Some(code.lines),
            Some(now) if code.side == side && is_shown(&now.path, now.source.digest()) => {
                now.ranges.first().copied()
            }
            // Code that is gone still shows on the old side of a diff against what was seen.
            None if is_shown(&code.path, code.content) => Some(code.lines),
            _ => None,
        }
    }
}
