//! The one error type: what went wrong, and what to do next.

use std::fmt;

/// A slip leaves at least this share of a word as it should be.
const LEAST_LIKENESS: f64 = 0.5;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    pub message: String,
    pub hint: Option<String>,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None }
    }

    #[must_use]
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

/// The cause and the hint on one line, for a status bar or a note.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "; {hint}"))
    }
}

impl std::error::Error for Error {}

/// Says what was being attempted when a library call failed.
pub trait Context<T> {
    fn context<M: fmt::Display>(self, attempt: impl FnOnce() -> M) -> Result<T>;
}

impl<T, E: fmt::Display> Context<T> for Result<T, E> {
    fn context<M: fmt::Display>(self, attempt: impl FnOnce() -> M) -> Result<T> {
        self.map_err(|cause| Error::new(format!("{}: {cause}", attempt())))
    }
}

/// Adds the next step to a failure.
pub trait Hint {
    #[must_use]
    fn hint(self, hint: impl Into<String>) -> Self;
}

impl<T> Hint for Result<T> {
    fn hint(self, hint: impl Into<String>) -> Self {
        self.map_err(|error| error.hint(hint))
    }
}

/// The candidate that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    candidates
        .into_iter()
        .map(|it| (strsim::normalized_damerau_levenshtein(&typed, &it.to_lowercase()), it))
        .filter(|(likeness, _)| *likeness >= LEAST_LIKENESS)
        .max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)))
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_suggests_its_neighbour_and_a_stranger_nothing() {
        assert_eq!(nearest("mian", ["topic", "main"]), Some("main"));
        assert_eq!(nearest("release", ["topic", "main"]), None);
    }
}
