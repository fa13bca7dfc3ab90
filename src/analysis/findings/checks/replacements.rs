//! Pairs lost checks with the new ones that take their place.

use std::cmp::Reverse;

use bstr::ByteSlice;
use itertools::Itertools;

use super::arrivals::Arrivals;
use super::check::{Check, Names, Place, Topic, Turnover, changed_lines, mostly_in, names};
use super::guards::refuses;
use crate::analysis::words::{tokens, words};

/// Past this many pairs to compare, each new check makes up for any lost one.
const MAX_PAIRS: usize = 1 << 16;
/// How the names of functions that check something begin.
const CHECKERS: [&str; 9] =
    ["assert", "check", "ensure", "expect", "guard", "require", "test", "validate", "verify"];

/// Something new in a unit that can stand for one lost check.
pub struct Replacement<'a> {
    pub place: Place,
    pub names: Names<'a>,
    first_line: &'a [u8],
}

/// The unit's own new checks, those of the helpers that it now calls, and calls named like checks.
pub fn of<'a>(turnover: &Turnover<'a>, arrivals: &Arrivals<'a>) -> Vec<Replacement<'a>> {
    let at = |place, check: &Check<'a>| Replacement {
        place,
        names: check.names(),
        first_line: check.first_line(),
    };
    let mut found: Vec<_> = turnover.gained.iter().map(|check| at(check.place(), check)).collect();
    let Some(new) = &turnover.unit.new else { return found };
    let is_in_a_check = |line| turnover.gained.iter().any(|it| it.lines().contains(line));
    let calls = changed_lines(new)
        .filter(|(line, _)| *line != new.line)
        .flat_map(|(line, text)| callees(text).map(move |callee| (line, text, callee)));
    for (line, text, callee) in calls.filter(|(.., callee)| *callee != turnover.own_name()) {
        if found.len() * turnover.lost.len() > MAX_PAIRS {
            break;
        }
        let place = Place::of(new, line);
        found.extend(arrivals.named(callee).flat_map(|it| &it.gained).map(|it| at(place, it)));
        if is_named_like_a_check(callee) && !is_in_a_check(line) && !lacks_a_matcher(text) {
            found.push(Replacement { place, names: names(text).collect(), first_line: text });
        }
    }
    found
}

/// The words that a `(` follows.
pub fn callees(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let pairs = tokens(line).filter(|token| *token != b"!").tuple_windows();
    pairs.filter(|(word, next)| *next == b"(" && words(word).next().is_some()).map(|(word, _)| word)
}

fn is_named_like_a_check(name: &[u8]) -> bool {
    let name = name.trim_start_with(|c| c == '_').to_ascii_lowercase();
    CHECKERS.iter().any(|start| name.starts_with_str(start))
}

/// `expect(total)` by itself checks nothing.
fn lacks_a_matcher(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"expect(") && !line.contains_str(").")
}

/// The checks that nothing replaces. The closest pairs are made first.
pub fn unreplaced<'a>(
    lost: Vec<Check<'a>>,
    replacements: &[Replacement<'_>],
    kept: &Names<'a>,
) -> Vec<Check<'a>> {
    if lost.len() * replacements.len() > MAX_PAIRS {
        return lost.into_iter().skip(replacements.len()).collect();
    }
    let mut pairs = Vec::new();
    for (old, check) in lost.iter().enumerate() {
        let (topic, names, place) = (Topic::of(*check, kept), check.names(), check.place());
        let consequence: Names = names.difference(&topic.subjects).copied().collect();
        // What it tested is used no more, so nothing is left unguarded.
        let tests_something_else = kept_its_block(*check) && topic.subjects.is_disjoint(kept);
        for (new, it) in replacements.iter().enumerate() {
            let shared = names.intersection(&it.names).count();
            let is_edit = it.place == place
                && (!topic.subjects.is_disjoint(&it.names)
                    || mostly_in(&consequence, &it.names)
                    || is_renaming(*check, it)
                    || tests_something_else && !it.names.is_empty());
            if is_edit || topic.is_in(&it.names) {
                pairs.push((Reverse(shared), old, new));
            }
        }
    }
    pairs.sort_unstable();
    let mut lost: Vec<_> = lost.into_iter().map(Some).collect();
    let mut is_spent = vec![false; replacements.len()];
    for (_, old, new) in pairs {
        if !is_spent[new] && lost[old].take().is_some() {
            is_spent[new] = true;
        }
    }
    lost.into_iter().flatten().collect()
}

/// An early return that refuses nothing, and of which only the condition changed.
fn kept_its_block(check: Check<'_>) -> bool {
    let stayed = |line: u32| check.version.changed.binary_search(&line).is_err();
    let lines = check.lines();
    check.is_guard() && lines.count() > 1 && lines.iter().skip(1).all(stayed) && !refuses(check)
}

/// The same line but for one name.
fn is_renaming(check: Check<'_>, replacement: &Replacement<'_>) -> bool {
    let swaps = tokens(check.first_line()).zip_longest(tokens(replacement.first_line));
    let mut swaps = swaps.map(|it| it.both()).filter(|it| it.is_none_or(|(old, new)| old != new));
    matches!(swaps.all_equal_value(), Ok(Some((_, new))) if replacement.names.contains(new))
}
