//! Hands what the user does to the topmost layer, or else to the view in sight.

use std::io;

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::layout::Position;

use super::Reader;
use crate::config;
use crate::tui::actions::Action;
use crate::tui::terminal::Typed;
use crate::tui::widgets::{is_click, wheel};

impl Reader {
    pub(super) fn input(&mut self, typed: Typed) -> io::Result<()> {
        if self.is_done {
            return Ok(());
        }
        if !self.is_drawn {
            self.prepare_for(&typed)?;
        }
        if self.is_drawn && matches!(typed, Typed::Key(_) | Typed::Paste(_)) {
            self.cx.messages.clear();
        }
        self.is_drawn = false;
        match typed {
            Typed::Key(key) => self.key(key),
            Typed::Mouse(mouse) => self.mouse(mouse),
            Typed::Paste(text) => self.offer_to_layer(|layer, cx| layer.paste(&text, cx)),
            Typed::Focused => self.welcome_back(),
            Typed::Resized => self.screen.forget_frame()?,
            Typed::Background(colour) => self.cx.theme = self.cx.theme.on(colour),
        }
        Ok(())
    }

    /// Keys that were typed ahead share one frame, but nothing is marked before it was drawn.
    fn prepare_for(&mut self, typed: &Typed) -> io::Result<()> {
        let may_mark = |key| self.layers.is_empty() && self.cx.keymap.is(key, Action::Advance);
        match typed {
            Typed::Key(key) if may_mark(*key) => self.render()?,
            _ => self.arrange(),
        }
        Ok(())
    }

    fn key(&mut self, key: KeyEvent) {
        let mut actions = self.cx.keymap.actions(key);
        if !self.layers.is_empty() {
            let is_text = matches!(key.code, KeyCode::Char(_)) && key.modifiers.is_empty();
            actions.retain(|action| !is_text && matches!(action, Action::Suspend | Action::Redraw));
        }
        if !actions.into_iter().any(|action| self.perform(action)) {
            self.offer_to_layer(|layer, cx| layer.key(key, cx));
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        if let Some(layer) = self.layers.last_mut() {
            let outcome = layer.mouse(mouse, &mut self.cx);
            if self.react(outcome) || wheel(mouse).is_none() {
                return;
            }
        }
        match self.chrome.tab_at(Position::new(mouse.column, mouse.row)) {
            Some(tab) if is_click(mouse) => self.tabs.enter(tab, &self.cx),
            _ => {
                let outcome = self.tabs.view_mut().mouse(mouse, &mut self.cx);
                self.react(outcome);
            }
        }
    }

    fn welcome_back(&mut self) {
        self.cx.messages.withdraw_parting();
        self.ask_background();
        if self.layers.is_empty() {
            self.refresh();
        }
    }

    /// Once is not enough: a wrapped reader starts before its tmux has a terminal to ask.
    pub(super) fn ask_background(&mut self) {
        if self.cx.session.config().theme == config::Theme::Auto {
            self.screen.ask_background();
        }
    }
}
