//! A stand-in agent, and what it has been given.

use std::ffi::OsString;
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use klaub::domain::digest::Digest;

use super::{Sandbox, Terminal, wait_until};

/// The key that switches between the agent and the reader.
pub const F12: &str = "\x1b[24~";
/// Typed after everything else, so that a test can tell that nothing more is on its way.
const SENTINEL: &str = "\x1d";

/// Built on first use, because `cargo install` would install a second program of this crate.
static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let name = format!("stand-in-{}", Digest::of(include_str!("stand_in_program.rs")));
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if !program.exists() {
        let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let built = scratch.path().join("agent");
        let mut rustc = Command::new("rustc");
        rustc.current_dir(env!("CARGO_MANIFEST_DIR"));
        rustc.args(["--edition=2024", "tests/it/support/stand_in_program.rs", "-o"]).arg(&built);
        assert!(rustc.status().unwrap().success());
        fs::rename(built, &program).unwrap();
    }
    program
});

pub struct StandIn {
    folder: PathBuf,
    /// The program to run. Each stand-in has a path of its own, and all are called `agent`.
    pub path: String,
}

impl StandIn {
    pub fn new(sandbox: &Sandbox) -> Self {
        let folder = tempfile::tempdir_in(&sandbox.root).unwrap().keep();
        let path = folder.join("agent");
        std::os::unix::fs::symlink(&*PROGRAM, &path).unwrap();
        Self { folder, path: path.to_str().unwrap().to_owned() }
    }

    /// Waits until it has started and has asked for bracketed paste.
    pub fn pid(&self) -> rustix::process::Pid {
        let read = || fs::read_to_string(self.folder.join("pid")).ok()?.parse().ok();
        rustix::process::Pid::from_raw(wait_until(read, || "the agent to start".into())).unwrap()
    }

    pub fn wait_for_exit(&self) {
        let pid = self.pid();
        wait_until(|| (!is_alive(pid)).then_some(()), || "the agent to exit".into());
    }

    /// Every byte that it has read so far.
    pub fn input(&self) -> String {
        String::from_utf8_lossy(&self.log("input")).into_owned()
    }

    pub fn wait_for_input(&self, text: &str) -> String {
        let probe = || Some(self.input()).filter(|input| input.contains(text));
        wait_until(probe, || format!("{text:?} in the agent's input: {:?}", self.input()))
    }

    /// All that it has been sent. The agent must be what `terminal` shows.
    pub fn whole_input(&self, terminal: &Terminal) -> String {
        terminal.press(SENTINEL);
        self.wait_for_input(SENTINEL).replace(SENTINEL, "")
    }

    pub fn arguments(&self) -> Vec<OsString> {
        self.words("arguments")
    }

    /// Each `NAME=value`.
    pub fn environment(&self) -> Vec<OsString> {
        self.words("environment")
    }

    pub fn directory(&self) -> PathBuf {
        OsString::from_vec(self.log("directory")).into()
    }

    fn words(&self, name: &str) -> Vec<OsString> {
        let log = self.log(name);
        let words = log.split_inclusive(|byte| *byte == 0);
        words.map(|word| OsString::from_vec(word[..word.len() - 1].to_vec())).collect()
    }

    fn log(&self, name: &str) -> Vec<u8> {
        self.pid();
        fs::read(self.folder.join(name)).unwrap()
    }
}

/// A process that has exited, but that nobody has collected yet, is not alive.
pub fn is_alive(pid: rustix::process::Pid) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", &pid.to_string()]).output().unwrap();
    state.stdout.trim_ascii().first().is_some_and(|state| *state != b'Z')
}

/// `klaub wrap` around a stand-in agent, on a terminal. Dropping it ends the session.
pub struct Wrapped<'a> {
    sandbox: &'a Sandbox,
    pub agent: StandIn,
    pub terminal: Terminal,
}

impl<'a> Wrapped<'a> {
    /// Returns once the agent is on the screen.
    pub fn start(sandbox: &'a Sandbox, arguments: &[&str]) -> Self {
        Self::start_with(sandbox, |agent| sandbox.open(&[&["wrap", agent], arguments].concat()))
    }

    /// `open` is given the agent's path.
    pub fn start_with(sandbox: &'a Sandbox, open: impl FnOnce(&str) -> Terminal) -> Self {
        let agent = StandIn::new(sandbox);
        let wrapped = Self { sandbox, terminal: open(&agent.path), agent };
        wrapped.wait_for_agent();
        wrapped
    }

    /// Switches from the agent to the reader, and waits for its queue.
    pub fn open_reader(&self) -> &Terminal {
        self.terminal.press(F12).wait_for_no("stand-in ready").wait_for(" reviewed")
    }

    /// Waits until the agent has the screen. A dialog that quotes its pane does not count.
    pub fn wait_for_agent(&self) -> &Terminal {
        self.terminal.wait_for_screen("the agent", |screen| screen.starts_with("stand-in ready"))
    }
}

impl Drop for Wrapped<'_> {
    fn drop(&mut self) {
        self.sandbox.try_klaub(&["session", "kill", "--all"]);
    }
}
