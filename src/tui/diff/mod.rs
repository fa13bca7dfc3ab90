//! A diff that can be read: its rows, their layout, and a cursor. Knows nothing of the review.

mod cache;
mod code;
mod colours;
mod details;
mod layout;
mod lines;
mod needle;
mod pane;
mod rows;
mod words;

pub use cache::Diffs;
pub use colours::{Coloured, Colours, Need};
pub use layout::Styling;
pub use lines::{Line, excerpt, is_same};
pub use needle::Needle;
pub use pane::DiffPane;
pub use rows::Note;
