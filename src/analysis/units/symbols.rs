//! The unit of each symbol that changed, and the word for what happened to it.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::partition::{Fate, Partition, Share, absorbing_parent, share_a_parent};
use super::{Origin, blank_unit, content, excerpt, meaning, stretches};
use crate::analysis::sheet::{FilePair, Part, SIDES, Sides, Spot, part_at};
use crate::analysis::words::words;
use crate::domain::digest::Digest;
use crate::domain::unit::{Change, Side, Unit, UnitKind, UnitVersion};
use crate::syntax::outline::Signature;

/// In the order of the new version, with what was removed where it stood.
pub fn units<'a>(
    pairs: &'a [FilePair<'a>],
    partitions: &[Partition],
    file: u32,
) -> Vec<(Unit, Origin<'a>)> {
    let pair = &pairs[file as usize];
    let builder = Builder { pairs, partitions, file };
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

    fn changed(&self, place: u32, spots: Sides<Option<Spot>>) -> Option<Changed<'a, 'p>> {
        let parts = Sides::from_fn(|side| Some(part_at(self.pairs, side, spots[side]?)));
        let shares = Sides::from_fn(|side| {
            let spot = spots[side]?;
            self.partitions[spot.file as usize].shares[side].get(&spot.symbol)
        });
        let absorbed = |side, part| absorbing_parent(self.pair(), side, part).is_some();
        let change = match (parts.old, parts.new) {
            (Some(old), Some(new)) => self.classify(old, new, shares)?,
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

    fn has_moved(&self, new: Part<'_>) -> bool {
        self.partitions[self.file as usize].fates.new[new.index as usize] == Fate::Displaced
    }

    /// None if nothing happened to it.
    fn classify(
        &self,
        old: Part<'_>,
        new: Part<'_>,
        shares: Sides<Option<&Share>>,
    ) -> Option<Change> {
        let (was, is) = (&old.symbol.fingerprint, &new.symbol.fingerprint);
        let moved = self.has_moved(new);
        let exposed = old.symbol.signature.public != new.symbol.signature.public;
        let rehoused = was.context != is.context || old.symbol.name != new.symbol.name;
        let untouched =
            shares.latest().is_none() && (was.code, was.comments) == (is.code, is.comments);
        if untouched && !moved && !exposed && (!rehoused || self.parent_shows_why(old, new)) {
            return None;
        }
        let unproven = old.is_damaged()
            || new.is_damaged()
            || SIDES.into_iter().any(|side| shares[side].is_some_and(|it| it.unaccounted));
        Some(if old.symbol.own_name != new.symbol.own_name {
            Change::Renamed
        } else if !unproven
            && (exposed || was.code != is.code)
            && differ(&old.symbol.signature, &new.symbol.signature)
        {
            Change::Signature
        } else if was.code != is.code || unproven {
            Change::Modified
        } else if moved {
            let reordered = new.is_run() && old.sheet.path == self.pair().sheets.old.path;
            if reordered { Change::Modified } else { Change::Moved }
        } else if rehoused || was.comments == is.comments && is_shuffled(old, new) {
            Change::Modified
        } else if was.comments != is.comments {
            Change::Comments
        } else {
            Change::Format
        })
    }

    /// A member that only followed its type is read there, on the line that changed.
    fn parent_shows_why(&self, old: Part<'_>, new: Part<'_>) -> bool {
        let print = |part: Part<'_>| {
            part.parent().map(|it| (it.symbol.fingerprint.code, it.symbol.fingerprint.context))
        };
        share_a_parent(self.pairs, self.file, old, new) && print(old) != print(new)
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
            unit.note = self.note(old, new, &unit).map(str::to_owned);
        }
        let absorbs = parts.both().is_none() && part.symbol.kind == UnitKind::Key;
        let mut content =
            content(std::iter::once(part).chain(part.descendants().take_while(|_| absorbs)));
        if let Some(new) = unit.new.as_ref().filter(|_| shares.new.is_some_and(|it| it.unaccounted))
        {
            content = Digest::of_parts(new.excerpt.texts().chain([content.as_ref()]));
        }
        unit.meaning = meaning(content, parts.new.and(pair.file.new.as_ref()));
        Some((unit, Origin { pair, parts, is_staged: false }))
    }

    /// What a comparison of its two versions does not show.
    fn note(&self, old: Part<'_>, new: Part<'_>, unit: &Unit) -> Option<&'static str> {
        let rehoused = old.symbol.fingerprint.context != new.symbol.fingerprint.context;
        if rehoused && !self.parent_shows_why(old, new) {
            Some("the type or the condition around it changed")
        } else if self.has_moved(new) && unit.old_path == self.pair().file.old_path {
            Some("moved within its file")
        } else {
            None
        }
    }
}

/// Whether a type's own text changed places with a member, as a `private` line may.
fn is_shuffled(old: Part<'_>, new: Part<'_>) -> bool {
    fn words_above(part: Part<'_>) -> FxHashMap<&str, usize> {
        let text = |bytes| part.sheet.source.bytes().get(bytes).unwrap_or_default();
        let members = part.members().zip(part.own_bytes());
        let counted = members.scan(0, |count, (member, above): (_, Range<usize>)| {
            *count += words(text(above)).count();
            Some((member.symbol.name.as_str(), *count))
        });
        counted.collect()
    }
    let before = words_above(old);
    words_above(new).iter().any(|(name, now)| before.get(name).is_some_and(|was| was != now))
}

/// Whether callers see a difference.
fn differ(old: &Signature, new: &Signature) -> bool {
    old.parameters != new.parameters
        || old.type_parameters != new.type_parameters
        || old.returns != new.returns
        || old.public != new.public
        || old.modifiers != new.modifiers
        || old.bases != new.bases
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
    let mut next = |name: &str| counts.get_mut(name).map_or(0, |it| std::mem::replace(it, *it + 1));
    let at_base: Vec<_> = pair.sheets.old.parts().map(|part| next(&name(part))).collect();
    let ordinal = |(it, now): (&Changed<'_, '_>, Cow<'_, str>)| match it.spots.old.zip(it.parts.old)
    {
        Some((spot, old)) if spot.file == file && name(old) == now => at_base[old.index as usize],
        _ => next(&now),
    };
    changed.iter().zip(names()).map(ordinal).collect()
}
