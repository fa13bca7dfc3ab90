//! Follows sure calls from a unit: down to what it calls, and up to entry points and tests.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::codebase::Codebase;
use super::definition::Definition;
use super::resolve::Resolver;
use super::search::{Candidates, Extras};
use super::site::Site;
use super::uses::Uses;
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

type SitesOf<'c> = FxHashMap<Definition<'c>, Vec<Site<'c>>>;

/// The callees, entry points and tests of each unit.
pub fn reach(units: &[&Unit], project: &dyn Project) -> Vec<Reach> {
    let codebase = Codebase::new(project, &[]);
    let mut climbs: Vec<_> = units.par_iter().map(|unit| Climb::start(&codebase, unit)).collect();
    let mut sites = SitesOf::default();
    // All the units climb in step, so that each level searches the project only once.
    for _ in 0..CHAIN_CALLS {
        let waiting = climbs.iter().flat_map(|climb| &climb.frontier).map(|rung| rung.function);
        let asked: Vec<_> = waiting.filter(|it| !sites.contains_key(it)).unique().collect();
        if !asked.is_empty() {
            let uses =
                Uses::find(&codebase, &Candidates::find(&codebase, &asked, &Extras::default()));
            sites.extend(asked.iter().map(|it| (*it, uses.of(*it).to_vec())));
        }
        for climb in &mut climbs {
            climb.step(&sites);
        }
    }
    climbs.into_iter().map(Climb::finish).collect()
}

/// For each pair, whether the symbol at the first place surely calls the one at the second.
pub fn confirms(links: &[(Place, Place)], project: &dyn Project) -> Vec<bool> {
    let codebase = Codebase::new(project, &[]);
    let is_confirmed = |(from, to): &(Place, Place)| {
        let ends = definition_at(&codebase, from).zip(definition_at(&codebase, to));
        ends.is_some_and(|(from, to)| calls(&codebase, from, codebase.canonical(to)))
    };
    links.par_iter().map(is_confirmed).collect()
}

/// A type stands for its members too, at either end.
fn calls<'c>(codebase: &'c Codebase<'c>, from: Definition<'c>, to: Definition<'c>) -> bool {
    let is_part = |it: &Definition<'_>| *it == from || it.symbol().parent == Some(from.index);
    let is_target =
        |it: Definition<'_>| it == to || it.file == to.file && it.container() == to.name();
    from.file.all_symbols().filter(is_part).flat_map(|part| callees(codebase, part)).any(is_target)
}

fn definition_at<'c>(codebase: &'c Codebase<'c>, place: &Place) -> Option<Definition<'c>> {
    let file = codebase.file_on(Side::New, &place.path)?;
    let holds_line = |it: &Definition<'_>| it.symbol().lines.contains(place.line);
    (file.all_named(&place.symbol).find(holds_line))
        .or_else(|| file.named(&place.symbol))
        .or_else(|| file.all_symbols().filter(holds_line).last())
}

/// In the order of their first call.
fn callees<'c>(codebase: &'c Codebase<'c>, caller: Definition<'c>) -> Vec<Definition<'c>> {
    let mut resolver = Resolver::new(codebase);
    let mut found = Vec::new();
    for mention in caller.own_mentions() {
        let value = resolver.mention(caller.file, mention);
        if matches!(mention.usage, Usage::Call(_)) {
            found.extend(value.symbol());
            found.extend(resolver.constructor(value));
        } else {
            found.extend(value.symbol().filter(|it| it.is_property()));
        }
    }
    found.into_iter().unique().collect()
}

/// The search upwards from one unit, a level at a time.
struct Climb<'c> {
    codebase: &'c Codebase<'c>,
    reach: Reach,
    frontier: Vec<Rung<'c>>,
    visited: FxHashSet<Definition<'c>>,
}

/// A function whose callers are still to be looked at.
struct Rung<'c> {
    function: Definition<'c>,
    /// The calls that lead from it down to the unit.
    calls: Vec<Place>,
}

impl<'c> Climb<'c> {
    fn start(codebase: &'c Codebase<'c>, unit: &Unit) -> Self {
        let (reach, frontier, visited) = (Reach::default(), Vec::new(), FxHashSet::default());
        let mut climb = Self { codebase, reach, frontier, visited };
        let Some(unit) = codebase.definition_of(unit, Side::New) else { return climb };
        let others = callees(codebase, unit).into_iter().filter(|it| *it != unit);
        climb.reach.callees = others.map(Definition::place).collect();
        if unit.is_function()
            && let Some(origin) = entry_point_at(unit, unit.symbol().line)
        {
            climb.reach.entry_points.push(CallPath { origin, calls: Vec::new() });
        }
        if unit.is_referable() {
            climb.go_on_from(unit, Vec::new);
        }
        climb
    }

    fn step(&mut self, sites: &SitesOf<'c>) {
        for rung in std::mem::take(&mut self.frontier) {
            let sites = sites.get(&rung.function).into_iter().flatten();
            for site in sites.filter(|site| !site.is_import()) {
                self.visit(*site, &rung.calls);
            }
        }
    }

    fn visit(&mut self, site: Site<'c>, below: &[Place]) {
        let user = site.user();
        let calls = || [&[site.place()], below].concat();
        if user.symbol().kind == UnitKind::Test {
            let path = CallPath { origin: user.name().to_owned(), calls: calls() };
            self.reach.cut_short |= !list(&mut self.reach.tests, path);
        } else if !user.is_in_tests()
            && let Some(origin) = entry_point_at(user, site.mention.line)
        {
            let path = CallPath { origin, calls: calls() };
            self.reach.cut_short |= !list(&mut self.reach.entry_points, path);
        } else if user.is_function() {
            self.go_on_from(user, calls);
        }
    }

    fn go_on_from(&mut self, function: Definition<'c>, calls: impl FnOnce() -> Vec<Place>) {
        let function = self.codebase.canonical(function);
        if !self.visited.insert(function) {
            return;
        }
        if self.visited.len() > VISITED_CALLERS {
            self.reach.cut_short = true;
        } else {
            self.frontier.push(Rung { function, calls: calls() });
        }
    }

    fn finish(self) -> Reach {
        Reach { cut_short: self.reach.cut_short || !self.frontier.is_empty(), ..self.reach }
    }
}

/// Adds a path unless one from the same origin is listed. False if there was no room for it.
fn list(listed: &mut Vec<CallPath>, path: CallPath) -> bool {
    let file = |path: &CallPath| path.calls.first().map(|call| call.path.clone());
    let is_known = listed.iter().any(|it| it.origin == path.origin && file(it) == file(&path));
    let has_room = listed.len() < LISTED_ORIGINS;
    if !is_known && has_room {
        listed.push(path);
    }
    is_known || has_room
}

/// The route, command or `main` that runs a line of a symbol.
fn entry_point_at(user: Definition<'_>, line: u32) -> Option<String> {
    let references = user.file.references();
    let around = references.entries.iter().filter(|entry| entry.lines.contains(line));
    let innermost = around.min_by_key(|entry| entry.lines.count());
    let is_main = user.is_function() && user.own_name().eq_ignore_ascii_case("main");
    innermost.map(|it| references.text(it.label)).or(is_main.then_some("main")).map(str::to_owned)
}
