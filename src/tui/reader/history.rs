//! Remembers the way back from each jump, and forward again.

use super::Reader;
use super::tabs::Tab;
use crate::tui::code::Location;
use crate::tui::direction::Direction;
use crate::tui::layers::Layer;

#[derive(Default)]
pub struct History {
    earlier: Vec<Bookmark>,
    later: Vec<Bookmark>,
}

struct Bookmark {
    tab: Tab,
    location: Option<Location>,
    layers: Vec<Box<dyn Layer>>,
}

impl Reader {
    /// Call this before a jump. Open layers are put away, and return with the place.
    pub(super) fn leave_for_changes(&mut self) {
        let here = self.bookmark();
        self.history.earlier.push(here);
        self.history.later.clear();
        self.tabs.current = Tab::CHANGES;
    }

    pub(super) fn retrace(&mut self, direction: Direction) {
        let (there, if_none) = match direction {
            Direction::Backward => (self.history.earlier.pop(), "There is no earlier place."),
            Direction::Forward => (self.history.later.pop(), "There is no later place."),
        };
        let Some(there) = there else { return self.cx.say(if_none) };
        let here = self.bookmark();
        match direction {
            Direction::Backward => self.history.later.push(here),
            Direction::Forward => self.history.earlier.push(here),
        }
        self.tabs.current = there.tab;
        self.layers = there.layers;
        if let Some(location) = there.location {
            self.tabs.view_mut().go_to(location, &mut self.cx);
        }
    }

    fn bookmark(&mut self) -> Bookmark {
        let location = self.tabs.view().location();
        Bookmark { tab: self.tabs.current, location, layers: std::mem::take(&mut self.layers) }
    }
}
