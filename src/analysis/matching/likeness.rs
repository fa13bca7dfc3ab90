//! Pairs symbols whose text is nearly the same. An index of rare lines proposes a few candidates
//! for each symbol, and only those are compared.

use std::cmp::Reverse;

use bstr::ByteSlice;
use itertools::{EitherOrBoth, Itertools};
use rayon::prelude::*;

use super::DISTINCTIVE_TOKENS;
use super::candidate::Candidate;
use crate::analysis::sides::Sides;
use crate::analysis::words::{quick_hash, words};

/// A clue that more symbols than this share points to none of them.
const COMMON_CLUE: usize = 8;
/// How many candidates one symbol is compared with.
const CANDIDATES: usize = 3;
/// How much of a symbol is compared. What lies beyond is still diffed.
const COMPARED_BYTES: usize = 16 * 1024;
const CLUE_LINES: usize = 48;
const SHORTEST_CLUE_LINE: usize = 8;
/// A runner-up within this many percentage points of the best leaves the match in doubt.
const MARGIN: usize = 5;
/// The shorter of two texts may be this many times shorter than the needed percentage says.
const SIZE_TOLERANCE: usize = 4;

struct Match {
    at: Sides<usize>,
    percent: usize,
}

/// Indexes of the waiting symbols that are clearly each other's best match.
pub(super) fn best_pairs<'a>(
    waiting: &Sides<Vec<Candidate<'a>>>,
    admits: impl Fn(Candidate<'a>) -> bool + Sync,
) -> Vec<Sides<usize>> {
    if !waiting.new.iter().any(|new| admits(*new)) {
        return Vec::new();
    }
    let admitted = |(_, it): &(usize, &Candidate<'a>)| admits(**it);
    let mut index: Vec<(u64, usize)> = (waiting.old.par_iter().enumerate().filter(admitted))
        .flat_map_iter(|(at, old)| clues(*old).map(move |clue| (clue, at)))
        .collect();
    if index.is_empty() {
        return Vec::new();
    }
    index.par_sort_unstable();
    index.dedup();
    let mut matches: Vec<Match> = (waiting.new.par_iter().enumerate().filter(admitted))
        .filter_map(|(at, new)| {
            let mut ours = None;
            let compared = proposals(&index, *new).filter_map(|old| {
                let needed = needed_percent(waiting.old[old], *new)?;
                let ours = ours.get_or_insert_with(|| shingles(*new));
                let percent = percent_alike(&shingles(waiting.old[old]), ours);
                (percent >= needed).then_some(Match { at: Sides { old, new: at }, percent })
            });
            clear_best(compared)
        })
        .collect();
    matches.sort_by_key(|it| it.at.old);
    let rivals = matches.into_iter().chunk_by(|it| it.at.old);
    rivals.into_iter().filter_map(|(_, rivals)| Some(clear_best(rivals)?.at)).collect()
}

fn clear_best(matches: impl Iterator<Item = Match>) -> Option<Match> {
    let mut ranked = matches.sorted_by_key(|it| Reverse(it.percent));
    let best = ranked.next()?;
    ranked.next().is_none_or(|second| second.percent + MARGIN <= best.percent).then_some(best)
}

/// Its name, its place and its lines.
fn clues(it: Candidate<'_>) -> impl Iterator<Item = u64> {
    let realm = quick_hash(it.realm());
    let lines = compared_text(it).lines().map(<[u8]>::trim_ascii);
    let lines = lines.filter(|line| line.len() >= SHORTEST_CLUE_LINE).take(CLUE_LINES);
    [quick_hash(it.name()), quick_hash((it.spot.file, it.predecessor()))]
        .into_iter()
        .chain(lines.map(quick_hash))
        .map(move |clue| quick_hash((realm, clue)))
}

/// The old symbols that share the most clues with `new`.
fn proposals(index: &[(u64, usize)], new: Candidate<'_>) -> impl Iterator<Item = usize> {
    let mut votes = Vec::new();
    for clue in clues(new) {
        let from = &index[index.partition_point(|(known, _)| *known < clue)..];
        let sharing = from.iter().take(COMMON_CLUE + 1).take_while(|(known, _)| *known == clue);
        if sharing.clone().count() <= COMMON_CLUE {
            votes.extend(sharing.map(|(_, old)| *old));
        }
    }
    votes.sort_unstable();
    let tally = votes.into_iter().dedup_with_count();
    tally.sorted_by_key(|(votes, _)| Reverse(*votes)).take(CANDIDATES).map(|(_, old)| old)
}

/// The less two symbols share in name and place, the more alike their text must be.
fn needed_percent(old: Candidate<'_>, new: Candidate<'_>) -> Option<usize> {
    let same_file = old.spot.file == new.spot.file;
    let distinctive = old.tokens().min(new.tokens()) >= DISTINCTIVE_TOKENS;
    let same_own_name = old.part.symbol.own_name == new.part.symbol.own_name;
    let needed = match (old.full_name() == new.full_name(), same_file) {
        _ if old.realm() != new.realm() => return None,
        (true, true) => 30,
        (true, false) if distinctive => 55,
        (true, false) => 70,
        _ if !distinctive || old.part.is_run() => return None,
        (false, true) if same_own_name => 60,
        (false, true) => 70,
        (false, false) if same_own_name => 75,
        (false, false) => 85,
    };
    // Texts whose sizes are far apart cannot be that alike, and are not compared.
    let [a, b] = [old, new].map(|it| compared_text(it).len());
    (SIZE_TOLERANCE * 100 * a.min(b) >= needed * a.max(b)).then_some(needed)
}

fn compared_text(it: Candidate<'_>) -> &[u8] {
    let text = it.part.text();
    text.get(..COMPARED_BYTES).unwrap_or(text)
}

/// Each pair of neighbouring words, sorted. The symbol's own name is left out.
fn shingles(it: Candidate<'_>) -> Vec<u64> {
    let name = it.part.symbol.own_name.as_bytes();
    let words = words(compared_text(it)).filter(|word| *word != name);
    let hashes = std::iter::once(0).chain(words.map(quick_hash));
    hashes
        .tuple_windows()
        .map(|(a, b): (u64, u64)| a.rotate_left(1) ^ b)
        .sorted_unstable()
        .collect()
}

/// Of two sorted lists, counting repeats.
fn percent_alike(a: &[u64], b: &[u64]) -> usize {
    let shared = itertools::merge_join_by(a, b, Ord::cmp).filter(EitherOrBoth::is_both).count();
    200 * shared / (a.len() + b.len()).max(1)
}
