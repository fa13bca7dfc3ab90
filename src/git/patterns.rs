//! Matches paths against `.gitignore` and `.gitattributes` files that are not the ones git would
//! read: those of the base, which the change under review cannot have edited.

use std::sync::Arc;

use bstr::ByteSlice;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::domain::path::RepoPath;
use crate::domain::source::Source;
use crate::domain::text::without_byte_order_mark;

/// The lines of one file, each a pattern with its meaning.
pub struct Patterns<T> {
    globs: GlobSet,
    lines: Vec<Line<T>>,
}

struct Line<T> {
    meaning: T,
    is_for_directories: bool,
}

impl<T> Patterns<T> {
    /// A pattern that cannot be compiled matches nothing.
    pub fn new<'a>(patterns: impl Iterator<Item = (&'a str, T)>, ignore_case: bool) -> Self {
        let (mut globs, mut lines) = (GlobSetBuilder::new(), Vec::new());
        for (pattern, meaning) in patterns {
            let bare = pattern.strip_suffix('/').unwrap_or(pattern);
            let is_anchored = bare.contains('/');
            let glob = if is_anchored {
                bare.trim_start_matches('/').to_owned()
            } else {
                format!("**/{bare}")
            };
            // Git has no alternatives in braces.
            let glob = glob.replace('{', "[{]").replace('}', "[}]");
            let mut builder = GlobBuilder::new(&glob);
            if let Ok(glob) = builder.literal_separator(true).case_insensitive(ignore_case).build()
            {
                globs.add(glob);
                lines.push(Line { meaning, is_for_directories: pattern.ends_with('/') });
            }
        }
        Self { globs: globs.build().unwrap_or_default(), lines }
    }

    /// The meaning of the last line that matches `path`, where a directory ends in `/`.
    pub fn last_match(&self, path: &[u8]) -> Option<&T> {
        let bare = path.strip_suffix(b"/").unwrap_or(path);
        let matches = self.globs.matches_candidate(&globset::Candidate::from_bytes(bare));
        let mut lines = matches.into_iter().rev().filter_map(|index| self.lines.get(index));
        lines.find(|line| !line.is_for_directories || path.ends_with(b"/")).map(|it| &it.meaning)
    }
}

/// The lines of such a file that are neither blank nor comments.
pub fn rule_lines(text: &[u8]) -> impl Iterator<Item = &str> {
    without_byte_order_mark(text)
        .lines()
        .filter_map(|line| line.to_str().ok())
        .map(|line| if line.ends_with("\\ ") { line } else { line.trim_end_matches(' ') })
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

type Load<'a, T> = dyn Fn(&[u8]) -> Option<Patterns<T>> + Sync + 'a;
type ByDirectory<T> = FxHashMap<Vec<u8>, Option<Arc<Patterns<T>>>>;

/// One such file in each directory, read when first needed. The deepest has the last word.
pub struct Cascade<'a, T> {
    load: Box<Load<'a, T>>,
    loaded: Mutex<ByDirectory<T>>,
}

impl<'a, T: Clone> Cascade<'a, T> {
    pub fn new(
        file_name: &'a str,
        read: impl Fn(&RepoPath) -> Option<Arc<Source>> + Sync + 'a,
        parse: impl Fn(&RepoPath, &[u8]) -> Patterns<T> + Sync + 'a,
    ) -> Self {
        let load = move |directory: &[u8]| {
            let path = RepoPath::new([directory, file_name.as_bytes()].concat());
            Some(parse(&path, read(&path)?.bytes()))
        };
        Self { load: Box::new(load), loaded: Mutex::default() }
    }

    pub fn last_match(&self, path: &[u8]) -> Option<T> {
        let name_starts = path.rfind_iter("/").map(|slash| slash + 1).filter(|at| *at < path.len());
        name_starts.chain([0]).find_map(|at| {
            let (directory, below) = path.split_at(at);
            self.patterns_in(directory)?.last_match(below).cloned()
        })
    }

    fn patterns_in(&self, directory: &[u8]) -> Option<Arc<Patterns<T>>> {
        if let Some(known) = self.loaded.lock().get(directory) {
            return known.clone();
        }
        let patterns = (self.load)(directory).map(Arc::new);
        self.loaded.lock().insert(directory.to_owned(), patterns.clone());
        patterns
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_mean_what_they_mean_to_git() {
        for (pattern, path, expected) in [
            ("*.log", "a/b/c.log", true),
            ("/*.log", "a/c.log", false),
            ("a/*.log", "a/b/c.log", false),
            ("a/**/c.log", "a/c.log", true),
            ("a/**", "a/b/c", true),
            ("build/", "a/build", false),
            ("build/", "a/build/", true),
            ("*.py[co]", "a.pyc", true),
            ("*.{c,h}", "a.c", false),
            ("*.{c,h}", "a.{c,h}", true),
            ("\\#*", "#draft", true),
        ] {
            let patterns = Patterns::new([(pattern, ())].into_iter(), false);
            assert_eq!(
                patterns.last_match(path.as_bytes()).is_some(),
                expected,
                "{pattern} {path}"
            );
        }
    }
}
