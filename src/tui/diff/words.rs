//! Finds the words that differ within a hunk, so that a small edit to a long line stands out.

use std::ops::Range;

use itertools::Itertools;

use super::lines::{Diff, Hunk, Line};
use crate::domain::diff::diff_sequences;
use crate::domain::unit::Side;

/// In a larger hunk each line is compared only with its opposite, by their common ends.
const HUNK_BYTES: usize = 6_000;
const HUNK_LINES: usize = 200;
/// Where more of a line than this has changed, marking its words would only be noise.
const MOST_CHANGED_PERCENT: usize = 65;

/// Ranges of bytes within one line.
pub type Words = Vec<Range<usize>>;

/// The changed words of `line`, and of any other lines of its hunk that are found on the way.
pub fn changed_words(diff: &Diff, hunk: Hunk<'_>, line: Line) -> Vec<(Line, Words)> {
    let lines = || hunk.lines(Side::Old).chain(hunk.lines(Side::New));
    let is_large = || {
        hunk.removed.len() + hunk.added.len() > HUNK_LINES
            || lines().map(|line| diff.text(line).len()).sum::<usize>() > HUNK_BYTES
    };
    if hunk.removed.is_empty() || hunk.added.is_empty() {
        return vec![(line, Words::new())];
    }
    if is_large() {
        let words = hunk.opposite(line).map(|other| middle(diff.text(line), diff.text(other)));
        return vec![(line, without_noise(diff.text(line), Vec::from_iter(words)))];
    }
    let (old, new) = (tokens(diff, hunk, Side::Old), tokens(diff, hunk, Side::New));
    let edits = diff_sequences(old.iter().map(|it| it.text), new.iter().map(|it| it.text));
    let removed = edits.iter().flat_map(|edit| edit.old.clone()).map(|at| &old[at as usize]);
    let added = edits.iter().flat_map(|edit| edit.new.clone()).map(|at| &new[at as usize]);
    let mut changed = removed.chain(added).into_group_map_by(|token| token.line);
    let words_of = |line| {
        let words = joined(&changed.remove(&line).unwrap_or_default());
        (line, without_noise(diff.text(line), words))
    };
    lines().map(words_of).collect()
}

/// Tokens that are at most a byte apart make one stretch.
fn joined(tokens: &[&Token<'_>]) -> Words {
    let bytes = tokens.iter().map(|token| token.at..token.at + token.text.len());
    let join = |a: Range<usize>, b: Range<usize>| {
        if b.start <= a.end + 1 { Ok(a.start..b.end) } else { Err((a, b)) }
    };
    bytes.coalesce(join).collect()
}

struct Token<'a> {
    line: Line,
    at: usize,
    text: &'a [u8],
}

/// Words, runs of spaces and single signs. Indentation is left out: a line shows it well enough.
fn tokens<'a>(diff: &'a Diff, hunk: Hunk<'_>, side: Side) -> Vec<Token<'a>> {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let together = |a: &u8, b: &u8| (in_word(a) && in_word(b)) || (*a == b' ' && *b == b' ');
    let mut tokens = Vec::new();
    for line in hunk.lines(side) {
        let code = diff.text(line).trim_ascii_start();
        let mut at = diff.text(line).len() - code.len();
        for text in code.chunk_by(together) {
            tokens.push(Token { line, at, text });
            at += text.len();
        }
    }
    tokens
}

/// What is left of `text` without the start and the end that it shares with `other`.
fn middle(text: &[u8], other: &[u8]) -> Range<usize> {
    // A line may have megabytes, so whole strides are compared before single bytes.
    const STRIDE: usize = 64;
    let same = |(a, b): &(&[u8], &[u8])| a == b;
    let shared = |stride, a: &[u8], b: &[u8]| {
        a.chunks_exact(stride).zip(b.chunks_exact(stride)).take_while(same).count() * stride
    };
    let shared_end = |stride, a: &[u8], b: &[u8]| {
        a.rchunks_exact(stride).zip(b.rchunks_exact(stride)).take_while(same).count() * stride
    };
    let mut start = shared(STRIDE, text, other);
    start += shared(1, &text[start..], &other[start..]);
    let (rest, other) = (&text[start..], &other[start..]);
    let mut end = shared_end(STRIDE, rest, other);
    end += shared_end(1, &rest[..rest.len() - end], &other[..other.len() - end]);
    start..text.len() - end
}

fn without_noise(text: &[u8], words: Words) -> Words {
    let changed: usize = words.iter().map(Range::len).sum();
    let noisy = changed * 100 > text.trim_ascii_start().len() * MOST_CHANGED_PERCENT;
    if noisy { Words::new() } else { words }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::domain::diff::{Comparison, Excerpt};
    use crate::domain::source::Source;

    fn marked(old: &str, new: &str) -> Vec<String> {
        let whole = |text: &str| Some(Excerpt::whole("a".into(), Arc::new(Source::new(text))));
        let diff = Diff::new(Comparison { old: whole(old), new: whole(new) });
        let found = changed_words(&diff, diff.hunk(0), Line::in_new(1));
        let (_, words) = found.into_iter().find(|(line, _)| *line == Line::in_new(1)).unwrap();
        words.into_iter().map(|range| new[range].to_owned()).collect()
    }

    #[test]
    fn only_the_edit_is_marked() {
        let old = "net = sum(i.price for i in items)\n";
        assert_eq!(marked(old, "net = sum(i.cost for i in goods)\n"), ["cost", "goods"]);
    }

    #[test]
    fn a_rewritten_line_has_no_marks() {
        assert_eq!(marked("return total\n", "raise Refused(order)\n"), [""; 0]);
    }

    #[test]
    fn the_edit_is_found_in_a_line_too_long_to_compare_by_words() {
        let padding = "x,".repeat(HUNK_BYTES);
        assert_eq!(
            marked(&format!("{padding}1{padding}"), &format!("{padding}22{padding}")),
            ["22"]
        );
    }
}
