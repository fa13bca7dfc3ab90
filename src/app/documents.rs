//! Finds the agent's documents, and holds them against the change.

use std::path::{Component, Path};

use super::{Examined, Workspace};
use crate::agent::document::{self, Document, Kind, MAX_BYTES, Refusal, Subject, Valid};
use crate::agent::tour::Tour;
use crate::domain::error::{Context, Result};
use crate::domain::unit::{Unit, UnitKind};
use crate::system::files::{read_limited, read_regular};
use crate::tmux::PasteLine;

/// What stands where a document is expected.
#[derive(Debug, Clone)]
pub enum Found<T> {
    Nothing,
    Refused(Refusal),
    Accepted(T),
}

impl<T> Found<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Found<U> {
        match self {
            Self::Nothing => Found::Nothing,
            Self::Refused(refusal) => Found::Refused(refusal),
            Self::Accepted(document) => Found::Accepted(convert(document)),
        }
    }

    pub fn accepted(&self) -> Option<&T> {
        match self {
            Self::Accepted(document) => Some(document),
            Self::Nothing | Self::Refused(_) => None,
        }
    }
}

impl Examined {
    pub fn subject(&self) -> Subject<'_> {
        Subject { snapshot: self.snapshot.id, units: &self.units, project: &self.tree }
    }

    /// Klaub's own paths through the change. Slow: it may parse much of the project.
    pub fn own_tour(&self) -> Tour {
        let is_called = |unit: &Unit| matches!(unit.kind, UnitKind::Function | UnitKind::Method);
        let traced = self.traced(|it| is_called(it) && !it.in_tests && it.group.is_none());
        let reached: Vec<_> = traced.iter().map(|(unit, reach)| (unit.as_ref(), reach)).collect();
        Tour::of_call_graph(&reached, self.subject())
    }
}

impl Workspace {
    /// The document in `file`, or else in the agent's folder.
    pub fn document<D: Document>(
        &self,
        file: Option<&Path>,
        examined: &Examined,
    ) -> Found<Valid<D>> {
        let bytes = match file {
            Some(file) => self.read_draft(file).map(Some),
            None => self.folder.read(D::KIND.file_name(), MAX_BYTES),
        };
        match bytes {
            Ok(None) => Found::Nothing,
            Ok(Some(bytes)) => document::validate(&bytes, examined.subject())
                .map_or_else(Found::Refused, Found::Accepted),
            Err(error) => Found::Refused(Refusal::unreadable(error.to_string())),
        }
    }

    /// Whether `typed` names a file outside the worktree, of which nothing may be quoted.
    pub fn is_outside(&self, typed: &Path) -> bool {
        let path = self.directory.join(typed);
        let is_plain = !path.components().any(|part| part == Component::ParentDir);
        is_plain && !path.starts_with(self.jail.root())
    }

    /// A draft may be kept anywhere, but no link may lead there from the worktree.
    fn read_draft(&self, typed: &Path) -> Result<Vec<u8>> {
        let path = self.directory.join(typed);
        let bytes = if typed == Path::new("-") {
            read_limited(std::io::stdin(), MAX_BYTES)
        } else if self.is_outside(typed) {
            read_regular(&path, MAX_BYTES)
        } else {
            self.jail.read(&path, MAX_BYTES)
        };
        bytes.context(|| format!("cannot read {}", typed.display()))
    }
}

/// Asks the agent for a document, in words that need no skill.
pub fn request_line(kind: Kind) -> PasteLine {
    let (name, file) = (kind.name(), kind.file_name());
    PasteLine::new(&format!(
        "run klaub {name} prompt and follow it, to write {file} for the change as it is now."
    ))
}
