//! Git's settings, with the user's own kept apart from the repository's.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use bstr::{BString, ByteSlice};
use itertools::Itertools;

use super::Repository;
use crate::domain::error::Result;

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
    fn get(&self, key: &str) -> Option<&BString> {
        self.local.get(key.as_bytes()).or_else(|| self.personal.get(key.as_bytes()))
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        git2::Config::parse_bool(self.get(key)?.to_vec()).ok()
    }

    /// Whether git turns CRLF into LF in text that no attribute speaks of.
    pub fn normalizes_endings(&self) -> bool {
        self.flag("core.autocrlf") == Some(true)
            || self.get("core.autocrlf").is_some_and(|it| it.eq_ignore_ascii_case(b"input"))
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
    pub fn filter_overrides(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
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
}
