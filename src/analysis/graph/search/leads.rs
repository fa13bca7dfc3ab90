//! The words by which the users of a definition can be found, and the files that those lead to.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::scanner::Position;
use super::survey::{Hit, Survey, Word};
use super::words::searchable;
use crate::analysis::graph::codebase::{Codebase, FileId};
use crate::analysis::graph::definition::Definition;
use crate::analysis::graph::dialect::Imports;
use crate::domain::unit::{Side, UnitKind};
use crate::syntax::references::Relation;

/// A name in no more files than this is looked for in all of them.
const RARE_NAME_FILES: usize = 24;
/// The same, for a name that is gone or whose signature changed.
const AT_RISK_NAME_FILES: usize = 200;

/// A word that a file must have in order to use a definition.
#[derive(Clone, Copy)]
pub struct Clue<'c> {
    pub word: Word<'c>,
    pub definition: Definition<'c>,
}

impl<'c> Clue<'c> {
    pub fn new(definition: Definition<'c>, name: &'c str) -> Self {
        Self { word: word_for(definition, name), definition }
    }

    /// Its name, and that of its module where a file could use it without spelling the first.
    pub fn all_of(codebase: &Codebase<'_>, definition: Definition<'c>) -> Vec<Self> {
        let (file, name) = (definition.file, definition.called_as());
        let references = file.references();
        let mut defaults = references.facts("default", Relation::Names);
        let is_default =
            name == "default" || defaults.any(|it| references.last_name(it) == Some(name));
        let is_deleted = codebase.find_on(Side::New, file.path.as_bytes()).is_none();
        let mut clues = vec![Self::new(definition, name)];
        if is_default || is_deleted {
            clues.push(Self::new(definition, file.module_name()));
        }
        clues
    }

    /// All that a survey must look for, so that this clue can be followed.
    pub fn wanted(self) -> impl Iterator<Item = (Word<'c>, Position)> {
        let is_member = self.definition.symbol().kind == UnitKind::Method
            && !self.definition.is_constructor()
            && self.definition.file.dialect.follows_imports();
        let position = if is_member { Position::AsMember } else { Position::Anywhere };
        self.qualifiers().map(|word| (word, Position::Anywhere)).chain([(self.word, position)])
    }

    /// Words that a file which uses it is likely to have as well: its type, or else its module.
    fn qualifiers(self) -> impl Iterator<Item = Word<'c>> {
        let file = self.definition.file;
        let names = match self.owner() {
            Some(owner) => vec![owner],
            None => vec![file.module_name(), file.directory_name()],
        };
        names.into_iter().map(move |name| word_for(self.definition, name))
    }

    /// What an import calls the module that it is in.
    fn module(self) -> Word<'c> {
        let file = self.definition.file;
        let is_by_directory = file.dialect.imports == Imports::Go;
        let name = if is_by_directory { file.directory_name() } else { file.module_name() };
        word_for(self.definition, name)
    }

    /// None for what is called as if it stood at the top level.
    fn owner(self) -> Option<&'c str> {
        self.definition.owner_name().filter(|_| !self.definition.is_constructor())
    }
}

pub fn word_for<'c>(definition: Definition<'_>, name: &'c str) -> Word<'c> {
    Word { family: definition.file.family, text: searchable(name) }
}

/// The files that have one word, which some clues share.
pub struct Lead<'c> {
    pub word: Word<'c>,
    pub hits: Vec<Hit>,
    clues: Vec<Clue<'c>>,
}

impl<'c> Lead<'c> {
    pub fn all(survey: &Survey<'c>, clues: &[Clue<'c>]) -> impl Iterator<Item = Self> {
        let by_word = clues.iter().copied().into_group_map_by(|clue| clue.word);
        by_word.into_iter().map(|(word, clues)| Self::new(survey, word, clues))
    }

    fn new(survey: &Survey<'c>, word: Word<'c>, clues: Vec<Clue<'c>>) -> Self {
        let mut hits = survey.files_with(word).to_vec();
        // A file with a `main` of its own means another's only by naming that module.
        if hits.len() > RARE_NAME_FILES && clues.iter().all(|clue| clue.owner().is_none()) {
            let names_a_module = files_with_any(survey, clues.iter().map(|clue| clue.module()));
            hits.retain(|hit| !hit.defines_it || names_a_module.contains(&hit.file));
        }
        Self { word, hits, clues }
    }

    pub fn is_rare(&self, codebase: &Codebase<'_>) -> bool {
        let is_at_risk = self.clues.iter().any(|it| !codebase.is_present(it.definition.file.id));
        self.hits.len() <= if is_at_risk { AT_RISK_NAME_FILES } else { RARE_NAME_FILES }
    }

    /// The files that name the type or module too, or that need not since they share its package.
    pub fn likely_hits(&self, codebase: &Codebase<'_>, survey: &Survey<'c>) -> Vec<Hit> {
        let qualified = files_with_any(survey, self.clues.iter().flat_map(|it| it.qualifiers()));
        let packages: FxHashSet<_> = (self.clues.iter().map(|clue| clue.definition.file))
            .filter(|file| file.dialect.shares_names_in_directory())
            .map(|file| file.path.directory())
            .collect();
        let is_likely = |hit: &&Hit| {
            qualified.contains(&hit.file) || packages.contains(codebase.path(hit.file).directory())
        };
        self.hits.iter().filter(is_likely).copied().collect()
    }
}

fn files_with_any<'c>(
    survey: &Survey<'c>,
    words: impl Iterator<Item = Word<'c>>,
) -> FxHashSet<FileId> {
    words.unique().flat_map(|word| survey.files_with(word)).map(|hit| hit.file).collect()
}
