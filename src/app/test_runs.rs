//! What the tests say about a change: which ones reach it, what their reports hold, and a new run.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::SystemTime;

use super::{Examined, Request, Workspace};
use crate::analysis::Project;
use crate::domain::error::{Error, Result};
use crate::domain::impact::{Place, Reach};
use crate::domain::text::{SafeText, count};
use crate::domain::unit::Unit;
use crate::review::journal::{Consent, Deed};
use crate::syntax::Language;
use crate::testing::approval::{Approvals, Confirmed};
use crate::testing::command::TestCommand;
use crate::testing::links::{self, How, LinkedTest};
use crate::testing::report::{self, Case, Coverage, PathMap, Verdict};
use crate::testing::run::{self, Outcome};

/// The call graph is followed up from this many units, the first in reading order.
const MAX_TRACED_UNITS: usize = 2_000;
/// Past this many failures, one that names no line is shown at the top of its file.
const MAX_LOCATED_FAILURES: usize = 500;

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

/// All that the named reports hold.
#[derive(Debug, Default)]
pub struct Reports {
    pub cases: Vec<Case>,
    pub coverage: Coverage,
    /// Reports that could not be read.
    pub faults: Vec<Error>,
    /// Reports that were read, but may mislead.
    pub warnings: Vec<Error>,
}

impl Reports {
    pub fn failures(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| case.verdict == Verdict::Failed)
    }

    /// "2 failed, 40 passed"
    pub fn tally(&self) -> String {
        let tally = [Verdict::Failed, Verdict::Passed, Verdict::Skipped].into_iter().filter_map(
            |verdict| {
                let cases = self.cases.iter().filter(|case| case.verdict == verdict).count();
                (cases > 0).then(|| format!("{cases} {}", verdict.word()))
            },
        );
        Vec::from_iter(tally).join(", ")
    }

    /// The unit's added lines that were measured, and that `ran` or else did not.
    pub fn measured(&self, unit: &Unit, ran: bool) -> BTreeSet<u32> {
        let added = unit.added().iter().copied();
        added.filter(|line| self.coverage.ran(&unit.path, *line) == Some(ran)).collect()
    }
}

impl Examined {
    /// Slow: it may parse much of the project.
    pub fn test_map(&self) -> TestMap {
        let (units, reach) = self.traced(links::is_testable);
        let untraced =
            self.units.iter().filter(|unit| links::is_testable(unit)).count() - units.len();
        let tested = |(unit, reach): (Arc<Unit>, Reach)| TestedUnit {
            tests: links::linked_tests(&unit, &reach),
            cut_short: reach.cut_short,
            unit,
        };
        TestMap { units: units.into_iter().zip(reach).map(tested).collect(), untraced }
    }

    fn declaration(&self, case: &Case) -> Option<u32> {
        let path = case.path.as_ref()?;
        links::declaration(case, &*self.tree.outline(path, &*self.tree.read(path)?).ok()?)
    }

    /// The first units that are `wanted`, and the reach of each.
    pub(super) fn traced(&self, wanted: impl Fn(&Unit) -> bool) -> (Vec<Arc<Unit>>, Vec<Reach>) {
        let units = self.units.iter().filter(|unit| wanted(unit)).take(MAX_TRACED_UNITS);
        let reach = self.reach(&Vec::from_iter(units.clone().map(|unit| &**unit)));
        (units.cloned().collect(), reach)
    }
}

impl Workspace {
    /// Reads the reports that `request` names, and no others.
    pub fn reports(&self, request: &Request, examined: &Examined) -> Reports {
        let mut reports = Reports::default();
        for typed in &request.results {
            let cases = self.read_report(typed, examined, report::read_results, &mut reports);
            reports.cases.extend(cases.into_iter().flatten());
        }
        let failures = reports.cases.iter_mut().filter(|case| case.verdict == Verdict::Failed);
        for case in failures.take(MAX_LOCATED_FAILURES) {
            case.line = case.line.or_else(|| examined.declaration(case));
        }
        for typed in &request.coverage {
            let coverage = self.read_report(typed, examined, report::read_coverage, &mut reports);
            let Some(coverage) = coverage else { continue };
            if let Some(first) = coverage.strangers.first() {
                let files = count(coverage.strangers.len(), "file");
                let message = format!(
                    "{} names {files} that Klaub cannot find here, such as {first}",
                    typed.display()
                );
                reports.warnings.push(Error::new(message));
            }
            reports.coverage.merge(coverage);
        }
        reports
    }

    fn read_report<T>(
        &self,
        typed: &Path,
        examined: &Examined,
        read: impl Fn(&[u8], &PathMap<'_>) -> Result<T>,
        reports: &mut Reports,
    ) -> Option<T> {
        let path = self.directory.join(typed);
        let bytes = self.read_named(typed, report::MAX_BYTES);
        let outcome =
            bytes.map_err(|it| it.hint("name a report inside the worktree")).and_then(|bytes| {
                read(&bytes, &PathMap::new(examined.tree.paths(), self.jail.root(), &path)).map_err(
                    |it| Error { message: format!("{}: {}", typed.display(), it.message), ..it },
                )
            });
        let content = outcome.map_err(|fault| reports.faults.push(fault)).ok()?;
        let is_code = |path| Language::of_path(path).and_then(Language::family).is_some();
        let mut code =
            examined.snapshot.files.iter().map(|file| &file.path).filter(|path| is_code(*path));
        let written = self.modified(&path);
        if let Some(newer) = code.find(|path| self.modified(path.as_path()) > written) {
            let warning = Error::new(format!("{} is older than {newer}", typed.display()));
            reports.warnings.push(warning.hint("run the tests again"));
        }
        Some(content)
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        self.jail.resolve(path).and_then(|real| real.metadata()?.modified()).ok()
    }

    pub fn approvals(&self) -> Approvals {
        Approvals::new(&self.dirs.state)
    }

    /// Blocks until the run is over, and leaves a record of it.
    pub fn run_tests(
        &self,
        command: &Confirmed<TestCommand>,
        cancel: &AtomicBool,
        print: impl FnMut(Vec<SafeText>) + Send,
    ) -> Result<Outcome> {
        let consent = if command.remembered { Consent::Remembered } else { Consent::Confirmed };
        let place = format!("{} in {}", **command, self.jail.root().display());
        let record = self.store.begin(Deed::TestRun, &place, consent)?;
        let outcome = run::run(command, cancel, print);
        record
            .finish(&outcome.as_ref().map_or_else(|it| it.message.clone(), Outcome::to_string))?;
        outcome
    }
}
