//! The process that stands between Klaub and a test run. It leads the run's process group, and
//! ends that group when its standard input closes, as it does however Klaub ends.

use std::io;
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rustix::process::{Signal, kill_current_process_group, setsid};

use super::approval::Approvals;
use crate::domain::error::{Context, Error, Result};
use crate::system::process::{Program, shell_status};
use crate::system::signals;

/// The hidden subcommand that calls [`supervise`].
pub const SUBCOMMAND: &str = "supervise-tests";
/// How long a runner has to end what it started in groups of their own.
pub(super) const GRACE: Duration = Duration::from_secs(2);

/// Runs a command line that its parent has a ticket for, so that this subcommand is no way round a
/// confirmation. Returns the exit status as a shell would give it.
pub fn supervise(approvals: &Approvals, words: &[String]) -> Result<u8> {
    let ([program, arguments @ ..], Ok(())) = (words, approvals.redeem(words)) else {
        return Err(
            Error::new("only Klaub itself can use this command").hint("use `klaub tests run`")
        );
    };
    // A session of its own also keeps the tests away from the reader's terminal.
    setsid().context(|| "cannot start a session for the tests")?;
    let ending = Arc::new(AtomicBool::new(false));
    signals::survive(&[signals::SIGTERM])?;
    let cannot_start = || format!("cannot start {program}");
    let mut command = Program::find(program).ok_or_else(|| Error::new(cannot_start()))?.command();
    let mut child = command.args(arguments).stdin(Stdio::null()).spawn().context(cannot_start)?;
    let told_to_end = ending.clone();
    std::thread::spawn(move || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        told_to_end.store(true, Ordering::SeqCst);
        let _ = kill_current_process_group(Signal::TERM);
        std::thread::sleep(GRACE);
        let _ = kill_current_process_group(Signal::KILL);
    });
    let status = child.wait().context(|| "lost track of the tests")?;
    if ending.load(Ordering::SeqCst) {
        let _ = kill_current_process_group(Signal::KILL);
    }
    Ok(shell_status(status).unwrap_or(1))
}
