//! `klaub wrap`, its sessions and the paste, on a PATH that has no tmux.

mod agent;
pub mod feedback;
mod paste;
mod sessions;
mod users_tmux;

use std::path::{Path, PathBuf};
use std::process::Command;

use klaub::system::dirs::Dirs;
use klaub::system::process::Program;
use klaub::tmux::bundle::Bundle;
use klaub::tmux::runtime::Runtime;

use crate::support::{Sandbox, stderr, stdout, wait_until};

/// A repository with one changed function, and a PATH with only git and ps.
pub fn shop() -> Sandbox {
    let mut sandbox =
        Sandbox::with_commit(&[("cart.py", "def total(items):\n    return sum(items)\n")]);
    sandbox.edit("cart.py", "sum(items)", "sum(items) / len(items)");
    std::fs::create_dir(sandbox.root.join("bin")).unwrap();
    for name in ["git", "ps"] {
        put_on_path(&sandbox, name, Program::find(name).unwrap().path());
    }
    sandbox.set_env("PATH", sandbox.root.join("bin"));
    sandbox
}

fn put_on_path(sandbox: &Sandbox, name: &str, program: &Path) {
    std::os::unix::fs::symlink(program, sandbox.root.join("bin").join(name)).unwrap();
}

fn dirs(sandbox: &Sandbox) -> Dirs {
    let [config, cache, state] =
        [".config", ".cache", ".local/state"].map(|it| sandbox.home.join(it).join("klaub"));
    Dirs { home: sandbox.home.clone(), config, cache, state }
}

fn session_folders(sandbox: &Sandbox) -> Vec<PathBuf> {
    let folders = std::fs::read_dir(dirs(sandbox).state.join("sessions")).unwrap();
    folders.map(|entry| entry.unwrap().path()).collect()
}

/// Reaches a server that the test has started, from the side.
pub struct Server<'a> {
    sandbox: &'a Sandbox,
    socket: PathBuf,
}

impl<'a> Server<'a> {
    fn of_only_session(sandbox: &'a Sandbox) -> Self {
        let [folder] = &session_folders(sandbox)[..] else { panic!("not exactly one session") };
        Self { sandbox, socket: folder.join("socket") }
    }

    fn command(&self) -> Command {
        let runtime = Runtime::new(Bundle::embedded().unwrap(), &self.sandbox.root.join("own"));
        let mut tmux = runtime.command().unwrap();
        tmux.envs(self.sandbox.env.iter().cloned()).current_dir(&self.sandbox.repo);
        tmux.args(["-u", "-f", "/dev/null", "-S"]).arg(&self.socket);
        tmux
    }

    fn run(&self, arguments: &[&str]) -> String {
        let output = self.command().args(arguments).output().unwrap();
        assert!(output.status.success(), "tmux {arguments:?}: {}", stderr(&output));
        stdout(&output).trim_end().to_owned()
    }

    fn ask(&self, pane: &str, format: &str) -> String {
        self.run(&["display-message", "-p", "-t", pane, format])
    }

    fn wait_for(&self, pane: &str, format: &str, answer: &str) {
        let probe = || (self.ask(pane, format) == answer).then_some(());
        wait_until(probe, || format!("{format} to be {answer}, not {}", self.ask(pane, format)));
    }
}
