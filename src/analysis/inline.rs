//! Tiny projects, written inline, for tests of the analysis.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Project;
use crate::domain::path::RepoPath;
use crate::domain::snapshot::ChangedFile;
use crate::domain::source::Source;
use crate::syntax::{Outlined, Outlines};

pub struct InlineProject {
    pub files: Vec<ChangedFile>,
    paths: Vec<RepoPath>,
    tree: BTreeMap<RepoPath, Arc<Source>>,
    outlines: Outlines,
}

impl InlineProject {
    /// Each text holds files under `=== path` lines. `after` is written over `before`, and deletes
    /// a file with `=== path (deleted)`.
    pub fn new(before: &str, after: &str) -> Self {
        let base: BTreeMap<_, _> =
            split(before).map(|(name, source)| (RepoPath::from(name), source)).collect();
        let mut tree = base.clone();
        for (name, source) in split(after) {
            match name.strip_suffix(" (deleted)") {
                Some(name) => tree.remove(name.as_bytes()),
                None => tree.insert(name.into(), source),
            };
        }
        let files = BTreeSet::from_iter(base.keys().chain(tree.keys()))
            .into_iter()
            .map(|path| (path.clone(), base.get(path).cloned(), tree.get(path).cloned()))
            .filter(|(_, old, new)| old != new)
            .map(|(path, old, new)| ChangedFile::between(path, old, new))
            .collect();
        Self { files, paths: tree.keys().cloned().collect(), tree, outlines: Outlines::in_memory() }
    }
}

fn split(text: &str) -> impl Iterator<Item = (&str, Arc<Source>)> {
    let starts: Vec<_> = text
        .match_indices("=== ")
        .map(|(at, _)| at)
        .filter(|at| *at == 0 || text[..*at].ends_with('\n'))
        .chain([text.len()])
        .collect();
    (1..starts.len()).map(move |index| {
        let file = &text[starts[index - 1] + "=== ".len()..starts[index]];
        let (name, body) = file.split_once('\n').unwrap_or((file, ""));
        (name, Arc::new(Source::new(body)))
    })
}

impl Project for InlineProject {
    fn paths(&self) -> &[RepoPath] {
        &self.paths
    }

    fn read(&self, path: &RepoPath) -> Option<Arc<Source>> {
        self.tree.get(path).cloned()
    }

    fn outline(&self, path: &RepoPath, source: &Source) -> Outlined {
        self.outlines.get(path, source)
    }

    fn outline_both(&self, path: &RepoPath, old: &Source, new: &Source) -> (Outlined, Outlined) {
        self.outlines.get_both(path, old, new)
    }
}
