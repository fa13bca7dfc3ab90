//! Tests that run the real binary, with real git, real tmux and a real pseudo-terminal.
#![allow(clippy::unwrap_used, clippy::disallowed_methods)]

mod agent;
mod analysis;
mod operations;
mod reader;
mod repository;
mod rounds;
pub mod support;
mod wrap;
