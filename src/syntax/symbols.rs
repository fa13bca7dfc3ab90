//! Divides a labelled tree among declarations and the runs of other code between them.

use std::ops::Range;

use itertools::Itertools;

use super::label::{Label, Labels};
use super::runs::{self, Run};
use super::tree::{NodeId, ROOT, Tree};

/// Declarations nested deeper belong to the one around them.
pub const MAX_DEPTH: usize = 12;
/// A data file with more keys than this is divided one level less deep.
const MAX_KEYS: usize = 2_000;
const NOBODY: u32 = u32::MAX;

/// The part of a tree that one symbol takes.
pub struct Claim {
    /// From its first node to its last. [`Claims::owns`] says which of them are its own.
    pub nodes: Range<NodeId>,
    pub what: Claimed,
    pub parent: Option<usize>,
}

impl Claim {
    /// The node that declares it, unless it is a run.
    pub fn declaration(&self) -> Option<NodeId> {
        match self.what {
            Claimed::Declaration { node, .. } => Some(node),
            Claimed::Imports | Claimed::Statements => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claimed {
    Declaration {
        node: NodeId,
        /// The same with its wrappers.
        outer: NodeId,
    },
    Imports,
    Statements,
}

pub struct Claims {
    /// In source order, a parent before its members.
    pub list: Vec<Claim>,
    /// For each node, its index in `list`.
    owners: Vec<u32>,
}

impl Claims {
    pub fn of(tree: &Tree, max_depth: usize) -> Self {
        let mut claims = Self { list: Vec::new(), owners: vec![NOBODY; tree.nodes.len()] };
        claims.declarations(tree, max_depth);
        let declarations = claims.list.iter().filter_map(Claim::declaration);
        if declarations.filter(|&node| tree[node].is(Label::Key)).count() > MAX_KEYS {
            return Self::of(tree, max_depth - 1);
        }
        claims.runs(tree);
        claims.sort();
        claims
    }

    pub fn owner(&self, id: NodeId) -> Option<usize> {
        (self.owners[id] != NOBODY).then_some(self.owners[id] as usize)
    }

    pub fn owns(&self, claim: usize, id: NodeId) -> bool {
        self.owners[id] as usize == claim
    }

    fn declarations(&mut self, tree: &Tree, max_depth: usize) {
        // The declarations whose members are being read, each with the end of those members.
        let mut open: Vec<(usize, NodeId)> = Vec::new();
        let mut id = ROOT + 1;
        while id < tree.nodes.len() && max_depth > 0 {
            let node = &tree[id];
            if let Some((claim, _)) = open.pop_if(|(_, end)| id >= *end) {
                id = id.max(self.list[claim].nodes.end);
            } else if node.labels.has_any(Labels::DECLARATIONS) {
                let claim = self.declare(tree, id, open.last().map(|(claim, _)| *claim));
                match members(tree, id).filter(|_| open.len() + 1 < max_depth) {
                    Some(members) => {
                        open.push((claim, tree.after(members)));
                        id = members + 1;
                    }
                    None => id = self.list[claim].nodes.end,
                }
            } else if tree.is_token(id) || (node.is(Label::Body) && !node.is(Label::Members)) {
                id = tree.after(id);
            } else {
                id += 1;
            }
        }
    }

    fn declare(&mut self, tree: &Tree, node: NodeId, parent: Option<usize>) -> usize {
        let floor = parent.and_then(|parent| self.list[parent].declaration()).unwrap_or(ROOT);
        // Nodes before the end of the last declaration are taken, unless that one holds this.
        let taken = self.list.last().map_or(ROOT, |last| last.nodes.start);
        let is_free = |id: NodeId| id > floor && self.owner(id) == parent;
        let mut outer = node;
        while let wrapper = tree.parent(outer)
            && tree[wrapper].is(Label::Wrapper)
            && wrapper > taken
            && is_free(wrapper)
        {
            outer = wrapper;
        }
        let mut parts = leading(tree, outer, is_free);
        parts.push(outer);
        parts.extend(trailing(tree, outer));
        let claim = self.list.len();
        for &part in &parts {
            self.owners[tree.subtree(part)].fill(claim as u32);
        }
        let nodes = parts[0]..tree.after(parts[parts.len() - 1]);
        self.list.push(Claim { nodes, what: Claimed::Declaration { node, outer }, parent });
        claim
    }

    /// Gives all that no declaration took to runs.
    fn runs(&mut self, tree: &Tree) {
        for Run { nodes, what } in runs::find(tree, |id| self.owner(id).is_some()) {
            let claim = self.list.len() as u32;
            let free = self.owners[nodes.clone()].iter_mut().filter(|owner| **owner == NOBODY);
            free.for_each(|owner| *owner = claim);
            let first = nodes.clone().find(|&id| self.owners[id] == claim).unwrap_or(nodes.start);
            self.list.push(Claim { nodes: first..nodes.end, what, parent: None });
        }
    }

    fn sort(&mut self) {
        let numbered = std::mem::take(&mut self.list).into_iter().enumerate();
        let mut places = vec![0; numbered.len()];
        for (was, mut claim) in numbered.sorted_by_key(|(_, claim)| claim.nodes.start) {
            places[was] = self.list.len();
            claim.parent = claim.parent.map(|parent| places[parent]);
            self.list.push(claim);
        }
        for owner in self.owners.iter_mut().filter(|owner| **owner != NOBODY) {
            *owner = places[*owner as usize] as u32;
        }
    }
}

/// The node that holds a declaration's members.
fn members(tree: &Tree, declaration: NodeId) -> Option<NodeId> {
    let is_own = |id: NodeId| id == declaration || !tree[id].labels.has_any(Labels::DECLARATIONS);
    tree.walk(tree.subtree(declaration), |id| is_own(id) && !tree[id].is(Label::Body))
        .find(|&id| is_own(id) && tree[id].is(Label::Members))
}

/// The attributes above a declaration, and the comments that touch it or them, from the top.
fn leading(tree: &Tree, declaration: NodeId, is_free: impl Fn(NodeId) -> bool) -> Vec<NodeId> {
    let mut parts = Vec::new();
    let (mut kept, mut touching, mut below) = (0, true, declaration);
    let is_attribute =
        |id: NodeId| tree[id].is(Label::Attribute) && tree.parent(id) == tree.parent(declaration);
    let trails_no_code =
        |id: NodeId| tree.indentation(id).is_some() || tree.preceding(id).is_some_and(is_attribute);
    while let Some(above) = tree.preceding(below).filter(|&above| is_free(above)) {
        if is_attribute(above) {
            touching = true;
        } else if tree[above].extra && tree[above].is_comment() && trails_no_code(above) {
            touching &= memchr::memchr_iter(b'\n', tree.space_before(below)).count() < 2;
        } else {
            break;
        }
        parts.push(above);
        kept = if touching { parts.len() } else { kept };
        below = above;
    }
    parts.truncate(kept);
    parts.reverse();
    parts
}

/// The separator after a declaration, and a comment on its last line.
fn trailing(tree: &Tree, declaration: NodeId) -> impl Iterator<Item = NodeId> {
    tree.later_siblings(declaration).take_while(|&id| {
        matches!(tree.text(id), b"," | b";")
            || (tree[id].is_comment() && tree.indentation(id).is_none())
    })
}
