//! Tells a test that was rewritten, split or merged into another from one that was deleted.

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::arrivals::Arrivals;
use super::check::{Names, Turnover, changed_lines, mostly_in, names};
use crate::analysis::sides::Sides;
use crate::analysis::words::listed;
use crate::domain::unit::{Side, UnitKind};

/// Words that any test may have in its name.
const FILLERS: &str = "test tests it should a an the of to is be when with and for in on";

pub fn lives_on<'a>(removed: &'a Turnover<'a>, arrivals: &Arrivals<'a>) -> bool {
    let moved = arrivals.moved_from(removed, &removed.lost).len();
    let has_moved = moved > 0 && moved * 2 >= removed.lost.len();
    has_moved || has_successors(removed, arrivals) || is_hidden_by_an_error(removed)
}

/// Its declaration is still in the file, which no longer parses.
fn is_hidden_by_an_error(removed: &Turnover<'_>) -> bool {
    let Sides { old, new } = &removed.origin.pair.sheets;
    let declaration = old.source.line(removed.unit.line()).trim_ascii();
    !new.errors().is_empty() && new.source.bytes().contains_str(declaration)
}

/// Whether new tests in its file are about the same thing, and assert no less between them.
fn has_successors<'a>(removed: &'a Turnover<'a>, arrivals: &Arrivals<'a>) -> bool {
    let (title, code) = (title(removed), code(removed, Side::Old));
    let succeeds = |test: &&Turnover<'_>| {
        let (new_title, new_code) = (self::title(test), self::code(test, Side::New));
        let shared = title.intersection(&new_title).count();
        let is_elaborated = shared > 0 && shared == title.len();
        let is_reworded = shared >= 2 && shared * 2 >= title.len();
        is_elaborated && 2 * code.intersection(&new_code).count() >= code.len()
            || is_reworded && asserts_the_same_things(removed, test) && mostly_in(&code, &new_code)
    };
    let tests = arrivals.in_file(&removed.unit.path).filter(|it| it.unit.kind == UnitKind::Test);
    let successors: Vec<_> = tests.filter(|it| it.unit.old.is_none()).filter(succeeds).collect();
    let assertions: usize = successors.iter().map(|test| test.gained.len()).sum();
    !successors.is_empty() && assertions >= removed.lost.len()
}

fn asserts_the_same_things(removed: &Turnover<'_>, test: &Turnover<'_>) -> bool {
    let asserted: Names = test.gained.iter().flat_map(|check| check.names()).collect();
    let subjects: Names = removed.lost.iter().flat_map(|check| check.names()).collect();
    subjects.is_empty() || mostly_in(&subjects, &asserted)
}

/// The names below the line that declares it.
fn code<'a>(test: &Turnover<'a>, side: Side) -> Names<'a> {
    let lines = test
        .unit
        .version(side)
        .into_iter()
        .flat_map(|version| changed_lines(version).filter(|(line, _)| *line > version.line));
    lines.flat_map(|(_, text)| names(text)).collect()
}

/// The words of its name in lower case, be it `adds_tax`, `AddsTax` or `adds tax`.
fn title(test: &Turnover<'_>) -> FxHashSet<String> {
    let name = test.own_name().chunk_by(|a, b| {
        a.is_ascii_alphanumeric() && (b.is_ascii_lowercase() || b.is_ascii_digit())
    });
    let words = name.filter(|word| word.iter().all(u8::is_ascii_alphanumeric));
    let words = words.map(|word| String::from_utf8_lossy(word).to_lowercase());
    words.filter(|word| !listed(FILLERS, word)).collect()
}
