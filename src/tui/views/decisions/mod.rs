//! The Decisions view: each choice of the agent's, beside its code, with the reviewer's answer.

mod answers;

use crossterm::event::MouseEvent;
use ratatui::layout::Rect;

use self::answers::Answer;
use super::View;
use super::annotated::{self, Annotated, Derived, Paragraph, document};
use crate::agent::decisions::{Decision, Decisions};
use crate::agent::document::{Kind, Target, Text, Valid};
use crate::app::documents::Found;
use crate::app::session::Update;
use crate::tui::actions::Action;
use crate::tui::code::notes::NoteKey;
use crate::tui::context::Context;
use crate::tui::direction::Direction;
use crate::tui::paint::{Canvas, Styled};
use crate::tui::reaction::{Outcome, Reaction};
use crate::tui::tasks::commenting;
use crate::tui::widgets::Hint;

#[derive(Default)]
pub struct DecisionsView {
    found: Derived<Found<Valid<Decisions>>>,
    layout: Annotated,
    turned_to: Reference,
}

/// The reference that is shown of one decision. Any other decision shows its first.
#[derive(Default)]
struct Reference {
    decision: usize,
    index: usize,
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
        let Reference { decision, index: shown } = self.turned_to;
        let is_chosen = decision == self.layout.list.cursor() && shown < targets.len();
        (targets, if is_chosen { shown } else { 0 })
    }

    fn turn_reference(&mut self, direction: Direction) {
        let (targets, shown) = self.targets();
        let index = direction.around(shown, targets.len()).next().unwrap_or(0);
        self.turned_to = Reference { decision: self.layout.list.cursor(), index };
    }

    fn card(&self, decision: &Decision, cx: &Context) -> Vec<Paragraph> {
        let theme = &cx.theme;
        let said = |label, text: &Text, style| {
            Paragraph::labelled(label, theme.agent, &Styled::new(&*text.safe(), style))
        };
        let mut card = vec![
            said("agent", &decision.title, theme.strong),
            said("chose", &decision.choice, theme.text),
            said("because", &decision.why, theme.text),
        ];
        card.extend(decision.alternatives.iter().map(|other| said("or", other, theme.muted)));
        for answer in answers::to(decision, cx) {
            let yours = answer.text.lines().map(|line| ("you", theme.accent, line));
            let replies = answer.replies.iter().flat_map(|reply| reply.text.lines());
            let lines = yours.chain(replies.map(|line| ("agent", theme.agent, line)));
            card.extend(lines.map(|(who, tone, line)| {
                Paragraph::labelled(who, tone.bold(), &Styled::new(line, tone))
            }));
        }
        let (targets, shown) = self.targets();
        if targets.len() > 1 {
            let next = cx.key(Action::NextChange);
            let words = format!("place {} of {}; {next} shows the next", shown + 1, targets.len());
            card.push(Paragraph::labelled("code", theme.muted, &Styled::new(words, theme.muted)));
        }
        card
    }
}

impl View for DecisionsView {
    fn shown_by(&self) -> Action {
        Action::ShowDecisions
    }

    fn count(&self, cx: &Context) -> usize {
        self.decisions().iter().filter(|it| answers::to(it, cx).is_empty()).count()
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
        self.layout.arrange_list(area, &[], self.decisions().len(), 2, cx);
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
        let height = self.layout.panes.entry_height();
        self.layout.draw(canvas, cx, |at, width| entry(&self.decisions()[at], height, width, cx));
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Outcome {
        if action == Action::AskForDocument {
            return Ok(document::ask(Kind::Decisions, cx));
        }
        let Some(decision) = self.selected() else { return Ok(Reaction::Pass) };
        let latest =
            answers::to(decision, cx).last().map(|answer| NoteKey::Comment(answer.id.clone()));
        match action {
            Action::Accept => {
                answers::accept(decision, cx)?;
                self.layout.list.act(Action::Next);
            }
            Action::PickAlternative => return answers::pick_alternative(decision.clone(), cx),
            Action::Answer => return answers::write(decision, cx),
            Action::Delete | Action::Resolve if let Some(key) = latest => {
                return commenting::act_on(action, &key, cx);
            }
            Action::NextChange => self.turn_reference(Direction::Forward),
            Action::PreviousChange => self.turn_reference(Direction::Backward),
            Action::Open => return Ok(self.layout.open("Decision")),
            Action::Advance => {
                self.layout.list.act(Action::Next);
            }
            Action::Down
            | Action::Up
            | Action::Next
            | Action::Previous
            | Action::Top
            | Action::Bottom => {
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
        let hint = Hint::action;
        let hints = [
            Some(hint(Action::Accept, "accept")),
            (!decision.alternatives.is_empty())
                .then(|| hint(Action::PickAlternative, "alternative")),
            Some(hint(Action::Answer, "answer")),
            Some(hint(Action::Ask, "ask agent")),
            (!decision.refs.is_empty()).then(|| hint(Action::PageDown, "scroll the code")),
        ];
        hints.into_iter().flatten().collect()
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
        match answers::to(decision, cx).last().map(|comment| Answer::of(comment)) {
            None => ("· ", "not answered", theme.muted),
            Some(Answer::Accepted) => ("✓ ", "accepted", theme.good),
            Some(Answer::Alternative) => ("→ ", "alternative picked", theme.warning),
            Some(Answer::Typed) => ("● ", "answered", theme.accent),
        };
    let title = Styled::new(badge, tone).with(&*decision.title.safe(), theme.text);
    match height {
        1 => vec![title.spread(&Styled::new(standing, tone), width)],
        _ => vec![title, Styled::blank(2).with(standing, tone)],
    }
}
