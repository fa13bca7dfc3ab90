//! Which lines ran.

use std::collections::{BTreeMap, BTreeSet};

use crate::domain::path::RepoPath;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Coverage {
    /// A line that is not listed holds no code, or was not measured.
    files: BTreeMap<RepoPath, BTreeMap<u32, bool>>,
    /// The files in the report that are not in the repository.
    pub unknown_files: BTreeSet<String>,
}

impl Coverage {
    /// Whether the line ran, if it was measured.
    pub fn ran(&self, path: &RepoPath, line: u32) -> Option<bool> {
        self.files.get(path)?.get(&line).copied()
    }

    /// The lines that did not run.
    pub fn missed(&self) -> BTreeMap<RepoPath, BTreeSet<u32>> {
        let missed = |lines: &BTreeMap<u32, bool>| {
            lines.iter().filter(|(_, ran)| !**ran).map(|(line, _)| *line).collect()
        };
        self.files.iter().map(|(path, lines)| (path.clone(), missed(lines))).collect()
    }

    /// For a file whose lines may have shifted since.
    pub fn forget(&mut self, path: &RepoPath) {
        self.files.remove(path);
    }

    /// Adds another run's lines.
    pub fn merge(&mut self, other: Self) {
        for (path, lines) in other.files {
            let known = self.files.entry(path).or_default();
            for (line, ran) in lines {
                *known.entry(line).or_default() |= ran;
            }
        }
    }

    /// Returns `found`, having noted a file that was not.
    pub(super) fn enter(&mut self, reported: &str, found: Option<RepoPath>) -> Option<RepoPath> {
        if found.is_none() {
            self.unknown_files.insert(reported.to_owned());
        }
        found
    }

    /// A line that is listed more than once ran if any listing says so.
    pub(super) fn record(
        &mut self,
        path: Option<&RepoPath>,
        line: &str,
        hits: &str,
    ) -> Result<(), String> {
        let (Ok(line), Ok(hits)) = (line.trim().parse(), hits.trim().parse::<f64>()) else {
            return Err("expected a line number and a count of hits".to_owned());
        };
        if let Some(path) = path {
            *self.files.entry(path.clone()).or_default().entry(line).or_default() |= hits > 0.0;
        }
        Ok(())
    }
}
