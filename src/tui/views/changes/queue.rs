//! The entries of the list of changes: in reading order with folded groups, or by file.

use std::collections::HashSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::domain::path::RepoPath;
use crate::domain::unit::{Group, Priority, UnitId, UnitKind};
use crate::review::standing::{Item, State};

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Filter {
    #[default]
    Everything,
    Unreviewed,
    Urgent,
    Findings,
    /// A part of the path, in lower case.
    Path(String),
}

impl Filter {
    pub fn words(&self) -> String {
        match self {
            Self::Everything => "everything".to_owned(),
            Self::Unreviewed => "unreviewed".to_owned(),
            Self::Urgent => "P0 and P1".to_owned(),
            Self::Findings => "with findings".to_owned(),
            Self::Path(part) => format!("path {part}"),
        }
    }

    pub fn admits(&self, item: &Item) -> bool {
        match self {
            Self::Everything => true,
            Self::Unreviewed => item.state != State::Reviewed,
            Self::Urgent => item.unit.priority <= Priority::P1,
            Self::Findings => item.unit.introduced().next().is_some(),
            Self::Path(part) => item.unit.path.to_string().to_lowercase().contains(part),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Kind {
    Unit(UnitId),
    Group(Group),
    Directory(RepoPath),
    File(RepoPath),
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub kind: Kind,
    /// Indexes of the items that it stands for.
    pub members: Vec<usize>,
    pub depth: usize,
    /// Its members are listed below it.
    pub is_open: bool,
}

impl Entry {
    pub fn is_reviewed(&self, items: &[Item]) -> bool {
        self.members.iter().all(|index| items[*index].state == State::Reviewed)
    }

    pub fn ids(&self, items: &[Item]) -> Vec<UnitId> {
        self.members.iter().map(|index| items[*index].unit.id).collect()
    }
}

/// How the items are listed.
#[derive(Default)]
pub struct Outline {
    pub by_file: bool,
    /// The headings that the user has opened or, for directories, closed.
    toggled: HashSet<Kind>,
    /// Units that were already reviewed when this snapshot came in. They go below the others.
    pub done_before: HashSet<UnitId>,
}

impl Outline {
    pub fn toggle(&mut self, kind: &Kind) {
        if !self.toggled.remove(kind) {
            self.toggled.insert(kind.clone());
        }
    }

    pub fn entries(&self, items: &[Item], filter: &Filter) -> Vec<Entry> {
        let mut listed = items.iter().positions(|item| filter.admits(item)).collect_vec();
        let mut list = Listing { outline: self, items, entries: Vec::new() };
        if self.by_file {
            list.tree(&files(&listed, items));
        } else {
            let is_done = |item: &Item| self.done_before.contains(&item.unit.id);
            let sinks =
                |item: &Item| if item.unit.group.is_some() { 2 } else { u8::from(is_done(item)) };
            listed.sort_by_key(|index| sinks(&items[*index]));
            list.ranking(&listed);
        }
        list.entries
    }
}

/// The items of one file, in the order of their lines.
struct File<'a> {
    path: &'a RepoPath,
    /// What is staged is not in the file's own diff, so reading that must not mark it.
    is_staged: bool,
    members: Vec<usize>,
}

/// Sorted by directory and name. There are far fewer files to sort than items.
fn files<'a>(listed: &[usize], items: &'a [Item]) -> Vec<File<'a>> {
    let mut by_path = FxHashMap::<_, Vec<_>>::default();
    for index in listed {
        let unit = &items[*index].unit;
        let lines = by_path.entry((&unit.path, unit.kind == UnitKind::Staged)).or_default();
        lines.push((unit.line(), *index));
    }
    let file = |((path, is_staged), lines): (_, Vec<(u32, usize)>)| {
        let members = lines.into_iter().sorted_unstable().map(|(_, index)| index).collect();
        File { path, is_staged, members }
    };
    let mut files = by_path.into_iter().map(file).collect_vec();
    files.sort_by_cached_key(|file| (file.path.directory(), file.path, file.is_staged));
    files
}

struct Listing<'a> {
    outline: &'a Outline,
    items: &'a [Item],
    entries: Vec<Entry>,
}

impl Listing<'_> {
    fn ranking(&mut self, listed: &[usize]) {
        let items = self.items;
        let group = |index: &usize| &items[*index].unit.group;
        for run in listed.chunk_by(|a, b| group(a) == group(b)) {
            match group(&run[0]) {
                None => self.units(run, 0),
                Some(group) if self.heading(Kind::Group(group.clone()), run, 0) => {
                    self.units(run, 1)
                }
                Some(_) => {}
            }
        }
    }

    fn tree(&mut self, files: &[File<'_>]) {
        for siblings in files.chunk_by(|a, b| a.path.directory() == b.path.directory()) {
            let directory = RepoPath::new(siblings[0].path.directory());
            let depth = usize::from(!directory.as_bytes().is_empty());
            let within = siblings.iter().flat_map(|file| &file.members).copied().collect_vec();
            if depth > 0 && !self.heading(Kind::Directory(directory), &within, 0) {
                continue;
            }
            for File { path, is_staged, members } in siblings {
                let is_one_unit =
                    members.len() == 1 && self.items[members[0]].unit.kind == UnitKind::File;
                if *is_staged || is_one_unit {
                    self.units(members, depth);
                } else if self.heading(Kind::File((*path).clone()), members, depth) {
                    self.units(members, depth + 1);
                }
            }
        }
    }

    /// Returns whether it is open.
    fn heading(&mut self, kind: Kind, members: &[usize], depth: usize) -> bool {
        let is_open = self.outline.toggled.contains(&kind) != matches!(kind, Kind::Directory(_));
        self.entries.push(Entry { kind, members: members.to_vec(), depth, is_open });
        is_open
    }

    fn units(&mut self, members: &[usize], depth: usize) {
        let kind = |index: usize| Kind::Unit(self.items[index].unit.id);
        let entry = |index: &usize| Entry {
            kind: kind(*index),
            members: vec![*index],
            depth,
            is_open: false,
        };
        self.entries.extend(members.iter().map(entry));
    }
}
