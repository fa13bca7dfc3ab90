//! The views, which of them is in sight, and the row of tabs that says so.

use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::direction::Direction;
use crate::tui::paint::Styled;
use crate::tui::views::{self, View};

/// The place of a view among the tabs.
#[derive(Clone, Copy, PartialEq)]
pub struct Tab(usize);

impl Tab {
    pub const CHANGES: Self = Self(0);
}

pub struct Tabs {
    views: Vec<Box<dyn View>>,
    pub current: Tab,
}

impl Tabs {
    pub fn new(cx: &Context) -> Self {
        Self { views: views::all(cx), current: Tab::CHANGES }
    }

    /// The one in sight.
    pub fn view(&self) -> &dyn View {
        &*self.views[self.current.0]
    }

    pub fn view_mut(&mut self) -> &mut dyn View {
        &mut *self.views[self.current.0]
    }

    pub fn all(&self) -> impl Iterator<Item = &dyn View> {
        self.views.iter().map(|view| &**view)
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Box<dyn View>> {
        self.views.iter_mut()
    }

    pub fn shown_by(&self, action: Action) -> Option<Tab> {
        self.all().position(|view| view.shown_by() == action).map(Tab)
    }

    /// The last and the first are neighbours too.
    pub fn neighbour(&self, direction: Direction) -> Tab {
        direction.around(self.current.0, self.views.len()).next().map_or(self.current, Tab)
    }

    /// For when the user turns to a view, and not to some place in it.
    pub fn enter(&mut self, tab: Tab, cx: &Context) {
        if std::mem::replace(&mut self.current, tab) != tab {
            self.view_mut().enter(cx);
        }
    }

    /// Each tab with its label. Where they are wider than `room`, only the current one.
    pub fn labels(&self, room: usize, cx: &Context) -> Vec<(Tab, Styled)> {
        let tabs = (0..self.views.len()).map(Tab);
        let mut labels: Vec<_> = tabs.map(|tab| (tab, self.label(tab, cx))).collect();
        if labels.iter().map(|(_, label)| label.width()).sum::<usize>() > room {
            labels.retain(|(tab, _)| *tab == self.current);
        }
        labels
    }

    fn label(&self, tab: Tab, cx: &Context) -> Styled {
        let (theme, view) = (&cx.theme, &self.views[tab.0]);
        let title = if tab == self.current { theme.strong.underlined() } else { theme.muted };
        let count = match view.count(cx) {
            0 => String::new(),
            count => format!(" {count}"),
        };
        Styled::new(format!(" {} ", cx.key(view.shown_by())), theme.faint)
            .with(view.shown_by().command().summary, title)
            .with(count, theme.accent)
            .with(" ", theme.text)
    }
}
