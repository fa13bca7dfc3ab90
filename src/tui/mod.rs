//! The reader: keys become actions, actions change state, state is drawn.

use std::sync::Arc;

use crate::app::{Request, Workspace};
use crate::domain::error::Result;
use crate::review::feedback::Feedback;

/// How the reader was closed.
pub enum Ending {
    /// Feedback was written.
    Sent(Feedback),
    /// Everything is marked, and no comment is open.
    Settled,
    Left,
}

pub fn run(_workspace: Arc<Workspace>, _request: Request, _wait: bool) -> Result<Ending> {
    todo!()
}
