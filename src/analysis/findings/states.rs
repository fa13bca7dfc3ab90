//! Holds what the rules saw before against what they see now, to give each finding its state.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Sighting;
use crate::analysis::sides::Sides;
use crate::analysis::words::{line_start, quick_hash};
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::unit::Unit;

/// A line at least this long that leaves one unit and turns up in another has moved.
pub const DISTINCTIVE_LINE: usize = 24;

/// `added` are the new lines.
pub(super) fn reconcile(mut seen: Sides<Vec<Sighting>>, added: &[u32]) -> Vec<Finding> {
    // Of two that look alike, the one on an untouched line is the one that was there before.
    seen.new.sort_by_key(|new| added.binary_search(&new.line).is_ok());
    let same = cancel(&mut seen, |it| Some((it.rule, it.identity)));
    let edited = cancel(&mut seen, |it| survives_edits(it.rule).then_some(it.rule));
    let existing = same.into_iter().chain(edited).map(|it| it.into_finding(FindingState::Existing));
    let introduced = seen.new.into_iter().map(|it| it.into_finding(FindingState::Introduced));
    let removed = seen.old.into_iter().map(|it| it.into_finding(FindingState::Removed));
    existing.chain(introduced).chain(removed).collect()
}

/// An edited handler is the same handler, but another secret or dependency is a new one.
fn survives_edits(rule: Rule) -> bool {
    !matches!(
        rule,
        Rule::Secret | Rule::HiddenCharacter | Rule::DependencyAdded | Rule::DestructiveMigration
    )
}

/// Takes out one old and one new item for each key that they share, and returns the new ones.
pub fn cancel<T, K: Hash + Eq>(items: &mut Sides<Vec<T>>, key: impl Fn(&T) -> Option<K>) -> Vec<T> {
    if items.old.is_empty() || items.new.is_empty() {
        return Vec::new();
    }
    let take = |from: &mut Vec<T>, counterparts: &[T]| -> Vec<T> {
        let mut left = FxHashMap::<K, usize>::default();
        counterparts.iter().filter_map(&key).for_each(|key| *left.entry(key).or_default() += 1);
        let has_counterpart = |item: &mut T| {
            let count = key(item).and_then(|key| left.get_mut(&key)).filter(|count| **count > 0);
            count.map(|count| *count -= 1).is_some()
        };
        from.extract_if(.., has_counterpart).collect()
    };
    let cancelled = take(&mut items.new, &items.old);
    take(&mut items.old, &cancelled);
    cancelled
}

/// A finding that was introduced or removed, and so may only have moved.
struct Loose {
    rule: Rule,
    /// Of what would be the same in another place.
    hash: u64,
    unit: usize,
    finding: usize,
}

/// What only went from one unit to another, as into a new helper or another manifest, was there before.
pub fn excuse_moved(units: &mut [Unit]) {
    let mut loose = Sides::<Vec<Loose>>::default();
    for (at, unit) in units.iter().enumerate() {
        for (index, finding) in unit.findings.iter().enumerate() {
            if let Some(hash) = travelling_hash(unit, finding) {
                loose[finding.side].push(Loose {
                    rule: finding.rule,
                    hash,
                    unit: at,
                    finding: index,
                });
            }
        }
    }
    for moved in cancel(&mut loose, |it| Some((it.rule, it.hash))) {
        units[moved.unit].findings[moved.finding].state = FindingState::Existing;
    }
}

fn travelling_hash(unit: &Unit, finding: &Finding) -> Option<u64> {
    match finding.rule {
        _ if finding.state == FindingState::Existing => None,
        Rule::DependencyAdded => Some(quick_hash(&finding.message)),
        Rule::TestSkipped | Rule::StubLeft => None,
        rule => {
            let line = line_start(&unit.version(finding.side)?.excerpt.source, finding.line);
            (survives_edits(rule) && line.len() >= DISTINCTIVE_LINE).then(|| quick_hash(line))
        }
    }
}
