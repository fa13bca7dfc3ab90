//! The Decisions view.

use ratatui::layout::Rect;

use super::View;
use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::paint::{Canvas, Styled};
use crate::tui::reaction::{Outcome, Reaction};
use crate::tui::widgets::Hint;

pub struct DecisionsView {
    area: Rect,
}

impl DecisionsView {
    pub fn new(_cx: &mut Context) -> Self {
        Self { area: Rect::default() }
    }
}

impl View for DecisionsView {
    fn title(&self) -> &'static str {
        "Decisions"
    }

    fn arrange(&mut self, area: Rect, _cx: &mut Context) {
        self.area = area;
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        canvas.notice(self.area, &[Styled::new("Nothing here yet.", cx.theme.muted)]);
    }

    fn act(&mut self, _action: Action, _cx: &mut Context) -> Outcome {
        Ok(Reaction::Pass)
    }

    fn hints(&self, _cx: &Context) -> Vec<Hint> {
        Vec::new()
    }

    fn describe(&self, _cx: &Context) -> Option<String> {
        None
    }
}
