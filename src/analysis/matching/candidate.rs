//! A symbol that is looking for its other version, and the keys by which it can be found.

use crate::analysis::sheet::{Part, Spot};
use crate::analysis::words::quick_hash;
use crate::domain::digest::Digest;
use crate::domain::unit::UnitKind;

/// Where a symbol may have come from. Code crosses files within its family of languages, while
/// imports and keys stay in theirs.
#[derive(PartialEq, Eq, Hash)]
pub struct Realm {
    sort: UnitKind,
    family: Option<&'static str>,
    only_file: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub spot: Spot,
    pub part: Part<'a>,
}

impl<'a> Candidate<'a> {
    /// Symbols of different sorts are never partners.
    pub fn sort(self) -> UnitKind {
        match self.part.symbol.kind {
            UnitKind::Method | UnitKind::Test => UnitKind::Function,
            kind => kind,
        }
    }

    pub fn realm(self) -> Realm {
        let family = self.part.sheet.outline.as_ref().and_then(|it| it.language.family());
        let stays = matches!(self.sort(), UnitKind::Imports | UnitKind::Key);
        Realm { sort: self.sort(), family, only_file: stays.then_some(self.spot.file) }
    }

    pub fn name(self) -> &'a str {
        &self.part.symbol.name
    }

    /// The name of the type, module or section that it belongs to.
    pub fn scope(self) -> &'a str {
        let symbol = self.part.symbol;
        match self.part.parent() {
            Some(parent) if self.part.is_run() => &parent.symbol.name,
            _ => symbol.name.strip_suffix(&*symbol.own_name).unwrap_or("").trim_end_matches('.'),
        }
    }

    pub fn full_name(self) -> (UnitKind, &'a str, &'a str) {
        (self.sort(), self.scope(), &self.part.symbol.own_name)
    }

    /// The name of the symbol just above it.
    pub fn predecessor(self) -> Option<&'a str> {
        Some(&self.part.sheet.part(self.part.index.checked_sub(1)?).symbol.name)
    }

    pub fn successor(self) -> Option<&'a str> {
        Some(&self.part.sheet.symbols().get(self.part.index as usize + 1)?.name)
    }

    /// Its code with its members', its own name aside.
    pub fn body(self) -> (Digest, u64) {
        let members = self.part.descendants().map(|member| member.symbol.fingerprint.code);
        (self.part.symbol.fingerprint.nameless, members.fold(0, |all, it| quick_hash((all, it))))
    }

    pub fn tokens(self) -> u32 {
        self.part.symbol.tokens + self.part.descendants().map(|it| it.symbol.tokens).sum::<u32>()
    }
}
