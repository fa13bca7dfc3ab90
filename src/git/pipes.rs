//! Frees git when it waits on a named pipe that is called like one of its own files.

use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use rustix::fs::{Mode, OFlags};

use crate::system::files::entries;

/// Git opens these wherever it finds them, and would wait for ever for a writer.
const OPENED_BY_GIT: [&str; 3] = [".gitignore", ".gitattributes", ".gitmodules"];

/// Only a git that takes longer than this is worth a search of the worktree.
const SUSPICIOUSLY_LONG: Duration = Duration::from_secs(1);
const BETWEEN_RELEASES: Duration = Duration::from_millis(10);

/// Does `work`, to which any such pipe below `root` reads as an empty file.
pub fn without_waiting<T>(root: &Path, work: impl FnOnce() -> T) -> T {
    let (running, ended) = mpsc::channel();
    std::thread::scope(|threads| {
        threads.spawn(move || release(root, &ended));
        let _running = running;
        work()
    })
}

fn release(root: &Path, ended: &Receiver<()>) {
    let outlasts = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    if !outlasts(SUSPICIOUSLY_LONG) {
        return;
    }
    let pipes = find(root, || outlasts(Duration::ZERO));
    while !pipes.is_empty() && outlasts(BETWEEN_RELEASES) {
        for pipe in &pipes {
            // This fails unless a reader is waiting, and ends that reader's wait if one is.
            let flags = OFlags::WRONLY | OFlags::NONBLOCK | OFlags::NOFOLLOW | OFlags::CLOEXEC;
            let _ = rustix::fs::open(pipe, flags, Mode::empty());
        }
    }
}

fn find(root: &Path, is_wanted: impl Fn() -> bool) -> Vec<PathBuf> {
    let (mut pipes, mut pending) = (Vec::new(), vec![root.to_owned()]);
    while let Some(directory) = pending.pop().filter(|_| is_wanted()) {
        for entry in entries(&directory) {
            let Ok(kind) = entry.file_type() else { continue };
            if kind.is_dir() {
                pending.push(entry.path());
            } else if kind.is_fifo() && OPENED_BY_GIT.iter().any(|it| entry.file_name() == *it) {
                pipes.push(entry.path());
            }
        }
    }
    pipes
}
