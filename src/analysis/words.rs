//! Splits text of any language into words and signs, to compare it without a grammar.

use std::hash::{BuildHasher, Hash};

use crate::domain::source::Source;

/// How much of a line is read where many things on it may each ask for it.
const LINE_START_BYTES: usize = 512;

pub fn line_start(source: &Source, line: u32) -> &[u8] {
    let text = source.line(line);
    text.get(..LINE_START_BYTES).unwrap_or(text).trim_ascii()
}

/// By the looks of it, which is enough for weighing a line.
pub fn is_comment(line: &[u8]) -> bool {
    ["//", "# ", "/*", "* "].iter().any(|it| line.trim_ascii_start().starts_with(it.as_bytes()))
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

pub fn is_word(token: &[u8]) -> bool {
    token.first().is_some_and(|byte| is_word_byte(*byte))
}

/// Each word, and each other byte that is not white space.
pub fn tokens(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        text = text.trim_ascii_start();
        let word = text.iter().take_while(|byte| is_word_byte(**byte)).count();
        let (token, rest) = text.split_at_checked(word.max(1))?;
        text = rest;
        Some(token)
    })
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    tokens(text).filter(|token| is_word(token))
}

/// The same on every run. For finding candidates, never for proving two things equal.
pub fn quick_hash(value: impl Hash) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(value)
}

/// Whether a list of words, separated by spaces, holds `word`.
pub fn listed(list: &str, word: &str) -> bool {
    // The first test is much the quicker, and nearly always says no.
    list.contains(word) && list.split(' ').any(|listed| listed == word)
}
