//! A diff that can be read: its rows, their layout, and a cursor. Knows nothing of the review.

mod code;
mod details;
mod layout;
mod pane;
mod rows;
mod words;
mod workshop;

pub use code::Needle;
pub use layout::Dressing;
pub use pane::DiffPane;
pub use rows::{Line, Note, excerpt, stretches};
pub use workshop::{Need, Prepared, Workshop, is_same};
