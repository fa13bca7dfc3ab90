//! One way to write each piece of code, however it was laid out and quoted.

use bstr::ByteSlice;

use super::label::Label;
use super::tree::{NodeId, Tree};

/// Names and parts of signatures are cut here. Fingerprints still cover the rest.
const MAX_TEXT_BYTES: usize = 400;

/// Appends a token without what its language lets vary.
pub fn write_token(tree: &Tree, id: NodeId, out: &mut Vec<u8>) {
    let (node, text) = (&tree[id], tree.text(id));
    if node.is(Label::Literal) {
        write_lines(text, out);
    } else if let Some(string) = node.is(Label::Quoted).then(|| Quoted::read(text)).flatten() {
        string.write(out);
    } else if node.is(Label::Words) || node.is(Label::Directive) {
        for (index, word) in words(text).enumerate() {
            out.extend((index > 0).then_some(b' '));
            out.extend(word);
        }
    } else if node.is(Label::Caseless) {
        out.extend(text.iter().map(u8::to_ascii_lowercase));
    } else if text.contains(&b'\r') {
        write_lines(text.strip_suffix(b"\r").unwrap_or(text), out);
    } else {
        out.extend_from_slice(text);
    }
}

fn write_lines(text: &[u8], out: &mut Vec<u8>) {
    for (index, line) in text.split_str("\r\n").enumerate() {
        out.extend((index > 0).then_some(b'\n'));
        out.extend_from_slice(line);
    }
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// A string literal, taken apart.
pub struct Quoted<'a> {
    prefix: &'a [u8],
    pub content: &'a [u8],
}

impl<'a> Quoted<'a> {
    pub fn read(text: &'a [u8]) -> Option<Self> {
        let (prefix, quoted) = text.split_at(text.iter().position(|c| !c.is_ascii_alphabetic())?);
        let between =
            |quote: &str| quoted.strip_prefix(quote.as_bytes())?.strip_suffix(quote.as_bytes());
        let content = ["\"\"\"", "'''", "\"", "'", "`"].into_iter().find_map(between)?;
        Some(Self { prefix, content })
    }

    /// In double quotes, with no quote escaped inside them.
    fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.prefix.iter().map(u8::to_ascii_lowercase));
        out.push(b'"');
        let mut rest = self.content;
        while let Some(at) = rest.find_byte(b'\\') {
            write_lines(&rest[..at], out);
            let escaped = rest.get(at + 1).filter(|c| **c != b'\r');
            out.extend((!matches!(escaped, Some(b'"' | b'\''))).then_some(b'\\'));
            out.extend(escaped);
            rest = &rest[at + 1 + usize::from(escaped.is_some())..];
        }
        write_lines(rest, out);
        out.push(b'"');
    }
}

/// A node on one line, spaced in one way.
pub fn spell(tree: &Tree, id: NodeId) -> String {
    let mut text = Vec::new();
    let mut previous: &[u8] = b"";
    let mut tokens = tree.tokens(tree.subtree(id)).filter(|&id| !tree[id].is_comment()).peekable();
    while let Some(id) = tokens.next().filter(|_| text.len() < MAX_TEXT_BYTES) {
        let token = tree.text(id).trim_ascii();
        let closes = |&next: &NodeId| matches!(tree.text(next), b")" | b"]" | b"}" | b">");
        let trails = matches!(token, b"," | b";") && tokens.peek().is_none_or(closes);
        if token.is_empty() || (trails && tree[id].is_optional()) {
            continue;
        }
        text.extend(is_spaced(previous, token).then_some(b' '));
        write_token(tree, id, &mut text);
        previous = token;
    }
    shortened(&text)
}

/// A name, without any quotes round it.
pub fn spell_name(tree: &Tree, id: NodeId) -> String {
    let text = spell(tree, id);
    match Quoted::read(text.as_bytes()) {
        Some(Quoted { prefix: [], content }) if !content.is_empty() => shortened(content),
        _ => text,
    }
}

fn shortened(text: &[u8]) -> String {
    text[..text.len().min(MAX_TEXT_BYTES)].trim_ascii().to_str_lossy().into_owned()
}

fn is_spaced(left: &[u8], right: &[u8]) -> bool {
    let is_wordy = |c: &u8| c.is_ascii_alphanumeric() || !c.is_ascii() || b"_\"'$".contains(c);
    let is_operator = |token: &[u8]| matches!(token, b"|" | b"+" | b"->" | b"=>" | b"&&" | b"||");
    !left.is_empty()
        && (matches!(left, b"," | b":" | b";")
            || is_operator(left)
            || is_operator(right)
            || (!matches!(left, b"'" | b"$")
                && left.last().is_some_and(is_wordy)
                && right.first().is_some_and(is_wordy)))
}
