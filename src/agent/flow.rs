//! A flow: the agent's tour of its change.

use schemars::JsonSchema;
use serde::Deserialize;

use super::document::{Document, Kind, MAX_ITEMS, Reference, Text, Version};

/// A tour of a change, in the order that the code runs.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Flow {
    pub version: Version,
    /// The `snapshot` that `klaub context` prints.
    pub snapshot: Text,
    /// What the tour is about.
    pub title: Text,
    /// The tour starts at the first step.
    #[schemars(length(min = 1, max = MAX_ITEMS))]
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// A short name that no other step has.
    pub id: Text,
    /// What happens here, in a few words.
    pub title: Text,
    /// What a reviewer should know about this step.
    pub detail: Option<Text>,
    /// The code that does it.
    #[serde(rename = "ref")]
    pub reference: Reference,
    /// The ids of the steps that this one leads to.
    #[serde(default)]
    #[schemars(length(max = MAX_ITEMS))]
    pub next: Vec<Text>,
}

impl Document for Flow {
    const KIND: Kind = Kind::Flow;
}
