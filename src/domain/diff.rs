//! Which lines differ between two texts, or between two excerpts of them.

use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use gix_imara_diff::{Algorithm, Diff, InternedInput};
use serde::{Deserialize, Serialize};

use super::path::RepoPath;
use super::source::{LineRange, Source};

/// A stretch of the old sequence that was replaced by a stretch of the new. Either may be empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hunk {
    pub old: Range<u32>,
    pub new: Range<u32>,
}

/// The line diff of two files, in line numbers.
pub fn diff_sources(old: &Source, new: &Source) -> Vec<Hunk> {
    diff_lines(old, new, |line| line)
}

/// The same, going by a part of each line.
pub fn diff_lines<'a>(
    old: &'a Source,
    new: &'a Source,
    part: impl Fn(&'a [u8]) -> &'a [u8] + Copy,
) -> Vec<Hunk> {
    let lines = |source: &'a Source| {
        (1..=source.line_count()).map(move |line| part(source.line_with_ending(line)))
    };
    let numbered = |range: Range<u32>| range.start + 1..range.end + 1;
    diff_sequences(lines(old), lines(new))
        .into_iter()
        .map(|hunk| Hunk { old: numbered(hunk.old), new: numbered(hunk.new) })
        .collect()
}

/// The diff of two sequences of lines or words, in indexes from 0.
pub fn diff_sequences<T: AsRef<[u8]> + Hash + Eq + Default>(
    old: impl IntoIterator<Item = T>,
    new: impl IntoIterator<Item = T>,
) -> Vec<Hunk> {
    let mut input = InternedInput::default();
    input.update_before(old.into_iter());
    input.update_after(new.into_iter());
    let mut diff = Diff::compute(Algorithm::Histogram, &input);
    diff.postprocess_lines(&input);
    diff.hunks().map(|hunk| Hunk { old: hunk.before, new: hunk.after }).collect()
}

/// Some lines of one version of a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    pub path: RepoPath,
    /// Left out when an excerpt is cached, and put back from the snapshot.
    #[serde(skip)]
    pub source: Arc<Source>,
    /// Ascending and apart. A type's excerpt has gaps where its methods are.
    pub ranges: Vec<LineRange>,
}

impl Excerpt {
    pub fn whole(path: RepoPath, source: Arc<Source>) -> Self {
        Self { path, ranges: source.all_lines().into_iter().collect(), source }
    }

    pub fn of_lines(path: &RepoPath, source: &Arc<Source>, lines: LineRange) -> Self {
        Self { path: path.clone(), source: source.clone(), ranges: vec![lines] }
    }

    pub fn lines(&self) -> impl Iterator<Item = u32> + '_ {
        self.ranges.iter().flat_map(|range| range.iter())
    }

    pub fn contains(&self, line: u32) -> bool {
        let index = self.ranges.partition_point(|range| range.last < line);
        self.ranges.get(index).is_some_and(|range| range.contains(line))
    }

    /// Each line with its ending.
    pub fn texts(&self) -> impl Iterator<Item = &[u8]> {
        self.lines().map(|line| self.source.line_with_ending(line))
    }
}

/// What the reader shows: one thing, before and after.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Comparison {
    pub old: Option<Excerpt>,
    pub new: Option<Excerpt>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DiffLine {
    Same { old: u32, new: u32 },
    Removed(u32),
    Added(u32),
}

impl Comparison {
    /// Every line of both excerpts, in the order of a unified diff.
    pub fn lines(&self) -> Vec<DiffLine> {
        let hunks = diff_sequences(
            self.old.iter().flat_map(Excerpt::texts),
            self.new.iter().flat_map(Excerpt::texts),
        );
        let mut old = self.old.iter().flat_map(Excerpt::lines);
        let mut new = self.new.iter().flat_map(Excerpt::lines);
        let same = |(old, new)| DiffLine::Same { old, new };
        let mut lines = Vec::new();
        let mut passed = 0;
        for hunk in hunks {
            let unchanged = (hunk.old.start - passed) as usize;
            lines.extend(old.by_ref().take(unchanged).zip(new.by_ref()).map(same));
            lines.extend(old.by_ref().take(hunk.old.len()).map(DiffLine::Removed));
            lines.extend(new.by_ref().take(hunk.new.len()).map(DiffLine::Added));
            passed = hunk.old.end;
        }
        lines.extend(old.zip(new).map(same));
        lines
    }

    /// The same comparison, widened to the whole of both files.
    pub fn whole_files(&self) -> Self {
        let widen = |part: &Excerpt| Excerpt::whole(part.path.clone(), part.source.clone());
        Self { old: self.old.as_ref().map(widen), new: self.new.as_ref().map(widen) }
    }
}

#[cfg(test)]
mod tests {
    use super::DiffLine::{Added, Removed, Same};
    use super::*;

    #[test]
    fn a_lost_final_newline_is_a_change() {
        let hunks = diff_sources(&Source::new("a\nb\n"), &Source::new("a\nb"));
        assert_eq!(hunks, [Hunk { old: 2..3, new: 2..3 }]);
    }

    #[test]
    fn excerpts_are_compared_by_their_own_lines() {
        let excerpt = |text: &str, first, last| Excerpt {
            path: "a".into(),
            source: Arc::new(Source::new(text)),
            ranges: vec![LineRange::new(first, last)],
        };
        let comparison = Comparison {
            old: Some(excerpt("f\nx\nend\n", 1, 3)),
            new: Some(excerpt("other\nf\ny\nend\n", 2, 4)),
        };
        let expected = [Same { old: 1, new: 2 }, Removed(2), Added(3), Same { old: 3, new: 4 }];
        assert_eq!(comparison.lines(), expected);
    }
}
