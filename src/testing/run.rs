//! Runs a confirmed command until it ends, is cancelled or runs out of time. Its process group
//! never outlives it.

use std::fmt;
use std::io::{self, PipeReader, Read};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::approval::Confirmed;
use super::command::TestCommand;
use super::output::Lines;
use super::supervisor::{GRACE, SUBCOMMAND};
use crate::domain::error::{Context, Error, Result};
use crate::domain::text::SafeText;
use crate::system::process::{Program, shell_status};

const TICK: Duration = Duration::from_millis(20);
/// Once the run is over, a process that left its group is heard for at most this many more reads.
const LAST_READS: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    /// With this exit status.
    Failed(u8),
    TimedOut,
    Cancelled,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Passed => f.write_str("passed"),
            Self::Failed(status) => write!(f, "failed with status {status}"),
            Self::TimedOut => f.write_str("ran out of time"),
            Self::Cancelled => f.write_str("was cancelled"),
        }
    }
}

/// Blocks until the run is over. `print` gets its lines as they come, on another thread.
pub fn run(
    command: &Confirmed<TestCommand>,
    cancel: &AtomicBool,
    print: impl FnMut(Vec<SafeText>) + Send,
) -> Result<Outcome> {
    let _ticket = command.ticket().context(|| "cannot note the run among your approvals")?;
    let (mut supervisor, output) = start(command)?;
    let over = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| relay(output, &over, print));
        let stopped = watch(&mut supervisor, command.time_limit, cancel);
        // The supervisor is not reaped yet, so its id cannot have passed to another process.
        let _ = supervisor.kill();
        let _ = kill_process_group(Pid::from_child(&supervisor), Signal::KILL);
        let status = supervisor.wait();
        over.store(true, Ordering::SeqCst);
        let status = shell_status(status.context(|| "lost track of the tests")?).unwrap_or(1);
        Ok(stopped.unwrap_or(if status == 0 { Outcome::Passed } else { Outcome::Failed(status) }))
    })
}

fn start(command: &TestCommand) -> Result<(Child, PipeReader)> {
    let name = command.words.first().ok_or(Error::new("no command"))?;
    let path = if name.contains('/') { &command.directory.join(name) } else { Path::new(name) };
    Program::find(path).ok_or_else(|| {
        Error::new(format!("the tests did not run: there is no program {name:?}"))
            .hint("install it, or correct the `[tests]` settings")
    })?;
    let klaub = Program::klaub()?;
    let spawn = || {
        let (output, writer) = io::pipe()?;
        let mut supervisor = klaub.command();
        supervisor.args([SUBCOMMAND, "--"]).args(&command.words);
        for name in &command.withheld {
            supervisor.env_remove(name);
        }
        supervisor.current_dir(&command.directory).stdin(Stdio::piped());
        io::Result::Ok((supervisor.stdout(writer.try_clone()?).stderr(writer).spawn()?, output))
    };
    spawn().context(|| "cannot start the tests")
}

/// Waits for the supervisor to end. Says why, if it had to be told to.
fn watch(supervisor: &mut Child, time_limit: Duration, cancel: &AtomicBool) -> Option<Outcome> {
    let started = Instant::now();
    let mut stopped: Option<(Outcome, Instant)> = None;
    while is_running(supervisor) && stopped.is_none_or(|(_, since)| since.elapsed() < GRACE) {
        let cancelled = cancel.load(Ordering::SeqCst).then_some(Outcome::Cancelled);
        let reason = cancelled.or((started.elapsed() >= time_limit).then_some(Outcome::TimedOut));
        if let Some(reason) = reason.filter(|_| stopped.is_none()) {
            drop(supervisor.stdin.take());
            stopped = Some((reason, Instant::now()));
        }
        std::thread::sleep(TICK);
    }
    stopped.map(|(reason, _)| reason)
}

fn is_running(child: &Child) -> bool {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    matches!(waitid(WaitId::Pid(Pid::from_child(child)), peek), Ok(None))
}

/// Does not wait for the end of the pipe, which a process that left the group may hold open.
fn relay(mut output: PipeReader, over: &AtomicBool, mut print: impl FnMut(Vec<SafeText>)) {
    let tick = Timespec::try_from(TICK).unwrap_or_default();
    let (mut lines, mut buffer) = (Lines::default(), vec![0; 1 << 16]);
    let mut last_reads = 0;
    while last_reads < LAST_READS {
        let is_over = over.load(Ordering::SeqCst);
        last_reads += usize::from(is_over);
        match poll(&mut [PollFd::new(&output, PollFlags::IN)], Some(&tick)) {
            Ok(1..) => match output.read(&mut buffer) {
                Ok(length @ 1..) => print(lines.feed(&buffer[..length])),
                _ => break,
            },
            Ok(0) if is_over => break,
            _ => {}
        }
    }
    print(Vec::from_iter(lines.finish()));
}
