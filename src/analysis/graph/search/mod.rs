//! Chooses the files in which some definitions may be used, and the names to look at in them.

mod leads;
mod scanner;
mod survey;
mod words;

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::leads::{Clue, Lead, word_for};
use self::scanner::Position;
use self::survey::Hit;
pub use self::survey::{Survey, Word};
pub use self::words::{places_of_word, searchable};
use super::codebase::{Codebase, FileId};
use super::definition::Definition;
use super::dialect::Imports;
use super::file::File;
use crate::syntax::references::Relation;

/// For common names, how much unchanged source is parsed that also names their type or module.
/// The files past it are counted as left out.
const LIKELY_BYTES: u32 = 4 << 20;
/// The same, for source that does not.
const UNLIKELY_BYTES: u32 = 1 << 20;
/// How many times a name may be passed on under another, by a re-export or to a subclass.
const RENAMINGS: usize = 2;

#[derive(Default)]
pub struct Candidates<'c> {
    pub files: Vec<&'c File>,
    /// Every name under which one of the definitions may be used.
    pub names: FxHashSet<&'c str>,
    /// The first survey, which looked for the definitions' own names.
    pub survey: Survey<'c>,
    chosen: BTreeSet<FileId>,
    /// How many files were passed over because a name is too common.
    skipped: FxHashMap<Word<'c>, usize>,
}

/// What the first survey covers for other readers, so that the project is not read again for them.
#[derive(Default)]
pub struct Extras<'c> {
    pub families: Vec<&'static str>,
    pub words: Vec<Word<'c>>,
}

impl<'c> Candidates<'c> {
    pub fn find(
        codebase: &'c Codebase<'c>,
        definitions: &[Definition<'c>],
        extras: &Extras<'c>,
    ) -> Self {
        let mut candidates = Self {
            names: definitions.iter().map(|it| it.own_name()).collect(),
            chosen: definitions.iter().map(|it| it.file.id).collect(),
            ..Self::default()
        };
        let mut clues: Vec<_> =
            definitions.iter().flat_map(|it| Clue::all_of(codebase, *it)).collect();
        candidates.survey = candidates.follow(codebase, &clues, extras);
        for renaming in 0..=RENAMINGS {
            clues = candidates.learn_other_names(&clues);
            if clues.is_empty() || renaming == RENAMINGS {
                break;
            }
            candidates.follow(codebase, &clues, &Extras::default());
        }
        candidates
    }

    /// How many files have a definition's name and were not looked into.
    pub fn files_skipped(&self, definition: Definition<'c>) -> usize {
        self.skipped.get(&word_for(definition, definition.called_as())).copied().unwrap_or(0)
    }

    /// Adds the files that the clues lead to, and parses them.
    fn follow(
        &mut self,
        codebase: &'c Codebase<'c>,
        clues: &[Clue<'c>],
        extras: &Extras<'c>,
    ) -> Survey<'c> {
        let extra_words = extras.words.iter().map(|word| (*word, Position::Anywhere));
        let wanted = clues.iter().flat_map(|it| it.wanted()).chain(extra_words);
        let survey = Survey::take(codebase, &extras.families, wanted);
        self.choose(codebase, &survey, clues);
        self.names.extend(clues.iter().map(|clue| clue.word.text));
        let present: Vec<_> = self.chosen.iter().filter(|id| codebase.is_present(**id)).collect();
        self.files = present.par_iter().filter_map(|id| codebase.file(**id)).collect();
        survey
    }

    fn choose(&mut self, codebase: &Codebase<'_>, survey: &Survey<'c>, clues: &[Clue<'c>]) {
        let (rare, common): (Vec<_>, Vec<_>) =
            Lead::all(survey, clues).partition(|lead| lead.is_rare(codebase));
        let files = |lead: &Lead| lead.hits.iter().map(|hit| hit.file).collect::<Vec<_>>();
        self.chosen.extend(rare.iter().flat_map(files));
        // These have been parsed already.
        self.chosen.extend(common.iter().flat_map(files).filter(|id| codebase.has_changed(*id)));

        let likely = common.iter().map(|lead| (lead.word, lead.likely_hits(codebase, survey)));
        self.admit(likely.collect(), LIKELY_BYTES);
        let all = common.iter().map(|lead| (lead.word, lead.hits.clone()));
        self.admit(all.collect(), UNLIKELY_BYTES);

        for lead in common {
            let skipped = self.not_yet_chosen(&lead.hits).count();
            self.skipped.extend((skipped > 0).then_some((lead.word, skipped)));
        }
    }

    /// Takes all the files of one word after another, the cheapest first, while the bytes last.
    fn admit(&mut self, mut groups: Vec<(Word<'c>, Vec<Hit>)>, allowance: u32) {
        let mut bytes_left = u64::from(allowance);
        groups.sort_by_cached_key(|(word, hits)| (self.cost(hits), *word));
        for (_, hits) in groups {
            if let Some(left) = bytes_left.checked_sub(self.cost(&hits)) {
                bytes_left = left;
                self.chosen.extend(hits.iter().map(|hit| hit.file));
            }
        }
    }

    fn cost(&self, hits: &[Hit]) -> u64 {
        self.not_yet_chosen(hits).map(|hit| u64::from(hit.file_bytes)).sum()
    }

    fn not_yet_chosen<'h>(&self, hits: &'h [Hit]) -> impl Iterator<Item = &'h Hit> {
        hits.iter().filter(|hit| !self.chosen.contains(&hit.file))
    }

    /// Adds the names under which the chosen files pass these definitions on, and gives the clues
    /// to their users.
    fn learn_other_names(&mut self, clues: &[Clue<'c>]) -> Vec<Clue<'c>> {
        let entry = |clue: &Clue<'c>| (clue.word.text, clue.definition);
        let all = clues.iter().map(entry).collect();
        let constructors = clues.iter().map(entry).filter(|(_, it)| it.is_constructor()).collect();
        let mut found = Vec::new();
        for file in &self.files {
            for (name, definition) in re_exports(file, &all).chain(heirs(file, &constructors)) {
                let name = match name {
                    "default" => file.module_name(),
                    dotted => dotted.rsplit('.').next().unwrap_or(dotted),
                };
                // What a test declares is seldom used elsewhere, and not worth another survey.
                if self.names.insert(name) && !file.holds_tests {
                    found.push(Clue::new(definition, name));
                }
            }
        }
        found
    }
}

type ByName<'c> = FxHashMap<&'c str, Definition<'c>>;

/// The names that a file gives to any of these definitions, for other files to use.
fn re_exports<'c>(
    file: &'c File,
    definitions: &ByName<'c>,
) -> impl Iterator<Item = (&'c str, Definition<'c>)> {
    // Elsewhere an alias is for the file's own use.
    let passes_names_on = matches!(file.dialect.imports, Imports::JavaScript | Imports::Rust)
        || file.path.file_name() == "__init__.py";
    let references = file.references();
    let aliases = references.related(Relation::Names).take_while(move |_| passes_names_on);
    aliases.filter_map(|(alias, of)| Some((alias, *definitions.get(references.last_name(of)?)?)))
}

/// The types of a file that inherit one of these constructors, which goes by the name of its type.
fn heirs<'c>(
    file: &'c File,
    constructors: &ByName<'c>,
) -> impl Iterator<Item = (&'c str, Definition<'c>)> {
    let references = file.references();
    references.related(Relation::Extends).filter_map(|(heir, base)| {
        let constructor = *constructors.get(references.last_name(base)?)?;
        let has_its_own = file.member(heir, constructor.own_name()).is_some();
        (!has_its_own && file.dialect.inherits_constructors()).then_some((heir, constructor))
    })
}
