//! The reader: keys become actions, actions change state, state is drawn.
//!
//! [`reader`] runs the loop. It shows one of the [`views`] under a stack of [`layers`], and hands
//! each the shared [`context`]. They answer with a [`reaction`], and draw through [`paint`].

mod actions;
mod catalogue;
mod code;
mod context;
mod diff;
mod direction;
mod drafts;
mod filter;
mod jobs;
mod keys;
mod layers;
mod paint;
mod reaction;
mod reader;
mod tasks;
mod terminal;
mod theme;
mod views;
mod widgets;

use std::sync::Arc;

pub use self::terminal::{Screen, restore_on_panic};
use crate::app::{Request, Workspace};
use crate::config::Config;
use crate::domain::error::{Error, Result};
use crate::review::feedback::Feedback;

/// How the reader was closed.
pub enum Ending {
    /// Feedback was written.
    Sent(Feedback),
    /// Everything is marked, and no comment is open.
    Settled,
    Left,
}

/// With `wait`, it ends once feedback has been written or the review is finished.
pub fn run(workspace: Arc<Workspace>, request: Request, wait: bool) -> Result<Ending> {
    reader::Reader::open(workspace, request, wait)?.run()
}

/// What is wrong with the `[keys]` of these settings.
pub fn key_faults(config: &Config) -> Vec<Error> {
    keys::Keymap::new(&config.keys).1
}
