//! The commands that look after an installation.

mod crashes;
mod doctor;
mod manual;

use std::process::ExitCode;
use std::sync::LazyLock;

use clap::CommandFactory;

use super::{Cli, output};
use crate::domain::error::Result;
use crate::system::dirs::Dirs;
use crate::system::{crash, log};
use crate::tmux::bundle::Bundle;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Check everything that Klaub depends on, and say how to mend it
    ///
    /// Changes and creates nothing. Exits 1 only if a check fails.
    Doctor {
        /// How to print the checks
        #[arg(long, value_enum, default_value = "text")]
        format: doctor::Format,
    },
    /// List or print the reports of Klaub's own crashes
    #[command(subcommand)]
    Crashes(crashes::Command),
    /// Print the script that completes Klaub's commands in a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
    /// Print the licences of Klaub and of what is embedded in it
    Notices,
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        let text = match self {
            Self::Doctor { format } => return doctor::run(format),
            Self::Crashes(command) => command.run(&Dirs::of_user()?)?,
            Self::Completions { shell } => completions(shell),
            Self::Man => manual::page()?,
            Self::Notices => notices(),
        };
        output::print(&text).map(|()| ExitCode::SUCCESS)
    }
}

pub fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        let tmux = Bundle::embedded().map_or("no tmux".into(), |it| format!("tmux {}", it.version));
        format!("{} ({tmux})", env!("CARGO_PKG_VERSION"))
    });
    &VERSION
}

/// Sets up crash reports and the log for this subcommand. Creates nothing until there is something to write.
pub fn prepare(subcommand: &str) {
    let Ok(dirs) = Dirs::of_user() else { return };
    if subcommand != "doctor" {
        log::install(&dirs.state);
    }
    crash::install(dirs, version(), subcommand.to_owned());
}

fn completions(shell: clap_complete::Shell) -> String {
    // The generators would offer hidden commands too.
    let cli = Cli::command();
    let public = cli.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
    let mut command = clap::Command::new("klaub").version(version()).subcommands(public);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "klaub", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

fn notices() -> String {
    let mut text = format!("== Klaub\n\n{}", include_str!("../../../LICENSE"));
    if let Ok(tmux) = Bundle::embedded() {
        text +=
            &format!("\nKlaub embeds tmux {} and its libraries, {}.\n", tmux.version, tmux.origin);
        for licence in tmux.licences {
            text += &format!("\n== {}\n\n{}", licence.path, String::from_utf8_lossy(licence.bytes));
        }
    }
    text + "\nKlaub also links Rust crates, each under its own licence. Among them are libgit2 (GPL 2 \
            with a linking exception), mimalloc and tree-sitter (MIT). In \
            Klaub's source, `cargo tree --edges normal --format '{p} {l}'` lists them all.\n"
}
