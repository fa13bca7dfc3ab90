//! Puts on a tree what `symbols.scm`, `format.scm` and `rules.scm` say about its nodes.

use std::collections::BTreeSet;

use super::NoOutline;
use super::label::Label;
use super::outline::MarkerKind;
use super::query::{Queries, Vocabulary};
use super::spacing::is_misaligned;
use super::tree::{NodeId, Tree};
use crate::domain::finding::Rule;

/// A node that a query captured as a marker.
pub type Mark = (NodeId, MarkerKind);

#[derive(Clone, Copy)]
pub enum Meaning {
    Label(Label),
    Marker(MarkerKind),
}

impl Vocabulary for Meaning {
    fn from_capture(name: &str) -> Option<Self> {
        let marker = match name {
            "assertion" => Some(MarkerKind::Assertion),
            "guard" => Some(MarkerKind::Guard),
            "branch" => Some(MarkerKind::Branch),
            "concurrency" => Some(MarkerKind::Concurrency),
            _ => Rule::from_id(name).map(MarkerKind::Rule),
        };
        marker.map(Self::Marker).or_else(|| Label::from_capture(name).map(Self::Label))
    }
}

/// Labels the nodes that any match captures, and returns the marked ones in source order.
pub fn label(queries: &Queries<Meaning>, tree: &mut Tree) -> Result<Vec<Mark>, NoOutline> {
    let mut labels: Vec<_> = tree.nodes.iter().map(|node| node.labels).collect();
    let mut marks = BTreeSet::new();
    queries.run(tree, |found| {
        for &(meaning, id) in found.captures {
            match meaning {
                Meaning::Label(label) => labels[id].add(label),
                Meaning::Marker(kind) => _ = marks.insert((id, kind)),
            }
        }
    })?;
    for (node, labels) in tree.nodes.iter_mut().zip(labels) {
        node.labels = labels;
        node.broken |= labels.has(Label::Invalid);
    }
    for id in 0..tree.nodes.len() {
        tree.nodes[id].broken |= is_misaligned(tree, id);
    }
    Ok(Vec::from_iter(marks))
}
