//! The units that stand for a file rather than for a symbol in it.

use super::partition::Partition;
use super::{blank_unit, content, excerpt, join_notes, meaning};
use crate::analysis::file_pair::FilePair;
use crate::analysis::sides::{SIDES, Sides};
use crate::domain::diff::{Excerpt, diff_sources};
use crate::domain::digest::Digest;
use crate::domain::snapshot::Version;
use crate::domain::source::LineRange;
use crate::domain::unit::{Change, Side, Unit, UnitKind, UnitVersion};

/// The one unit of a file that is not read by symbol. None if only the index differs.
pub fn whole(pair: &FilePair<'_>) -> Option<Unit> {
    let file = pair.file;
    if file.staged.is_some() && file.old == file.new && file.old_path.is_none() {
        return None;
    }
    let mut changed = Sides::<Vec<u32>>::default();
    let has_lines = |side| pair.version(side).is_none_or(|it| it.source().is_some());
    let mut unit = file_unit(pair);
    if SIDES.into_iter().all(has_lines) {
        for hunk in diff_sources(&pair.sheets.old.source, &pair.sheets.new.source) {
            changed.old.extend(hunk.old);
            changed.new.extend(hunk.new);
        }
        let version = |side: Side, changed| {
            let sheet = &pair.sheets[side];
            let excerpt = Excerpt::whole(sheet.path.clone(), sheet.source.clone());
            pair.version(side).map(|_| UnitVersion { excerpt, changed, line: 1, symbol: None })
        };
        (unit.old, unit.new) = (version(Side::Old, changed.old), version(Side::New, changed.new));
    }
    if file.old_path.is_some() && file.old == file.new {
        unit.change = Change::Moved;
    }
    let side = if file.new.is_some() { Side::New } else { Side::Old };
    let sheet = &pair.sheets[side];
    let content = match sheet.symbols() {
        [] => pair.version(side).map(Version::digest).unwrap_or_default(),
        _ => content(sheet.parts()),
    };
    unit.meaning = meaning(content, file.new.as_ref());
    Some(unit)
}

/// What the symbols of a file leave unsaid: a new name or mode, or lines where there is no symbol.
pub fn remainder(pair: &FilePair<'_>, partition: &Partition) -> Option<Unit> {
    let file = pair.file;
    let has_lines = SIDES.into_iter().any(|side| !partition.leftover[side].is_empty());
    let has_shares = SIDES.into_iter().any(|side| !partition.shares[side].is_empty());
    let mode_changed =
        file.old.as_ref().zip(file.new.as_ref()).is_some_and(|(a, b)| a.mode != b.mode);
    if has_shares && !has_lines && !mode_changed && file.old_path.is_none() {
        return None;
    }
    let mut unit = file_unit(pair);
    let version = |side: Side| {
        let changed = partition.leftover[side].clone();
        let excerpt = excerpt(&pair.sheets[side], changed.iter().copied().map(LineRange::single));
        (!changed.is_empty()).then_some(UnitVersion { excerpt, changed, line: 1, symbol: None })
    };
    (unit.old, unit.new) = (version(Side::Old), version(Side::New));
    if file.old_path.is_some() && !mode_changed && !has_lines {
        unit.change = Change::Moved;
    }
    let lines = unit.new.iter().flat_map(|new| new.excerpt.texts());
    let names = [file.base_path().as_bytes(), file.path.as_bytes()];
    unit.meaning = meaning(Digest::of_parts(names.into_iter().chain(lines)), file.new.as_ref());
    Some(unit)
}

/// What a commit made now would hold, where that is neither the base nor the working tree.
pub fn staged(pair: &FilePair<'_>) -> Option<Unit> {
    let (file, staged) = (pair.file, pair.file.staged.as_ref()?);
    let name = format!("{} (staged)", file.path.file_name());
    let mut unit = blank_unit(pair, UnitKind::Staged, name, 0);
    let version = |side: Side, version: &Version| {
        let excerpt = Excerpt::whole(pair.sheets[side].path.clone(), version.source()?.clone());
        Some(UnitVersion { excerpt, changed: Vec::new(), line: 1, symbol: None })
    };
    unit.new = version(Side::New, staged);
    unit.old = unit.new.as_ref().and(file.old.as_ref()).and_then(|old| version(Side::Old, old));
    unit.change = if file.old.is_some() { Change::Modified } else { Change::Added };
    unit.meaning = meaning(Digest::of_parts([b"staged", staged.digest().as_ref()]), Some(staged));
    unit.note = Some("the index holds this, and the working tree something else".to_owned());
    Some(unit)
}

fn file_unit(pair: &FilePair<'_>) -> Unit {
    let file = pair.file;
    let mut unit = blank_unit(pair, UnitKind::File, file.path.file_name().to_string(), 0);
    unit.change = match (&file.old, &file.new) {
        (None, Some(_)) => Change::Added,
        (Some(_), None) => Change::Removed,
        _ => Change::Modified,
    };
    unit.note = join_notes(&file.note, &pair.unparsed);
    unit
}
