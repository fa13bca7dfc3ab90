//! The user's consent to run one exact command line in one directory. It is kept in the user's
//! own state, where a repository cannot put it.

use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::command::TestCommand;
use crate::domain::digest::Digest;
use crate::domain::error::{Context, Result};
use crate::system::files::{self, Survives};

/// Something that the user has agreed to. Only [`Approvals`] makes one.
#[derive(Debug)]
pub struct Confirmed<T> {
    subject: T,
    pub remembered: bool,
    /// The file that records the agreement.
    record: PathBuf,
}

impl<T> Confirmed<T> {
    /// Lets one child of this process [`Approvals::redeem`] the agreement, until it is dropped.
    pub(super) fn ticket(&self) -> io::Result<TempPath> {
        let path = ticket_path(&self.record, std::process::id());
        files::write_atomic(&path, &[], Survives::Kill)?;
        TempPath::try_from_path(path)
    }
}

impl<T> std::ops::Deref for Confirmed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.subject
    }
}

#[derive(Debug, Clone)]
pub struct Approvals {
    directory: PathBuf,
}

impl Approvals {
    pub fn new(state: &Path) -> Self {
        Self { directory: state.join("approvals") }
    }

    /// Gives the command back if the user has still to be asked.
    pub fn recall(&self, command: TestCommand) -> Result<Confirmed<TestCommand>, TestCommand> {
        let record = self.record(&command.directory, &command.words);
        match files::open_regular(&record) {
            Ok(_) => Ok(Confirmed { subject: command, remembered: true, record }),
            Err(_) => Err(command),
        }
    }

    /// For when the user has seen the command's terms and said yes.
    pub fn grant(&self, command: TestCommand) -> Result<Confirmed<TestCommand>> {
        let note = format!("{}\n{command}\n", command.directory.display());
        let record = self.record(&command.directory, &command.words);
        files::ensure_private_dir(&self.directory)
            .and_then(|()| files::write_atomic(&record, note.as_bytes(), Survives::Kill))
            .context(|| format!("cannot record the approval in {}", self.directory.display()))?;
        Ok(Confirmed { subject: command, remembered: false, record })
    }

    /// Uses up the ticket that this process's parent made out for `words` in the current directory.
    pub(super) fn redeem(&self, words: &[String]) -> io::Result<()> {
        let record = self.record(&std::env::current_dir()?, words);
        std::fs::remove_file(ticket_path(&record, std::os::unix::process::parent_id()))
    }

    fn record(&self, directory: &Path, words: &[String]) -> PathBuf {
        let directory = directory.as_os_str().as_encoded_bytes();
        let parts = [directory].into_iter().chain(words.iter().map(String::as_bytes));
        self.directory.join(Digest::of_parts(parts).to_string())
    }
}

fn ticket_path(record: &Path, holder: u32) -> PathBuf {
    record.with_extension(holder.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Tests;

    #[test]
    fn an_approval_holds_for_that_command_line_and_directory_alone() {
        let command = |words: &[&str], directory: &str| {
            let command = words.iter().map(|word| (*word).to_owned()).collect();
            TestCommand::new(&Tests { command, ..Tests::default() }, Path::new(directory), None)
                .unwrap()
        };
        let state = tempfile::tempdir().unwrap();
        let approvals = Approvals::new(state.path());
        approvals.grant(command(&["pytest", "-q"], "/shop")).unwrap();
        assert!(approvals.recall(command(&["pytest", "-q"], "/shop")).is_ok());
        assert!(approvals.recall(command(&["pytest", "-q"], "/other")).is_err());
        assert!(approvals.recall(command(&["pytest -q"], "/shop")).is_err());
        assert!(approvals.recall(command(&["pytest", "-q", "-p"], "/shop")).is_err());
    }
}
