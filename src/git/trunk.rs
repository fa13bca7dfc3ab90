//! Finds the default branch, and where the current one left it.

use git2::Oid;
use itertools::Itertools;

use super::history::{branch_ref, commits_between, contains, current_branch, head_commit};

/// Tried in this order when no remote names its default branch.
const USUAL_NAMES: [&str; 5] = ["main", "master", "trunk", "develop", "default"];

/// Where the worktree stands.
pub struct Position<'a> {
    pub git: &'a git2::Repository,
    pub head: Option<Oid>,
    pub branch: Option<String>,
    /// The default branch here and on the remotes; when it is the current one, only its upstream.
    pub trunk: Vec<Tip>,
}

#[derive(Debug, Clone)]
pub struct Tip {
    pub name: String,
    pub id: Oid,
}

impl<'a> Position<'a> {
    pub fn of(git: &'a git2::Repository) -> Self {
        let mut position =
            Self { git, head: head_commit(git), branch: current_branch(git), trunk: Vec::new() };
        position.trunk = position.find_trunk();
        position
    }

    /// The nearest commit that HEAD shares with the trunk, named after the branch that gives it.
    pub fn fork(&self) -> Option<Tip> {
        let forks = self
            .trunk
            .iter()
            .filter_map(|tip| Some(Tip { name: tip.name.clone(), id: self.shared_with(tip.id)? }));
        forks.reduce(|best, next| if contains(self.git, best.id, next.id) { best } else { next })
    }

    /// The merge base of HEAD and `other`.
    pub fn shared_with(&self, other: Oid) -> Option<Oid> {
        let head = self.head?;
        if head == other { Some(head) } else { self.git.merge_base(head, other).ok() }
    }

    /// How many commits up to `commit` the trunk does not have.
    pub fn commits_off_trunk(&self, commit: Oid) -> usize {
        if self.trunk.is_empty() || self.trunk.iter().any(|tip| tip.id == commit) {
            return 0;
        }
        let known = self.trunk.iter().map(|tip| tip.id);
        commits_between(self.git, known, commit).map_or(0, |commits| commits.len())
    }

    pub fn upstream_of(&self, branch: &str) -> Option<Tip> {
        let name = self.git.branch_upstream_name(&branch_ref(branch)).ok()?;
        self.tip(str::from_utf8(&name).ok()?)
    }

    fn find_trunk(&self) -> Vec<Tip> {
        let remotes = self.remotes();
        let on_remotes = |name: &str| -> Vec<_> {
            remotes.iter().filter_map(|it| self.tip(&format!("refs/remotes/{it}/{name}"))).collect()
        };
        let announced = remotes.iter().filter_map(|remote| self.default_of(remote));
        let configured = self.git.config().and_then(|it| it.get_string("init.defaultBranch"));
        let mut names = announced.chain(USUAL_NAMES.map(String::from)).chain(configured);
        let tips = names.find_map(|name| {
            let is_current = self.branch.as_ref() == Some(&name);
            let local = self.tip(&branch_ref(&name)).filter(|_| !is_current);
            let tips = local.into_iter().chain(self.upstream_of(&name)).chain(on_remotes(&name));
            let tips: Vec<_> = tips.unique_by(|tip| tip.name.clone()).collect();
            (is_current || !tips.is_empty()).then_some(tips)
        });
        tips.unwrap_or_default()
    }

    /// `origin` first.
    fn remotes(&self) -> Vec<String> {
        let remotes = self.git.remotes();
        let names = remotes.iter().flat_map(|all| all.iter_bytes());
        let names = names.map(|name| String::from_utf8_lossy(name).into_owned());
        let names = ["origin".to_owned()].into_iter().chain(names.sorted());
        names.unique().collect()
    }

    fn default_of(&self, remote: &str) -> Option<String> {
        let prefix = format!("refs/remotes/{remote}/");
        let head = self.git.find_reference(&format!("{prefix}HEAD")).ok()?;
        Some(head.resolve().ok()?.name().ok()?.strip_prefix(&prefix)?.to_owned())
    }

    fn tip(&self, reference: &str) -> Option<Tip> {
        let name = reference.splitn(3, '/').last()?.to_owned();
        Some(Tip { name, id: self.git.refname_to_id(reference).ok()? })
    }
}
