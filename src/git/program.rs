//! Runs the `git` program so that it takes no lock, fetches nothing, and starts nothing that the
//! repository has configured.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::process::{Command, Output};

use bstr::{BString, ByteSlice};
use itertools::Itertools;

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

/// Git's settings as git itself reads them, includes and all.
#[derive(Debug, Default)]
pub struct Settings {
    /// From the system's and the user's files.
    personal: BTreeMap<BString, BString>,
    /// From the repository's files, which are not trusted.
    local: BTreeMap<BString, BString>,
}

/// Who defines a filter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FilterOwner {
    User,
    Repository,
}

impl Settings {
    fn parse(listing: &[u8]) -> Self {
        let mut settings = Self::default();
        for (scope, entry) in listing.split_str("\0").tuples() {
            let (key, value) = entry.split_once_str("\n").unwrap_or((entry, b"true"));
            match scope {
                b"system" | b"global" => &mut settings.personal,
                b"command" => continue,
                _ => &mut settings.local,
            }
            .insert(key.into(), value.into());
        }
        settings
    }

    /// `key` is in lower case.
    pub fn get(&self, key: &str) -> Option<&BString> {
        self.local.get(key.as_bytes()).or_else(|| self.personal.get(key.as_bytes()))
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        git2::Config::parse_bool(self.get(key)?.to_vec()).ok()
    }

    /// The file of ignore rules that the user has for every repository.
    pub fn personal_ignore_file(&self) -> Option<PathBuf> {
        let home = std::env::home_dir();
        match self.personal.get(b"core.excludesfile".as_slice()) {
            Some(path) => Some(match path.strip_prefix(b"~/") {
                Some(below) => home?.join(OsStr::from_bytes(below)),
                None => OsStr::from_bytes(path).into(),
            }),
            None => {
                let config = std::env::var_os("XDG_CONFIG_HOME").filter(|it| !it.is_empty());
                Some(config.map(PathBuf::from).or(Some(home?.join(".config")))?.join("git/ignore"))
            }
        }
    }

    pub fn has_filters(&self) -> bool {
        self.personal.keys().chain(self.local.keys()).any(|key| key.starts_with(b"filter."))
    }

    pub fn filter_owner(&self, name: &[u8]) -> Option<FilterOwner> {
        let defines = |values: &BTreeMap<BString, BString>| {
            [&b".clean"[..], b".process"]
                .iter()
                .filter_map(|part| values.get([b"filter.", name, part].concat().as_slice()))
                .any(|command| !command.is_empty())
        };
        [(&self.personal, FilterOwner::User), (&self.local, FilterOwner::Repository)]
            .into_iter()
            .find_map(|(values, owner)| defines(values).then_some(owner))
    }

    /// Puts each filter setting of the repository back to the user's own value, or to nothing.
    fn filter_overrides(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.local.keys().filter(|key| key.starts_with(b"filter.")).map(|key| {
            (key.as_slice(), self.personal.get(key).map_or(&[][..], |value| value.as_slice()))
        })
    }
}

impl Repository {
    pub(super) fn settings(&self) -> Result<Settings> {
        let arguments = ["config", "--list", "--show-scope", "-z"];
        Ok(Settings::parse(&self.ask(&Settings::default(), &arguments, None)?.stdout))
    }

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
