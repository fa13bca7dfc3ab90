//! Carries out what views and layers ask for, and remembers the way back from each jump.

use super::{CHANGES, Reader};
use crate::domain::error::{Context as _, Error, Result};
use crate::domain::path::RepoPath;
use crate::domain::text::count;
use crate::domain::unit::Side;
use crate::tui::actions::Action;
use crate::tui::code::Location;
use crate::tui::layers::Layer;
use crate::tui::reaction::{Effect, Outcome, Reaction};
use crate::tui::tasks::editor;

#[derive(Default)]
pub struct History {
    back: Vec<Bookmark>,
    forward: Vec<Bookmark>,
}

struct Bookmark {
    view: usize,
    location: Option<Location>,
    layers: Vec<Box<dyn Layer>>,
}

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
                self.carry_out(effect).unwrap_or_else(|error| self.cx.warn(&error))
            }
            Err(error) => self.cx.warn(&error),
        }
        true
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
                self.views[CHANGES].go_to(location, &mut self.cx);
            }
            Effect::GoToLine(line) => {
                let here = self.views[self.current].location(&self.cx);
                let here =
                    here.ok_or_else(|| Error::new("there is no file here to go to a line of"))?;
                return self
                    .carry_out(Effect::GoTo(Location { line: Some((Side::New, line)), ..here }));
            }
            Effect::Search => {
                self.leave_for_changes();
                self.perform(Action::Next);
            }
            Effect::EditFile(path, line) => self.edit_file(&path, line)?,
            Effect::EditText(text) => {
                let text = editor::edit_text(&mut self.screen, &text)?;
                let outcome = self.layers.last_mut().map(|layer| layer.edited(&text, &mut self.cx));
                self.react(outcome.unwrap_or(Ok(Reaction::Handled)));
            }
            Effect::Copy(text) => self.copy(&text)?,
            Effect::Quit => self.is_done = true,
        }
        Ok(())
    }

    fn edit_file(&mut self, path: &RepoPath, line: u32) -> Result<()> {
        let file = self
            .cx
            .session
            .workspace()
            .jail
            .resolve(path.as_path())
            .context(|| format!("cannot open {path}"))?;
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

    fn bookmark(&mut self) -> Bookmark {
        let location = self.views[self.current].location(&self.cx);
        Bookmark { view: self.current, location, layers: std::mem::take(&mut self.layers) }
    }

    fn leave_for_changes(&mut self) {
        let here = self.bookmark();
        self.history.back.push(here);
        self.history.forward.clear();
        self.current = CHANGES;
    }

    pub(super) fn retrace(&mut self, back: bool) {
        let History { back: earlier, forward: later } = &mut self.history;
        let Some(there) = (if back { earlier } else { later }).pop() else {
            return self.cx.say(if back {
                "There is no earlier place."
            } else {
                "There is no later place."
            });
        };
        let here = self.bookmark();
        (if back { &mut self.history.forward } else { &mut self.history.back }).push(here);
        (self.current, self.layers) = (there.view, there.layers);
        if let Some(location) = there.location {
            self.views[self.current].go_to(location, &mut self.cx);
        }
    }
}
