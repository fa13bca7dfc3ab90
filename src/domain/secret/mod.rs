//! Recognises credentials in text, to report them and to keep them out of what Klaub writes.
//!
//! One pass finds every cue, such as `ghp_` or `password`. [`shapes`] reads what follows a cue, and
//! [`values`] judges whether that is a real credential.

mod shapes;
#[cfg(test)]
mod tests;
mod values;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use self::shapes::{LONGEST_KEY_BLOCK, REACH, Shape};
use self::values::Maker;

pub const MASK: &str = "[masked]";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Secret {
    pub bytes: Range<usize>,
    /// "a GitHub token".
    pub what: &'static str,
    /// Anyone can make one, as a test does for itself. The others come from a service.
    pub can_be_made_up: bool,
}

/// Each cue, with the shape of what follows it and the name of that.
const CUES: &[(&[&str], Shape, &str)] = &[
    (&["AKIA", "ASIA"], Shape::AwsKey, "an AWS access key"),
    (&["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"], Shape::Token(30), "a GitHub token"),
    (&["glpat-"], Shape::Token(20), "a GitLab token"),
    (&["xoxb-", "xoxp-", "xoxa-", "xapp-"], Shape::Token(20), "a Slack token"),
    (&["hooks.slack.com/services/"], Shape::Token(30), "a Slack webhook"),
    (&["sk_live_", "rk_live_", "whsec_"], Shape::Token(16), "a Stripe key"),
    (&["AIza", "GOCSPX-"], Shape::Token(28), "a Google key"),
    (&["sk-", "hf_", "npm_", "pypi-", "SG.", "shpat_", "dop_v1_"], Shape::Token(30), "an API key"),
    (&["eyJ"], Shape::WebToken, "a signed web token"),
    (&["Bearer "], Shape::Token(24), "a bearer token"),
    (
        &["password", "passwd", "passphrase", "_pass", "pwd"],
        Shape::Assigned(Maker::Person, 8),
        "a password",
    ),
    (
        &["secret", "token", "credential", "apikey", "api-key", "_key", "accesskey", "privatekey"],
        Shape::Assigned(Maker::Machine, 16),
        "a credential",
    ),
    (&["://"], Shape::UrlPassword, "a password in a URL"),
    (&["-----BEGIN "], Shape::KeyBlock, "a private key"),
];

fn cues() -> impl Iterator<Item = (&'static str, Shape, &'static str)> {
    CUES.iter().flat_map(|(cues, shape, what)| cues.iter().map(|cue| (*cue, *shape, *what)))
}

/// The credentials in `text`, ascending and apart.
pub fn find_secrets(text: &[u8]) -> Vec<Secret> {
    static FINDER: LazyLock<AhoCorasick> = LazyLock::new(|| {
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostFirst);
        builder.build(cues().map(|(cue, ..)| cue)).expect("a few short cues")
    });
    let mut secrets: Vec<Secret> = Vec::new();
    for hit in FINDER.find_iter(text) {
        let Some((cue, shape, what)) = cues().nth(hit.pattern().as_usize()) else { continue };
        let is_inside_last = secrets.last().is_some_and(|last| hit.start() < last.bytes.end);
        if is_inside_last || shape.is_case_sensitive() && text[hit.range()] != *cue.as_bytes() {
            continue;
        }
        if let Some(bytes) = shape.read(text, hit.range()) {
            secrets.push(Secret { bytes, what, can_be_made_up: shape.can_be_made_up() });
        }
    }
    secrets
}

/// Whether the line that starts at `offset` goes on with a credential that began above it.
pub fn continues_secret(text: &[u8], offset: usize) -> bool {
    let from = offset.saturating_sub(LONGEST_KEY_BLOCK + 2 * REACH);
    let Some(around) = text.get(from..text.len().min(offset + 2 * REACH)) else { return false };
    let offset = offset - from;
    find_secrets(around).iter().any(|it| it.bytes.start < offset && offset < it.bytes.end)
}

/// `text` with each credential replaced by a mask. Its lines stay as many as they were.
pub fn mask_secrets(text: &str) -> Cow<'_, str> {
    let found = find_secrets(text.as_bytes()).into_iter().map(|secret| secret.bytes);
    let mut hidden: Vec<_> = found.chain(shapes::key_lines(text)).collect();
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
