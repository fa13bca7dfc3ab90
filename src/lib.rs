//! Klaub shows a git change by function, riskiest first, and carries the reviewer's comments to a
//! coding agent. A module may use only those declared above it; `docs/architecture.md` says why.

pub mod domain;

pub mod system;

pub mod config;

pub mod git;

pub mod syntax;

pub mod analysis;

pub mod review;

pub mod agent;

pub mod testing;

pub mod tmux;

pub mod app;

pub mod tui;

pub mod cli;
