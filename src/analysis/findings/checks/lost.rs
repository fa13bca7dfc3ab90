//! The guards and assertions that a changed unit has really lost.

use super::arrivals::Arrivals;
use super::check::{Check, Names, Topic, Turnover, changed_lines, names};
use super::guards::Rewrite;
use super::replacements::{self, Replacement};
use crate::analysis::units::touches;
use crate::analysis::words::words;

/// A unit that lost more checks than this was rewritten, and the first few say so.
const CHECKS_PER_UNIT: usize = 32;

pub fn checks<'a>(turnover: &'a Turnover<'a>, arrivals: &Arrivals<'a>) -> Vec<Check<'a>> {
    let was_edited = |check: &Check<'_>| touches(&check.version.changed, check.lines());
    let lost: Vec<_> = turnover.lost.iter().copied().filter(was_edited).collect();
    if lost.is_empty() || turnover.origin.parts.new.is_none_or(|part| part.is_damaged()) {
        return Vec::new();
    }
    let replacements = replacements::of(turnover, arrivals);
    let kept = turnover.kept_names();
    let mut lost = replacements::unreplaced(lost, &replacements, &kept);
    lost.truncate(CHECKS_PER_UNIT);
    let Some(new) = turnover.unit.new.as_ref().filter(|_| !lost.is_empty()) else { return lost };
    let moved = arrivals.moved_from(turnover, &lost);
    let written: Names = changed_lines(new).flat_map(|(_, text)| names(text)).collect();
    let rewrite = Rewrite::of(turnover, new, arrivals, &written);
    lost.retain(|check| {
        let topic = Topic::of(*check, &kept);
        let lives_on = if check.is_guard() {
            rewrite.accounts_for(*check, &topic)
        } else {
            is_merged(*check, &topic, &replacements, &written)
        };
        !lives_on && !moved.contains(&check.lines().first)
    });
    lost
}

/// Several assertions became one, or a loop over a table: a new check stands in this one's place,
/// and what set it apart was written again.
fn is_merged(
    check: Check<'_>,
    topic: &Topic<'_>,
    replacements: &[Replacement<'_>],
    written: &Names<'_>,
) -> bool {
    let place = check.place();
    let is_written_again = topic.telling.is_subset(written)
        && !topic.telling.is_subset(&check.names_removed_beside_it());
    let is_folded_in = was_an_alternative(check) && topic.is_in(written);
    (is_written_again || is_folded_in) && replacements.iter().any(|it| it.place == place)
}

/// Whether it was one branch of a choice that is gone too, so that no run met all the branches.
fn was_an_alternative(check: Check<'_>) -> bool {
    let lines = [check.lines().first.saturating_sub(1), check.lines().last + 1];
    let mut removed =
        lines.into_iter().filter(|it| check.version.changed.binary_search(it).is_ok());
    removed.any(|line| matches!(words(check.source().line(line)).next(), Some(b"else" | b"elif")))
}
