//! Puts a line that Klaub built into the agent's input, for the user to complete or send.

use super::agent_pane;
use crate::app::link::Destination;
use crate::domain::error::Error;
use crate::review::journal::Consent;
use crate::tmux::PasteLine;
use crate::tui::context::Context;
use crate::tui::layers::Dialog;
use crate::tui::paint::Styled;
use crate::tui::reaction::{Effect, Outcome, Reaction};

const TITLE: &str = "Ask the agent";

#[derive(Clone)]
pub struct Question {
    pub line: PasteLine,
    /// What the user then does in the agent's pane.
    pub next_step: &'static str,
}

impl Question {
    /// Pastes it, after a confirmation if the user's settings ask for one.
    pub fn ask(self, cx: &mut Context) -> Reaction {
        match cx.session.link().destination() {
            Destination::Pane(pane) if cx.session.config().integration.ask_agent_confirms => {
                let dialog = Dialog::new(TITLE, agent_pane::preview(&pane, &self.line, cx));
                let paste = move |cx: &mut Context| Ok(self.paste(Consent::Confirmed, cx));
                Reaction::open(dialog.on('y', "paste", paste))
            }
            Destination::Pane(_) => self.paste(Consent::Key, cx),
            Destination::Choose(panes) => {
                let copy = self.copier();
                let ask = move |cx: &mut Context| Ok(self.clone().ask(cx));
                Reaction::open(agent_pane::picker(panes, ask, "copy the line", copy, &cx.theme))
            }
            Destination::Nowhere(reason) => self.offer_to_copy(&reason, cx),
        }
    }

    fn paste(&self, consent: Consent, cx: &mut Context) -> Reaction {
        if let Err(refusal) = cx.session.ask(&self.line, consent) {
            return self.offer_to_copy(&refusal, cx);
        }
        cx.say_in_parting(format!("Pasted into the agent's input. {} there.", self.next_step));
        Reaction::Handled
    }

    fn offer_to_copy(&self, reason: &Error, cx: &Context) -> Reaction {
        let dialog = Dialog::new(TITLE, vec![Styled::new(self.line.as_str(), cx.theme.text)])
            .pin(vec![agent_pane::not_pasted(reason, &cx.theme)]);
        Reaction::open(dialog.on('c', "copy the line", self.copier()))
    }

    fn copier(&self) -> impl FnMut(&mut Context) -> Outcome + use<> {
        let text = self.line.as_str().to_owned();
        move |_| Ok(Effect::Copy(text.clone()).into())
    }
}
