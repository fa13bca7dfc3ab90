//! Sends the feedback to the agent, having shown where it goes and what is pasted.

use std::rc::Rc;

use super::agent_pane::{self, field, not_pasted};
use crate::agent::folder::Folder;
use crate::app::Session;
use crate::app::link::{Destination, Pane};
use crate::domain::error::{Error, Result};
use crate::domain::text::count;
use crate::review::feedback::Feedback;
use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::layers::Dialog;
use crate::tui::paint::Styled;
use crate::tui::reaction::{Effect, Outcome, Reaction};

const EMPTY_LINES_FROM: u16 = 30;

/// The feedback, with the criteria of the brief that it could also hold.
#[derive(Clone)]
struct Outgoing {
    feedback: Rc<Feedback>,
    unmet: Rc<[String]>,
    unmet_are: Unmet,
    /// The user has said that none of the panes is the agent's.
    declined_panes: bool,
}

#[derive(Clone, Copy)]
enum Unmet {
    LeftOut,
    Listed,
}

/// Shows the feedback and where it would go. `unmet` are criteria that can be added to it.
pub fn send(unmet: Vec<String>, cx: &mut Context) -> Outcome {
    let unmet = Rc::from(unmet);
    let outgoing = Outgoing::new(&unmet, Unmet::LeftOut, cx);
    if let Some(outgoing) = outgoing.or_else(|| Outgoing::new(&unmet, Unmet::Listed, cx)) {
        return outgoing.offer(cx);
    }
    cx.say(format!("There is no open comment to send. {} writes one.", cx.key(Action::Comment)));
    Ok(Reaction::Handled)
}

impl Outgoing {
    /// None if there would be nothing in it.
    fn new(unmet: &Rc<[String]>, unmet_are: Unmet, cx: &mut Context) -> Option<Self> {
        let feedback = cx.session.feedback(match unmet_are {
            Unmet::LeftOut => &[],
            Unmet::Listed => unmet,
        })?;
        Some(Self {
            feedback: Rc::new(feedback),
            unmet: unmet.clone(),
            unmet_are,
            declined_panes: false,
        })
    }

    fn offer(self, cx: &mut Context) -> Outcome {
        if cx.caller.waits {
            return Ok(self.for_waiting_caller(cx));
        }
        Ok(match cx.session.link().destination() {
            _ if self.declined_panes => self.without_pane(&Error::new("no pane is chosen"), cx),
            Destination::Pane(pane) => self.for_pane(&pane, cx),
            Destination::Choose(panes) => self.pick_pane(panes, cx),
            Destination::Nowhere(reason) => self.without_pane(&reason, cx),
        })
    }

    fn for_waiting_caller(&self, cx: &Context) -> Reaction {
        let to = field("To", "the command that is waiting for it, on standard output", &cx.theme);
        let finish = self.answer(|outgoing, cx| outgoing.write(cx).map(|_| Effect::Quit.into()));
        Reaction::open(self.dialog(vec![to], cx).on('y', "send and close", finish))
    }

    fn for_pane(&self, pane: &Pane, cx: &Context) -> Reaction {
        let preview = agent_pane::preview(pane, &Session::feedback_line(&self.feedback), cx);
        let dialog = self.dialog(preview, cx).on('y', "write and paste", self.answer(Self::paste));
        let dialog = self.with_other_ways(dialog);
        if !cx.session.link().can_choose() {
            return Reaction::open(dialog);
        }
        let pick_again = self.answer(|it, cx| Ok(it.pick_pane(cx.session.link().choices()?, cx)));
        Reaction::open(dialog.on('p', "other pane", pick_again))
    }

    fn pick_pane(&self, panes: Vec<Pane>, cx: &Context) -> Reaction {
        let none = self.answer(|it, cx| Self { declined_panes: true, ..it }.offer(cx));
        let (picked, instead) = (self.answer(Self::offer), "Copy feedback or Show file");
        Reaction::open(agent_pane::picker(panes, picked, instead, none, &cx.theme))
    }

    fn without_pane(&self, reason: &Error, cx: &Context) -> Reaction {
        let file = Folder::path(&self.feedback.file);
        let file = field("File", &file.to_string_lossy(), &cx.theme);
        let dialog = self.dialog(vec![file, not_pasted(reason, &cx.theme)], cx);
        let write = self.answer(|outgoing, cx| {
            let file = outgoing.write(cx)?;
            cx.say(format!("Wrote {file}. `klaub feedback` prints it."));
            Ok(Reaction::Handled)
        });
        Reaction::open(self.with_other_ways(dialog.on('y', "write the file", write)))
    }

    fn with_other_ways(&self, dialog: Dialog) -> Dialog {
        let copy = self.answer(|outgoing, cx| {
            // The clipboard is the way out when nothing can be written.
            if let Err(error) = outgoing.write(cx) {
                cx.warn(&error);
            }
            Ok(Effect::Copy(outgoing.feedback.text.clone()).into())
        });
        let show = self.answer(|outgoing, cx| {
            let file = outgoing.write(cx)?;
            let lines = vec![Styled::new(&file, cx.theme.strong)];
            let copy_path = move |_: &mut Context| Ok(Effect::Copy(file.clone()).into());
            let dialog =
                Dialog::new("The feedback is in this file", markdown(&outgoing.feedback.text, cx));
            Ok(Reaction::open(dialog.pin(lines).on('c', "copy the path", copy_path)))
        });
        dialog.on('c', "Copy feedback", copy).on('o', "Show file", show)
    }

    fn dialog(&self, mut pinned: Vec<Styled>, cx: &Context) -> Dialog {
        let Feedback { round, summary, is_repeat, text, .. } = &*self.feedback;
        if let drafts @ 1.. = cx.drafts.iter().count() {
            pinned.push(Styled::new(
                format!("Left out: {} not yet saved.", count(drafts, "draft")),
                cx.theme.warning,
            ));
        }
        let title =
            format!("Feedback, round {round}{}: {summary}", if *is_repeat { " again" } else { "" });
        let dialog = Dialog::new(title, markdown(text, cx)).pin(pinned);
        if self.unmet.is_empty() {
            return dialog;
        }
        let (label, other_way) = match self.unmet_are {
            Unmet::LeftOut => ("add unticked criteria", Unmet::Listed),
            Unmet::Listed => ("leave out the brief", Unmet::LeftOut),
        };
        let switch = self.answer(move |outgoing, cx| {
            let other = Self::new(&outgoing.unmet, other_way, cx);
            let other = other.ok_or_else(|| Error::new("there would be nothing left to send"))?;
            Self { declined_panes: outgoing.declined_panes, ..other }.offer(cx)
        });
        dialog.on('b', label, switch)
    }

    /// Makes an answer for a dialog, which gets its own copy of this.
    fn answer<F: Fn(Self, &mut Context) -> Outcome>(
        &self,
        answer: F,
    ) -> impl FnMut(&mut Context) -> Outcome + use<F> {
        let outgoing = self.clone();
        move |cx| answer(outgoing.clone(), cx)
    }

    /// Ends the round, and says where the file is.
    fn write(&self, cx: &mut Context) -> Result<String> {
        let file = cx.session.end_round(&self.feedback)?;
        cx.caller.sent = Some(Feedback::clone(&self.feedback));
        Ok(file.display().to_string())
    }

    fn paste(self, cx: &mut Context) -> Outcome {
        self.write(cx)?;
        if let Err(refusal) = cx.session.paste_feedback(&self.feedback) {
            return Ok(self.without_pane(&refusal, cx));
        }
        let again = cx.key(Action::Send);
        cx.say_in_parting(format!(
            "Feedback pasted. Press Enter in the agent to send it; {again} pastes it again."
        ));
        // The next round begins there.
        Ok(Effect::Act(Action::ShowChanges).into())
    }
}

/// The exact text, with its headings picked out. A low screen spends no rows on its empty lines.
fn markdown(text: &str, cx: &Context) -> Vec<Styled> {
    let theme = &cx.theme;
    let lines =
        text.lines().filter(|line| !line.is_empty() || cx.screen.height >= EMPTY_LINES_FROM);
    let is_heading = |line: &str| line.starts_with("##") || line.starts_with("# Review");
    let style = |line| if is_heading(line) { theme.key } else { theme.text };
    lines.map(|line| Styled::new(line.replace('\t', "    "), style(line))).collect()
}
