//! Finds the paths that git was told to overlook, in a way that the base does not account for.

use std::path::Path;
use std::sync::Arc;

use bstr::ByteSlice;
use git2::Oid;

use super::Repository;
use super::load::MAX_FILE_BYTES;
use super::patterns::{Cascade, Patterns, rule_lines};
use super::status::Status;
use crate::domain::path::RepoPath;
use crate::domain::scope::{Scope, Target};
use crate::domain::snapshot::HiddenPath;
use crate::domain::source::Source;
use crate::system::files::{entries, read_regular};

#[derive(Clone)]
struct IgnoreRule {
    line: Arc<str>,
    file: RepoPath,
}

/// The `.gitignore` files of one state of the tree, and a file of rules for all of it.
struct Ignores<'a> {
    files: Cascade<'a, IgnoreRule>,
    general: Patterns<IgnoreRule>,
}

impl<'a> Ignores<'a> {
    fn new(
        read: impl Fn(&RepoPath) -> Option<Arc<Source>> + Sync + 'a,
        general: Option<&Path>,
        ignore_case: bool,
    ) -> Self {
        let parse = move |file: &RepoPath, text: &[u8]| {
            let lines = rule_lines(text).map(|line| {
                let rule = IgnoreRule { line: line.into(), file: file.clone() };
                (line.strip_prefix('!').unwrap_or(line), rule)
            });
            Patterns::new(lines, ignore_case)
        };
        let text =
            general.and_then(|it| read_regular(&it.canonicalize().ok()?, MAX_FILE_BYTES).ok());
        Self {
            general: parse(&".git/info/exclude".into(), &text.unwrap_or_default()),
            files: Cascade::new(".gitignore", read, parse),
        }
    }

    /// The rule that ignores `path`, or the highest directory on the way to it.
    fn rule_for(&self, path: &RepoPath) -> Option<IgnoreRule> {
        let path = path.as_bytes();
        let directories = path.find_iter("/").map(|slash| &path[..=slash]);
        directories.chain([path]).find_map(|part| {
            let rule =
                self.files.last_match(part).or_else(|| self.general.last_match(part).cloned());
            rule.filter(|rule| !rule.line.starts_with('!'))
        })
    }
}

impl Repository {
    /// Sorted by path.
    pub(super) fn hidden(
        &self,
        scope: &Scope,
        base: Option<Oid>,
        status: &Status,
    ) -> Vec<HiddenPath> {
        if scope.target != Target::Worktree {
            return Vec::new();
        }
        let holds_scope = |path: &RepoPath| scope.paths.iter().any(|it| it.is_within(path));
        let flagged = &status.overlooked;
        let present = flagged.skip_worktree.iter().filter(|path| self.worktree.has(path));
        let submodules = flagged.submodules.iter().map(|(path, _)| path);
        let stuffed = submodules.filter(|path| self.holds_stray_files(path));
        let mut hidden: Vec<_> = (flagged.assume_unchanged.iter())
            .map(|path| (path, "marked assume-unchanged"))
            .chain(present.map(|path| (path, "marked skip-worktree")))
            .chain(stuffed.map(|path| (path, "files in a submodule that is not checked out")))
            .chain(status.unlistable.iter().map(|path| (path, "a directory that cannot be read")))
            .map(|(path, because)| HiddenPath { path: path.clone(), because: because.to_owned() })
            .chain(self.newly_ignored(base, status))
            .filter(|it| scope.covers(&it.path) || holds_scope(&it.path))
            .collect();
        hidden.sort_by(|a, b| a.path.cmp(&b.path));
        hidden.dedup_by(|a, b| a.path == b.path);
        hidden
    }

    fn holds_stray_files(&self, submodule: &RepoPath) -> bool {
        !self.is_checked_out(submodule)
            && entries(&self.workdir().join(submodule.as_path())).next().is_some()
    }

    fn newly_ignored(&self, base: Option<Oid>, status: &Status) -> Vec<HiddenPath> {
        if status.ignored.is_empty() {
            return Vec::new();
        }
        let ignore_case = status.settings.flag("core.ignorecase") == Some(true);
        let personal = status.settings.personal_ignore_file();
        let exclude = self.common_dir().join("info/exclude");
        let then =
            Ignores::new(|it| self.read_committed(base, it), personal.as_deref(), ignore_case);
        let now = Ignores::new(|it| self.read_unconverted(it), Some(&exclude), ignore_case);
        let unexplained = status.ignored.iter().filter(|path| then.rule_for(path).is_none());
        unexplained.map(|path| describe(path, now.rule_for(path))).collect()
    }
}

fn describe(path: &RepoPath, rule: Option<IgnoreRule>) -> HiddenPath {
    let bare = path.as_bytes().strip_suffix(b"/").unwrap_or(path.as_bytes());
    let Some(IgnoreRule { line, file }) = rule else {
        let because = "ignored by a rule that the base does not have".to_owned();
        return HiddenPath { path: RepoPath::new(bare), because };
    };
    // Tools give their folders a `.gitignore` of `*`. Each such folder is one entry.
    let is_whole_folder = &*line == "*" && file.file_name() == ".gitignore";
    let folder = Some(file.directory().as_bytes()).filter(|it| is_whole_folder && !it.is_empty());
    HiddenPath {
        path: RepoPath::new(folder.unwrap_or(bare)),
        because: format!("ignored by `{line}` in {file}, which the base does not have"),
    }
}
