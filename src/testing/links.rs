//! Which tests bear on a changed unit, and how.

use std::collections::HashMap;
use std::fmt;

use itertools::Itertools;

use super::report::{Case, Verdict};
use crate::domain::impact::{Confidence, Place, Reach};
use crate::domain::path::RepoPath;
use crate::domain::unit::{Change, Unit, UnitKind};
use crate::syntax::outline::Outline;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LinkedTest {
    /// The line of the test that leads to the unit.
    pub place: Place,
    pub how: How,
}

impl LinkedTest {
    /// Its symbol, or else its file.
    pub fn name(&self) -> String {
        let Place { path, symbol, .. } = &self.place;
        if symbol.is_empty() { path.to_string() } else { symbol.clone() }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum How {
    /// The unit is the test.
    Changed,
    Calls,
    /// By way of these symbols.
    Through(Vec<String>),
    /// It calls something of the same name.
    Possibly,
}

impl fmt::Display for How {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Changed => f.write_str("in this change"),
            Self::Calls => f.write_str("calls it"),
            Self::Through(symbols) => write!(f, "through {}", symbols.join(" → ")),
            Self::Possibly => f.write_str("possibly, by name"),
        }
    }
}

/// Whether it makes sense to ask which tests reach a unit.
pub fn is_testable(unit: &Unit) -> bool {
    let runs = match unit.kind {
        UnitKind::Function | UnitKind::Method | UnitKind::Type => !unit.in_tests,
        kind => kind == UnitKind::Test,
    };
    runs && unit.new.is_some() && !matches!(unit.change, Change::Format | Change::Comments)
}

/// The surest first.
pub fn linked_tests(unit: &Unit, reach: &Reach) -> Vec<LinkedTest> {
    if unit.kind == UnitKind::Test {
        return vec![LinkedTest { place: unit.place(), how: How::Changed }];
    }
    let sure = reach.tests.iter().sorted_by_key(|path| path.calls.len()).filter_map(|path| {
        let (place, between) = path.calls.split_first()?;
        let how = match between {
            [] => How::Calls,
            _ => How::Through(between.iter().map(|place| place.symbol.clone()).collect()),
        };
        Some(LinkedTest { place: place.clone(), how })
    });
    let possible =
        unit.callers.iter().filter(|it| it.in_test && it.confidence == Confidence::Possible);
    let possible =
        possible.map(|call| LinkedTest { place: call.place.clone(), how: How::Possibly });
    sure.chain(possible)
        .unique_by(|test| (test.place.path.clone(), test.place.symbol.clone()))
        .collect()
}

/// Finds the cases of a test, whichever way its runner joins the parts of a name.
pub struct Verdicts<'a> {
    by_last_word: HashMap<&'a str, Vec<(Vec<&'a str>, &'a Case)>>,
}

impl<'a> Verdicts<'a> {
    pub fn new(cases: &'a [Case]) -> Self {
        let named = cases.iter().filter_map(|case| {
            let name = full_name(case);
            Some((*name.last()?, (name, case)))
        });
        Self { by_last_word: named.into_group_map() }
    }

    /// The worst case of the test `symbol` in `path`.
    pub fn of(&self, path: &RepoPath, symbol: &str) -> Option<&'a Case> {
        let wanted: Vec<_> = words(symbol).collect();
        let cases = self.by_last_word.get(wanted.last()?)?.iter().filter(|(name, case)| {
            name.ends_with(&wanted) && case.path.as_ref().is_none_or(|known| known == path)
        });
        cases.map(|(_, case)| *case).max_by_key::<Verdict, _>(|case| case.verdict)
    }
}

/// The line at which the test of `case` is declared, given its file's outline.
pub fn declaration(case: &Case, outline: &Outline) -> Option<u32> {
    let name = full_name(case);
    let mut tests = outline.symbols.iter().filter(|symbol| symbol.kind == UnitKind::Test);
    tests.find(|test| name.ends_with(&words(&test.name).collect_vec())).map(|test| test.line)
}

/// The words of a case's group and name, without the parameters of this one case.
fn full_name(case: &Case) -> Vec<&str> {
    let bare = case.name.split(['[', '(', '/']).next().filter(|name| !name.contains(' '));
    words(&case.group).chain(words(bare.unwrap_or(&case.name))).collect()
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_takes_the_worst_of_its_own_cases() {
        let case = |group: &str, name: &str, path: &str, verdict| Case {
            group: group.into(),
            name: name.into(),
            path: Some(path.into()),
            verdict,
            ..Case::default()
        };
        let cases = [
            case("a.TestCart", "test_one[1]", "a.py", Verdict::Passed),
            case("a.TestCart", "test_one[x y]", "a.py", Verdict::Failed),
            case("a.TestTax", "test_one", "a.py", Verdict::Passed),
            case("b.js", "total > rounds (to cents)", "b.js", Verdict::Skipped),
        ];
        let verdicts = Verdicts::new(&cases);
        let of = |path: &str, symbol| verdicts.of(&path.into(), symbol).map(|case| case.verdict);
        assert_eq!(of("a.py", "TestCart.test_one"), Some(Verdict::Failed));
        assert_eq!(of("a.py", "TestTax.test_one"), Some(Verdict::Passed));
        assert_eq!(of("b.js", "total.rounds (to cents)"), Some(Verdict::Skipped));
        assert_eq!(of("other.py", "TestTax.test_one"), None);
    }
}
