//! Digests where a symbol stands: the types around it and the conditions under which it exists.

use rustc_hash::FxHashMap;

use super::fingerprint::Hasher;
use super::label::Label;
use super::tree::{NodeId, ROOT, Tree};
use crate::domain::digest::Digest;

pub struct Contexts {
    /// For each node asked about so far, the context of what is inside it.
    inside: FxHashMap<NodeId, Digest>,
    /// The conditions in force after each `#if`, `#else` and `#endif` that the tree does not nest.
    directives: Vec<(NodeId, Option<Digest>)>,
}

impl Contexts {
    pub fn of(tree: &Tree, hasher: &mut Hasher) -> Self {
        let mut open: Vec<Digest> = Vec::new();
        let mut directives = Vec::new();
        for (id, node) in tree.nodes.iter().enumerate() {
            if node.is(Label::ConditionEnds) {
                open.pop();
            } else if node.is(Label::ConditionBegins) || node.is(Label::ConditionTurns) {
                let before =
                    if node.is(Label::ConditionBegins) { open.last().copied() } else { open.pop() };
                open.push(Digest::of_parts([before.unwrap_or_default(), hasher.node(id)]));
            } else {
                continue;
            }
            directives.push((id, open.last().copied()));
        }
        Self { inside: FxHashMap::default(), directives }
    }

    /// Records what a declaration's members can tell of it.
    pub fn declare(&mut self, node: NodeId, around: Digest, facts: Vec<&[u8]>) {
        self.inside.insert(node, Digest::of_parts([around, Digest::of_parts(facts)]));
    }

    pub fn around(&mut self, tree: &Tree, hasher: &mut Hasher, node: NodeId) -> Digest {
        let nested = self.ancestry(tree, hasher, node);
        let passed = &self.directives[..self.directives.partition_point(|(id, _)| *id < node)];
        let conditions = passed.last().and_then(|(_, conditions)| *conditions);
        conditions.map_or(nested, |conditions| Digest::of_parts([nested, conditions]))
    }

    fn ancestry(&mut self, tree: &Tree, hasher: &mut Hasher, node: NodeId) -> Digest {
        let mut unknown = Vec::new();
        let mut ancestor = tree.parent(node);
        while ancestor != ROOT && !self.inside.contains_key(&ancestor) {
            unknown.push(ancestor);
            ancestor = tree.parent(ancestor);
        }
        let mut context = self.inside.get(&ancestor).copied().unwrap_or_default();
        for id in unknown.into_iter().rev() {
            if !tree[id].broken && !tree[id].is_transparent() {
                // An attribute is a condition only of the declaration that it is on.
                let is_condition =
                    |&it: &NodeId| tree[it].is(Label::Condition) && !tree[it].is(Label::Attribute);
                let kind = Digest::of(hasher.grammar.kind_code(tree[id].kind));
                let conditions = tree.children(id).filter(is_condition).map(|it| hasher.node(it));
                context = Digest::of_parts([context, kind].into_iter().chain(conditions));
            }
            self.inside.insert(id, context);
        }
        context
    }
}
