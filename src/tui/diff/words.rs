//! Finds the words that differ within a hunk, so that a small edit to a long line stands out.

use std::ops::Range;

use super::rows::{Diff, Line, number};
use crate::domain::diff::{DiffLine, diff_sequences};
use crate::domain::unit::Side;

/// In a larger hunk each line is compared only with its opposite, by their common ends.
const HUNK_BYTES: usize = 6_000;
const HUNK_LINES: usize = 200;
/// Where more of a line than this has changed, marking its words would only be noise.
const MOST_CHANGED_PERCENT: usize = 65;

/// Ranges of bytes within one line.
pub type Words = Vec<Range<usize>>;

/// The changed words of `line`, and of any other lines of its hunk that are found on the way.
pub fn changed_words(diff: &Diff, hunk: u32, line: Line) -> Vec<(Line, Words)> {
    let (removed, added) = diff.halves(hunk);
    if removed.is_empty() || added.is_empty() {
        return vec![(line, Words::new())];
    }
    let size =
        || lines(removed, Side::Old).chain(lines(added, Side::New)).map(|it| diff.text(it).len());
    if removed.len() + added.len() > HUNK_LINES || size().sum::<usize>() > HUNK_BYTES {
        let words = opposite(removed, added, line).map(|it| middle(diff.text(line), diff.text(it)));
        return vec![(line, without_noise(diff.text(line), Vec::from_iter(words)))];
    }
    let (old, new) = (tokens(diff, removed, Side::Old), tokens(diff, added, Side::New));
    let edits = diff_sequences(old.iter().map(|it| it.text), new.iter().map(|it| it.text));
    let mut found: Vec<_> = lines(removed, Side::Old)
        .chain(lines(added, Side::New))
        .map(|it| (it, Words::new()))
        .collect();
    for edit in edits {
        for (tokens, range, first) in [(&old, edit.old, 0), (&new, edit.new, removed.len())] {
            for token in &tokens[range.start as usize..range.end as usize] {
                let words = &mut found[first + token.row].1;
                match words.last_mut() {
                    Some(last) if token.at <= last.end + 1 => {
                        last.end = token.at + token.text.len()
                    }
                    _ => words.push(token.at..token.at + token.text.len()),
                }
            }
        }
    }
    found.into_iter().map(|(line, words)| (line, without_noise(diff.text(line), words))).collect()
}

/// The line at the same place in the other half of a hunk whose halves are equally long.
pub fn opposite(removed: &[DiffLine], added: &[DiffLine], (side, line): Line) -> Option<Line> {
    let (own, other, other_side) = match side {
        _ if removed.len() != added.len() => return None,
        Side::Old => (removed, added, Side::New),
        Side::New => (added, removed, Side::Old),
    };
    let at = own.partition_point(|it| number(*it, side) < Some(line));
    Some((other_side, number(*other.get(at)?, other_side)?))
}

fn lines(half: &[DiffLine], side: Side) -> impl Iterator<Item = Line> {
    half.iter().filter_map(move |line| Some((side, number(*line, side)?)))
}

struct Token<'a> {
    row: usize,
    at: usize,
    text: &'a [u8],
}

/// Words, runs of spaces and single signs. Indentation is left out: a line shows it well enough.
fn tokens<'a>(diff: &'a Diff, half: &[DiffLine], side: Side) -> Vec<Token<'a>> {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let together = |a: &u8, b: &u8| (in_word(a) && in_word(b)) || (*a == b' ' && *b == b' ');
    let mut tokens = Vec::new();
    for (row, line) in lines(half, side).enumerate() {
        let code = diff.text(line).trim_ascii_start();
        let mut at = diff.text(line).len() - code.len();
        for text in code.chunk_by(together) {
            tokens.push(Token { row, at, text });
            at += text.len();
        }
    }
    tokens
}

/// What is left of `text` without the start and the end that it shares with `other`.
fn middle(text: &[u8], other: &[u8]) -> Range<usize> {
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
        let found = changed_words(&diff, 0, (Side::New, 1));
        let (_, words) = found.into_iter().find(|(line, _)| *line == (Side::New, 1)).unwrap();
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
