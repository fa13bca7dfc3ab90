//! Parts that views and layers are put together from.

mod caption;
mod hint;
mod list;
mod panes;

pub use caption::caption;
pub use hint::{Hint, hint_line};
pub use list::{List, wheel};
pub use panes::{Claims, Panes};
