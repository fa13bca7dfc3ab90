//! Finds the statements of an SQL file that throw data away.

use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::Regex;

use super::Sighting;
use crate::analysis::lower_path::LowerPath;
use crate::analysis::words::listed;
use crate::domain::digest::Digest;
use crate::domain::finding::Rule;
use crate::domain::source::Source;

/// What may follow `ALTER TABLE … DROP` without any data being lost.
const HARMLESS_DROPS: &str = "constraint index key primary foreign default not check trigger \
    identity expression unique";

pub(super) fn sightings(name: &LowerPath, source: &Source) -> Vec<Sighting> {
    let undoes = name
        .stem()
        .rsplit(['.', '_', '-'])
        .next()
        .is_some_and(|it| listed("down rollback undo", it));
    if name.extension() != "sql" || undoes {
        return Vec::new();
    }
    let text = source.bytes().to_ascii_lowercase();
    let way_down =
        ["+goose down", "migrate:down", "+migrate down"].iter().find_map(|it| text.find(it));
    let words = words(&text[..way_down.unwrap_or(text.len())]);
    let statements = words.split(|(_, word)| *word == ";");
    let found = statements.flat_map(|statement| {
        let words: Vec<&str> = statement.iter().map(|(_, word)| *word).collect();
        (0..words.len()).filter_map(move |at| {
            let message = loss(&words, at)?.to_owned();
            let identity = Digest::of_parts(words.iter().take(3).chain(words[at..].iter().take(6)));
            let line = source.line_at(statement[at].0);
            Some(Sighting { rule: Rule::DestructiveMigration, line, identity, message })
        })
    });
    found.collect()
}

/// Each word and `;` with its offset, comments and strings left out.
fn words(text: &[u8]) -> Vec<(usize, &str)> {
    static TOKEN: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"(?s-u)--[^\n]*|/\*.*?\*/|'[^']*'|\w+|;").ok());
    let tokens = TOKEN.iter().flat_map(|token| token.find_iter(text));
    let words =
        tokens.filter(|it| it.as_bytes().first().is_some_and(|first| !b"-/'".contains(first)));
    words.filter_map(|it| Some((it.start(), it.as_bytes().to_str().ok()?))).collect()
}

/// What is lost by the word at `at` of a statement.
fn loss(statement: &[&str], at: usize) -> Option<&'static str> {
    match statement[at..] {
        ["drop", "table", ..] => Some("drops a table"),
        ["drop", "database" | "schema", ..] => Some("drops a database"),
        ["drop", next, ..] if statement.starts_with(&["alter", "table"]) => {
            (!listed(HARMLESS_DROPS, next)).then_some("drops a column")
        }
        ["truncate", ..] if at == 0 => Some("empties a table"),
        ["delete", "from", ..] if at == 0 && !statement.contains(&"where") => {
            Some("empties a table")
        }
        _ => None,
    }
}
