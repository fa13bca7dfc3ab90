//! The line diff of a file, shared out among its symbols.

use rustc_hash::FxHashMap;

use super::alignment::Alignment;
use super::sequence::heaviest_rising;
use crate::analysis::file_pair::FilePair;
use crate::analysis::sheet::{Part, is_filler};
use crate::analysis::sides::{SIDES, Sides};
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
        for side in SIDES {
            fates[side][at[side] as usize] = fate;
        }
    }
    let owners = Sides::from_fn(|side| owners(pair, side, &fates[side]));
    let changed = Alignment { pair, owners: &owners, fates: &fates }.changed_lines(&staying);
    let mut partition = Partition { fates, ..Partition::default() };
    for side in SIDES {
        partition.share_out(pair, side, &owners[side], &changed[side]);
    }
    partition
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
        let mut between = Vec::new();
        for &line in lines {
            match owners[line as usize] {
                Some(owner) => shares.entry(owner).or_default().lines.push(line),
                None => between.push(line),
            }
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
        for share in shares.values_mut() {
            share.lines.sort_unstable();
        }
    }
}
