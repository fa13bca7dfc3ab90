//! Finds the calls in a list of tokens that the grammar leaves unparsed: a macro's arguments.

use tree_sitter::Node;

use super::captures::{ArgumentList, Captured, Shape, Spot};

/// Ranks what is found here above what any pattern says of the same node.
const DECIDED: usize = usize::MAX;

/// Reads chains such as `a::b(…).c` among the children of `list`.
pub fn read<'tree>(list: Node<'tree>, source: &[u8], captured: &mut Captured<'tree>) {
    let tokens: Vec<_> = list.children(&mut list.walk()).collect();
    let text = |index: usize| tokens.get(index).map_or("", |it| Spot::from(*it).text(source));
    let mut chain: Option<Spot> = None;
    for (index, token) in tokens.iter().enumerate() {
        let spot = Spot::from(*token);
        let (before, after) = (text(index.wrapping_sub(1)), tokens.get(index + 1));
        let is_word = token.child_count() == 0 && text(index).starts_with(starts_a_name);
        let shape = match chain {
            _ if is_word && matches!(before, "." | "::") => Some(Shape::Member {
                of: chain.unwrap_or(tokens[index - 1].into()),
                key: Some(spot),
            }),
            _ if is_word => {
                let next =
                    after.map_or("", |it| if it.child_count() == 0 { it.kind() } else { "" });
                let is_label =
                    matches!(next, ":" | "=" | "!") || matches!(before, "fn" | "$" | "'");
                if is_label || !token.is_named() {
                    captured.labels.insert(spot.id);
                    Some(Shape::Unknown)
                } else {
                    if next == "::" {
                        captured.mark_as_path(spot);
                    }
                    chain = Some(spot);
                    continue;
                }
            }
            Some(callee) if source.get(token.start_byte()) == Some(&b'(') && index > 0 => {
                captured.calls.push((callee, count_arguments(*token)));
                Some(match text(index - 1) {
                    "unwrap" | "expect" => {
                        receiver(captured, callee).map_or(Shape::Unknown, Shape::Element)
                    }
                    _ => Shape::Call(callee),
                })
            }
            Some(held) if token.kind() == "?" => Some(Shape::Element(held)),
            _ if matches!(token.kind(), "." | "::") => continue,
            _ => None,
        };
        chain = shape.map(|shape| {
            captured.give_shape(spot, shape, DECIDED);
            spot
        });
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
