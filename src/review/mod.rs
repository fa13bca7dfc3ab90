//! What the reviewer did: marks, comments and rounds. Knows neither tmux nor the terminal.
//!
//! [`record`] is what is stored, and [`edit`] the only way in which it changes. [`standing`] and
//! [`thread`] hold a record against the code as it is now.

mod anchor;
pub mod draft;
pub mod edit;
pub mod export;
pub mod feedback;
pub mod follow;
pub mod journal;
pub mod ledger;
mod markdown;
pub mod present;
pub mod record;
pub mod standing;
mod store;
#[cfg(test)]
mod tests;
pub mod thread;

pub use store::{Opened, Store};
