//! `klaub tests list` and `klaub tests run`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use itertools::Itertools;

use super::output;
use crate::app::test_map::{TestMap, TestedUnit};
use crate::app::test_reports::Reports;
use crate::app::{Request, Workspace};
use crate::domain::error::{Context, Error, Result};
use crate::domain::text::{SafeText, count};
use crate::system::dirs::Dirs;
use crate::system::signals::{self, SIGHUP, SIGINT, SIGTERM};
use crate::testing::approval::{Approvals, Confirmed};
use crate::testing::command::TestCommand;
use crate::testing::links::{LinkedTest, Verdicts};
use crate::testing::report::Case;
use crate::testing::run::Outcome;
use crate::testing::supervisor;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List each changed unit with the tests that reach it
    List {
        /// JUnit XML results to show beside the tests
        #[arg(long, value_name = "FILE")]
        results: Vec<PathBuf>,
        /// LCOV or Cobertura coverage, to list the added lines that did not run
        #[arg(long, value_name = "FILE")]
        coverage: Vec<PathBuf>,
    },
    /// Run the configured test command, once you have confirmed it
    Run {
        /// Only the tests that are linked to the change
        #[arg(long)]
        linked: bool,
    },
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::List { results, coverage } => {
                list(&Request { results, coverage, ..Request::default() })
            }
            Self::Run { linked } => run(linked),
        }
    }
}

pub fn supervise(words: &[String]) -> Result<ExitCode> {
    supervisor::supervise(&Approvals::new(&Dirs::of_user()?.state), words).map(ExitCode::from)
}

fn list(request: &Request) -> Result<()> {
    let workspace = Workspace::here()?;
    let examined = workspace.examine_open_scope()?;
    let reports = workspace.reports(request, &examined);
    if let Some(fault) = reports.faults.first() {
        return Err(fault.clone());
    }
    output::warn(&reports.warnings);
    output::print(&listing(&examined.test_map(), &reports).join("\n"))
}

fn listing(map: &TestMap, reports: &Reports) -> Vec<String> {
    let verdicts = Verdicts::new(&reports.cases);
    let mut lines: Vec<_> =
        map.units.iter().flat_map(|it| describe(it, &verdicts, reports)).collect();
    if map.units.is_empty() {
        lines.push("No function, type or test has changed.".to_owned());
    }
    if map.untraced > 0 {
        lines.push(format!("Not looked at: {}", count(map.untraced, "more unit")));
    }
    if !reports.cases.is_empty() {
        lines.push(format!("\nResults: {}", reports.tally()));
    }
    lines.extend(reports.failures().map(describe_failure));
    lines
}

fn describe(tested: &TestedUnit, verdicts: &Verdicts<'_>, reports: &Reports) -> Vec<String> {
    let unit = &tested.unit;
    let mut lines = vec![format!("{}  {}:{}", unit.name, unit.path, unit.line())];
    for test @ LinkedTest { place, how } in &tested.tests {
        let case = verdicts.of(&place.path, &place.symbol);
        let verdict = case.map(|it| format!(": {}", it.verdict.word())).unwrap_or_default();
        lines.push(format!("  {}  {}:{}  {how}{verdict}", test.name(), place.path, place.line));
    }
    if !tested.is_reached() {
        lines.push(format!("  {}", tested.summary()));
    }
    let uncovered = reports.measured(unit, false);
    if !uncovered.is_empty() {
        lines.push(format!("  added lines that did not run: {}", uncovered.iter().join(", ")));
    }
    lines
}

fn describe_failure(case: &Case) -> String {
    let file = case.path.as_ref().map_or_else(|| case.group.clone(), ToString::to_string);
    let line = case.line.map(|line| format!(":{line}")).unwrap_or_default();
    let message = case.message.lines().next().unwrap_or_default();
    format!("  {}  {file}{line}  {message}", case.name)
}

fn run(linked: bool) -> Result<()> {
    let workspace = Workspace::here()?;
    let examined = workspace.examine_open_scope()?;
    output::warn(&examined.warnings);
    let map = linked.then(|| examined.test_map());
    output::warn(map.as_ref().and_then(TestMap::caveat).as_slice());
    let only = map.as_ref().map(TestMap::places);
    let command = TestCommand::new(&examined.config.tests, workspace.jail.root(), only.as_deref())?;
    let command = workspace.approvals().recall(command).or_else(|it| confirm(it, &workspace))?;
    let cancel = signals::flag(&[SIGINT, SIGTERM, SIGHUP])?;
    let print = |lines: Vec<SafeText>| {
        let _ = output::print(&lines.iter().map(|it| format!("{it}\n")).join(""));
    };
    match workspace.run_tests(&command, &cancel, print)? {
        Outcome::Passed => Ok(()),
        outcome => Err(Error::new(format!("the test run {outcome}"))),
    }
}

/// Only a person at a terminal can confirm, so no flag stands in for this.
fn confirm(command: TestCommand, workspace: &Workspace) -> Result<Confirmed<TestCommand>> {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Err(Error::new(format!("the test command has not been confirmed: {command}"))
            .hint("run this once at a terminal, and Klaub remembers your answer"));
    }
    let terms =
        command.terms().iter().map(|(label, text)| format!("  {label:<11}{text}\n")).join("");
    let mut answer = String::new();
    write!(io::stderr(), "{}\n{terms}Run it? [y/N] ", TestCommand::CAUTION)
        .and_then(|()| io::stdin().read_line(&mut answer))
        .context(|| "cannot ask for confirmation")?;
    match answer.trim().to_lowercase().as_str() {
        "y" | "yes" => workspace.approvals().grant(command),
        _ => Err(Error::new("the tests were not run")),
    }
}
