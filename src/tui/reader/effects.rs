//! Carries out what views and layers ask for.

use super::Reader;
use crate::domain::error::{Context as _, Error, Result};
use crate::domain::path::RepoPath;
use crate::domain::text::count;
use crate::tui::actions::Action;
use crate::tui::code::Location;
use crate::tui::context::Context;
use crate::tui::diff::Line;
use crate::tui::layers::Layer;
use crate::tui::reaction::{Effect, Outcome, Reaction};
use crate::tui::tasks::editor;

impl Reader {
    /// False if the input was passed on.
    pub(super) fn react(&mut self, outcome: Outcome) -> bool {
        match outcome {
            Ok(Reaction::Pass) => return false,
            Ok(Reaction::Handled) => {}
            Ok(Reaction::Close) => drop(self.layers.pop()),
            Ok(Reaction::CloseThen(next)) => {
                self.layers.pop();
                self.react(Ok(*next));
            }
            Ok(Reaction::Open(layer)) => self.layers.push(layer),
            Ok(Reaction::Run(effect)) => {
                self.carry_out(effect).unwrap_or_else(|error| self.cx.warn(&error));
            }
            Err(error) => self.cx.warn(&error),
        }
        true
    }

    /// Does nothing if no layer is open.
    pub(super) fn offer_to_layer(
        &mut self,
        offer: impl FnOnce(&mut dyn Layer, &mut Context) -> Outcome,
    ) {
        if let Some(layer) = self.layers.last_mut() {
            let outcome = offer(&mut **layer, &mut self.cx);
            self.react(outcome);
        }
    }

    fn carry_out(&mut self, effect: Effect) -> Result<()> {
        match effect {
            Effect::Act(action) => {
                if !self.perform(action) {
                    self.cx.say("That does nothing here.");
                }
            }
            Effect::GoTo(location) => {
                self.leave_for_changes();
                self.tabs.view_mut().go_to(location, &mut self.cx);
            }
            Effect::GoToLine(line) => {
                let here = self
                    .tabs
                    .view()
                    .location()
                    .ok_or_else(|| Error::new("there is no file here to go to a line of"))?;
                self.carry_out(Effect::GoTo(Location { line: Some(Line::in_new(line)), ..here }))?;
            }
            Effect::Search => {
                self.leave_for_changes();
                self.perform(Action::Next);
            }
            Effect::EditFile(path, line) => self.edit_file(&path, line)?,
            Effect::EditText(text) => {
                let text = editor::edit_text(&mut self.screen, &text)?;
                self.offer_to_layer(|layer, cx| layer.edited(&text, cx));
            }
            Effect::Copy(text) => self.copy(&text)?,
            Effect::Quit => self.is_done = true,
        }
        Ok(())
    }

    fn edit_file(&mut self, path: &RepoPath, line: u32) -> Result<()> {
        let jail = &self.cx.session.workspace().jail;
        let file = jail.resolve(path.as_path()).context(|| format!("cannot open {path}"))?;
        let edited = editor::edit_file(&mut self.screen, &file, line);
        self.refresh();
        edited
    }

    /// A terminal does not say whether it has taken the text, so the message names another way.
    fn copy(&mut self, text: &str) -> Result<()> {
        if !self.cx.session.link().copy(text)? {
            self.screen.copy(text).context(|| "cannot reach the clipboard")?;
        }
        let is_feedback =
            self.cx.caller.sent.as_ref().is_some_and(|feedback| feedback.text == text);
        let other_way =
            if is_feedback { "`klaub feedback` prints it" } else { "select it with Shift held" };
        let amount = count(text.lines().count(), "line");
        self.cx.say(format!("Copied {amount}. If your terminal does not allow that, {other_way}."));
        Ok(())
    }
}
