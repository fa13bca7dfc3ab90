//! The Comments view: every comment with its replies, and its code as it was then and is now.

mod entry;

use crossterm::event::MouseEvent;
use ratatui::layout::Rect;

use self::entry::{Entry, entries};
use super::View;
use crate::app::session::Update;
use crate::review::record::Author;
use crate::tui::actions::Action;
use crate::tui::code::notes::NoteKey;
use crate::tui::context::Context;
use crate::tui::diff::{DiffPane, is_same};
use crate::tui::paint::{Canvas, Styled, split_top};
use crate::tui::reaction::{Effect, Outcome, Reaction};
use crate::tui::tasks::commenting;
use crate::tui::widgets::{Hint, List, Panes};

#[derive(Default)]
pub struct Comments {
    list: List,
    /// Follows the comment under the cursor when others come and go.
    selected: Option<NoteKey>,
    pane: Option<DiffPane<NoteKey>>,
    area: Rect,
    panes: Panes,
    /// How many replies and notes of the agent's the user knows of.
    heard: usize,
}

fn agents_messages(cx: &Context) -> usize {
    let comments = cx.session.review().comments.iter();
    comments.map(|it| it.replies.len() + usize::from(it.author == Author::Agent)).sum()
}

impl Comments {
    pub fn new(cx: &Context) -> Self {
        Self { heard: agents_messages(cx), ..Self::default() }
    }

    fn entry<'a>(&self, cx: &'a Context) -> Option<Entry<'a>> {
        entries(cx).get(self.list.cursor()).copied()
    }

    fn arrange_code(&mut self, area: Rect, cx: &mut Context) -> Option<()> {
        let entry = self.entry(cx)?;
        let (key, comparison) = (entry.key(), entry.comparison());
        let note = entry.note(&comparison, &cx.theme);
        let is_current = self.selected.replace(key.clone()) == Some(key);
        self.pane.take_if(|pane| !is_current || !is_same(&pane.diff().comparison, &comparison));
        if self.pane.is_none() {
            let mut pane = DiffPane::new(cx.workshop.diff(&comparison)?, vec![note.clone()], None);
            if !note.after.is_some_and(|line| pane.go_to(line)) {
                pane.act(Action::Top);
            }
            self.pane = Some(pane);
        }
        let pane = self.pane.as_mut()?;
        pane.set_notes(vec![note]);
        pane.arrange(area, &mut cx.dressing(None));
        Some(())
    }
}

impl View for Comments {
    fn title(&self) -> &'static str {
        "Comments"
    }

    fn count(&self, cx: &Context) -> Option<usize> {
        let open = cx.session.threads().iter().filter(|thread| !thread.comment.resolved);
        Some(open.count() + cx.drafts.iter().count()).filter(|count| *count > 0)
    }

    fn update(&mut self, update: &Update, cx: &mut Context) {
        let messages = agents_messages(cx);
        if std::mem::replace(&mut self.heard, messages) < messages && *update == Update::Threads {
            cx.say(format!(
                "The agent has written. {} shows it.",
                cx.keymap.label(Action::ShowComments)
            ));
        }
    }

    fn arrange(&mut self, area: Rect, cx: &mut Context) {
        let entries = entries(cx);
        self.list.set_length(entries.len());
        if self.entry(cx).map(Entry::key) != self.selected {
            let moved = entries.iter().position(|entry| Some(entry.key()) == self.selected);
            moved.inspect(|at| self.list.select(*at));
        }
        (self.area, self.panes) = (area, Panes::new(area, entries.len(), cx.choices.zoomed));
        self.list.arrange(self.panes.list, entries.len(), self.panes.entry_height());
        self.arrange_code(split_top(self.panes.detail, 2).1, cx);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        let (theme, entries) = (&cx.theme, entries(cx));
        let Some(entry) = entries.get(self.list.cursor()) else {
            let [line, review] =
                [Action::Comment, Action::CommentReview].map(|action| cx.keymap.label(action));
            let advice = format!(
                "In Changes, {line} comments on a line. {review} comments on the whole review."
            );
            return canvas.notice(
                self.area,
                &[Styled::new("No comments yet.", theme.text), Styled::new(advice, theme.muted)],
            );
        };
        self.list.draw(canvas, theme, |at, width| {
            entries[at].lines(self.list.entry_height(), width, cx)
        });
        self.panes.draw(canvas, theme);
        let title = split_top(self.panes.detail, 2).0;
        canvas.fill(title, theme.bar);
        canvas.lines(title, &entry.title(title.width.into(), cx));
        self.pane.iter().for_each(|pane| pane.draw(canvas));
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Outcome {
        let Some(entry) = self.entry(cx) else { return Ok(Reaction::Pass) };
        let (key, location) = (entry.key(), entry.location(cx));
        match (action, location) {
            (Action::PageDown | Action::PageUp, _) => {
                Ok(self.pane.as_mut().is_some_and(|it| it.act(action)).into())
            }
            (Action::Open | Action::WholeFile, Some(location)) => Ok(Effect::GoTo(location).into()),
            (Action::Comment, _) => commenting::act_on(Action::Open, &key, cx),
            (Action::Open | Action::Delete | Action::Resolve, _) => {
                commenting::act_on(action, &key, cx)
            }
            _ => {
                self.selected = None;
                let step = if action == Action::Advance { Action::Down } else { action };
                Ok(self.list.act(step).into())
            }
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, _cx: &mut Context) -> Outcome {
        if self.list.mouse(mouse) {
            self.selected = None;
        }
        Ok(self.pane.as_mut().is_some_and(|pane| pane.mouse(mouse)).into())
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let Some(entry) = self.entry(cx) else {
            return vec![Hint::action(Action::CommentReview, "comment on the review")];
        };
        let has_code = matches!(entry, Entry::Thread(thread) if thread.place.path.is_some());
        let edit = if has_code { Action::Comment } else { Action::Open };
        let mut hints = commenting::hints(&entry.key(), edit, cx);
        if has_code {
            hints.insert(1, Hint::action(Action::Open, "go to the code"));
        }
        if self.pane.as_ref().is_some_and(DiffPane::continues) {
            hints.push(Hint::action(Action::PageDown, "more"));
        }
        hints.push(Hint::action(Action::Ask, "ask agent"));
        hints
    }

    fn describe(&self, cx: &Context) -> Option<String> {
        let entry = self.entry(cx)?;
        Some(match entry.key() {
            NoteKey::Comment(id) => format!("comment {id} on {}", entry.whereabouts()),
            _ => entry.whereabouts(),
        })
    }
}
