//! What a pane can be asked to show, and the two versions of code that this means right now.

use crate::domain::diff::{Comparison, Excerpt};
use crate::domain::path::RepoPath;
use crate::domain::unit::{Side, Unit, UnitId};
use crate::review::standing::Item;
use crate::review::thread::Thread;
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
    pub fn of_line(path: &RepoPath, line: Line, cx: &Context) -> Self {
        let holds = |item: &&Item| {
            let excerpt = item.unit.version(line.side).map(|version| &version.excerpt);
            excerpt.is_some_and(|it| it.path == *path && it.contains(line.number))
        };
        let in_file = cx.catalogue.in_file(path).iter();
        let subject = match in_file.filter_map(|index| cx.session.items().get(*index)).find(holds) {
            Some(item) => Subject::Unit(item.unit.id),
            None => Subject::Place(path.clone(), line.number),
        };
        Self { subject, line: Some(line) }
    }

    /// The last of a comment's lines, or of what has replaced them. None if it is about no file.
    pub fn of_thread(thread: &Thread, cx: &Context) -> Option<Self> {
        let place = &thread.place;
        let (side, code) = match (&place.now, &place.replacement) {
            (Some(now), _) => (thread.code().map_or(Side::New, |code| code.side), now),
            (None, Some(replacement)) => (Side::New, replacement),
            (None, None) => return Some(Subject::File(place.path.clone()?).into()),
        };
        Some(Self::of_line(&code.path, Line { side, number: code.ranges.first()?.last }, cx))
    }
}

impl From<Subject> for Location {
    fn from(subject: Subject) -> Self {
        Self { subject, line: None }
    }
}

/// How much is shown around a subject.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Extent {
    #[default]
    Subject,
    WholeFile {
        /// The subject's own changes had all been seen before it was widened.
        was_read: bool,
    },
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

impl Resolved {
    pub fn item<'a>(&self, cx: &'a Context) -> Option<&'a Item> {
        cx.session.items().get(self.item?)
    }

    pub fn units<'a>(&self, cx: &'a Context) -> impl Iterator<Item = &'a Unit> {
        self.items.iter().filter_map(|index| Some(&*cx.session.items().get(*index)?.unit))
    }
}

impl Subject {
    pub(super) fn resolve(&self, extent: Extent, cx: &Context) -> Option<Resolved> {
        match self {
            Self::Unit(id) => resolve_unit(cx.session.index_of(*id)?, extent, cx),
            Self::File(path) | Self::Place(path, _) => Some(Resolved {
                path: path.clone(),
                comparison: of_file(path, cx)?,
                item: None,
                items: items_now_in(path, cx),
                declaration: None,
            }),
        }
    }
}

fn resolve_unit(index: usize, extent: Extent, cx: &Context) -> Option<Resolved> {
    let item = cx.session.items().get(index)?;
    let (unit, own) = (&item.unit, comparison_of(item, cx));
    let has_both_files = own.old.is_some() && own.new.is_some() && unit.old_path.is_none();
    let comparison = match extent {
        Extent::Subject => own,
        Extent::WholeFile { .. } if has_both_files => own.whole_files(),
        Extent::WholeFile { .. } => of_file(&unit.path, cx).unwrap_or_else(|| own.whole_files()),
    };
    let side = if unit.new.is_some() { Side::New } else { Side::Old };
    Some(Resolved {
        path: unit.path.clone(),
        comparison,
        item: Some(index),
        items: if extent == Extent::Subject { vec![index] } else { items_now_in(&unit.path, cx) },
        declaration: Some(Line { side, number: unit.line() }),
    })
}

/// Leaves out those that have moved to another file.
fn items_now_in(path: &RepoPath, cx: &Context) -> Vec<usize> {
    let indexes = cx.catalogue.in_file(path).iter().copied();
    indexes.filter(|index| cx.catalogue.units[*index].path == *path).collect()
}

/// What has changed in an item since the user looked, if that is what they want to see.
pub fn since<'a>(item: &'a Item, cx: &Context) -> Option<&'a Comparison> {
    item.since.as_ref().filter(|_| !cx.choices.all_changes)
}

/// What there is to read of an item.
pub fn comparison_of(item: &Item, cx: &Context) -> Comparison {
    since(item, cx).cloned().unwrap_or_else(|| item.unit.comparison())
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
