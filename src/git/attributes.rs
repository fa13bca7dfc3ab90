//! Says what `.gitattributes` means for a file. An attribute that would put text out of sight
//! counts only as the base has it; `diff` and `binary` never hide anything.

use std::sync::OnceLock;

use bstr::{BString, ByteSlice};
use git2::Oid;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Repository;
use super::decode::{Conversion, Endings};
use super::patterns::{Cascade, Patterns, rule_lines};
use super::settings::{FilterOwner, Settings};
use crate::domain::error::Result;
use crate::domain::path::RepoPath;

const ASKED: [&str; 5] = ["text", "crlf", "eol", "working-tree-encoding", "filter"];

pub struct Attributes<'a> {
    repository: &'a Repository,
    settings: &'a Settings,
    paths: Vec<RepoPath>,
    /// Git is asked once, about all of `paths`, and only if some file needs it.
    current: OnceLock<Result<FxHashMap<RepoPath, Values>>>,
    generated_at_base: Cascade<'a, Option<String>>,
    filter_at_base: Cascade<'a, Option<String>>,
}

/// The value of each of [`ASKED`] that is specified.
type Values = [Option<BString>; ASKED.len()];

pub struct Filter {
    pub name: String,
    pub owner: FilterOwner,
    /// Whether the base has the file under this filter too.
    pub is_established: bool,
}

impl<'a> Attributes<'a> {
    pub fn new(
        repository: &'a Repository,
        settings: &'a Settings,
        base: Option<Oid>,
        paths: Vec<RepoPath>,
    ) -> Self {
        let at_base = |name: &'static str| {
            let read = move |path: &RepoPath| repository.read_committed(base, path);
            Cascade::new(".gitattributes", read, move |_, text| lines_about(name, text))
        };
        Self {
            repository,
            settings,
            paths,
            current: OnceLock::new(),
            generated_at_base: at_base("linguist-generated"),
            filter_at_base: at_base("filter"),
        }
    }

    pub fn was_generated(&self, path: &RepoPath) -> bool {
        self.generated_at_base.last_match(path.as_bytes()).flatten().is_some_and(|it| it != "false")
    }

    /// The filter that git would run on this file.
    pub fn filter(&self, path: &RepoPath) -> Result<Option<Filter>> {
        if !self.settings.has_filters() {
            return Ok(None);
        }
        let [.., Some(name)] = self.values(path)? else { return Ok(None) };
        Ok(self.settings.filter_owner(&name).map(|owner| {
            let at_base = self.filter_at_base.last_match(path.as_bytes()).flatten();
            let name = name.to_string();
            Filter { is_established: at_base.as_ref() == Some(&name), name, owner }
        }))
    }

    pub fn conversion(&self, path: &RepoPath) -> Result<Conversion> {
        let [text, crlf, eol, encoding, _] = self.values(path)?;
        let endings = match text.or(crlf).as_ref().map(|value| value.as_slice()) {
            Some(b"unset") => Endings::Kept,
            Some(b"auto") => Endings::NormalizedIfText,
            Some(b"set" | b"input") => Endings::Normalized,
            _ if eol.is_some_and(|eol| eol == "lf" || eol == "crlf") => Endings::Normalized,
            _ if self.settings.normalizes_endings() => Endings::NormalizedIfText,
            _ => Endings::Kept,
        };
        Ok(Conversion { encoding, endings })
    }

    fn values(&self, path: &RepoPath) -> Result<Values> {
        let current = self.current.get_or_init(|| self.ask_git()).as_ref().map_err(Clone::clone)?;
        Ok(current.get(path).cloned().unwrap_or_default())
    }

    fn ask_git(&self) -> Result<FxHashMap<RepoPath, Values>> {
        let input = bstr::concat(self.paths.iter().flat_map(|path| [path.as_bytes(), b"\0"]));
        let arguments = [&["check-attr", "-z", "--stdin"][..], &ASKED].concat();
        let output = self.repository.ask(self.settings, &arguments, Some(&input))?;
        let mut found = FxHashMap::<RepoPath, Values>::default();
        for (path, name, value) in output.stdout.split_str("\0").tuples() {
            let slot = ASKED.iter().position(|asked| asked.as_bytes() == name);
            if let Some(slot) = slot.filter(|_| value != b"unspecified") {
                found.entry(RepoPath::new(path)).or_default()[slot] = Some(value.into());
            }
        }
        Ok(found)
    }
}

/// The lines that mention one attribute, each with the value that it gives, or none if it takes
/// the attribute away.
fn lines_about(name: &str, text: &[u8]) -> Patterns<Option<String>> {
    let lines = rule_lines(text).filter_map(|line| {
        let (pattern, assignments) = match line.trim_start().strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => line.trim_start().split_once([' ', '\t'])?,
        };
        let value = assignments.split_whitespace().rev().find_map(|assignment| {
            let (key, value) = assignment.split_once('=').unwrap_or((assignment, "true"));
            let bare = key.trim_start_matches(['-', '!']);
            let is_taken_away = bare != key;
            (bare == name).then(|| if is_taken_away { None } else { Some(value.to_owned()) })
        })?;
        Some((pattern, value))
    });
    Patterns::new(lines, false)
}
