//! `klaub review`.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use super::output::{self, Format};
use super::report;
use crate::app::{Request, Workspace};
use crate::domain::error::Result;
use crate::domain::scope::{Ends, ScopeRequest};
use crate::tui::{self, Ending};

/// The exit status of `--wait` when the reviewer left without finishing.
const LEFT: u8 = 3;

#[derive(clap::Args)]
pub struct Args {
    /// One commit, or a range: A..B, or A...B from their merge base
    #[arg(value_name = "COMMIT|A..B|A...B", conflicts_with_all = ["base", "staged", "unstaged"])]
    revisions: Option<String>,
    /// Compare with this commit instead of the base that Klaub would choose
    #[arg(long, value_name = "REV", conflicts_with = "unstaged")]
    base: Option<String>,
    /// Only what is staged
    #[arg(long, conflicts_with = "unstaged")]
    staged: bool,
    /// Only what is not staged
    #[arg(long)]
    unstaged: bool,
    /// Start afresh, and keep the old review
    #[arg(long)]
    new: bool,
    /// Show the agent's task from this Markdown file; `-` is standard input
    #[arg(long, value_name = "FILE")]
    brief: Option<PathBuf>,
    /// Show test results from this JUnit XML file
    #[arg(long, value_name = "FILE")]
    results: Vec<PathBuf>,
    /// Show coverage from this LCOV or Cobertura file
    #[arg(long, value_name = "FILE")]
    coverage: Vec<PathBuf>,
    /// Print the analysis instead, and store nothing. Text is the default off a terminal
    #[arg(long, conflicts_with = "wait")]
    format: Option<Format>,
    /// Open the reader on /dev/tty, then print the feedback. Exits 3 if it was left unfinished
    #[arg(long)]
    wait: bool,
    /// Only these files and directories
    #[arg(last = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let workspace = Workspace::here()?;
        let (format, wait) = (self.format, self.wait);
        let request = self.into_request(&workspace)?;
        match format {
            Some(format) => print_analysis(&workspace, &request, format)?,
            None if wait => return conclude(tui::run(workspace, request, true)?),
            None if std::io::stdout().is_terminal() => drop(tui::run(workspace, request, false)?),
            None => print_analysis(&workspace, &request, Format::Text)?,
        }
        Ok(ExitCode::SUCCESS)
    }

    fn into_request(self, workspace: &Workspace) -> Result<Request> {
        let Self { results, coverage, .. } = self;
        let ends = match (self.revisions, self.base) {
            (Some(revisions), _) => Ends::Revisions(revisions),
            (None, base) if self.staged => Ends::Staged { base },
            (None, Some(base)) => Ends::Since(base),
            (None, None) if self.unstaged => Ends::Unstaged,
            (None, None) => Ends::Automatic,
        };
        let locate = |typed: &PathBuf| workspace.repository.locate(&workspace.directory, typed);
        let paths = self.paths.iter().map(locate).collect::<Result<_>>()?;
        Ok(Request {
            is_repeated: false,
            scope: ScopeRequest { ends, paths },
            fresh: self.new,
            wrap_began: workspace.link().wrap_began(),
            brief: self.brief.map(|typed| workspace.read_brief(&typed)).transpose()?,
            results,
            coverage,
        })
    }
}

fn print_analysis(workspace: &Arc<Workspace>, request: &Request, format: Format) -> Result<()> {
    let report = workspace.report(request)?;
    let faults = workspace.reports(request, &report.examined).faults;
    output::warn(report.damage.iter().chain(&report.examined.warnings).chain(&faults));
    match format {
        Format::Text => output::print(&report::text(&workspace.name(), &report))?,
        Format::Json => output::print_json(&report::json(&report))?,
    }
    report.examined.remember();
    // Freeing a large analysis takes longer than printing it.
    std::mem::forget(report);
    Ok(())
}

/// Tells whoever waited how the review ended.
fn conclude(ending: Ending) -> Result<ExitCode> {
    match ending {
        Ending::Sent(feedback) => output::print(&feedback.text)?,
        Ending::Settled => {
            output::print("The reviewer has read everything, and has no open comments.")?;
        }
        Ending::Left => return Ok(ExitCode::from(LEFT)),
    }
    Ok(ExitCode::SUCCESS)
}
