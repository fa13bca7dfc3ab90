//! Puts units in the order to read them. Only introduced findings and sure callers count.

mod breach;
mod edits;
mod profile;
mod reasons;
mod substance;

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::profile::Profile;
pub use self::profile::Profiles;
use self::substance::{for_its_length, substance};
use super::role::Role;
use crate::domain::finding::{Rule, RuleKind};
use crate::domain::unit::{Change, Group, Priority, Unit, UnitKind};

/// Logic with this much substance is P1: a page with a dozen conditions, or with three and a lock.
const SUBSTANTIAL: u32 = 128;
/// A change to a private contract, or to types alone, comes before logic with this many callers.
const WIDE_REACH: u32 = 3;

/// The stretches of the queue, from its top.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    Broken,
    Weakened,
    Hazard,
    Contract,
    Substantial,
    Logic,
    /// Findings that are worth a look, but are most often routine.
    Routine,
    /// Imports, settings and deleted code that nothing uses.
    Supporting,
    Tests,
    Examples,
    Docs,
    Folded,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    tier: Tier,
    weight: Reverse<u32>,
    /// The place in file order that breaks a tie.
    place: u32,
}

/// Gives each unit its group, priority and reasons, and sorts them.
pub fn rank(units: &mut [Unit], profiles: &Profiles) {
    let unknown = Profile::default();
    let profile = |unit: &Unit| profiles.get(unit).unwrap_or(&unknown);
    let mut standings: FxHashMap<u32, Standing> = (units.par_iter_mut())
        .map(|unit| {
            let profile = profile(unit);
            let did_more_than_move =
                profile.fold == Some(Group::Moved) && unit.change != Change::Moved;
            let keeps_out = unit.introduced().next().is_some()
                || is_relied_on(unit, profile)
                || did_more_than_move;
            unit.group = profile.fold.clone().filter(|_| !keeps_out);
            unit.reasons = reasons::of(unit, profile);
            (profile.place, standing(unit, profile))
        })
        .collect();
    keep_types_with_their_members(
        units.iter().map(|unit| (unit.change, profile(unit))),
        &mut standings,
    );
    keep_short_files_together(units.iter().map(|unit| (unit, profile(unit))), &mut standings);
    let standing = |unit: &Unit| standings.get(&profile(unit).place).copied();
    for unit in units.iter_mut() {
        unit.priority = standing(unit).map_or(Priority::P2, priority);
    }
    units.sort_by_cached_key(|unit| {
        (unit.group.as_ref().map(group_order), standing(unit), profile(unit).place)
    });
}

fn group_order(group: &Group) -> (u8, String) {
    match group {
        Group::Repeated(edit) => (0, edit.clone()),
        Group::Moved => (1, String::new()),
        Group::Format => (2, String::new()),
        Group::Generated => (3, String::new()),
        Group::Lock => (4, String::new()),
    }
}

/// A contract that changed under code that surely uses it.
fn is_relied_on(unit: &Unit, profile: &Profile) -> bool {
    let is_withdrawn = profile.public && matches!(unit.change, Change::Removed | Change::Renamed);
    let is_abrupt = is_withdrawn || profile.public && profile.breaks_calls;
    is_abrupt && reach(unit) > 0 || profile.breach.is_some() && reach(unit) >= WIDE_REACH
}

/// Its sure callers outside tests.
fn reach(unit: &Unit) -> u32 {
    unit.sure_callers().filter(|call| !call.in_test).count() as u32
}

fn standing(unit: &Unit, profile: &Profile) -> Standing {
    let at = |tier, weight| Standing { tier, weight: Reverse(weight), place: profile.place };
    let (tier, weight) = tier_and_weight(unit, profile);
    match unit.introduced().map(|finding| alarm(finding.rule, unit)).min() {
        Some(raised) if raised <= tier => at(raised, substance(unit, profile)),
        None if unit.group.is_some() => at(Tier::Folded, 0),
        _ => at(tier, weight),
    }
}

/// How far up a finding takes its unit. New code weakens no check that there was.
fn alarm(rule: Rule, unit: &Unit) -> Tier {
    match rule {
        Rule::Secret if !unit.in_tests => Tier::Broken,
        Rule::StubLeft => Tier::Weakened,
        Rule::CheckSuppressed if unit.change == Change::Added => Tier::Routine,
        rule => match rule.kind() {
            RuleKind::LeftBroken => Tier::Broken,
            RuleKind::ChecksWeakened => Tier::Weakened,
            RuleKind::Hazard if unit.in_tests && rule != Rule::HiddenCharacter => Tier::Routine,
            RuleKind::Hazard => Tier::Hazard,
        },
    }
}

/// Where it would stand with no findings.
fn tier_and_weight(unit: &Unit, profile: &Profile) -> (Tier, u32) {
    match (profile.role, unit.change, unit.kind) {
        (_, _, UnitKind::Staged) => (Tier::Logic, 0),
        (Role::Docs, ..) | (_, Change::Comments | Change::Format, _) => (Tier::Docs, 0),
        (Role::Tests, ..) => (Tier::Tests, 0),
        (Role::Examples, ..) => (Tier::Examples, 0),
        (Role::Data | Role::Generated | Role::Lock, ..) => (Tier::Supporting, 0),
        _ if is_relied_on(unit, profile) => (Tier::Contract, reach(unit)),
        (_, Change::Removed, _) if profile.public => (Tier::Logic, 0),
        (_, Change::Removed | Change::Moved, _) | (_, _, UnitKind::Imports) => {
            (Tier::Supporting, 1)
        }
        _ => match substance(unit, profile) {
            substance @ SUBSTANTIAL.. => (Tier::Substantial, substance),
            substance => (Tier::Logic, for_its_length(substance, unit)),
        },
    }
}

/// A new type is read just before the first of its members, and a removed one takes its members
/// along. A finding keeps a unit where it is.
fn keep_types_with_their_members<'a>(
    units: impl Iterator<Item = (Change, &'a Profile)>,
    standings: &mut FxHashMap<u32, Standing>,
) {
    let is_free = |it: &&Standing| {
        (Tier::Substantial..Tier::Folded).contains(&it.tier) && it.tier != Tier::Routine
    };
    for (change, profile) in units {
        let Some(leader) = profile.leader else { continue };
        let both =
            [leader, profile.place].map(|place| standings.get(&place).filter(is_free).copied());
        if let [Some(of_leader), Some(own)] = both {
            match change {
                Change::Added => standings.insert(leader, of_leader.min(own)),
                _ => standings.insert(profile.place, of_leader),
            };
        }
    }
}

/// The ordinary units of a short new file are read in file order, where the first of them stood.
fn keep_short_files_together<'a>(
    units: impl Iterator<Item = (&'a Unit, &'a Profile)>,
    standings: &mut FxHashMap<u32, Standing>,
) {
    let is_ordinary = |place: &u32| {
        standings.get(place).is_some_and(|it| matches!(it.tier, Tier::Logic | Tier::Supporting))
    };
    let members = units.filter(|(_, it)| it.in_short_new_file && is_ordinary(&it.place));
    let files = members.map(|(unit, profile)| (&unit.path, profile.place)).into_group_map();
    for places in files.into_values() {
        if let Some(first) = places.iter().filter_map(|place| standings.get(place)).min().copied() {
            standings.extend(places.into_iter().map(|place| (place, first)));
        }
    }
}

fn priority(standing: Standing) -> Priority {
    match standing.tier {
        Tier::Broken => Priority::P0,
        Tier::Weakened | Tier::Hazard | Tier::Contract | Tier::Substantial => Priority::P1,
        Tier::Logic | Tier::Routine | Tier::Supporting => Priority::P2,
        Tier::Tests | Tier::Examples | Tier::Docs | Tier::Folded => Priority::P3,
    }
}
