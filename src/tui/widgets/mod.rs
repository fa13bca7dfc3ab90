//! Parts that views and layers are put together from.

mod caption;
mod hint;
mod list;
mod panes;

pub use caption::{Keep, caption};
pub use hint::{Hint, hint_line};
pub use list::{List, is_click, wheel};
pub use panes::{Needs, Panes};
