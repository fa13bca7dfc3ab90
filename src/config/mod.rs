//! Settings: defaults, then the user's file, then the project's, from text that it is handed.

mod file;
mod value;

use std::collections::BTreeMap;

use self::file::Author;
use crate::domain::error::Error;
use crate::domain::finding::Rule;

/// In the user's configuration directory.
pub const USER_FILE: &str = "config.toml";
/// At the top of the repository.
pub const PROJECT_FILE: &str = ".klaub.toml";

/// A larger file is reported and ignored.
pub const MAX_FILE_BYTES: u64 = 256 << 10;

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

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tests {
    pub command: Vec<String>,
    pub timeout_seconds: u64,
    /// Variables named like credentials that the tests get all the same. The user's file only.
    pub pass_env: Vec<String>,
    /// The command line that the tests run inside, such as `bwrap …`. The user's file only.
    pub sandbox: Vec<String>,
}

impl Default for Tests {
    fn default() -> Self {
        Self { command: vec![], timeout_seconds: 600, pass_env: vec![], sandbox: vec![] }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Integration {
    pub ask_agent_confirms: bool,
    /// The keys that switch between the agent and the reader.
    pub switch_keys: Vec<String>,
}

impl Default for Integration {
    fn default() -> Self {
        Self { ask_agent_confirms: false, switch_keys: vec!["f12".into(), "ctrl+\\".into()] }
    }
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
pub fn load(layers: Layers<'_>) -> (Config, Vec<Error>) {
    let mut faults = Vec::new();
    let mut lay_over = |below: &Config, text: Option<&[u8]>, name: &str, author| {
        file::apply(below.clone(), text.unwrap_or_default(), name, author).unwrap_or_else(|fault| {
            faults.push(fault);
            below.clone()
        })
    };
    let user = lay_over(&Config::default(), layers.user, USER_FILE, Author::User);
    let mut config = lay_over(&user, layers.project, PROJECT_FILE, Author::Project);
    if layers.project_at_base != layers.project {
        let name = format!("{PROJECT_FILE} (at the base)");
        let at_base = lay_over(&user, layers.project_at_base, &name, Author::Project);
        config.rules = at_base.rules;
        config.integration.ask_agent_confirms |= at_base.integration.ask_agent_confirms;
    }
    (config, faults)
}

#[cfg(test)]
mod tests;
