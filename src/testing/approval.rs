//! The user's consent to run one exact command line in one directory. It is kept in the user's
//! own state, where a repository cannot put it.

use std::path::{Path, PathBuf};

use super::command::TestCommand;
use crate::domain::digest::Digest;
use crate::domain::error::{Context, Result};
use crate::system::files::{self, Survives};

/// Something that the user has agreed to. Only [`Approvals`] makes one.
#[derive(Debug)]
pub struct Confirmed<T> {
    subject: T,
    pub remembered: bool,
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
        match files::open_regular(&self.file(&command)) {
            Ok(_) => Ok(Confirmed { subject: command, remembered: true }),
            Err(_) => Err(command),
        }
    }

    /// For when the user has seen the command's terms and said yes.
    pub fn grant(&self, command: TestCommand) -> Result<Confirmed<TestCommand>> {
        let note = format!("{}\n{command}\n", command.directory.display());
        files::ensure_private_dir(&self.directory)
            .and_then(|()| {
                files::write_atomic(&self.file(&command), note.as_bytes(), Survives::Kill)
            })
            .context(|| format!("cannot record the approval in {}", self.directory.display()))?;
        Ok(Confirmed { subject: command, remembered: false })
    }

    fn file(&self, command: &TestCommand) -> PathBuf {
        let directory = command.directory.as_os_str().as_encoded_bytes();
        let parts = [directory].into_iter().chain(command.words.iter().map(String::as_bytes));
        self.directory.join(Digest::of_parts(parts).to_string())
    }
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
