//! What the keys do in a pane of code, and which of them the footer offers.

use crossterm::event::MouseEvent;

use super::CodePane;
use super::notes::NoteKey;
use crate::app::Session;
use crate::app::session::Spot;
use crate::domain::error::Error;
use crate::domain::text::quotable_code;
use crate::domain::unit::Side;
use crate::review::standing::State;
use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::diff::{DiffPane, Line};
use crate::tui::reaction::{Effect, Outcome, Reaction};
use crate::tui::tasks::{commenting, impact::Impact, why};
use crate::tui::widgets::Hint;

impl CodePane {
    /// Passes on what is not about the code, such as going to the next unit.
    pub fn act(&mut self, action: Action, cx: &mut Context) -> Outcome {
        let Some(path) = self.resolved.as_ref().map(|it| it.path.clone()) else {
            return Ok(Reaction::Pass);
        };
        let Some(pane) = &mut self.pane else { return Ok(Reaction::Pass) };
        if pane.act(action) {
            return Ok(Reaction::Handled);
        }
        match action {
            Action::Comment => {
                let spot = selected_spot(pane).unwrap_or(Spot::File(path));
                pane.hold_selection();
                Ok(commenting::begin(spot, cx))
            }
            Action::CommentFile => Ok(commenting::begin(Spot::File(path), cx)),
            Action::Open if pane.is_on_gap() => self.act(Action::WholeFile, cx),
            Action::Open | Action::Delete => {
                let key = pane.notes_here().find(|key| commenting::applies(action, key)).cloned();
                key.map_or(Ok(Reaction::Pass), |key| commenting::act_on(action, &key, cx))
            }
            Action::Resolve => match to_resolve(pane, cx).cloned() {
                Some(key) => commenting::act_on(action, &key, cx),
                None => Ok(Reaction::Pass),
            },
            Action::Copy => Ok(copy(pane).map_or(Reaction::Pass, Reaction::from)),
            Action::Editor => {
                let shown = pane.diff().excerpt(Side::New).zip(pane.new_line());
                let line = shown.map(|(it, line)| cx.session.workspace().line_on_disk(it, line));
                Ok(Effect::EditFile(path, line.unwrap_or(1)).into())
            }
            Action::WholeFile => {
                self.toggle_whole_file();
                Ok(Reaction::Handled)
            }
            Action::Impact | Action::Why | Action::ToggleMark => self.act_on_unit(action, cx),
            _ => Ok(Reaction::Pass),
        }
    }

    fn act_on_unit(&self, action: Action, cx: &mut Context) -> Outcome {
        let item = self
            .item(cx)
            .cloned()
            .ok_or_else(|| Error::new("this code is not a unit of the change"))?;
        if action == Action::ToggleMark {
            cx.session.set_reviewed(&[item.unit.id], item.state != State::Reviewed);
            return Ok(Reaction::Handled);
        }
        let examined =
            cx.session.examined().ok_or_else(|| Error::new("the analysis is still running"))?;
        Ok(match action {
            Action::Impact => Reaction::open(Impact::new(&item.unit, examined, cx)),
            _ => Reaction::open(why::dialog(&item, cx)),
        })
    }

    pub fn mouse(&mut self, mouse: MouseEvent) -> bool {
        self.pane.as_mut().is_some_and(|pane| pane.mouse(mouse))
    }

    pub fn is_selecting(&self) -> bool {
        self.pane.as_ref().is_some_and(DiffPane::is_selecting)
    }

    pub fn hints(&self, cx: &Context) -> Vec<Hint> {
        let Some(pane) = &self.pane else { return Vec::new() };
        let hint = Hint::action;
        if pane.is_selecting() {
            return vec![
                hint(Action::Comment, "comment on these lines"),
                hint(Action::Copy, "copy"),
                hint(Action::Cancel, "cancel"),
            ];
        }
        let note = pane.notes_here().find(|key| **key != NoteKey::Remark);
        let mut hints = Vec::from_iter(pane.is_on_fold().then(|| hint(Action::Open, "unfold")));
        hints.extend(pane.is_on_gap().then(|| hint(Action::Open, "whole file")));
        hints.extend(pane.is_on_overlong_line().then(|| hint(Action::Open, "more of this line")));
        hints.push(hint(Action::Comment, "comment"));
        hints.extend(to_resolve(pane, cx).and_then(|key| commenting::resolve_hint(key, cx)));
        hints.extend(note.map(|key| commenting::hints(key, Action::Open, cx)).unwrap_or_default());
        if let Some(item) = self.item(cx) {
            let other = if cx.choices.all_changes { "since you looked" } else { "all changes" };
            hints.extend(item.since.is_some().then(|| hint(Action::AllChanges, other)));
            hints.extend([hint(Action::Impact, "impact"), hint(Action::Why, "why")]);
        }
        hints.push(hint(Action::Ask, "ask agent"));
        hints
    }

    /// For [`crate::tui::views::View::describe`].
    pub fn describe(&self, cx: &Context) -> Option<String> {
        let selection = self.pane.as_ref().and_then(DiffPane::selection);
        if let Some(item) = self.item(cx) {
            return Some(Session::describe(&item.unit, selection));
        }
        let path = &self.resolved.as_ref()?.path;
        Some(match selection {
            Some((Side::Old, lines)) => format!("{path}, old line {lines}"),
            Some((Side::New, lines)) => format!("{path}, line {lines}"),
            None => path.to_string(),
        })
    }
}

/// A comment at the cursor, an open one first, or else the nearest open one that is on screen.
fn to_resolve<'a>(pane: &'a DiffPane<NoteKey>, cx: &Context) -> Option<&'a NoteKey> {
    let is_open = |key: &&NoteKey| key.comment(cx).is_some_and(|comment| !comment.resolved);
    pane.notes_here()
        .find(is_open)
        .or_else(|| pane.notes_here().find(|key| key.comment(cx).is_some()))
        .or_else(|| pane.notes_in_view().find(is_open))
}

fn selected_spot(pane: &DiffPane<NoteKey>) -> Option<Spot> {
    let (side, lines) = pane.selection()?;
    Some(Spot::Lines { side, shown: pane.diff().excerpt(side)?.clone(), lines })
}

fn copy(pane: &mut DiffPane<NoteKey>) -> Option<Effect> {
    let (side, lines) = pane.selection()?;
    pane.end_selection();
    let text =
        lines.iter().map(|number| quotable_code(pane.diff().text(Line { side, number })) + "\n");
    Some(Effect::Copy(text.collect()))
}
