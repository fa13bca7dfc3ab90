//! Which language a file is in, and what that language's folder in `grammars/` says.

use std::sync::LazyLock;

use bstr::ByteSlice;
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::registry::{Entry, REGISTRY};
use super::spacing::LineEnds;
use crate::domain::path::RepoPath;
use crate::domain::source::Source;
use crate::domain::text::without_byte_order_mark;

pub(super) static GRAMMARS: Dir = include_dir!("$CARGO_MANIFEST_DIR/grammars");

/// An entry of the registry of languages.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Language(u8);

/// A `language.toml`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Settings {
    extensions: Vec<String>,
    file_names: Vec<String>,
    interpreters: Vec<String>,
    family: Option<String>,
    /// The folders whose queries and gaps come before its own.
    inherits: Vec<String>,
    /// How deep symbols nest, where that is less than in code.
    pub symbol_depth: Option<usize>,
    /// A carriage return is part of the line that it ends.
    pub keeps_carriage_returns: bool,
    /// By convention, a `}` at the start of a line ends a top-level declaration.
    pub closes_at_margin: bool,
    /// The parser fails on too much valid code for its errors to count by themselves. The
    /// language's comments, strings and `#if`s must be like C's.
    pub parser_stumbles: bool,
    /// Its parser makes the same tree when it starts from that of another version.
    pub reparses: bool,
    pub line_ends: Option<LineEnds>,
    pub item_macro: Option<ItemMacro>,
}

/// A macro call whose body the parser leaves as tokens, although it may hold declarations.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ItemMacro {
    pub call: String,
    pub body: String,
    /// The kinds of node in which a call stands where a declaration could.
    pub within: Vec<String>,
}

static SETTINGS: LazyLock<Vec<Result<Settings, String>>> = LazyLock::new(|| {
    let read = |entry: &Entry| {
        let text = folder_file(entry.name, "language.toml").ok_or("no language.toml")?;
        toml::from_str(text).map_err(|error| format!("language.toml: {}", error.message()))
    };
    REGISTRY.iter().map(read).collect()
});

impl Language {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..REGISTRY.len() as u8).map(Self)
    }

    /// By the file's name alone.
    pub fn of_path(path: &RepoPath) -> Option<Self> {
        let name = path.file_name();
        let extension = name.rsplit_once_str(".").map(|(_, extension)| extension);
        Self::listing(name, |settings| &settings.file_names)
            .or_else(|| Self::listing(extension?, |settings| &settings.extensions))
    }

    /// By name, or else by shebang.
    pub fn detect(path: &RepoPath, source: &Source) -> Option<Self> {
        Self::of_path(path).or_else(|| {
            Self::listing(interpreter(source.bytes())?, |settings| &settings.interpreters)
        })
    }

    /// Its folder in `grammars/`: `python`, `tsx`, `c-sharp`.
    pub fn name(self) -> &'static str {
        self.entry().name
    }

    /// Shared by languages whose code can call each other's: `javascript`, `c`, `jvm`. None for data and prose.
    pub fn family(self) -> Option<&'static str> {
        self.settings().ok()?.family.as_deref()
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn entry(self) -> &'static Entry {
        &REGISTRY[self.index()]
    }

    pub(super) fn settings(self) -> Result<&'static Settings, String> {
        SETTINGS[self.index()].as_ref().map_err(String::clone)
    }

    /// False for a language that Klaub can only colour.
    pub(super) fn has_symbols(self) -> bool {
        static ANSWERS: LazyLock<Vec<bool>> = LazyLock::new(|| {
            Language::all().map(|it| it.files("symbols.scm").next().is_some()).collect()
        });
        ANSWERS[self.index()]
    }

    /// Each folder that has a file of this name for the language, with its text.
    pub(super) fn files(self, file: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
        let inherited = self.settings().into_iter().flat_map(|settings| &settings.inherits);
        let folders = inherited.map(String::as_str).chain([self.name()]);
        folders.filter_map(move |folder| Some((folder, folder_file(folder, file)?)))
    }

    fn listing(word: &[u8], list: fn(&Settings) -> &Vec<String>) -> Option<Self> {
        let lists = |it| list(it).iter().any(|entry| word.eq_ignore_ascii_case(entry.as_bytes()));
        Self::all().find(|language| language.settings().is_ok_and(lists))
    }
}

fn folder_file(folder: &str, file: &str) -> Option<&'static str> {
    GRAMMARS.get_file(format!("{folder}/{file}"))?.contents_utf8()
}

/// The program that a shebang names, without its directory and version.
fn interpreter(text: &[u8]) -> Option<&[u8]> {
    let line = without_byte_order_mark(text).strip_prefix(b"#!")?.lines().next()?;
    let words = line.fields().filter(|word| !word.starts_with(b"-") && !word.contains(&b'='));
    let mut programs = words.filter_map(|word| word.rsplit_str("/").next());
    let program = programs.find(|program| *program != b"env")?;
    Some(program.trim_end_with(|c| c.is_ascii_digit() || c == '.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(path: &str, text: &str) -> Option<&'static str> {
        Language::detect(&path.into(), &Source::new(text)).map(Language::name)
    }

    #[test]
    fn a_name_tells_the_language_in_any_case() {
        assert_eq!(detect("src/App.TSX", ""), Some("tsx"));
        assert_eq!(detect("a/gemfile", ""), Some("ruby"));
        assert_eq!(detect(".bashrc", ""), Some("bash"));
        assert_eq!(detect("notes.txt", ""), None);
        assert_eq!(detect("a.py/go", ""), None);
    }

    #[test]
    fn a_shebang_tells_it_where_the_name_does_not() {
        assert_eq!(detect("run", "#!/usr/bin/env -S A=1 python3.12 -u\r\n"), Some("python"));
        assert_eq!(detect("run", "\u{feff}#! /bin/sh -e\n"), Some("bash"));
        assert_eq!(detect("run.rb", "#!/bin/sh\n"), Some("ruby"));
        assert_eq!(detect("run", "#!/usr/bin/perl\n"), None);
    }
}
