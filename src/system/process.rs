//! The only place that starts programs: by path, with an argument array, never through a shell.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use rustix::fs::Access;

/// An executable that was found on disk.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Program(PathBuf);

impl Program {
    /// A name with a slash is a path. Any other is looked up in the absolute directories of `PATH`;
    /// a relative one would let the repository supply the program.
    pub fn find(name: impl AsRef<OsStr>) -> Option<Self> {
        let name = Path::new(name.as_ref());
        if name.as_os_str().as_encoded_bytes().contains(&b'/') {
            return Self::at(std::path::absolute(name).ok()?);
        }
        std::env::split_paths(&std::env::var_os("PATH")?)
            .filter(|directory| directory.is_absolute())
            .find_map(|directory| Self::at(directory.join(name)))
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

/// Runs `command` to its end with `input` on its standard input, and collects what it prints.
pub fn exchange(command: &mut Command, input: &[u8]) -> io::Result<Output> {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let stdin = child.stdin.take();
    std::thread::scope(|scope| {
        // A program may stop reading early; its exit status then tells the story.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
        child.wait_with_output()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_input_than_a_pipe_holds_comes_back() {
        let input = vec![b'x'; 1 << 20];
        let output = exchange(&mut Program::find("cat").unwrap().command(), &input).unwrap();
        assert_eq!(output.stdout, input);
    }
}
