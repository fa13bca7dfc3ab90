//! Finds the calls in a list of tokens that the grammar leaves unparsed: a macro's arguments.

use super::captures::{
    ArgumentList, Binding, BindingKind, Captured, Origin, ScopeKind, Shape, Spot,
};
use crate::domain::source::Source;
use crate::syntax::tree::{NodeId, Tree};

/// Ranks what is found here above what any pattern says of the same node.
const DECIDED: usize = usize::MAX;
/// How far the end of a declaration is looked for. Past it, the variable is of no known type.
const STATEMENT_TOKENS: isize = 48;

/// Reads the variables, and the chains such as `a::b(…).c`, among the children of `list`.
pub fn read(tree: &Tree, list: NodeId, source: &Source, captured: &mut Captured) {
    let tokens = Tokens::of(tree, list, source);
    let mut chain = None;
    for index in 0..tokens.spots.len() {
        chain = tokens.extend_chain(chain, index, captured);
    }
    let variables: Vec<_> = (0..tokens.spots.len()).filter_map(|it| tokens.variable(it)).collect();
    if let Some(first) = variables.first() {
        captured.scopes.push((first.name.start..tree[list].end, ScopeKind::Block));
        captured.bindings.extend(variables);
    }
}

struct Tokens<'a> {
    tree: &'a Tree<'a>,
    spots: Vec<Spot>,
    /// The text of each. A group reads as its opening bracket.
    words: Vec<&'a str>,
}

impl<'a> Tokens<'a> {
    fn of(tree: &'a Tree, list: NodeId, source: &'a Source) -> Self {
        let word = |id| Spot::of(tree, tree.children(id).next().unwrap_or(id)).text(source);
        let (spots, words) = tree.children(list).map(|id| (Spot::of(tree, id), word(id))).unzip();
        Self { tree, spots, words }
    }

    /// The token so many places from `index`.
    fn word(&self, index: usize, offset: isize) -> &str {
        index.checked_add_signed(offset).and_then(|it| self.words.get(it)).map_or("", |word| word)
    }

    fn extend_chain(
        &self,
        chain: Option<Spot>,
        index: usize,
        captured: &mut Captured,
    ) -> Option<Spot> {
        let (spot, word) = (self.spots[index], |offset| self.word(index, offset));
        let shape = match (word(-1), word(0), word(1)) {
            (_, "." | "::", _) => return chain,
            (_, "?", _) => Shape::Element(chain?),
            (called, "(", _) => {
                captured.calls.push((chain?, count_arguments(self.tree, spot.id)));
                match called {
                    "unwrap" | "expect" => Shape::Element(receiver(captured, chain?)?),
                    _ => Shape::Call(chain?),
                }
            }
            (_, name, _) if !name.starts_with(starts_a_name) => return None,
            ("." | "::", ..) => {
                Shape::Member { of: chain.unwrap_or(self.spots[index - 1]), key: Some(spot) }
            }
            ("fn" | "$" | "'", ..) | (.., ":" | "=" | "!") => {
                captured.labels.insert(spot.id);
                Shape::Unknown
            }
            _ if !self.tree[spot.id].named => return None,
            (.., next) => {
                if next == "::" {
                    captured.mark_as_path(spot);
                }
                return Some(spot);
            }
        };
        captured.give_shape(spot, shape, DECIDED);
        Some(spot)
    }

    /// `let name = value;`, or a closure's `|name|` or `|name: Type|`.
    fn variable(&self, index: usize) -> Option<Binding> {
        let word = |offset| self.word(index, offset);
        let before = if word(-1) == "mut" { word(-2) } else { word(-1) };
        let last_before = |ends: &[&str]| {
            let mut offsets = (2..STATEMENT_TOKENS).take_while(|it| !word(*it).is_empty());
            let end = offsets.find(|it| ends.contains(&word(*it)))?;
            self.spots.get(index + end.unsigned_abs() - 1).copied()
        };
        let name = self.spots[index];
        let is_variable = self.tree[name.id].named
            && word(0).starts_with(char::is_lowercase)
            && !matches!(word(0), "self" | "mut" | "true" | "false");
        let origin = match (before, word(1)) {
            _ if !is_variable => return None,
            ("let", "=") => last_before(&[";"]).map(|of| Origin::Value { of, key: None }),
            ("let", ":") => last_before(&["=", ";"]).map(Origin::Type),
            ("|", ":") => last_before(&[",", "|"]).map(Origin::Type),
            (",", ":") if self.follows_a_bar(index) => last_before(&[",", "|"]).map(Origin::Type),
            ("|", "|" | ",") | (",", "|") | ("for", "in") => None,
            _ => return None,
        };
        let from = match origin {
            Some(Origin::Value { of, .. }) => of.end,
            _ => name.start,
        };
        let origin = origin.unwrap_or(Origin::Unknown);
        Some(Binding { kind: BindingKind::Variable, name, origin, from, outside: false })
    }

    fn follows_a_bar(&self, index: usize) -> bool {
        (1..STATEMENT_TOKENS).any(|back| self.word(index, -back) == "|")
    }
}

fn starts_a_name(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

fn receiver(captured: &Captured, member: Spot) -> Option<Spot> {
    match captured.shapes.get(&member.id)? {
        (_, Shape::Member { of, .. }, _) => Some(*of),
        _ => None,
    }
}

/// A closure's bars and a type's angle brackets hide commas that separate no arguments.
fn count_arguments(tree: &Tree, group: NodeId) -> ArgumentList {
    let tokens = tree.children(group).filter(|&it| !tree[it].extra);
    let words: Vec<_> = tokens.map(|it| tree.text(it)).collect();
    let inside = words.get(1..words.len().saturating_sub(1)).unwrap_or_default();
    if inside.iter().any(|word| matches!(*word, b"|" | b"<" | b"$" | b".." | [b'$', b'(', ..])) {
        return ArgumentList::Uncounted;
    }
    let count = inside.split(|word| *word == b",").filter(|argument| !argument.is_empty()).count();
    u8::try_from(count).map_or(ArgumentList::Uncounted, ArgumentList::Counted)
}
