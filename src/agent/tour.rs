//! Lays a flow out as a tree, held against the call graph. With no flow, the call graph is the tour.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::document::{Subject, Target, Valid};
use super::flow::Flow;
use crate::analysis::graph;
use crate::domain::impact::{Place, Reach};
use crate::domain::path::RepoPath;
use crate::domain::text::{SafeText, sanitize_code};
use crate::domain::unit::Unit;

/// For a unit that no entry point reaches, this many direct callers stand in.
const CALLERS_SHOWN: usize = 2;
const ENTRY_POINTS_SHOWN: usize = 3;

#[derive(Debug, Clone, Default)]
pub struct Tour {
    pub stops: Vec<Stop>,
    /// The tree, depth first.
    pub visits: Vec<Visit>,
}

#[derive(Debug, Clone)]
pub struct Stop {
    pub title: SafeText,
    pub detail: Option<SafeText>,
    pub target: Target,
    /// The changed unit that is there.
    pub unit: Option<Arc<Unit>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Visit {
    /// Its index among the stops.
    pub stop: usize,
    pub depth: usize,
    pub link: Link,
    /// The stop was visited above, which is where its own links are.
    pub again: bool,
}

/// How a visit follows from the one that it hangs under.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Start,
    /// The call graph has a sure call.
    Confirmed,
    /// Only the agent says so.
    Unconfirmed,
}

/// The links that leave each stop.
type Links = Vec<Vec<(usize, Link)>>;

impl Stop {
    fn new(title: SafeText, target: Target, subject: Subject<'_>) -> Self {
        Self { title, detail: None, unit: target.unit(subject.units).cloned(), target }
    }
}

impl Tour {
    /// The units at which it does not stop, in reading order.
    pub fn omitted(&self, units: &[Arc<Unit>]) -> Vec<Arc<Unit>> {
        let toured: HashSet<_> =
            self.stops.iter().flat_map(|it| &it.unit).map(|it| it.id).collect();
        units.iter().filter(|unit| !toured.contains(&unit.id)).cloned().collect()
    }

    /// Both ends of each link that no call confirms.
    pub fn unconfirmed(&self) -> Vec<(&Stop, &Stop)> {
        let (mut above, mut links) = (Vec::new(), Vec::new());
        for visit in &self.visits {
            let stop = &self.stops[visit.stop];
            above.truncate(visit.depth);
            if let (Link::Unconfirmed, Some(from)) = (visit.link, above.last()) {
                links.push((*from, stop));
            }
            above.push(stop);
        }
        links
    }

    pub fn of_flow(flow: &Valid<Flow>, subject: Subject<'_>) -> Self {
        let stops = flow.steps.iter().filter_map(|step| {
            let target = flow.target(&step.reference)?.clone();
            let detail = step.detail.as_ref().map(|detail| detail.safe());
            Some(Stop { detail, ..Stop::new(step.title.safe(), target, subject) })
        });
        let stops: Vec<_> = stops.collect();
        let steps = || flow.steps.iter().enumerate();
        let index: HashMap<_, _> = steps().map(|(index, step)| (&step.id, index)).collect();
        let claimed: Vec<(usize, usize)> = steps()
            .flat_map(|(from, step)| step.next.iter().map(move |id| (from, id)))
            .filter_map(|(from, id)| Some((from, *index.get(id)?)))
            .collect();
        let place = |stop: usize| stops[stop].target.place.clone();
        let places: Vec<_> = claimed.iter().map(|(from, to)| (place(*from), place(*to))).collect();
        let mut links = vec![Vec::new(); stops.len()];
        for ((from, to), sure) in claimed.into_iter().zip(graph::confirms(&places, subject.project))
        {
            links[from].push((to, if sure { Link::Confirmed } else { Link::Unconfirmed }));
        }
        Self { visits: walk(&links, Some(0)), stops }
    }

    /// The paths that lead to each unit, from entry points where there are any.
    pub fn of_call_graph(reached: &[(&Unit, &Reach)], subject: Subject<'_>) -> Self {
        let mut paths = Paths::default();
        for (unit, reach) in reached.iter().filter(|(unit, _)| !unit.in_tests && unit.new.is_some())
        {
            let end = unit.place();
            for path in reach.entry_points.iter().take(ENTRY_POINTS_SHOWN) {
                let start = paths.add(path.calls.iter().chain([&end]), subject);
                paths.stops[start].title = sanitize_code(path.origin.as_bytes());
            }
            if reach.entry_points.is_empty() {
                for call in unit.sure_callers().filter(|call| !call.in_test).take(CALLERS_SHOWN) {
                    paths.add([&call.place, &end], subject);
                }
            }
        }
        Self { visits: walk(&paths.links, None), stops: paths.stops }
    }
}

/// Chains of calls, merged where they pass through the same symbol.
#[derive(Default)]
struct Paths {
    stops: Vec<Stop>,
    links: Links,
    known: HashMap<(RepoPath, String), usize>,
}

impl Paths {
    /// Returns the stop at which the chain starts.
    fn add<'a>(
        &mut self,
        chain: impl IntoIterator<Item = &'a Place>,
        subject: Subject<'_>,
    ) -> usize {
        let chain: Vec<_> = chain.into_iter().map(|place| self.stop_at(place, subject)).collect();
        for (from, to) in chain.iter().zip(chain.iter().skip(1)) {
            if !self.links[*from].contains(&(*to, Link::Confirmed)) {
                self.links[*from].push((*to, Link::Confirmed));
            }
        }
        chain.first().copied().unwrap_or_default()
    }

    fn stop_at(&mut self, place: &Place, subject: Subject<'_>) -> usize {
        *self.known.entry((place.path.clone(), place.symbol.clone())).or_insert_with(|| {
            let name = if place.symbol.is_empty() {
                place.path.file_name()
            } else {
                place.symbol.as_str().into()
            };
            let target = Target::at(place, subject);
            self.stops.push(Stop::new(sanitize_code(name), target, subject));
            self.links.push(Vec::new());
            self.stops.len() - 1
        })
    }
}

/// Starts at `first`, then at each stop that nothing leads to, then wherever a cycle is left.
fn walk(links: &[Vec<(usize, Link)>], first: Option<usize>) -> Vec<Visit> {
    let led_to: HashSet<usize> = links.iter().flatten().map(|(to, _)| *to).collect();
    let all = 0..links.len();
    let starts = first.into_iter().chain(all.clone().filter(|it| !led_to.contains(it))).chain(all);
    let mut seen = HashSet::new();
    let mut visits = Vec::new();
    for start in starts {
        if seen.contains(&start) {
            continue;
        }
        let mut pending = vec![(start, 0, Link::Start)];
        while let Some((stop, depth, link)) = pending.pop() {
            let again = !seen.insert(stop);
            visits.push(Visit { stop, depth, link, again });
            if !again {
                pending.extend(links[stop].iter().rev().map(|(to, link)| (*to, depth + 1, *link)));
            }
        }
    }
    visits
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::agent::document::tests::{Shop, flow};
    use crate::agent::document::validate;

    fn outline(tour: &Tour) -> Vec<(&str, usize, Link, bool)> {
        let row = |it: &Visit| (&*tour.stops[it.stop].title, it.depth, it.link, it.again);
        tour.visits.iter().map(row).collect()
    }

    #[test]
    fn a_call_confirms_a_link_and_a_cycle_ends_at_the_step_reached_twice() {
        let (shop, mut document) = (Shop::new(), flow());
        document["steps"][1]["next"] = json!(["route"]);
        let valid = validate(document.to_string().as_bytes(), shop.subject()).unwrap();
        assert_eq!(
            outline(&Tour::of_flow(&valid, shop.subject())),
            [
                ("Pay", 0, Link::Start, false),
                ("Total", 1, Link::Confirmed, false),
                ("Pay", 2, Link::Unconfirmed, true)
            ]
        );
    }

    #[test]
    fn with_no_flow_the_tour_leads_from_entry_points_to_changes() {
        let shop = Shop::new();
        let subject = shop.subject();
        let units: Vec<_> = subject.units.iter().map(|unit| &**unit).collect();
        let reach = graph::reach(&units, subject.project);
        let reached: Vec<_> = units.into_iter().zip(&reach).collect();
        assert_eq!(
            outline(&Tour::of_call_graph(&reached, subject)),
            [("POST /checkout", 0, Link::Start, false), ("Cart.total", 1, Link::Confirmed, false)]
        );
    }
}
