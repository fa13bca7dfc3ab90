//! Runs the `git` program so that it takes no lock, fetches nothing, and starts nothing that the
//! repository has configured.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::process::{Command, Output};

use bstr::ByteSlice;
use itertools::Itertools;

use super::settings::Settings;
use super::{Repository, pipes};
use crate::domain::error::{Context, Error, Result};
use crate::system::process::{exchange, search_path};

/// The only inherited `GIT_` variables that git gets: they say where the user's own settings are.
const INHERITED: [&str; 4] =
    ["GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_ATTR_NOSYSTEM"];

const ENVIRONMENT: [(&str, &str); 5] = [
    ("GIT_OPTIONAL_LOCKS", "0"),
    ("GIT_NO_LAZY_FETCH", "1"),
    ("GIT_ALLOW_PROTOCOL", ""),
    // libgit2 sees no replacements, and one could make a change look committed.
    ("GIT_NO_REPLACE_OBJECTS", "1"),
    ("LC_ALL", "C"),
];

const OVERRIDES: [(&str, &str); 2] = [("core.fsmonitor", ""), ("core.hooksPath", "/dev/null")];

impl Repository {
    /// Runs git, which must succeed.
    pub(super) fn ask(
        &self,
        settings: &Settings,
        arguments: &[&str],
        input: Option<&[u8]>,
    ) -> Result<Output> {
        let mut command = self.hardened(settings);
        command.args(arguments);
        let name = arguments.first().unwrap_or(&"");
        let output = pipes::without_waiting(self.workdir(), || {
            exchange(&mut command, input.unwrap_or_default())
        })
        .context(|| format!("cannot run {}", self.program.path().display()))?;
        if output.status.success() {
            return Ok(output);
        }
        let said = output.stderr.lines().take(3).map(|line| line.to_str_lossy()).join(" ");
        Err(Error::new(format!("`git {name}` failed: {said}"))
            .hint("see whether `git status` works here; Klaub needs git 2.31 or later"))
    }

    fn hardened(&self, settings: &Settings) -> Command {
        let mut command = self.program.command();
        let is_foreign = |name: &OsString| {
            name.as_bytes().starts_with(b"GIT_") && !INHERITED.iter().any(|kept| name == kept)
        };
        for name in std::env::vars_os().map(|(name, _)| name).filter(is_foreign) {
            command.env_remove(name);
        }
        // Unlike `-c`, these variables can carry a key that holds `=`.
        let fixed = OVERRIDES.iter().map(|(key, value)| (key.as_bytes(), value.as_bytes()));
        let overrides: Vec<_> = fixed.chain(settings.filter_overrides()).collect();
        for (index, (key, value)) in overrides.iter().enumerate() {
            command.env(format!("GIT_CONFIG_KEY_{index}"), OsStr::from_bytes(key));
            command.env(format!("GIT_CONFIG_VALUE_{index}"), OsStr::from_bytes(value));
        }
        command
            .env("GIT_CONFIG_COUNT", overrides.len().to_string())
            .envs(ENVIRONMENT)
            // Git looks for the user's filters there, from the top of the worktree.
            .envs(std::env::join_paths(search_path()).map(|path| ("PATH", path)))
            .args(["--no-pager".as_ref(), "-C".as_ref(), self.workdir()])
            .args(["--git-dir".as_ref(), self.git_dir(), "--work-tree".as_ref(), self.workdir()]);
        command
    }
}
