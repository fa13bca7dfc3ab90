//! The Comments view: every comment with its replies, and its code as it was then and is now.

mod entry;

use crossterm::event::MouseEvent;
use ratatui::layout::Rect;

use self::entry::{Entry, entries};
use super::{View, news};
use crate::app::session::Update;
use crate::tui::actions::Action;
use crate::tui::code::Location;
use crate::tui::code::notes::NoteKey;
use crate::tui::context::Context;
use crate::tui::diff::{DiffPane, is_same};
use crate::tui::paint::{Canvas, Styled, split_top};
use crate::tui::reaction::{Effect, Outcome, Reaction};
use crate::tui::tasks::commenting;
use crate::tui::widgets::{Hint, List, Needs, Panes};

const TITLE_ROWS: u16 = 2;

#[derive(Default)]
pub struct CommentsView {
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
    cx.session.review().comments.iter().map(news::messages_in).sum()
}

impl CommentsView {
    pub fn new(cx: &Context) -> Self {
        Self { heard: agents_messages(cx), ..Self::default() }
    }

    fn entry<'a>(&self, cx: &'a Context) -> Option<Entry<'a>> {
        entries(cx).get(self.list.cursor()).copied()
    }

    /// Moves to the nearest comment that the agent has written in, from the cursor on and round the
    /// end of the list, or else to the nearest open one.
    fn go_to_due(&mut self, cx: &Context) {
        let (entries, here) = (entries(cx), self.list.cursor());
        let onwards = || (here..entries.len()).chain(0..here.min(entries.len()));
        let has_news =
            |at: &usize| entries[*at].thread().is_some_and(|it| news::has_news(&it.comment, cx));
        let is_open = |at: &usize| !entries[*at].is_resolved();
        if let Some(at) = onwards().find(has_news).or_else(|| onwards().find(is_open)) {
            self.list.select(at);
            self.selected = None;
        }
    }

    /// Keeps the cursor on its comment when others come and go.
    fn follow_selected(&mut self, cx: &Context) {
        let entries = entries(cx);
        self.list.set_length(entries.len());
        let moved = entries.iter().position(|entry| Some(entry.key()) == self.selected);
        if let Some(at) = moved.filter(|at| *at != self.list.cursor()) {
            self.list.select(at);
        }
    }

    fn arrange_code(&mut self, area: Rect, cx: &mut Context) {
        let Some(entry) = self.entry(cx) else { return };
        let (key, comparison) = (entry.key(), entry.comparison());
        let note = entry.note(&comparison, &cx.theme);
        let is_current = self.selected.replace(key.clone()) == Some(key);
        self.pane.take_if(|pane| !is_current || !is_same(&pane.diff().comparison, &comparison));
        if self.pane.is_none()
            && let Some(diff) = cx.diffs.get(&comparison)
        {
            let pane = self.pane.insert(DiffPane::new(diff, vec![note.clone()], None));
            if !note.after.is_some_and(|line| pane.go_to(line)) {
                pane.act(Action::Top);
            }
        }
        if let Some(pane) = &mut self.pane {
            pane.set_notes(vec![note]);
            pane.arrange(area, &mut cx.styling(None));
        }
    }

    fn resolve(&mut self, key: &NoteKey, cx: &mut Context) -> Outcome {
        let reaction = commenting::act_on(Action::Resolve, key, cx)?;
        if self.entry(cx).is_some_and(Entry::is_resolved) {
            self.go_to_due(cx);
        }
        Ok(reaction)
    }
}

impl View for CommentsView {
    fn shown_by(&self) -> Action {
        Action::ShowComments
    }

    fn count(&self, cx: &Context) -> usize {
        let open = cx.session.threads().iter().filter(|thread| !thread.comment.resolved);
        open.count() + cx.drafts.iter().count()
    }

    fn enter(&mut self, cx: &Context) {
        self.follow_selected(cx);
        self.go_to_due(cx);
    }

    fn update(&mut self, update: &Update, cx: &mut Context) {
        let messages = agents_messages(cx);
        if std::mem::replace(&mut self.heard, messages) < messages && *update == Update::Threads {
            cx.say(format!("The agent has written. {} shows it.", cx.key(Action::ShowComments)));
        }
    }

    fn arrange(&mut self, area: Rect, cx: &mut Context) {
        self.follow_selected(cx);
        let entries = entries(cx).len();
        self.area = area;
        self.panes = Panes::new(
            area,
            Needs { entries, no_list: cx.choices.list_is_hidden, ..Needs::default() },
        );
        self.list.arrange(self.panes.list, entries, |_| self.panes.entry_height());
        let (_, code) = split_top(self.panes.detail, TITLE_ROWS);
        self.arrange_code(code, cx);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        let (theme, entries) = (&cx.theme, entries(cx));
        let Some(entry) = entries.get(self.list.cursor()) else {
            let [line, review] =
                [Action::Comment, Action::CommentReview].map(|action| cx.key(action));
            let advice = format!(
                "In Changes, {line} comments on a line. {review} comments on the whole review."
            );
            return canvas.notice(
                self.area,
                &[Styled::new("No comments yet.", theme.text), Styled::new(advice, theme.muted)],
            );
        };
        self.list.draw(canvas, theme, |at, width| {
            entries[at].lines(self.panes.entry_height(), width, cx)
        });
        self.panes.draw(canvas, theme);
        let (title, _) = split_top(self.panes.detail, TITLE_ROWS);
        canvas.fill(title, theme.bar);
        canvas.lines(title, &entry.title(title.width.into(), cx));
        if let Some(pane) = &self.pane {
            pane.draw(canvas);
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Outcome {
        let Some(entry) = self.entry(cx) else { return Ok(Reaction::Pass) };
        let (key, location) =
            (entry.key(), entry.thread().and_then(|it| Location::of_thread(it, cx)));
        match (action, location) {
            (Action::PageDown | Action::PageUp, _) => {
                Ok(Reaction::handled_if(self.pane.as_mut().is_some_and(|it| it.act(action))))
            }
            (Action::Open | Action::WholeFile, Some(location)) => Ok(Effect::GoTo(location).into()),
            (Action::Comment, _) => commenting::act_on(Action::Open, &key, cx),
            (Action::Resolve, _) => self.resolve(&key, cx),
            (Action::Open | Action::Delete, _) => commenting::act_on(action, &key, cx),
            _ => {
                self.selected = None;
                let step = if action == Action::Advance { Action::Down } else { action };
                Ok(Reaction::handled_if(self.list.act(step)))
            }
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, _cx: &mut Context) -> Outcome {
        if self.list.mouse(mouse) {
            self.selected = None;
        }
        Ok(Reaction::handled_if(self.pane.as_mut().is_some_and(|pane| pane.mouse(mouse))))
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let Some(entry) = self.entry(cx) else {
            return vec![Hint::action(Action::CommentReview, "comment on the review")];
        };
        let has_code = entry.thread().is_some_and(|thread| thread.place.path.is_some());
        let edit = if has_code { Action::Comment } else { Action::Open };
        let mut hints = Vec::from_iter(commenting::resolve_hint(&entry.key(), cx));
        hints.extend(has_code.then(|| Hint::action(Action::Open, "go to the code")));
        hints.extend(commenting::hints(&entry.key(), edit, cx));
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
