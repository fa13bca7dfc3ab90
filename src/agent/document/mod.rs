//! Validates the agent's documents. A [`Valid`] one can be had in no other way.

mod faults;
mod ids;
mod json;
mod reference;
mod shape;
#[cfg(test)]
pub(super) mod tests;

use std::collections::HashMap;
use std::sync::Arc;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::faults::{Fault, Refusal};
use self::faults::{Faults, JsonPath};
pub use self::reference::{Reference, Target};
use crate::analysis::Project;
use crate::domain::digest::Digest;
use crate::domain::text::{SafeText, sanitize_terminal_text};
use crate::domain::unit::Unit;

pub const MAX_BYTES: u64 = 1 << 20;
/// In any one list.
pub const MAX_ITEMS: usize = 500;
/// In any one field.
pub const MAX_CHARACTERS: usize = 4_000;
pub const MAX_DEPTH: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Flow,
    Decisions,
}

impl Kind {
    /// Its subcommand.
    pub fn name(self) -> &'static str {
        match self {
            Self::Flow => "flow",
            Self::Decisions => "decisions",
        }
    }

    /// Its file in the agent's folder.
    pub fn file_name(self) -> String {
        format!("{}.json", self.name())
    }

    /// The field that lists its items.
    fn items(self) -> &'static str {
        match self {
            Self::Flow => "steps",
            Self::Decisions => "decisions",
        }
    }
}

pub trait Document: DeserializeOwned + JsonSchema {
    const KIND: Kind;
}

/// The version of this format.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
pub struct Version(#[schemars(range(min = 1, max = 1))] pub u8);

// One line in the agent's words. A doc comment would be repeated all over the schema.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
pub struct Text(#[schemars(length(min = 1, max = MAX_CHARACTERS))] String);

impl Text {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn safe(&self) -> SafeText {
        sanitize_terminal_text(&self.0)
    }
}

/// The change that a document has to describe.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub snapshot: Digest,
    pub units: &'a [Arc<Unit>],
    pub project: &'a dyn Project,
}

/// A document without a fault, and the code that each of its references leads to.
#[derive(Debug, Clone)]
pub struct Valid<D> {
    document: D,
    targets: HashMap<Reference, Target>,
}

impl<D> Valid<D> {
    /// Never `None` for one of this document's own references.
    pub fn target(&self, reference: &Reference) -> Option<&Target> {
        self.targets.get(reference)
    }
}

impl<D> std::ops::Deref for Valid<D> {
    type Target = D;

    fn deref(&self) -> &D {
        &self.document
    }
}

/// The JSON Schema of `D`, which is also what [`validate`] checks a document's shape against.
pub fn schema<D: Document>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<D>().to_value()
}

/// Finds every fault in one pass, so that an agent can repair them all in one try.
pub fn validate<D: Document>(bytes: &[u8], subject: Subject<'_>) -> Result<Valid<D>, Refusal> {
    let mut faults = Faults::default();
    let Some(json) = json::parse(bytes, &mut faults) else { return Err(faults.refusal(false)) };
    let stale = check_snapshot(&json, subject.snapshot, &mut faults);
    shape::check(&json, &schema::<D>(), &JsonPath::root(), &mut faults);
    let items = elements(&json[D::KIND.items()], JsonPath::root().field(D::KIND.items()));
    let items: Vec<_> = items.collect();
    ids::check(&items, &mut faults);
    let targets = reference::resolve_all(&items, subject, &mut faults);
    match D::deserialize(&json) {
        Ok(document) if faults.is_empty() => return Ok(Valid { document, targets }),
        Err(error) if faults.is_empty() => faults.add(&JsonPath::root(), error.to_string(), None),
        _ => {}
    }
    Err(faults.refusal(stale))
}

/// Whether the document describes another snapshot.
fn check_snapshot(json: &Value, current: Digest, faults: &mut Faults) -> bool {
    let stale = json["snapshot"].as_str().is_some_and(|id| id != current.to_string());
    if stale {
        let fix = format!("bring it in line with `klaub context`, then write \"{current}\"");
        let problem = "the document describes another snapshot of the code";
        faults.add(&JsonPath::root().field("snapshot"), problem, Some(fix));
    }
    stale
}

/// The elements of a list that are within the limit. Anything else has none.
fn elements(list: &Value, at: JsonPath) -> impl Iterator<Item = (JsonPath, &Value)> {
    let within_limit = list.as_array().into_iter().flatten().take(MAX_ITEMS);
    within_limit.enumerate().map(move |(index, element)| (at.index(index), element))
}
