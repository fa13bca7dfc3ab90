//! The units with all their headings, open or not: in reading order, or by directory and file.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::domain::path::RepoPath;
use crate::domain::unit::{Group, Unit, UnitId, UnitKind};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Kind {
    Unit(UnitId),
    Group(Group),
    Directory(RepoPath),
    File(RepoPath),
}

#[derive(Default)]
pub struct Tree {
    /// Each heading is followed by what it holds.
    pub nodes: Vec<Node>,
    /// The indexes of the items, in the order of their nodes.
    pub items: Vec<usize>,
}

pub struct Node {
    pub kind: Kind,
    pub depth: usize,
    /// The stretch of the tree's items that it stands for.
    pub members: Range<usize>,
    /// The first node after it that it does not hold.
    pub next: usize,
}

impl Tree {
    /// `listed` are indexes into `units`. What `is_done` goes below the rest, a group only whole.
    pub fn ranked(listed: &[usize], units: &[Arc<Unit>], is_done: impl Fn(&Unit) -> bool) -> Self {
        let group = |index: &usize| units[*index].group.as_ref();
        let (grouped, single): (Vec<_>, Vec<_>) = listed.iter().partition(|it| group(it).is_some());
        let runs = single.chunks(1).chain(grouped.chunk_by(|a, b| group(a) == group(b)));
        let (done, to_read): (Vec<_>, Vec<_>) =
            runs.partition(|run| run.iter().all(|index| is_done(&units[*index])));
        let mut tree = Self::default();
        for run in to_read.into_iter().chain(done) {
            match run.first().and_then(group) {
                Some(group) => {
                    tree.add(Kind::Group(group.clone()), 0, |tree| tree.add_units(run, units, 1));
                }
                None => tree.add_units(run, units, 0),
            }
        }
        tree
    }

    pub fn by_file(listed: &[usize], units: &[Arc<Unit>]) -> Self {
        let mut tree = Self::default();
        let files = files(listed, units);
        for siblings in files.chunk_by(|a, b| a.path.directory() == b.path.directory()) {
            let directory = siblings[0].path.directory();
            if directory.is_empty() {
                tree.add_files(siblings, units, 0);
            } else {
                let kind = Kind::Directory(RepoPath::new(directory));
                tree.add(kind, 0, |tree| tree.add_files(siblings, units, 1));
            }
        }
        tree
    }

    fn add_files(&mut self, files: &[File<'_>], units: &[Arc<Unit>], depth: usize) {
        for File { path, is_staged, members } in files {
            let is_one_unit = matches!(members[..], [only] if units[only].kind == UnitKind::File);
            if *is_staged || is_one_unit {
                self.add_units(members, units, depth);
            } else {
                let kind = Kind::File((*path).clone());
                self.add(kind, depth, |tree| tree.add_units(members, units, depth + 1));
            }
        }
    }

    fn add_units(&mut self, members: &[usize], units: &[Arc<Unit>], depth: usize) {
        for &index in members {
            self.add(Kind::Unit(units[index].id), depth, |tree| tree.items.push(index));
        }
    }

    /// Adds a node that holds whatever `fill` adds.
    fn add(&mut self, kind: Kind, depth: usize, fill: impl FnOnce(&mut Self)) {
        let (at, first) = (self.nodes.len(), self.items.len());
        self.nodes.push(Node { kind, depth, members: first..first, next: at });
        fill(self);
        self.nodes[at].members.end = self.items.len();
        self.nodes[at].next = self.nodes.len();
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
fn files<'a>(listed: &[usize], units: &'a [Arc<Unit>]) -> Vec<File<'a>> {
    let mut by_path = FxHashMap::<_, Vec<_>>::default();
    for &index in listed {
        let unit = &units[index];
        by_path.entry((&unit.path, unit.kind == UnitKind::Staged)).or_default().push(index);
    }
    let files = by_path.into_iter().map(|((path, is_staged), mut members)| {
        members.sort_by_key(|index| units[*index].line());
        File { path, is_staged, members }
    });
    files.sorted_by_cached_key(|file| (file.path.directory(), file.path, file.is_staged)).collect()
}
