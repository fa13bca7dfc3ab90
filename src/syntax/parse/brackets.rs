//! Closes the brackets that a damaged text leaves open, where its indentation says that they end.
//! The parser then finds the declaration that holds the slip, and those after it.

use tree_sitter::Node;

use super::draft::Draft;
use super::limited::LimitedParser;

/// A text with more brackets open at once is left as it is.
const MAX_OPEN_BRACKETS: usize = 256;

struct Opener {
    closer: u8,
    /// That of the statement which it is in.
    indentation: usize,
    /// Where the code that is indented below it ends, once that is known.
    block_end: Option<usize>,
}

/// A bracket to put in.
struct Closer {
    at: usize,
    byte: u8,
}

#[derive(Default)]
struct Reader {
    open: Vec<Opener>,
    missing: Vec<Closer>,
    indentation: usize,
    previous_end: usize,
    previous_row: Option<usize>,
}

/// The draft with its brackets closed, if any are open.
pub fn close(parser: &mut LimitedParser, draft: &Draft) -> Option<Draft<'static>> {
    let (mut text, mut inserted, mut copied) = (Vec::new(), Vec::new(), 0);
    for Closer { at, byte } in missing_closers(draft)? {
        text.extend_from_slice(draft.text.get(copied..at)?);
        inserted.push(text.len());
        text.push(byte);
        copied = at;
    }
    text.extend_from_slice(draft.text.get(copied..)?);
    let closed = Draft { tree: parser.parse(&text).ok()?, text: text.into(), inserted };
    Some(closed).filter(shows_each_insertion)
}

/// Ascending, and the innermost first where several go in one place.
fn missing_closers(draft: &Draft) -> Option<Vec<Closer>> {
    let count = |bracket: fn(Node) -> Option<u8>| tokens(draft).filter_map(bracket).count();
    if !draft.has_error() || count(closer_for) <= count(as_closer) {
        return None;
    }
    let mut reader = Reader::default();
    for token in tokens(draft) {
        reader.read(token);
        if reader.open.len() > MAX_OPEN_BRACKETS {
            return None;
        }
    }
    reader.give_up_on(0);
    reader.missing.sort_by_key(|closer| closer.at);
    Some(reader.missing)
}

impl Reader {
    fn read(&mut self, token: Node) {
        let starts_line = self.previous_row != Some(token.start_position().row);
        if starts_line {
            self.indentation = token.start_position().column;
            for opener in self.open.iter_mut().filter(|it| it.indentation >= self.indentation) {
                opener.block_end.get_or_insert(self.previous_end);
            }
        }
        if let Some(closer) = closer_for(token) {
            self.open.push(Opener { closer, indentation: self.indentation, block_end: None });
        } else if let Some(closer) = as_closer(token) {
            let fits = |it: &Opener| it.closer == closer;
            let lines_up = |it: &Opener| starts_line && it.indentation == self.indentation;
            let aligned = self.open.iter().rposition(|it| fits(it) && lines_up(it));
            if let Some(partner) = aligned.or_else(|| self.open.iter().rposition(fits)) {
                self.give_up_on(partner + 1);
                self.indentation = self.indentation.min(self.open.remove(partner).indentation);
            }
        }
        self.previous_end = token.end_byte();
        self.previous_row = Some(token.end_position().row);
    }

    /// Takes the open brackets from this one inwards for unclosed.
    fn give_up_on(&mut self, outermost: usize) {
        self.missing.extend(self.open.drain(outermost..).rev().map(|opener| Closer {
            at: opener.block_end.unwrap_or(self.previous_end),
            byte: opener.closer,
        }));
    }
}

fn tokens<'a>(draft: &'a Draft) -> impl Iterator<Item = Node<'a>> {
    let is_comment = |node: Node| node.is_extra() && !node.is_error();
    let nodes = draft.nodes(move |node| !is_comment(node));
    nodes.filter(move |node| node.child_count() == 0 && !is_comment(*node) && !node.is_missing())
}

/// A token such as `${` opens a bracket too.
fn closer_for(token: Node) -> Option<u8> {
    match sign(token).last()? {
        b'(' => Some(b')'),
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        _ => None,
    }
}

fn as_closer(token: Node) -> Option<u8> {
    sign(token).first().copied().filter(|byte| b")]}".contains(byte))
}

/// The text of a keyword or of punctuation.
fn sign<'a>(token: Node<'a>) -> &'a [u8] {
    if token.is_named() { &[] } else { token.kind().as_bytes() }
}

/// A bracket that became part of a longer token would leave no trace of the error.
fn shows_each_insertion(draft: &Draft) -> bool {
    let is_inserted = |token: &Node| {
        token.byte_range().len() == 1 && draft.inserted.binary_search(&token.start_byte()).is_ok()
    };
    tokens(draft).filter(is_inserted).count() == draft.inserted.len()
}
