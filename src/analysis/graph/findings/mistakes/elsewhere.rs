//! Rules out that some distant file provides a name, in the languages where any file can.

use bstr::ByteSlice;
use itertools::Itertools;

use super::spelling::{Extent, only_uses};
use crate::analysis::graph::codebase::{Codebase, FileId};
use crate::analysis::graph::file::File;
use crate::analysis::graph::search::{Survey, Word, places_of_word};
use crate::syntax::references::Relation;

/// How many files with a word are looked into. Past it, one of them may provide the name.
const FILES_WITH_WORD: usize = 24;

/// What the files that have the missing name must show.
#[derive(Clone, Copy)]
pub enum Proviso<'c> {
    /// The name is new to the project and is only ever called, so no subclass, trait or patch has
    /// it.
    Unheard {
        /// The type, where a subclass could mix it with a base from outside the project.
        mixin: Option<&'c str>,
    },
    /// It is no global of JavaScript's: a file that has it either binds it or is as wrong.
    NotAmbient,
    /// It is no Rust macro, which any file can export from the root of its crate.
    NoMacro,
}

impl<'c> Proviso<'c> {
    pub fn words(self, name: Word<'c>) -> Vec<Word<'c>> {
        match self {
            Self::Unheard { mixin: Some(text) } => vec![name, Word { text, ..name }],
            _ => vec![name],
        }
    }

    pub fn holds(self, codebase: &Codebase<'_>, survey: &Survey<'c>, name: Word<'c>) -> bool {
        let all_with = |text, test: &dyn Fn(FileId) -> Option<bool>| {
            let hits = survey.files_with(Word { text, ..name });
            hits.len() <= FILES_WITH_WORD && hits.iter().all(|hit| test(hit.file) == Some(true))
        };
        let name = name.text;
        match self {
            Self::Unheard { mixin } => {
                all_with(name, &|id| newly_uses(codebase, id, name, Extent::All))
                    && mixin.is_none_or(|base| {
                        all_with(base, &|id| Some(!mixes_in(codebase.file(id)?, base)))
                    })
            }
            Self::NotAmbient => all_with(name, &|id| {
                if binds_for_itself(codebase.file(id)?, name) {
                    Some(true)
                } else {
                    newly_uses(codebase, id, name, Extent::AllButMentions)
                }
            }),
            Self::NoMacro => all_with(name, &|id| {
                Some(!codebase.read(id)?.bytes().contains_str(format!("macro_rules! {name}")))
            }),
        }
    }
}

/// Whether a file only uses a name, and before the change either imported it or did not have it.
fn newly_uses(codebase: &Codebase<'_>, id: FileId, name: &str, extent: Extent) -> Option<bool> {
    let file = codebase.file(Some(id).filter(|id| codebase.has_changed(*id))?)?;
    let was_unexplained = codebase.former_file(file).is_some_and(|former| {
        let had_it =
            codebase.read(former.id).is_none_or(|it| !places_of_word(it.bytes(), name).is_empty());
        had_it && !former.references().has_fact(name, Relation::Names)
    });
    Some(!was_unexplained && only_uses(codebase, file, name, extent))
}

/// What a script or a file of declarations defines is global.
fn binds_for_itself(file: &File, name: &str) -> bool {
    let binds = file.named(name).is_some() || file.references().has_fact(name, Relation::Names);
    let declares_globals = file.references().is_dynamic || file.path.as_bytes().ends_with(b".d.ts");
    binds && file.is_module() && !declares_globals
}

/// Whether a type of this file has that base and another.
fn mixes_in(file: &File, base: &str) -> bool {
    let references = file.references();
    let by_heir = references.related(Relation::Extends).into_group_map();
    let is_it = |id: &_| references.last_name(*id) == Some(base);
    by_heir.values().any(|bases| bases.len() > 1 && bases.iter().any(is_it))
}
