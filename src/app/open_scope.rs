//! `.klaub/scope.json`: what the reader was last asked to show, so that the agent's commands see the
//! same snapshot. The reader only ever writes it.

use serde::{Deserialize, Serialize};

use super::{Request, Workspace};
use crate::domain::error::{Context, Result};
use crate::domain::path::RepoPath;
use crate::domain::scope::{CommitId, ScopeRequest};

const FILE: &str = "scope.json";
const MAX_BYTES: u64 = 1 << 20;

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct OpenScope {
    branch: Option<String>,
    revisions: Option<String>,
    base: Option<String>,
    staged: bool,
    unstaged: bool,
    paths: Vec<RepoPath>,
    wrap_began: Option<CommitId>,
}

impl Workspace {
    pub(super) fn announce(&self, request: &Request) -> Result<()> {
        let ScopeRequest { revisions, base, staged, unstaged, paths } = request.scope.clone();
        let wrap_began = request.wrap_began.clone();
        let open = OpenScope { branch: None, revisions, base, staged, unstaged, paths, wrap_began };
        if open == OpenScope::default() {
            return self.folder.remove(FILE);
        }
        let open = OpenScope { branch: self.repository.head()?.branch, ..open };
        if self.open_scope().as_ref() == Some(&open) {
            return Ok(());
        }
        self.folder.write(FILE, &serde_json::to_vec(&open).context(|| "cannot encode the scope")?)
    }

    /// What the reader last showed on this branch, or else what it would show by default.
    pub fn open_request(&self) -> Result<Request> {
        let branch = self.repository.head()?.branch;
        let OpenScope { revisions, base, staged, unstaged, paths, wrap_began, .. } =
            self.open_scope().filter(|open| open.branch == branch).unwrap_or_default();
        Ok(Request {
            scope: ScopeRequest { revisions, base, staged, unstaged, paths },
            wrap_began,
            ..Request::default()
        })
    }

    fn open_scope(&self) -> Option<OpenScope> {
        serde_json::from_slice(&self.folder.read(FILE, MAX_BYTES).ok()??).ok()
    }
}
