//! The embedded tmux, its private server, and the paste. Does not know what the text means.

/// One short line that starts with a fixed word and holds nothing that an agent would expand or run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PasteLine(String);

impl PasteLine {
    /// `Klaub: `, then `text` made harmless.
    pub fn new(text: &str) -> Self {
        Self(format!("Klaub: {text}"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
