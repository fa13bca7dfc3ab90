//! Names a unit's change when it is one small edit, so that repeats of it can be folded.

use bstr::ByteSlice;
use itertools::Itertools;

use crate::analysis::words::{is_word, is_word_byte};
use crate::domain::unit::{Change, Unit, UnitKind, UnitVersion};

/// Beyond these, a change takes more than a glance.
const LONGEST_EDIT: usize = 64;
const MOST_LINES: usize = 64;
/// Parts of the words in code that is there to keep something from going wrong.
const SAFEGUARDS: &str =
    "atomic auth await check csrf escape guard lock login permi require sanit transact valid verif";

/// All that happened to a unit: `old` became `new`, once or several times.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Edit {
    old: Vec<u8>,
    new: Vec<u8>,
}

impl Edit {
    pub fn of(unit: &Unit) -> Option<Self> {
        let is_edit = match unit.change {
            Change::Modified | Change::Signature | Change::Comments => true,
            Change::Added | Change::Removed => {
                matches!(unit.kind, UnitKind::Imports | UnitKind::Statements)
            }
            _ => false,
        };
        if !is_edit || unit.note.is_some() || unit.added().len() + unit.removed().len() > MOST_LINES
        {
            return None;
        }
        let (old, new) = match (&unit.old, &unit.new) {
            (Some(old), Some(new)) if old.changed.len() == new.changed.len() => replaced(old, new)?,
            (_, Some(new)) if unit.removed().is_empty() => (&[][..], sole_line(new)?),
            (Some(old), _) if unit.added().is_empty() => (sole_line(old)?, &[][..]),
            _ => return None,
        };
        let tells = |byte: &u8| {
            is_word_byte(*byte) || unit.change != Change::Comments && byte.is_ascii_graphic()
        };
        let is_visible = old.iter().chain(new).any(tells);
        (is_visible && old.len().max(new.len()) <= LONGEST_EDIT)
            .then(|| Self { old: old.to_vec(), new: new.to_vec() })
    }

    /// One word took the place of another.
    pub fn is_swap(&self) -> bool {
        [&self.old, &self.new]
            .iter()
            .all(|it| !it.is_empty() && it.iter().all(|it| is_word_byte(*it)))
    }

    /// Such a deletion is no less risky for being repeated.
    pub fn drops_a_safeguard(&self) -> bool {
        let old = self.old.to_ascii_lowercase();
        self.new.trim_ascii().is_empty() && SAFEGUARDS.split(' ').any(|it| old.contains_str(it))
    }

    /// `isSvg → namespace`.
    pub fn title(&self) -> String {
        match [&self.old, &self.new].map(|text| text.trim_ascii().to_str_lossy()) {
            [old, new] if old.is_empty() => format!("+ {new}"),
            [old, new] if new.is_empty() => format!("− {old}"),
            [old, new] => format!("{old} → {new}"),
        }
    }
}

/// The one text that all its changed lines have, blank ones aside.
fn sole_line(version: &UnitVersion) -> Option<&[u8]> {
    let lines = version.changed.iter().map(|line| version.excerpt.source.line(*line).trim_ascii());
    lines.filter(|line| !line.is_empty()).all_equal_value().ok()
}

/// The one replacement that turns each old line into the new line in its place.
fn replaced<'a>(old: &'a UnitVersion, new: &'a UnitVersion) -> Option<(&'a [u8], &'a [u8])> {
    let edits = old.changed.iter().zip(&new.changed).map(|(was, is)| {
        let in_place = was.wrapping_sub(old.line) == is.wrapping_sub(new.line);
        let (was, is) = (old.excerpt.source.line(*was), new.excerpt.source.line(*is));
        in_place.then(|| one_word(was, is).unwrap_or_else(|| middle(was, is)))
    });
    edits.into_iter().all_equal_value().ok()?
}

/// Words, and the stretches between them.
fn pieces(line: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    line.chunk_by(|a, b| is_word_byte(*a) && is_word_byte(*b))
}

/// The word that was swapped for another, wherever on the line. A bare value says nothing, so it
/// comes with the word before it: `retries=3`.
fn one_word<'a>(old: &'a [u8], new: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    let swaps = pieces(old).zip_longest(pieces(new)).map(itertools::EitherOrBoth::both);
    let mut swaps = swaps.filter(|swap| swap.is_none_or(|(old, new)| old != new));
    let (was, is) = swaps.all_equal_value().ok()?.filter(|(was, _)| is_word(was))?;
    if !is_value(was) {
        return Some((was, is));
    }
    let at = shared(pieces(old).zip(pieces(new)));
    let lead = pieces(&old[..at]).rev().take_while_inclusive(|piece| !is_word(piece));
    let start = at - lead.map(<[u8]>::len).sum::<usize>();
    Some((&old[start..at + was.len()], &new[start..at + is.len()]))
}

fn is_value(word: &[u8]) -> bool {
    word.first().is_some_and(u8::is_ascii_digit)
        || [b"true".as_slice(), b"false"].iter().any(|it| word.eq_ignore_ascii_case(it))
}

/// How many bytes are the same, up to the first pair of pieces that differ.
fn shared<'a>(pairs: impl Iterator<Item = (&'a [u8], &'a [u8])>) -> usize {
    pairs.take_while(|(old, new)| old == new).map(|(piece, _)| piece.len()).sum()
}

/// What is left of two lines without the start and the end that they share.
fn middle<'a>(old: &'a [u8], new: &'a [u8]) -> (&'a [u8], &'a [u8]) {
    let start = shared(pieces(old).zip(pieces(new)));
    let (old, new) = (&old[start..], &new[start..]);
    let end = shared(pieces(old).rev().zip(pieces(new).rev()));
    (&old[..old.len() - end], &new[..new.len() - end])
}
