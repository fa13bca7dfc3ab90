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

/// Branches of an `#if` may each open the same bracket, so the text is read twice: with the first
/// branch of each, and with its `#else`.
pub fn is_balanced(text: &[u8]) -> bool {
    static TOKEN: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(TOKENS).ok());
    let tokens = TOKEN.iter().flat_map(|token| token.find_iter(text));
    let tokens: Vec<_> = tokens.map(|token| token.as_bytes().trim_ascii()).collect();
    [Branch::First, Branch::Last].into_iter().all(|branch| is_closed(&taken(&tokens, branch)))
}

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    First,
    Last,
}

/// An `#if` whose `#endif` is still to come.
struct Condition {
    /// How many tokens were taken before it.
    start: usize,
    /// And by the end of the branch that is kept, if that has ended.
    end: Option<usize>,
    /// The branch being read is that of an `#if 0`.
    is_dead: bool,
}

/// The tokens that are left when each `#if` takes this branch.
fn taken<'a>(tokens: &[&'a [u8]], branch: Branch) -> Vec<&'a [u8]> {
    let mut taken = Vec::new();
    let mut open: Vec<Condition> = Vec::new();
    for token in tokens {
        let Some(directive) = token.strip_prefix(b"#").map(<[u8]>::trim_ascii_start) else {
            taken.push(*token);
            continue;
        };
        if directive.starts_with(b"if") {
            let is_dead = directive.starts_with(b"if 0");
            open.push(Condition { start: taken.len(), end: None, is_dead });
        } else if let Some(it) = open.last_mut().filter(|_| directive.starts_with(b"el")) {
            if std::mem::take(&mut it.is_dead) || branch == Branch::Last {
                taken.truncate(it.start);
            } else {
                it.end.get_or_insert(taken.len());
            }
        } else if let Some(it) = open.pop_if(|_| directive.starts_with(b"endif")) {
            taken.truncate(if it.is_dead { it.start } else { it.end.unwrap_or(taken.len()) });
        }
    }
    taken
}

fn is_closed(tokens: &[&[u8]]) -> bool {
    let mut awaited = Vec::new();
    for token in tokens {
        match *token {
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
