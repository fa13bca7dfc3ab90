//! Says what happened between the two versions of a symbol.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::partition::Share;
use crate::analysis::file_pair::{FilePair, part_at};
use crate::analysis::sheet::Part;
use crate::analysis::sides::{SIDES, Sides};
use crate::analysis::words::words;
use crate::domain::unit::{Change, Side};
use crate::syntax::outline::Signature;

pub struct Partners<'a> {
    pub pairs: &'a [FilePair<'a>],
    /// The file that the new one is in.
    pub pair: &'a FilePair<'a>,
    pub old: Part<'a>,
    pub new: Part<'a>,
    /// To another file, or out of its order in this one.
    pub has_moved: bool,
}

impl Partners<'_> {
    /// None if nothing happened.
    pub fn change(&self, shares: Sides<Option<&Share>>) -> Option<Change> {
        let (old, new) = (self.old.symbol, self.new.symbol);
        let (was, is) = (&old.fingerprint, &new.fingerprint);
        let (same_code, same_comments) = (was.code == is.code, was.comments == is.comments);
        let same_reach = old.signature.public == new.signature.public;
        let rehoused = was.context != is.context || old.name != new.name;
        let untouched = shares.latest().is_none() && same_code && same_comments && same_reach;
        if untouched && !self.has_moved && (!rehoused || self.parent_shows_why()) {
            return None;
        }
        let unproven = self.old.is_damaged()
            || self.new.is_damaged()
            || SIDES.into_iter().any(|side| shares[side].is_some_and(|it| it.unaccounted));
        let has_new_signature =
            !(same_code && same_reach) && differ(&old.signature, &new.signature);
        Some(if old.own_name != new.own_name {
            Change::Renamed
        } else if has_new_signature && !unproven {
            Change::Signature
        } else if !same_code || unproven {
            Change::Modified
        } else if self.has_moved {
            if self.new.is_run() && self.moved_within_its_file() {
                Change::Modified
            } else {
                Change::Moved
            }
        } else if rehoused || same_comments && is_shuffled(self.old, self.new) {
            Change::Modified
        } else if same_comments {
            Change::Format
        } else {
            Change::Comments
        })
    }

    /// What a comparison of the two does not show.
    pub fn note(&self) -> Option<&'static str> {
        let rehoused = self.old.symbol.fingerprint.context != self.new.symbol.fingerprint.context;
        if rehoused && !self.parent_shows_why() {
            Some("the type or the condition around it changed")
        } else if self.moved_within_its_file() {
            Some("moved within its file")
        } else {
            None
        }
    }

    pub fn moved_within_its_file(&self) -> bool {
        self.has_moved && self.old.sheet.path == self.pair.sheets.old.path
    }

    /// A member that only followed its type is read there, on the line that changed.
    fn parent_shows_why(&self) -> bool {
        let (Some(old), Some(new)) = (self.old.parent(), self.new.parent()) else { return false };
        let partner = self.pair.partner(Side::New, new.index);
        let are_partners = partner.is_some_and(|spot| {
            std::ptr::eq(part_at(self.pairs, Side::Old, spot).symbol, old.symbol)
        });
        let (was, is) = (&old.symbol.fingerprint, &new.symbol.fingerprint);
        are_partners && (was.code != is.code || was.context != is.context)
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
