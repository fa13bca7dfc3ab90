//! Writes comments as Markdown in which neither quoted code nor anyone's words can become structure.

use std::fmt::Write;

use itertools::Itertools;

use super::anchor::{MAX_QUOTED_LINES, quote};
use super::record::{Anchor, Author, CodeAnchor};
use super::thread::{Fate, Thread};
use crate::domain::diff::Excerpt;
use crate::domain::secret::mask_secrets;
use crate::domain::text::{count, quotable_code};
use crate::domain::unit::Side;

/// A section for one comment: where it is, the code, the words and the replies.
pub fn section(thread: &Thread) -> String {
    let comment = &thread.comment;
    let mut text = format!("### {} · {}", comment.id, whereabouts(thread));
    text += if comment.resolved { " · resolved\n\n" } else { "\n\n" };
    match &comment.anchor {
        Anchor::Code(code) => text += &code_of(thread, code),
        Anchor::Decision { choice, .. } => text += &quotation("The agent chose:", choice),
        Anchor::Review | Anchor::File(_) => {}
    }
    let speaker =
        if comment.author == Author::Agent { "The agent noted:" } else { "The reviewer wrote:" };
    text += &quotation(speaker, &comment.text);
    text.extend(comment.replies.iter().map(|reply| quotation("The agent replied:", &reply.text)));
    text
}

fn whereabouts(thread: &Thread) -> String {
    if let Anchor::Decision { id, title, .. } = &thread.comment.anchor {
        return format!("decision {}: {}", span(id), span(title));
    }
    let Some(path) = &thread.place.path else { return "the whole change".into() };
    let Some(code) = thread.code() else {
        return format!("{}, the whole file", span(&path.to_string()));
    };
    let symbol = thread.place.symbol.iter().map(|name| format!(" in {}", span(name))).join("");
    let now = thread.place.replacement.as_ref().and_then(|it| it.ranges.first().copied());
    let at =
        |lines: Option<_>| span(&lines.map_or(path.to_string(), |lines| format!("{path}:{lines}")));
    match (code.side, thread.lines()) {
        (Side::New, Some(lines)) => format!("{}{symbol}", at(Some(lines))),
        (Side::New, None) => format!("{}{symbol}, outdated", at(now)),
        (Side::Old, lines) => {
            format!("{}{symbol}, removed code (was line {})", at(now), lines.unwrap_or(code.lines))
        }
    }
}

fn code_of(thread: &Thread, code: &CodeAnchor) -> String {
    let place = &thread.place;
    let is_word = |it: &&str| it.chars().all(|c| c.is_ascii_alphanumeric());
    let language = code.path.extension().filter(is_word).unwrap_or("");
    let then = || fence(language, &code.code, code.lines.count() as usize);
    let now = |it: &Excerpt| fence(language, &quote(&it.source, it.lines()), it.lines().count());
    let replacement = place.replacement.as_ref().map(now);
    match (code.side, &place.now) {
        (Side::Old, _) => match replacement {
            Some(replacement) => {
                format!("Removed:\n\n{}In its place now:\n\n{replacement}", then())
            }
            None => format!("Removed, with nothing in its place:\n\n{}", then()),
        },
        (Side::New, Some(lines)) if place.fate == Fate::Edited => {
            format!("When the comment was written:\n\n{}Now:\n\n{}", then(), now(lines))
        }
        (Side::New, Some(_)) => then(),
        (Side::New, None) => {
            let replacement = replacement.map(|it| format!("In its place now:\n\n{it}"));
            format!("This code is gone:\n\n{}{}", then(), replacement.unwrap_or_default())
        }
    }
}

fn fence(language: &str, lines: &[String], in_all: usize) -> String {
    let code = mask_secrets(&lines.join("\n")).into_owned();
    let fence = "`".repeat(longest_backticks(&code).max(2) + 1);
    let mut text = format!("{fence}{language}\n{code}\n{fence}\n\n");
    if in_all > MAX_QUOTED_LINES {
        let _ = write!(text, "({} not shown)\n\n", count(in_all - MAX_QUOTED_LINES, "more line"));
    }
    text
}

/// Whatever the words open, such as a fence or a list, ends with the block quote.
pub fn quotation(introduction: &str, words: &str) -> String {
    let words = mask_secrets(words);
    let lines = words.lines().map(|line| format!("> {}", quotable_code(line.as_bytes())));
    format!("{introduction}\n\n{}\n\n", lines.format("\n"))
}

/// Inline code.
pub fn span(text: &str) -> String {
    let text = quotable_code(mask_secrets(text).as_bytes());
    let ticks = "`".repeat(longest_backticks(&text) + 1);
    let padding = if text.contains('`') { " " } else { "" };
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
