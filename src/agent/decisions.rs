//! Decisions: the choices and assumptions that the agent made.

use schemars::JsonSchema;
use serde::Deserialize;

use super::document::{Document, Kind, MAX_ITEMS, Reference, Text, Version};

/// The choices and assumptions behind a change.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Decisions {
    pub version: Version,
    /// The `snapshot` that `klaub context` prints.
    pub snapshot: Text,
    /// The weightiest first.
    #[schemars(length(max = MAX_ITEMS))]
    pub decisions: Vec<Decision>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    /// A short name that no other decision has.
    pub id: Text,
    /// What had to be decided, in a few words.
    pub title: Text,
    /// What the code does now.
    pub choice: Text,
    /// The reason for that choice.
    pub why: Text,
    /// What could be done instead. The reviewer may pick one.
    #[serde(default)]
    #[schemars(length(max = MAX_ITEMS))]
    pub alternatives: Vec<Text>,
    /// Where the choice shows in the code.
    #[serde(default)]
    #[schemars(length(max = MAX_ITEMS))]
    pub refs: Vec<Reference>,
}

impl Document for Decisions {
    const KIND: Kind = Kind::Decisions;
}
