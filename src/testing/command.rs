//! A test command as it would run: its whole command line, its directory and its environment.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::selection;
use crate::config::Tests;
use crate::domain::error::{Error, Result};
use crate::domain::impact::Place;
use crate::domain::text::{SafeText, sanitize_code};

/// A longer command line could not be read in full before it is confirmed.
const MAX_LINE_BYTES: usize = 32 << 10;

/// A variable is withheld when a word of its name ends in one of these.
const CREDENTIAL_ENDINGS: [&str; 14] = [
    "TOKEN",
    "TOKENS",
    "SECRET",
    "SECRETS",
    "PASSWORD",
    "PASSWD",
    "PASSPHRASE",
    "CREDENTIAL",
    "CREDENTIALS",
    "KEY",
    "KEYS",
    "AUTH",
    "COOKIE",
    "ASKPASS",
];
const CREDENTIAL_WORDS: [&str; 7] = ["PASS", "PWD", "PAT", "DSN", "JWT", "CREDS", "WEBHOOK"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TestCommand {
    /// The sandbox's command line, then the tests'.
    pub(super) words: Vec<String>,
    pub(super) directory: PathBuf,
    pub(super) time_limit: Duration,
    /// Variables of Klaub's environment that the tests do not get.
    pub(super) withheld: Vec<OsString>,
}

impl TestCommand {
    pub const CAUTION: &str =
        "This runs the project's code as you. A yes is remembered for this exact command line.";

    /// The configured command, narrowed to `only` if that is given.
    pub fn new(settings: &Tests, directory: &Path, only: Option<&[Place]>) -> Result<Self> {
        if settings.command.is_empty() {
            return Err(Error::new("no test command is configured")
                .hint("put `command = [\"pytest\", \"-q\"]` under `[tests]` in .klaub.toml"));
        }
        let selection = only.map(|tests| selection::arguments(&settings.command, tests));
        let selection = selection.transpose()?.unwrap_or_default();
        let words = [&settings.sandbox[..], &settings.command, &selection].concat();
        if words.iter().map(|word| word.len() + 1).sum::<usize>() > MAX_LINE_BYTES {
            return Err(Error::new(format!(
                "the test command is longer than {MAX_LINE_BYTES} bytes"
            ))
            .hint("put it in a script"));
        }
        let is_withheld = |name: &OsString| {
            let name = name.to_string_lossy();
            is_credential(&name) && !settings.pass_env.iter().any(|passed| *passed == name)
        };
        let mut withheld: Vec<_> =
            std::env::vars_os().map(|(name, _)| name).filter(is_withheld).collect();
        withheld.sort();
        let time_limit = Duration::from_secs(settings.timeout_seconds);
        Ok(Self { words, directory: directory.to_owned(), time_limit, withheld })
    }

    /// What the user is asked to confirm, as labelled lines.
    pub fn terms(&self) -> Vec<(&'static str, SafeText)> {
        let mut terms = vec![
            ("command", sanitize_code(self.to_string().as_bytes())),
            ("directory", sanitize_code(self.directory.as_os_str().as_encoded_bytes())),
            ("time limit", sanitize_code(format!("{} s", self.time_limit.as_secs()).as_bytes())),
        ];
        if !self.withheld.is_empty() {
            let names = self.withheld.join(", ".as_ref());
            terms.push(("withheld", sanitize_code(names.as_encoded_bytes())));
        }
        terms
    }
}

/// Quoted so that one can see where each argument ends. No shell ever reads it.
impl fmt::Display for TestCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        sanitize_code(shell_words::join(&self.words).as_bytes()).fmt(f)
    }
}

fn is_credential(name: &str) -> bool {
    let is_telling = |word: &str| {
        CREDENTIAL_WORDS.contains(&word) || CREDENTIAL_ENDINGS.iter().any(|it| word.ends_with(it))
    };
    name != "PWD"
        && name.to_ascii_uppercase().split(|c: char| !c.is_ascii_alphabetic()).any(is_telling)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_known_by_their_names() {
        for name in [
            "GH_TOKEN",
            "PGPASSWORD",
            "MYSQL_PWD",
            "AWS_ACCESS_KEY_ID",
            "npm_config__authToken",
            "SSH_AUTH_SOCK",
        ] {
            assert!(is_credential(name), "{name}");
        }
        for name in ["PATH", "PWD", "OLDPWD", "GIT_AUTHOR_NAME", "TOKENIZERS_PARALLELISM"] {
            assert!(!is_credential(name), "{name}");
        }
    }
}
