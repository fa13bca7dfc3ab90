//! Files, directories and processes, handled safely. Knows nothing of reviews.

pub mod crash;
pub mod dirs;
pub mod files;
pub mod jail;
pub mod log;
pub mod memory;
pub mod process;
pub mod signals;
