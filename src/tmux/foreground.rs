//! Which program reads a pane's terminal. In the user's own tmux a pane's first process is their
//! shell, before, during and after the agent, so the pane alone proves nothing.

use serde::{Deserialize, Serialize};

use crate::domain::error::{Context, Error, Result};
use crate::system::process::{Program, exchange};

const SHELLS: [&str; 22] = [
    "ash", "bash", "busybox", "csh", "dash", "elvish", "fish", "ion", "ksh", "ksh93", "login",
    "mksh", "nu", "oksh", "osh", "pwsh", "rbash", "sh", "tcsh", "xonsh", "yash", "zsh",
];

/// The leader of a terminal's foreground process group.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Foreground {
    pub pid: u32,
    pub name: String,
}

/// The machine's processes at one moment.
#[derive(Debug)]
pub struct Processes(Vec<Process>);

#[derive(Debug)]
struct Process {
    pid: u32,
    /// The foreground process group of its terminal.
    foreground: u32,
    name: String,
}

impl Processes {
    pub fn list() -> Result<Self> {
        let ps = Program::find("ps").ok_or_else(|| {
            Error::new("cannot tell what runs in a pane without `ps`").hint("install procps")
        })?;
        let columns = ["-A", "-o", "pid=", "-o", "tpgid=", "-o", "comm="];
        let output = exchange(ps.command().args(columns), &[]).context(|| "cannot run ps")?;
        Ok(Self::parse(&String::from_utf8_lossy(&output.stdout)))
    }

    fn parse(listing: &str) -> Self {
        let process = |line: &str| {
            let (pid, rest) = line.trim().split_once(' ')?;
            let (foreground, name) = rest.trim_start().split_once(' ')?;
            let name = name.trim_start().to_owned();
            Some(Process { pid: pid.parse().ok()?, foreground: foreground.parse().ok()?, name })
        };
        Self(listing.lines().filter_map(process).collect())
    }

    /// What is in the foreground on the terminal of `pid`, unless that is a shell.
    pub fn foreground_of(&self, pid: u32) -> Option<Foreground> {
        let find = |pid| self.0.iter().find(|process| process.pid == pid);
        let leader = find(find(pid)?.foreground)?;
        (!is_shell(&leader.name)).then(|| Foreground { pid: leader.pid, name: leader.name.clone() })
    }
}

/// Also for `-zsh`, `/bin/zsh` and `zsh-5.9`.
pub fn is_shell(program: &str) -> bool {
    let name = program.rsplit('/').next().unwrap_or(program).trim_start_matches('-');
    name.split(['-', '.']).next().is_some_and(|name| SHELLS.contains(&name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_foreground_is_found_behind_its_shell_and_is_never_one() {
        let processes = Processes::parse(
            "   1   -1 init\n  10   11 -zsh\n  11   11 /opt/My Agent\n  20   20 /bin/zsh-5.9\n  30   31 fish",
        );
        let agent = Foreground { pid: 11, name: "/opt/My Agent".into() };
        assert_eq!(
            [10, 20, 30, 1].map(|it| processes.foreground_of(it)),
            [Some(agent), None, None, None]
        );
    }
}
