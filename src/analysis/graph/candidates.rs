//! Chooses the files in which some definitions may be used, and the names to look at in them.

use std::collections::BTreeSet;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::codebase::{Codebase, FileId};
use super::definition::{Definition, File};
use super::dialect::Imports;
use super::survey::{Hit, Survey, Wanted, searchable};
use crate::domain::unit::{Side, UnitKind};
use crate::syntax::references::{Relation, dotted};

/// A name in no more files than this is looked for in all of them.
const RARE_NAME_FILES: usize = 24;
/// The same, for a name that is gone or whose signature changed.
const AT_RISK_NAME_FILES: usize = 200;
/// For commoner names, how much unchanged source is parsed that also names their type or module.
/// The files past it are counted as left out.
const LIKELY_BYTES: usize = 4 << 20;
/// The same, for source that does not.
const UNLIKELY_BYTES: usize = 1 << 20;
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

    /// Words that a file which uses it is likely to have as well.
    fn qualifiers(self) -> impl Iterator<Item = Wanted<'c>> {
        let words = match self.definition.owner_name().filter(|_| !self.is_top_level()) {
            Some(owner) => [owner; 2],
            None => [self.definition.file.module_name(), self.definition.file.directory_name()],
        };
        words.into_iter().map(move |word| Wanted {
            word: searchable(word),
            as_member: false,
            ..self.wanted
        })
    }

    fn is_top_level(self) -> bool {
        self.definition.owner_name().is_none() || self.definition.is_constructor()
    }
}

/// The files that have one word, which some clues share.
struct Lead<'c> {
    word: (&'static str, &'c str),
    clues: Vec<Clue<'c>>,
    hits: Vec<Hit>,
}

impl<'c> Lead<'c> {
    fn new(survey: &Survey<'c>, word: (&'static str, &'c str), clues: Vec<Clue<'c>>) -> Self {
        let mut hits = survey.files_with(word.0, word.1).to_vec();
        // A file with a `main` of its own means another's only by naming that module.
        if hits.len() > RARE_NAME_FILES && clues.iter().all(|it| it.is_top_level()) {
            let module = |clue: &Clue<'c>| match clue.definition.file.dialect.imports {
                Imports::Go => clue.qualifiers().last(),
                _ => clue.qualifiers().next(),
            };
            let names_a_module = files_with_any(survey, clues.iter().filter_map(module));
            hits.retain(|hit| !hit.defines_it || names_a_module.contains(&hit.file));
        }
        Self { word, clues, hits }
    }

    fn is_rare(&self, codebase: &Codebase<'_>) -> bool {
        let is_at_risk = self.clues.iter().any(|it| !codebase.is_present(it.definition.file.id));
        self.hits.len() <= if is_at_risk { AT_RISK_NAME_FILES } else { RARE_NAME_FILES }
    }

    /// The files that name the type or module too, or that need not since they share its package.
    fn likely(&self, codebase: &Codebase<'_>, survey: &Survey<'c>) -> Vec<Hit> {
        let qualified = files_with_any(survey, self.clues.iter().flat_map(|it| it.qualifiers()));
        let files = self.clues.iter().map(|it| it.definition.file);
        let packages: FxHashSet<_> = files
            .filter(|it| {
                matches!(it.dialect.imports, Imports::Go | Imports::Java | Imports::Unfollowed)
            })
            .map(|it| it.path.directory())
            .collect();
        let is_likely = |id: &FileId| {
            qualified.contains(id) || packages.contains(codebase.path(*id).directory())
        };
        self.hits.iter().filter(|hit| is_likely(&hit.file)).copied().collect()
    }
}

fn files_with_any<'c>(
    survey: &Survey<'c>,
    words: impl Iterator<Item = Wanted<'c>>,
) -> FxHashSet<FileId> {
    let hits = words.unique_by(|it| it.word).flat_map(|it| survey.files_with(it.family, it.word));
    hits.map(|hit| hit.file).collect()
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
        let by_word =
            clues.iter().copied().into_group_map_by(|it| (it.wanted.family, it.wanted.word));
        let leads = by_word.into_iter().map(|(word, clues)| Lead::new(survey, word, clues));
        let (rare, common): (Vec<_>, Vec<_>) = leads.partition(|lead| lead.is_rare(codebase));
        chosen.extend(rare.iter().flat_map(|lead| &lead.hits).map(|hit| hit.file));
        let hits = common.iter().flat_map(|lead| &lead.hits);
        chosen.extend(hits.map(|hit| hit.file).filter(|id| codebase.has_changed(*id)));
        let likely = common.iter().map(|lead| (lead.word, lead.likely(codebase, survey))).collect();
        admit(likely, LIKELY_BYTES, chosen);
        admit(
            common.iter().map(|lead| (lead.word, lead.hits.clone())).collect(),
            UNLIKELY_BYTES,
            chosen,
        );
        for lead in common {
            let skipped = lead.hits.iter().filter(|hit| !chosen.contains(&hit.file)).count();
            self.skipped.extend((skipped > 0).then_some((lead.word, skipped)));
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
                // What a test declares is seldom used elsewhere, and not worth another survey.
                if self.names.insert(name) && !file.holds_tests {
                    found.push(Clue::new(definition, name));
                }
            }
        }
        found
    }
}

/// Takes whole groups of files, the cheapest first, while the allowance of bytes lasts.
fn admit<K: Ord + Copy>(
    mut groups: Vec<(K, Vec<Hit>)>,
    mut allowance: usize,
    chosen: &mut BTreeSet<FileId>,
) {
    let cost = |hits: &[Hit], chosen: &BTreeSet<FileId>| -> usize {
        hits.iter().filter(|hit| !chosen.contains(&hit.file)).map(|hit| hit.file_bytes).sum()
    };
    groups.sort_by_cached_key(|(key, hits)| (cost(hits, chosen), *key));
    for (_, hits) in groups {
        if let Some(left) = allowance.checked_sub(cost(&hits, chosen)) {
            allowance = left;
            chosen.extend(hits.iter().map(|hit| hit.file));
        }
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
