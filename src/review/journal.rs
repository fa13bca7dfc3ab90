//! The record of everything that Klaub pasted or ran.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::store::Store;
use crate::domain::error::Result;
use crate::domain::secret::mask_secrets;
use crate::system::files::read_json;

/// Older entries are dropped.
const MAX_ENTRIES: usize = 1000;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub deed: Deed,
    /// The pane, or the command line and its directory.
    pub place: String,
    pub began: Timestamp,
    pub consent: Consent,
    pub outcome: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Feedback,
    Question,
    TestRun,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Consent {
    /// The reviewer saw what would happen, and agreed.
    Confirmed,
    /// They had agreed to exactly this before.
    Remembered,
    /// They pressed the key for it, which asks nothing.
    Key,
}

/// A deed under way. Its entry reads "interrupted" until it is finished, so a crash leaves the
/// truth behind.
#[must_use]
pub struct Underway {
    store: Store,
    entry: Entry,
}

impl Store {
    /// Call this first: what cannot be recorded is not done.
    pub fn begin(&self, deed: Deed, place: &str, consent: Consent) -> Result<Underway> {
        let _lock = self.lock()?;
        for old in self.list("journal").iter().rev().skip(MAX_ENTRIES - 1) {
            let _ = std::fs::remove_file(old);
        }
        let place = mask_secrets(place).into_owned();
        let entry =
            Entry { deed, place, began: Timestamp::now(), consent, outcome: "interrupted".into() };
        let underway = Underway { store: self.clone(), entry };
        underway.write().map(|()| underway)
    }

    /// Oldest first.
    pub fn journal(&self) -> Vec<Entry> {
        self.list("journal").iter().filter_map(|path| read_json(path)).collect()
    }
}

impl Underway {
    pub fn finish(mut self, outcome: &str) -> Result<()> {
        self.entry.outcome = mask_secrets(outcome).into_owned();
        self.write()
    }

    fn write(&self) -> Result<()> {
        let path =
            self.store.root().join(format!("journal/{}.json", self.entry.began.as_nanosecond()));
        self.store.write_json(&path, &self.entry)
    }
}
