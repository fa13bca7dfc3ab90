//! Gives the chrome, the view and the layers their places, and draws them as one frame.

use std::io;

use ratatui::style::Style;

use super::Reader;
use super::chrome::Chrome;
use crate::tui::actions::Action;
use crate::tui::context::Progress;
use crate::tui::paint::split_bottom;
use crate::tui::widgets::Hint;

/// How many of the view's own hints come before the one for sending.
const HINTS_BEFORE_SEND: usize = 2;

impl Reader {
    pub(super) fn arrange(&mut self) {
        self.cx.progress = Progress::of(&self.cx.session);
        self.chrome = Chrome::new(&self.tabs, &self.cx);
        let mut body = self.chrome.body;
        for layer in &mut self.layers {
            let Some(rows) = layer.docked(body) else {
                layer.arrange(self.chrome.stage(), &mut self.cx);
                continue;
            };
            let (rest, dock) = split_bottom(body, rows);
            layer.arrange(dock, &mut self.cx);
            body = rest;
        }
        self.tabs.view_mut().arrange(body, &mut self.cx);
    }

    pub(super) fn render(&mut self) -> io::Result<()> {
        self.cx.screen = self.screen.area()?;
        self.arrange();
        let (hints, cx) = (self.hints(), &self.cx);
        let is_covered = self.layers.iter().any(|layer| layer.docked(self.chrome.body).is_none());
        self.screen.draw(|canvas| {
            self.chrome.draw(canvas, &hints, cx);
            self.tabs.view().draw(canvas, cx);
            if is_covered {
                canvas.fill(self.chrome.stage(), Style::reset().patch(cx.theme.faint));
            }
            self.layers.iter().for_each(|layer| layer.draw(canvas, cx));
            if let Some(paper) = cx.theme.paper {
                canvas.underlay(paper);
            }
        })?;
        if !is_covered {
            self.tabs.view_mut().shown(cx);
        }
        self.is_drawn = true;
        Ok(())
    }

    fn hints(&self) -> Vec<Hint> {
        if let Some(layer) = self.layers.last() {
            return layer.hints(&self.cx);
        }
        let mut hints = self.tabs.view().hints(&self.cx);
        if self.cx.session.review().open_comments() > 0 {
            hints.insert(hints.len().min(HINTS_BEFORE_SEND), Hint::action(Action::Send, "send"));
        }
        hints.push(Hint::action(Action::Help, "help"));
        hints
    }
}
