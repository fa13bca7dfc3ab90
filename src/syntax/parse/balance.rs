//! Checks without a parser that the brackets and quotes of a C-like text are closed.

use std::sync::LazyLock;

use regex::bytes::Regex;

/// In order: comments, directives, raw strings, strings with their interpolations, other literals,
/// and last the brackets and the openings of comments and strings that are never closed.
const TOKENS: &str = r##"(?xs-u)
    //[^\n]* | /\*.*?\*/
  | (?m:^) [\ \t]* \#[\ \t]* (?:if|el|endif|define|include|pragma|error\s|warning\s)
    (?:\\\r?\n | "(?:\\.|[^"\\\n])*" | //[^\n]* | /\*.*?\*/ | [^\n])*
  | """.*?""" "* | \#".*?"\# | R"\w*\(.*?\)\w*"
  | "(?: \\\( (?:[^()"\n] | "[^"\n]*" | \( (?:[^()"\n] | "[^"\n]*")* \))* \)
       | \$\{ (?:[^{}"\n] | "[^"\n]*" | \{ [^{}\n]* \})* \}
       | \\\r?. | [^"\\\n] )*"
  | \b\d[\w']* | '(?:\\[^\n][^'\n]*|[^'\\\n]{1,4})' | `[^`\n]*`
  | /\* | ["(){}\[\]]
"##;

/// Of each `#if`, only the first branch that can be taken counts.
pub fn is_balanced(text: &[u8]) -> bool {
    static TOKEN: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(TOKENS).ok());
    let mut awaited = Vec::new();
    let mut conditions = Conditions::default();
    for token in TOKEN.iter().flat_map(|token| token.find_iter(text)) {
        match token.as_bytes().trim_ascii() {
            [b'#', directive @ ..] => conditions.follow(directive.trim_ascii_start()),
            _ if conditions.skipped > 0 => {}
            b"(" => awaited.push(b')'),
            b"[" => awaited.push(b']'),
            b"{" => awaited.push(b'}'),
            [closer @ (b')' | b']' | b'}')] if awaited.pop() != Some(*closer) => return false,
            b"\"" | b"/*" => return false,
            _ => {}
        }
    }
    awaited.is_empty()
}

#[derive(Default)]
struct Conditions {
    /// How many of the open `#if`s lie in a branch that does not count, with the one that owns it.
    skipped: usize,
    /// That branch is the first of an `#if 0`, so the next one counts.
    awaits_else: bool,
}

impl Conditions {
    fn follow(&mut self, directive: &[u8]) {
        let is_next_branch = directive.starts_with(b"el");
        match self.skipped {
            0 if is_next_branch || directive.starts_with(b"if 0") => {
                *self = Self { skipped: 1, awaits_else: !is_next_branch };
            }
            0 => {}
            1 if is_next_branch && self.awaits_else => self.skipped = 0,
            _ if directive.starts_with(b"if") => self.skipped += 1,
            _ if directive.starts_with(b"endif") => self.skipped -= 1,
            _ => {}
        }
    }
}
