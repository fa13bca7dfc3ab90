//! Tells a change to what a CI pipeline does from one to its labels, versions and platforms.

use std::sync::LazyLock;

use bstr::ByteSlice;
use itertools::Itertools;
use regex::bytes::Regex;

use crate::analysis::sides::Sides;
use crate::analysis::words::{line_start, listed};
use crate::domain::source::Source;
use crate::domain::unit::{Change, Side, Unit};

/// The keys that say where it runs, rather than what.
const PLATFORM_KEYS: &str = "rev runs-on os toolchain target go python node rust ruby php java";
/// The keys that only label or speed up a step.
const COSMETIC_KEYS: &str = "run-name description key restore-keys cache cache-dependency-path";
/// How far above a line the keys that it is under are looked for.
const LINES_TO_A_PARENT: usize = 400;

/// A changed line that is more than a comment or a label.
struct Line {
    number: u32,
    /// What it says, without quotes, comments and versions. None if it only names a platform.
    step: Option<Vec<u8>>,
    /// How many items of a list it holds.
    entries: usize,
    is_in_matrix: bool,
}

/// None if the same steps run as before, on no fewer platforms.
pub fn first_real_change(unit: &Unit) -> Option<(Side, u32)> {
    let is_edit = matches!(unit.change, Change::Modified | Change::Added | Change::Removed);
    if unit.change == Change::Comments {
        return None;
    }
    if !is_edit || unit.note.is_some() || unit.added().len() + unit.removed().len() == 0 {
        return Some(first_change(unit));
    }
    let mut lines = Sides::from_fn(|side| read(unit, side));
    let entries = |lines: &[Line]| lines.iter().map(|line| line.entries).sum::<usize>();
    if entries(&lines.new) < entries(&lines.old) && steps(&lines.old).eq(steps(&lines.new)) {
        return Some(first_change(unit));
    }
    // Further rows of a matrix only widen it.
    let mut kept = steps(&lines.old).peekable();
    lines
        .new
        .retain(|line| kept.next_if(|it| it.step == line.step).is_some() || !line.is_in_matrix);
    let pairs = steps(&lines.old).zip_longest(steps(&lines.new)).map(|it| it.left_and_right());
    let mut differing = pairs.filter(|(old, new)| old != new);
    match differing.next()? {
        (_, Some(new)) => Some((Side::New, new.number)),
        (old, None) => Some((Side::Old, old?.number)),
    }
}

/// Its first changed line that is not blank.
pub fn first_change(unit: &Unit) -> (Side, u32) {
    let first = |side| {
        let version = unit.version(side)?;
        let is_written = |line: &&u32| !line_start(&version.excerpt.source, **line).is_empty();
        Some((side, *version.changed.iter().find(is_written)?))
    };
    first(Side::New).or(first(Side::Old)).unwrap_or((Side::New, unit.line()))
}

impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        self.step == other.step
    }
}

fn steps(lines: &[Line]) -> impl Iterator<Item = &Line> {
    lines.iter().filter(|line| line.step.is_some())
}

fn read(unit: &Unit, side: Side) -> Vec<Line> {
    let Some(version) = unit.version(side) else { return Vec::new() };
    version.changed.iter().filter_map(|line| read_line(&version.excerpt.source, *line)).collect()
}

fn read_line(source: &Source, number: u32) -> Option<Line> {
    static VERSION: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"(?-u)\bv\d[\d.]*\b|\d+\.\d+\.(\d+|x)").ok());
    let text = without_comment(source.line(number).trim_ascii());
    let text = text.strip_prefix(b"- ").unwrap_or(text);
    let (key, parents) = (key(text), parents(source, number));
    let is_label = key == "name" && !parents.contains(&"with") && !parents.contains(&"environment");
    let is_cosmetic = listed(COSMETIC_KEYS, key) && !text.contains_str("secrets.");
    if matches!(text, b"" | b"-") || is_label || is_cosmetic {
        return None;
    }
    let is_in_matrix = parents.contains(&"matrix") && !parents.contains(&"exclude");
    let mut step = VERSION.as_ref()?.replace_all(text, &b""[..]).into_owned();
    step.retain(|byte| !(b"'\"".contains(byte) || is_in_matrix && byte.is_ascii_digit()));
    if key == "uses" {
        step.truncate(step.find_byte(b'@').unwrap_or(step.len()));
    }
    let is_platform = !parents.contains(&"exclude")
        && (key.to_lowercase().ends_with("version")
            || listed(PLATFORM_KEYS, key)
            || step.iter().all(|byte| byte.is_ascii_digit() || b".x".contains(byte)));
    let entries = 1 + text.find_iter(",").count();
    Some(Line { number, step: (!is_platform).then_some(step), entries, is_in_matrix })
}

/// A `#` inside quotes is no comment, so a line with quotes after the `#` keeps it.
fn without_comment(line: &[u8]) -> &[u8] {
    match line.split_once_str(" #") {
        _ if line.starts_with(b"#") && !line.starts_with(b"#!") => &[],
        Some((code, rest)) if rest.find_byteset("'\"").is_none() => code.trim_ascii_end(),
        _ => line,
    }
}

fn key(line: &[u8]) -> &str {
    let entry = line.trim_start_with(|c| " \t-{".contains(c));
    entry.split_once_str(":").and_then(|(key, _)| key.to_str().ok()).unwrap_or_default().trim()
}

/// The keys that a line is under, by indentation.
fn parents(source: &Source, line: u32) -> Vec<&str> {
    let depth = |text: &[u8]| text.len() - text.trim_start_with(|c| " -".contains(c)).len();
    let mut below = depth(source.line(line));
    let above = (1..line).rev().take(LINES_TO_A_PARENT).map(|line| source.line(line));
    let parents = above.filter(|text| {
        let is_parent = depth(text) < below && !without_comment(text.trim_ascii()).is_empty();
        if is_parent {
            below = depth(text);
        }
        is_parent
    });
    parents.map(key).collect()
}
