//! Moves a viewport over rows of differing heights, measuring only those that it passes.

/// A line of the screen: a row, and how far into that row.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offset {
    pub row: usize,
    pub skip: usize,
}

impl Offset {
    pub fn at(row: usize) -> Self {
        Self { row, skip: 0 }
    }
}

pub struct Ruler<H> {
    pub rows: usize,
    /// The height of the viewport.
    pub page: usize,
    pub height_of: H,
}

impl<H: FnMut(usize) -> usize> Ruler<H> {
    /// `lines` further down, or up if negative, stopping at the first and last line.
    pub fn moved(&mut self, from: Offset, lines: isize) -> Offset {
        let mut row = from.row.min(self.rows.saturating_sub(1));
        let mut skip = from.skip.min(self.height(row) - 1) as isize + lines;
        while skip < 0 && row > 0 {
            row -= 1;
            skip += self.height(row) as isize;
        }
        while skip >= self.height(row) as isize && row + 1 < self.rows {
            skip -= self.height(row) as isize;
            row += 1;
        }
        Offset { row, skip: (skip.max(0) as usize).min(self.height(row) - 1) }
    }

    /// The last line in view when `top` is the first.
    pub fn bottom(&mut self, top: Offset) -> Offset {
        self.moved(top, self.page as isize - 1)
    }

    /// `top`, or higher if that leaves room unused below the last row.
    pub fn filled(&mut self, top: Offset) -> Offset {
        let bottom = self.bottom(top);
        self.moved(bottom, 1 - self.page as isize)
    }

    /// The nearest top that shows `row` with `margin` lines around it. Of a row that is taller
    /// than the viewport, any part will do.
    pub fn showing(&mut self, top: Offset, row: usize, margin: usize) -> Offset {
        let (first, last) = (Offset::at(row), Offset { row, skip: self.height(row) - 1 });
        let margin = margin.min(self.page.saturating_sub(last.skip + 1) / 2) as isize;
        let lowest = self.moved(first, -margin);
        let highest = self.moved(last, margin + 1 - self.page as isize);
        if highest <= lowest {
            top.clamp(highest, lowest)
        } else if top.row == row {
            top
        } else {
            first
        }
    }

    fn height(&mut self, row: usize) -> usize {
        if row < self.rows { (self.height_of)(row).max(1) } else { 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_rows_near_the_viewport_are_measured() {
        let mut lowest = usize::MAX;
        let height_of = |row: usize| {
            lowest = lowest.min(row);
            2
        };
        let mut ruler = Ruler { rows: 200_000, page: 20, height_of };
        let top = ruler.showing(Offset::default(), 199_999, 3);
        assert_eq!(ruler.filled(top), Offset::at(199_990));
        assert!(lowest > 199_900);
    }
}
