//! Asks git, once, how the index and the worktree differ from HEAD.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::SystemTime;

use bstr::ByteSlice;
use git2::Oid;

use super::Repository;
use super::index::Overlooked;
use super::nested::Nested;
use super::objects::{Item, mode_of, parse_id};
use super::program::Settings;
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
#[derive(Clone)]
pub struct Status(pub(super) Arc<Report>);

pub struct Report {
    pub began: SystemTime,
    pub settings: Settings,
    pub overlooked: Arc<Overlooked>,
    /// The commit that `entries` are relative to.
    pub head: Option<Oid>,
    pub entries: BTreeMap<RepoPath, Entry>,
    /// A directory ends in `/`.
    pub ignored: Vec<RepoPath>,
    pub unlistable: Vec<RepoPath>,
}

#[derive(Debug, Clone, Default)]
pub struct Entry {
    pub head: Option<Item>,
    /// In a conflict, our side.
    pub index: Option<Item>,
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
        self.0.entries.is_empty()
    }

    /// Whether anything at or below `path` is staged, edited or untracked.
    pub(super) fn touches(&self, path: &RepoPath) -> bool {
        let later = self.0.entries.range(path.clone()..).map(|(changed, _)| changed);
        later
            .take_while(|changed| changed.as_bytes().starts_with(path.as_bytes()))
            .any(|changed| changed.is_within(path))
    }
}

impl Repository {
    pub fn status(&self) -> Result<Status> {
        let began = SystemTime::now();
        let settings = self.settings()?;
        let (output, overlooked) = std::thread::scope(|threads| {
            let overlooked = threads.spawn(|| self.overlooked(&settings));
            (self.ask(&settings, &ARGUMENTS, None), overlooked.join())
        });
        let output = output?;
        let mut report = Report {
            began,
            settings,
            overlooked: overlooked.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?,
            head: None,
            entries: BTreeMap::new(),
            ignored: Vec::new(),
            unlistable: output.stderr.lines().filter_map(unlistable_directory).collect(),
        };
        for record in output.stdout.split_str("\0").filter(|record| !record.is_empty()) {
            report.add(record).ok_or_else(|| {
                Error::new(format!("cannot understand `git status`: {:?}", record.as_bstr()))
                    .hint("please report this, with the output of `git --version`")
            })?;
        }
        for (path, entry) in report.entries.iter_mut().filter(|(_, it)| it.conflict.is_some()) {
            entry.head = self.objects.item(report.head, path);
        }
        self.inspect_nested(&mut report);
        Ok(Status(Arc::new(report)))
    }
}

impl Report {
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
                let (head, index) = (item(in_head, head), item(in_index, index));
                self.entries
                    .insert(RepoPath::new(path), Entry { head, index, disk, conflict: None });
            }
            b"u" => {
                let [code, _, _, mode, _, on_disk, _, ours, _, path] = fields(10)[..] else {
                    return None;
                };
                let (index, conflict) = (item(mode, ours), Some(collision(code)));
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

fn item(octal: &[u8], hex: &[u8]) -> Option<Item> {
    Some(Item { mode: mode(octal)?, id: parse_id(hex)? })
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
