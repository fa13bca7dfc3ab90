//! Finds some lines again in a later version of the text around them. When in doubt it finds
//! nothing: a comment that is outdated does less harm than one on other code.

mod alignment;
mod passage;

use itertools::Itertools;

use self::alignment::Alignment;
pub use self::passage::Passage;
use crate::domain::diff::{Hunk, diff_lines, diff_sources};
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

/// What stands where some lines stood, going by a plain diff.
pub struct Counterpart {
    pub lines: Option<LineRange>,
    pub differs: bool,
}

pub fn counterpart(lines: LineRange, then: &Source, now: &Source) -> Counterpart {
    counterpart_among(lines, &diff_sources(then, now))
}

/// The same, where a line that was only indented anew is still that line.
pub fn counterpart_in_any_layout(lines: LineRange, then: &Source, now: &Source) -> Counterpart {
    counterpart_among(lines, &diff_lines(then, now, <[u8]>::trim_ascii))
}

fn counterpart_among(lines: LineRange, hunks: &[Hunk]) -> Counterpart {
    let (start, end) = (lines.first, lines.last + 1);
    let touches = |Hunk { old, .. }: &&Hunk| {
        if old.is_empty() {
            (start..=end).contains(&old.start)
        } else {
            old.start < end && start < old.end
        }
    };
    let (opening, closing) = (hunks.iter().find(touches), hunks.iter().rfind(touches));
    let first = match opening {
        Some(hunk) if hunk.old.start <= start => hunk.new.start,
        _ => shift(start, hunks),
    };
    let after = match closing {
        Some(hunk) if hunk.old.end >= end => hunk.new.end,
        _ => shift(lines.last, hunks) + 1,
    };
    let lines = (first < after).then(|| LineRange::new(first, after - 1));
    Counterpart { lines, differs: opening.is_some() }
}

/// The lines of `now` on either side of where `line` of `then` stood.
pub fn gap_at(line: u32, then: &Source, now: &Source) -> LineRange {
    let hunks = diff_sources(then, now);
    let removal = hunks.iter().find(|hunk| hunk.old.contains(&line));
    let below = removal.map_or_else(|| shift(line, &hunks), |hunk| hunk.new.start);
    LineRange::new(below.saturating_sub(1), below)
}

/// Where to look in `now` for a line of `then`, which need not be there.
pub fn nearest_line(line: u32, then: &Source, now: &Source) -> u32 {
    let hunks = diff_lines(then, now, <[u8]>::trim_ascii);
    match hunks.iter().find(|hunk| hunk.old.contains(&line)) {
        Some(Hunk { old, new }) => (new.start + line - old.start).min(new.start.max(new.end - 1)),
        None => shift(line, &hunks),
    }
}

/// Where an unchanged line is after the hunks above it.
fn shift(line: u32, hunks: &[Hunk]) -> u32 {
    let above = hunks.iter().rfind(|hunk| hunk.old.end <= line);
    above.map_or(line, |hunk| line - hunk.old.end + hunk.new.end)
}
