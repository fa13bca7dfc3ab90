//! What the agent reads and writes. Knows neither tmux nor the terminal.

pub mod brief;
pub mod context;
pub mod decisions;
pub mod document;
pub mod flow;
pub mod folder;
pub mod inbox;
pub mod skills;
pub mod tour;
