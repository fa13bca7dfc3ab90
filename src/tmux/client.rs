//! Sends commands to a tmux server: Klaub's private one, or the user's own.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::PathBuf;
use std::process::{Command, Output};

use super::bundle::Bundle;
use super::runtime::Runtime;
use crate::domain::error::{Context, Error, Result};
use crate::system::process::{Program, exchange};

/// The name of the private server's socket in its directory.
pub(super) const SOCKET: &str = "socket";

#[derive(Debug, Clone)]
pub enum Tmux {
    Private {
        cache: PathBuf,
        directory: PathBuf,
    },
    /// Reached with the user's own program, since a client and its server must match.
    Users {
        socket: PathBuf,
    },
}

/// Commands that tmux runs one after another, until one fails.
#[derive(Debug, Clone, Default)]
pub(super) struct Script(Vec<OsString>);

impl Script {
    pub fn of<W: AsRef<OsStr>>(words: impl IntoIterator<Item = W>) -> Self {
        Self::default().then(words)
    }

    pub fn then<W: AsRef<OsStr>>(mut self, words: impl IntoIterator<Item = W>) -> Self {
        if !self.0.is_empty() {
            self.0.push(";".into());
        }
        // A word that ends in a bare semicolon would end its command.
        self.0.extend(words.into_iter().map(|word| match word.as_ref().as_bytes() {
            [start @ .., b';'] => OsString::from_vec([start, b"\\;"].concat()),
            _ => word.as_ref().to_owned(),
        }));
        self
    }
}

impl Tmux {
    /// The tmux that this process runs in.
    pub fn surrounding() -> Option<Self> {
        let variable = std::env::var_os("TMUX")?;
        let socket = variable.as_bytes().rsplitn(3, |byte| *byte == b',').nth(2)?;
        Some(Self::Users { socket: OsStr::from_bytes(socket).into() })
    }

    /// The value of one of tmux's variables or options.
    pub fn ask(&self, name: &'static str) -> Result<String> {
        let question = Script::of(["display-message", "-p", &format!("#{{{name}}}")]);
        Ok(self.run(&question)?.trim().to_owned())
    }

    /// Puts `text` in a buffer, and on the clipboard of the terminal if that takes it.
    pub fn copy(&self, text: &str) -> Result<()> {
        self.feed(&Script::of(["load-buffer", "-w", "-"]), text.as_bytes()).map(drop)
    }

    pub(super) fn command(&self, script: &Script) -> Result<Command> {
        let mut command;
        match self {
            // A relative name, because a socket's path holds only about a hundred bytes.
            Self::Private { cache, directory } => {
                command = Runtime::new(Bundle::embedded()?, cache).command()?;
                command.current_dir(directory).args(["-f", "/dev/null", "-S", SOCKET]);
            }
            Self::Users { socket } => {
                let missing = || Error::new("cannot find tmux").hint("put your tmux on PATH");
                command = Program::find("tmux").ok_or_else(missing)?.command();
                command.arg("-S").arg(socket);
            }
        }
        command.arg("-u").args(&script.0);
        Ok(command)
    }

    /// Runs `script`, and returns what it printed.
    pub(super) fn run(&self, script: &Script) -> Result<String> {
        self.feed(script, &[])
    }

    pub(super) fn feed(&self, script: &Script, input: &[u8]) -> Result<String> {
        printed(&exchange(&mut self.command(script)?, input).context(|| "cannot start tmux")?)
    }
}

pub(super) fn printed(output: &Output) -> Result<String> {
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    Err(failure(output))
}

pub fn failure(output: &Output) -> Error {
    let complaint = String::from_utf8_lossy(&output.stderr);
    Error::new(format!("tmux failed: {}", complaint.trim())).hint("run `klaub doctor`")
}
