//! The embedded tmux, its private server, and the paste. Does not know what the text means.

pub mod bundle;
mod client;
pub mod foreground;
mod keys;
mod launch;
mod line;
mod options;
mod pane;
pub mod runtime;
mod session;

pub use client::{Tmux, failure};
pub use keys::SwitchKey;
pub use launch::Launch;
pub use line::PasteLine;
pub use pane::{PaneIdentity, PaneView, refusal};
pub use session::{AgentExit, SessionRecord, WrappedSession};
