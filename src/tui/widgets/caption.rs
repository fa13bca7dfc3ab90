//! The line under a list entry's name: what is notable about it, and where it is.

use crate::tui::paint::Styled;

/// With one space, a remark and a path would read as one phrase.
const GAP: usize = 2;

/// What a caption keeps when it has no room for both its remark and the name of the file.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Remark,
    File,
}

/// `remark` at the left and the path `place` at the right. The path's directories give way first.
pub fn caption(remark: Styled, place: Styled, keep: Keep, width: usize) -> Styled {
    let room = width.saturating_sub(remark.width() + GAP);
    let file = place.file_name();
    let place = if place.width() <= room || file.width() + "…/".chars().count() <= room {
        place.cut_start(room)
    } else if file.width() <= room {
        file
    } else if keep == Keep::Remark {
        Styled::default()
    } else {
        file.cut_start(room.max(width / 2))
    };
    remark.spread(&place, width)
}

#[cfg(test)]
mod tests {
    use ratatui::style::Style;

    use super::*;

    #[test]
    fn the_directories_give_way_and_then_whatever_matters_less() {
        let line = |keep, width| {
            let [remark, place] =
                ["two callers", "src/billing/cart.py"].map(|it| Styled::new(it, Style::new()));
            caption(remark, place, keep, width).as_str().to_owned()
        };
        assert_eq!(line(Keep::File, 32), "two callers  src/billing/cart.py");
        assert_eq!(line(Keep::File, 24), "two callers    …/cart.py");
        assert_eq!(line(Keep::Remark, 20), "two callers  cart.py");
        assert_eq!(line(Keep::File, 16), "two cal… cart.py");
        assert_eq!(line(Keep::Remark, 16), "two callers     ");
    }
}
