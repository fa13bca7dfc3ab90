//! Reads in a file's text whether it could be declaring a name, whatever its outline says.

use std::iter::successors;

use bstr::ByteSlice;

use crate::analysis::graph::codebase::Codebase;
use crate::analysis::graph::file::File;
use crate::analysis::graph::search::places_of_word;
use crate::analysis::graph::site::Site;
use crate::domain::unit::UnitKind;
use crate::syntax::references::Usage;

/// How many places of a word in one file are looked at. Past it, one may be a declaration.
const PLACES_OF_A_WORD: usize = 256;
/// How a line of prose in a comment begins. A tool reads `//go:linkname` and `/* global x */`.
const PROSE: [&str; 5] = ["# ", "// ", "/// ", "//! ", "* "];
/// With one of these, the author says that a checker is wrong about the code.
const EXCUSES: [&str; 6] =
    ["@ts-expect-error", "@ts-ignore", "@ts-nocheck", "no-undef", "noqa: F82", "type: ignore"];

/// Where in a file a word could be a declaration.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Outside its functions and types.
    TopLevel,
    /// Wherever it is not called, and does not stand before a dot.
    All,
    /// Wherever the outline has no mention of it.
    AllButMentions,
}

/// Whether a file has a word only to use it, or not at all.
pub fn only_uses(codebase: &Codebase<'_>, file: &File, word: &str, extent: Extent) -> bool {
    let Some(source) = codebase.read(file.id) else { return false };
    let text = source.bytes();
    let places = places_of_word(text, word);
    if places.is_empty() || places.len() > PLACES_OF_A_WORD {
        return places.is_empty();
    }
    // CommonJS can export from inside a function.
    let skips_bodies = extent == Extent::TopLevel && !text.contains_str("exports.");
    let mut namesakes = file.definitions().filter(|it| it.own_name() == word);
    if namesakes.any(|it| !skips_bodies || it.owner_name().is_none()) {
        return false;
    }
    places.into_iter().all(|at| {
        let (line, after) = (source.line_at(at), &text[at + word.len()..]);
        let is_prose = PROSE.iter().any(|it| source.line(line).trim_start().starts_with_str(it));
        let looks_used = extent == Extent::AllButMentions
            || matches!(after, [b'(' | b'.', ..] | [b':', b':', ..]);
        is_prose
            || skips_bodies && is_in_a_body(file, at)
            || looks_used && mentions(file, word, line)
    })
}

/// Whether one letter was added, left out, replaced or swapped with the next, in a name that is
/// long enough for that to be no coincidence.
pub fn is_one_slip_apart(meant: &str, written: &str) -> bool {
    const SHORTEST: usize = 4;
    meant.len() >= SHORTEST && strsim::damerau_levenshtein(meant, written) == 1
}

/// Whether the symbol around a site, or the top of its file, tells a checker to look away.
pub fn is_excused(codebase: &Codebase<'_>, site: Site<'_>) -> bool {
    let Some(source) = codebase.read(site.file.id) else { return true };
    let lines = site.user().symbol().lines.iter().chain([1]);
    lines.map(|it| source.line(it)).any(|line| EXCUSES.iter().any(|it| line.contains_str(it)))
}

fn is_in_a_body(file: &File, byte: usize) -> bool {
    use UnitKind::{Function, Method, Test, Type};
    let (symbols, byte) = (&file.outline.symbols, byte as u32);
    let last_started = symbols[..symbols.partition_point(|it| it.bytes.start <= byte)].last();
    successors(last_started, |symbol| symbols.get(symbol.parent? as usize))
        .any(|it| matches!(it.kind, Function | Method | Test | Type) && it.bytes.contains(&byte))
}

/// An import is no mere use, since it passes the name on.
fn mentions(file: &File, word: &str, line: u32) -> bool {
    let references = file.references();
    let from_line =
        &references.mentions[references.mentions.partition_point(|it| it.line < line)..];
    (from_line.iter().take_while(|it| it.line == line))
        .any(|it| it.usage != Usage::Import && references.last_name(it.target) == Some(word))
}
