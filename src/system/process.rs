//! The only place that starts programs: by path, with an argument array, never through a shell.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};

use rustix::fs::Access;

use crate::domain::error::{Error, Result};

/// An executable that was found on disk.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Program(PathBuf);

impl Program {
    /// A name with a slash is a path. Any other is looked up in [`search_path`].
    pub fn find(name: impl AsRef<OsStr>) -> Option<Self> {
        let name = Path::new(name.as_ref());
        if name.as_os_str().as_encoded_bytes().contains(&b'/') {
            return Self::at(std::path::absolute(name).ok()?);
        }
        search_path().iter().find_map(|directory| Self::at(directory.join(name)))
    }

    /// The program that is running.
    pub fn klaub() -> Result<Self> {
        std::env::current_exe().ok().and_then(Self::at).ok_or_else(|| {
            Error::new("cannot find Klaub's own program")
                .hint("it may have been replaced: run it again")
        })
    }

    fn at(path: PathBuf) -> Option<Self> {
        (path.is_file() && rustix::fs::access(&path, Access::EXEC_OK).is_ok()).then_some(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    #[expect(clippy::disallowed_methods, reason = "this is the one place")]
    pub fn command(&self) -> Command {
        Command::new(&self.0)
    }
}

/// The absolute directories of `PATH`. A relative one would let the repository supply a program.
pub fn search_path() -> Vec<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).filter(|directory| directory.is_absolute()).collect()
}

/// The number that a shell would report: the exit code, or 128 more than the fatal signal. None for
/// a program that has only stopped.
pub fn shell_status(status: ExitStatus) -> Option<u8> {
    status.code().or(status.signal().map(|signal| 128 + signal))?.try_into().ok()
}

/// Runs `command` to its end with `input` on its standard input, and collects what it prints.
pub fn exchange(command: &mut Command, input: &[u8]) -> io::Result<Output> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = spawn_unstoppable(command)?;
    let Some(mut stdin) = child.stdin.take().filter(|_| !input.is_empty()) else {
        return child.wait_with_output();
    };
    std::thread::scope(|scope| {
        // A program may stop reading early; its exit status then tells the story.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output()
    })
}

/// Starts a program that Ctrl+Z does not stop: one that stopped half way through starting would
/// keep Klaub from ever stopping. It stays in Klaub's job, so Ctrl+C still ends it.
#[expect(unsafe_code, reason = "there is no safe way to set a thread's signal mask")]
fn spawn_unstoppable(command: &mut Command) -> io::Result<Child> {
    // SAFETY: a signal set is plain data, and both sets outlive the calls that use them.
    unsafe {
        let (mut stop, mut usual) = std::mem::zeroed();
        libc::sigemptyset(&raw mut stop);
        libc::sigaddset(&raw mut stop, libc::SIGTSTP);
        libc::pthread_sigmask(libc::SIG_BLOCK, &raw const stop, &raw mut usual);
        let child = command.spawn();
        libc::pthread_sigmask(libc::SIG_SETMASK, &raw const usual, std::ptr::null_mut());
        child
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, waitid};

    use super::*;

    #[test]
    fn ctrl_z_does_not_stop_a_program_that_klaub_waits_for() {
        let mut cat = Program::find("cat").unwrap().command();
        let mut child = spawn_unstoppable(cat.stdin(Stdio::piped()).process_group(0)).unwrap();
        let pid = Pid::from_child(&child);
        kill_process(pid, Signal::TSTP).unwrap();
        drop(child.stdin.take());
        let peek = WaitIdOptions::EXITED | WaitIdOptions::STOPPED | WaitIdOptions::NOWAIT;
        let has_exited = waitid(WaitId::Pid(pid), peek).unwrap().unwrap().exited();
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(has_exited);
    }

    #[test]
    fn more_input_than_a_pipe_holds_comes_back() {
        let input = vec![b'x'; 1 << 20];
        let output = exchange(&mut Program::find("cat").unwrap().command(), &input).unwrap();
        assert_eq!(output.stdout, input);
    }
}
