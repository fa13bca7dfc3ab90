//! `klaub context`, `flow` and `decisions`: what an agent needs to write its documents.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::output;
use crate::agent::context::Context;
use crate::agent::decisions::Decisions;
use crate::agent::document::{self, Document, Valid};
use crate::agent::flow::Flow;
use crate::agent::folder::Folder;
use crate::agent::skills;
use crate::agent::tour::Tour;
use crate::app::documents::Found;
use crate::app::{Examined, Workspace};
use crate::domain::error::{Error, Result};
use crate::domain::text::count;

/// Of the units that a flow leaves out, the weightiest so many are named.
const OMISSIONS_NAMED: usize = 20;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the document's JSON Schema
    Schema,
    /// Check the document against the code, and list every fault
    Validate {
        /// The document, or `-` for standard input [default: the one in .klaub/]
        file: Option<PathBuf>,
    },
    /// Print how to write the document, for an agent that has no skills
    Prompt,
}

type Summarise<D> = fn(&Valid<D>, &Examined) -> String;

impl Command {
    pub fn run<D: Document>(self, summarise: Summarise<D>) -> Result<()> {
        match self {
            Self::Schema => output::print_json(&document::schema::<D>()),
            Self::Prompt => output::print(skills::prompt(D::KIND)),
            Self::Validate { file } => validate(file.as_deref(), summarise),
        }
    }
}

pub fn context() -> Result<()> {
    let examined = Workspace::here()?.examine_open_scope()?;
    output::print_json(&Context::new(&examined.snapshot, &examined.units))
}

fn validate<D: Document>(file: Option<&Path>, summarise: Summarise<D>) -> Result<()> {
    let workspace = Workspace::here()?;
    let examined = workspace.examine_open_scope()?;
    let usual = Folder::path(D::KIND.file_name());
    let (name, kind) = (file.unwrap_or(&usual).display(), D::KIND.name());
    let is_outside = file.is_some_and(|file| workspace.is_outside(file));
    match workspace.document::<D>(file, &examined) {
        Found::Accepted(_) if is_outside => output::print(&format!("{name} is valid")),
        Found::Refused(refusal) if is_outside && refusal.was_read => {
            let faults = count(refusal.fault_count(), "fault");
            Err(Error::new(format!(
                "{name} has {faults}, and a file outside the worktree is not quoted"
            ))
            .hint(format!("`klaub {kind} validate - < FILE` lists them")))
        }
        Found::Accepted(valid) => {
            output::print(&format!("{name} is valid: {}", summarise(&valid, &examined)))
        }
        Found::Nothing => {
            Err(Error::new(format!("there is no {name} at the top of the repository"))
                .hint(format!("`klaub {kind} prompt` says how to write it")))
        }
        Found::Refused(refusal) => {
            output::print(&refusal.faults.iter().join("\n"))?;
            let faults = count(refusal.fault_count(), "fault");
            Err(Error::new(format!("{name} has {faults}")).hint(format!(
                "repair it and validate again; `klaub {kind} schema` describes each field"
            )))
        }
    }
}

pub fn summarise_decisions(document: &Valid<Decisions>, _: &Examined) -> String {
    count(document.decisions.len(), "decision")
}

/// Also says what the reviewer will be told about the flow.
pub fn summarise_flow(flow: &Valid<Flow>, examined: &Examined) -> String {
    let tour = Tour::of_flow(flow, examined.subject());
    let unconfirmed = tour.unconfirmed().into_iter();
    let unconfirmed =
        unconfirmed.map(|(from, to)| format!("no call confirms: {} → {}", from.title, to.title));
    let omitted = tour.omitted(&examined.units);
    let omitted = omitted.iter().filter(|unit| unit.group.is_none() && !unit.in_tests);
    let omitted = omitted
        .take(OMISSIONS_NAMED)
        .map(|it| format!("left out: {} at {}:{}", it.name, it.path, it.line()));
    [count(flow.steps.len(), "step")].into_iter().chain(unconfirmed).chain(omitted).join("\n")
}
