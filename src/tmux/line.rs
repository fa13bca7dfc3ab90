//! The only kind of text that is ever pasted to an agent.

use crate::domain::secret::mask_secrets;
use crate::domain::text::{is_invisible, sanitize_terminal_text};

/// In characters. Agents fold a longer paste out of sight.
const LONGEST_LINE: usize = 480;

/// One short line that starts with a fixed word and holds nothing that an agent would expand or run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PasteLine(String);

impl PasteLine {
    /// `Klaub: `, then `text` made harmless. A line that is too long loses its middle, since its
    /// end tells the agent what to do.
    pub fn new(text: &str) -> Self {
        let safe = sanitize_terminal_text(&mask_secrets(text));
        // Before Enter, a backslash asks for another line.
        let visible = safe
            .trim_end_matches(|c| c == '\\' || is_invisible(c))
            .chars()
            .filter(|c| !is_invisible(*c));
        let mut line: Vec<char> = "Klaub: ".chars().chain(visible.map(defuse)).collect();
        if line.len() > LONGEST_LINE {
            line.splice(LONGEST_LINE / 2 - 1..line.len() - LONGEST_LINE / 2, ['…']);
        }
        Self(line.into_iter().collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Agents attach the file after `@`, call the skill after `$` and run what is in backticks. Their
/// look-alikes still read right.
fn defuse(c: char) -> char {
    match c {
        '@' => '＠',
        '$' => '＄',
        '`' => '\'',
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ordinary_path_is_left_alone() {
        let text = "read .klaub/feedback/r1-2.md, about src/app/[id]/größe_v2 (new).tsx:4. ";
        assert_eq!(PasteLine::new(text).as_str(), format!("Klaub: {text}"));
    }

    #[test]
    fn nothing_can_submit_expand_or_end_the_paste() {
        let line = PasteLine::new("!a\r\n/b\x1b[201~\x03\x15 @c $d `e`\u{e0041}\u{9b}\\");
        assert_eq!(line.as_str(), "Klaub: !a /b ＠c ＄d 'e'");
    }

    #[test]
    fn a_long_line_keeps_both_its_ends() {
        let line = PasteLine::new(&format!("about {} wait for my question", "é".repeat(9000)));
        assert_eq!(line.as_str().chars().count(), LONGEST_LINE);
        assert!(line.as_str().starts_with("Klaub: about é"));
        assert!(line.as_str().ends_with("é wait for my question"));
    }
}
