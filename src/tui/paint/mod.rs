//! The only way to the screen. A [`Canvas`] takes nothing but [`Styled`] text, which can be built
//! only from what has passed the sanitizer.

mod canvas;
mod input;
mod styled;

pub use canvas::{Canvas, centred, inset, row, split_bottom, split_left, split_top, title_room};
pub use input::TextInput;
pub use styled::Styled;
