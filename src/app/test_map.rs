//! Which tests reach each changed unit.

use std::sync::Arc;

use super::Examined;
use crate::domain::error::Error;
use crate::domain::impact::{Place, Reach};
use crate::domain::text::count;
use crate::domain::unit::{Unit, UnitKind};
use crate::testing::links::{self, How, LinkedTest};

/// The tests of each changed unit that could have any.
#[derive(Debug, Default)]
pub struct TestMap {
    /// In reading order.
    pub units: Vec<TestedUnit>,
    /// Units past the limit, for which nobody looked.
    pub untraced: usize,
}

#[derive(Debug)]
pub struct TestedUnit {
    pub unit: Arc<Unit>,
    pub tests: Vec<LinkedTest>,
    /// A limit stopped the search, so there may be more.
    pub cut_short: bool,
}

impl TestMap {
    /// What to say when only its tests are run.
    pub fn caveat(&self) -> Option<Error> {
        let is_partial = self.untraced > 0 || self.units.iter().any(|it| it.cut_short);
        let caveat = Error::new("more tests may reach the change than the search could list");
        is_partial.then(|| caveat.hint("run all of them to be sure"))
    }

    pub fn places(&self) -> Vec<Place> {
        self.units.iter().flat_map(|it| &it.tests).map(|test| test.place.clone()).collect()
    }
}

impl TestedUnit {
    /// A test that only possibly calls it does not count.
    pub fn is_reached(&self) -> bool {
        self.sure_tests() > 0
    }

    pub fn summary(&self) -> String {
        let limit = if self.cut_short { ", as far as the search went" } else { "" };
        match (self.sure_tests(), self.tests.len() - self.sure_tests()) {
            (0, 0) => format!("no test reaches it{limit}"),
            (0, possible) => format!("no test surely reaches it{limit}; {possible} may"),
            (sure, 0) => format!("reached by {}{limit}", count(sure, "test")),
            (sure, possible) => {
                format!("reached by {}{limit}; {possible} more may", count(sure, "test"))
            }
        }
    }

    pub fn sure_tests(&self) -> usize {
        self.tests.iter().filter(|test| test.how != How::Possibly).count()
    }
}

impl Examined {
    /// Slow: it may parse much of the project.
    pub fn test_map(&self) -> TestMap {
        let tested = |(unit, reach): (&Arc<Unit>, Reach)| TestedUnit {
            unit: unit.clone(),
            tests: links::linked_tests(unit, &reach),
            cut_short: reach.cut_short,
        };
        let traced = self.traced(links::is_testable);
        let testable = self.units.iter().filter(|unit| links::is_testable(unit)).count();
        let untraced = testable - traced.len();
        // Many a type has nothing to run, so it is no fault that no test reaches it.
        let is_telling = |it: &TestedUnit| it.unit.kind != UnitKind::Type || !it.tests.is_empty();
        TestMap { units: traced.into_iter().map(tested).filter(is_telling).collect(), untraced }
    }
}
