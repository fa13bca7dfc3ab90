//! Reviews and comments as JSON. `docs/formats.md` describes each field.

use std::borrow::Cow;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use crate::domain::path::RepoPath;
use crate::domain::secret::mask_secrets;
use crate::domain::unit::Side;
use crate::review::record::{Anchor, Author, CommentId, Review};
use crate::review::standing::Standing;
use crate::review::thread::{Fate, Thread};

/// A comment, as every JSON output has it.
#[derive(Serialize)]
pub struct CommentJson<'a> {
    id: &'a CommentId,
    text: Cow<'a, str>,
    path: Option<&'a RepoPath>,
    line: Option<u32>,
    end_line: Option<u32>,
    state: &'static str,
    author: Author,
    side: Option<Side>,
    symbol: Option<Cow<'a, str>>,
    code: Option<String>,
    fate: Option<Fate>,
    decision: Option<Cow<'a, str>>,
    round: usize,
    replies: Vec<Value>,
}

impl<'a> From<&'a Thread> for CommentJson<'a> {
    fn from(thread: &'a Thread) -> Self {
        let Thread { comment, place } = thread;
        let reply = |text| json!({ "author": Author::Agent, "text": mask_secrets(text) });
        Self {
            id: &comment.id,
            text: mask_secrets(&comment.text),
            path: place.path.as_ref(),
            line: thread.lines().map(|lines| lines.first),
            end_line: thread.lines().map(|lines| lines.last),
            state: if comment.resolved { "resolved" } else { "open" },
            author: comment.author,
            side: thread.code().map(|code| code.side),
            symbol: place.symbol.as_deref().map(mask_secrets),
            code: thread.code().map(|code| mask_secrets(&code.code.join("\n")).into_owned()),
            fate: thread.code().map(|_| place.fate),
            decision: match &comment.anchor {
                Anchor::Decision { id, .. } => Some(mask_secrets(id)),
                _ => None,
            },
            round: comment.round,
            replies: comment.replies.iter().map(|it| reply(&it.text)).collect(),
        }
    }
}

/// What `klaub reviews list` says of a review.
pub fn summary(review: &Review) -> Value {
    json!({
        "id": review.id.to_string(),
        "state": review.status(),
        "branch": review.branch(),
        "scope": review.footing.label,
        "base": review.footing.base,
        "round": review.round(),
        "updated": review.updated,
        "marked": review.marks.len(),
        "open_comments": review.open_comments(),
    })
}

pub fn json(review: &Review, standing: &Standing) -> Value {
    let comments = standing.threads.iter().map(CommentJson::from).collect_vec();
    let marks = review.marks.values().map(|mark| (&mark.path, &mark.name)).sorted();
    let marks =
        marks.map(|(path, name)| json!({ "path": path, "name": mask_secrets(name) })).collect_vec();
    json!({ "version": 1, "review": summary(review), "marks": marks, "comments": comments })
}
