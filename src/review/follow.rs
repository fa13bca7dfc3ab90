//! Finds some lines again in a later version of the text around them. When in doubt it finds
//! nothing: a comment that is outdated does less harm than one on other code.

use bstr::ByteSlice;
use rustc_hash::FxHashMap;

use crate::domain::diff::{Hunk, diff_sequences};
use crate::domain::source::{LineRange, Source};

/// A shorter line, such as `}` or `else:`, says too little to be known by its text alone.
const TELLING_LETTERS: usize = 6;

/// A stretch of a file: a symbol, or all of it.
pub struct Passage<'a> {
    first: u32,
    lines: Vec<&'a [u8]>,
}

impl<'a> Passage<'a> {
    pub fn new(source: &'a Source, range: Option<LineRange>) -> Self {
        let lines = range.into_iter().flat_map(LineRange::iter).map(|line| source.line(line));
        Self { first: range.map_or(1, |range| range.first), lines: lines.collect() }
    }

    fn numbered(&self, first: usize, last: usize) -> LineRange {
        LineRange::new(self.first + first as u32, self.first + last as u32)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trace {
    Intact(LineRange),
    /// Enough of the lines is left to know them by.
    Edited(LineRange),
    /// With the lines that stand in their place, if any do.
    Gone(Option<LineRange>),
}

pub fn follow(lines: LineRange, then: &Passage, now: &Passage) -> Trace {
    let alignment = Alignment::new(then, now);
    let indexes = lines.iter().filter_map(|line| Some(line.checked_sub(then.first)? as usize));
    let all: Vec<_> = indexes.take_while(|index| *index < then.lines.len()).collect();
    let filled: Vec<_> =
        all.iter().copied().filter(|index| !alignment.then[*index].is_empty()).collect();
    let wanted = if filled.is_empty() { &all } else { &filled };

    let kept: Vec<_> = wanted.iter().map(|index| alignment.same_line(*index)).collect();
    let mut found: Vec<_> = kept.iter().flatten().copied().collect();
    let lost = wanted.iter().zip(&kept).filter(|(_, kept)| kept.is_none());
    found.extend(lost.flat_map(|(index, _)| alignment.reworded_lines(*index)));

    let (Some(&first), Some(&last)) = (found.iter().min(), found.iter().max()) else {
        let replaced = wanted.first().and_then(|index| alignment.hunk_at(*index));
        let standing = replaced.map(|hunk| &hunk.new).filter(|new| !new.is_empty());
        return Trace::Gone(
            standing.map(|new| now.numbered(new.start as usize, new.end as usize - 1)),
        );
    };
    let same_text = || {
        let text = |lines: &[&[u8]]| lines.concat();
        text(&alignment.now[first..=last])
            == text(&wanted.iter().map(|it| alignment.then[*it]).collect::<Vec<_>>())
    };
    if kept.iter().all(Option::is_some) && same_text() {
        Trace::Intact(now.numbered(first, last))
    } else {
        Trace::Edited(now.numbered(first, last))
    }
}

/// The lines of `now` that stand where `lines` of `then` stood, and whether any of them differ.
pub fn counterpart(lines: LineRange, then: &Source, now: &Source) -> (Option<LineRange>, bool) {
    let hunks = crate::domain::diff::diff_sources(then, now);
    let (start, end) = (lines.first, lines.last + 1);
    let touches = |hunk: &&Hunk| match hunk.old.is_empty() {
        true => (start..=end).contains(&hunk.old.start),
        false => hunk.old.start < end && start < hunk.old.end,
    };
    let shifted = |line: u32| match hunks.iter().rfind(|hunk| hunk.old.end <= line) {
        Some(before) => line - before.old.end + before.new.end,
        None => line,
    };
    let (opening, closing) = (hunks.iter().find(touches), hunks.iter().rfind(touches));
    let first = opening
        .filter(|it| it.old.start <= start)
        .map_or_else(|| shifted(start), |it| it.new.start);
    let after = closing
        .filter(|it| it.old.end >= end)
        .map_or_else(|| shifted(end - 1) + 1, |it| it.new.end);
    ((first < after).then(|| LineRange::new(first, after - 1)), opening.is_some())
}

/// Two passages, line against line, without their indentation.
struct Alignment<'a> {
    then: Vec<&'a [u8]>,
    now: Vec<&'a [u8]>,
    /// With the indentation, which tells one `}` from the next; then without, for re-indented code.
    diffs: [Vec<Hunk>; 2],
    /// How often each line occurs, then and now.
    counts: FxHashMap<&'a [u8], (u32, u32)>,
}

impl<'a> Alignment<'a> {
    fn new(before: &Passage<'a>, after: &Passage<'a>) -> Self {
        let trimmed = |passage: &Passage<'a>| {
            passage.lines.iter().map(|line| line.trim_ascii()).collect::<Vec<_>>()
        };
        let (then, now) = (trimmed(before), trimmed(after));
        let diff =
            |old: &[&[u8]], new: &[&[u8]]| diff_sequences(old.iter().copied(), new.iter().copied());
        let mut counts = FxHashMap::<_, (u32, u32)>::default();
        then.iter().for_each(|line| counts.entry(*line).or_default().0 += 1);
        now.iter().for_each(|line| counts.entry(*line).or_default().1 += 1);
        Self { diffs: [diff(&before.lines, &after.lines), diff(&then, &now)], then, now, counts }
    }

    fn same_line(&self, index: usize) -> Option<usize> {
        let aligned = self.diffs.iter().find_map(|hunks| self.in_known_run(hunks, index));
        aligned.or_else(|| {
            let line = self.then[index];
            self.is_landmark(line).then(|| self.now.iter().position(|other| *other == line))?
        })
    }

    /// A diff also pairs lines that merely look alike. A run of paired lines is believed only if
    /// it holds a landmark, or touches an end of both passages.
    fn in_known_run(&self, hunks: &[Hunk], index: usize) -> Option<usize> {
        let passed = hunks.partition_point(|hunk| hunk.old.end as usize <= index);
        let (before, after) = (hunks[..passed].last(), hunks.get(passed));
        let (start, new_start) =
            before.map_or((0, 0), |it| (it.old.end as usize, it.new.end as usize));
        let end = after.map_or(self.then.len(), |hunk| hunk.old.start as usize);
        let believed = || {
            before.is_none()
                || after.is_none()
                || self.then[start..end].iter().any(|it| self.is_landmark(it))
        };
        (index < end && believed()).then_some(index - start + new_start)
    }

    fn is_landmark(&self, line: &[u8]) -> bool {
        self.counts.get(line) == Some(&(1, 1))
            && words(line).map(<[u8]>::len).sum::<usize>() >= TELLING_LETTERS
    }

    fn hunk_at(&self, index: usize) -> Option<&Hunk> {
        self.diffs[1].iter().find(|hunk| hunk.old.contains(&(index as u32)))
    }

    /// The new lines that hold at least half of the words of an edited or re-wrapped line.
    fn reworded_lines(&self, index: usize) -> Vec<usize> {
        let Some(hunk) = self.hunk_at(index) else { return Vec::new() };
        let spell = |lines: &[&'a [u8]],
                     range: &std::ops::Range<u32>|
         -> (Vec<usize>, Vec<&'a [u8]>) {
            let spelt = |at: u32| words(lines[at as usize]).map(move |word| (at as usize, word));
            range.clone().flat_map(spelt).unzip()
        };
        let ((old_lines, old_words), (new_lines, new_words)) =
            (spell(&self.then, &hunk.old), spell(&self.now, &hunk.new));
        let changes = diff_sequences(old_words, new_words);
        let survivor = |word: usize| {
            let passed = changes.partition_point(|change| change.old.end as usize <= word);
            let changed =
                changes.get(passed).is_some_and(|change| change.old.start as usize <= word);
            let shifted = changes[..passed]
                .last()
                .map_or(word, |it| word + it.new.end as usize - it.old.end as usize);
            (!changed).then(|| new_lines[shifted])
        };
        let own = (0..old_lines.len()).filter(|word| old_lines[*word] == index);
        let is_new =
            |line: &usize| self.counts.get(self.now[*line]).is_some_and(|(then, _)| *then == 0);
        let landed: Vec<_> = own.clone().filter_map(survivor).filter(is_new).collect();
        if landed.len() * 2 >= own.count() { landed } else { Vec::new() }
    }
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.fields_with(|c| !c.is_alphanumeric() && c != '_')
}
