//! Pairs each symbol with its other version: by name within a file, and then across the change
//! by content. In doubt two symbols stay apart. Every step looks symbols up by a key.

mod candidate;
mod likeness;
mod pool;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::candidate::Candidate;
use self::pool::{Pool, Ties};
use super::file_pair::{FilePair, part_at};
use super::sheet::Spot;
use super::sides::Sides;
use crate::domain::unit::{Side, UnitKind};

/// Below this many tokens, equal code in another file or type may well be chance.
const DISTINCTIVE_TOKENS: u32 = 16;
/// The same, for a new name in the same place.
const RENAMEABLE_TOKENS: u32 = 6;
const RENAMEABLE_BYTES: usize = 24;

impl<'a> Pool<'a> {
    /// Two records that exchange a value have both changed, and nothing has moved.
    fn pair_keys_that_traded_values(&mut self) {
        let values = Sides::from_fn(|side| {
            let keys = self.waiting[side].iter().filter(|it| it.sort() == UnitKind::Key);
            let mut values = FxHashMap::<_, u128>::default();
            for key in keys {
                let sum = values.entry(key.full_name()).or_default();
                *sum = sum.wrapping_add(u128::from_le_bytes(key.part.symbol.fingerprint.code.0));
            }
            values
        });
        self.pair_by_side(Ties::InOrder, |side, it| {
            Some((it.full_name(), *values[side].get(&it.full_name())?))
        });
    }

    /// Symbols that kept their file and name. Overloads and runs share a name.
    fn pair_namesakes(&mut self) {
        let print = |it: Candidate<'a>| &it.part.symbol.fingerprint;
        self.pair_keys_that_traded_values();
        // Untouched, or the only one of its name.
        self.pair_by(Ties::InOrder, |it| {
            let print = print(it);
            Some((it.full_name(), &print.code, &print.context, &print.comments))
        });
        self.pair_by(Ties::StayApart, |it| (!it.part.is_run()).then(|| it.full_name()));
        // One of several: by its code, its parameter types, its neighbours, its text, or as the last.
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
        // The same code: under its name in another file, or under a new name in its place.
        self.pair_by(Ties::StayApart, |it| named(it).then(|| (it.realm(), it.name(), it.body())));
        self.pair_by(Ties::StayApart, |it| {
            let bytes = it.part.text().len().saturating_sub(it.part.symbol.own_name.len());
            (named(it) && (it.tokens() >= RENAMEABLE_TOKENS || bytes >= RENAMEABLE_BYTES))
                .then(|| (it.spot.file, it.sort(), it.scope(), it.body()))
        });
        // Too much of the same code to be chance: in another type, or anywhere.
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
        let mut pool = Pool::new(waiting);
        pool.pair_namesakes();
        for Sides { old, new } in pool.into_spots() {
            pair.partners.old[old.symbol as usize] = Some(new);
            pair.partners.new[new.symbol as usize] = Some(old);
        }
    });
    let mut pool = Pool::new(Sides::from_fn(|side| unpaired(pairs, side)));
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
