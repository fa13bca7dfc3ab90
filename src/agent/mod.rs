//! What the agent reads and writes. Knows neither tmux nor the terminal.

pub mod folder;
pub mod inbox;
