//! `.klaub/scope.json`: what the reader was last asked to show, so that the agent's commands see the
//! same snapshot. The reader only ever writes it.

use serde::{Deserialize, Serialize};

use super::{Request, Workspace};
use crate::domain::error::{Context, Result};
use crate::domain::scope::{CommitId, ScopeRequest};

const FILE: &str = "scope.json";
const MAX_BYTES: u64 = 1 << 20;

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct OpenScope {
    branch: Option<String>,
    scope: ScopeRequest,
    wrap_began: Option<CommitId>,
}

impl Workspace {
    pub(super) fn announce(&self, request: &Request) -> Result<()> {
        let (scope, wrap_began) = (request.scope.clone(), request.wrap_began.clone());
        if scope == ScopeRequest::default() && wrap_began.is_none() {
            return self.folder.remove(FILE);
        }
        let open = OpenScope { branch: self.repository.head()?.branch, scope, wrap_began };
        if self.open_scope().as_ref() == Some(&open) {
            return Ok(());
        }
        self.folder.write(FILE, &serde_json::to_vec(&open).context(|| "cannot encode the scope")?)
    }

    /// What the reader last showed on this branch, or else what it would show by default.
    pub fn open_request(&self) -> Result<Request> {
        let branch = self.repository.head()?.branch;
        let OpenScope { scope, wrap_began, .. } =
            self.open_scope().filter(|open| open.branch == branch).unwrap_or_default();
        Ok(Request { scope, wrap_began, is_repeated: true, ..Request::default() })
    }

    fn open_scope(&self) -> Option<OpenScope> {
        serde_json::from_slice(&self.folder.read(FILE, MAX_BYTES).ok()??).ok()
    }
}
