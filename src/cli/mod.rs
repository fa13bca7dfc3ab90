//! The command line: arguments become an operation, and its outcome is printed.

mod agent;
mod operations;
mod output;
mod report;
mod review;
mod reviews;
mod talk;
mod wrap;

use std::process::ExitCode;

use clap::Parser;

use crate::domain::error::Result;

/// Review what a coding agent wrote: by function, riskiest first.
#[derive(Parser)]
#[command(name = "klaub", version = operations::version())]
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
    #[command(flatten)]
    Talk(talk::Command),
    #[command(flatten)]
    Wrap(wrap::Command),
    #[command(flatten)]
    Agent(agent::Command),
    #[command(flatten)]
    Operations(operations::Command),
}

/// Exit 0 is success, 1 a failure and 2 bad usage, unless a command returns a status of its own.
pub fn main() -> ExitCode {
    let matches = <Cli as clap::CommandFactory>::command().get_matches();
    operations::prepare(matches.subcommand_name().unwrap_or_default());
    let cli: Cli = clap::FromArgMatches::from_arg_matches(&matches).unwrap_or_else(|it| it.exit());
    run(cli.command).unwrap_or_else(|error| {
        output::report("error", &error);
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Review(args) => args.run(),
        Command::Reviews(command) => command.run().map(|()| ExitCode::SUCCESS),
        Command::Talk(command) => command.run().map(|()| ExitCode::SUCCESS),
        Command::Wrap(command) => command.run(),
        Command::Agent(command) => command.run(),
        Command::Operations(command) => command.run(),
    }
}
