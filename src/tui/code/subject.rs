//! What a pane can be asked to show, and the two versions of code that this means right now.

use itertools::Itertools;

use crate::domain::diff::{Comparison, Excerpt};
use crate::domain::path::RepoPath;
use crate::domain::unit::{Side, UnitId, UnitKind};
use crate::review::standing::Item;
use crate::tui::context::Context;
use crate::tui::diff::Line;

#[derive(Debug, Clone, PartialEq)]
pub enum Subject {
    Unit(UnitId),
    /// All the changes of one file.
    File(RepoPath),
    /// A line of any file of the reviewed tree, with that file's changes if it has any.
    Place(RepoPath, u32),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Location {
    pub subject: Subject,
    pub line: Option<Line>,
}

impl Location {
    /// In the unit that holds the line, or else in its file.
    pub fn of_line(path: &RepoPath, (side, line): Line, cx: &Context) -> Self {
        let holds = |item: &&Item| {
            let excerpt = item.unit.version(side).map(|version| &version.excerpt);
            item.unit.kind != UnitKind::Staged
                && excerpt.is_some_and(|it| it.path == *path && it.contains(line))
        };
        let unit = cx.session.items().iter().find(holds).map(|item| Subject::Unit(item.unit.id));
        Self {
            subject: unit.unwrap_or(Subject::Place(path.clone(), line)),
            line: Some((side, line)),
        }
    }
}

impl From<Subject> for Location {
    fn from(subject: Subject) -> Self {
        Self { subject, line: None }
    }
}

pub(super) struct Resolved {
    pub path: RepoPath,
    pub comparison: Comparison,
    /// The index of the item, if the subject is a unit.
    pub item: Option<usize>,
    /// The indexes of all the items whose code is shown.
    pub items: Vec<usize>,
    /// The line that declares it, which no fold hides.
    pub declaration: Option<Line>,
}

impl Subject {
    pub(super) fn resolve(&self, whole_file: bool, cx: &Context) -> Option<Resolved> {
        let items = cx.session.items();
        let in_file = |path: &RepoPath| {
            items
                .iter()
                .positions(|it| it.unit.path == *path && it.unit.kind != UnitKind::Staged)
                .collect()
        };
        match self {
            Self::Unit(id) => {
                let (index, item) = items.iter().find_position(|item| item.unit.id == *id)?;
                let (unit, own) = (&item.unit, comparison_of(item, cx));
                let side = if unit.new.is_some() { Side::New } else { Side::Old };
                let is_two_sided = own.old.is_some() && own.new.is_some();
                let comparison = match whole_file {
                    false => own,
                    true if is_two_sided && unit.old_path.is_none() => own.whole_files(),
                    true => of_file(&unit.path, cx).unwrap_or_else(|| own.whole_files()),
                };
                Some(Resolved {
                    path: unit.path.clone(),
                    comparison,
                    item: Some(index),
                    items: if whole_file { in_file(&unit.path) } else { vec![index] },
                    declaration: Some((side, unit.line())),
                })
            }
            Self::File(path) | Self::Place(path, _) => {
                let comparison = of_file(path, cx)?;
                Some(Resolved {
                    path: path.clone(),
                    comparison,
                    item: None,
                    items: in_file(path),
                    declaration: None,
                })
            }
        }
    }
}

/// What there is to read of an item: what changed since the user looked, or all of its change.
pub fn comparison_of(item: &Item, cx: &Context) -> Comparison {
    let since = item.since.clone().filter(|_| !cx.choices.all_changes);
    since.unwrap_or_else(|| item.unit.comparison())
}

fn of_file(path: &RepoPath, cx: &Context) -> Option<Comparison> {
    let examined = cx.session.examined()?;
    let Some(file) = examined.snapshot.file(path) else {
        let whole = Some(Excerpt::whole(path.clone(), examined.source(path)?));
        return Some(Comparison { old: whole.clone(), new: whole });
    };
    Some(Comparison {
        old: file
            .old_source()
            .map(|source| Excerpt::whole(file.base_path().clone(), source.clone())),
        new: file.new_source().map(|source| Excerpt::whole(path.clone(), source.clone())),
    })
}
