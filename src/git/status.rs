//! Asks git, once, how the index and the worktree differ from HEAD.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::SystemTime;

use bstr::ByteSlice;
use git2::Oid;

use super::Repository;
use super::index::Overlooked;
use super::nested::Nested;
use super::objects::{Tracked, mode_of, parse_id};
use super::settings::Settings;
use crate::domain::error::{Error, Result};
use crate::domain::path::RepoPath;
use crate::domain::snapshot::Mode;

/// Git is kept out of submodules, where it would run their filters; `nested` asks them instead.
const ARGUMENTS: [&str; 9] = [
    "status",
    "--porcelain=v2",
    "-z",
    "--branch",
    "--no-ahead-behind",
    "--no-renames",
    "--untracked-files=all",
    "--ignored=matching",
    "--ignore-submodules=dirty",
];

/// Where Klaub and the agent leave files for each other.
const OWN_FOLDER: &[u8] = b".klaub/";

/// What one `git status` said.
pub struct Status {
    pub(super) began: SystemTime,
    pub(super) settings: Settings,
    pub(super) overlooked: Arc<Overlooked>,
    /// The commit that `entries` are relative to.
    pub(super) head: Option<Oid>,
    pub(super) entries: BTreeMap<RepoPath, Entry>,
    /// A directory ends in `/`.
    pub(super) ignored: Vec<RepoPath>,
    /// Directories that git could not open.
    pub(super) unlistable: Vec<RepoPath>,
}

#[derive(Debug, Clone, Default)]
pub struct Entry {
    pub head: Option<Tracked>,
    /// In a conflict, our side.
    pub index: Option<Tracked>,
    pub disk: OnDisk,
    /// How the two sides of a merge collided.
    pub conflict: Option<&'static str>,
}

#[derive(Debug, Clone, Default)]
pub enum OnDisk {
    #[default]
    AsInIndex,
    Absent,
    /// With the mode that git would record, if it tracks the file.
    File(Option<Mode>),
    Repository(Arc<Nested>),
}

impl Status {
    /// Nothing is staged, edited or untracked.
    pub fn is_clean(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether anything at or below `path` is staged, edited or untracked.
    pub(super) fn touches(&self, path: &RepoPath) -> bool {
        let later = self.entries.range(path.clone()..).map(|(changed, _)| changed);
        later
            .take_while(|changed| changed.as_bytes().starts_with(path.as_bytes()))
            .any(|changed| changed.is_within(path))
    }
}

impl Repository {
    pub fn status(&self) -> Result<Arc<Status>> {
        let began = SystemTime::now();
        let settings = self.settings()?;
        let (output, overlooked) = std::thread::scope(|threads| {
            let overlooked = threads.spawn(|| self.overlooked(&settings));
            (self.ask(&settings, &ARGUMENTS, None), overlooked.join())
        });
        let output = output?;
        let mut status = Status {
            began,
            settings,
            overlooked: overlooked.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?,
            head: None,
            entries: BTreeMap::new(),
            ignored: Vec::new(),
            unlistable: output.stderr.lines().filter_map(unlistable_directory).collect(),
        };
        for record in output.stdout.split_str("\0").filter(|record| !record.is_empty()) {
            status.add(record).ok_or_else(|| {
                Error::new(format!("cannot understand `git status`: {:?}", record.as_bstr()))
                    .hint("please report this, with the output of `git --version`")
            })?;
        }
        for (path, entry) in status.entries.iter_mut().filter(|(_, it)| it.conflict.is_some()) {
            entry.head = self.objects.tracked(status.head, path);
        }
        self.inspect_nested(&mut status);
        let status = Arc::new(status);
        self.cache.remember_status(&status);
        Ok(status)
    }
}

impl Status {
    fn add(&mut self, record: &[u8]) -> Option<()> {
        let (kind, rest) = record.split_once_str(" ")?;
        let fields = |count| rest.splitn_str(count, " ").collect::<Vec<_>>();
        match kind {
            b"#" => {
                self.head = self.head.or_else(|| parse_id(rest.strip_prefix(b"branch.oid ")?));
            }
            b"?" | b"!" if rest.starts_with(OWN_FOLDER) => {}
            b"!" => self.ignored.push(RepoPath::new(rest)),
            b"?" => {
                // The only directories that git does not enter are repositories.
                let repository = rest.strip_suffix(b"/");
                let path = RepoPath::new(repository.unwrap_or(rest));
                self.entries.entry(path).or_default().disk =
                    OnDisk::File(repository.map(|_| Mode::Submodule));
            }
            b"1" => {
                let [code, _, in_head, in_index, on_disk, head, index, path] = fields(8)[..] else {
                    return None;
                };
                let disk = if code.ends_with(b".") { OnDisk::AsInIndex } else { disk(on_disk) };
                let (head, index) = (tracked(in_head, head), tracked(in_index, index));
                self.entries
                    .insert(RepoPath::new(path), Entry { head, index, disk, conflict: None });
            }
            b"u" => {
                let [code, _, _, mode, _, on_disk, _, ours, _, path] = fields(10)[..] else {
                    return None;
                };
                let (index, conflict) = (tracked(mode, ours), Some(collision(code)));
                let entry = Entry { head: None, index, disk: disk(on_disk), conflict };
                self.entries.insert(RepoPath::new(path), entry);
            }
            _ => return None,
        }
        Some(())
    }
}

fn mode(octal: &[u8]) -> Option<Mode> {
    mode_of(u32::from_str_radix(octal.to_str().ok()?, 8).ok()?)
}

fn tracked(octal: &[u8], hex: &[u8]) -> Option<Tracked> {
    Some(Tracked { mode: mode(octal)?, id: parse_id(hex)? })
}

fn disk(octal: &[u8]) -> OnDisk {
    mode(octal).map_or(OnDisk::Absent, |mode| OnDisk::File(Some(mode)))
}

fn collision(code: &[u8]) -> &'static str {
    match code {
        b"DD" => "deleted on both sides",
        b"AU" => "added by us",
        b"UD" => "deleted by them",
        b"UA" => "added by them",
        b"DU" => "deleted by us",
        b"AA" => "added on both sides",
        _ => "changed on both sides",
    }
}

fn unlistable_directory(warning: &[u8]) -> Option<RepoPath> {
    let quoted = warning.strip_prefix(b"warning: could not open directory '")?;
    Some(RepoPath::new(quoted.rsplit_once_str("/': ")?.0))
}
