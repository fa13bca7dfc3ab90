//! Hides the markers of a merge conflict from the parser, which would lose the code around them.

use bstr::ByteSlice;

use super::draft::Draft;
use super::limited::LimitedParser;

const MARKERS: [&[u8]; 4] = [b"<<<<<<<", b"|||||||", b"=======", b">>>>>>>"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shown {
    BothSides,
    FirstSide,
}

/// None if there is no conflict. Two sides often parse one after the other, but not always.
pub fn settle(parser: &mut LimitedParser, draft: &Draft) -> Option<Draft<'static>> {
    let mut showing = |shown| {
        let text = Some(blanked(&draft.text, shown)).filter(|text| *text != *draft.text)?;
        let tree = parser.parse(&text).ok()?;
        Some(Draft::new(text, tree))
    };
    let both = showing(Shown::BothSides)?;
    if both.has_error() { showing(Shown::FirstSide) } else { Some(both) }
}

pub fn begins_with_marker(text: &[u8]) -> bool {
    let rest = MARKERS.iter().find_map(|marker| text.strip_prefix(*marker));
    rest.is_some_and(|rest| rest.first().is_none_or(u8::is_ascii_whitespace))
}

/// As long as `text`, and with the same lines.
fn blanked(text: &[u8], shown: Shown) -> Vec<u8> {
    let mut blanked = Vec::with_capacity(text.len());
    // The first byte of the last marker, within a conflict.
    let mut section = None;
    for line in text.lines_with_terminator() {
        let is_marker = begins_with_marker(line) && (section.is_some() || line[0] == b'<');
        if is_marker {
            section = Some(line[0]).filter(|sign| *sign != b'>');
        }
        let is_hidden = match section {
            Some(b'|') => true,
            Some(b'=') if shown == Shown::FirstSide => true,
            _ => is_marker,
        };
        blanked
            .extend(line.iter().map(|&byte| if is_hidden && byte != b'\n' { b' ' } else { byte }));
    }
    blanked
}
