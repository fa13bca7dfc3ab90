//! Reads the test results and the coverage that the user has named.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::SystemTime;

use itertools::Itertools;

use super::{Examined, Request, Workspace};
use crate::analysis::Project;
use crate::domain::error::{Error, Hint, Result};
use crate::domain::path::RepoPath;
use crate::domain::text::count;
use crate::domain::unit::Unit;
use crate::syntax::Language;
use crate::testing::links;
use crate::testing::report::{self, Case, Coverage, PathMap, Verdict};

/// Past this many failures, one that names no line is shown at the top of its file.
const MAX_LOCATED_FAILURES: usize = 500;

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
        let cases = self.cases.iter().counts_by(|case| case.verdict.word());
        let words = [Verdict::Failed, Verdict::Passed, Verdict::Skipped].map(Verdict::word);
        words.iter().filter_map(|word| Some(format!("{} {word}", cases.get(word)?))).join(", ")
    }

    /// The unit's added lines that were measured, and that `ran` or else did not.
    pub fn measured(&self, unit: &Unit, ran: bool) -> BTreeSet<u32> {
        let added = unit.added().iter().copied();
        added.filter(|line| self.coverage.ran(&unit.path, *line) == Some(ran)).collect()
    }
}

impl Workspace {
    /// Reads the reports that `request` names, and no others.
    pub fn reports(&self, request: &Request, examined: &Examined) -> Reports {
        let mut reading = Reading { workspace: self, examined, reports: Reports::default() };
        for typed in &request.results {
            reading.add_results(typed);
        }
        for typed in &request.coverage {
            reading.add_coverage(typed);
        }
        reading.locate_failures();
        reading.reports
    }
}

struct Reading<'a> {
    workspace: &'a Workspace,
    examined: &'a Examined,
    reports: Reports,
}

/// Understands the bytes of one kind of report.
type Parse<T> = fn(&[u8], &PathMap<'_>) -> Result<T>;

impl Reading<'_> {
    fn add_results(&mut self, typed: &Path) {
        let Some(cases) = self.take_in(typed, report::read_results) else { return };
        self.reports.cases.extend(cases);
    }

    fn add_coverage(&mut self, typed: &Path) {
        let Some(mut coverage) = self.take_in(typed, report::read_coverage) else { return };
        for path in self.saved_after(typed) {
            coverage.forget(path);
        }
        if let Some(first) = coverage.unknown_files.first() {
            let files = count(coverage.unknown_files.len(), "file");
            self.reports.warnings.push(Error::new(format!(
                "{} names {files} that Klaub cannot find here, such as {first}",
                typed.display()
            )));
        }
        self.reports.coverage.merge(coverage);
    }

    /// A failure that names no line is shown where its test is declared.
    fn locate_failures(&mut self) {
        let tree = &self.examined.tree;
        let declaration = |case: &Case| {
            let path = case.path.as_ref()?;
            links::declaration(case, &*tree.outline(path, &*tree.read(path)?).ok()?)
        };
        let failures = self.reports.cases.iter_mut().filter(|it| it.verdict == Verdict::Failed);
        for case in failures.take(MAX_LOCATED_FAILURES) {
            case.line = case.line.or_else(|| declaration(case));
        }
    }

    /// What a report holds. Notes what is wrong with it.
    fn take_in<T>(&mut self, typed: &Path, parse: Parse<T>) -> Option<T> {
        let content = self.read(typed, parse).map_err(|it| self.reports.faults.push(it)).ok()?;
        self.reports.warnings.extend(self.staleness(typed));
        Some(content)
    }

    fn read<T>(&self, typed: &Path, parse: Parse<T>) -> Result<T> {
        let Workspace { directory, jail, .. } = self.workspace;
        let bytes = self.workspace.read_named(typed, report::MAX_BYTES);
        let bytes = bytes.hint("run the tests so that they write it, inside the worktree")?;
        let paths = PathMap::new(self.examined.tree.paths(), jail.root(), &directory.join(typed));
        parse(&bytes, &paths).map_err(|error| Error {
            message: format!("{}: {}", typed.display(), error.message),
            ..error
        })
    }

    /// A warning, if some changed code was saved after the report.
    fn staleness(&self, typed: &Path) -> Option<Error> {
        let newer = self.saved_after(typed).next()?;
        let warning = Error::new(format!("{} is older than {newer}", typed.display()));
        Some(warning.hint("run the tests again"))
    }

    fn saved_after(&self, typed: &Path) -> impl Iterator<Item = &RepoPath> {
        let written = self.modified(&self.workspace.directory.join(typed));
        let changed = self.examined.snapshot.files.iter().map(|file| &file.path);
        changed
            .filter(|path| Language::of_path(path).and_then(Language::family).is_some())
            .filter(move |path| self.modified(path.as_path()) > written)
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        self.workspace.jail.resolve(path).and_then(|real| real.metadata()?.modified()).ok()
    }
}
