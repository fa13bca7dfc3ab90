//! Settings: defaults, then the user's file, then the project's, from text that it is handed.

use std::collections::BTreeMap;

use crate::domain::error::Error;
use crate::domain::finding::Rule;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Config {
    pub rules: Rules,
    pub tests: Tests,
    pub integration: Integration,
    /// The keys of each action that the user has remapped, by the action's name.
    pub keys: BTreeMap<String, Vec<String>>,
    pub theme: Theme,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rules {
    pub disabled: Vec<Rule>,
    pub forbidden_imports: Vec<ForbiddenImport>,
}

/// Files that match the glob `from` must not import what matches the glob `to`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ForbiddenImport {
    pub from: String,
    pub to: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tests {
    pub command: Vec<String>,
    pub timeout_seconds: u64,
    /// Variables named like credentials that the tests get all the same. The user's file only.
    pub pass_env: Vec<String>,
    /// The command line that the tests run inside, such as `bwrap …`. The user's file only.
    pub sandbox: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Integration {
    pub ask_agent_confirms: bool,
    /// The keys that switch between the agent and the reader.
    pub switch_keys: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Auto,
    Dark,
    Light,
}

/// The text of each file that holds settings.
#[derive(Debug, Clone, Copy, Default)]
pub struct Layers<'a> {
    pub user: Option<&'a [u8]>,
    /// `.klaub.toml` at the base, which decides the rules: a change cannot silence itself.
    pub project_at_base: Option<&'a [u8]>,
    /// `.klaub.toml` as it is now, which may propose a test command.
    pub project: Option<&'a [u8]>,
}

/// The settings in force, and a fault for each file that had to be ignored.
pub fn load(_layers: Layers<'_>) -> (Config, Vec<Error>) {
    (Config::default(), Vec::new())
}
