//! `broken-reference` and `caller-not-updated`, on a use that the change itself wrote: a name that
//! does not exist, or arguments that cannot fit.
//!
//! Both rules put a unit first, so every doubt acquits. That the resolver finds nothing proves
//! little; it is the text of the files that could provide a name which shows that they do not.

mod elsewhere;
mod environment;
mod fragment;
mod fresh;
mod ignored;
mod misfit;
mod missing;
mod missing_module;
mod providers;
mod re_exports;
mod spelling;

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::elsewhere::Proviso;
use self::fresh::Fresh;
use self::re_exports::LostReExport;
use super::blame;
use crate::analysis::graph::codebase::Codebase;
use crate::analysis::graph::resolve::Resolver;
use crate::analysis::graph::search::{Survey, Word};
use crate::analysis::graph::site::Site;
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::snapshot::ChangedFile;
use crate::domain::unit::{Side, Unit, UnitKind};

/// How many doubtful uses of one file are looked into. No more are reported.
const SUSPECTS_OF_A_FILE: usize = 256;

pub struct Mistakes<'c> {
    codebase: &'c Codebase<'c>,
    /// By path and line.
    suspects: Vec<Mistake<'c>>,
    lost_re_exports: Vec<LostReExport<'c>>,
}

struct Mistake<'c> {
    site: Site<'c>,
    rule: Rule,
    /// What is missing, or what is called.
    name: &'c str,
    /// What the rest of the project must show for it to be one.
    proviso: Option<Proviso<'c>>,
}

impl<'c> Mistakes<'c> {
    pub fn find(codebase: &'c Codebase<'c>, changes: &[ChangedFile]) -> Self {
        let files = changes.par_iter().filter_map(|it| codebase.file_on(Side::New, &it.path));
        let found = files.filter_map(|file| Fresh::of(codebase, file));
        let found = found.map(|fresh| (in_file(codebase, &fresh), LostReExport::all_in(&fresh)));
        let (suspects, lost): (Vec<_>, Vec<_>) = found.unzip();
        let suspects = suspects.into_iter().flatten().collect();
        Self { codebase, suspects, lost_re_exports: lost.into_iter().flatten().collect() }
    }

    /// What the survey that is given to [`Self::report`] must have looked for.
    pub fn words(&self) -> impl Iterator<Item = Word<'c>> {
        let with_proviso = self.suspects.iter().filter_map(|it| Some((it, it.proviso?)));
        let words = with_proviso.flat_map(|(mistake, proviso)| proviso.words(mistake.word()));
        words.chain(self.lost_re_exports.iter().flat_map(LostReExport::words))
    }

    /// Passes over the lines that another finding already lists as broken.
    pub fn report(&self, units: &mut [Unit], survey: &Survey<'c>, is_on: impl Fn(Rule) -> bool) {
        for lost in self.lost_re_exports.iter().filter(|_| is_on(Rule::BrokenReference)) {
            lost.report(units, self.codebase, survey);
        }
        let mut mistakes: Vec<_> = (self.suspects.iter())
            .filter(|it| is_on(it.rule))
            .filter(|it| it.holds(self.codebase, survey))
            .collect();
        if mistakes.is_empty() {
            return;
        }
        let broken = units.iter().flat_map(|unit| &unit.callers).filter(|call| call.broken);
        let listed: FxHashSet<_> = broken.map(|it| (&it.place.path, it.place.line)).collect();
        mistakes.retain(|it| !listed.contains(&(&it.site.file.path, it.site.mention.line)));
        attach(self.codebase, units, &mistakes);
    }
}

impl<'c> Mistake<'c> {
    fn word(&self) -> Word<'c> {
        Word { family: self.site.file.family, text: self.name }
    }

    fn holds(&self, codebase: &Codebase<'_>, survey: &Survey<'c>) -> bool {
        self.proviso.is_none_or(|proviso| proviso.holds(codebase, survey, self.word()))
    }

    fn finding(&self) -> Finding {
        let message = match self.rule {
            Rule::CallerNotUpdated => format!("wrong arguments for {}", self.name),
            _ => format!("{} does not exist", self.name),
        };
        let (state, line) = (FindingState::Introduced, self.site.mention.line);
        Finding { rule: self.rule, state, side: Side::New, line, message }
    }
}

fn in_file<'c>(codebase: &'c Codebase<'c>, fresh: &Fresh<'c>) -> Vec<Mistake<'c>> {
    let mut resolver = Resolver::new(codebase);
    (fresh.mentions().map(|mention| resolver.resolve(fresh.file, mention)))
        .filter(|it| misfit::is_suspect(it) || missing::is_suspect(it, fresh))
        .take(SUSPECTS_OF_A_FILE)
        .filter_map(|suspect| confirm(codebase, fresh, suspect.site))
        .collect()
}

/// Works out again what a site resolves to, this time minding every guess on the way.
fn confirm<'c>(
    codebase: &'c Codebase<'c>,
    fresh: &Fresh<'c>,
    site: Site<'c>,
) -> Option<Mistake<'c>> {
    let mut careful = Resolver::careful(codebase);
    let resolution = careful.resolve(site.file, site.mention);
    let mistake = if misfit::is_suspect(&resolution) {
        misfit::confirm(&resolution, &mut careful)
    } else {
        missing::confirm(&resolution, fresh, &mut careful)
    };
    mistake.filter(|it| !careful.has_guessed() && !spelling::is_excused(codebase, it.site))
}

/// To the unit that has the line. A use in code that did not change is the fault of the imports.
fn attach<'c>(codebase: &'c Codebase<'c>, units: &mut [Unit], mistakes: &[&Mistake<'c>]) {
    let (mut by_symbol, mut imports) = (FxHashMap::default(), FxHashMap::default());
    for (index, unit) in units.iter().enumerate().filter(|(_, it)| it.kind != UnitKind::Staged) {
        by_symbol.extend(codebase.definition_of(unit, Side::New).map(|symbol| (symbol, index)));
        if unit.kind == UnitKind::Imports && !unit.removed().is_empty() {
            imports.entry(unit.path.clone()).or_insert(index);
        }
    }
    let mut left_behind: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for mistake in mistakes {
        let (site, finding) = (mistake.site, mistake.finding());
        if let Some(&unit) = by_symbol.get(&site.user()) {
            let findings = &mut units[unit].findings;
            findings.extend((!findings.contains(&finding)).then_some(finding));
        } else if let Some(&unit) = imports.get(&site.file.path) {
            left_behind.entry((unit, mistake.rule, mistake.name)).or_default().push(site);
        }
    }
    for ((unit, rule, name), sites) in left_behind {
        blame(&mut units[unit], rule, sites, |_| format!("{name} is still used"));
    }
}
