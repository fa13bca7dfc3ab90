//! What Klaub keeps in the user's directories.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rustix::fs::{Access, access};

use super::Check;
use crate::app::{Workspace, analysis_cache};
use crate::domain::text::count;
use crate::syntax::{CacheReport, inspect_cache};
use crate::system::dirs::Dirs;
use crate::system::{crash, log};
use crate::tmux::WrappedSession;

pub fn caches(dirs: &Dirs) -> [Check; 2] {
    const PARSES: &str = "parse cache";
    let parses = match inspect_cache(&dirs.cache) {
        Ok(report) => cache(PARSES, report),
        Err(it) => Check::warning(PARSES, it.message, format!("delete {}", dirs.cache.display())),
    };
    [parses, cache("analysis cache", analysis_cache::inspect(&dirs.cache))]
}

fn cache(name: &'static str, CacheReport { entries, bytes, damaged }: CacheReport) -> Check {
    let files = count(entries, "file");
    if damaged == 0 {
        return Check::ok(name, format!("{files}, {} kB", bytes.div_ceil(1000)));
    }
    let fix = "the next review that needs one replaces it; the cache is also safe to delete";
    Check::warning(name, format!("damaged: {damaged} of {files}"), fix)
}

pub fn directories(dirs: &Dirs, workspace: Option<&Workspace>) -> Vec<Check> {
    let mut checks =
        vec![directory("cache folder", &dirs.cache), directory("state folder", &dirs.state)];
    checks.extend(workspace.map(|it| directory("review folder", it.store.root())));
    checks
}

fn directory(name: &'static str, path: &Path) -> Check {
    let (shown, nearest) =
        (path.display(), path.ancestors().find(|it| it.exists()).unwrap_or(path));
    if !nearest.is_dir() || access(nearest, Access::WRITE_OK).is_err() {
        let fix = format!("make {} a directory that you can write in", nearest.display());
        return Check::failure(name, format!("nothing can be saved in {shown}"), fix);
    }
    match path.metadata().map(|it| it.permissions().mode() & 0o777) {
        Err(_) => Check::ok(name, format!("{shown} will be created when it is needed")),
        Ok(0o700) => Check::ok(name, format!("{shown}, mode 700")),
        Ok(mode) => Check::warning(name, format!("{shown} has mode {mode:o}"), "chmod it to 700"),
    }
}

pub fn sessions(dirs: &Dirs) -> Check {
    let (running, ended): (Vec<_>, Vec<_>) =
        WrappedSession::all(dirs).into_iter().partition(|it| it.0.is_running());
    let detail = format!("{} running", running.len());
    if ended.is_empty() {
        return Check::ok("sessions", detail);
    }
    let detail = format!("{detail}, {} left over", ended.len());
    Check::warning("sessions", detail, "`klaub session list` clears away what is left over")
}

pub fn crashes(dirs: &Dirs) -> Check {
    match &crash::reports(dirs)[..] {
        [] => Check::ok("crash reports", "none"),
        all @ [newest, ..] => Check::warning(
            "crash reports",
            format!("{}, the newest at {}", all.len(), newest.path.display()),
            "`klaub crashes show` prints it; delete the files once they are reported",
        ),
    }
}

pub fn log(dirs: &Dirs) -> Check {
    match log::level() {
        Some(level) => {
            Check::ok("log", format!("level {level}, in {}", log::path(&dirs.state).display()))
        }
        None => Check::warning(
            "log",
            format!("{} names no level", log::LEVEL_VARIABLE),
            "set it to off, error, warn, info, debug or trace",
        ),
    }
}
