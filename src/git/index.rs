//! Lists the entries of the index on which `git status` is silent.

use std::sync::Arc;

use bstr::ByteSlice;

use super::Repository;
use super::objects::{Tracked, parse_id};
use super::settings::Settings;
use super::worktree::Stamp;
use crate::domain::error::Result;
use crate::domain::path::RepoPath;
use crate::domain::snapshot::Mode;

#[derive(Debug, Default)]
pub struct Overlooked {
    pub assume_unchanged: Vec<RepoPath>,
    pub skip_worktree: Vec<RepoPath>,
    pub submodules: Vec<(RepoPath, Tracked)>,
}

impl Repository {
    pub(super) fn overlooked(&self, settings: &Settings) -> Result<Arc<Overlooked>> {
        let list = || {
            let output = self.ask(settings, &["ls-files", "-v", "--stage", "-z"], None)?;
            Ok(Arc::new(parse(&output.stdout)))
        };
        match Stamp::settled_at(&self.git_dir().join("index")) {
            Some(stamp) => self.cache.overlooked.get_or_try(stamp, list),
            None => list(),
        }
    }
}

/// Each record reads `TAG MODE ID STAGE\tPATH`.
fn parse(listing: &[u8]) -> Overlooked {
    let mut found = Overlooked::default();
    for record in listing.split_str("\0").filter(|record| !record.starts_with(b"H 10")) {
        let Some((fields, path)) = record.split_once_str("\t") else { continue };
        let path = RepoPath::new(path);
        match fields.split_str(" ").collect::<Vec<_>>()[..] {
            [[tag], ..] if tag.is_ascii_lowercase() => found.assume_unchanged.push(path),
            [b"S", ..] => found.skip_worktree.push(path),
            [_, b"160000", id, b"0"] => {
                let tracked = parse_id(id).map(|id| Tracked { mode: Mode::Submodule, id });
                found.submodules.extend(tracked.map(|tracked| (path, tracked)));
            }
            _ => {}
        }
    }
    found
}
