//! The command line: arguments become an operation, and its outcome is printed.

mod about;
mod conversation;
mod crashes;
mod doctor;
mod documents;
mod manual;
mod output;
mod report;
mod review;
mod reviews;
mod skills;
mod testing;
mod wrap;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::domain::error::Result;
use crate::system::dirs::Dirs;
use crate::system::{crash, log};
use crate::testing::supervisor;

/// Review what a coding agent wrote: by function, riskiest first.
#[derive(Parser)]
#[command(name = "klaub", version = about::version())]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Open the reader on a change, or print its analysis
    Review(review::Args),
    /// List, show and export stored reviews
    #[command(subcommand)]
    Reviews(reviews::Command),
    /// Print the latest feedback
    Feedback,
    /// For the agent: answer a comment
    Reply(conversation::Reply),
    /// For the agent: leave the reviewer a note on a line
    Note(conversation::Note),
    /// Run an agent with the reader one key away
    ///
    /// Both run on a private tmux, and F12 or Ctrl+\ switches between them. Exits with the agent's
    /// status.
    Wrap(wrap::Args),
    /// List, show or end wrapped sessions
    #[command(subcommand)]
    Session(wrap::SessionCommand),
    /// For the agent: print the snapshot id and the changed units as JSON
    Context,
    /// For the agent: write a tour of its change
    #[command(subcommand)]
    Flow(documents::Command),
    /// For the agent: write down the choices that it made
    #[command(subcommand)]
    Decisions(documents::Command),
    /// Teach an agent its side of a review
    #[command(subcommand)]
    Skills(skills::Command),
    /// List the tests that reach the change, or run them
    #[command(subcommand)]
    Tests(testing::Command),
    /// Check everything that Klaub depends on, and say how to mend it
    ///
    /// Changes and creates nothing. Exits 1 only if a check fails.
    Doctor {
        /// How to print the checks
        #[arg(long, value_enum, default_value = "text")]
        format: output::Format,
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
    /// What tmux starts in each pane of a session
    #[command(hide = true)]
    Pane { role: wrap::Role, session: String },
    /// What stands between Klaub and a test run
    #[command(name = supervisor::SUBCOMMAND, hide = true)]
    Supervise { words: Vec<String> },
}

/// Exit 0 is success, 1 a failure and 2 bad usage, unless a command returns a status of its own.
pub fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|usage| usage.exit());
    // Neither creates anything until it has something to write.
    if let Ok(dirs) = Dirs::of_user() {
        if !matches!(cli.command, Command::Doctor { .. }) {
            log::install(&dirs.state);
        }
        let subcommand = matches.subcommand_name().unwrap_or_default();
        crash::install(dirs, about::version(), subcommand.to_owned());
    }
    run(cli.command).unwrap_or_else(|error| {
        output::error(&error);
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Review(args) => return args.run(),
        Command::Wrap(args) => return args.run(),
        Command::Session(command) => return command.run(),
        Command::Skills(command) => return command.run(),
        Command::Doctor { format } => return doctor::run(format),
        Command::Supervise { words } => return testing::supervise(&words),

        Command::Reviews(command) => command.run()?,
        Command::Feedback => conversation::feedback()?,
        Command::Reply(reply) => reply.run()?,
        Command::Note(note) => note.run()?,
        Command::Context => documents::context()?,
        Command::Flow(command) => command.run(documents::summarise_flow)?,
        Command::Decisions(command) => command.run(documents::summarise_decisions)?,
        Command::Tests(command) => command.run()?,
        Command::Crashes(command) => command.run()?,
        Command::Completions { shell } => output::print(&manual::completions(shell))?,
        Command::Man => output::print(&manual::page()?)?,
        Command::Notices => output::print(&about::notices())?,
        Command::Pane { role, session } => role.run(&session)?,
    }
    Ok(ExitCode::SUCCESS)
}
