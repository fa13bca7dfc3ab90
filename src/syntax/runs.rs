//! Divides the code between declarations into runs of imports and of other statements.

use std::ops::Range;

use super::label::Label;
use super::symbols::Claimed;
use super::tree::{NodeId, ROOT, Tree};

pub struct Run {
    pub nodes: Range<NodeId>,
    pub what: Claimed,
}

struct Token {
    id: NodeId,
    /// None for a comment that has not been given to any code yet.
    what: Option<Claimed>,
}

pub fn find(tree: &Tree, is_declared: impl Fn(NodeId) -> bool) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut tokens = Vec::new();
    let mut import_end = ROOT;
    let mut start = ROOT + 1;
    for id in tree.walk(start..tree.nodes.len(), |id| !tree.is_token(id)) {
        if is_declared(id) {
            if !tokens.is_empty() {
                runs.extend(divide(tree, start, std::mem::take(&mut tokens)));
            }
            start = id + 1;
            continue;
        }
        if tree[id].is(Label::Import) {
            import_end = import_end.max(tree.after(id));
        }
        if tree.is_token(id) && !tree.trimmed(id).is_empty() {
            let what = if id < import_end { Claimed::Imports } else { Claimed::Statements };
            tokens.push(Token { id, what: (!tree[id].is_comment()).then_some(what) });
        }
    }
    runs.extend(divide(tree, start, tokens));
    runs
}

/// The runs of one stretch between two declarations.
fn divide(tree: &Tree, mut start: NodeId, mut tokens: Vec<Token>) -> Vec<Run> {
    give_comments_to_code(tree, &mut tokens);
    let last_tokens = tokens.chunk_by(|a, b| a.what == b.what).filter_map(<[Token]>::last);
    let runs = last_tokens.map(|last| {
        let nodes = start..tree.after(last.id);
        start = nodes.end;
        Run { nodes, what: last.what.unwrap_or(Claimed::Statements) }
    });
    runs.collect()
}

/// A comment goes with the code on its line, or else with the code below it, or else above it.
fn give_comments_to_code(tree: &Tree, tokens: &mut [Token]) {
    let mut before = None;
    for token in tokens.iter_mut() {
        if token.what.is_none() && tree.indentation(token.id).is_none() {
            token.what = before;
        }
        before = token.what;
    }
    let mut below = tokens.iter().rev().find_map(|token| token.what);
    for token in tokens.iter_mut().rev() {
        token.what = token.what.or(below);
        below = token.what;
    }
}
