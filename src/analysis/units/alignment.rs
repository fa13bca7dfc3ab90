//! Diffs a file symbol by symbol. A line counts as unchanged only against a line of the same
//! symbol, so a `}` that two functions happen to share misleads nobody.

use std::ops::Range;

use super::partition::Fate;
use crate::analysis::file_pair::FilePair;
use crate::analysis::sides::{SIDES, Sides};
use crate::domain::diff::diff_sequences;
use crate::domain::unit::Side;

/// Stands for the owner of an old line that no new line can equal.
const GONE: u32 = u32::MAX;

pub struct Alignment<'a> {
    pub pair: &'a FilePair<'a>,
    /// The symbol that each line belongs to, by line number.
    pub owners: &'a Sides<Vec<Option<u32>>>,
    pub fates: &'a Sides<Vec<Fate>>,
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
    pub fn changed_lines(&self, staying: &[Sides<u32>]) -> Sides<Vec<u32>> {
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
            changed.old.extend(lines.old.clone());
            changed.new.extend(lines.new.clone());
            return;
        }
        for hunk in diff_sequences(keyed(Side::Old), keyed(Side::New)) {
            changed.old.extend(hunk.old.map(|index| lines.old.start + index));
            changed.new.extend(hunk.new.map(|index| lines.new.start + index));
        }
    }

    fn key(&self, side: Side, line: u32) -> OwnedLine<'_> {
        let owner = self.owners[side][line as usize].map(|owner| {
            match (self.fates[side][owner as usize], side) {
                (Fate::Displaced, Side::Old) => GONE,
                (_, Side::Old) => self.pair.partner(side, owner).map_or(GONE, |it| it.symbol),
                (_, Side::New) => owner,
            }
        });
        OwnedLine(self.pair.sheets[side].source.line_with_ending(line), owner)
    }
}
