//! The Markdown file that tells the agent what the reviewer wants.

use std::path::PathBuf;

use itertools::Itertools;

use super::markdown::{quotation, section};
use super::record::{Anchor, CommentId, Review};
use super::thread::Thread;
use crate::domain::text::count;

const HOW_TO_REPLY: &str = "\
## How to reply

Deal with each comment, and change nothing that no comment asks for.
Line numbers are those of the files when this was written.
Then answer each comment by its id, also if you disagree:

    klaub reply ID \"what you did, or why not\"

To draw the reviewer's eye to something else:

    klaub note PATH:LINE \"what they should know\"

Only the reviewer resolves a comment.
";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Feedback {
    pub round: usize,
    /// Relative to `.klaub/`.
    pub file: PathBuf,
    pub text: String,
    /// The comments and answers that it holds.
    pub comments: Vec<CommentId>,
    /// "3 comments, 1 answer"
    pub summary: String,
    /// It says what the last round's said, so sending it again ends no round.
    pub is_repeat: bool,
}

impl Feedback {
    /// What is open now, or None if nothing is. `unmet` are the unticked criteria of the brief.
    pub fn compose(review: &Review, threads: &[Thread], unmet: &[String]) -> Option<Self> {
        let open = threads.iter().filter(|thread| thread.comment.is_outstanding());
        let (answers, comments): (Vec<_>, Vec<_>) = open
            .sorted_by_key(|thread| (&thread.place.path, thread.lines()))
            .partition(|thread| matches!(thread.comment.anchor, Anchor::Decision { .. }));
        let sections = |threads: &[&Thread]| threads.iter().map(|thread| section(thread)).join("");
        let criteria = unmet.iter().map(|criterion| quotation("Not yet met:", criterion)).join("");
        let parts = [
            ("Comments", count(comments.len(), "comment"), sections(&comments)),
            ("Answers to your decisions", count(answers.len(), "answer"), sections(&answers)),
            ("From the brief", count(unmet.len(), "open point"), criteria),
        ];
        let parts = parts.iter().filter(|(.., body)| !body.is_empty()).collect_vec();
        if parts.is_empty() {
            return None;
        }
        let summary = parts.iter().map(|(_, amount, _)| amount).join(", ");
        let body = parts.iter().map(|(title, _, body)| format!("## {title}\n\n{body}")).join("");
        let text = |round| {
            format!("# Review {}, round {round}: {summary}\n\n{body}{HOW_TO_REPLY}", review.id)
        };
        let is_repeat =
            review.rounds.last().is_some_and(|last| last.feedback == text(review.rounds.len()));
        let round = review.round() - usize::from(is_repeat);
        Some(Self {
            round,
            file: format!("feedback/{}-{round}.md", review.id).into(),
            text: text(round),
            comments: comments.iter().chain(&answers).map(|it| it.comment.id.clone()).collect(),
            summary,
            is_repeat,
        })
    }
}
