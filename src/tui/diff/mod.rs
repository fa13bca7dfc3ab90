//! A diff that can be read: its rows, their layout, and a cursor. Knows nothing of the review.

mod code;
mod layout;
mod pane;
mod rows;
mod scroll;
mod words;
mod workshop;

pub use code::Needle;
pub use layout::Dressing;
pub use pane::DiffPane;
pub use rows::{Diff, Line, Note};
pub use workshop::{Prepared, Workshop, is_same};
