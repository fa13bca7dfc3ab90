//! The actions that mean the same in every view.

use super::{CHANGES, Reader, SHOW_VIEW};
use crate::app::Session;
use crate::app::session::{Spot, Update};
use crate::domain::error::{Context as _, Error};
use crate::review::record::Anchor;
use crate::tui::actions::Action;
use crate::tui::code::{Location, Subject};
use crate::tui::context::Context;
use crate::tui::diff::Needle;
use crate::tui::layers::{Dialog, Prompt, help};
use crate::tui::paint::Styled;
use crate::tui::reaction::{Effect, Outcome, Reaction};
use crate::tui::tasks::{commenting, scope, sending};

impl Reader {
    /// Offers an action to the view in sight, and then to the reader. False if neither took it.
    pub(super) fn perform(&mut self, action: Action) -> bool {
        let outcome = match self.views[self.current].act(action, &mut self.cx) {
            Ok(Reaction::Pass) => self.act(action),
            outcome => outcome,
        };
        let is_taken = self.react(outcome);
        let may_finish =
            matches!(action, Action::Advance | Action::ToggleMark | Action::Resolve | Action::Send);
        if may_finish
            && self.cx.caller.waits
            && self.layers.is_empty()
            && self.cx.session.is_settled()
        {
            let outcome = self.quit();
            self.react(outcome);
        }
        is_taken
    }

    fn act(&mut self, action: Action) -> Outcome {
        let (cx, tabs) = (&mut self.cx, self.views.len());
        match action {
            Action::CommentReview => return Ok(commenting::begin(Spot::Review, cx)),
            Action::Send => {
                return sending::send(self.views.iter().flat_map(|it| it.unmet(cx)).collect(), cx);
            }
            Action::Ask => {
                let subject = self.views[self.current].describe(cx);
                let line = Session::question(subject.as_deref().unwrap_or("this change"));
                return sending::ask(line, "Add your question", cx);
            }
            Action::Search => return Ok(Reaction::open(Prompt::new("Search", search))),
            Action::GoToLine => {
                return Ok(Reaction::open(Prompt::new("Line", |typed, _| help::go_to_line(typed))));
            }
            Action::Scope => return Ok(Reaction::open(scope::picker(cx))),
            Action::HiddenPaths => return Ok(Reaction::open(scope::hidden_paths(cx))),
            Action::Palette => return Ok(Reaction::open(help::palette(cx))),
            Action::Help => return Ok(Reaction::open(help::help(cx.screen, cx))),
            Action::Undo => return self.undo(),
            Action::Quit => return self.quit(),
            Action::Jump | Action::Filter | Action::Files if self.current != CHANGES => {
                self.current = CHANGES;
                return Ok(Effect::Act(action).into());
            }
            Action::SideBySide => cx.choices.side_by_side ^= true,
            Action::AllChanges => cx.choices.all_changes ^= true,
            Action::Zoom => cx.choices.zoomed ^= true,
            Action::Cancel => cx.choices.needle = None,
            Action::Back | Action::Forward => self.retrace(action == Action::Back),
            Action::Refresh => {
                self.refreshing = Some(cx.generation);
                self.refresh();
            }
            Action::Redraw => self.screen.forget_frame().context(|| "cannot redraw")?,
            Action::Suspend => self.screen.suspend().context(|| "cannot suspend")?,
            Action::NextView => self.current = (self.current + 1) % tabs,
            Action::PreviousView => self.current = (self.current + tabs - 1) % tabs,
            _ => match SHOW_VIEW.iter().position(|show| *show == action) {
                Some(tab) if tab < tabs => self.current = tab,
                Some(_) => {
                    return Err(Error::new("there is no brief")
                        .hint("give one with `klaub review --brief FILE`"));
                }
                None => return Ok(Reaction::Pass),
            },
        }
        Ok(Reaction::Handled)
    }

    pub(super) fn refresh(&mut self) {
        let updates = self.cx.session.refresh();
        self.publish(updates);
    }

    fn undo(&mut self) -> Outcome {
        let Some(undone) = self.cx.session.undo()? else {
            self.cx.say("There is nothing to undo.");
            return Ok(Reaction::Handled);
        };
        self.publish(vec![Update::Items]);
        self.cx.say(format!("Undone: {}.", undone.deed));
        if let Some(unit) = undone.unit {
            self.views[self.current].go_to(Subject::Unit(unit).into(), &mut self.cx);
        }
        Ok(Reaction::Handled)
    }

    /// Asks first if something could not be saved.
    fn quit(&mut self) -> Outcome {
        let Context { session, drafts, theme, .. } = &mut self.cx;
        let Err(error) = session.close().and_then(|()| drafts.store(session)) else {
            return Ok(Effect::Quit.into());
        };
        let mut lines = vec![Styled::new(error.to_string(), theme.danger)];
        lines.extend(
            drafts
                .iter()
                .flat_map(|draft| draft.text.lines())
                .map(|it| Styled::new(it, theme.text)),
        );
        let dialog = Dialog::new("Not everything could be saved", lines);
        Ok(Reaction::open(dialog.on('y', "quit all the same", |_| Ok(Effect::Quit.into()))))
    }

    /// Reopens what was being typed when the last reader ended, beside its code.
    pub(super) fn restore_draft(&mut self) {
        let Some(draft) = self.cx.drafts.iter().last().cloned() else { return };
        if let Anchor::Code(code) = &draft.anchor {
            let line = Some((code.side, code.lines.last));
            let location =
                Location { subject: Subject::Place(code.path.clone(), code.lines.last), line };
            self.views[CHANGES].go_to(location, &mut self.cx);
        }
        let composer = commenting::resume(draft.begun, &mut self.cx);
        self.react(Ok(composer));
        self.cx.say("This draft was left unsaved.");
    }
}

fn search(typed: &str, cx: &mut Context) -> Outcome {
    cx.choices.needle = Needle::new(typed);
    Ok(if cx.choices.needle.is_some() { Effect::Search.into() } else { Reaction::Handled })
}
