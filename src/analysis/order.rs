//! Puts units in the order to read them.

use rustc_hash::FxHashMap;

use super::units::Origin;
use crate::domain::unit::{Change, Unit, UnitId};

#[derive(Debug, Clone, Default)]
pub struct Profiles(FxHashMap<UnitId, usize>);

impl Profiles {
    pub(super) fn of(units: &[Unit], origins: &[Origin<'_>]) -> Self {
        Self(units.iter().zip(origins).map(|(unit, it)| (unit.id, it.pair.role as usize)).collect())
    }
}

pub fn rank(units: &mut [Unit], profiles: &Profiles) {
    units.sort_by_key(|unit| (unit.change == Change::Format, profiles.0.get(&unit.id).copied()));
}
