//! Notices changes to the worktree, the stored reviews and the agent's folder. Sleeps otherwise.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::Workspace;
use crate::agent::folder;
use crate::domain::error::{Context, Error, Result};
use crate::domain::path::RepoPath;
use crate::system::files::entries;

/// Events are gathered until there has been none for this long.
const QUIET: Duration = Duration::from_millis(40);
const LONGEST_BURST: Duration = Duration::from_millis(400);

/// What a burst of events was about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Activity {
    Worktree,
    Reviews,
    AgentFolder,
}

const EVERYTHING: [Activity; 3] = [Activity::Worktree, Activity::Reviews, Activity::AgentFolder];

enum Message {
    Event(notify::Result<notify::Event>),
    Stop,
}

/// Watches until it is dropped.
pub(super) struct Watcher(Sender<Message>);

impl Watcher {
    /// Reports every kind of activity once it is watching, since it missed what came before.
    pub fn start(
        workspace: Arc<Workspace>,
        report: impl Fn(Result<Activity>) + Send + 'static,
    ) -> Self {
        let (sender, messages) = crossbeam_channel::unbounded();
        let from_system = sender.clone();
        std::thread::spawn(move || {
            let config = notify::Config::default()
                .with_event_kinds(EventKindMask::CORE)
                .with_follow_symlinks(false);
            let forward = move |event| drop(from_system.send(Message::Event(event)));
            let outcome = RecommendedWatcher::new(forward, config)
                .context(|| "cannot watch the worktree")
                .and_then(|system| Watch { workspace, system }.run(&messages, &report));
            if let Err(error) = outcome {
                report(Err(error.hint("press R to look for changes")));
            }
        });
        Self(sender)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.send(Message::Stop);
    }
}

struct Watch {
    workspace: Arc<Workspace>,
    system: RecommendedWatcher,
}

impl Watch {
    fn run(
        mut self,
        messages: &Receiver<Message>,
        report: &impl Fn(Result<Activity>),
    ) -> Result<()> {
        let workspace = self.workspace.clone();
        let repository = &workspace.repository;
        for directory in [repository.common_dir(), repository.git_dir(), repository.workdir()] {
            self.watch_from(directory)?;
        }
        let mut burst = Some(BTreeSet::from(EVERYTHING));
        while let Some(activities) = burst {
            for activity in activities {
                report(Ok(activity));
            }
            burst = self.next_burst(messages)?;
        }
        Ok(())
    }

    /// Sleeps until something happens, and then until it is quiet. None once it is time to stop.
    fn next_burst(&mut self, messages: &Receiver<Message>) -> Result<Option<BTreeSet<Activity>>> {
        let mut next = Some(messages.recv().unwrap_or(Message::Stop));
        let deadline = Instant::now() + LONGEST_BURST;
        let mut activities = BTreeSet::new();
        while let Some(message) = next {
            match message {
                Message::Stop => return Ok(None),
                Message::Event(Ok(event)) if !event.need_rescan() => {
                    activities.extend(self.classify(event)?);
                }
                Message::Event(_) => activities.extend(EVERYTHING),
            }
            let time_left = deadline.checked_duration_since(Instant::now());
            next = time_left.and_then(|left| messages.recv_timeout(left.min(QUIET)).ok());
        }
        Ok(Some(activities))
    }

    fn classify(&mut self, event: notify::Event) -> Result<Vec<Activity>> {
        let mut activity = Vec::new();
        for path in event.paths {
            let Some(subject) = self.subject_of(&path) else { continue };
            if path.symlink_metadata().is_ok_and(|it| it.is_dir()) {
                self.watch_from(&path)?;
            }
            activity.push(subject);
        }
        Ok(activity)
    }

    /// None for what cannot change a review: ignored files, and most of the git directory.
    fn subject_of(&self, path: &Path) -> Option<Activity> {
        let Workspace { repository, store, .. } = &*self.workspace;
        if path.starts_with(store.root()) {
            return (path == store.root() || path.starts_with(store.reviews_dir()))
                .then_some(Activity::Reviews);
        }
        if let Ok(inside) = path.strip_prefix(repository.git_dir()) {
            let moves_head =
                ["HEAD", "index", "logs", "logs/HEAD", "reftable", "reftable/tables.list"];
            return moves_head
                .iter()
                .any(|name| inside == Path::new(name))
                .then_some(Activity::Worktree);
        }
        let inside = path.strip_prefix(repository.workdir()).ok()?;
        if inside.starts_with(folder::NAME) {
            return Some(Activity::AgentFolder);
        }
        let is_git = inside.components().any(|part| part.as_os_str() == ".git");
        let is_ignored =
            || repository.is_ignored(&RepoPath::new(inside.as_os_str().as_encoded_bytes()));
        (!is_git && !is_ignored()).then_some(Activity::Worktree)
    }

    /// Directory by directory, so that an ignored `node_modules` or `target` costs nothing.
    fn watch_from(&mut self, top: &Path) -> Result<()> {
        let mut pending: Vec<PathBuf> = vec![top.to_owned()];
        while let Some(directory) = pending.pop() {
            if let Err(notify::Error { kind: notify::ErrorKind::MaxFilesWatch, .. }) =
                self.system.watch(&directory, RecursiveMode::NonRecursive)
            {
                return Err(Error::new("the system has no file watches left for this worktree"));
            }
            let inner = entries(&directory).filter(|it| it.file_type().is_ok_and(|it| it.is_dir()));
            pending.extend(inner.map(|it| it.path()).filter(|it| self.subject_of(it).is_some()));
        }
        Ok(())
    }
}
