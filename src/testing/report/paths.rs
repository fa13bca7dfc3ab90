//! Finds the repository's file for a name in a report, which may come from another directory or
//! another machine. An ambiguous name finds nothing.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;

use crate::domain::path::RepoPath;

/// What is installed below these is not the project's, whatever it is called.
const INSTALLED: [&str; 4] = ["site-packages", "dist-packages", "node_modules", ".cargo"];
/// How the file of a module or class ends, in languages whose runners report those.
const CLASS_ENDINGS: [&str; 6] = [".py", ".java", ".kt", ".cs", ".php", ".rb"];
const RUST_ENDINGS: [&str; 3] = [".rs", "/mod.rs", "/main.rs"];
/// Nearly every Rust file has a module `tests` of its own, so these say nothing.
const ANYWHERE: [&str; 2] = ["tests.rs", "tests/mod.rs"];
const MAX_NAME_BYTES: usize = 4096;
const MAX_MODULE_PARTS: usize = 24;

pub struct PathMap<'a> {
    by_file_name: HashMap<&'a str, Vec<(Vec<&'a str>, &'a RepoPath)>>,
    worktree: String,
    /// Where the report lies in the worktree, which settles ties.
    report: Vec<String>,
}

impl<'a> PathMap<'a> {
    pub fn new(paths: &'a [RepoPath], worktree: &Path, report: &Path) -> Self {
        let by_file_name = paths
            .iter()
            .filter_map(|path| {
                let parts = parts(str::from_utf8(path.as_bytes()).ok()?);
                Some((*parts.last()?, (parts, path)))
            })
            .into_group_map();
        let report = report.strip_prefix(worktree).unwrap_or(report).to_string_lossy();
        let report = parts(&report).into_iter().map(str::to_owned).collect();
        Self { by_file_name, worktree: format!("{}/", worktree.display()), report }
    }

    /// The file whose path ends with `reported`, or that `reported` ends with.
    pub(super) fn file(&self, reported: &str) -> Option<RepoPath> {
        let reported = Some(reported.trim()).filter(|it| it.len() <= MAX_NAME_BYTES)?;
        let reported = reported.strip_prefix("file://").unwrap_or(reported);
        let inside = reported.strip_prefix(&self.worktree);
        let wanted = parts(inside.unwrap_or(reported));
        let is_installed = wanted.iter().any(|part| INSTALLED.contains(part));
        let candidates =
            self.by_file_name.get(wanted.last()?)?.iter().filter_map(|(known, path)| {
                let fits = if inside.is_some() || is_installed {
                    *known == wanted
                } else {
                    known.ends_with(&wanted) || wanted.ends_with(known)
                };
                let shared = known.len().min(wanted.len());
                fits.then(|| ((shared, self.nearness(&known[..known.len() - shared])), *path))
            });
        let best = candidates.max_set_by_key(|(score, _)| *score);
        best.into_iter().exactly_one().ok().map(|(_, path)| path.clone())
    }

    /// The file of a test in the class or module `group`.
    pub(super) fn of_test(&self, group: &str, name: &str) -> Option<RepoPath> {
        let modules = name.rsplit_once("::").map(|(modules, _)| modules);
        match (group.split_once("::"), modules) {
            (Some((_, target)), _) => {
                let modules = format!("tests::{target}::{}", modules.unwrap_or_default());
                self.module(&modules, &RUST_ENDINGS)
            }
            (None, Some(modules)) => self.module(modules, &RUST_ENDINGS),
            // pytest reports a module that it could not load as a test of no class.
            (None, None) if group.is_empty() => self.module(name, &CLASS_ENDINGS),
            (None, None) => self.module(group, &CLASS_ENDINGS),
        }
    }

    /// The file of the innermost module of `name` that has one.
    fn module(&self, name: &str, endings: &[&str]) -> Option<RepoPath> {
        let parts = name.split(['.', ':', '\\', '$']).filter(|part| !part.is_empty());
        let parts: Vec<_> = parts.take(MAX_MODULE_PARTS).collect();
        let stems = (1..=parts.len()).rev().map(|length| parts[..length].join("/"));
        let mut names = stems.cartesian_product(endings).map(|(stem, ending)| stem + ending);
        names.find_map(|name| self.file(&name).filter(|_| !ANYWHERE.contains(&name.as_str())))
    }

    /// A runner's paths most likely start at the deepest directory that also holds its report.
    fn nearness(&self, start: &[&str]) -> Option<usize> {
        let holds_report = self.report.iter().take(start.len()).eq(start.iter());
        holds_report.then_some(start.len())
    }
}

fn parts(path: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            part => parts.push(part),
        }
    }
    parts
}
