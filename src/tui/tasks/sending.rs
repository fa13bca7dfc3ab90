//! Sends feedback and questions to the agent, having shown where they go and what is pasted.

use std::rc::Rc;

use crate::agent::folder::Folder;
use crate::app::Session;
use crate::app::link::{Destination, Pane};
use crate::domain::error::{Error, Result};
use crate::domain::text::count;
use crate::review::feedback::Feedback;
use crate::review::journal::Consent;
use crate::tmux::PasteLine;
use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::layers::{Choice, Dialog, Picker};
use crate::tui::paint::Styled;
use crate::tui::reaction::{Effect, Outcome, Reaction};
use crate::tui::theme::Theme;

const CAUTION: &str = "Klaub cannot tell if its input is empty or ready, and presses no Enter.";
const LABEL_WIDTH: usize = 7;
const TAIL_IN_PICKER: usize = 2;

/// The feedback, with the criteria of the brief that it could also hold.
#[derive(Clone)]
struct Parcel {
    feedback: Rc<Feedback>,
    unmet: Rc<[String]>,
    holds_unmet: bool,
}

/// Shows the feedback and where it would go. `unmet` are criteria that can be added to it.
pub fn send(unmet: Vec<String>, cx: &mut Context) -> Outcome {
    let unmet = Rc::from(unmet);
    if let Some(parcel) = Parcel::new(&unmet, false, cx).or_else(|| Parcel::new(&unmet, true, cx)) {
        return parcel.offer(cx);
    }
    cx.say(format!(
        "There is no open comment to send. {} writes one.",
        cx.keymap.label(Action::Comment)
    ));
    Ok(Reaction::Handled)
}

impl Parcel {
    fn new(unmet: &Rc<[String]>, holds_unmet: bool, cx: &mut Context) -> Option<Self> {
        let feedback = cx.session.feedback(if holds_unmet { unmet } else { &[] })?;
        Some(Self { feedback: Rc::new(feedback), unmet: unmet.clone(), holds_unmet })
    }

    fn offer(self, cx: &mut Context) -> Outcome {
        if cx.caller.waits {
            let to =
                field("To", "the command that is waiting for it, on standard output", &cx.theme);
            let finish = self.answer(|parcel, cx| parcel.write(cx).map(|_| Effect::Quit.into()));
            return Ok(Reaction::open(self.dialog(vec![to], cx).on('y', "send and close", finish)));
        }
        Ok(match cx.session.link().destination() {
            Destination::Pane(pane) => {
                let paste = paste_lines(&pane, &Session::feedback_line(&self.feedback), cx);
                let dialog =
                    self.dialog(paste, cx).on('y', "write and paste", self.answer(Self::paste));
                let dialog = self.with_other_ways(dialog);
                let pick_again =
                    self.answer(|it, cx| Ok(it.pick_pane(cx.session.link().choices()?, cx)));
                Reaction::open(match cx.session.link().can_choose() {
                    true => dialog.on('p', "other pane", pick_again),
                    false => dialog,
                })
            }
            Destination::Choose(panes) => self.pick_pane(panes, cx),
            Destination::Nowhere(reason) => self.without_pane(&reason, cx),
        })
    }

    fn pick_pane(&self, panes: Vec<Pane>, cx: &Context) -> Reaction {
        let none = self.answer(|it, cx| Ok(it.without_pane(&Error::new("no pane is chosen"), cx)));
        let last_choice = "None of these: Copy feedback or Show file";
        pick_pane(panes, last_choice, self.answer(Self::offer), none, cx)
    }

    fn without_pane(&self, reason: &Error, cx: &Context) -> Reaction {
        let file = Folder::path(&self.feedback.file);
        let file = field("File", &file.to_string_lossy(), &cx.theme);
        let dialog = self.dialog(vec![file, not_pasted(reason, &cx.theme)], cx);
        let write = self.answer(|parcel, cx| {
            let file = parcel.write(cx)?;
            cx.say(format!("Wrote {file}. `klaub feedback` prints it."));
            Ok(Reaction::Handled)
        });
        Reaction::open(self.with_other_ways(dialog.on('y', "write the file", write)))
    }

    fn with_other_ways(&self, dialog: Dialog) -> Dialog {
        let copy = self.answer(|parcel, cx| {
            // The clipboard is the way out when nothing can be written.
            parcel.write(cx).map(drop).unwrap_or_else(|error| cx.warn(&error));
            Ok(Effect::Copy(parcel.feedback.text.clone()).into())
        });
        let show = self.answer(|parcel, cx| {
            let file = parcel.write(cx)?;
            let lines = vec![Styled::new(&file, cx.theme.strong)];
            let copy_path = move |_: &mut Context| Ok(Effect::Copy(file.clone()).into());
            let dialog = Dialog::new(
                "The feedback is in this file",
                markdown(&parcel.feedback.text, &cx.theme),
            );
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
        let dialog = Dialog::new(title, markdown(text, &cx.theme)).pin(pinned);
        if self.unmet.is_empty() {
            return dialog;
        }
        let label = if self.holds_unmet { "leave out the brief" } else { "add unticked criteria" };
        dialog.on(
            'b',
            label,
            self.answer(|parcel, cx| {
                let other = Self::new(&parcel.unmet, !parcel.holds_unmet, cx);
                other.ok_or_else(|| Error::new("there would be nothing left to send"))?.offer(cx)
            }),
        )
    }

    fn answer<F: Fn(Self, &mut Context) -> Outcome>(
        &self,
        answer: F,
    ) -> impl FnMut(&mut Context) -> Outcome + use<F> {
        let parcel = self.clone();
        move |cx| answer(parcel.clone(), cx)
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
        let again = cx.keymap.label(Action::Send);
        cx.say_in_parting(format!(
            "Feedback pasted. Press Enter in the agent to send it; {again} pastes it again."
        ));
        Ok(Reaction::Handled)
    }
}

/// Pastes a line that Klaub built, after a confirmation if the user's settings ask for one.
/// `next_step` is what the user then does in the agent's pane.
pub fn ask(line: PasteLine, next_step: &'static str, cx: &mut Context) -> Outcome {
    let by_hand = |line: PasteLine, reason: &Error, cx: &Context| {
        let dialog = Dialog::new("Ask the agent", vec![Styled::new(line.as_str(), cx.theme.text)])
            .pin(vec![not_pasted(reason, &cx.theme)]);
        Reaction::open(
            dialog.on('c', "copy the line", move |_| Ok(Effect::Copy(line.as_str().into()).into())),
        )
    };
    let paste =
        move |line: &PasteLine, consent, cx: &mut Context| match cx.session.ask(line, consent) {
            Ok(()) => {
                cx.say_in_parting(format!("Pasted into the agent's input. {next_step} there."));
                Reaction::Handled
            }
            Err(refusal) => by_hand(line.clone(), &refusal, cx),
        };
    Ok(match cx.session.link().destination() {
        Destination::Pane(pane) if cx.session.config().integration.ask_agent_confirms => {
            let dialog = Dialog::new("Ask the agent", paste_lines(&pane, &line, cx));
            Reaction::open(
                dialog.on('y', "paste", move |cx| Ok(paste(&line, Consent::Confirmed, cx))),
            )
        }
        Destination::Pane(_) => paste(&line, Consent::Key, cx),
        Destination::Choose(panes) => {
            let copied = line.as_str().to_owned();
            let copy = move |_: &mut Context| Ok(Effect::Copy(copied.clone()).into());
            pick_pane(
                panes,
                "None of these: copy the line",
                move |cx| ask(line.clone(), next_step, cx),
                copy,
                cx,
            )
        }
        Destination::Nowhere(reason) => by_hand(line, &reason, cx),
    })
}

fn pick_pane(
    panes: Vec<Pane>,
    last_choice: &str,
    mut picked: impl FnMut(&mut Context) -> Outcome + 'static,
    mut none: impl FnMut(&mut Context) -> Outcome + 'static,
    cx: &Context,
) -> Reaction {
    let theme = &cx.theme;
    let choice = |pane: &Pane| Choice {
        label: Styled::new(&*pane.name, theme.strong).with(format!("  {}", pane.title), theme.text),
        aside: Styled::new(&*pane.directory, theme.accent),
        details: tail(pane, TAIL_IN_PICKER, theme).collect(),
    };
    let last = Choice::new(Styled::new(last_choice, theme.text), Styled::default());
    let choices = panes.iter().map(choice).chain([last]).collect();
    Reaction::open(Picker::new("Which pane is the agent's?", choices, move |index, cx| match panes
        .get(index)
    {
        Some(pane) => cx.session.choose_pane(pane).and_then(|()| picked(cx)),
        None => none(cx),
    }))
}

/// The destination, the exact text, and what that pane shows.
fn paste_lines(pane: &Pane, line: &PasteLine, cx: &Context) -> Vec<Styled> {
    let theme = &cx.theme;
    let mut lines = vec![
        field("To", &pane.name, theme).with(format!("  {}", pane.directory), theme.muted),
        field("Paste", line.as_str(), theme),
    ];
    lines.extend(pane.cautions.iter().map(|caution| Styled::new(caution, theme.danger)));
    let width = Dialog::room(cx.screen);
    lines.extend(tail(pane, (cx.screen.height / 5).into(), theme).map(|line| line.cut(width)));
    lines.push(Styled::new(CAUTION, theme.warning));
    lines
}

fn tail(pane: &Pane, lines: usize, theme: &Theme) -> impl Iterator<Item = Styled> {
    let last = pane.tail.iter().skip(pane.tail.len().saturating_sub(lines));
    last.map(|line| Styled::new("  │ ", theme.faint).with(line.trim_end(), theme.muted))
}

fn not_pasted(reason: &Error, theme: &Theme) -> Styled {
    Styled::new(format!("Nothing is pasted: {reason}"), theme.warning)
}

fn field(label: &str, text: &str, theme: &Theme) -> Styled {
    Styled::new(label, theme.key).pad(LABEL_WIDTH).with(text, theme.strong)
}

/// The exact text, with its headings picked out.
fn markdown(text: &str, theme: &Theme) -> Vec<Styled> {
    let is_heading = |line: &str| line.starts_with("##") || line.starts_with("# Review");
    let style = |line| if is_heading(line) { theme.key } else { theme.text };
    text.lines().map(|line| Styled::new(line.replace('\t', "    "), style(line))).collect()
}
