//! What is wrong with a document, where, and what would be right.

use std::fmt;

use crate::domain::error::nearest;
use crate::domain::text::sanitize_code;

/// Past this many, faults are only counted.
const MAX_LISTED: usize = 2_000;
/// Pairs of characters that all the suggestions for one document may compare.
const SUGGESTION_STEPS: usize = 50_000_000;
const QUOTED_CHARACTERS: usize = 120;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    /// `$.steps[1].ref.symbol`
    pub at: String,
    pub problem: String,
    pub fix: Option<String>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.at, self.problem)?;
        self.fix.iter().try_for_each(|fix| write!(f, "; {fix}"))
    }
}

/// Why a document is not shown.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal {
    /// It describes another snapshot.
    pub stale: bool,
    /// The faults are about its contents, and may quote them.
    pub was_read: bool,
    pub faults: Vec<Fault>,
    /// Faults past the limit of what is listed.
    pub unlisted: usize,
}

impl Refusal {
    pub fn fault_count(&self) -> usize {
        self.faults.len() + self.unlisted
    }

    /// For a file that cannot be read at all.
    pub fn unreadable(problem: String) -> Self {
        let mut faults = Faults::default();
        faults.add(&JsonPath::root(), problem, None);
        Self { was_read: false, ..faults.refusal(false) }
    }
}

#[derive(Debug, Clone)]
pub(super) struct JsonPath(String);

impl JsonPath {
    pub fn root() -> Self {
        Self("$".to_owned())
    }

    pub fn field(&self, name: &str) -> Self {
        let plain = (1..QUOTED_CHARACTERS).contains(&name.len())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        Self(if plain { format!("{self}.{name}") } else { format!("{self}[{}]", quote(name)) })
    }

    pub fn index(&self, index: usize) -> Self {
        Self(format!("{self}[{index}]"))
    }
}

impl fmt::Display for JsonPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Untrusted text, made fit to appear in a message.
pub(super) fn quote(text: &str) -> String {
    let end = text.char_indices().nth(QUOTED_CHARACTERS).map_or(text.len(), |(at, _)| at);
    let ellipsis = if end < text.len() { "…" } else { "" };
    format!("\"{}{ellipsis}\"", sanitize_code(&text.as_bytes()[..end]))
}

pub(super) fn did_you_mean(right: &str) -> String {
    format!("did you mean {}?", quote(right))
}

#[derive(Default)]
pub(super) struct Faults {
    listed: Vec<Fault>,
    unlisted: usize,
    steps_spent: usize,
}

impl Faults {
    pub fn add(&mut self, at: &JsonPath, problem: impl Into<String>, fix: Option<String>) {
        if self.has_room() {
            self.listed.push(Fault { at: at.to_string(), problem: problem.into(), fix });
        } else {
            self.unlisted += 1;
        }
    }

    /// Whether the next fault will be listed, and so is worth a suggestion.
    pub fn has_room(&self) -> bool {
        self.listed.len() < MAX_LISTED
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// The candidate that `typed` is most likely a slip for, while the budget lasts.
    pub fn nearest<'a>(
        &mut self,
        typed: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Option<&'a str> {
        let affordable = candidates.into_iter().take_while(|candidate| {
            self.steps_spent += (typed.len() + 1) * (candidate.len() + 1);
            self.steps_spent <= SUGGESTION_STEPS
        });
        nearest(typed, affordable)
    }

    pub fn refusal(self, stale: bool) -> Refusal {
        Refusal { stale, was_read: true, faults: self.listed, unlisted: self.unlisted }
    }
}
