//! The unit of each symbol that changed.

use std::borrow::Cow;
use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::partition::{Fate, Partition, Share, absorbing_parent};
use super::partners::Partners;
use super::precedence::Precedence;
use super::{Origin, blank_unit, content, excerpt, meaning, stretches};
use crate::analysis::file_pair::{FilePair, part_at};
use crate::analysis::sheet::{Part, Spot};
use crate::analysis::sides::Sides;
use crate::domain::digest::Digest;
use crate::domain::unit::{Change, Side, Unit, UnitKind, UnitVersion};

/// In the order of the new version, with what was removed where it stood.
pub fn units<'a>(
    pairs: &'a [FilePair<'a>],
    partitions: &[Partition],
    file: u32,
) -> Vec<(Unit, Origin<'a>)> {
    let pair = &pairs[file as usize];
    let builder = Builder { pairs, partitions, file, precedence: OnceCell::new() };
    let spot = |symbol| Some(Spot { file, symbol });
    let mut changed = Vec::new();
    let mut place = 0;
    for (old, partner) in (0..).zip(&pair.partners.old) {
        match partner {
            None => changed.extend(builder.changed(place, Sides { old: spot(old), new: None })),
            Some(new) if new.file == file => place = new.symbol + 1,
            Some(_) => {}
        }
    }
    for (new, old) in (0..).zip(&pair.partners.new) {
        changed.extend(builder.changed(new, Sides { old: *old, new: spot(new) }));
    }
    changed.sort_by_key(|it| it.place);
    let ordinals = ordinals(pair, file, &changed);
    changed.iter().zip(ordinals).filter_map(|(it, ordinal)| builder.unit(it, ordinal)).collect()
}

struct Builder<'a, 'p> {
    pairs: &'a [FilePair<'a>],
    partitions: &'p [Partition],
    file: u32,
    precedence: OnceCell<Precedence<'a>>,
}

struct Changed<'a, 'p> {
    place: u32,
    spots: Sides<Option<Spot>>,
    parts: Sides<Option<Part<'a>>>,
    shares: Sides<Option<&'p Share>>,
    change: Change,
}

impl<'a, 'p> Builder<'a, 'p> {
    fn pair(&self) -> &'a FilePair<'a> {
        &self.pairs[self.file as usize]
    }

    fn precedence(&self) -> &Precedence<'a> {
        self.precedence.get_or_init(|| Precedence::of(&self.pair().sheets.new))
    }

    fn changed(&self, place: u32, spots: Sides<Option<Spot>>) -> Option<Changed<'a, 'p>> {
        let parts = Sides::from_fn(|side| Some(part_at(self.pairs, side, spots[side]?)));
        let shares = Sides::from_fn(|side| {
            let spot = spots[side]?;
            self.partitions[spot.file as usize].shares[side].get(&spot.symbol)
        });
        let absorbed = |side, part| absorbing_parent(self.pair(), side, part).is_some();
        let change = match (parts.old, parts.new) {
            (Some(old), Some(new)) => self.partners(old, new).change(shares)?,
            (Some(lone), None) | (None, Some(lone)) if self.is_remark(lone) => Change::Comments,
            (Some(old), None) if !absorbed(Side::Old, old) => Change::Removed,
            (None, Some(new)) if !absorbed(Side::New, new) => Change::Added,
            _ => return None,
        };
        Some(Changed { place, spots, parts, shares, change })
    }

    /// A run of nothing but comments, in a file that is on both sides.
    fn is_remark(&self, part: Part<'_>) -> bool {
        let file = self.pair().file;
        part.is_run()
            && part.symbol.tokens == 0
            && !part.is_damaged()
            && file.old.is_some()
            && file.new.is_some()
    }

    fn partners(&self, old: Part<'a>, new: Part<'a>) -> Partners<'a> {
        let fate = self.partitions[self.file as usize].fates.new[new.index as usize];
        Partners {
            pairs: self.pairs,
            pair: self.pair(),
            old,
            new,
            has_moved: fate == Fate::Displaced,
        }
    }

    fn unit(&self, changed: &Changed<'a, '_>, ordinal: usize) -> Option<(Unit, Origin<'a>)> {
        let Changed { parts, shares, change, .. } = *changed;
        let (pair, part) = (self.pair(), parts.latest()?);
        let mut unit = blank_unit(pair, part.symbol.kind, name(part).into_owned(), ordinal);
        unit.change = change;
        unit.in_tests |= part.symbol.in_tests;
        unit.old = parts.old.map(|old| version(old, shares.old));
        unit.new = parts.new.map(|new| version(new, shares.new));
        if let Some((old, new)) = parts.both() {
            unit.old_name = (old.symbol.name != new.symbol.name).then(|| old.symbol.name.clone());
            unit.old_path = (old.sheet.path != unit.path).then(|| old.sheet.path.clone());
            unit.note = self.partners(old, new).note().map(str::to_owned);
        }
        let absorbs = parts.both().is_none() && part.symbol.kind == UnitKind::Key;
        let mut content =
            content(std::iter::once(part).chain(part.descendants().take_while(|_| absorbs)));
        if let Some(new) = unit.new.as_ref().filter(|_| shares.new.is_some_and(|it| it.unaccounted))
        {
            content = Digest::of_parts(new.excerpt.texts().chain([content.as_ref()]));
        }
        let is_reordered = parts.both().is_some_and(|(old, new)| {
            self.partners(old, new).moved_within_its_file() && self.precedence().matters_for(new)
        });
        if is_reordered {
            content = Digest::of_parts([content.as_ref(), b"reordered"]);
        }
        if let Some(twin) = parts.new.and_then(|new| self.precedence().which_twin(new)) {
            content = Digest::of_parts([content, twin]);
        }
        if let Some(routes) = parts.new.and_then(|new| self.precedence().routes_over(new)) {
            content = Digest::of_parts([content.as_ref(), routes.as_bytes()]);
            unit.note = Some("an earlier route may take its requests".to_owned());
        }
        unit.meaning = meaning(content, parts.new.and(pair.file.new.as_ref()));
        Some((unit, Origin { pair, parts, is_reordered, is_staged: false }))
    }
}

fn name(part: Part<'_>) -> Cow<'_, str> {
    match (part.symbol.kind, part.parent()) {
        _ if !part.symbol.name.is_empty() => part.symbol.name.as_str().into(),
        (UnitKind::Imports, None) => "imports".into(),
        (_, None) => "top level".into(),
        (UnitKind::Imports, Some(parent)) => format!("{} (imports)", parent.symbol.name).into(),
        (_, Some(parent)) => format!("{} (body)", parent.symbol.name).into(),
    }
}

fn version(part: Part<'_>, share: Option<&Share>) -> UnitVersion {
    let changed = share.map(|share| share.lines.clone()).unwrap_or_default();
    let excerpt = excerpt(part.sheet, part.own_lines().chain(stretches(&changed)));
    UnitVersion { excerpt, changed, line: part.symbol.line, symbol: Some(part.index) }
}

/// Numbers the units that share a name. Those at the base are numbered as they stood there, which
/// no edit can alter, and newcomers after them.
fn ordinals(pair: &FilePair<'_>, file: u32, changed: &[Changed<'_, '_>]) -> Vec<usize> {
    let names = || changed.iter().filter_map(|it| it.parts.latest()).map(name);
    let mut counts: FxHashMap<_, usize> = names().map(|name| (name, 0)).collect();
    let mut next = |name: &str| {
        let Some(count) = counts.get_mut(name) else { return 0 };
        *count += 1;
        *count - 1
    };
    let at_base: Vec<_> = pair.sheets.old.parts().map(|part| next(&name(part))).collect();
    let ordinals = changed.iter().zip(names()).map(|(it, now)| {
        let was_in_this_file = it.spots.old.is_some_and(|spot| spot.file == file);
        match it.parts.old.filter(|old| was_in_this_file && name(*old) == now) {
            Some(old) => at_base[old.index as usize],
            None => next(&now),
        }
    });
    ordinals.collect()
}
