//! Who calls what. Parses only the files that mention a name that was asked about.
//!
//! `search` chooses those files, `resolve` follows each name in them to its definition, and `uses`
//! gathers the answers, which `callers`, `findings` and `reach` then read.

mod arity;
mod callers;
mod codebase;
mod definition;
mod dialect;
mod file;
mod findings;
mod meaning;
mod memo;
mod modules;
mod paths;
mod reach;
mod resolve;
mod search;
mod site;
#[cfg(test)]
mod tests;
mod uses;

use itertools::Itertools;
use rayon::prelude::*;

use self::callers::Callers;
use self::codebase::Codebase;
use self::definition::Definition;
use self::findings::{Mistakes, Vanished};
use self::meaning::Origins;
pub use self::reach::{confirms, reach};
use self::resolve::Resolver;
use self::search::{Candidates, Extras};
use self::uses::Uses;
use super::Project;
use crate::config::Rules;
use crate::domain::finding::Rule;
use crate::domain::snapshot::ChangedFile;
use crate::domain::unit::{Change, Side, Unit};

/// Gives each unit its callers, mixes what its names resolve to into its meaning, and adds the
/// findings that need the graph: `broken-reference`, `caller-not-updated`, `forbidden-import`.
pub fn connect(units: &mut [Unit], files: &[ChangedFile], project: &dyn Project, rules: &Rules) {
    let codebase = Codebase::new(project, files);
    let vanished = Vanished::find(&codebase, files);
    let mistakes = Mistakes::find(&codebase, files);
    let candidates = candidates(&codebase, units, &vanished, &mistakes);
    let uses = Uses::find(&codebase, &candidates);
    let origins = Origins::new(&codebase, &candidates.survey, units);
    let callers = Callers::new(&candidates, &uses, units.len());
    let is_on = |rule| !rules.disabled.contains(&rule);

    units.par_chunk_by_mut(|a, b| a.path == b.path).for_each(|units| {
        let mut resolver = Resolver::new(&codebase);
        for unit in units {
            origins.mix_into(unit, &mut resolver);
            callers.list(unit, &mut resolver);
            if is_on(Rule::CallerNotUpdated) {
                findings::report_stale_calls(unit, &uses, &mut resolver);
            }
            if is_on(Rule::BrokenReference) {
                findings::report_lost_inner_functions(unit, &mut resolver);
                findings::report_lost_export(unit, &codebase, &uses);
            }
        }
    });
    if is_on(Rule::BrokenReference) {
        vanished.report(units, &candidates, &uses);
    }
    mistakes.report(units, &candidates.survey, is_on);
    if is_on(Rule::ForbiddenImport) {
        findings::report_forbidden_imports(&codebase, units, files, &rules.forbidden_imports);
    }
}

/// The files that may use a unit, as it is now or as it was.
fn candidates<'c>(
    codebase: &'c Codebase<'c>,
    units: &[Unit],
    vanished: &Vanished<'c>,
    mistakes: &Mistakes<'c>,
) -> Candidates<'c> {
    let subjects: Vec<_> = units.par_iter().filter_map(|unit| codebase.subject_of(unit)).collect();
    let families = subjects.iter().map(|it| it.file.family).unique().collect();
    let former_signatures = (units.iter().filter(|unit| unit.change == Change::Signature))
        .filter_map(|unit| codebase.definition_of(unit, Side::Old));
    let asked: Vec<Definition> = (subjects.into_iter().chain(former_signatures))
        .filter(|it| it.is_referable())
        .chain(vanished.definitions.iter().copied())
        .collect();
    Candidates::find(codebase, &asked, &Extras { families, words: mistakes.words().collect() })
}
