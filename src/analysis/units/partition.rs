//! The line diff of a file, shared out among its symbols. A line counts as unchanged only against
//! a line of the same symbol, so a `}` that two functions happen to share misleads nobody.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::sequence::heaviest_rising;
use crate::analysis::sheet::{FilePair, Part, SIDES, Sides, is_filler, part_at};
use crate::domain::diff::diff_sequences;
use crate::domain::unit::{Side, UnitKind};

/// The changed lines that one symbol answers for.
#[derive(Default)]
pub struct Share {
    pub lines: Vec<u32>,
    /// One of them has text that no symbol accounts for, so no fingerprint vouches for it.
    pub unaccounted: bool,
}

#[derive(Default)]
pub struct Partition {
    pub shares: Sides<FxHashMap<u32, Share>>,
    /// The changed lines of a version that has no symbols.
    pub leftover: Sides<Vec<u32>>,
    pub fates: Sides<Vec<Fate>>,
}

/// In rising order of claim to a line that could go to either of two symbols.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Untouched,
    Edited,
    /// Added, removed or moved: all of its lines count as changed.
    Displaced,
}

pub fn partition(pairs: &[FilePair<'_>], file: u32) -> Partition {
    let pair = &pairs[file as usize];
    if !pair.by_symbol {
        return Partition::default();
    }
    let staying = staying(pair, file);
    let mut fates = Sides::from_fn(|side| vec![Fate::Displaced; pair.partners[side].len()]);
    for at in &staying {
        let print = |side: Side| pair.sheets[side].part(at[side]).symbol.fingerprint;
        let fate =
            if print(Side::Old) == print(Side::New) { Fate::Untouched } else { Fate::Edited };
        SIDES.into_iter().for_each(|side| fates[side][at[side] as usize] = fate);
    }
    let owners = Sides::from_fn(|side| owners(pair, side, &fates[side]));
    let changed = Alignment { pair, owners: &owners, fates: &fates }.changed_lines(&staying);
    let mut partition = Partition { fates, ..Partition::default() };
    for side in SIDES {
        partition.share_out(pair, side, &owners[side], &changed[side]);
    }
    partition
}

/// Whether two partners have parents that are partners too.
pub fn share_a_parent(pairs: &[FilePair<'_>], file: u32, old: Part<'_>, new: Part<'_>) -> bool {
    let parent = new.symbol.parent.and_then(|it| pairs[file as usize].partner(Side::New, it));
    parent
        .map(|spot| part_at(pairs, Side::Old, spot))
        .zip(old.parent())
        .is_some_and(|(partner, parent)| std::ptr::eq(partner.symbol, parent.symbol))
}

/// The partners that kept their order, chosen so that as few lines as possible have moved.
fn staying(pair: &FilePair<'_>, file: u32) -> Vec<Sides<u32>> {
    let partners: Vec<_> = (0..)
        .zip(&pair.partners.new)
        .filter_map(|(new, old)| Some(Sides { old: old.filter(|it| it.file == file)?.symbol, new }))
        .collect();
    if partners.is_sorted_by_key(|at| at.old) {
        return partners;
    }
    let size =
        |at: &Sides<u32>| pair.sheets.new.part(at.new).own_lines().map(|it| it.count()).sum();
    let weighted: Vec<(u32, u32)> = partners.iter().map(|at| (at.old, size(at))).collect();
    heaviest_rising(&weighted).into_iter().map(|index| partners[index]).collect()
}

/// The symbol that each line belongs to, by line number. None between symbols.
fn owners(pair: &FilePair<'_>, side: Side, fates: &[Fate]) -> Vec<Option<u32>> {
    let sheet = &pair.sheets[side];
    let mut owners = vec![None; sheet.source.line_count() as usize + 1];
    for part in sheet.parts() {
        let mut owner = part;
        while let Some(parent) = absorbing_parent(pair, side, owner) {
            owner = parent;
        }
        let yields = |other: u32| fates[other as usize] <= fates[owner.index as usize];
        for line in part.own_lines().flat_map(|range| range.iter()) {
            if let Some(slot) = owners.get_mut(line as usize).filter(|it| it.is_none_or(yields)) {
                *slot = Some(owner.index);
            }
        }
    }
    owners
}

/// A key that was added or removed is one unit with the keys below it.
pub fn absorbing_parent<'a>(pair: &FilePair<'_>, side: Side, part: Part<'a>) -> Option<Part<'a>> {
    let is_lone_key =
        |it: &Part<'_>| it.symbol.kind == UnitKind::Key && pair.partner(side, it.index).is_none();
    Some(part).filter(is_lone_key)?.parent().filter(is_lone_key)
}

struct Alignment<'a> {
    pair: &'a FilePair<'a>,
    owners: &'a Sides<Vec<Option<u32>>>,
    fates: &'a Sides<Vec<Fate>>,
}

/// A line's text, and the new index of the symbol that owns it.
#[derive(Default, PartialEq, Eq, Hash)]
struct OwnedLine<'a>(&'a [u8], Option<u32>);

impl AsRef<[u8]> for OwnedLine<'_> {
    fn as_ref(&self) -> &[u8] {
        self.0
    }
}

impl Alignment<'_> {
    /// Cuts both versions at each symbol that stayed and compares piece with piece, which keeps
    /// the work in step with the size of the file however many symbols changed.
    fn changed_lines(&self, staying: &[Sides<u32>]) -> Sides<Vec<u32>> {
        let sheets = &self.pair.sheets;
        let mut changed = Sides::default();
        let mut from = Sides { old: 1, new: 1 };
        let mut cut_at = |to: Sides<u32>| {
            if from.old <= to.old && from.new <= to.new {
                self.compare(&Sides::from_fn(|side| from[side]..to[side]), &mut changed);
                from = to;
            }
        };
        for at in staying {
            let parts = Sides::from_fn(|side| sheets[side].part(at[side]));
            if SIDES.into_iter().all(|side| parts[side].is_leaf()) {
                cut_at(Sides::from_fn(|side| parts[side].symbol.lines.first.min(self.end(side))));
                cut_at(Sides::from_fn(|side| {
                    (parts[side].symbol.lines.last + 1).min(self.end(side))
                }));
            }
        }
        cut_at(Sides::from_fn(|side| self.end(side)));
        changed
    }

    fn end(&self, side: Side) -> u32 {
        self.owners[side].len() as u32
    }

    fn compare(&self, lines: &Sides<Range<u32>>, changed: &mut Sides<Vec<u32>>) {
        let keyed = |side: Side| lines[side].clone().map(move |line| self.key(side, line));
        if keyed(Side::Old).eq(keyed(Side::New)) {
            return;
        }
        if lines.old.is_empty() || lines.new.is_empty() {
            return SIDES.into_iter().for_each(|side| changed[side].extend(lines[side].clone()));
        }
        for hunk in diff_sequences(keyed(Side::Old), keyed(Side::New)) {
            changed.old.extend(hunk.old.map(|index| lines.old.start + index));
            changed.new.extend(hunk.new.map(|index| lines.new.start + index));
        }
    }

    fn key(&self, side: Side, line: u32) -> OwnedLine<'_> {
        let owner = self.owners[side][line as usize].map(|owner| {
            match (self.fates[side][owner as usize], side) {
                (Fate::Displaced, Side::Old) => u32::MAX,
                (_, Side::Old) => self.pair.partner(side, owner).map_or(u32::MAX, |it| it.symbol),
                (_, Side::New) => owner,
            }
        });
        OwnedLine(self.pair.sheets[side].source.line_with_ending(line), owner)
    }
}

impl Partition {
    /// Gives each changed line to its owner, and one between symbols to the neighbour that
    /// changed the most.
    fn share_out(
        &mut self,
        pair: &FilePair<'_>,
        side: Side,
        owners: &[Option<u32>],
        lines: &[u32],
    ) {
        let (shares, fates) = (&mut self.shares[side], &self.fates[side]);
        let (owned, between): (Vec<u32>, Vec<u32>) =
            lines.iter().partition(|line| owners[**line as usize].is_some());
        for line in owned {
            shares.entry(owners[line as usize].unwrap_or_default()).or_default().lines.push(line);
        }
        let (mut gap_end, mut heir) = (0, None);
        for line in between {
            if line as usize >= gap_end {
                let (above, below) = owners.split_at(line as usize);
                gap_end = above.len() + below.iter().take_while(|it| it.is_none()).count();
                let neighbours =
                    [above.iter().rev().flatten().next(), below.iter().flatten().next()];
                heir = (neighbours.into_iter().flatten().copied())
                    .max_by_key(|it| (fates[*it as usize], shares.contains_key(it)));
            }
            let Some(heir) = heir else {
                self.leftover[side].push(line);
                continue;
            };
            let share = shares.entry(heir).or_default();
            share.lines.push(line);
            share.unaccounted |=
                !pair.sheets[side].source.line(line).iter().all(|it| is_filler(*it));
        }
        shares.values_mut().for_each(|share| share.lines.sort_unstable());
    }
}
