//! What the tests stand on.

mod sandbox;
mod stand_in;
mod terminal;

pub use sandbox::{KLAUB, Sandbox, stderr, stdout};
pub use stand_in::{F12, StandIn, Wrapped, is_alive};
pub use terminal::{Terminal, wait_until};
