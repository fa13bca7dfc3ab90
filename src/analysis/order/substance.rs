//! Weighs how much there is to get wrong in a unit.

use super::profile::Profile;
use super::reach;
use crate::domain::unit::{Unit, UnitKind};

/// What the first of each thing adds.
const WORD: u32 = 4;
const BRANCH: u32 = 20;
const CONCURRENCY: u32 = 36;
const CALLER: u32 = 3;
const BREACH: u32 = 16;

/// More than these add nothing.
const MOST_WORDS_OF_LOGIC: u32 = 400;
const MOST_WORDS_OF_DATA: u32 = 16;
const MOST_CALLERS: u32 = 16;
const MOST_OF_ANYTHING: u32 = 10_000;

/// What it costs to turn to a unit at all, which keeps a trivial line from coming first.
const LINES_TO_SETTLE_IN: usize = 8;

/// Each thing counts by the square root of how many there are, so that length alone does not
/// outweigh conditions and concurrency.
pub fn substance(unit: &Unit, profile: &Profile) -> u32 {
    let weigh = |count: u32, first: u32| (count.min(MOST_OF_ANYTHING) * first * first).isqrt();
    let is_declaration =
        matches!(unit.kind, UnitKind::Constant | UnitKind::Type | UnitKind::Module);
    let is_data = is_declaration && profile.branches == 0;
    let most_words = if is_data { MOST_WORDS_OF_DATA } else { MOST_WORDS_OF_LOGIC };
    let sum = weigh(profile.words.min(most_words), WORD)
        + weigh(profile.branches, BRANCH)
        + weigh(profile.concurrency, CONCURRENCY)
        + weigh(reach(unit).min(MOST_CALLERS), CALLER)
        + weigh(profile.breach.is_some().into(), BREACH);
    if unit.kind == UnitKind::Type { sum / 2 } else { sum }
}

/// Of two units with the same substance, the one that is read sooner comes first.
pub fn for_its_length(substance: u32, unit: &Unit) -> u32 {
    let lines = (unit.added().len() + unit.removed().len() + LINES_TO_SETTLE_IN) as u128;
    // Divided by the length to the power of three quarters. The shifts keep whole numbers precise,
    // and whole numbers keep the order the same on every machine.
    ((u128::from(substance) << 24) / (lines.pow(3) << 32).isqrt().isqrt()) as u32
}
