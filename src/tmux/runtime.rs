//! The embedded tmux as files in the cache. They are checked against the manifest before each run.

use std::collections::BTreeSet;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::bundle::Bundle;
use crate::domain::digest::Digest;
use crate::domain::error::{Context, Error, Hint, Result};
use crate::system::files::{ensure_private_dir, if_found, read_regular};
use crate::system::process::Program;

const PROGRAM: &str = "bin/tmux";
const LIBRARY_PATH: &str =
    if cfg!(target_os = "macos") { "DYLD_LIBRARY_PATH" } else { "LD_LIBRARY_PATH" };
/// All that tmux sees of the user's environment: it does not start without a UTF-8 locale.
const LOCALE: [&str; 5] = ["LANG", "LC_ALL", "LC_CTYPE", "LOCPATH", "LOCALE_ARCHIVE"];

#[derive(Debug, Clone)]
pub struct Runtime {
    bundle: &'static Bundle,
    cache: PathBuf,
    folder: PathBuf,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Condition {
    NotExtracted,
    Intact,
    Damaged(String),
}

impl Runtime {
    /// Creates nothing. The folder is named after the manifest, so that two builds never share one.
    pub fn new(bundle: &'static Bundle, cache: &Path) -> Self {
        let id = Digest::of_parts(bundle.files.iter().flat_map(|file| [file.path, file.sha256]));
        Self { bundle, cache: cache.to_owned(), folder: cache.join(format!("tmux/{id}")) }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn condition(&self) -> Condition {
        match if_found(fs::symlink_metadata(&self.folder)) {
            Ok(None) => Condition::NotExtracted,
            _ => self
                .verify()
                .map_or_else(|it| Condition::Damaged(it.message), |_| Condition::Intact),
        }
    }

    /// A command for a tmux that has just been verified, and extracted afresh if it was not intact.
    pub fn command(&self) -> Result<Command> {
        let program = self.verify().or_else(|_| self.restore())?;
        let terminal = std::env::var("TERM").unwrap_or_default();
        let mut command = program.command();
        command
            .env_clear()
            .envs(LOCALE.iter().filter_map(|name| Some((name, std::env::var_os(name)?))))
            .env(LIBRARY_PATH, self.folder.join("lib"))
            .env("TERMINFO", self.folder.join("terminfo"))
            .env("TERM", self.bundle.client_terminal(&terminal));
        Ok(command)
    }

    fn verify(&self) -> Result<Program> {
        let mut present = files_under(&self.folder).context(|| "cannot list its files")?;
        for file in self.bundle.files {
            let path = self.folder.join(file.path);
            if !present.remove(&path) {
                return Err(Error::new(format!("{} is missing", file.path)));
            }
            if !read_regular(&path, file.bytes.len() as u64).is_ok_and(|it| file.matches(&it)) {
                return Err(Error::new(format!("{} has been changed", file.path)));
            }
        }
        // The loader would take a stray library ahead of the system's.
        if let Some(extra) = present.first() {
            return Err(Error::new(format!("{} does not belong there", extra.display())));
        }
        Program::find(self.folder.join(PROGRAM))
            .ok_or_else(|| Error::new(format!("{PROGRAM} may not be executed")))
    }

    fn restore(&self) -> Result<Program> {
        let place = || format!("cannot set up tmux in {}", self.folder.display());
        self.extract()
            .context(place)
            .and_then(|()| self.verify().context(place))
            .hint("set XDG_CACHE_HOME to a directory where you can write and run programs")
    }

    fn extract(&self) -> io::Result<()> {
        let parent = self.cache.join("tmux");
        ensure_private_dir(&self.cache)?;
        ensure_private_dir(&parent)?;
        let turn = fs::File::open(&parent)?;
        turn.lock()?;
        match self.condition() {
            Condition::Intact => return Ok(()),
            Condition::Damaged(fault) => log::warn!("replacing the extracted tmux: {fault}"),
            Condition::NotExtracted => {}
        }
        let scratch = tempfile::tempdir_in(&parent)?;
        let fresh = scratch.path().join("fresh");
        for file in self.bundle.files {
            let path = fresh.join(file.path);
            path.parent().map(ensure_private_dir).transpose()?;
            let mode = if file.path == PROGRAM { 0o700 } else { 0o600 };
            OpenOptions::new()
                .write(true)
                .create_new(true)
                .mode(mode)
                .open(path)?
                .write_all(file.bytes)?;
        }
        if_found(fs::rename(&self.folder, scratch.path().join("damaged")))?;
        fs::rename(fresh, &self.folder)
    }
}

/// Everything at or under `root` that is not a directory. Links are not followed.
fn files_under(root: &Path) -> io::Result<BTreeSet<PathBuf>> {
    let (mut files, mut pending) = (BTreeSet::new(), vec![root.to_owned()]);
    while let Some(path) = pending.pop() {
        if fs::symlink_metadata(&path)?.is_dir() {
            for entry in fs::read_dir(path)? {
                pending.push(entry?.path());
            }
        } else {
            files.insert(path);
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(damage: impl Fn(&Path) -> io::Result<()>, expected: &str) {
        let cache = tempfile::tempdir().unwrap();
        let runtime = Runtime::new(Bundle::embedded().unwrap(), cache.path());
        assert_eq!(runtime.condition(), Condition::NotExtracted);
        runtime.command().unwrap();
        damage(runtime.folder()).unwrap();
        let condition = runtime.condition();
        assert!(
            matches!(&condition, Condition::Damaged(it) if it.contains(expected)),
            "{condition:?}"
        );
        runtime.command().unwrap();
        assert_eq!(runtime.condition(), Condition::Intact);
    }

    #[test]
    fn a_changed_file_is_replaced_before_it_can_run() {
        check(|it| fs::write(it.join(PROGRAM), "other"), "bin/tmux has been changed");
    }

    #[test]
    fn a_missing_file_is_put_back() {
        check(|it| fs::remove_file(it.join(PROGRAM)), "bin/tmux is missing");
    }

    #[test]
    fn an_extra_file_is_taken_away() {
        check(|it| fs::write(it.join("bin/libm.so.6"), ""), "libm.so.6 does not belong");
    }

    #[test]
    fn a_link_to_the_right_bytes_is_not_the_file() {
        let relink = |folder: &Path| {
            fs::rename(folder.join("bin"), folder.with_file_name("elsewhere"))?;
            std::os::unix::fs::symlink("../elsewhere", folder.join("bin"))
        };
        check(relink, "bin/tmux is missing");
    }
}
