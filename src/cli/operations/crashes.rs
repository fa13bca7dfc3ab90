//! `klaub crashes`.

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
    pub fn run(self, dirs: &Dirs) -> Result<String> {
        let reports = reports(dirs);
        match self {
            Self::List | Self::Show { id: None } if reports.is_empty() => {
                Ok("There are no crash reports.".to_owned())
            }
            Self::List => Ok(reports.iter().map(summary).collect()),
            Self::Show { id } => {
                let wanted = |report: &&Report| id.as_ref().is_none_or(|id| *id == report.id);
                let report = reports.iter().find(wanted).ok_or_else(|| {
                    Error::new(format!("no crash report \"{}\"", id.as_deref().unwrap_or_default()))
                        .hint("`klaub crashes list` shows the ids")
                })?;
                let text =
                    report.text().context(|| format!("cannot read {}", report.path.display()))?;
                Ok(format!(
                    "{text}\nRead this before you share it: the message may quote your data."
                ))
            }
        }
    }
}

fn summary(report: &Report) -> String {
    let text = report.text().unwrap_or_default();
    let field = |name| text.lines().find_map(|line| line.strip_prefix(name)).unwrap_or("?");
    format!("{}  {}  {}\n", report.id, field("command: "), field("place: "))
}
