//! Finds a repository, and says where things are in it.

use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use git2::ErrorCode;

use super::cache::Cache;
use super::objects::{self, Objects};
use super::worktree::Worktree;
use crate::domain::error::{Context, Error, Result};
use crate::domain::path::RepoPath;
use crate::system::process::Program;

/// Can be shared between threads.
pub struct Repository {
    pub(super) program: Program,
    pub(super) objects: Arc<Objects>,
    pub(super) worktree: Arc<Worktree>,
    pub(super) cache: Cache,
    /// How many repositories this one lies inside, counting from the one under review.
    pub(super) depth: usize,
    git_dir: PathBuf,
    common_dir: PathBuf,
}

impl Repository {
    pub fn discover(directory: &Path) -> Result<Self> {
        let program = Program::find("git").ok_or_else(|| {
            Error::new("cannot find git on PATH").hint("install git, or add its directory to PATH")
        })?;
        let git = objects::open(directory, git2::RepositoryOpenFlags::CROSS_FS)
            .map_err(|cause| explain(directory, &cause))?;
        let workdir = git.workdir().map(Path::to_owned).ok_or_else(|| {
            Error::new(format!("{} is a bare repository", directory.display()))
                .hint("run Klaub in a worktree; `git worktree add DIR` makes one")
        })?;
        let is_redirected = git.config()?.get_entry("core.worktree").is_ok();
        if is_redirected && !is_worktree_of(directory, &workdir) {
            let message =
                format!("this repository's settings put its worktree at {}", workdir.display());
            return Err(Error::new(message)
                .hint("if you did not ask for that, run `git config --unset core.worktree`"));
        }
        Self::assemble(program, git, &workdir, 0)
    }

    /// The submodule or other repository whose worktree is the directory `path` of this one.
    pub(super) fn inner(&self, path: &RepoPath) -> Result<Self> {
        let workdir = self.workdir().join(path.as_path());
        let git = objects::open(&workdir, git2::RepositoryOpenFlags::NO_SEARCH)
            .map_err(|cause| Error::new(cause.message()))?;
        Self::assemble(self.program.clone(), git, &workdir, self.depth + 1)
    }

    fn assemble(
        program: Program,
        git: git2::Repository,
        workdir: &Path,
        depth: usize,
    ) -> Result<Self> {
        let real = |path: &Path| path.canonicalize().context(|| cannot_open(path));
        let worktree = Worktree::open(real(workdir)?).context(|| cannot_open(workdir))?;
        Ok(Self {
            program,
            worktree: Arc::new(worktree),
            cache: Cache::default(),
            depth,
            git_dir: real(git.path())?,
            common_dir: real(git.commondir())?,
            objects: Arc::new(Objects::new(git)),
        })
    }

    pub fn workdir(&self) -> &Path {
        self.worktree.root()
    }

    /// This worktree's own git directory.
    pub fn git_dir(&self) -> &Path {
        &self.git_dir
    }

    pub fn common_dir(&self) -> &Path {
        &self.common_dir
    }

    /// What a path that the user typed in `directory` is called from the top of the worktree.
    pub fn locate(&self, directory: &Path, typed: &Path) -> Result<RepoPath> {
        let start = directory.canonicalize().context(|| cannot_open(directory))?;
        let full = without_dots(&start.join(typed));
        // The way to the worktree may lead through links. Inside it, a link is just a name.
        let is_top = |above: &&Path| above.canonicalize().is_ok_and(|it| it == self.workdir());
        let inside =
            full.ancestors().filter(is_top).last().and_then(|it| full.strip_prefix(it).ok());
        inside.map(|path| RepoPath::new(path.as_os_str().as_bytes())).ok_or_else(|| {
            Error::new(format!("{} is outside the repository", typed.display()))
                .hint(format!("name a path within {}", self.workdir().display()))
        })
    }

    /// Whether git ignores this path, for a watcher. Starts no process.
    pub fn is_ignored(&self, path: &RepoPath) -> bool {
        // libgit2 would wait for ever on an ignore file that is a pipe.
        let mut rule_files =
            path.as_path().ancestors().map(|it| self.workdir().join(it).join(".gitignore"));
        if rule_files.any(|file| file.metadata().is_ok_and(|it| !it.is_file())) {
            return false;
        }
        let matches_rule = self.objects.with(|git| {
            let committed = || git.head()?.peel_to_tree()?.get_path(path.as_path());
            Ok(git.is_path_ignored(path.as_path()) == Ok(true) && committed().is_err())
        });
        matches_rule == Ok(true) && !self.cache.status().is_some_and(|it| it.touches(path))
    }
}

/// A worktree anywhere else would show other files than the user's, and hide the change.
fn is_worktree_of(directory: &Path, workdir: &Path) -> bool {
    let real = directory.canonicalize().ok().zip(workdir.canonicalize().ok());
    real.is_some_and(|(directory, top)| directory.starts_with(&top) && top.join(".git").exists())
}

fn cannot_open(path: &Path) -> String {
    format!("cannot open {}", path.display())
}

fn explain(directory: &Path, cause: &git2::Error) -> Error {
    let place = directory.display();
    match cause.code() {
        ErrorCode::NotFound => Error::new(format!("{place} is not in a git repository"))
            .hint("change to a directory of your project, or run `git init`"),
        ErrorCode::Owner => Error::new(format!("the repository at {place} belongs to another user"))
            .hint("if you trust it, add its top directory with `git config --global --add safe.directory DIR`"),
        _ => Error::new(format!("cannot open the repository at {place}: {}", cause.message()))
            .hint("see whether `git status` works there"),
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}
