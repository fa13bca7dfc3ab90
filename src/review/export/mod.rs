//! A review for other people and other programs: Markdown, JSON and SARIF. Secrets are masked.

mod json;
mod sarif;

use itertools::Itertools;

pub use self::json::{CommentJson, json, summary};
pub use self::sarif::sarif;
use super::markdown::{section, span};
use super::record::Review;
use super::standing::Standing;
use crate::domain::text::count;

pub fn markdown(review: &Review, standing: &Standing) -> String {
    let facts = [
        span(&review.footing.label),
        review.status().to_owned(),
        format!("round {}", review.round()),
        format!("{} marked", count(review.marks.len(), "unit")),
        format!("{}, {} open", count(review.comments.len(), "comment"), review.open_comments()),
    ];
    let comments = standing.threads.iter().map(section).join("");
    format!("# Review {}\n\n{}\n\n{comments}", review.id, facts.join(" · ")).trim_end().to_owned()
}
