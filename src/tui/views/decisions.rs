//! The Decisions view: each choice that the agent made, beside its code, with the reviewer's answer.

use crossterm::event::MouseEvent;
use ratatui::layout::Rect;

use super::View;
use super::annotated::{self, Annotated, Derived, Remark, document};
use crate::agent::decisions::{Decision, Decisions};
use crate::agent::document::{Kind, Target, Text, Valid};
use crate::app::documents::Found;
use crate::app::session::{Spot, Update};
use crate::domain::error::{Error, Result};
use crate::review::draft::Draft;
use crate::review::record::{ACCEPTED, Anchor, Comment};
use crate::tui::actions::Action;
use crate::tui::code::notes::NoteKey;
use crate::tui::context::Context;
use crate::tui::layers::{Choice, Picker};
use crate::tui::paint::{Canvas, Styled};
use crate::tui::reaction::{Outcome, Reaction};
use crate::tui::tasks::commenting;
use crate::tui::widgets::Hint;

const INSTEAD: &str = "Take your alternative instead: ";

#[derive(Default)]
pub struct DecisionsView {
    found: Derived<Found<Valid<Decisions>>>,
    layout: Annotated,
    /// A decision, and which of its references is shown. Any other shows its first.
    reference: (usize, usize),
}

impl DecisionsView {
    fn decisions(&self) -> &[Decision] {
        self.found.get().and_then(Found::accepted).map_or(&[], |valid| &valid.decisions)
    }

    fn selected(&self) -> Option<&Decision> {
        self.decisions().get(self.layout.list.cursor())
    }

    /// The selected decision's targets, and the index of the one that is shown.
    fn targets(&self) -> (Vec<&Target>, usize) {
        let references = self.selected().into_iter().flat_map(|it| &it.refs);
        let valid = self.found.get().and_then(Found::accepted);
        let targets: Vec<_> = references.filter_map(|it| valid?.target(it)).collect();
        let (decision, shown) = self.reference;
        let is_chosen = decision == self.layout.list.cursor() && shown < targets.len();
        (targets, if is_chosen { shown } else { 0 })
    }

    fn turn_reference(&mut self, forward: bool) {
        let (targets, shown) = self.targets();
        let length = targets.len().max(1);
        let next = (shown + if forward { 1 } else { length - 1 }) % length;
        self.reference = (self.layout.list.cursor(), next);
    }

    fn card(&self, decision: &Decision, cx: &Context) -> Vec<Remark> {
        let theme = &cx.theme;
        let said = |label, text: &Text, style| {
            Remark::labelled(label, theme.agent, &Styled::new(&*text.safe(), style))
        };
        let mut card = vec![
            said("agent", &decision.title, theme.strong),
            said("chose", &decision.choice, theme.text),
            said("because", &decision.why, theme.text),
        ];
        card.extend(decision.alternatives.iter().map(|other| said("or", other, theme.muted)));
        for answer in answers(decision, cx) {
            let yours = answer.text.lines().map(|line| ("you", theme.accent, line));
            let replies = answer.replies.iter().flat_map(|reply| reply.text.lines());
            let lines = yours.chain(replies.map(|line| ("agent", theme.agent, line)));
            card.extend(lines.map(|(who, tone, line)| {
                Remark::labelled(who, tone.bold(), &Styled::new(line, tone))
            }));
        }
        let (targets, shown) = self.targets();
        if targets.len() > 1 {
            let next = cx.keymap.label(Action::NextChange);
            let words = format!("place {} of {}; {next} shows the next", shown + 1, targets.len());
            card.push(Remark::labelled("code", theme.muted, &Styled::new(words, theme.muted)));
        }
        card
    }
}

impl View for DecisionsView {
    fn title(&self) -> &'static str {
        "Decisions"
    }

    fn count(&self, cx: &Context) -> Option<usize> {
        let unanswered = self.decisions().iter().filter(|it| answers(it, cx).is_empty());
        Some(unanswered.count()).filter(|count| *count > 0)
    }

    fn update(&mut self, update: &Update, cx: &mut Context) {
        if *update == Update::AgentFolder {
            self.found.outdate();
        }
        self.poll(cx);
    }

    fn poll(&mut self, cx: &mut Context) {
        self.found.keep_up(cx, |workspace, examined| workspace.document(None, examined));
    }

    fn arrange(&mut self, area: Rect, cx: &mut Context) {
        self.layout.arrange_list(area, &[], self.decisions().len(), true, cx);
        let card = self.selected().map(|decision| self.card(decision, cx)).unwrap_or_default();
        let (targets, shown) = self.targets();
        let location = targets.get(shown).zip(cx.session.examined()).map(|(target, examined)| {
            annotated::location(target, target.unit(&examined.units).map(|unit| &**unit))
        });
        self.layout.arrange_detail(card, location, cx);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        if self.decisions().is_empty() {
            let empty = "The agent has written down no decisions.";
            return document::draw_absence(
                Kind::Decisions,
                self.found.get(),
                empty,
                self.layout.area,
                canvas,
                cx,
            );
        }
        let height = self.layout.list.entry_height();
        self.layout.draw(canvas, cx, |at, width| entry(&self.decisions()[at], height, width, cx));
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Outcome {
        if action == Action::AskForDocument {
            return document::ask(Kind::Decisions, cx);
        }
        let Some(decision) = self.selected() else { return Ok(Reaction::Pass) };
        let latest = answers(decision, cx).last().map(|answer| NoteKey::Comment(answer.id.clone()));
        match (action, latest) {
            (Action::Accept, _) => {
                settle(decision, ACCEPTED, cx)?;
                self.layout.list.act(Action::Next);
            }
            (Action::PickAlternative, _) => return pick_alternative(decision.clone(), cx),
            (Action::Answer, _) => return write_answer(decision, cx),
            (Action::Delete | Action::Resolve, Some(key)) => {
                return commenting::act_on(action, &key, cx);
            }
            (Action::NextChange | Action::PreviousChange, _) => {
                self.turn_reference(action == Action::NextChange)
            }
            (Action::Open, _) => return Ok(self.layout.open("Decision")),
            (Action::Advance, _) => _ = self.layout.list.act(Action::Next),
            (
                Action::Down
                | Action::Up
                | Action::Next
                | Action::Previous
                | Action::Top
                | Action::Bottom,
                _,
            ) => {
                self.layout.list.act(action);
            }
            _ => return self.layout.code.act(action, cx),
        }
        Ok(Reaction::Handled)
    }

    fn mouse(&mut self, mouse: MouseEvent, _cx: &mut Context) -> Outcome {
        Ok(self.layout.mouse(mouse))
    }

    fn hints(&self, _cx: &Context) -> Vec<Hint> {
        let Some(decision) = self.selected() else { return vec![document::hint(Kind::Decisions)] };
        let hints = [
            (true, Action::Accept, "accept"),
            (!decision.alternatives.is_empty(), Action::PickAlternative, "alternative"),
            (true, Action::Answer, "answer"),
            (true, Action::Ask, "ask agent"),
            (!decision.refs.is_empty(), Action::PageDown, "scroll the code"),
        ];
        annotated::hints(hints)
    }

    fn describe(&self, cx: &Context) -> Option<String> {
        let code =
            self.layout.code.describe(cx).map(|code| format!(", {code}")).unwrap_or_default();
        self.selected()
            .map(|_| format!("your decision number {}{code}", self.layout.list.cursor() + 1))
    }
}

fn entry(decision: &Decision, height: usize, width: usize, cx: &Context) -> Vec<Styled> {
    let theme = &cx.theme;
    let (badge, standing, tone) =
        match answers(decision, cx).last().map(|answer| answer.text.as_str()) {
            None => ("· ", "not answered", theme.muted),
            Some(ACCEPTED) => ("✓ ", "accepted", theme.good),
            Some(text) if text.starts_with(INSTEAD) => ("→ ", "alternative picked", theme.warning),
            Some(_) => ("● ", "answered", theme.accent),
        };
    let title = Styled::new(badge, tone).with(&*decision.title.safe(), theme.text);
    match height {
        1 => vec![title.spread(&Styled::new(standing, tone), width)],
        _ => vec![title, Styled::default().pad(2).with(standing, tone)],
    }
}

fn spot(decision: &Decision) -> Spot {
    let [id, title, choice] =
        [&decision.id, &decision.title, &decision.choice].map(|it| it.safe().into_string());
    Spot::Decision { id, title, choice }
}

/// An answer holds for what was chosen: a later document may renumber it, but not change it.
fn answers<'a>(decision: &Decision, cx: &'a Context) -> Vec<&'a Comment> {
    let is_about_it = |comment: &&Comment| {
        matches!(&comment.anchor, Anchor::Decision { title, choice, .. }
            if title == decision.title.as_str() && choice == decision.choice.as_str())
    };
    cx.session.review().comments.iter().filter(is_about_it).collect()
}

/// The open answer that was typed, or else the one that a key gave.
fn open_answer<'a>(decision: &Decision, typed: bool, cx: &'a Context) -> Option<&'a Comment> {
    let is_typed = |text: &str| text != ACCEPTED && !text.starts_with(INSTEAD);
    answers(decision, cx).into_iter().rfind(|it| !it.resolved && is_typed(&it.text) == typed)
}

/// Replaces an earlier acceptance or pick, and never what the reviewer typed.
fn settle(decision: &Decision, text: &str, cx: &mut Context) -> Result<()> {
    let earlier =
        open_answer(decision, false, cx).and_then(|it| cx.session.draft_rewording(&it.id));
    let draft = earlier.unwrap_or_else(|| cx.session.draft(spot(decision)));
    cx.session.save_comment(&Draft { text: text.to_owned(), ..draft }).map(drop)
}

fn write_answer(decision: &Decision, cx: &mut Context) -> Outcome {
    match open_answer(decision, true, cx) {
        Some(answer) => commenting::act_on(Action::Open, &NoteKey::Comment(answer.id.clone()), cx),
        None => Ok(commenting::begin(spot(decision), cx)),
    }
}

fn pick_alternative(decision: Decision, cx: &Context) -> Outcome {
    if decision.alternatives.is_empty() {
        let advice = format!("{} writes an answer", cx.keymap.label(Action::Answer));
        return Err(Error::new("the agent gave no alternative").hint(advice));
    }
    let choice =
        |text: &Text| Choice::new(Styled::new(&*text.safe(), cx.theme.text), Styled::default());
    let choices = decision.alternatives.iter().map(choice).collect();
    Ok(Reaction::open(Picker::new(
        "Which of the agent's alternatives?",
        choices,
        move |index, cx| {
            let text = format!("{INSTEAD}\"{}\"", decision.alternatives[index].safe());
            settle(&decision, &text, cx).map(|()| Reaction::Handled)
        },
    )))
}
