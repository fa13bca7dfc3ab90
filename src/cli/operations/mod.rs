use std::process::ExitCode;

use crate::domain::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {}
    }
}

pub fn version() -> &'static str {
    env!("CARGO_PKG_VERSION")
}

/// Sets up crash reports and the log for this subcommand. Creates nothing until there is something to write.
pub fn prepare(_subcommand: &str) {}
