//! The line under a list entry's name: what is notable about it, and where it is.

use crate::tui::paint::Styled;

/// `remark` at the left and the path `place` at the right. The path's directories give way first.
/// Then the remark does, unless it is `urgent`.
pub fn caption(remark: Styled, urgent: bool, place: Styled, width: usize) -> Styled {
    let (room, file) = (width.saturating_sub(remark.width() + 1), place.file_name());
    let place = match room {
        _ if place.width() <= room || file.width() + "…/".chars().count() <= room => {
            place.cut_start(room)
        }
        _ if file.width() <= room => file,
        _ if urgent => Styled::default(),
        _ => file.cut_start(room.max(width / 2)),
    };
    remark.spread(&place, width)
}

#[cfg(test)]
mod tests {
    use ratatui::style::Style;

    use super::*;

    #[test]
    fn the_directories_give_way_and_then_whatever_matters_less() {
        let line = |urgent, width| {
            let [remark, place] =
                ["two callers", "src/billing/cart.py"].map(|it| Styled::new(it, Style::new()));
            caption(remark, urgent, place, width).as_str().to_owned()
        };
        assert_eq!(line(false, 32), "two callers  src/billing/cart.py");
        assert_eq!(line(false, 24), "two callers    …/cart.py");
        assert_eq!(line(true, 20), "two callers  cart.py");
        assert_eq!(line(false, 16), "two cal… cart.py");
        assert_eq!(line(true, 16), "two callers     ");
    }
}
