//! Turns bytes into outlines and highlights. Knows neither git nor the terminal.
#![allow(unused_variables)]

pub mod outline;
pub mod references;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use self::outline::Outline;
use crate::domain::error::Error;
use crate::domain::path::RepoPath;
use crate::domain::source::{LineRange, Source};

/// An entry of the registry of languages.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Language(u8);

impl Language {
    /// By the file's name alone.
    pub fn of_path(path: &RepoPath) -> Option<Self> {
        todo!()
    }
    /// By name, or else by shebang.
    pub fn detect(path: &RepoPath, source: &Source) -> Option<Self> {
        todo!()
    }
    /// Its folder in `grammars/`: `python`, `tsx`, `c-sharp`.
    pub fn name(self) -> &'static str {
        todo!()
    }
    /// Shared by languages whose code can call each other's: `javascript`, `c`, `jvm`. None for data and prose.
    pub fn family(self) -> Option<&'static str> {
        todo!()
    }
}

/// Why a file has no outline. Displays as a note for the reviewer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum NoOutline {
    UnknownLanguage,
    TooLarge,
    TooComplex,
    BrokenGrammar(String),
}

/// Outlines by content: from memory, from the cache on disk, or parsed. Can be shared between threads.
pub struct Outlines {}

impl Outlines {
    pub fn in_memory() -> Self {
        todo!()
    }
    pub fn cached_in(directory: &Path) -> Self {
        todo!()
    }
    pub fn get(&self, path: &RepoPath, source: &Source) -> Result<Arc<Outline>, NoOutline> {
        todo!()
    }
    /// Writes what was parsed to the cache, and returns what went wrong with the cache, if anything did.
    pub fn save(&self) -> Option<Error> {
        todo!()
    }
}

/// What a stretch of code is, for choosing its colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Highlight {
    Keyword,
    Function,
    Type,
    String,
    Number,
    Constant,
    Comment,
    Attribute,
    Property,
    Operator,
    Tag,
    Heading,
}

/// A parsed file that can colour any of its lines. Can be sent to another thread.
pub struct Highlighter {}

impl Highlighter {
    pub fn new(path: &RepoPath, source: Arc<Source>) -> Option<Self> {
        todo!()
    }
    /// Byte ranges of the source, ascending and apart.
    pub fn spans(&self, lines: LineRange) -> Vec<(Range<usize>, Highlight)> {
        todo!()
    }
}
