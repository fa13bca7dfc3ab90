//! Carries a command line, its directory and its environment through tmux to a pane, unaltered.
//!
//! tmux would split, expand or cut arguments, and a file would put the user's credentials on disk.
//! So they travel in the server's environment, under names that mean nothing to it.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::system::process::Program;

const DIRECTORY: &str = "KLAUB_DIRECTORY";
const PROGRAM: &str = "KLAUB_PROGRAM";
const WORD: &str = "KLAUB_WORD_";
const VARIABLE: &str = "KLAUB_ENV_";

#[derive(Debug, Clone)]
pub struct Launch {
    pub program: PathBuf,
    /// The program's name as it was typed, then its arguments.
    pub words: Vec<OsString>,
    pub directory: PathBuf,
    pub environment: Vec<(OsString, OsString)>,
}

impl Launch {
    pub(super) fn pack(&self, server: &mut Command) {
        server.env(DIRECTORY, &self.directory).env(PROGRAM, &self.program);
        for (index, word) in self.words.iter().enumerate() {
            server.env(format!("{WORD}{index}"), word);
        }
        for (name, value) in &self.environment {
            server.env([OsStr::new(VARIABLE), name].join(OsStr::new("")), value);
        }
    }

    /// What was packed for the pane that this process runs in.
    pub fn unpack() -> Option<Self> {
        let original = |(name, value): (OsString, OsString)| {
            let name = name.as_bytes().strip_prefix(VARIABLE.as_bytes())?;
            Some((OsStr::from_bytes(name).to_owned(), value))
        };
        Some(Self {
            program: env::var_os(PROGRAM)?.into(),
            words: (0..).map_while(|index| env::var_os(format!("{WORD}{index}"))).collect(),
            directory: env::var_os(DIRECTORY)?.into(),
            environment: env::vars_os().filter_map(original).collect(),
        })
    }

    pub fn variable(&self, wanted: &str) -> Option<&OsStr> {
        self.environment.iter().find(|(name, _)| name == wanted).map(|(_, value)| &**value)
    }

    /// `program` in the user's directory and environment. Only `TERM` differs, since the terminal
    /// now is tmux.
    pub fn command(&self, program: &Program) -> Command {
        let mut command = program.command();
        command.current_dir(&self.directory).env_clear().envs(self.environment.iter().cloned());
        command.env("TERM", pane_terminal());
        command
    }
}

/// Programs in a pane look their terminal up in the system's database, and an old one lacks tmux.
fn pane_terminal() -> &'static str {
    let entries = ["/lib/terminfo/t", "/usr/share/terminfo/t", "/usr/share/terminfo/74"];
    let is_known = entries.iter().any(|it| Path::new(it).join("tmux-256color").exists());
    if is_known { "tmux-256color" } else { "screen-256color" }
}
