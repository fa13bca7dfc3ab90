//! What the tests stand on.

mod sandbox;
mod terminal;

pub use sandbox::{Sandbox, stderr, stdout};
pub use terminal::{Terminal, wait_until};
