//! The ways in which a credential is written after its cue.

use std::ops::Range;

use bstr::ByteSlice;

use super::values::{self, Maker, holds_any, is_base64};

/// How far from its cue a value may start and end, which keeps the search linear.
pub const REACH: usize = 256;
pub const LONGEST_KEY_BLOCK: usize = 16 * 1024;
const DASHES: &str = "-----";

const AWS_KEY_LENGTH: usize = 16;
const SHORTEST_WEB_TOKEN: usize = 60;
const SHORTEST_URL_PASSWORD: usize = 6;
const SHORTEST_KEY_BODY: usize = 16;

/// A name that goes on like this, as `token_url` does, is about a credential and is not one.
const HARMLESS_ENDINGS: [&str; 15] = [
    "alphabet", "charset", "id", "name", "url", "uri", "path", "file", "type", "field", "header",
    "hash", "prefix", "label", "izer",
];
/// Without one of these just before it, `_key` is the key of a map or a cache.
const KINDS_OF_KEY: [&str; 8] =
    ["api", "access", "private", "secret", "sign", "encrypt", "master", "auth"];
const KIND_OF_KEY_REACH: usize = 12;

#[derive(Clone, Copy)]
pub enum Shape {
    /// The cue is an issuer's prefix, and at least this many random characters follow.
    Token(usize),
    AwsKey,
    WebToken,
    /// The cue is part of a name that is given a value of at least this length.
    Assigned(Maker, usize),
    UrlPassword,
    KeyBlock,
}

impl Shape {
    pub fn is_case_sensitive(self) -> bool {
        matches!(self, Self::Token(_) | Self::AwsKey | Self::WebToken)
    }

    pub fn can_be_made_up(self) -> bool {
        !matches!(self, Self::Token(_) | Self::AwsKey | Self::Assigned(Maker::Machine, _))
    }

    /// Where the credential is, if one follows the cue.
    pub fn read(self, text: &[u8], cue: Range<usize>) -> Option<Range<usize>> {
        let is_aws = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit();
        match self {
            Self::Token(shortest) => {
                token(text, cue, |tail| tail.len() >= shortest && values::looks_random(tail))
            }
            Self::AwsKey => token(text, cue, |tail| run(tail, is_aws).len() == AWS_KEY_LENGTH),
            Self::WebToken => token(text, cue, |tail| {
                tail.len() >= SHORTEST_WEB_TOKEN && tail.contains_str(".eyJ")
            }),
            Self::Assigned(maker, shortest) => {
                assigned(text, cue, |value| value.len() >= shortest && maker.could_make(value))
            }
            Self::UrlPassword => url_password(text, cue.end),
            Self::KeyBlock => key_block(text, cue.start),
        }
    }
}

/// The cue with the tail that follows it, if that `fits`.
fn token(text: &[u8], cue: Range<usize>, fits: impl Fn(&[u8]) -> bool) -> Option<Range<usize>> {
    let is_mid_word =
        text[..cue.start].last().is_some_and(|it| it.is_ascii_alphanumeric() || b"_+".contains(it));
    if is_mid_word {
        return None;
    }
    let is_part = |byte: u8| byte.is_ascii_alphanumeric() || b"_-./+".contains(&byte);
    let tail = run(within_reach(text, cue.end), is_part).trim_end_with(|c| c == '.');
    (fits(tail) && !values::is_placeholder(tail))
        .then(|| cue.start..cue.end + run(&text[cue.end..], is_part).len())
}

/// The literal in `api_key = "…"`, `"token": "…"`, `TOKEN: &str = "…"` or `PASSWORD=…`.
fn assigned(text: &[u8], cue: Range<usize>, fits: impl Fn(&[u8]) -> bool) -> Option<Range<usize>> {
    let line = within_reach(text, cue.end).lines().next()?;
    let name_end = run(line, |byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    let name_start = &text[cue.start.saturating_sub(KIND_OF_KEY_REACH)..cue.end];
    if is_harmless_name(name_start, name_end) {
        return None;
    }
    let after_name = &line[name_end.len()..];
    let names_a_variable = !text[cue.clone()].iter().any(u8::is_ascii_lowercase);
    let fallback = after_lookup(after_name).filter(|_| names_a_variable);
    let (from_value, value) = literal(fallback.or_else(|| after_assignment(after_name))?)?;
    if !fits(value) {
        return None;
    }
    let start = cue.end + line.len() - from_value.len();
    let mut end = start + value.len();
    // The value was judged by what is within reach. All of it is the credential.
    if end == cue.end + REACH {
        end += run(&text[end..], |it| it.is_ascii_graphic() && !b"\"'`".contains(&it)).len();
    }
    Some(start..end)
}

/// `start` ends with the cue, and `end` is the rest of the name.
fn is_harmless_name(start: &[u8], end: &[u8]) -> bool {
    let (start, end) = (start.to_ascii_lowercase(), end.to_ascii_lowercase());
    let is_a_count = end.ends_with(b"len") || end.len() > 1 && end.ends_with(b"s");
    let is_another_key = start.ends_with(b"_key") && !holds_any(&start, &KINDS_OF_KEY);
    is_a_count || is_another_key || HARMLESS_ENDINGS.iter().any(|it| end.ends_with_str(it))
}

/// The fallback in `getenv("TOKEN", "…")` or `env.TOKEN || "…"`, given what follows the name.
fn after_lookup(text: &[u8]) -> Option<&[u8]> {
    let fallback = match (text, text.trim_start_with(|c| "\"'] \t".contains(c))) {
        ([b'"' | b'\'', b',', rest @ ..], _) => rest,
        (_, [b'|', b'|', rest @ ..] | [b'?', b'?', rest @ ..]) => rest,
        _ => return None,
    };
    Some(fallback.trim_ascii_start()).filter(|it| matches!(it, [b'"' | b'\'', ..]))
}

/// What follows `=`, `:`, `=>` or `: Type =` at the start of `text`.
fn after_assignment(text: &[u8]) -> Option<&[u8]> {
    let is_sign = |c: char| "=:> \t".contains(c);
    let sign = text.trim_start_with(|c| "\"'] \t".contains(c));
    let rest = sign.trim_start_with(is_sign);
    match sign {
        [b'=', b'=', ..] | [b':', b':', ..] => None,
        [b'=', ..] => Some(rest.strip_prefix(b"[]byte(").unwrap_or(rest)),
        [b':', ..] => {
            let declared = run(rest, |byte| byte.is_ascii_alphabetic() || b"&' ".contains(&byte));
            let after_type = &rest[declared.len()..];
            let has_type = declared.ends_with(b" ") && after_type.starts_with(b"=");
            Some(if has_type { after_type.trim_start_with(is_sign) } else { rest })
        }
        _ => None,
    }
}

/// `text` from where its value starts, which is after any quote, and that value.
fn literal(text: &[u8]) -> Option<(&[u8], &[u8])> {
    match text {
        [quote @ (b'"' | b'\'' | b'`'), inside @ ..]
        | [b'b' | b'r', quote @ (b'"' | b'\''), inside @ ..] => {
            Some((inside, run(inside, |byte| byte != *quote)))
        }
        _ => {
            let bare = run(text, |byte| !byte.is_ascii_whitespace());
            values::is_bare_value(bare).then_some((text, bare))
        }
    }
}

fn url_password(text: &[u8], from: usize) -> Option<Range<usize>> {
    let authority =
        run(within_reach(text, from), |it| it.is_ascii_graphic() && !b"/\"'`".contains(&it));
    let (user, password) = authority.rsplit_once_str("@")?.0.split_once_str(":")?;
    let start = from + user.len() + 1;
    (password.len() >= SHORTEST_URL_PASSWORD && Maker::Person.could_make(password))
        .then_some(start..start + password.len())
}

/// From the line that opens a private key to the one that closes it, or as far as its body goes.
fn key_block(text: &[u8], start: usize) -> Option<Range<usize>> {
    let label = within_reach(text, start + DASHES.len()).split_once_str(DASHES)?.0;
    if !label.contains_str("PRIVATE KEY") {
        return None;
    }
    let from = start + label.len() + 2 * DASHES.len();
    let near = within_reach(text, from);
    let is_glue = |c: char| c.is_whitespace() || "\"'+,".contains(c);
    let opening = near.replace("\\n", "\n").replace("\\r", "");
    let opening = opening.trim_start_with(is_glue);
    let has_body =
        run(opening, is_base64).len() >= SHORTEST_KEY_BODY || opening.starts_with(b"Proc-Type");
    if !has_body && !near.trim_ascii().is_empty() {
        return None;
    }
    let block = text.get(from..from + LONGEST_KEY_BLOCK).unwrap_or(&text[from..]);
    let length = block.find(DASHES).unwrap_or_else(|| {
        run(block, |byte| is_base64(byte) || byte == b'\\' || is_glue(byte.into())).len()
    });
    Some(start..from + block[..length].trim_ascii_end().len())
}

/// Lines from the middle of a key, which may be quoted without the line that says what it is.
pub fn key_lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    text.split_inclusive('\n').filter_map(move |line| {
        end += line.len();
        let bare =
            line.trim_end().trim_end_matches(['"', '\'', ',', '+', ' ']).trim_end_matches("\\n");
        let body = bare.trim_start_matches([' ', '\t', '"', '\'', '-']);
        let start = end - line.len() + bare.len() - body.len();
        values::is_key_line(body.as_bytes()).then_some(start..start + body.len())
    })
}

fn within_reach(text: &[u8], from: usize) -> &[u8] {
    text.get(from..text.len().min(from + REACH)).unwrap_or_default()
}

/// The start of `text`, for as long as its bytes belong.
fn run(text: &[u8], belongs: impl Fn(u8) -> bool) -> &[u8] {
    &text[..text.iter().take_while(|byte| belongs(**byte)).count()]
}
