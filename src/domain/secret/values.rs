//! Tells a real credential from a word, an expression or a placeholder.

use bstr::ByteSlice;

const PLACEHOLDERS: [&str; 11] = [
    "xxxx",
    "****",
    "....",
    "00000000",
    "your",
    "placeholder",
    "changeme",
    "change_me",
    "change-me",
    "redacted",
    "replace",
];
/// Signs that a value only stands for a credential, unless an issuer's prefix says otherwise.
const STAND_INS: [&str; 14] = [
    "example", "sample", "dummy", "fake", "test", "mock", "password", "passwd", "${", "{{", "%(",
    "%s", "<", "://",
];
/// The width to which the body of a key is wrapped, at the least.
const SHORTEST_KEY_LINE: usize = 60;

/// People choose passwords, which may read like words. Machines make keys, which never do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Maker {
    Person,
    Machine,
}

impl Maker {
    pub fn could_make(self, value: &[u8]) -> bool {
        let is_reference = value.starts_with(b"$") || value.starts_with(b"{");
        value.iter().all(u8::is_ascii_graphic)
            && !is_reference
            && (looks_random(value) || self == Self::Person && looks_chosen(value))
            && !is_placeholder(value)
            && !holds_any(value.strip_suffix(b"EXAMPLEKEY").unwrap_or(value), &STAND_INS)
    }
}

pub fn is_placeholder(value: &[u8]) -> bool {
    holds_any(value, &PLACEHOLDERS)
}

/// Without quotes, most values are expressions or names.
pub fn is_bare_value(value: &[u8]) -> bool {
    value.find_byteset("()[]{}.,;$").is_none() && digit_changes(value) >= 3
}

pub fn is_key_line(line: &[u8]) -> bool {
    line.len() >= SHORTEST_KEY_LINE
        && line.iter().all(|byte| is_base64(*byte))
        && case_changes(line) * 5 >= line.len()
}

/// Letters and digits, as a rule for passwords would have them.
fn looks_chosen(value: &[u8]) -> bool {
    value.iter().any(u8::is_ascii_digit)
        && value.iter().any(u8::is_ascii_alphabetic)
        && (digit_changes(value) >= 2 || value.iter().any(u8::is_ascii_uppercase))
}

/// Words, even with a number among them, change between kinds of character far less often.
pub fn looks_random(value: &[u8]) -> bool {
    let (length, digits, cases) = (value.len(), digit_changes(value), case_changes(value));
    let distinct = value.iter().fold(0_u128, |seen, byte| seen | 1 << (byte & 127)).count_ones();
    let is_mixed = digits >= 2 && (digits + cases) * 4 >= length.min(64);
    let is_jumbled_letters = length >= 24 && cases * 5 >= length * 2;
    is_jumbled_letters || distinct >= 8 && (is_mixed || digits >= 1 && is_keyboard_run(value))
}

/// A long stretch like `abcdef0123456789abcdef`, which no name is.
fn is_keyboard_run(value: &[u8]) -> bool {
    let joints = value.iter().filter(|byte| b"_-. ".contains(byte)).count();
    let counts_up = value.windows(2).filter(|pair| pair[0].wrapping_add(1) == pair[1]).count();
    value.len() >= 20 && joints * 10 <= value.len() && counts_up * 2 >= value.len()
}

fn digit_changes(value: &[u8]) -> usize {
    let letters = value.windows(2).filter(|pair| pair.iter().all(u8::is_ascii_alphanumeric));
    letters.filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit()).count()
}

fn case_changes(value: &[u8]) -> usize {
    let letters = value.windows(2).filter(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    letters.filter(|pair| pair[0].is_ascii_uppercase() != pair[1].is_ascii_uppercase()).count()
}

pub fn holds_any(value: &[u8], words: &[&str]) -> bool {
    let value = value.to_ascii_lowercase();
    words.iter().any(|word| value.contains_str(word))
}

pub fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+/=".contains(&byte)
}
