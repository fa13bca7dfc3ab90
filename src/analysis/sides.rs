//! A value before the change and after it.

use std::ops::{Index, IndexMut};

use crate::domain::unit::Side;

pub const SIDES: [Side; 2] = [Side::Old, Side::New];

#[derive(Debug, Clone, Copy, Default)]
pub struct Sides<T> {
    pub old: T,
    pub new: T,
}

impl<T> Sides<T> {
    pub fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Self { old: make(Side::Old), new: make(Side::New) }
    }
}

impl<T: Copy> Sides<Option<T>> {
    pub fn both(&self) -> Option<(T, T)> {
        self.old.zip(self.new)
    }

    /// The new one, or else the old.
    pub fn latest(&self) -> Option<T> {
        self.new.or(self.old)
    }
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Old => &self.old,
            Side::New => &self.new,
        }
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Old => &mut self.old,
            Side::New => &mut self.new,
        }
    }
}
