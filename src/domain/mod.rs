//! Plain values that every other module speaks in. Does no I/O.

pub mod diff;
pub mod digest;
pub mod error;
pub mod finding;
pub mod impact;
pub mod path;
pub mod scope;
pub mod secret;
pub mod snapshot;
pub mod source;
pub mod text;
pub mod unit;
