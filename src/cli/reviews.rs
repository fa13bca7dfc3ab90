//! `klaub reviews`.

use itertools::Itertools;

use super::output::{self, Format};
use crate::app::{StoredReview, Workspace};
use crate::domain::error::Result;
use crate::domain::text::count;
use crate::review::record::{Review, ReviewId};
use crate::review::{Opened, export};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the reviews of this repository, newest first
    List {
        /// How to print them
        #[arg(long, default_value = "text")]
        format: Format,
    },
    /// Print a review with its comments and the agent's replies
    #[command(visible_alias = "export")]
    Show {
        /// Such as r3. The current review by default
        id: Option<ReviewId>,
        /// How to print it
        #[arg(long, default_value = "markdown")]
        format: ExportFormat,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum ExportFormat {
    Markdown,
    Json,
    /// SARIF 2.1.0
    Sarif,
}

impl Command {
    pub fn run(self) -> Result<()> {
        let workspace = Workspace::here()?;
        match self {
            Self::List { format } => list(&workspace, format),
            Self::Show { id, format } => {
                let StoredReview { review, standing, damage } = workspace.stored_review(id)?;
                output::warn(&damage);
                match format {
                    ExportFormat::Markdown => output::print(&export::markdown(&review, &standing)),
                    ExportFormat::Json => output::print_json(&export::json(&review, &standing)),
                    ExportFormat::Sarif => output::print_json(&export::sarif(&standing)),
                }
            }
        }
    }
}

fn list(workspace: &Workspace, format: Format) -> Result<()> {
    let mut reviews = Vec::new();
    for opened in workspace.store.open_all() {
        let opened = opened.unwrap_or_else(|fault| Opened { review: None, damage: Some(fault) });
        output::warn(&opened.damage);
        reviews.extend(opened.review);
    }
    match format {
        Format::Json => output::print_json(&reviews.iter().map(export::summary).collect_vec()),
        Format::Text if reviews.is_empty() => {
            output::print("No reviews yet. `klaub review` starts one.")
        }
        Format::Text => output::print(&reviews.iter().map(row).join("")),
    }
}

fn row(review: &Review) -> String {
    format!(
        "{:<4} {}  {:<9}  {}  round {}, {} marked, {}\n",
        review.id.to_string(),
        output::local_time(review.updated),
        review.status(),
        review.branch().unwrap_or(&review.footing.label),
        review.round(),
        review.marks.len(),
        count(review.open_comments(), "open comment"),
    )
}
