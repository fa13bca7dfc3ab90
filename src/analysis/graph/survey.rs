//! Reads the project's text once, to learn which files are worth parsing.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::codebase::{Codebase, FileId};
use crate::domain::unit::Side;

/// Words after which a name is being defined, in some language.
const DEFINERS: &str =
    "class const def enum fn fun func function interface let static struct trait type var";

/// Room for `export default async function `.
const MODIFIER_BYTES: usize = 40;

#[derive(Default)]
pub struct Survey<'n> {
    /// The files that have each word, in order.
    mentions: FxHashMap<(&'static str, &'n str), Vec<Hit>>,
    /// How many files seem to define each name, by its hash.
    definitions: FxHashMap<u64, u32>,
}

/// A file that has a word.
#[derive(Clone, Copy)]
pub struct Hit {
    pub file: FileId,
    pub file_bytes: usize,
    /// The file seems to define a name of its own by that word, at its top level.
    pub defines_it: bool,
}

/// A word to look for in the files of one family of languages.
#[derive(Clone, Copy)]
pub struct Wanted<'n> {
    pub family: &'static str,
    pub word: &'n str,
    /// It counts only beside a dot or a parenthesis, and not in running text.
    pub as_member: bool,
}

impl<'n> Survey<'n> {
    /// Covers each of `families`, and those of the wanted words.
    pub fn take(codebase: &Codebase<'_>, families: &[&'static str], wanted: &[Wanted<'n>]) -> Self {
        let mut scanners: FxHashMap<_, _> =
            families.iter().map(|it| (*it, Scanner::new())).collect();
        for wanted in wanted {
            scanners.entry(wanted.family).or_insert_with(Scanner::new).add(wanted);
        }
        if scanners.is_empty() {
            return Self::default();
        }
        let files: Vec<_> = codebase.below(Side::New, b"").collect();
        let scan = |id: &FileId| {
            let (family, scanner) = scanners.get_key_value(codebase.family(*id)?)?;
            let source = codebase.read(*id)?;
            let (words, defined) = scanner.scan(source.bytes());
            let hit = |defines_it| Hit { file: *id, file_bytes: source.bytes().len(), defines_it };
            let hits = words.into_iter().map(|(word, defines)| ((*family, word), hit(defines)));
            Some((hits.collect::<Vec<_>>(), defined))
        };
        let mut survey = Self::default();
        for (hits, defined) in files.par_iter().filter_map(scan).collect::<Vec<_>>() {
            hits.into_iter()
                .for_each(|(word, hit)| survey.mentions.entry(word).or_default().push(hit));
            defined.into_iter().for_each(|hash| *survey.definitions.entry(hash).or_default() += 1);
        }
        survey
    }

    pub fn files_with(&self, family: &'static str, word: &'n str) -> &[Hit] {
        self.mentions.get(&(family, word)).map_or(&[], Vec::as_slice)
    }

    /// Errs towards yes.
    pub fn is_defined_twice(&self, name: &str) -> bool {
        self.definitions.get(&hash(name.as_bytes())).is_some_and(|files| *files > 1)
    }
}

fn hash(word: &[u8]) -> u64 {
    FxBuildHasher.hash_one(word)
}

#[derive(Clone, Copy, Default)]
struct Interest<'n> {
    word: Option<&'n str>,
    as_member: bool,
    defines: bool,
}

struct Scanner<'n> {
    words: FxHashMap<&'n [u8], Interest<'n>>,
    /// Lets most words pass without being hashed: see [`sieve_slot`].
    sieve: Box<[bool; SIEVE_SLOTS]>,
}

const SIEVE_SLOTS: usize = 1 << 15;

fn sieve_slot(word: &[u8]) -> usize {
    let (first, last) = (word.first().unwrap_or(&0), word.last().unwrap_or(&0));
    (usize::from(first & 63) << 9) | (usize::from(last & 31) << 4) | (word.len() & 15)
}

impl<'n> Scanner<'n> {
    fn new() -> Self {
        let mut scanner =
            Self { words: FxHashMap::default(), sieve: Box::new([false; SIEVE_SLOTS]) };
        DEFINERS.split(' ').for_each(|word| scanner.interest(word).defines = true);
        scanner
    }

    fn interest(&mut self, word: &'n str) -> &mut Interest<'n> {
        self.sieve[sieve_slot(word.as_bytes())] = true;
        self.words.entry(word.as_bytes()).or_default()
    }

    fn add(&mut self, wanted: &Wanted<'n>) {
        let interest = self.interest(wanted.word);
        interest.as_member = wanted.as_member && (interest.word.is_none() || interest.as_member);
        interest.word = Some(wanted.word);
    }

    /// The wanted words of a text, each with whether its top level defines it, and the hashes of
    /// all the names that it defines.
    fn scan(&self, text: &[u8]) -> (FxHashMap<&'n str, bool>, Vec<u64>) {
        let (mut found, mut defined) = (FxHashMap::<_, bool>::default(), Vec::new());
        let mut definition_at = usize::MAX;
        for_each_word(text, |start, end| {
            let word = &text[start..end];
            let before = text.get(start.wrapping_sub(1)).unwrap_or(&b'\n');
            let is_assigned = || text[end..].starts_with(b" =") || text[end..].starts_with(b":");
            let is_defined = start == definition_at || *before == b'\n' && is_assigned();
            if is_defined {
                defined.push(hash(word));
            }
            let Some(interest) =
                self.sieve[sieve_slot(word)].then(|| self.words.get(word)).flatten()
            else {
                return;
            };
            if interest.defines {
                definition_at = end + 1;
            }
            let is_member =
                || b".:#>".contains(before) || text.get(end).is_some_and(|it| b"(<".contains(it));
            if let Some(word) = interest.word.filter(|_| !interest.as_member || is_member()) {
                *found.entry(word).or_default() |= is_defined && is_unindented(&text[..start]);
            }
        });
        defined.sort_unstable();
        defined.dedup();
        (found, defined)
    }
}

/// Whether the line that this text ends in begins at the margin, and has only a few words so far.
fn is_unindented(before: &[u8]) -> bool {
    let near = &before[before.len().saturating_sub(MODIFIER_BYTES)..];
    let line = memchr::memrchr(b'\n', near).map(|at| &near[at + 1..]);
    line.is_some_and(|line| line.first().is_none_or(u8::is_ascii_alphabetic))
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() | (byte == b'_') | !byte.is_ascii()
}

/// The longest run of a name that a survey can find: `valid` for `valid?`, `secret` for `#secret`.
pub fn searchable(name: &str) -> &str {
    let runs = name.split(|c: char| c.is_ascii() && !is_word_byte(c as u8));
    runs.max_by_key(|run| run.len()).unwrap_or_default()
}

/// Classifies 64 bytes at a time, so that the work goes with the words and not with their letters.
fn for_each_word(text: &[u8], mut visit: impl FnMut(usize, usize)) {
    let (chunks, rest) = text.as_chunks::<64>();
    let mut last = [b' '; 64];
    last[..rest.len()].copy_from_slice(rest);
    let mut start = None;
    for (index, chunk) in chunks.iter().chain([&last]).enumerate() {
        let flags = chunk.map(|byte| u8::from(is_word_byte(byte)));
        let gather = |eight: &[u8; 8]| {
            (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        };
        let (eights, _) = flags.as_chunks::<8>();
        let in_word = u64::from_le_bytes(std::array::from_fn(|at| gather(&eights[at])));
        let mut edges = in_word ^ (in_word << 1 | u64::from(start.is_some()));
        while edges != 0 {
            let at = index * 64 + edges.trailing_zeros() as usize;
            edges &= edges - 1;
            match start.take() {
                Some(start) => visit(start, at),
                None => start = Some(at),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_found_across_every_boundary() {
        for padding in 0..130 {
            let text = format!("{}déjà_vu(x9).z", " ".repeat(padding));
            let mut words = Vec::new();
            for_each_word(text.as_bytes(), |start, end| words.push(&text[start..end]));
            assert_eq!(words, ["déjà_vu", "x9", "z"]);
        }
    }
}
