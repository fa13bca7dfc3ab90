//! A language made ready for use: its parser and its queries, compiled on first need.

use std::sync::{LazyLock, OnceLock};

use super::labelling::Meaning;
use super::language::{Language, Settings};
use super::parse::Gaps;
use super::query::{Provenance, Queries, Vocabulary};
use super::references::Part;
use super::tree::{ERROR, Kind};
use crate::domain::digest::Digest;

/// The files of a folder in `grammars/` that label a tree.
pub(super) const LABELLING_QUERIES: [&str; 3] = ["symbols.scm", "format.scm", "rules.scm"];

pub struct Grammar {
    language: Language,
    pub parser: tree_sitter::Language,
    pub settings: &'static Settings,
    pub labelling: Queries<Meaning>,
    pub references: Queries<Part>,
    /// A code for each kind of node, made from its name so that it outlasts a new parser.
    kind_codes: Vec<[u8; 4]>,
}

/// One value for each language, made by whichever thread asks first.
pub struct PerLanguage<T>(LazyLock<Vec<OnceLock<Result<T, String>>>>);

impl<T> PerLanguage<T> {
    pub const fn new() -> Self {
        Self(LazyLock::new(|| Language::all().map(|_| OnceLock::new()).collect()))
    }

    pub fn get(
        &self,
        language: Language,
        make: impl FnOnce() -> Result<T, String>,
    ) -> Result<&T, String> {
        self.0[language.index()].get_or_init(make).as_ref().map_err(String::clone)
    }
}

impl Grammar {
    pub fn of(language: Language) -> Result<&'static Self, String> {
        static GRAMMARS: PerLanguage<Grammar> = PerLanguage::new();
        GRAMMARS.get(language, || Self::compile(language))
    }

    fn compile(language: Language) -> Result<Self, String> {
        let parser = (language.entry().parser)();
        let labelling = compile_queries(language, &LABELLING_QUERIES)?;
        let references = compile_queries(language, &["references.scm"])?;
        let kind_codes = (0..parser.node_kind_count() as Kind)
            .map(|kind| Digest::of(parser.node_kind_for_id(kind).unwrap_or_default()))
            .map(|Digest([a, b, c, d, ..])| [a, b, c, d])
            .collect();
        let settings = language.settings()?;
        Ok(Self { language, parser, settings, labelling, references, kind_codes })
    }

    /// Compiled apart from the queries, since only a text with an error needs them.
    pub fn gaps(&self) -> Result<&'static Gaps, String> {
        static GAPS: PerLanguage<Gaps> = PerLanguage::new();
        GAPS.get(self.language, || Gaps::of(self.language))
    }

    pub fn kind(&self, name: &str) -> Kind {
        self.parser.id_for_node_kind(name, true)
    }

    pub fn kind_code(&self, kind: Kind) -> [u8; 4] {
        let unnamed = [u8::from(kind == ERROR); 4];
        self.kind_codes.get(usize::from(kind)).copied().unwrap_or(unnamed)
    }
}

fn compile_queries<V: Vocabulary>(
    language: Language,
    files: &[&'static str],
) -> Result<Queries<V>, String> {
    let parser = (language.entry().parser)();
    let mut queries = Queries::new();
    for file in files {
        for (folder, text) in language.files(file) {
            let is_own = folder == language.name();
            let provenance = if is_own { Provenance::Own } else { Provenance::Inherited };
            queries
                .add(&parser, text, provenance)
                .map_err(|fault| format!("{folder}/{file}: {fault}"))?;
        }
    }
    Ok(queries)
}

/// Loads each language and compiles all its queries.
pub fn check_grammars() -> Vec<(Language, Result<(), String>)> {
    use rayon::prelude::*;
    let check = |language| {
        Grammar::of(language)?.gaps()?;
        super::highlight::Palette::of(language).map(drop)
    };
    let languages: Vec<_> = Language::all().collect();
    languages.into_par_iter().map(|language| (language, check(language))).collect()
}
