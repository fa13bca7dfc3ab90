//! One worktree, and all that Klaub keeps for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::link::AgentLink;
use crate::agent::folder::Folder;
use crate::domain::diff::Excerpt;
use crate::domain::error::{Context, Hint, Result};
use crate::domain::scope::{CommitId, ScopeRequest};
use crate::git::Repository;
use crate::review::Store;
use crate::review::follow::nearest_line;
use crate::syntax::Outlines;
use crate::system::dirs::{Dirs, current_dir};
use crate::system::files::read_limited;
use crate::system::jail::Jail;

const MAX_BRIEF_BYTES: u64 = 1 << 20;

/// Opening one creates nothing.
pub struct Workspace {
    pub repository: Repository,
    /// Where the user ran the command.
    pub directory: PathBuf,
    pub dirs: Dirs,
    pub jail: Jail,
    pub folder: Folder,
    pub store: Store,
    pub(super) outlines: Outlines,
}

/// What the user asked to review.
#[derive(Debug, Clone, Default)]
pub struct Request {
    pub scope: ScopeRequest,
    /// Start afresh, and keep the old review.
    pub fresh: bool,
    /// It has been answered before, so a path of it that is gone now was not misspelt.
    pub is_repeated: bool,
    /// HEAD when `klaub wrap` began.
    pub wrap_began: Option<CommitId>,
    /// The text of the task that the agent was given.
    pub brief: Option<String>,
    /// Test reports, as the user named them: read them with [`Workspace::read_named`].
    pub results: Vec<PathBuf>,
    pub coverage: Vec<PathBuf>,
}

impl Workspace {
    /// The worktree around the current directory.
    pub fn here() -> Result<Arc<Self>> {
        Self::open(current_dir()?, Dirs::of_user()?)
    }

    pub fn open(directory: PathBuf, dirs: Dirs) -> Result<Arc<Self>> {
        let repository = Repository::discover(&directory)?;
        let jail = Jail::new(repository.workdir()).context(|| "cannot open the worktree")?;
        Ok(Arc::new(Self {
            folder: Folder::new(jail.clone()),
            store: Store::new(repository.common_dir()),
            outlines: Outlines::cached_in(&dirs.cache),
            repository,
            directory,
            dirs,
            jail,
        }))
    }

    /// The name of the worktree's directory.
    pub fn name(&self) -> String {
        self.jail.root().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn link(&self) -> AgentLink {
        AgentLink::detect(&self.dirs, self.jail.root())
    }

    /// Where a line that is on screen stands in the file on disk, which may have moved on.
    pub fn line_on_disk(&self, shown: &Excerpt, line: u32) -> u32 {
        let on_disk = self.repository.read_unconverted(&shown.path);
        on_disk.map_or(line, |now| nearest_line(line, &shown.source, &now))
    }

    /// Reads a file that the user named on the command line. It must lie within the worktree.
    pub fn read_named(&self, typed: &Path, limit: u64) -> Result<Vec<u8>> {
        self.jail
            .read(&self.directory.join(typed), limit)
            .context(|| format!("cannot read {}", typed.display()))
    }

    /// `-` is standard input.
    pub fn read_brief(&self, typed: &Path) -> Result<String> {
        let bytes = if typed == Path::new("-") {
            read_limited(std::io::stdin(), MAX_BRIEF_BYTES).context(|| "cannot read the brief")?
        } else {
            self.read_named(typed, MAX_BRIEF_BYTES)
                .hint("name a file in the worktree, or give any other with `--brief - < FILE`")?
        };
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }
}
