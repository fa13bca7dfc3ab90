//! `klaub crashes`.

use super::output;
use crate::domain::error::{Context, Error, Result};
use crate::system::crash::{Report, reports};
use crate::system::dirs::Dirs;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the reports, the newest first
    List,
    /// Print a report
    Show {
        /// The report's id; the newest by default
        id: Option<String>,
    },
}

impl Command {
    pub fn run(self) -> Result<()> {
        let reports = reports(&Dirs::of_user()?);
        match (self, reports.first()) {
            (Self::Show { id: Some(id) }, _) => {
                show(reports.iter().find(|report| report.id == id).ok_or_else(|| {
                    Error::new(format!("no crash report \"{id}\""))
                        .hint("`klaub crashes list` shows the ids")
                })?)
            }
            (_, None) => output::print("There are no crash reports."),
            (Self::Show { id: None }, Some(newest)) => show(newest),
            (Self::List, Some(_)) => {
                output::print(&reports.iter().map(summary).collect::<String>())
            }
        }
    }
}

fn show(report: &Report) -> Result<()> {
    let text = report.text().context(|| format!("cannot read {}", report.path.display()))?;
    output::print(&format!(
        "{text}\nRead this before you share it: the message may quote your data."
    ))
}

fn summary(report: &Report) -> String {
    let text = report.text().unwrap_or_default();
    let field = |name| text.lines().find_map(|line| line.strip_prefix(name)).unwrap_or("?");
    format!("{}  {}  {}\n", report.id, field("command: "), field("place: "))
}
