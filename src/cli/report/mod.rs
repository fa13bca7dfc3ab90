//! The analysis as `klaub review --format` prints it.

mod json;
mod text;

pub use self::json::json;
pub use self::text::text;
