//! Which way a key steps through rows, entries or matches.

use itertools::Either;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// The indexes below `length` that lie this way from `here`, the nearest first.
    pub fn beyond(self, here: usize, length: usize) -> impl Iterator<Item = usize> {
        match self {
            Self::Forward => Either::Left(here + 1..length),
            Self::Backward => Either::Right((0..here.min(length)).rev()),
        }
    }

    /// Every index below `length`, in this direction.
    pub fn across(self, length: usize) -> impl Iterator<Item = usize> {
        match self {
            Self::Forward => Either::Left(0..length),
            Self::Backward => Either::Right((0..length).rev()),
        }
    }

    /// Every index below `length`, from the one beyond `here` round to `here` itself.
    pub fn around(self, here: usize, length: usize) -> impl Iterator<Item = usize> {
        self.beyond(here, length).chain(self.across(length)).take(length)
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::{Backward, Forward};

    #[test]
    fn going_round_ends_where_it_began() {
        assert_eq!(Vec::from_iter(Forward.around(1, 4)), [2, 3, 0, 1]);
        assert_eq!(Vec::from_iter(Backward.around(1, 4)), [0, 3, 2, 1]);
        assert_eq!(Forward.around(0, 0).count(), 0);
    }
}
