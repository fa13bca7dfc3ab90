//! The reviewer's answers to a decision, which are comments about it.

use crate::agent::decisions::Decision;
use crate::agent::document::Text;
use crate::app::session::Spot;
use crate::domain::error::{Error, Result};
use crate::review::draft::Draft;
use crate::review::record::{ACCEPTED, Anchor, Comment};
use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::layers::{Choice, Picker};
use crate::tui::paint::Styled;
use crate::tui::reaction::{Outcome, Reaction};
use crate::tui::tasks::commenting;

const INSTEAD: &str = "Take your alternative instead: ";

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Accepted,
    Alternative,
    Typed,
}

impl Answer {
    pub fn of(comment: &Comment) -> Self {
        match comment.text.as_str() {
            ACCEPTED => Self::Accepted,
            text if text.starts_with(INSTEAD) => Self::Alternative,
            _ => Self::Typed,
        }
    }
}

/// An answer holds for what was chosen: a later document may renumber it, but not change it.
pub fn to<'a>(decision: &Decision, cx: &'a Context) -> Vec<&'a Comment> {
    let is_about_it = |comment: &&Comment| {
        matches!(&comment.anchor, Anchor::Decision { title, choice, .. }
            if title == decision.title.as_str() && choice == decision.choice.as_str())
    };
    cx.session.review().comments.iter().filter(is_about_it).collect()
}

pub fn accept(decision: &Decision, cx: &mut Context) -> Result<()> {
    settle(decision, ACCEPTED, cx)
}

pub fn pick_alternative(decision: Decision, cx: &Context) -> Outcome {
    if decision.alternatives.is_empty() {
        let advice = format!("{} writes an answer", cx.key(Action::Answer));
        return Err(Error::new("the agent gave no alternative").hint(advice));
    }
    let choice =
        |text: &Text| Choice::new(Styled::new(&*text.safe(), cx.theme.text), Styled::default());
    let choices = decision.alternatives.iter().map(choice).collect();
    let pick = move |index: usize, cx: &mut Context| {
        settle(&decision, &format!("{INSTEAD}\"{}\"", decision.alternatives[index].safe()), cx)?;
        Ok(Reaction::Handled)
    };
    Ok(Reaction::open(Picker::new("Which of the agent's alternatives?", choices, pick)))
}

/// Edits the open answer that was typed, or else begins one.
pub fn write(decision: &Decision, cx: &mut Context) -> Outcome {
    match last_open(decision, |answer| answer == Answer::Typed, cx) {
        Some(typed) => commenting::reword(&typed.id.clone(), cx),
        None => Ok(commenting::begin(spot(decision), cx)),
    }
}

/// Replaces an earlier acceptance or pick, and never what the reviewer typed.
fn settle(decision: &Decision, text: &str, cx: &mut Context) -> Result<()> {
    let earlier = last_open(decision, |answer| answer != Answer::Typed, cx);
    let draft = earlier.and_then(|it| cx.session.draft_rewording(&it.id));
    let draft = draft.unwrap_or_else(|| cx.session.draft(spot(decision)));
    cx.session.save_comment(&Draft { text: text.to_owned(), ..draft }).map(drop)
}

fn last_open<'a>(
    decision: &Decision,
    is_wanted: fn(Answer) -> bool,
    cx: &'a Context,
) -> Option<&'a Comment> {
    to(decision, cx).into_iter().rfind(|it| !it.resolved && is_wanted(Answer::of(it)))
}

fn spot(decision: &Decision) -> Spot {
    let [id, title, choice] =
        [&decision.id, &decision.title, &decision.choice].map(|it| it.safe().into_string());
    Spot::Decision { id, title, choice }
}
