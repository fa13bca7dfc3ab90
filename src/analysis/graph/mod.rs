//! Who calls what. Parses only the files that mention a name that was asked about.
//!
//! `survey` and `candidates` choose those files, `resolve` follows each name in them to its
//! definition, and `uses` gathers the answers for the rest to read.

mod arity;
mod boundaries;
mod callers;
mod candidates;
mod codebase;
mod definition;
mod dialect;
mod meaning;
mod modules;
mod reach;
mod resolve;
mod stale;
mod survey;
#[cfg(test)]
mod tests;
mod uses;

use itertools::Itertools;
use rayon::prelude::*;

use self::candidates::Candidates;
use self::codebase::Codebase;
use self::definition::Definition;
use self::meaning::Origins;
pub use self::reach::{confirms, reach};
use self::resolve::Resolver;
use self::uses::Uses;
use super::Project;
use crate::config::Rules;
use crate::domain::finding::Rule;
use crate::domain::impact::Confidence;
use crate::domain::snapshot::ChangedFile;
use crate::domain::unit::{Change, Side, Unit};

/// How many possible callers are listed, shared out among the units. The rest are counted.
const POSSIBLE_CALLERS: usize = 100_000;
/// The least and the most that one unit's share can be.
const POSSIBLE_CALLERS_OF_A_UNIT: (usize, usize) = (50, 2_000);

/// Gives each unit its callers, mixes what its names resolve to into its meaning, and adds the
/// findings that need the graph: `broken-reference`, `caller-not-updated`, `forbidden-import`.
pub fn connect(units: &mut [Unit], files: &[ChangedFile], project: &dyn Project, rules: &Rules) {
    let codebase = Codebase::new(project, files);
    let is_on = |rule| !rules.disabled.contains(&rule);
    let subjects: Vec<_> = units.par_iter().filter_map(|unit| subject(&codebase, unit)).collect();
    let families: Vec<_> = subjects.iter().map(|it| it.file.family()).unique().collect();
    let vanished = stale::vanished(&codebase, files);
    let resigned = units.iter().filter(|unit| unit.change == Change::Signature);
    let at_risk = resigned.filter_map(|unit| codebase.definition_of(unit, Side::Old));
    let asked: Vec<_> = (subjects.into_iter().chain(at_risk).filter(|it| it.is_referable()))
        .chain(vanished.iter().copied())
        .collect();
    let candidates = Candidates::find(&codebase, &asked, &families);
    let uses = Uses::find(&codebase, &candidates);
    let origins = Origins::new(&codebase, &candidates.survey, units);
    let (least, most) = POSSIBLE_CALLERS_OF_A_UNIT;
    let possible = (POSSIBLE_CALLERS / units.len().max(1)).clamp(least, most);

    units.par_chunk_by_mut(|a, b| a.path == b.path).for_each(|units| {
        let mut resolver = Resolver::new(&codebase);
        for unit in units {
            origins.mix_into(unit, &mut resolver);
            list_callers(&mut resolver, unit, &candidates, &uses, possible);
            if is_on(Rule::CallerNotUpdated) {
                stale::report_calls(&mut resolver, unit, &uses);
            }
            if is_on(Rule::BrokenReference) {
                stale::report_inner_functions(&mut resolver, unit);
            }
        }
    });
    if is_on(Rule::BrokenReference) {
        stale::report_references(&codebase, units, &vanished, &candidates, &uses);
    }
    if is_on(Rule::ForbiddenImport) {
        boundaries::report(&codebase, units, files, &rules.forbidden_imports);
    }
}

/// What a unit is now, or else what it was.
fn subject<'c>(codebase: &'c Codebase<'c>, unit: &Unit) -> Option<Definition<'c>> {
    codebase.definition_of(unit, Side::New).or_else(|| codebase.definition_of(unit, Side::Old))
}

fn list_callers<'c>(
    resolver: &mut Resolver<'c>,
    unit: &mut Unit,
    candidates: &Candidates<'c>,
    uses: &Uses<'c>,
    possible: usize,
) {
    let Some(subject) = subject(resolver.codebase, unit).filter(|it| it.is_referable()) else {
        return;
    };
    let found = callers::callers(resolver, uses, subject);
    let sure = found.partition_point(|(_, confidence)| *confidence == Confidence::Sure);
    let listed = found.iter().take(sure + possible);
    unit.callers = listed.map(|(site, confidence)| site.call_site(*confidence, false)).collect();
    unit.callers_left_out = found.len() - unit.callers.len() + candidates.files_skipped(subject);
}
