//! The repository around the current directory, with its settings, reviews and skills.

use super::{Check, KeyFaults, Status};
use crate::agent::skills::{self, State};
use crate::app::settings::user_config;
use crate::app::{Request, Workspace};
use crate::domain::error::Error;
use crate::domain::text::count;
use crate::review::Opened;
use crate::system::dirs::Dirs;
use crate::system::jail::Jail;
use crate::tmux::SwitchKey;

pub fn repository(workspace: Result<&Workspace, &Error>) -> Check {
    const NAME: &str = "repository";
    let repository = match workspace {
        Ok(workspace) => &workspace.repository,
        Err(error) => return Check::fault(NAME, Status::Warning, error.clone()),
    };
    match repository.status().and_then(|_| repository.head()) {
        Ok(head) => {
            let branch = head.branch.unwrap_or("a detached HEAD".into());
            Check::ok(NAME, format!("{}, on {branch}", repository.workdir().display()))
        }
        Err(error) => Check::fault(NAME, Status::Failure, error),
    }
}

/// A faulty file is ignored and blocks no review, so it is a warning.
pub fn settings(dirs: &Dirs, workspace: Option<&Workspace>, key_faults: KeyFaults) -> Vec<Check> {
    const NAME: &str = "settings";
    let of_project = workspace.and_then(|workspace| {
        let status = workspace.repository.status().ok()?;
        Some(workspace.config(&workspace.plan(&Request::default(), &status).ok()?.scope))
    });
    let (config, faults) = of_project.unwrap_or_else(|| user_config(dirs));
    let keys =
        config.integration.switch_keys.iter().filter_map(|key| key.parse::<SwitchKey>().err());
    let mut checks: Vec<_> = keys.map(|error| Check::fault(NAME, Status::Failure, error)).collect();
    let faults = faults.into_iter().chain(key_faults(&config));
    checks.extend(faults.map(|error| Check::fault(NAME, Status::Warning, error)));
    if checks.is_empty() {
        checks
            .push(Check::ok(NAME, format!("no fault in {} or the project", dirs.config.display())));
    }
    checks
}

pub fn reviews(workspace: &Workspace) -> Vec<Check> {
    const NAME: &str = "reviews";
    let stored: Vec<_> = workspace.store.open_all().collect();
    let summary = Check::ok(NAME, format!("{} stored", count(stored.len(), "review")));
    let faults = stored.into_iter().filter_map(|opened| match opened {
        Ok(Opened { damage: None, .. }) => None,
        Ok(Opened { damage: Some(error), review: Some(_) }) => Some((Status::Warning, error)),
        Ok(Opened { damage: Some(error), review: None }) | Err(error) => {
            Some((Status::Failure, error))
        }
    });
    [summary]
        .into_iter()
        .chain(faults.map(|(status, error)| Check::fault(NAME, status, error)))
        .collect()
}

pub fn skills(dirs: &Dirs, workspace: Option<&Workspace>) -> Check {
    const NAME: &str = "skills";
    let home = Jail::new(&dirs.home).ok();
    let roots = home.iter().chain(workspace.map(|it| &it.jail));
    let states: Result<Vec<_>, _> = roots.flat_map(skills::status).map(|file| file.state).collect();
    let states = match states {
        Ok(states) => states,
        Err(error) => return Check::fault(NAME, Status::Warning, error),
    };
    let number = |wanted| states.iter().filter(|state| **state == wanted).count();
    match [State::Outdated, State::Current, State::Edited].map(number) {
        [0, 0, 0] => Check::ok(NAME, "none installed; `klaub skills install` adds them"),
        [0, current, edited] => Check::ok(NAME, format!("{current} current, {edited} edited")),
        [outdated, ..] => {
            Check::warning(NAME, format!("{outdated} outdated"), "run `klaub skills install`")
        }
    }
}
