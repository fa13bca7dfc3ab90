//! How a reader reaches the agent: the pane that `klaub wrap` started, or one that the reviewer
//! picked in their own tmux.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::wrap::SESSION_VARIABLE;
use crate::domain::digest::Digest;
use crate::domain::error::{Error, Result};
use crate::domain::scope::CommitId;
use crate::domain::text::{SafeText, sanitize_terminal_text};
use crate::system::dirs::Dirs;
use crate::system::files::{ensure_private_dir, read_json, write_json};
use crate::tmux::foreground::{Foreground, Processes, is_shell};
use crate::tmux::{
    PaneIdentity, PaneView, PasteLine, SessionRecord, Tmux, WrappedSession, refusal,
};

const NO_CHOICE: &str = "a pane can be chosen only in your own tmux";
/// What the last lines of a pane tend to hold while an agent waits for permission.
const QUESTIONS: [&str; 7] =
    ["y/n", "(y)es", "do you want to", "would you like to", "allow ", "approve", "1. yes"];

#[derive(Debug, Clone)]
pub struct AgentLink {
    worktree: PathBuf,
    route: Route,
}

#[derive(Debug, Clone)]
enum Route {
    Wrapped(WrappedSession, SessionRecord),
    UsersTmux { tmux: Tmux, chosen: Option<Occupant>, memory: PathBuf },
    None,
}

/// A pane and the program in its foreground. A paste goes there only while both are the same.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occupant {
    pane: PaneIdentity,
    program: Foreground,
}

/// A pane, described so that a person can tell it from its neighbours.
#[derive(Debug, Clone, Default)]
pub struct Pane {
    /// `%3 claude`
    pub name: SafeText,
    pub title: SafeText,
    pub directory: SafeText,
    /// Its last lines.
    pub tail: Vec<SafeText>,
    /// What the reviewer should know before pasting, such as that it is scrolled back.
    pub cautions: Vec<String>,
    /// What was running there when it was described.
    pub occupant: Occupant,
}

/// Where a paste would go right now.
#[derive(Debug, Clone)]
pub enum Destination {
    Pane(Pane),
    /// In the user's own tmux, with no pane picked or the picked one gone.
    Choose(Vec<Pane>),
    /// Nothing can be pasted, and why.
    Nowhere(Error),
}

impl AgentLink {
    /// Starts no process and creates nothing.
    pub fn detect(dirs: &Dirs, worktree: &Path) -> Self {
        let session =
            std::env::var(SESSION_VARIABLE).ok().and_then(|id| WrappedSession::find(dirs, &id));
        let route = match (session, Tmux::surrounding()) {
            (Some((session, record)), _)
                if Path::new(&record.worktree) == Path::new(&*worktree.to_string_lossy()) =>
            {
                Route::Wrapped(session, record)
            }
            (_, Some(tmux)) => {
                let name = Digest::of(worktree.as_os_str().as_encoded_bytes());
                let memory = dirs.state.join(format!("panes/{name}.json"));
                Route::UsersTmux { tmux, chosen: read_json(&memory), memory }
            }
            _ => Route::None,
        };
        Self { worktree: worktree.to_owned(), route }
    }

    pub fn is_wrapped(&self) -> bool {
        matches!(self.route, Route::Wrapped(..))
    }

    /// For the header: `agent %0`.
    pub fn label(&self) -> Option<String> {
        let pane = match &self.route {
            Route::Wrapped(session, _) => session.agent().unwrap_or_default(),
            Route::UsersTmux { chosen, .. } => chosen.as_ref()?.pane,
            Route::None => return None,
        };
        Some(format!("agent {}", pane.target()))
    }

    /// HEAD when `klaub wrap` began.
    pub fn wrap_began(&self) -> Option<CommitId> {
        match &self.route {
            Route::Wrapped(_, record) => record.head.clone(),
            _ => None,
        }
    }

    pub fn destination(&self) -> Destination {
        let pane = self.agent().and_then(|(tmux, occupant)| self.describe(tmux, occupant));
        match (pane, &self.route) {
            (Ok(pane), _) => Destination::Pane(pane),
            (Err(_), Route::UsersTmux { .. }) => {
                self.choices().map_or_else(Destination::Nowhere, Destination::Choose)
            }
            (Err(error), _) => Destination::Nowhere(error),
        }
    }

    /// Whether it is up to the reviewer which pane is the agent's.
    pub fn can_choose(&self) -> bool {
        matches!(self.route, Route::UsersTmux { .. })
    }

    /// Makes `pane` the agent's, and remembers it.
    pub fn choose(&mut self, pane: &Pane) -> Result<()> {
        let Route::UsersTmux { chosen, memory, .. } = &mut self.route else {
            return Err(Error::new(NO_CHOICE));
        };
        *chosen = Some(pane.occupant.clone());
        if let Err(error) = remember(memory, &pane.occupant) {
            log::warn!("the agent's pane will have to be chosen again next time: {error}");
        }
        Ok(())
    }

    /// Pastes `line` if the pane is still the agent's, and then switches to it.
    pub fn paste(&self, line: &PasteLine) -> Result<()> {
        let (tmux, Occupant { pane, .. }) = self.agent()?;
        tmux.paste(pane, line)?;
        log::info!("pasted {} bytes into pane {}", line.as_str().len(), pane.target());
        if let Err(error) = tmux.focus(pane) {
            log::warn!("cannot switch to the agent: {error}");
        }
        Ok(())
    }

    /// Hands text to the surrounding tmux for the clipboard. `Ok(false)` outside tmux.
    pub fn copy(&self, text: &str) -> Result<bool> {
        match &self.route {
            Route::Wrapped(session, _) => session.tmux().copy(text).map(|()| true),
            Route::UsersTmux { tmux, .. } => tmux.copy(text).map(|()| true),
            Route::None => Ok(false),
        }
    }

    /// The agent's pane, if the agent is still what reads its terminal.
    fn agent(&self) -> Result<(&Tmux, Occupant)> {
        match &self.route {
            Route::Wrapped(session, record) => {
                let pane = session.agent().filter(|_| session.ending().is_none());
                let pane = pane.ok_or_else(|| refusal("the agent has exited"))?;
                let program = Foreground { pid: pane.pid, name: record.agent.clone() };
                Ok((session.tmux(), Occupant { pane, program }))
            }
            Route::UsersTmux { tmux, chosen: Some(chosen), .. } => {
                if Processes::list()?.foreground_of(chosen.pane.pid).as_ref()
                    != Some(&chosen.program)
                {
                    return Err(refusal("the agent is no longer in the foreground of its pane"));
                }
                Ok((tmux, chosen.clone()))
            }
            Route::UsersTmux { .. } => Err(refusal("no pane has been chosen as the agent's")),
            Route::None => Err(Error::new("there is no agent's pane to paste into")
                .hint("start the agent with `klaub wrap`, or run both in tmux")),
        }
    }

    /// The other panes that run something besides a shell, those in this worktree first.
    pub fn choices(&self) -> Result<Vec<Pane>> {
        let Route::UsersTmux { tmux, .. } = &self.route else { return Err(Error::new(NO_CHOICE)) };
        let processes = Processes::list()?;
        let this_program = processes.foreground_of(std::process::id());
        let own_pane = std::env::var("TMUX_PANE").ok();
        let mut panes: Vec<Pane> = (tmux.panes()?.into_iter())
            .filter(|pane| Some(pane.target()) != own_pane)
            .filter_map(|pane| Some(Occupant { pane, program: processes.foreground_of(pane.pid)? }))
            .filter(|occupant| Some(&occupant.program) != this_program.as_ref())
            .filter_map(|occupant| self.describe(tmux, occupant).ok())
            .collect();
        if panes.is_empty() {
            return Err(Error::new("no other pane of this tmux runs anything but a shell")
                .hint("start the agent in one"));
        }
        panes.sort_by_key(|pane| !self.contains(&pane.directory));
        Ok(panes)
    }

    fn describe(&self, tmux: &Tmux, occupant: Occupant) -> Result<Pane> {
        let view = tmux.view(occupant.pane)?;
        let program = occupant.program.name.rsplit('/').next().unwrap_or_default();
        let name = sanitize_terminal_text(&format!("{} {program}", occupant.pane.target()));
        let cautions = self.cautions(&view);
        let PaneView { title, directory, tail, .. } = view;
        Ok(Pane { name, title, directory, tail, cautions, occupant })
    }

    fn cautions(&self, view: &PaneView) -> Vec<String> {
        let asks = |line: &SafeText| QUESTIONS.iter().any(|it| line.to_lowercase().contains(it));
        [
            (view.is_scrolled_back, "The pane is scrolled back; pasting returns it to its end."),
            (view.tail.iter().any(asks), "The agent may be asking a question; answer that first."),
            (is_shell(&view.command), "A shell or a shell script is in the foreground there."),
            (!self.contains(&view.directory), "The pane's directory is outside this worktree."),
        ]
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, caution)| caution.to_owned())
        .collect()
    }

    fn contains(&self, directory: &str) -> bool {
        Path::new(directory).starts_with(&*self.worktree.to_string_lossy())
    }
}

fn remember(memory: &Path, occupant: &Occupant) -> std::io::Result<()> {
    memory.parent().map(ensure_private_dir).transpose()?;
    write_json(memory, occupant)
}
