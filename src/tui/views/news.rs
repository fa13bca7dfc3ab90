//! Tells which comments the agent has written in since the last feedback.

use crate::review::record::{Author, Comment};
use crate::review::thread::Thread;
use crate::tui::context::Context;

pub fn threads(cx: &Context) -> impl Iterator<Item = &Thread> {
    cx.session.threads().iter().filter(|thread| has_news(&thread.comment, cx))
}

/// Whether it is open, and the agent has answered or written it in this round.
pub fn has_news(comment: &Comment, cx: &Context) -> bool {
    let last_sent = cx.session.review().rounds.last().map(|round| round.ended);
    let noted = (comment.author == Author::Agent).then_some(comment.written);
    let latest = comment.replies.last().map(|reply| reply.written).or(noted);
    !comment.resolved && latest > last_sent
}

/// How many times the agent has spoken in a comment.
pub fn messages_in(comment: &Comment) -> usize {
    comment.replies.len() + usize::from(comment.author == Author::Agent)
}
