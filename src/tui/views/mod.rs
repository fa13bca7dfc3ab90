//! The tabs. Each owns its state, and answers the actions that mean something in it.

mod annotated;
mod brief;
mod changes;
mod comments;
mod decisions;
mod flow;
mod news;
mod tests;

use crossterm::event::MouseEvent;
use ratatui::layout::Rect;

use super::actions::Action;
use super::code::Location;
use super::context::Context;
use super::paint::Canvas;
use super::reaction::{Outcome, Reaction};
use super::widgets::Hint;
use crate::app::session::Update;

pub trait View {
    /// The action that turns to it, whose summary is the title of its tab.
    fn shown_by(&self) -> Action;

    /// The number on its tab, unless that is zero. It is asked for every frame.
    fn count(&self, _cx: &Context) -> usize {
        0
    }

    /// The user has turned to it from another view.
    fn enter(&mut self, _cx: &Context) {}

    /// Called on every view, in sight or not, when the session has news.
    fn update(&mut self, _update: &Update, _cx: &mut Context) {}

    /// Called on every view when a job has ended, or the waker was called.
    fn poll(&mut self, _cx: &mut Context) {}

    /// Called on the view in sight after every event: all that drawing needs is settled here.
    fn arrange(&mut self, area: Rect, cx: &mut Context);

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context);

    /// What was drawn has reached the screen, with nothing over it.
    fn shown(&mut self, _cx: &Context) {}

    /// An action that the view passes on may still be one that the reader knows.
    fn act(&mut self, action: Action, cx: &mut Context) -> Outcome;

    fn mouse(&mut self, _mouse: MouseEvent, _cx: &mut Context) -> Outcome {
        Ok(Reaction::Pass)
    }

    /// The most useful first. The footer adds those for sending and help.
    fn hints(&self, cx: &Context) -> Vec<Hint>;

    /// What the user is looking at, to follow "my question about". Never the words of a comment.
    fn describe(&self, cx: &Context) -> Option<String>;

    /// Criteria that the feedback can list as not yet met.
    fn unmet(&self, _cx: &Context) -> Vec<String> {
        Vec::new()
    }

    /// Where going back would return to, within this view.
    fn location(&self) -> Option<Location> {
        None
    }

    fn go_to(&mut self, _location: Location, _cx: &mut Context) {}
}

/// In the order of their tabs. The first is the one that jumps lead to.
pub fn all(cx: &Context) -> Vec<Box<dyn View>> {
    let mut views: Vec<Box<dyn View>> = vec![
        Box::<changes::ChangesView>::default(),
        Box::new(comments::CommentsView::new(cx)),
        Box::<decisions::DecisionsView>::default(),
        Box::<flow::FlowView>::default(),
        Box::<tests::TestsView>::default(),
    ];
    if let Some(text) = &cx.session.request().brief {
        views.push(Box::new(brief::BriefView::new(text)));
    }
    views
}
