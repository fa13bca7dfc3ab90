//! Finds the calls and variables in tokens that the grammar leaves unparsed: the arguments of a
//! Rust macro.

use super::captured::{
    ArgumentList, Binding, BindingKind, Call, Captured, Origin, ScopeKind, Shape,
};
use crate::syntax::tree::{NodeId, Tree};

/// Ranks what is found here above what any pattern says of the same node.
const DECIDED: usize = usize::MAX;
/// How far the end of a declaration is looked for. Past it, the variable is of no known type.
const STATEMENT_TOKENS: usize = 48;

/// Reads the variables, and the chains such as `a::b(…).c`, among the children of `list`.
pub fn read(list: NodeId, captured: &mut Captured) {
    let tree = captured.tree;
    let token = |node| {
        let opening = tree.children(node).next().unwrap_or(node);
        Token { node, word: captured.text(opening) }
    };
    let tokens: Vec<_> = tree.children(list).map(token).collect();
    let cursors = || (0..tokens.len()).map(|index| Cursor { tree, tokens: &tokens, index });

    let mut chain = None;
    for cursor in cursors() {
        chain = cursor.extend_chain(chain, captured);
    }
    let variables: Vec<_> = cursors().filter_map(Cursor::variable).collect();
    if let Some(first) = variables.first() {
        captured.scopes.push((tree[first.name].start..tree[list].end, ScopeKind::Block));
        captured.bindings.extend(variables);
    }
}

struct Token<'a> {
    node: NodeId,
    /// A group reads as its opening bracket.
    word: &'a str,
}

/// One token among its neighbours.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    tree: &'a Tree<'a>,
    tokens: &'a [Token<'a>],
    index: usize,
}

impl<'a> Cursor<'a> {
    fn node(self) -> NodeId {
        self.tokens[self.index].node
    }

    fn token(self, offset: isize) -> Option<&'a Token<'a>> {
        self.tokens.get(self.index.checked_add_signed(offset)?)
    }

    fn word(self, offset: isize) -> &'a str {
        self.token(offset).map_or("", |token| token.word)
    }

    /// `chain` is the token that stands for the expression so far. Gives the one that does now.
    fn extend_chain(self, chain: Option<NodeId>, captured: &mut Captured) -> Option<NodeId> {
        let node = self.node();
        let shape = match (self.word(-1), self.word(0), self.word(1)) {
            (_, "." | "::", _) => return chain,
            (_, "?", _) => Shape::Element(chain?),
            (called, "(", _) => {
                let callee = chain?;
                captured.calls.push(Call { callee, arguments: count_arguments(self.tree, node) });
                match (called, captured.shape(callee)) {
                    ("unwrap" | "expect", Some(Shape::Member { of, .. })) => Shape::Element(of),
                    ("unwrap" | "expect", _) => return None,
                    _ => Shape::Call(callee),
                }
            }
            (_, word, _) if !word.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
                return None;
            }
            ("." | "::", ..) => {
                // With no chain, the dot stands in for a receiver of which nothing is known.
                Shape::Member { of: chain.unwrap_or(self.token(-1)?.node), key: Some(node) }
            }
            ("fn" | "$" | "'", ..) | (.., ":" | "=" | "!") => {
                captured.mark_as_label(node);
                Shape::Unknown
            }
            _ if !self.tree[node].named => return None,
            (.., next) => {
                if next == "::" {
                    captured.mark_as_path(node);
                }
                return Some(node);
            }
        };
        captured.give_shape(node, shape, DECIDED);
        Some(node)
    }

    /// `let name = value;`, `for name in`, or a closure's `|name|` or `|name: Type|`.
    fn variable(self) -> Option<Binding> {
        let name = self.node();
        let could_be_one = self.tree[name].named
            && self.word(0).starts_with(char::is_lowercase)
            && !matches!(self.word(0), "self" | "mut" | "true" | "false");
        if !could_be_one {
            return None;
        }
        let before = if self.word(-1) == "mut" { self.word(-2) } else { self.word(-1) };
        let origin = match (before, self.word(1)) {
            ("let", "=") => self.last_before(&[";"]).map(Origin::Value),
            ("let", ":") => self.last_before(&["=", ";"]).map(Origin::Type),
            ("|" | ",", ":") if self.follows_a_bar() => {
                self.last_before(&[",", "|"]).map(Origin::Type)
            }
            ("|", "|" | ",") | (",", "|") | ("for", "in") => None,
            _ => return None,
        };
        let from = match origin {
            Some(Origin::Value(value)) => self.tree[value].end,
            _ => self.tree[name].start,
        };
        let origin = origin.unwrap_or(Origin::Unknown);
        Some(Binding { kind: BindingKind::Variable, name, origin, from, names_its_scope: false })
    }

    /// The token just before the first of `ends`. It stands for the whole chain that it closes.
    fn last_before(self, ends: &[&str]) -> Option<NodeId> {
        let after_name = self.tokens.get(self.index + 1..)?;
        let mut pairs = after_name.windows(2).take(STATEMENT_TOKENS);
        pairs.find(|pair| ends.contains(&pair[1].word)).map(|pair| pair[0].node)
    }

    fn follows_a_bar(self) -> bool {
        self.tokens[..self.index].iter().rev().take(STATEMENT_TOKENS).any(|it| it.word == "|")
    }
}

/// A closure's bars and a type's angle brackets hide commas that separate no arguments.
fn count_arguments(tree: &Tree, group: NodeId) -> ArgumentList {
    let tokens = tree.children(group).filter(|&it| !tree[it].extra);
    let words: Vec<_> = tokens.map(|it| tree.text(it)).collect();
    let [_open, inside @ .., _close] = &words[..] else { return ArgumentList::Counted(0) };
    if inside.iter().any(|word| matches!(*word, b"|" | b"<" | b"$" | b".." | [b'$', b'(', ..])) {
        return ArgumentList::Uncounted;
    }
    let count = inside.split(|word| *word == b",").filter(|argument| !argument.is_empty()).count();
    u8::try_from(count).map_or(ArgumentList::Uncounted, ArgumentList::Counted)
}
