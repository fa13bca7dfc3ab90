//! Finds some words in one text, and the names that the text seems to define, without parsing it.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::words::for_each_word;

/// Words after which a name is being defined, in some language.
const DEFINERS: &str =
    "class const def enum fn fun func function interface let static struct trait type var";
/// Room for `export default async function `.
const MODIFIER_BYTES: usize = 40;
const SIEVE_SLOTS: usize = 1 << 15;

/// Where a word must stand in order to count. The wider one is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Position {
    /// Beside a dot or a parenthesis, and so not in running text.
    AsMember,
    Anywhere,
}

pub struct Scanner<'w> {
    interests: FxHashMap<&'w [u8], Interest<'w>>,
    /// Lets most words pass without being hashed.
    sieve: Box<[bool; SIEVE_SLOTS]>,
}

#[derive(Default)]
struct Interest<'w> {
    wanted: Option<(&'w str, Position)>,
    is_definer: bool,
}

#[derive(Default)]
pub struct Scan<'w> {
    /// The wanted words that the text has, each with whether its top level defines it.
    pub found: FxHashMap<&'w str, bool>,
    /// The [`hash`] of each name that it defines, at any level.
    pub defined: Vec<u64>,
}

impl<'w> Scanner<'w> {
    pub fn new() -> Self {
        let sieve = Box::new([false; SIEVE_SLOTS]);
        let mut scanner = Self { interests: FxHashMap::default(), sieve };
        for word in DEFINERS.split(' ') {
            scanner.interest_in(word).is_definer = true;
        }
        scanner
    }

    pub fn want(&mut self, word: &'w str, position: Position) {
        let interest = self.interest_in(word);
        interest.wanted = interest.wanted.max(Some((word, position)));
    }

    pub fn scan(&self, text: &[u8]) -> Scan<'w> {
        let mut scan = Scan::default();
        let mut after_definer = None;
        for_each_word(text, |start, end| {
            let (before, word, after) = (&text[..start], &text[start..end], &text[end..]);
            let is_defined = after_definer == Some(start) || is_assigned_at_margin(before, after);
            if is_defined {
                scan.defined.push(hash(word));
            }
            let Some(interest) = self.interest(word) else { return };
            if interest.is_definer {
                after_definer = Some(end + 1);
            }
            if let Some((word, position)) = interest.wanted
                && (position == Position::Anywhere || is_member(before, after))
            {
                *scan.found.entry(word).or_default() |= is_defined && is_unindented(before);
            }
        });
        scan.defined.sort_unstable();
        scan.defined.dedup();
        scan
    }

    fn interest(&self, word: &[u8]) -> Option<&Interest<'w>> {
        if self.sieve[sieve_slot(word)] { self.interests.get(word) } else { None }
    }

    fn interest_in(&mut self, word: &'w str) -> &mut Interest<'w> {
        self.sieve[sieve_slot(word.as_bytes())] = true;
        self.interests.entry(word.as_bytes()).or_default()
    }
}

pub fn hash(word: &[u8]) -> u64 {
    FxBuildHasher.hash_one(word)
}

/// Six bits of the first byte, five of the last and four of the length.
fn sieve_slot(word: &[u8]) -> usize {
    let (first, last) = (word.first().unwrap_or(&0), word.last().unwrap_or(&0));
    (usize::from(first & 63) << 9) | (usize::from(last & 31) << 4) | (word.len() & 15)
}

/// `LIMIT = 5` or `LIMIT: int`.
fn is_assigned_at_margin(before: &[u8], after: &[u8]) -> bool {
    matches!(before, [] | [.., b'\n']) && matches!(after, [b' ', b'=', ..] | [b':', ..])
}

fn is_member(before: &[u8], after: &[u8]) -> bool {
    matches!(before, [.., b'.' | b':' | b'#' | b'>']) || matches!(after, [b'(' | b'<', ..])
}

/// Whether the line that this text ends in begins at the margin, and has only a few words so far.
fn is_unindented(before: &[u8]) -> bool {
    let near = &before[before.len().saturating_sub(MODIFIER_BYTES)..];
    let line = memchr::memrchr(b'\n', near).map(|at| &near[at + 1..]);
    line.is_some_and(|line| line.first().is_none_or(u8::is_ascii_alphabetic))
}
