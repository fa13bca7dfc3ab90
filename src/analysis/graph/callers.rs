//! Lists who calls a unit: surely, then possibly.

use super::arity::{Arity, Fit, arities, fit};
use super::definition::Definition;
use super::dialect::Imports;
use super::file::File;
use super::resolve::Resolver;
use super::search::Candidates;
use super::site::Site;
use super::uses::{Doubt, Uses};
use crate::domain::impact::Confidence::{self, Possible, Sure};
use crate::domain::unit::Unit;
use crate::syntax::references::Usage;

/// How many possible callers are listed, shared out among the units. The rest are counted.
const POSSIBLE_CALLERS: usize = 100_000;
const LEAST_POSSIBLE_OF_A_UNIT: usize = 50;
pub const MOST_POSSIBLE_OF_A_UNIT: usize = 2_000;

pub struct Callers<'a, 'c> {
    candidates: &'a Candidates<'c>,
    uses: &'a Uses<'c>,
    /// How many possible callers each unit may list.
    share: usize,
}

type Caller<'c> = (Site<'c>, Confidence);

impl<'a, 'c> Callers<'a, 'c> {
    pub fn new(candidates: &'a Candidates<'c>, uses: &'a Uses<'c>, units: usize) -> Self {
        let share = POSSIBLE_CALLERS / units.max(1);
        let share = share.clamp(LEAST_POSSIBLE_OF_A_UNIT, MOST_POSSIBLE_OF_A_UNIT);
        Self { candidates, uses, share }
    }

    pub fn list(&self, unit: &mut Unit, resolver: &mut Resolver<'c>) {
        let Some(subject) = resolver.codebase.subject_of(unit).filter(|it| it.is_referable())
        else {
            return;
        };
        let mut found = self.resolved(subject, resolver);
        found.extend(self.by_name(subject, resolver));
        found.extend(self.through_bases(subject, resolver));
        found.sort_by_key(|(site, confidence)| (site.position(), *confidence));
        found.dedup_by_key(|(site, _)| site.position());
        found.sort_by_key(|(_, confidence)| *confidence);

        let sure = found.partition_point(|(_, confidence)| *confidence == Sure);
        let listed = found.iter().take(sure + self.share);
        unit.callers = listed.map(|(site, confidence)| site.as_caller(*confidence)).collect();
        unit.callers_left_out =
            found.len() - unit.callers.len() + self.candidates.files_skipped(subject);
    }

    fn resolved(&self, callee: Definition<'c>, resolver: &Resolver<'c>) -> Vec<Caller<'c>> {
        // What still resolves to a definition that is gone is a finding, and is listed with that.
        if !resolver.codebase.is_present(callee.file.id) {
            return Vec::new();
        }
        let sites = self.uses.of(resolver.codebase.canonical(callee)).iter();
        sites.filter_map(|site| Some((*site, confidence_of_resolved(callee, *site)?))).collect()
    }

    /// The calls that have its name, and could not be resolved.
    fn by_name(&self, callee: Definition<'c>, resolver: &mut Resolver<'c>) -> Vec<Caller<'c>> {
        let named = self.uses.named_like(callee);
        let extends_foreign_types = named.iter().any(|(_, doubt)| *doubt == Doubt::ForeignReceiver)
            && (resolver.owner(callee))
                .is_none_or(|owner| owner.is_interface() || !owner.file.dialect.follows_imports());
        let in_question = named
            .iter()
            .filter(|(_, doubt)| *doubt != Doubt::ForeignReceiver || extends_foreign_types);
        let namesake = Namesake::new(callee);
        let caller = |&(site, doubt): &_| Some((site, namesake.confidence(site, doubt)?));
        in_question.filter_map(caller).collect()
    }

    /// The calls of the methods that it overrides, which may arrive here instead.
    fn through_bases(
        &self,
        method: Definition<'c>,
        resolver: &mut Resolver<'c>,
    ) -> Vec<Caller<'c>> {
        let overridden = resolver.overridden(method);
        let sites = overridden.into_iter().flat_map(|it| self.uses.of(it));
        let dispatched = sites.filter(|it| it.is_call() && !it.through_type && !it.is_on_super());
        dispatched.map(|site| (*site, Possible)).collect()
    }
}

/// None where the use is not one to list.
fn confidence_of_resolved(callee: Definition<'_>, site: Site<'_>) -> Option<Confidence> {
    let is_elsewhere = site.user() != callee;
    match site.mention.usage {
        Usage::Import => None,
        _ if !callee.is_function() => is_elsewhere.then_some(Sure),
        Usage::Path => None,
        Usage::Other if callee.is_property() => Some(Sure),
        // It is handed to something that may call it.
        Usage::Other => is_elsewhere.then_some(Possible),
        Usage::Call(_) if callee.file.dialect.overloads => confidence_among_overloads(callee, site),
        Usage::Call(_) => Some(Sure),
    }
}

fn confidence_among_overloads(callee: Definition<'_>, site: Site<'_>) -> Option<Confidence> {
    let is_rival = |it: &Definition<'_>| it.is_function() && !have_same_parameters(*it, callee);
    let a_rival_may_fit = callee.namesakes().filter(is_rival).any(|it| fit(it, site) != Fit::No);
    if !a_rival_may_fit {
        return Some(Sure);
    }
    (fit(callee, site) != Fit::No).then_some(Possible)
}

/// As a prototype has those of its definition.
fn have_same_parameters<'c>(a: Definition<'c>, b: Definition<'c>) -> bool {
    let types = |of: Definition<'c>| {
        of.symbol().signature.parameters.iter().flatten().map(|parameter| &parameter.type_name)
    };
    types(a).eq(types(b))
}

/// A callee, made ready to be held against all the unresolved calls that have its name.
struct Namesake<'c> {
    callee: Definition<'c>,
    module: &'c str,
    is_member: bool,
    must_be_called: bool,
    /// Empty where the number of arguments rules nothing out.
    arities: Vec<Arity<'c>>,
}

impl<'c> Namesake<'c> {
    fn new(callee: Definition<'c>) -> Self {
        let dialect = callee.file.dialect;
        let counts_arguments = dialect.follows_imports() && !dialect.lax_arity;
        Self {
            callee,
            module: callee.file.module_name(),
            is_member: callee.symbol().owner.is_some() && !callee.is_constructor(),
            must_be_called: callee.is_function() && !callee.is_property(),
            arities: if counts_arguments { arities(callee).collect() } else { Vec::new() },
        }
    }

    /// None where something rules the call out.
    fn confidence(&self, site: Site<'_>, doubt: Doubt) -> Option<Confidence> {
        let (callee, dialect, is_member) = (self.callee, self.callee.file.dialect, self.is_member);
        if self.must_be_called && !site.is_call() {
            return None;
        }
        if doubt == Doubt::OwnType && is_member && site.user().owner_name() == callee.owner_name() {
            return Some(Sure);
        }
        let could_mean_it = match doubt {
            Doubt::ForeignReceiver => is_member,
            _ if !dialect.follows_imports() => true,
            Doubt::Receiver => is_member || site.file.imports_whole(self.module),
            Doubt::Bare | Doubt::OwnType => !is_member || dialect.imports == Imports::Java,
        };
        let could_fit =
            || self.arities.is_empty() || self.arities.iter().any(|it| it.fit(site) != Fit::No);
        (could_mean_it && is_visible_from(site.file, callee) && could_fit()).then_some(Possible)
    }
}

fn is_visible_from(user: &File, callee: Definition<'_>) -> bool {
    match callee.file.dialect.imports {
        Imports::Go => {
            callee.symbol().signature.public
                || user.path.directory() == callee.file.path.directory()
        }
        _ => !callee.own_name().starts_with('#') || user == callee.file,
    }
}
