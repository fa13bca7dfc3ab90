//! Chooses the files in which some definitions may be used, and the names to look at in them.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::codebase::{Codebase, FileId};
use super::definition::{Definition, File};
use super::survey::{Survey, Wanted, searchable};
use crate::domain::unit::{Side, UnitKind};
use crate::syntax::references::{Relation, dotted};

/// A name in more files than this is looked for only in those that changed, that are beside its
/// definition, or that also name its type or module. The rest are counted as left out.
const COMMON_NAME_FILES: usize = 150;
/// How many times a name may be passed on under another, by a re-export or to a subclass.
const RENAMINGS: usize = 2;

pub struct Candidates<'c> {
    pub files: Vec<&'c File>,
    pub names: FxHashSet<&'c str>,
    /// How many files were passed over because a name is too common.
    skipped: FxHashMap<(&'static str, &'c str), usize>,
    pub survey: Survey<'c>,
}

/// A word that any file must have in order to use a definition.
#[derive(Clone, Copy)]
struct Clue<'c> {
    wanted: Wanted<'c>,
    definition: Definition<'c>,
}

impl<'c> Clue<'c> {
    fn new(definition: Definition<'c>, name: &'c str) -> Self {
        let is_method =
            definition.symbol().kind == UnitKind::Method && !definition.is_constructor();
        let as_member = is_method && definition.file.dialect.follows_imports();
        Self {
            wanted: Wanted { family: definition.file.family(), word: searchable(name), as_member },
            definition,
        }
    }

    fn qualifier(self) -> Wanted<'c> {
        let owner = self.definition.owner_name().filter(|_| !self.definition.is_constructor());
        let word = searchable(owner.unwrap_or_else(|| self.definition.file.module_name()));
        Wanted { word, as_member: false, ..self.wanted }
    }

    fn qualifiers(self) -> impl Iterator<Item = Wanted<'c>> {
        let qualifier = self.qualifier();
        let is_top_level =
            self.definition.owner_name().is_none() || self.definition.is_constructor();
        let package =
            Wanted { word: searchable(self.definition.file.directory_name()), ..qualifier };
        [qualifier].into_iter().chain(is_top_level.then_some(package))
    }
}

impl<'c> Candidates<'c> {
    /// The survey covers `families` even if nothing of theirs is asked about.
    pub fn find(
        codebase: &'c Codebase<'c>,
        definitions: &[Definition<'c>],
        families: &[&'static str],
    ) -> Self {
        let (files, names, skipped, survey) = Default::default();
        let mut candidates = Self { files, names, skipped, survey };
        candidates.names.extend(definitions.iter().map(|it| it.own_name()));
        let mut clues: Vec<_> =
            definitions.iter().flat_map(|it| first_clues(codebase, *it)).collect();
        let mut chosen: BTreeSet<_> = definitions.iter().map(|it| it.file.id).collect();
        for round in 0..=RENAMINGS {
            let wanted: Vec<_> =
                clues.iter().flat_map(|it| it.qualifiers().chain([it.wanted])).collect();
            let survey = Survey::take(codebase, if round == 0 { families } else { &[] }, &wanted);
            candidates.choose(codebase, &survey, &clues, &mut chosen);
            let present: Vec<_> = chosen.iter().filter(|id| codebase.is_present(**id)).collect();
            candidates.files = present.par_iter().filter_map(|id| codebase.file(**id)).collect();
            if round == 0 {
                candidates.survey = survey;
            }
            clues = candidates.other_names(&clues);
            if clues.is_empty() {
                break;
            }
        }
        candidates
    }

    /// How many files have a definition's name and were not looked into.
    pub fn files_skipped(&self, definition: Definition<'c>) -> usize {
        let key = (definition.file.family(), searchable(definition.called_as()));
        self.skipped.get(&key).copied().unwrap_or(0)
    }

    fn choose(
        &mut self,
        codebase: &Codebase<'_>,
        survey: &Survey<'c>,
        clues: &[Clue<'c>],
        chosen: &mut BTreeSet<FileId>,
    ) {
        let files_with = |wanted: Wanted<'c>| survey.files_with(wanted.family, wanted.word);
        let mut by_word: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for clue in clues {
            by_word.entry((clue.wanted.family, clue.wanted.word)).or_default().push(*clue);
        }
        for (word, clues) in &by_word {
            let files = survey.files_with(word.0, word.1);
            if files.len() <= COMMON_NAME_FILES {
                chosen.extend(files);
                continue;
            }
            let qualifiers: FxHashMap<_, _> =
                clues.iter().flat_map(|it| it.qualifiers()).map(|it| (it.word, it)).collect();
            let qualified: FxHashSet<_> = qualifiers.into_values().flat_map(files_with).collect();
            let directories: FxHashSet<_> =
                clues.iter().map(|it| it.definition.file.path.directory()).collect();
            chosen.extend(files.iter().filter(|id| {
                qualified.contains(id)
                    || codebase.has_changed(**id)
                    || directories.contains(codebase.path(**id).directory())
            }));
        }
        for word in by_word.into_keys() {
            let skipped =
                survey.files_with(word.0, word.1).iter().filter(|id| !chosen.contains(id)).count();
            self.skipped.extend((skipped > 0).then_some((word, skipped)));
        }
    }

    /// The names under which the chosen files pass these definitions on.
    fn other_names(&mut self, clues: &[Clue<'c>]) -> Vec<Clue<'c>> {
        let by_word: FxHashMap<_, _> =
            clues.iter().map(|it| (it.wanted.word, it.definition)).collect();
        let constructors: FxHashMap<_, _> = clues
            .iter()
            .filter(|it| it.definition.is_constructor())
            .map(|it| (it.wanted.word, it.definition))
            .collect();
        self.names.extend(clues.iter().map(|it| it.wanted.word));
        let mut found = Vec::new();
        for file in &self.files {
            let references = file.references();
            let aliases = references.related(Relation::Names).filter(|_| passes_names_on(file));
            let aliases = aliases
                .filter_map(|(alias, of)| Some((alias, *by_word.get(references.last_name(of)?)?)));
            let heirs = references.related(Relation::Extends).filter_map(|(heir, base)| {
                let constructor = *constructors.get(references.last_name(base)?)?;
                let has_its_own =
                    file.named(&dotted(heir, constructor.own_name())).next().is_some();
                (!has_its_own && !file.dialect.overloads).then_some((heir, constructor))
            });
            for (name, definition) in aliases.chain(heirs) {
                let name = if name == "default" {
                    file.module_name()
                } else {
                    name.rsplit('.').next().unwrap_or(name)
                };
                if self.names.insert(name) {
                    found.push(Clue::new(definition, name));
                }
            }
        }
        found
    }
}

fn first_clues<'c>(
    codebase: &Codebase<'_>,
    definition: Definition<'c>,
) -> impl Iterator<Item = Clue<'c>> + use<'c> {
    let file = definition.file;
    let name = definition.called_as();
    let references = file.references();
    let is_default = references
        .facts("default", Relation::Names)
        .any(|it| references.last_name(it) == Some(name));
    let is_deleted = codebase.find_on(Side::New, file.path.as_bytes()).is_none();
    let by_module = (is_default || is_deleted || name == "default").then(|| file.module_name());
    [name].into_iter().chain(by_module).map(move |name| Clue::new(definition, name))
}

/// In Python, Go and Java an alias is for the file's own use, unless the file is a package's front.
fn passes_names_on(file: &File) -> bool {
    matches!(file.family(), "javascript" | "rust") || file.path.file_name() == "__init__.py"
}
