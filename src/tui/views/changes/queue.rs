//! The entries that the list of changes shows: one of two trees, less what is folded away.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::tree::{Kind, Node, Tree};
use crate::domain::unit::{Unit, UnitId};
use crate::review::standing::{Item, State};
use crate::tui::context::Context;
use crate::tui::jobs::Ahead;

#[derive(Default)]
pub struct Queue {
    ranked: Tree,
    by_file: Ahead<Tree>,
    is_by_file: bool,
    /// The headings that the user has opened or, for directories, closed.
    toggled: FxHashSet<Kind>,
    /// Units that were already reviewed when this snapshot came in. They go below the others.
    done_before: FxHashSet<UnitId>,
    /// The nodes that are not folded away, ascending.
    shown: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub kind: &'a Kind,
    /// Indexes of the items that it stands for. There is at least one.
    pub members: &'a [usize],
    pub depth: usize,
    /// Its members are listed below it.
    pub is_open: bool,
}

impl Entry<'_> {
    pub fn is_heading(self) -> bool {
        !matches!(self.kind, Kind::Unit(_))
    }

    pub fn first(self, cx: &Context) -> &Item {
        &cx.session.items()[self.members[0]]
    }

    pub fn items(self, cx: &Context) -> impl Iterator<Item = &Item> {
        self.members.iter().map(|index| &cx.session.items()[*index])
    }

    pub fn is_reviewed(self, cx: &Context) -> bool {
        self.items(cx).all(|item| item.state == State::Reviewed)
    }

    /// Whether it is a step of the reading that has yet to be taken.
    pub fn is_due(self, cx: &Context) -> bool {
        !self.is_open && !self.is_reviewed(cx)
    }

    pub fn ids(self, cx: &Context) -> Vec<UnitId> {
        self.items(cx).map(|item| item.unit.id).collect()
    }
}

impl Queue {
    /// Call this for a new snapshot, before [`Self::relist`].
    pub fn note_what_is_done(&mut self, cx: &Context) {
        let done = cx.session.items().iter().filter(|item| item.state == State::Reviewed);
        self.done_before = done.map(|item| item.unit.id).collect();
    }

    pub fn was_done_before(&self, unit: &Unit) -> bool {
        self.done_before.contains(&unit.id)
    }

    /// Lists the items that pass the filter.
    pub fn relist(&mut self, cx: &Context) {
        let items = cx.session.items().iter();
        let listed = items.positions(|item| cx.choices.filter.admits(item)).collect_vec();
        let units = cx.catalogue.units.clone();
        self.ranked = Tree::ranked(&listed, &units, |unit| self.was_done_before(unit));
        self.by_file = Ahead::start(&cx.waker, move || Tree::by_file(&listed, &units));
        self.refold();
    }

    pub fn is_by_file(&self) -> bool {
        self.is_by_file
    }

    pub fn switch_tree(&mut self) {
        self.is_by_file = !self.is_by_file;
        self.refold();
    }

    pub fn len(&self) -> usize {
        self.shown.len()
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn get(&self, at: usize) -> Option<Entry<'_>> {
        let tree = self.tree();
        let node = &tree.nodes[*self.shown.get(at)?];
        Some(Entry {
            kind: &node.kind,
            members: &tree.items[node.members.clone()],
            depth: node.depth,
            is_open: self.is_open(node),
        })
    }

    /// The indexes of the listed items in order, those that are folded away too.
    pub fn items(&self) -> &[usize] {
        &self.tree().items
    }

    /// Opens the heading at `at`, or closes it.
    pub fn toggle(&mut self, at: usize) {
        let Some(kind) = self.get(at).map(|entry| entry.kind.clone()) else { return };
        if !self.toggled.remove(&kind) {
            self.toggled.insert(kind);
        }
        self.refold();
    }

    /// Where an entry is, once whatever it was folded into has been opened.
    pub fn reveal(&mut self, kind: &Kind) -> Option<usize> {
        let wanted = self.tree().nodes.iter().position(|node| node.kind == *kind)?;
        loop {
            match self.shown.binary_search(&wanted) {
                Ok(at) => return Some(at),
                // The last entry before a hidden node is the closed heading that holds it.
                Err(after) => self.toggle(after.checked_sub(1)?),
            }
        }
    }

    fn tree(&self) -> &Tree {
        if self.is_by_file { self.by_file.wait() } else { &self.ranked }
    }

    fn is_open(&self, node: &Node) -> bool {
        match node.kind {
            Kind::Unit(_) => false,
            Kind::Directory(_) => !self.toggled.contains(&node.kind),
            Kind::Group(_) | Kind::File(_) => self.toggled.contains(&node.kind),
        }
    }

    fn refold(&mut self) {
        let nodes = &self.tree().nodes;
        let mut shown = Vec::with_capacity(nodes.len());
        let mut at = 0;
        while let Some(node) = nodes.get(at) {
            shown.push(at);
            at = if self.is_open(node) { at + 1 } else { node.next };
        }
        self.shown = shown;
    }
}
