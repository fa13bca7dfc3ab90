//! Examines everything that Klaub depends on, and says how to mend it. Changes and creates nothing.

mod files;
mod programs;
mod project;
mod terminal;

use serde::Serialize;

use super::Workspace;
use crate::config::Config;
use crate::domain::error::Error;
use crate::system::dirs::Dirs;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    /// Klaub works, with something missing.
    Warning,
    Failure,
}

#[derive(Debug, Clone, Serialize)]
pub struct Check {
    pub name: &'static str,
    pub status: Status,
    pub detail: String,
    pub fix: Option<String>,
}

/// Finds the faults in settings that only the reader understands.
pub type KeyFaults = fn(&Config) -> Vec<Error>;

pub fn examine(key_faults: KeyFaults) -> Vec<Check> {
    let workspace = Workspace::here();
    let mut checks = vec![programs::git(), project::repository(workspace.as_deref())];
    let workspace = workspace.as_deref().ok();
    checks.push(programs::embedded_tmux());
    checks.extend(terminal::checks());
    checks.extend(programs::grammars());
    match Dirs::of_user() {
        Ok(dirs) => {
            checks.extend(programs::extracted_tmux(&dirs));
            checks.extend(files::caches(&dirs));
            checks.extend(project::settings(&dirs, workspace, key_faults));
            checks.extend(files::directories(&dirs, workspace));
            checks.extend(workspace.map(project::reviews).unwrap_or_default());
            checks.extend([files::sessions(&dirs), project::skills(&dirs, workspace)]);
            checks.extend([files::crashes(&dirs), files::log(&dirs)]);
        }
        Err(error) => checks.push(Check::fault("directories", Status::Failure, error)),
    }
    checks
}

impl Check {
    fn ok(name: &'static str, detail: impl Into<String>) -> Self {
        Self { name, status: Status::Ok, detail: detail.into(), fix: None }
    }

    fn warning(name: &'static str, detail: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::fault(name, Status::Warning, Error::new(detail).hint(fix))
    }

    fn failure(name: &'static str, detail: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::fault(name, Status::Failure, Error::new(detail).hint(fix))
    }

    /// An error without a hint of its own is about a file that it names.
    fn fault(name: &'static str, status: Status, error: Error) -> Self {
        let fix = error.hint.unwrap_or_else(|| "mend or remove what is named here".into());
        Self { name, status, detail: error.message, fix: Some(fix) }
    }
}
