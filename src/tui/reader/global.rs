//! The actions that mean the same in every view.

use super::Reader;
use super::tabs::Tab;
use crate::app::Session;
use crate::app::session::{Spot, Update};
use crate::domain::error::{Context as _, Error};
use crate::review::record::Anchor;
use crate::tui::actions::Action;
use crate::tui::code::{Location, Subject};
use crate::tui::context::Context;
use crate::tui::diff::{Line, Needle};
use crate::tui::direction::Direction;
use crate::tui::layers::{Dialog, Prompt};
use crate::tui::paint::Styled;
use crate::tui::reaction::{Effect, Outcome, Reaction};
use crate::tui::tasks::asking::Question;
use crate::tui::tasks::{commenting, help, palette, scope, sending};

impl Reader {
    /// Offers an action to the view in sight, and then to the reader. False if neither took it.
    pub(super) fn perform(&mut self, action: Action) -> bool {
        let outcome = match self.tabs.view_mut().act(action, &mut self.cx) {
            Ok(Reaction::Pass) => self.act(action),
            outcome => outcome,
        };
        let is_taken = self.react(outcome);
        if self.ends_wait(action) {
            let reaction = self.quit();
            self.react(Ok(reaction));
        }
        is_taken
    }

    /// Whether the action has finished a review that its caller is waiting for.
    fn ends_wait(&self, action: Action) -> bool {
        matches!(action, Action::Advance | Action::ToggleMark | Action::Resolve | Action::Send)
            && self.cx.caller.waits
            && self.layers.is_empty()
            && self.cx.session.is_settled()
    }

    fn act(&mut self, action: Action) -> Outcome {
        let cx = &mut self.cx;
        Ok(match action {
            Action::CommentReview => commenting::begin(Spot::Review, cx),
            Action::Send => {
                sending::send(self.tabs.all().flat_map(|view| view.unmet(cx)).collect(), cx)?
            }
            Action::Ask => {
                let subject = self.tabs.view().describe(cx);
                let line = Session::question(subject.as_deref().unwrap_or("this change"));
                Question { line, next_step: "Add your question" }.ask(cx)
            }
            Action::Search => Reaction::open(Prompt::new("Search", search).previewed_by(highlight)),
            Action::GoToLine => Reaction::open(Prompt::new("Line", palette::go_to_line)),
            Action::Scope => Reaction::open(scope::picker(cx)),
            Action::HiddenPaths => Reaction::open(scope::hidden_paths(cx)),
            Action::Palette => Reaction::open(palette::picker(cx)),
            Action::Help => Reaction::open(help::dialog(cx)),
            Action::Undo => self.undo()?,
            Action::Quit => self.quit(),
            Action::Jump | Action::Filter | Action::Files if self.tabs.current != Tab::CHANGES => {
                self.tabs.current = Tab::CHANGES;
                Effect::Act(action).into()
            }
            _ => self.act_in_place(action)?,
        })
    }

    /// The actions that open nothing.
    fn act_in_place(&mut self, action: Action) -> Outcome {
        let (cx, tabs) = (&mut self.cx, &mut self.tabs);
        match action {
            Action::SideBySide => cx.choices.side_by_side = !cx.choices.side_by_side,
            Action::AllChanges => cx.choices.all_changes = !cx.choices.all_changes,
            Action::Zoom => cx.choices.list_is_hidden = !cx.choices.list_is_hidden,
            Action::Cancel => cx.choices.needle = None,
            Action::Resolve => {
                let key = cx.key(Action::ShowComments);
                cx.say(format!("No open comment is in view. {key} lists them all."));
            }
            Action::Back => self.retrace(Direction::Backward),
            Action::Forward => self.retrace(Direction::Forward),
            Action::Refresh => {
                self.refresh_asked_in = Some(cx.catalogue.generation);
                self.refresh();
            }
            Action::Redraw => self.screen.forget_frame().context(|| "cannot redraw")?,
            Action::Suspend => self.screen.suspend().context(|| "cannot suspend")?,
            Action::NextView => tabs.enter(tabs.neighbour(Direction::Forward), cx),
            Action::PreviousView => tabs.enter(tabs.neighbour(Direction::Backward), cx),
            Action::RunLinkedTests | Action::RunAllTests => {
                tabs.shown_by(Action::ShowTests).into_iter().for_each(|tab| tabs.enter(tab, cx));
                cx.say(format!("Tests are run from this view. {} runs them.", cx.key(action)));
            }
            _ => match tabs.shown_by(action) {
                Some(tab) => tabs.enter(tab, cx),
                None if action == Action::ShowBrief => {
                    let advice = "give one with `klaub review --brief FILE`";
                    return Err(Error::new("there is no brief").hint(advice));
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
        if undone.replaced_items {
            self.publish(vec![Update::Items]);
        }
        self.cx.say(format!("Undone: {}.", undone.deed));
        if let Some(unit) = undone.unit {
            self.tabs.view_mut().go_to(Subject::Unit(unit).into(), &mut self.cx);
        }
        Ok(Reaction::Handled)
    }

    /// Asks first if something could not be saved.
    fn quit(&mut self) -> Reaction {
        let Context { session, drafts, theme, .. } = &mut self.cx;
        let Err(error) = session.close().and_then(|()| drafts.store(session)) else {
            return Effect::Quit.into();
        };
        let mut lines = vec![Styled::new(error.to_string(), theme.danger)];
        lines.extend(
            drafts
                .iter()
                .flat_map(|draft| draft.text.lines())
                .map(|it| Styled::new(it, theme.text)),
        );
        let dialog = Dialog::new("Not everything could be saved", lines);
        Reaction::open(dialog.on('y', "quit all the same", |_| Ok(Effect::Quit.into())))
    }

    /// Reopens what was being typed when the last reader ended, beside its code.
    pub(super) fn restore_draft(&mut self) {
        let Some(draft) = self.cx.drafts.iter().last().cloned() else { return };
        if let Anchor::Code(code) = &draft.anchor {
            let line = Some(Line { side: code.side, number: code.lines.last });
            let location =
                Location { subject: Subject::Place(code.path.clone(), code.lines.last), line };
            self.tabs.view_mut().go_to(location, &mut self.cx);
        }
        let composer = commenting::resume(draft.begun, &mut self.cx);
        self.react(Ok(composer));
        self.cx.say("This draft was left unsaved.");
    }
}

fn highlight(typed: &str, cx: &mut Context) {
    cx.choices.needle = Needle::new(typed);
}

fn search(typed: &str, cx: &mut Context) -> Outcome {
    highlight(typed, cx);
    Ok(if cx.choices.needle.is_some() { Effect::Search.into() } else { Reaction::Handled })
}
