//! Makes untrusted text harmless to a terminal. [`SafeText`] can be had in no other way.

use std::fmt::{self, Write};

/// One line of text that holds nothing a terminal would act on.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct SafeText(String);

impl SafeText {
    pub fn into_string(self) -> String {
        self.0
    }
}

impl std::ops::Deref for SafeText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for SafeText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Takes out C0 and C1 controls, escape sequences and bidi controls. A tab or a line break becomes
/// a space, so split text into lines first to keep them.
pub fn sanitize_terminal_text(text: &str) -> SafeText {
    if !text.contains(is_terminal_control) {
        return SafeText(text.to_owned());
    }
    let mut printed = Printed(String::with_capacity(text.len()));
    vte::Parser::new().advance(&mut printed, text.as_bytes());
    SafeText(printed.0)
}

/// For code and file names, where nothing may vanish: a visible marker stands for each control,
/// invisible character and invalid byte, so two lines that differ never look the same.
pub fn sanitize_code(bytes: &[u8]) -> SafeText {
    sanitize_terminal_text(&mark_hidden(bytes, |_| false))
}

/// Like [`sanitize_code`], for code that is quoted in a file, where a tab is just a tab.
pub fn quotable_code(bytes: &[u8]) -> String {
    mark_hidden(bytes, |c| c == '\t')
}

fn mark_hidden(bytes: &[u8], keep: impl Fn(char) -> bool) -> String {
    let mut marked = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                c if keep(c) => marked.push(c),
                '\0'..='\x1f' => marked.extend(char::from_u32(CONTROL_PICTURES + u32::from(c))),
                c if is_terminal_control(c) || is_invisible(c) => {
                    let _ = write!(marked, "‹U+{:04X}›", u32::from(c));
                }
                c => marked.push(c),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(marked, "‹\\x{byte:02X}›");
        }
    }
    marked
}

const CONTROL_PICTURES: u32 = 0x2400;

/// A character that moves the cursor, starts a sequence, breaks a line or reorders its neighbours.
pub fn is_terminal_control(c: char) -> bool {
    c.is_control() || is_bidi_control(c) || matches!(c, '\u{2028}' | '\u{2029}')
}

pub fn is_bidi_control(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A character that draws nothing. Joiners and variation selectors are left out: emoji and several
/// scripts are spelled with them.
pub fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}'
            | '\u{115f}'
            | '\u{1160}'
            | '\u{180e}'
            | '\u{200b}'
            | '\u{2060}'..='\u{2064}'
            | '\u{3164}'
            | '\u{feff}'
            | '\u{ffa0}'
            | '\u{e0000}'..='\u{e007f}'
    )
}

pub fn without_byte_order_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// "1 caller", "2 callers".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// What a terminal would print, without what it would do.
struct Printed(String);

impl vte::Perform for Printed {
    fn print(&mut self, c: char) {
        if !is_terminal_control(c) {
            self.0.push(c);
        }
    }

    fn execute(&mut self, byte: u8) {
        if matches!(byte, b'\t' | b'\n') {
            self.0.push(' ');
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sequences_and_controls_are_taken_out() {
        let text = "\x1b[31mred\x1b[0m \x1b]2;title\x07ok\u{9b}\u{202e}\x7f\r\nnext\tword";
        assert_eq!(&*sanitize_terminal_text(text), "red ok next word");
    }

    #[test]
    fn code_shows_a_marker_for_all_that_is_taken_out() {
        let code = b"a\x1b[31m\xe2\x80\xae\xe2\x80\x8b caf\xe9";
        assert_eq!(&*sanitize_code(code), "a␛[31m‹U+202E›‹U+200B› caf‹\\xE9›");
    }

    #[test]
    fn other_scripts_and_emoji_are_untouched() {
        let text = "日本語 مرحبا 👩‍💻";
        assert_eq!(
            (&*sanitize_terminal_text(text), &*sanitize_code(text.as_bytes())),
            (text, text)
        );
    }
}
