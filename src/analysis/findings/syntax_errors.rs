//! Decides whether the parser's errors in a file are the change's doing, and where they start.

use bstr::ByteSlice;

use super::{Sighting, phrase};
use crate::analysis::file_pair::FilePair;
use crate::analysis::lower_path::LowerPath;
use crate::analysis::role::Role;
use crate::analysis::sheet::Sheet;
use crate::analysis::sides::Sides;
use crate::analysis::words::listed;
use crate::domain::digest::Digest;
use crate::domain::finding::Rule;
use crate::domain::source::LineRange;

/// Errors past this many in one file say nothing new.
const ERRORS_PER_FILE: usize = 16;
/// How far into a file a note that it is written in Flow may stand.
const HEADER_BYTES: usize = 1024;

/// Where the parser is known to stumble on sound code, further errors count only if the change
/// also unbalanced the brackets.
pub fn are_telling(pair: &FilePair<'_>, name: &LowerPath) -> bool {
    let Sides { old, new } = &pair.sheets;
    if new.outline.is_none() {
        return false;
    }
    if new.errors().len() <= old.errors().len() {
        return true;
    }
    let stumbles = !old.errors().is_empty() || is_in_a_dialect(name, new.source.bytes());
    let unbalanced = open_brackets(old.source.bytes()) != open_brackets(new.source.bytes());
    is_meant_to_parse(pair, name) && (unbalanced || !stumbles)
}

/// Fixtures, templates and samples in documents are not.
fn is_meant_to_parse(pair: &FilePair<'_>, name: &LowerPath) -> bool {
    let sheet = &pair.sheets.new;
    let has = |cues: &[&str]| cues.iter().any(|cue| sheet.source.bytes().contains_str(cue));
    let is_code = sheet.outline.as_ref().is_some_and(|it| it.language.family().is_some());
    let is_sample = if is_code {
        name.is_under("template templates") && has(&["{{", "{%", "<%"])
    } else {
        pair.role == Role::Docs || name.is_under("templates") || has(&["{%", "{{-"])
    };
    !is_sample && !name.is_under("fixtures testdata __fixtures__") && !name.path().contains("{{")
}

/// JSON that may have trailing commas, or JavaScript with Flow's types.
fn is_in_a_dialect(name: &LowerPath, text: &[u8]) -> bool {
    match name.extension() {
        "jsonc" => true,
        "json" => name.stem().contains("sconfig") || name.is_under(".vscode .devcontainer .zed"),
        other if listed("js jsx mjs cjs", other) => {
            text.get(..HEADER_BYTES).unwrap_or(text).contains_str("@flow")
        }
        _ => false,
    }
}

fn open_brackets(text: &[u8]) -> isize {
    let count = |[a, b, c]: [u8; 3]| memchr::memchr3_iter(a, b, c, text).count() as isize;
    count(*b"([{") - count(*b")]}")
}

pub(super) fn sightings(sheet: &Sheet) -> impl Iterator<Item = Sighting> {
    sheet.errors().iter().take(ERRORS_PER_FILE).map(|error| {
        let line = trouble_starts(sheet, *error);
        let identity = Digest::of(sheet.source.line(line).trim_ascii());
        Sighting { rule: Rule::SyntaxError, line, identity, message: phrase(Rule::SyntaxError) }
    })
}

/// A parser that gives up may put the sound declarations above the fault into the error too.
fn trouble_starts(sheet: &Sheet, error: LineRange) -> u32 {
    let mut inside =
        sheet.parts().filter(|part| error.contains(part.symbol.lines.first)).peekable();
    let opens_soundly =
        inside.peek().is_some_and(|it| !it.is_run() && it.symbol.lines.first == error.first);
    let last_run = inside.filter(|part| opens_soundly && part.is_run()).last();
    last_run.map_or(error.first, |part| part.symbol.lines.first)
}
