//! Matches patterns against a tree. Recursion follows the pattern, never the tree.

use super::{Capture, Pattern, Predicate, Queries, Shape};
use crate::syntax::NoOutline;
use crate::syntax::outline::MarkerKind;
use crate::syntax::tree::{NodeId, Tree};

/// A step tries one pattern on one node, or reads a few bytes. Ordinary code takes under 30 a node.
const MAX_STEPS: usize = 200_000_000;
const BYTES_PER_STEP: usize = 8;

/// A node that a query captured as a marker.
pub type Mark = (NodeId, MarkerKind);

impl Queries {
    /// Labels the nodes that any match captures, and returns the marked ones in source order.
    pub fn label(&self, tree: &mut Tree) -> Result<Vec<Mark>, NoOutline> {
        let mut scopes = vec![0; tree.nodes.len()];
        let mut marks = Vec::new();
        let mut search = Search { captured: Vec::new(), scopes: 0, steps: 0 };
        for id in 0..tree.nodes.len() {
            scopes[id] |= scopes[tree.parent(id)];
            let Some(patterns) = self.starting_at.get(usize::from(tree[id].kind)) else { continue };
            for &pattern in patterns {
                search.scopes = scopes[id];
                search.node(tree, &self.patterns[pattern], id);
                for (id, capture) in search.captured.drain(..) {
                    match capture {
                        Capture::Label(label) => tree.nodes[id].labels.add(label),
                        Capture::Marker(kind) => marks.push((id, kind)),
                        Capture::Scope(bit) => scopes[id] |= bit,
                        Capture::Unused => {}
                    }
                }
            }
            if search.steps > MAX_STEPS {
                return Err(NoOutline::TooComplex);
            }
        }
        marks.sort();
        marks.dedup();
        Ok(marks)
    }
}

struct Search {
    captured: Vec<(NodeId, Capture)>,
    /// Those of the node at which the pattern starts.
    scopes: u16,
    steps: usize,
}

impl Search {
    /// Keeps the captures of every way in which the pattern matches, and says if there is one.
    fn node(&mut self, tree: &Tree, pattern: &Pattern, id: NodeId) -> bool {
        self.steps += 1;
        let node = &tree[id];
        let before = self.captured.len();
        let fits = pattern.field.is_none_or(|field| field == node.field)
            && match &pattern.shape {
                Shape::Anything => !node.extra,
                Shape::Token(kind) => *kind == node.kind,
                Shape::OneOf(choices) => {
                    choices.iter().filter(|choice| self.node(tree, choice, id)).count() > 0
                }
                Shape::Node { kind, children, absent, anchored_end } => {
                    kind.map_or(node.named && !node.extra, |kind| kind == node.kind)
                        && absent.iter().all(|it| tree.children(id).all(|c| tree[c].field != *it))
                        && self.siblings(
                            tree,
                            children,
                            id + 1..tree.after(id),
                            None,
                            *anchored_end,
                        )
                }
            }
            && pattern.tests.iter().all(|it| self.holds(tree, &it.predicate, id) == it.expected);
        if fits {
            self.captured.extend(pattern.captures.iter().map(|(_, capture)| (id, *capture)));
        } else {
            self.captured.truncate(before);
        }
        fits
    }

    /// Matches patterns in order against the siblings that begin `range`. An anchor looks past
    /// comments, and past punctuation unless it is next to a token.
    fn siblings(
        &mut self,
        tree: &Tree,
        patterns: &[Pattern],
        range: std::ops::Range<NodeId>,
        previous: Option<&Pattern>,
        anchored_end: bool,
    ) -> bool {
        let stands_between = |id: NodeId, next: Option<&Pattern>| {
            !tree[id].extra
                && (tree[id].named || previous.into_iter().chain(next).any(Pattern::is_token))
        };
        let mut candidates = tree.walk(range.clone(), |_| false);
        let Some((pattern, rest)) = patterns.split_first() else {
            return !anchored_end || !candidates.any(|id| stands_between(id, None));
        };
        let mut found = false;
        for id in candidates {
            let before = self.captured.len();
            if self.node(tree, pattern, id)
                && self.siblings(tree, rest, tree.after(id)..range.end, Some(pattern), anchored_end)
            {
                found = true;
            } else {
                self.captured.truncate(before);
            }
            if (pattern.anchored && stands_between(id, Some(pattern))) || self.steps > MAX_STEPS {
                break;
            }
        }
        found
    }

    fn holds(&mut self, tree: &Tree, predicate: &Predicate, id: NodeId) -> bool {
        match predicate {
            Predicate::AnyOf(words) => words.iter().any(|word| word.as_bytes() == tree.text(id)),
            Predicate::Kind(kinds) => kinds.contains(&tree[id].kind),
            Predicate::Within(bit) => self.scopes & bit != 0,
            Predicate::Matches(regex) => {
                self.steps += tree.text(id).len() / BYTES_PER_STEP;
                regex.is_match(tree.text(id))
            }
        }
    }
}
