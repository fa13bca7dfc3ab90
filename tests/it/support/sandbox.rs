//! A home and a repository that share nothing with the machine's.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use super::Terminal;

pub const KLAUB: &str = env!("CARGO_BIN_EXE_klaub");

pub struct Sandbox {
    _scratch: tempfile::TempDir,
    pub root: PathBuf,
    pub home: PathBuf,
    pub repo: PathBuf,
    /// The whole environment of each program that the sandbox starts.
    pub env: Vec<(String, OsString)>,
}

impl Sandbox {
    /// With an empty directory where the repository would be.
    pub fn empty() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap();
        let [home, repo, temp] = ["home", "shop", "tmp"].map(|name| root.join(name));
        for directory in [&home, &repo, &temp] {
            fs::create_dir(directory).unwrap();
        }
        let mut sandbox = Self { _scratch: scratch, root, home, repo, env: Vec::new() };
        sandbox.set_env("PATH", std::env::var_os("PATH").unwrap());
        sandbox.set_env("HOME", sandbox.home.clone());
        sandbox.set_env("TMPDIR", temp);
        for (name, value) in [
            ("LANG", "C.UTF-8"),
            ("TERM", "xterm-256color"),
            ("GIT_CONFIG_NOSYSTEM", "1"),
            ("GIT_AUTHOR_NAME", "Dev"),
            ("GIT_AUTHOR_EMAIL", "dev@example.com"),
            ("GIT_COMMITTER_NAME", "Dev"),
            ("GIT_COMMITTER_EMAIL", "dev@example.com"),
        ] {
            sandbox.set_env(name, value);
        }
        sandbox
    }

    /// With a repository whose one commit, on `main`, holds `files`.
    pub fn with_commit(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::empty();
        sandbox.git(&["init", "-b", "main"]);
        for (path, text) in files {
            sandbox.write(path, text);
        }
        sandbox.commit("Start");
        sandbox
    }

    pub fn set_env(&mut self, name: &str, value: impl Into<OsString>) {
        self.env.retain(|(known, _)| known != name);
        self.env.push((name.to_owned(), value.into()));
    }

    /// `path` starts at the repository, unless it is absolute.
    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.repo.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.repo.join(path)).unwrap()
    }

    /// Replaces the first `old` in a file.
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} has no {old:?}");
        self.write(path, text.replacen(old, new, 1));
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.repo).env_clear().envs(self.env.iter().cloned());
        command
    }

    /// Runs git, which must succeed, and returns what it printed.
    pub fn git(&self, args: &[&str]) -> String {
        let output = self.command("git").args(args).output().unwrap();
        assert!(output.status.success(), "git {args:?}: {}", stderr(&output));
        stdout(&output).trim_end().to_owned()
    }

    pub fn commit(&self, message: &str) {
        self.git(&["add", "-A"]);
        self.git(&["commit", "--allow-empty", "-m", message]);
    }

    pub fn klaub_command(&self) -> Command {
        self.command(KLAUB)
    }

    pub fn try_klaub(&self, args: &[&str]) -> Output {
        self.klaub_command().args(args).output().unwrap()
    }

    /// Runs Klaub, which must succeed, and returns what it printed.
    pub fn klaub(&self, args: &[&str]) -> String {
        let output = self.try_klaub(args);
        assert!(output.status.success(), "klaub {args:?}: {}", stderr(&output));
        stdout(&output)
    }

    /// The analysis, as `klaub review --format json` prints it.
    pub fn review(&self, args: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.klaub(&[&["review", "--format", "json"], args].concat()))
            .unwrap()
    }

    /// Starts Klaub on a pseudo-terminal of 120 columns and 40 rows.
    pub fn open(&self, args: &[&str]) -> Terminal {
        Terminal::start(self.klaub_command().args(args), 120, 40)
    }
}

pub fn stdout(output: &Output) -> String {
    String::from_utf8_lossy(&output.stdout).into_owned()
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}
