//! The log: one file of bounded size, and the one before it. Nothing is created until there is
//! something to say, and a log that cannot be written is silently left unwritten.
//!
//! Up to `info`, a message holds identifiers and counts. Only `debug` and `trace` may quote.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use log::{LevelFilter, Log, Metadata, Record};

use super::files::ensure_private_dir;
use crate::domain::secret::mask_secrets;
use crate::domain::text::sanitize_terminal_text;

pub const LEVEL_VARIABLE: &str = "KLAUB_LOG";
const LARGEST_LOG: u64 = 1 << 20;
/// In characters.
const LONGEST_MESSAGE: usize = 2000;

struct FileLog {
    state: PathBuf,
}

pub fn install(state: &Path) {
    if log::set_logger(Box::leak(Box::new(FileLog { state: state.to_owned() }))).is_ok() {
        log::set_max_level(level().unwrap_or(LevelFilter::Warn));
    }
}

/// `None` if the variable names no level.
pub fn level() -> Option<LevelFilter> {
    std::env::var(LEVEL_VARIABLE).map_or(Some(LevelFilter::Warn), |it| it.trim().parse().ok())
}

pub fn path(state: &Path) -> PathBuf {
    state.join("klaub.log")
}

impl FileLog {
    fn append(&self, line: &str) -> io::Result<()> {
        ensure_private_dir(&self.state)?;
        let path = path(&self.state);
        if fs::symlink_metadata(&path).is_ok_and(|it| it.len() + line.len() as u64 > LARGEST_LOG) {
            fs::rename(&path, path.with_extension("log.old"))?;
        }
        let mut options = OpenOptions::new();
        options.create(true).append(true).mode(0o600);
        options
            .custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK)
            .open(path)?
            .write_all(line.as_bytes())
    }
}

impl Log for FileLog {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with(env!("CARGO_CRATE_NAME"))
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            let message = sanitize_terminal_text(&record.args().to_string());
            let (time, process) = (jiff::Timestamp::now(), std::process::id());
            let (level, module, message) =
                (record.level(), record.target(), mask_secrets(&message));
            let line =
                format!("{time:.3} {process} {level} {module}: {message:.LONGEST_MESSAGE$}\n");
            self.append(&line).ok();
        }
    }

    fn flush(&self) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    fn say(state: &Path, message: &str) {
        let log = FileLog { state: state.to_owned() };
        log.log(&Record::builder().target("klaub::app").args(format_args!("{message}")).build());
    }

    #[test]
    fn the_log_stays_within_two_files_of_bounded_size() {
        let state = tempfile::tempdir().unwrap();
        (0..1200).for_each(|_| say(state.path(), &"a b ".repeat(600)));
        let files = fs::read_dir(state.path()).unwrap();
        let sizes: Vec<_> = files.map(|it| it.unwrap().metadata().unwrap().len()).collect();
        assert!(sizes.len() == 2 && sizes.iter().all(|size| *size <= LARGEST_LOG), "{sizes:?}");
    }

    #[test]
    fn a_message_is_one_line_without_secrets() {
        let state = tempfile::tempdir().unwrap();
        let token = ["ghp", "Zx81kQw7Lm3Vb9Ty5Rn2Pc6Hd4Js0Fg8Ae1U"].join("_");
        say(state.path(), &format!("first\n\x1b[2Jsecond {token}"));
        let log = fs::read_to_string(path(state.path())).unwrap();
        assert!(log.contains("klaub::app: first second") && !log.contains(&token), "{log}");
    }

    #[test]
    fn a_link_in_its_place_is_not_written_through() {
        let state = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink("elsewhere", path(state.path())).unwrap();
        say(state.path(), "hello");
        assert!(!state.path().join("elsewhere").exists());
    }
}
