//! Finds some lines again in a later version of the text around them. When in doubt it finds
//! nothing: a comment that is outdated does less harm than one on other code.

mod alignment;
mod passage;

use itertools::Itertools;

use self::alignment::Alignment;
pub use self::passage::Passage;
use crate::domain::diff::{Hunk, diff_sources};
use crate::domain::source::{LineRange, Source};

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
    let all = then.indexes(lines);
    let filled = all.clone().filter(|index| !then.text(*index).is_empty()).collect_vec();
    let wanted = if filled.is_empty() { all.collect() } else { filled };

    let found = wanted.iter().flat_map(|index| alignment.whereabouts(*index));
    let Some((first, last)) = found.minmax().into_option() else {
        let standing = wanted.first().and_then(|index| alignment.in_place_of(*index));
        return Trace::Gone(standing.map(|(first, last)| now.numbered(first, last)));
    };
    let before = wanted.iter().map(|index| then.text(*index)).filter(|text| !text.is_empty());
    let after = (first..=last).map(|index| now.text(index)).filter(|text| !text.is_empty());
    let lines = now.numbered(first, last);
    if before.eq(after) { Trace::Intact(lines) } else { Trace::Edited(lines) }
}

/// The lines of `now` that stand where `lines` of `then` stood, and whether any of them differ.
pub fn counterpart(lines: LineRange, then: &Source, now: &Source) -> (Option<LineRange>, bool) {
    let hunks = diff_sources(then, now);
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
