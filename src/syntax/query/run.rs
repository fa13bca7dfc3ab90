//! Matches patterns against a tree. Recursion follows the pattern, never the tree.

use std::ops::Range;

use super::{Capture, Outermost, Pattern, Predicate, Queries, Shape, Test, Vocabulary};
use crate::syntax::NoOutline;
use crate::syntax::tree::{Node, NodeId, Tree};

/// A step tries one pattern on one node, or reads a few bytes. Ordinary code takes under 30 a node.
const MAX_STEPS: usize = 200_000_000;
const BYTES_PER_STEP: usize = 8;

/// One way in which a pattern matches.
pub struct Match<'a, V> {
    /// The pattern's place in the query.
    pub pattern: usize,
    /// What its `#set! label` says.
    pub setting: Option<&'a str>,
    /// A node after those inside it.
    pub captures: &'a [(V, NodeId)],
}

impl<V: Vocabulary> Queries<V> {
    /// Visits every match, in the order of the nodes at which they start.
    pub fn run(&self, tree: &Tree, mut visit: impl FnMut(Match<V>)) -> Result<(), NoOutline> {
        let mut scopes = vec![0; tree.nodes.len()];
        let mut search =
            Search { tree, captures: Vec::new(), opened: Vec::new(), scopes: 0, steps: 0 };
        for (id, node) in tree.nodes.iter().enumerate() {
            scopes[id] |= scopes[tree.parent(id)];
            for &pattern in self.starting_at.get(usize::from(node.kind)).into_iter().flatten() {
                let Outermost { pattern: root, setting } = &self.patterns[pattern];
                search.scopes = scopes[id];
                search.node(root, id, &mut |Search { captures, opened, .. }| {
                    for &(bit, id) in opened.iter() {
                        scopes[id] |= bit;
                    }
                    visit(Match { pattern, setting: setting.as_deref(), captures });
                    true
                });
            }
            if search.steps > MAX_STEPS {
                return Err(NoOutline::TooComplex);
            }
        }
        Ok(())
    }
}

struct Search<'t, V> {
    tree: &'t Tree<'t>,
    /// What the match in progress has captured.
    captures: Vec<(V, NodeId)>,
    /// The scopes that it would open.
    opened: Vec<(u16, NodeId)>,
    /// Those of the node at which the pattern starts.
    scopes: u16,
    steps: usize,
}

/// Matches what is left of the whole pattern, and says if it could.
type Rest<'a, 't, V> = &'a mut dyn FnMut(&mut Search<'t, V>) -> bool;

/// The children of a pattern that are still to be matched.
#[derive(Clone, Copy)]
struct Row<'p, V> {
    previous: Option<&'p Pattern<V>>,
    patterns: &'p [Pattern<V>],
    anchored_end: bool,
}

impl<'t, V: Vocabulary> Search<'t, V> {
    /// Goes on with `rest` once for each way in which the pattern matches the node.
    fn node(&mut self, pattern: &Pattern<V>, id: NodeId, rest: Rest<'_, 't, V>) -> bool {
        let tree = self.tree;
        let mut passes = None;
        let mut finish = |search: &mut Self| {
            *passes.get_or_insert_with(|| pattern.tests.iter().all(|it| search.passes(it, id)))
                && search.capturing(pattern, id, rest)
        };
        match &pattern.shape {
            Shape::Anything | Shape::Token(_) => finish(self),
            Shape::OneOf(choices) => (choices.iter().filter(|choice| choice.admits(&tree[id])))
                .fold(false, |found, choice| self.node(choice, id, &mut finish) | found),
            Shape::Node { children, absent, anchored_end, .. } => {
                let row = Row { previous: None, patterns: children, anchored_end: *anchored_end };
                absent.iter().all(|field| tree.children(id).all(|it| tree[it].field != *field))
                    && self.siblings(row, id + 1..tree.after(id), &mut finish)
            }
        }
    }

    fn capturing(&mut self, pattern: &Pattern<V>, id: NodeId, rest: Rest<'_, 't, V>) -> bool {
        let (captures, opened) = (self.captures.len(), self.opened.len());
        for (_, capture) in &pattern.captures {
            match *capture {
                Capture::Word(word) => self.captures.push((word, id)),
                Capture::Scope(bit) => self.opened.push((bit, id)),
                Capture::Unused => {}
            }
        }
        let found = rest(self);
        self.captures.truncate(captures);
        self.opened.truncate(opened);
        found
    }

    /// Matches a row in order against the siblings that begin `range`. An anchor looks past
    /// comments, and past punctuation unless it is next to a token.
    fn siblings(&mut self, row: Row<V>, range: Range<NodeId>, rest: Rest<'_, 't, V>) -> bool {
        let tree = self.tree;
        let stands_between = |id: NodeId, next: Option<&Pattern<V>>| {
            !tree[id].extra
                && (tree[id].named || row.previous.into_iter().chain(next).any(Pattern::is_token))
        };
        let mut candidates = tree.walk(range.clone(), |_| false);
        let Some((pattern, patterns)) = row.patterns.split_first() else {
            return !(row.anchored_end && candidates.any(|id| stands_between(id, None)))
                && rest(self);
        };
        let later = Row { previous: Some(pattern), patterns, ..row };
        let mut found = false;
        for id in candidates {
            self.steps += 1;
            if pattern.admits(&tree[id]) {
                found |= self.node(pattern, id, &mut |search| {
                    search.siblings(later, tree.after(id)..range.end, rest)
                });
            }
            if (pattern.anchored && stands_between(id, Some(pattern))) || self.steps > MAX_STEPS {
                break;
            }
        }
        found || (pattern.optional && self.siblings(Row { patterns, ..row }, range, rest))
    }

    fn passes(&mut self, test: &Test, id: NodeId) -> bool {
        let text = self.tree.text(id);
        let holds = match &test.predicate {
            Predicate::AnyOf(words) => words.iter().any(|word| word.as_bytes() == text),
            Predicate::Kind(kinds) => kinds.contains(&self.tree[id].kind),
            Predicate::Within(bit) => self.scopes & bit != 0,
            Predicate::Matches(regex) => {
                self.steps += text.len() / BYTES_PER_STEP;
                regex.is_match(text)
            }
        };
        holds == test.expected
    }
}

impl<V> Pattern<V> {
    /// Whether a node is worth trying, by its field and its kind.
    fn admits(&self, node: &Node) -> bool {
        self.field.is_none_or(|field| field == node.field)
            && match self.shape {
                Shape::Anything => !node.extra,
                Shape::Token(kind) | Shape::Node { kind: Some(kind), .. } => kind == node.kind,
                Shape::Node { kind: None, .. } => node.named && !node.extra,
                Shape::OneOf(_) => true,
            }
    }
}
