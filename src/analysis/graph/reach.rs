//! Follows sure calls from a unit: down to what it calls, and up to entry points and tests.

use std::collections::VecDeque;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::candidates::Candidates;
use super::codebase::Codebase;
use super::definition::Definition;
use super::resolve::{Resolver, Value};
use super::uses::{Site, Uses};
use crate::analysis::Project;
use crate::domain::impact::{CallPath, Place, Reach};
use crate::domain::unit::{Side, Unit, UnitKind};
use crate::syntax::references::Usage;

/// The longest chain of calls that is followed.
const CHAIN_CALLS: usize = 8;
/// How many callers of one unit, direct or not, are followed further.
const VISITED_CALLERS: usize = 400;
/// How many entry points, and how many tests, are listed for one unit.
const LISTED_ORIGINS: usize = 50;

/// The callees, entry points and tests of each unit.
pub fn reach(units: &[&Unit], project: &dyn Project) -> Vec<Reach> {
    let codebase = Codebase::new(project, &[]);
    let start = |unit: &&Unit| Climb::new(&codebase, codebase.definition_of(unit, Side::New));
    let mut climbs: Vec<_> = units.par_iter().map(start).collect();
    let mut users: FxHashMap<Definition<'_>, Vec<Site<'_>>> = FxHashMap::default();
    for _ in 0..CHAIN_CALLS {
        let waiting = climbs.iter().flat_map(|climb| climb.frontier.iter().map(|(it, _)| *it));
        let asked: Vec<_> = waiting.filter(|it| !users.contains_key(it)).unique().collect();
        if !asked.is_empty() {
            let uses = Uses::find(&codebase, &Candidates::find(&codebase, &asked, &[]));
            users.extend(asked.iter().map(|it| (*it, uses.of(*it).to_vec())));
        }
        climbs.iter_mut().for_each(|climb| climb.step(&codebase, &users));
    }
    let finish = |climb: Climb<'_>| Reach {
        cut_short: climb.reach.cut_short || !climb.frontier.is_empty(),
        ..climb.reach
    };
    climbs.into_iter().map(finish).collect()
}

/// For each pair, whether the symbol at the first place surely calls the one at the second.
pub fn confirms(links: &[(Place, Place)], project: &dyn Project) -> Vec<bool> {
    let codebase = Codebase::new(project, &[]);
    let confirmed = |(from, to): &(Place, Place)| {
        let (from, to) =
            (definition_at(&codebase, from)?, codebase.canonical(definition_at(&codebase, to)?));
        let is_it = |callee: Definition<'_>| {
            callee == to || callee.file == to.file && callee.container() == to.name()
        };
        let mut parts = from
            .file
            .all_symbols()
            .filter(|it| *it == from || it.symbol().parent == Some(from.index));
        Some(parts.any(|part| callees(&codebase, part).into_iter().any(is_it)))
    };
    links.par_iter().map(|link| confirmed(link) == Some(true)).collect()
}

fn definition_at<'c>(codebase: &'c Codebase<'c>, place: &Place) -> Option<Definition<'c>> {
    let file = codebase.file(codebase.find_on(Side::New, place.path.as_bytes())?)?;
    let holds_line = |it: &Definition<'_>| it.symbol().lines.contains(place.line);
    (file.named(&place.symbol).find(holds_line))
        .or_else(|| file.named(&place.symbol).next())
        .or_else(|| file.all_symbols().filter(holds_line).last())
}

/// In the order of their first call.
fn callees<'c>(codebase: &'c Codebase<'c>, caller: Definition<'c>) -> Vec<Definition<'c>> {
    let mut resolver = Resolver::new(codebase);
    let mut found = Vec::new();
    for mention in caller.own_mentions() {
        let is_call = matches!(mention.usage, Usage::Call(_));
        let value = resolver.mention(caller.file, mention);
        if let Value::Symbol(callee) = value {
            found.extend((is_call || callee.is_property()).then_some(callee));
        }
        found.extend(is_call.then(|| resolver.constructor(value)).flatten());
    }
    found.into_iter().unique().collect()
}

/// The search upwards from one unit, a level at a time.
struct Climb<'c> {
    reach: Reach,
    /// Each with the calls that lead from it down to the unit.
    frontier: Vec<(Definition<'c>, VecDeque<Place>)>,
    visited: FxHashSet<Definition<'c>>,
}

impl<'c> Climb<'c> {
    fn new(codebase: &'c Codebase<'c>, unit: Option<Definition<'c>>) -> Self {
        let mut climb =
            Self { reach: Reach::default(), frontier: Vec::new(), visited: FxHashSet::default() };
        let Some(unit) = unit else { return climb };
        climb.reach.callees = callees(codebase, unit)
            .into_iter()
            .filter(|it| *it != unit)
            .map(Definition::place)
            .collect();
        let own_origin = origin_at(unit, unit.symbol().line).filter(|_| unit.is_function());
        climb
            .reach
            .entry_points
            .extend(own_origin.map(|origin| CallPath { origin, calls: Vec::new() }));
        if unit.is_referable() {
            climb.visited.insert(codebase.canonical(unit));
            climb.frontier.push((codebase.canonical(unit), VecDeque::new()));
        }
        climb
    }

    fn step(
        &mut self,
        codebase: &'c Codebase<'c>,
        users: &FxHashMap<Definition<'c>, Vec<Site<'c>>>,
    ) {
        for (callee, below) in std::mem::take(&mut self.frontier) {
            for site in users
                .get(&callee)
                .into_iter()
                .flatten()
                .filter(|it| it.mention.usage != Usage::Import)
            {
                let user = site.user();
                let calls = || [site.place()].into_iter().chain(below.iter().cloned());
                let is_test = user.symbol().kind == UnitKind::Test;
                let origin = if is_test {
                    Some(user.name().to_owned())
                } else {
                    origin_at(user, site.mention.line)
                };
                if let Some(origin) = origin.filter(|_| is_test || !user.is_in_tests()) {
                    self.arrive(is_test, CallPath { origin, calls: calls().collect() });
                } else if user.is_function() && self.visited.insert(codebase.canonical(user)) {
                    if self.visited.len() > VISITED_CALLERS {
                        self.reach.cut_short = true;
                    } else {
                        self.frontier.push((codebase.canonical(user), calls().collect()));
                    }
                }
            }
        }
    }

    fn arrive(&mut self, is_test: bool, path: CallPath) {
        let listed = if is_test { &mut self.reach.tests } else { &mut self.reach.entry_points };
        let file = |path: &CallPath| path.calls.first().map(|call| call.path.clone());
        if listed.iter().any(|it| it.origin == path.origin && file(it) == file(&path)) {
            return;
        }
        if listed.len() < LISTED_ORIGINS {
            listed.push(path);
        } else {
            self.reach.cut_short = true;
        }
    }
}

/// The route, command or `main` that runs a line of a symbol.
fn origin_at(user: Definition<'_>, line: u32) -> Option<String> {
    let references = user.file.references();
    let around = references.entries.iter().filter(|entry| entry.lines.contains(line));
    let innermost =
        around.min_by_key(|entry| entry.lines.count()).map(|it| references.text(it.label));
    let is_main = user.is_function() && user.own_name().eq_ignore_ascii_case("main");
    innermost.or(is_main.then_some("main")).map(str::to_owned)
}
