//! Reads the project's text once, to learn which files have which words.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::scanner::{Position, Scanner, hash};
use crate::analysis::graph::codebase::{Codebase, FileId};

/// A word in the files of one family of languages.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Word<'w> {
    pub family: &'static str,
    pub text: &'w str,
}

#[derive(Default)]
pub struct Survey<'w> {
    /// The files that have each word, in order.
    hits: FxHashMap<Word<'w>, Vec<Hit>>,
    /// How many files seem to define each name, by its hash.
    definitions: FxHashMap<u64, u32>,
}

/// A file that has a word.
#[derive(Clone, Copy)]
pub struct Hit {
    pub file: FileId,
    pub file_bytes: u32,
    /// The file seems to define a name of its own by that word, at its top level.
    pub defines_it: bool,
}

impl<'w> Survey<'w> {
    /// Covers each of `families`, and those of the wanted words.
    pub fn take(
        codebase: &Codebase<'_>,
        families: &[&'static str],
        wanted: impl IntoIterator<Item = (Word<'w>, Position)>,
    ) -> Self {
        let mut scanners: FxHashMap<_, _> =
            families.iter().map(|family| (*family, Scanner::new())).collect();
        for (word, position) in wanted {
            scanners.entry(word.family).or_insert_with(Scanner::new).want(word.text, position);
        }
        let mut survey = Self::default();
        if scanners.is_empty() {
            return survey;
        }
        let scan = |file: FileId| {
            let (family, scanner) = scanners.get_key_value(codebase.family(file)?)?;
            let source = codebase.read(file)?;
            Some((file, *family, source.bytes().len() as u32, scanner.scan(source.bytes())))
        };
        let files: Vec<_> = codebase.all_present().collect();
        let scans: Vec<_> = files.into_par_iter().filter_map(scan).collect();
        for (file, family, file_bytes, scan) in scans {
            for (text, defines_it) in scan.found {
                let hit = Hit { file, file_bytes, defines_it };
                survey.hits.entry(Word { family, text }).or_default().push(hit);
            }
            for name in scan.defined {
                *survey.definitions.entry(name).or_default() += 1;
            }
        }
        survey
    }

    pub fn files_with(&self, word: Word<'w>) -> &[Hit] {
        self.hits.get(&word).map_or(&[], Vec::as_slice)
    }

    /// Errs towards yes.
    pub fn is_defined_twice(&self, name: &str) -> bool {
        self.definitions.get(&hash(name.as_bytes())).is_some_and(|files| *files > 1)
    }
}
