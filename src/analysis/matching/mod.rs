//! Pairs each symbol with its other version: by name within a file, and then across the change
//! by content. In doubt two symbols stay apart. Every step looks symbols up by a key.

mod likeness;

use std::hash::Hash;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::sheet::{FilePair, Part, SIDES, Sides, Spot, part_at};
use super::words::quick_hash;
use crate::domain::digest::Digest;
use crate::domain::unit::{Side, UnitKind};

/// Below this many tokens, equal code in another file or type may well be chance.
const DISTINCTIVE_TOKENS: u32 = 16;
/// The same, for a new name in the same place.
const RENAMEABLE_TOKENS: u32 = 6;
const RENAMEABLE_BYTES: usize = 24;

#[derive(Clone, Copy)]
struct Candidate<'a> {
    spot: Spot,
    part: Part<'a>,
}

impl<'a> Candidate<'a> {
    /// Symbols of different sorts are never partners.
    fn sort(self) -> UnitKind {
        match self.part.symbol.kind {
            UnitKind::Method | UnitKind::Test => UnitKind::Function,
            kind => kind,
        }
    }

    /// Where it may have come from: code crosses files within its family of languages.
    fn realm(self) -> (UnitKind, Option<&'static str>, Option<u32>) {
        let family = self.part.sheet.outline.as_ref().and_then(|it| it.language.family());
        let stays = matches!(self.sort(), UnitKind::Imports | UnitKind::Key);
        (self.sort(), family, stays.then_some(self.spot.file))
    }

    fn name(self) -> &'a str {
        &self.part.symbol.name
    }

    /// The name of the type, module or section that it belongs to.
    fn scope(self) -> &'a str {
        let symbol = self.part.symbol;
        match self.part.parent() {
            Some(parent) if self.part.is_run() => &parent.symbol.name,
            _ => symbol.name.strip_suffix(&*symbol.own_name).unwrap_or("").trim_end_matches('.'),
        }
    }

    fn full_name(self) -> (UnitKind, &'a str, &'a str) {
        (self.sort(), self.scope(), &self.part.symbol.own_name)
    }

    /// The name of the symbol just above it.
    fn predecessor(self) -> Option<&'a str> {
        Some(&self.part.sheet.part(self.part.index.checked_sub(1)?).symbol.name)
    }

    fn successor(self) -> Option<&'a str> {
        Some(&self.part.sheet.symbols().get(self.part.index as usize + 1)?.name)
    }

    /// Its code with its members', its own name aside.
    fn body(self) -> (Digest, u64) {
        let members = self.part.descendants().map(|member| member.symbol.fingerprint.code);
        (self.part.symbol.fingerprint.nameless, members.fold(0, |all, it| quick_hash((all, it))))
    }

    fn tokens(self) -> u32 {
        self.part.symbol.tokens + self.part.descendants().map(|it| it.symbol.tokens).sum::<u32>()
    }
}

/// The symbols that have no partner yet, and the pairs made so far.
#[derive(Default)]
struct Pool<'a> {
    waiting: Sides<Vec<Candidate<'a>>>,
    paired: Vec<(Candidate<'a>, Candidate<'a>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Ties {
    /// Several symbols with one key are paired first with first.
    InOrder,
    StayApart,
}

impl<'a> Pool<'a> {
    fn is_settled(&self) -> bool {
        self.waiting.old.is_empty() || self.waiting.new.is_empty()
    }

    fn pair_by<K: Hash + Eq>(&mut self, ties: Ties, key: impl Fn(Candidate<'a>) -> Option<K>) {
        self.pair_by_side(ties, |_, candidate| key(candidate));
    }

    fn pair_by_side<K: Hash + Eq>(
        &mut self,
        ties: Ties,
        key: impl Fn(Side, Candidate<'a>) -> Option<K>,
    ) {
        if self.is_settled() {
            return;
        }
        // For each key: its first old symbol, and how many have it on each side.
        let mut groups = FxHashMap::<K, (Option<usize>, Sides<u32>)>::default();
        let mut next_alike = vec![None; self.waiting.old.len()];
        for (index, old) in self.waiting.old.iter().enumerate().rev() {
            if let Some(key) = key(Side::Old, *old) {
                let (first, counts) = groups.entry(key).or_default();
                next_alike[index] = first.replace(index);
                counts.old += 1;
            }
        }
        let keys = || self.waiting.new.iter().map(|new| key(Side::New, *new));
        if ties == Ties::StayApart {
            for key in keys().flatten() {
                groups.entry(key).and_modify(|(_, counts)| counts.new += 1);
            }
        }
        let found = keys().enumerate().filter_map(|(new, key)| {
            let (first, counts) = groups.get_mut(&key?)?;
            let old = first.filter(|_| ties == Ties::InOrder || counts.old + counts.new == 2)?;
            *first = next_alike[old];
            Some(Sides { old, new })
        });
        self.settle(&found.collect::<Vec<_>>());
    }

    fn pair_by_likeness(&mut self, admits: impl Fn(Candidate<'a>) -> bool + Sync) {
        if !self.is_settled() {
            self.settle(&likeness::best_pairs(&self.waiting, admits));
        }
    }

    /// Takes these indexes of waiting symbols as pairs.
    fn settle(&mut self, found: &[Sides<usize>]) {
        let waiting = &mut self.waiting;
        self.paired.extend(found.iter().map(|it| (waiting.old[it.old], waiting.new[it.new])));
        for side in SIDES {
            let mut taken = vec![false; waiting[side].len()];
            found.iter().for_each(|pair| taken[pair[side]] = true);
            let mut taken = taken.into_iter();
            waiting[side].retain(|_| taken.next() == Some(false));
        }
    }

    /// Symbols that kept their file and name. Overloads and runs share a name.
    fn pair_namesakes(&mut self) {
        let print = |it: Candidate<'a>| &it.part.symbol.fingerprint;
        self.pair_by(Ties::InOrder, |it| {
            let print = print(it);
            Some((it.full_name(), &print.code, &print.context, &print.comments))
        });
        self.pair_by(Ties::StayApart, |it| (!it.part.is_run()).then(|| it.full_name()));
        self.pair_by(Ties::InOrder, |it| {
            (it.part.symbol.tokens > 0).then(|| (it.full_name(), print(it).code))
        });
        self.pair_by(Ties::InOrder, |it| {
            let parameters = it.part.symbol.signature.parameters.as_ref()?;
            let types: Vec<_> = parameters.iter().map(|it| &it.type_name).collect();
            Some((it.full_name(), print(it).context, types))
        });
        self.pair_by(Ties::StayApart, |it| Some((it.full_name(), it.predecessor())));
        self.pair_by(Ties::StayApart, |it| Some((it.full_name(), it.successor())));
        self.pair_by_likeness(|it| it.part.is_run());
        self.pair_by(Ties::StayApart, |it| {
            (it.sort() != UnitKind::Statements).then(|| it.full_name())
        });
    }

    /// Symbols that moved or were renamed, among those that `admits` lets in.
    fn pair_travellers(&mut self, admits: impl Fn(Candidate<'a>) -> bool + Sync) {
        let named = |it: Candidate<'a>| admits(it) && !it.part.is_run();
        let distinctive = |it: Candidate<'a>| admits(it) && it.tokens() >= DISTINCTIVE_TOKENS;
        self.pair_by(Ties::StayApart, |it| named(it).then(|| (it.realm(), it.name(), it.body())));
        self.pair_by(Ties::StayApart, |it| {
            let bytes = it.part.text().len().saturating_sub(it.part.symbol.own_name.len());
            (named(it) && (it.tokens() >= RENAMEABLE_TOKENS || bytes >= RENAMEABLE_BYTES))
                .then(|| (it.spot.file, it.sort(), it.scope(), it.body()))
        });
        self.pair_by(Ties::InOrder, |it| {
            distinctive(it).then(|| (it.realm(), &it.part.symbol.own_name, it.body()))
        });
        self.pair_by(Ties::StayApart, |it| distinctive(it).then(|| (it.realm(), it.body())));
        self.pair_by_likeness(named);
    }

    /// Members go where their type went, under its new name.
    fn pair_followers(&mut self) {
        let mut followed = 0;
        while followed < self.paired.len() {
            let moves: FxHashMap<_, _> = self.paired[followed..]
                .iter()
                .map(|(old, new)| ((old.spot.file, old.name()), (new.spot.file, new.name())))
                .collect();
            followed = self.paired.len();
            let place = |side, it: Candidate<'a>| {
                let here = (it.spot.file, it.scope());
                let home = if side == Side::Old { *moves.get(&here)? } else { here };
                (!it.scope().is_empty()).then_some((home, it.sort(), &it.part.symbol.own_name))
            };
            self.pair_by_side(Ties::InOrder, |side, it| Some((place(side, it)?, it.body())));
            self.pair_by_side(Ties::StayApart, place);
        }
    }

    fn into_spots(self) -> Vec<Sides<Spot>> {
        self.paired.into_iter().map(|(old, new)| Sides { old: old.spot, new: new.spot }).collect()
    }
}

/// Fills in the `partners` of each file.
pub fn pair_symbols(pairs: &mut [FilePair<'_>]) {
    pairs.par_iter_mut().enumerate().filter(|(_, pair)| pair.by_symbol).for_each(|(file, pair)| {
        let waiting = Sides::from_fn(|side| {
            let spot = |symbol| Spot { file: file as u32, symbol };
            pair.sheets[side]
                .parts()
                .map(|it| Candidate { spot: spot(it.index), part: it })
                .collect()
        });
        let mut pool = Pool { waiting, paired: Vec::new() };
        pool.pair_namesakes();
        for Sides { old, new } in pool.into_spots() {
            pair.partners.old[old.symbol as usize] = Some(new);
            pair.partners.new[new.symbol as usize] = Some(old);
        }
    });
    let mut pool =
        Pool { waiting: Sides::from_fn(|side| unpaired(pairs, side)), paired: Vec::new() };
    let holds_members = |it: Candidate<'_>| {
        matches!(it.sort(), UnitKind::Type | UnitKind::Module) || !it.part.is_leaf()
    };
    pool.pair_travellers(holds_members);
    pool.pair_followers();
    pool.pair_travellers(|it| !holds_members(it));
    for Sides { old, new } in pool.into_spots() {
        pairs[old.file as usize].partners.old[old.symbol as usize] = Some(new);
        pairs[new.file as usize].partners.new[new.symbol as usize] = Some(old);
    }
}

fn unpaired<'a>(pairs: &'a [FilePair<'_>], side: Side) -> Vec<Candidate<'a>> {
    let spots = (0..).zip(pairs).flat_map(|(file, pair)| {
        let alone = (0..).zip(&pair.partners[side]).filter(|(_, partner)| partner.is_none());
        alone.map(move |(symbol, _)| Spot { file, symbol })
    });
    spots.map(|spot| Candidate { spot, part: part_at(pairs, side, spot) }).collect()
}
