//! Makes the units of a change from its paired symbols, so that each changed line is in exactly
//! one and each changed file has at least one.

mod alignment;
mod files;
mod partition;
mod partners;
mod precedence;
mod sequence;
mod symbols;

use itertools::{Either, Itertools};
use rayon::prelude::*;

use super::file_pair::FilePair;
use super::renaming::Renaming;
use super::role::Role;
use super::sheet::{Part, Sheet};
use super::sides::Sides;
use crate::domain::diff::Excerpt;
use crate::domain::digest::Digest;
use crate::domain::snapshot::Version;
use crate::domain::source::LineRange;
use crate::domain::unit::{Change, Priority, Side, Unit, UnitId, UnitKind};
use crate::syntax::outline::{Marker, Symbol};

/// What a unit was made from, for the steps that judge it.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    /// The file that it is in now, or was removed from.
    pub pair: &'a FilePair<'a>,
    /// Its symbol, unless it stands for a file.
    pub parts: Sides<Option<Part<'a>>>,
    /// It has moved within its file, where that can change what happens.
    pub is_reordered: bool,
    is_staged: bool,
}

impl<'a> Origin<'a> {
    pub fn in_tests(&self) -> bool {
        self.pair.role == Role::Tests || self.parts.latest().is_some_and(|it| it.symbol.in_tests)
    }

    /// What its new file name does to it. A renamed file answers for its symbols.
    pub fn renaming(&self, unit: &Unit) -> Option<Renaming> {
        let from = unit.old_path.as_ref()?;
        let is_test = |symbol: &Symbol| symbol.kind == UnitKind::Test;
        let holds_tests = match self.parts.old {
            None if unit.kind == UnitKind::File => {
                self.pair.sheets.old.symbols().iter().any(is_test)
            }
            Some(part) if unit.old_path != self.pair.file.old_path => is_test(part.symbol),
            _ => return None,
        };
        Renaming::of(from, &unit.path, holds_tests)
    }

    pub fn markers(&self, side: Side) -> impl Iterator<Item = &'a Marker> {
        match self.parts[side] {
            Some(part) => Either::Left(part.markers()),
            None if self.pair.by_symbol || self.is_staged => Either::Right([].iter()),
            None => Either::Right(self.pair.sheets[side].markers().iter()),
        }
    }
}

/// The units in file order, and beside them the origin of each.
pub fn build<'a>(pairs: &'a [FilePair<'a>]) -> (Vec<Unit>, Vec<Origin<'a>>) {
    let files = || (0..pairs.len() as u32).into_par_iter().with_max_len(4);
    let partitions: Vec<_> = files().map(|file| partition::partition(pairs, file)).collect();
    let by_file: Vec<_> = files().map(|file| of_file(pairs, &partitions, file)).collect();
    let count = by_file.iter().map(Vec::len).sum();
    let mut all = (Vec::with_capacity(count), Vec::with_capacity(count));
    all.extend(by_file.into_iter().flatten());
    all
}

fn of_file<'a>(
    pairs: &'a [FilePair<'a>],
    partitions: &[partition::Partition],
    file: u32,
) -> Vec<(Unit, Origin<'a>)> {
    let (pair, partition) = (&pairs[file as usize], &partitions[file as usize]);
    let origin = Origin { pair, parts: Sides::default(), is_reordered: false, is_staged: false };
    let mut units = symbols::units(pairs, partitions, file);
    let whole = if pair.by_symbol { files::remainder(pair, partition) } else { files::whole(pair) };
    match whole {
        Some(unit) => units.insert(0, (unit, origin)),
        None => {
            for (unit, _) in &mut units {
                unit.note = join_notes(&pair.file.note, &unit.note);
            }
        }
    }
    for (unit, origin) in &mut units {
        // Hidden tests are a finding.
        let renaming = origin.renaming(unit).filter(|it| *it != Renaming::HidesTests);
        unit.note = join_notes(&unit.note, &renaming.map(|it| it.words().to_owned()));
    }
    units.extend(files::staged(pair).map(|unit| (unit, Origin { is_staged: true, ..origin })));
    units.shrink_to_fit();
    units
}

fn join_notes(first: &Option<String>, second: &Option<String>) -> Option<String> {
    first.iter().chain(second).cloned().reduce(|first, second| format!("{first}; {second}"))
}

/// A unit with no lines yet. `ordinal` tells apart those of one name in one file.
fn blank_unit(pair: &FilePair<'_>, kind: UnitKind, name: String, ordinal: usize) -> Unit {
    let path = pair.file.path.clone();
    let sort = match kind {
        UnitKind::File => "file",
        UnitKind::Staged => "staged",
        _ => "symbol",
    };
    let ordinal = (ordinal as u64).to_le_bytes();
    Unit {
        id: UnitId(Digest::of_parts([path.as_bytes(), sort.as_bytes(), name.as_bytes(), &ordinal])),
        name,
        path,
        old_name: None,
        old_path: pair.file.old_path.clone(),
        kind,
        change: Change::Modified,
        old: None,
        new: None,
        meaning: Digest::default(),
        in_tests: pair.role == Role::Tests,
        note: None,
        findings: Vec::new(),
        callers: Vec::new(),
        callers_left_out: 0,
        priority: Priority::P2,
        reasons: Vec::new(),
        group: None,
    }
}

/// The meaning of `content` in a file of this version, or of its removal where there is none.
fn meaning(content: Digest, version: Option<&Version>) -> Digest {
    Digest::of_parts([content.as_ref(), &[version.map_or(u8::MAX, |it| it.mode as u8)]])
}

/// All that the fingerprints of these symbols cover, and their text where those cannot be trusted.
fn content<'a>(parts: impl Iterator<Item = Part<'a>>) -> Digest {
    Digest::of_parts(parts.flat_map(|part| {
        let print = &part.symbol.fingerprint;
        let text = if part.is_damaged() { part.text() } else { &[] };
        let reach: &[u8] = if part.symbol.signature.public { b"public" } else { b"" };
        [print.code.as_ref(), print.comments.as_ref(), print.context.as_ref(), reach, text]
    }))
}

fn excerpt(sheet: &Sheet, ranges: impl Iterator<Item = LineRange>) -> Excerpt {
    let joined = ranges.sorted_unstable().coalesce(|a, b| {
        if b.first <= a.last + 1 {
            Ok(LineRange::new(a.first, a.last.max(b.last)))
        } else {
            Err((a, b))
        }
    });
    let mut ranges: Vec<_> = joined.collect();
    ranges.shrink_to_fit();
    Excerpt { path: sheet.path.clone(), source: sheet.source.clone(), ranges }
}

/// Ascending lines, as ranges.
pub fn stretches(lines: &[u32]) -> impl Iterator<Item = LineRange> {
    let stretches = lines.chunk_by(|a, b| a + 1 == *b);
    stretches.filter_map(|lines| Some(LineRange::new(*lines.first()?, *lines.last()?)))
}

/// Whether any of these ascending lines is in `range`.
pub fn touches(lines: &[u32], range: LineRange) -> bool {
    lines.get(lines.partition_point(|line| *line < range.first)).is_some_and(|it| *it <= range.last)
}
