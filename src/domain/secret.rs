//! Recognises credentials in text, to report them and to keep them out of what Klaub writes.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use bstr::ByteSlice;

pub const MASK: &str = "[masked]";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Secret {
    pub bytes: Range<usize>,
    /// "a GitHub token".
    pub what: &'static str,
}

/// What to look for after a cue.
#[derive(Clone, Copy)]
enum Shape {
    /// The cue is an issuer's prefix, and at least this many characters follow.
    Token(usize, &'static str),
    /// The cue is part of a name that is given a value of at least this length.
    Assigned(usize, &'static str),
    UrlPassword,
    KeyBlock,
}

const CUES: &[(&[&str], Shape)] = &[
    (&["AKIA", "ASIA"], Shape::Token(16, "an AWS access key")),
    (&["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"], Shape::Token(30, "a GitHub token")),
    (&["glpat-"], Shape::Token(20, "a GitLab token")),
    (&["xoxb-", "xoxp-", "xoxa-", "xapp-"], Shape::Token(20, "a Slack token")),
    (&["hooks.slack.com/services/"], Shape::Token(30, "a Slack webhook")),
    (&["sk_live_", "rk_live_", "whsec_"], Shape::Token(16, "a Stripe key")),
    (&["AIza", "GOCSPX-"], Shape::Token(28, "a Google key")),
    (&["sk-", "hf_", "npm_", "pypi-", "SG.", "shpat_", "dop_v1_"], Shape::Token(30, "an API key")),
    (&["eyJ"], Shape::Token(60, WEB_TOKEN)),
    (&["Bearer "], Shape::Token(24, "a bearer token")),
    (&["password", "passwd", "passphrase", "_pass", "pwd"], Shape::Assigned(8, "a password")),
    (
        &["secret", "token", "credential", "apikey", "api-key", "_key", "accesskey", "privatekey"],
        Shape::Assigned(16, "a credential"),
    ),
    (&["://"], Shape::UrlPassword),
    (&["-----BEGIN "], Shape::KeyBlock),
];
const WEB_TOKEN: &str = "a signed web token";

const PLACEHOLDERS: &str = "xxxx **** .... 00000000 your placeholder changeme change_me change-me \
    redacted replace";
/// Signs that a value only stands for a credential, unless an issuer's prefix says otherwise.
const STAND_INS: &str = "example sample dummy fake test mock password passwd ${ {{ %( %s < ://";

/// How far from its cue a value may start and end, which keeps the search linear.
const REACH: usize = 256;
const LONGEST_KEY_BLOCK: usize = 16 * 1024;
/// The width to which the body of a key is wrapped, at the least.
const KEY_LINE: usize = 60;

fn cues() -> impl Iterator<Item = (&'static str, Shape)> {
    CUES.iter().flat_map(|(cues, shape)| cues.iter().map(|cue| (*cue, *shape)))
}

/// The credentials in `text`, ascending and apart.
pub fn find_secrets(text: &[u8]) -> Vec<Secret> {
    static FINDER: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| {
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostFirst);
        builder.build(cues().map(|(cue, _)| cue)).ok()
    });
    let mut secrets: Vec<Secret> = Vec::new();
    for hit in FINDER.iter().flat_map(|finder| finder.find_iter(text)) {
        let passed = secrets.last().map_or(0, |last| last.bytes.end);
        let Some((cue, shape)) = cues().nth(hit.pattern().as_usize()) else { continue };
        let (bytes, what) = match shape {
            _ if hit.start() < passed => continue,
            Shape::Token(_, _) if !text[hit.start()..].starts_with(cue.as_bytes()) => continue,
            Shape::Token(length, what) => (token(text, hit.range(), length, what), what),
            Shape::Assigned(length, what) => (assigned(text, hit.range(), length), what),
            Shape::UrlPassword => (url_password(text, hit.end()), "a password in a URL"),
            Shape::KeyBlock => (key_block(text, hit.start()), "a private key"),
        };
        secrets.extend(bytes.map(|bytes| Secret { bytes, what }));
    }
    secrets
}

/// `text` with each credential replaced by a mask. Its lines stay as many as they were.
pub fn mask_secrets(text: &str) -> Cow<'_, str> {
    let found = find_secrets(text.as_bytes()).into_iter().map(|secret| secret.bytes);
    let mut hidden: Vec<_> = found.chain(key_lines(text)).collect();
    if hidden.is_empty() {
        return Cow::Borrowed(text);
    }
    hidden.sort_by_key(|range| range.start);
    let (mut masked, mut passed) = (String::new(), 0);
    for range in hidden {
        if range.end > passed {
            let start = text.floor_char_boundary(range.start.max(passed));
            masked += &text[passed..start];
            passed = text.ceil_char_boundary(range.end);
            masked += &vec![MASK; text[start..passed].split('\n').count()].join("\n");
        }
    }
    Cow::Owned(masked + &text[passed..])
}

/// Lines from the middle of a key, which may be quoted without the line that says what it is.
fn key_lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    text.split_inclusive('\n').filter_map(move |line| {
        end += line.len();
        let bare =
            line.trim_end().trim_end_matches(['"', '\'', ',', '+', ' ']).trim_end_matches("\\n");
        let body = bare.trim_start_matches([' ', '\t', '"', '\'', '-']);
        let start = end - line.len() + bare.len() - body.len();
        let is_key = body.len() >= KEY_LINE
            && body.bytes().all(is_base64)
            && case_changes(body.as_bytes()) * 5 >= body.len();
        is_key.then_some(start..start + body.len())
    })
}

fn token(text: &[u8], cue: Range<usize>, length: usize, what: &str) -> Option<Range<usize>> {
    let is_part = |byte: u8| byte.is_ascii_alphanumeric() || b"_-./+".contains(&byte);
    if text[..cue.start].last().is_some_and(|it| it.is_ascii_alphanumeric() || b"_+".contains(it)) {
        return None;
    }
    let tail = run(within_reach(text, cue.end), is_part).trim_end_with(|c| c == '.');
    let fits = match text[cue.clone()].last() {
        Some(b'A') => {
            run(tail, |it| it.is_ascii_uppercase() || it.is_ascii_digit()).len() == length
        }
        _ if what == WEB_TOKEN => tail.contains_str(".eyJ"),
        _ => looks_random(tail),
    };
    (fits && tail.len() >= length && !holds_any(tail, PLACEHOLDERS))
        .then(|| cue.start..cue.end + run(&text[cue.end..], is_part).len())
}

/// The literal in `api_key = "…"`, `"token": "…"`, `TOKEN: &str = "…"` or `PASSWORD=…`.
fn assigned(text: &[u8], cue: Range<usize>, length: usize) -> Option<Range<usize>> {
    let line = within_reach(text, cue.end).lines().next()?;
    let name_end = run(line, |byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    let harmless = "id name url uri path file type field header hash prefix label izer len s";
    let ending = name_end.to_ascii_lowercase();
    let before = text[cue.start.saturating_sub(12)..cue.end].to_ascii_lowercase();
    if harmless.split(' ').any(|it| ending.ends_with_str(it) && (it.len() > 1 || ending.len() > 1))
        || before.ends_with(b"_key")
            && !holds_any(&before, "api access private secret sign encrypt master auth")
    {
        return None;
    }
    let after_name = line[name_end.len()..].trim_start_with(|c| "\"'] \t".contains(c));
    let is_sign = |c: char| "=:> \t".contains(c);
    let mut rest = match after_name {
        [b'=', b'=', ..] | [b':', b':', ..] => return None,
        [b'=' | b':', ..] => after_name.trim_start_with(is_sign),
        _ => return None,
    };
    let typed = run(rest, |byte| byte.is_ascii_alphabetic() || b"&' ".contains(&byte));
    if after_name.starts_with(b":")
        && typed.ends_with(b" ")
        && rest[typed.len()..].starts_with(b"=")
    {
        rest = rest[typed.len()..].trim_start_with(is_sign);
    }
    let value = match rest {
        [quote @ (b'"' | b'\'' | b'`'), inside @ ..]
        | [b'b' | b'r', quote @ (b'"' | b'\''), inside @ ..] => {
            rest = inside;
            run(inside, |byte| byte != *quote)
        }
        _ => Some(run(rest, |byte| !byte.is_ascii_whitespace()))
            .filter(|bare| is_bare_value(bare))?,
    };
    let start = cue.end + line.len() - rest.len();
    let unread =
        if start + value.len() == cue.end + REACH { &text[cue.end + REACH..] } else { &[] };
    let end = start
        + value.len()
        + run(unread, |it| it.is_ascii_graphic() && !b"\"'`".contains(&it)).len();
    is_credential(value, length).then_some(start..end)
}

/// Without quotes, most values are expressions or names.
fn is_bare_value(value: &[u8]) -> bool {
    value.find_byteset("()[]{}.,;$").is_none() && digit_changes(value) >= 3
}

fn url_password(text: &[u8], from: usize) -> Option<Range<usize>> {
    let authority =
        run(within_reach(text, from), |it| it.is_ascii_graphic() && !b"/\"'`".contains(&it));
    let (user, password) = authority.rsplit_once_str("@")?.0.split_once_str(":")?;
    let start = from + user.len() + 1;
    is_credential(password, 6).then_some(start..start + password.len())
}

/// From the line that opens a private key to the one that closes it, or as far as its body goes.
fn key_block(text: &[u8], start: usize) -> Option<Range<usize>> {
    let label = within_reach(text, start + "-----".len()).split_once_str("-----")?.0;
    if !label.contains_str("PRIVATE KEY") {
        return None;
    }
    let from = start + label.len() + 2 * "-----".len();
    let near = within_reach(text, from);
    let is_glue = |c: char| c.is_whitespace() || "\"'+,".contains(c);
    let opening = near.replace("\\n", "\n").replace("\\r", "");
    let opening = opening.trim_start_with(is_glue);
    let has_body = run(opening, is_base64).len() >= 16 || opening.starts_with(b"Proc-Type");
    if !has_body && !near.trim_ascii().is_empty() {
        return None;
    }
    let block = text.get(from..from + LONGEST_KEY_BLOCK).unwrap_or(&text[from..]);
    let length = block.find("-----").unwrap_or_else(|| {
        run(block, |byte| is_base64(byte) || byte == b'\\' || is_glue(byte.into())).len()
    });
    Some(start..from + block[..length].trim_ascii_end().len())
}

/// `shortest` also says how strict to be: people choose passwords, machines choose keys.
fn is_credential(value: &[u8], shortest: usize) -> bool {
    let is_chosen = || {
        value.iter().any(u8::is_ascii_digit)
            && value.iter().any(u8::is_ascii_alphabetic)
            && (digit_changes(value) >= 2 || value.iter().any(u8::is_ascii_uppercase))
    };
    value.len() >= shortest
        && value.iter().all(u8::is_ascii_graphic)
        && !value.starts_with(b"$")
        && !value.starts_with(b"{")
        && (looks_random(value) || shortest < 16 && is_chosen())
        && !holds_any(value, PLACEHOLDERS)
        && !holds_any(value.strip_suffix(b"EXAMPLEKEY").unwrap_or(value), STAND_INS)
}

/// Words, even with a number among them, change between kinds of character far less often.
fn looks_random(value: &[u8]) -> bool {
    let distinct = value.iter().fold(0_u128, |seen, byte| seen | 1 << (byte & 127)).count_ones();
    let joints = value.iter().filter(|byte| b"_-. ".contains(byte)).count();
    let counts_up = value.windows(2).filter(|pair| pair[0].wrapping_add(1) == pair[1]).count();
    let mixed = (digit_changes(value) + case_changes(value)) * 4 >= value.len().min(64);
    let unbroken = value.len() >= 20 && joints * 10 <= value.len() && digit_changes(value) >= 1;
    distinct >= 8
        && (mixed && digit_changes(value) >= 2 || unbroken && counts_up * 2 >= value.len())
        || value.len() >= 24 && case_changes(value) * 5 >= value.len() * 2
}

fn digit_changes(value: &[u8]) -> usize {
    let letters = value.windows(2).filter(|pair| pair.iter().all(u8::is_ascii_alphanumeric));
    letters.filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit()).count()
}

fn case_changes(value: &[u8]) -> usize {
    let letters = value.windows(2).filter(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    letters.filter(|pair| pair[0].is_ascii_uppercase() != pair[1].is_ascii_uppercase()).count()
}

fn holds_any(value: &[u8], words: &str) -> bool {
    let value = value.to_ascii_lowercase();
    words.split_ascii_whitespace().any(|word| value.contains_str(word))
}

fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+/=".contains(&byte)
}

fn within_reach(text: &[u8], from: usize) -> &[u8] {
    text.get(from..text.len().min(from + REACH)).unwrap_or_default()
}

/// The start of `text`, for as long as its bytes belong.
fn run(text: &[u8], belongs: impl Fn(u8) -> bool) -> &[u8] {
    &text[..text.iter().take_while(|byte| belongs(**byte)).count()]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Put together here, so that no scanner takes this file for a leak.
    fn noise(length: usize) -> String {
        "q7Zk2Vw9Lr4Tb8Xn3Hd6Jm1Pc5Gy0Fs".chars().cycle().take(length).collect()
    }

    #[test]
    fn credentials_are_masked_and_their_surroundings_kept() {
        let upper = noise(16).to_uppercase();
        for (before, secret, after) in [
            ("id = '", format!("AKIA{upper}"), "'"),
            ("use(", format!("ghp_{}", noise(36)), ")"),
            ("\"", format!("sk-ant-{}", noise(400)), "\""),
            ("t = ", format!("eyJ{0}.eyJ{0}.{0}", noise(30)), ";"),
            ("const API_KEY: &str = \"", noise(24), "\";"),
            ("{\"clientSecret\": \"", noise(300), "\"}"),
            ("'token' => '", noise(20), "',"),
            ("DB_PASSWORD=", noise(12), "\r\nNEXT=1"),
            ("password = \"", "Tr0ub4dor&3".to_owned(), "\" # é"),
            ("postgres://shop:", noise(9), "@db/shop"),
        ] {
            let text = format!("{before}{secret}{after}");
            assert_eq!(mask_secrets(&text), format!("{before}{MASK}{after}"));
        }
    }

    #[test]
    fn a_private_key_is_masked_line_for_line_even_when_quoted_in_part() {
        let body = "MIIEvQIBADANBgkqhkiGwoBAQEFAASCBKcwggSjAgEAAoIBAQCzrTuVwXyZaBcDe";
        let opening = ["-----BEGIN RSA", "PRIVATE KEY-----"].join(" ");
        let whole = format!("a\n{opening}\n{body}\nQ2s=\n-----END RSA PRIVATE KEY-----\n");
        let expected = format!("a\n{MASK}\n{MASK}\n{MASK}\n-----END RSA PRIVATE KEY-----\n");
        assert_eq!(mask_secrets(&whole), expected);
        assert_eq!(mask_secrets(&format!("  {body}\n")), format!("  {MASK}\n"));
    }

    #[test]
    fn placeholders_names_and_expressions_are_left_alone() {
        for text in [
            "password = os.environ['DB_PASSWORD']",
            "password = \"changeme123\"",
            "api_key = \"<your-api-key-goes-here>\"",
            "token: ${{ secrets.GITHUB_TOKEN }}",
            "secret = base64_encode_v2(payload)",
            "TOKEN_HEADER = \"X-Amz-Security-Token-V4\"",
            "token = \"oauth2_access_token_string\"",
            "cache_key = \"9f2c41d07be3a6558c1d\"",
            "ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
            "https://user:password@example.com:8080/",
            "task-runner-for-the-nightly-build-of-2024",
            "if pem.starts_with(\"-----BEGIN PRIVATE KEY-----\") {",
        ] {
            assert_eq!(mask_secrets(text), text);
        }
    }
}
