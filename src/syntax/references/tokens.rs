//! Finds the calls in a list of tokens that the grammar leaves unparsed: a macro's arguments.

use tree_sitter::Node;

use super::captures::{
    ArgumentList, Binding, BindingKind, Captured, Origin, ScopeKind, Shape, Spot,
};

/// Ranks what is found here above what any pattern says of the same node.
const DECIDED: usize = usize::MAX;
/// How far the end of a declaration is looked for. Past it, the variable is of no known type.
const STATEMENT_TOKENS: isize = 48;

/// Reads the variables, and the chains such as `a::b(…).c`, among the children of `list`.
pub fn read<'tree>(list: Node<'tree>, source: &[u8], captured: &mut Captured<'tree>) {
    let tokens = Tokens { nodes: list.children(&mut list.walk()).collect(), source };
    let mut chain = None;
    for index in 0..tokens.nodes.len() {
        chain = tokens.extend_chain(chain, index, captured);
    }
    let variables: Vec<_> = (0..tokens.nodes.len()).filter_map(|it| tokens.variable(it)).collect();
    if let Some(first) = variables.first() {
        captured.scopes.push((first.name.start..list.end_byte() as u32, ScopeKind::Block));
        captured.bindings.extend(variables);
    }
}

struct Tokens<'tree, 's> {
    nodes: Vec<Node<'tree>>,
    source: &'s [u8],
}

impl<'tree> Tokens<'tree, '_> {
    /// The token so many places from `index`. A group reads as its opening bracket.
    fn word(&self, index: usize, offset: isize) -> &str {
        let node = index.checked_add_signed(offset).and_then(|it| self.nodes.get(it));
        node.map_or("", |it| Spot::from(it.child(0).unwrap_or(*it)).text(self.source))
    }

    fn extend_chain(
        &self,
        chain: Option<Spot>,
        index: usize,
        captured: &mut Captured<'tree>,
    ) -> Option<Spot> {
        let (token, word) = (self.nodes[index], |offset| self.word(index, offset));
        let spot = Spot::from(token);
        let shape = match (word(-1), word(0), word(1)) {
            (_, "." | "::", _) => return chain,
            (_, "?", _) => Shape::Element(chain?),
            (called, "(", _) => {
                captured.calls.push((chain?, count_arguments(token)));
                match called {
                    "unwrap" | "expect" => Shape::Element(receiver(captured, chain?)?),
                    _ => Shape::Call(chain?),
                }
            }
            (_, name, _) if !name.starts_with(starts_a_name) => return None,
            ("." | "::", ..) => {
                Shape::Member { of: chain.unwrap_or(self.nodes[index - 1].into()), key: Some(spot) }
            }
            ("fn" | "$" | "'", ..) | (.., ":" | "=" | "!") => {
                captured.labels.insert(spot.id);
                Shape::Unknown
            }
            _ if !token.is_named() => return None,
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
            self.nodes.get(index + end.unsigned_abs() - 1).copied().map(Spot::from)
        };
        let origin = match (before, word(1)) {
            _ if self.nodes[index].kind() != "identifier"
                || !word(0).starts_with(char::is_lowercase) =>
            {
                return None;
            }
            ("let", "=") => last_before(&[";"]).map(|of| Origin::Value { of, key: None }),
            ("let", ":") => last_before(&["=", ";"]).map(Origin::Type),
            ("|", ":") => last_before(&[",", "|"]).map(Origin::Type),
            (",", ":") if self.follows_a_bar(index) => last_before(&[",", "|"]).map(Origin::Type),
            ("|", "|" | ",") | (",", "|") | ("for", "in") => None,
            _ => return None,
        };
        let name = Spot::from(self.nodes[index]);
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

fn receiver(captured: &Captured<'_>, member: Spot) -> Option<Spot> {
    match captured.shapes.get(&member.id)? {
        (_, Shape::Member { of, .. }, _) => Some(*of),
        _ => None,
    }
}

/// A closure's bars and a type's angle brackets hide commas that separate no arguments.
fn count_arguments<'tree>(group: Node<'tree>) -> ArgumentList<'tree> {
    let mut walk = group.walk();
    let kinds: Vec<_> =
        group.children(&mut walk).filter(|it| !it.is_extra()).map(|it| it.kind()).collect();
    let inside = kinds.get(1..kinds.len().saturating_sub(1)).unwrap_or_default();
    if inside.iter().any(|kind| matches!(*kind, "|" | "<" | "$" | ".." | "token_repetition")) {
        return ArgumentList::Uncounted;
    }
    let count = inside.split(|kind| *kind == ",").filter(|argument| !argument.is_empty()).count();
    u8::try_from(count).map_or(ArgumentList::Uncounted, ArgumentList::Counted)
}
