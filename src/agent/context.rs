//! The change as an agent needs it to write a document: the snapshot id, and the units.

use std::borrow::Cow;
use std::sync::Arc;

use serde::Serialize;

use crate::domain::digest::Digest;
use crate::domain::path::RepoPath;
use crate::domain::secret::mask_secrets;
use crate::domain::snapshot::Snapshot;
use crate::domain::unit::{Change, Priority, Unit, UnitKind};

/// Enough to find the way in, without filling the agent's context.
const CALLERS_LISTED: usize = 8;

#[derive(Serialize)]
pub struct Context<'a> {
    version: u32,
    snapshot: Digest,
    scope: String,
    /// In reading order.
    units: Vec<ContextUnit<'a>>,
}

#[derive(Serialize)]
struct ContextUnit<'a> {
    name: Cow<'a, str>,
    path: &'a RepoPath,
    line: u32,
    kind: UnitKind,
    change: Change,
    priority: Priority,
    /// Ready to be copied into a document. Null for what is gone or has no text.
    #[serde(rename = "ref")]
    reference: Option<Pointer<'a>>,
    /// Sure ones, outside tests.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    callers: Vec<Pointer<'a>>,
}

#[derive(Serialize)]
struct Pointer<'a> {
    path: &'a RepoPath,
    #[serde(skip_serializing_if = "str::is_empty")]
    symbol: &'a str,
    line: u32,
}

impl<'a> Pointer<'a> {
    /// A name that holds a secret is left out, and the line stands for it.
    fn new(path: &'a RepoPath, symbol: &'a str, line: u32) -> Self {
        Self { path, symbol: if mask_secrets(symbol) == symbol { symbol } else { "" }, line }
    }
}

impl<'a> Context<'a> {
    pub fn new(snapshot: &'a Snapshot, units: &'a [Arc<Unit>]) -> Self {
        let units = units.iter().map(|unit| ContextUnit::new(unit)).collect();
        Self { version: 1, snapshot: snapshot.id, scope: snapshot.scope.to_string(), units }
    }
}

impl<'a> ContextUnit<'a> {
    fn new(unit: &'a Unit) -> Self {
        let new = unit.new.as_ref().filter(|_| unit.kind != UnitKind::Staged);
        let reference = new.filter(|new| new.excerpt.contains(new.line)).map(|new| {
            Pointer::new(&unit.path, if unit.kind.is_named() { &unit.name } else { "" }, new.line)
        });
        let callers = unit.sure_callers().filter(|call| !call.in_test).take(CALLERS_LISTED);
        let callers = callers.map(|call| &call.place);
        let callers = callers.map(|place| Pointer::new(&place.path, &place.symbol, place.line));
        Self {
            name: mask_secrets(&unit.name),
            path: &unit.path,
            line: unit.line(),
            kind: unit.kind,
            change: unit.change,
            priority: unit.priority,
            reference,
            callers: callers.collect(),
        }
    }
}
