//! Digests where a symbol stands: the types around it and the conditions under which it exists.

use rustc_hash::FxHashMap;

use super::fingerprint::Hasher;
use super::label::Label;
use super::tree::{NodeId, ROOT, Tree};
use crate::domain::digest::Digest;

/// For each node asked about so far, the context of what is inside it.
#[derive(Default)]
pub struct Contexts(FxHashMap<NodeId, Digest>);

impl Contexts {
    /// Records what a declaration's members can tell of it.
    pub fn declare<'a>(
        &mut self,
        node: NodeId,
        around: Digest,
        facts: impl Iterator<Item = &'a String>,
    ) {
        let facts = facts.map(String::as_bytes);
        self.0.insert(
            node,
            Digest::of_parts(facts.collect::<Vec<_>>().into_iter().chain([around.as_ref()])),
        );
    }

    pub fn around(&mut self, tree: &Tree, hasher: &mut Hasher, node: NodeId) -> Digest {
        let mut unknown = Vec::new();
        let mut ancestor = tree.parent(node);
        while ancestor != ROOT && !self.0.contains_key(&ancestor) {
            unknown.push(ancestor);
            ancestor = tree.parent(ancestor);
        }
        let mut context = self.0.get(&ancestor).copied().unwrap_or_default();
        for id in unknown.into_iter().rev() {
            if !tree[id].broken && !tree[id].is_transparent() {
                let is_condition =
                    |&it: &NodeId| tree[it].is(Label::Condition) && !tree[it].is(Label::Attribute);
                let conditions = tree.children(id).filter(is_condition);
                let kind = Digest::of(hasher.grammar.kind_code(tree[id].kind));
                let conditions = conditions.map(|it| hasher.node(it));
                context = Digest::of_parts([context, kind].into_iter().chain(conditions));
            }
            self.0.insert(id, context);
        }
        context
    }
}
