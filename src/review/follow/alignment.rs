//! Pairs the lines of two passages. A diff also pairs lines that merely look alike, so a line such
//! as `}` is believed only together with its block or its neighbours.

use std::ops::Range;

use bstr::ByteSlice;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Passage;
use crate::domain::diff::{Hunk, diff_sequences};

/// A line with fewer letters says too little to be known by its text alone.
const TELLING_LETTERS: usize = 6;
/// How many blocks around a line are asked to vouch for it.
const MAX_BLOCKS: usize = 8;

pub struct Alignment<'a> {
    then: &'a Passage<'a>,
    now: &'a Passage<'a>,
    /// With the indentation, which tells one `}` from the next.
    exact: Vec<Hunk>,
    /// Without it, for code that was indented anew.
    loose: Vec<Hunk>,
    /// How often each text occurs, then and now.
    counts: FxHashMap<&'a [u8], (u32, u32)>,
}

/// Lines that a diff pairs one after the other.
struct Run {
    then: Range<usize>,
    now_start: usize,
    touches_an_end: bool,
}

impl<'a> Alignment<'a> {
    pub fn new(then: &'a Passage<'a>, now: &'a Passage<'a>) -> Self {
        let mut counts = FxHashMap::<_, (u32, u32)>::default();
        then.texts().for_each(|text| counts.entry(text).or_default().0 += 1);
        now.texts().for_each(|text| counts.entry(text).or_default().1 += 1);
        let exact = diff_sequences(then.lines.iter().copied(), now.lines.iter().copied());
        Self { then, now, exact, loose: diff_sequences(then.texts(), now.texts()), counts }
    }

    /// The lines that a line has become: one, several if it was wrapped, none if it is gone.
    pub fn whereabouts(&self, index: usize) -> Vec<usize> {
        // The line, and the openers of the blocks around it up to the first that is a landmark.
        let outward = |line: &usize| self.then.opener(*line).filter(|_| !self.is_landmark(*line));
        let nested = std::iter::successors(Some(index), outward).take(MAX_BLOCKS).collect_vec();
        let mut found: Option<Vec<usize>> = None;
        for line in nested.into_iter().rev() {
            let same = self.same_line(line, found.as_deref());
            found = Some(same.map_or_else(|| self.reworded(line), |same| vec![same]));
        }
        found.unwrap_or_default()
    }

    /// The first and last of the lines that replaced a line.
    pub fn in_place_of(&self, index: usize) -> Option<(usize, usize)> {
        let new = self.hunk_at(index)?.new.clone();
        new.map(|line| line as usize).minmax().into_option()
    }

    /// `opener` is what has become of the line that opens its block, if it is in one.
    fn same_line(&self, index: usize, opener: Option<&[usize]>) -> Option<usize> {
        if self.is_landmark(index) {
            return self.now.texts().position(|text| text == self.then.text(index));
        }
        let diffs = [&self.exact, &self.loose];
        let runs = diffs.iter().filter_map(|hunks| self.run_at(hunks, index)).collect_vec();
        let paired = |run: &Run| index - run.then.start + run.now_start;
        let landmarks = |run: &Run| run.then.clone().filter(|line| self.is_landmark(*line));
        let is_vouched_for = |run: &&Run| run.touches_an_end || landmarks(run).next().is_some();
        let mut believed = runs.iter().filter(is_vouched_for).map(paired);
        let Some(opener) = opener else {
            return believed.find_or_first(|line| self.now.opener(*line).is_none());
        };
        let beside_a_sibling = || {
            let has_sibling = |run: &&Run| landmarks(run).any(|it| self.are_siblings(it, index));
            runs.iter().find(has_sibling).map(paired)
        };
        believed
            .find(|line| self.is_in_block(*line, opener))
            .or_else(|| self.by_position(index, opener))
            .or_else(beside_a_sibling)
    }

    /// The second `}` of a block is still its second, if the block has as many as it had.
    fn by_position(&self, index: usize, opener: &[usize]) -> Option<usize> {
        let alike = |text| text == self.then.text(index);
        let before = self.then.texts().positions(alike).filter(|it| self.are_siblings(*it, index));
        let after = self.now.texts().positions(alike).filter(|it| self.is_in_block(*it, opener));
        let (before, after) = (before.collect_vec(), after.collect_vec());
        let position = before.iter().position(|line| *line == index)?;
        (before.len() == after.len()).then(|| after[position])
    }

    /// Whether two lines were in the same block.
    fn are_siblings(&self, a: usize, b: usize) -> bool {
        self.then.opener(a) == self.then.opener(b)
    }

    /// Whether a line is now in the block that one of `opener` opens.
    fn is_in_block(&self, line: usize, opener: &[usize]) -> bool {
        self.now.opener(line).is_some_and(|it| opener.contains(&it))
    }

    fn run_at(&self, hunks: &[Hunk], index: usize) -> Option<Run> {
        let passed = hunks.partition_point(|hunk| hunk.old.end as usize <= index);
        let (before, after) = (hunks[..passed].last(), hunks.get(passed));
        let (start, now_start) =
            before.map_or((0, 0), |it| (it.old.end as usize, it.new.end as usize));
        let end = after.map_or(self.then.lines.len(), |hunk| hunk.old.start as usize);
        (index < end).then_some(Run {
            then: start..end,
            now_start,
            touches_an_end: before.is_none() || after.is_none(),
        })
    }

    /// A line that occurs once, then and now, and says enough.
    fn is_landmark(&self, index: usize) -> bool {
        let text = self.then.text(index);
        self.counts.get(text) == Some(&(1, 1))
            && words(text).map(<[u8]>::len).sum::<usize>() >= TELLING_LETTERS
    }

    fn hunk_at(&self, index: usize) -> Option<&Hunk> {
        self.loose.iter().find(|hunk| hunk.old.contains(&(index as u32)))
    }

    /// The new lines that hold at least half of the words of an edited or re-wrapped line.
    fn reworded(&self, index: usize) -> Vec<usize> {
        let Some(hunk) = self.hunk_at(index) else { return Vec::new() };
        let spell = |passage: &Passage<'a>, range: &Range<u32>| -> (Vec<usize>, Vec<&'a [u8]>) {
            let spelt =
                |at: u32| words(passage.text(at as usize)).map(move |word| (at as usize, word));
            range.clone().flat_map(spelt).unzip()
        };
        let ((old_lines, old_words), (new_lines, new_words)) =
            (spell(self.then, &hunk.old), spell(self.now, &hunk.new));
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
        let is_new = |line: &usize| {
            self.counts.get(self.now.text(*line)).is_some_and(|(then, _)| *then == 0)
        };
        let landed = own.clone().filter_map(survivor).filter(is_new).collect_vec();
        if landed.len() * 2 >= own.count() { landed } else { Vec::new() }
    }
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.fields_with(|c| !c.is_alphanumeric() && c != '_')
}
