//! The Comments view: every comment with its replies, and its code as it was then and is now.

use crossterm::event::MouseEvent;
use itertools::Itertools;
use ratatui::layout::Rect;

use super::View;
use crate::domain::diff::{Comparison, Excerpt};
use crate::domain::source::LineRange;
use crate::domain::unit::Side;
use crate::review::draft::Draft;
use crate::review::record::{Anchor, Author};
use crate::review::thread::{Fate, Place, Thread};
use crate::tui::actions::Action;
use crate::tui::code::notes::{self, NoteKey};
use crate::tui::code::{Location, Subject};
use crate::tui::context::Context;
use crate::tui::diff::{DiffPane, is_same};
use crate::tui::paint::{Canvas, Styled, split_top};
use crate::tui::reaction::{Effect, Outcome, Reaction};
use crate::tui::tasks::commenting;
use crate::tui::widgets::{Hint, List, Panes};

/// Lines shown around code that is as it was.
const CONTEXT: u32 = 3;

#[derive(Default)]
pub struct Comments {
    list: List,
    /// Follows the comment under the cursor when others come and go.
    selected: Option<NoteKey>,
    pane: Option<DiffPane<NoteKey>>,
    area: Rect,
    panes: Panes,
}

#[derive(Clone, Copy)]
enum Entry<'a> {
    Draft(&'a Draft),
    Thread(&'a Thread),
}

/// Drafts, then comments from the newest round to the first.
fn entries(cx: &Context) -> Vec<Entry<'_>> {
    let threads =
        cx.session.threads().iter().sorted_by_key(|it| std::cmp::Reverse(it.comment.round));
    cx.drafts.iter().map(Entry::Draft).chain(threads.map(Entry::Thread)).collect()
}

impl<'a> Entry<'a> {
    fn key(self) -> NoteKey {
        match self {
            Self::Draft(draft) => NoteKey::Draft(draft.begun),
            Self::Thread(thread) => NoteKey::Comment(thread.comment.id.clone()),
        }
    }

    fn anchor(self) -> &'a Anchor {
        match self {
            Self::Draft(draft) => &draft.anchor,
            Self::Thread(thread) => &thread.comment.anchor,
        }
    }

    /// Where it is now, if that is known, and else where it was written.
    fn whereabouts(self) -> String {
        let now =
            |thread: &Thread| Some(format!("{}:{}", thread.place.path.as_ref()?, thread.lines()?));
        match self {
            Self::Thread(thread) if thread.code().is_some_and(|code| code.side == Side::New) => {
                now(thread)
            }
            _ => None,
        }
        .unwrap_or_else(|| commenting::subject(self.anchor()))
    }

    fn location(self, cx: &Context) -> Option<Location> {
        let Self::Thread(thread) = self else { return None };
        let side = thread.code().map_or(Side::New, |code| code.side);
        let now = thread.place.now.as_ref().map(|now| (side, now));
        let Some((side, code)) =
            now.or(thread.place.replacement.as_ref().map(|it| (Side::New, it)))
        else {
            return Some(Subject::File(thread.place.path.clone()?).into());
        };
        Some(Location::of_line(&code.path, (side, code.ranges.first()?.last), cx))
    }

    fn comparison(self) -> Comparison {
        let comparison = match self {
            Self::Draft(draft) => {
                let Place { then, now, .. } = Place::as_written(&draft.anchor);
                return Comparison { old: then, new: now };
            }
            Self::Thread(thread) => thread.comparison(),
        };
        match (&comparison.old, &comparison.new) {
            (Some(then), Some(now)) if then.texts().eq(now.texts()) => {
                Comparison { old: Some(widened(now)), new: Some(widened(now)) }
            }
            _ => comparison,
        }
    }

    fn standing(self, cx: &Context) -> Styled {
        let theme = &cx.theme;
        let Self::Thread(thread) = self else { return Styled::new("not saved yet", theme.warning) };
        let (comment, fate) = (&thread.comment, thread.place.fate);
        let was_sent =
            comment.round < cx.session.review().round() || comment.author == Author::Agent;
        let fate = match fate {
            _ if comment.resolved => Styled::new("resolved", theme.good),
            Fate::Untouched if !was_sent => Styled::new("not sent yet", theme.muted),
            _ if thread.code().is_none() => Styled::new("open", theme.muted),
            Fate::Untouched => Styled::new(fate.words(), theme.warning),
            _ => Styled::new(fate.words(), theme.accent),
        };
        fate.with(if comment.replies.is_empty() { "" } else { " · agent replied" }, theme.agent)
    }

    fn lines(self, height: usize, width: usize, cx: &Context) -> Vec<Styled> {
        let theme = &cx.theme;
        let (label, tone, text) = match self {
            Self::Draft(draft) => ("draft".to_owned(), theme.warning, &draft.text),
            Self::Thread(Thread { comment, .. }) => match comment.author {
                Author::Agent => ("agent".to_owned(), theme.agent, &comment.text),
                Author::Reviewer => (comment.id.to_string(), theme.accent, &comment.text),
            },
        };
        let is_resolved = matches!(self, Self::Thread(thread) if thread.comment.resolved);
        let (tick, style) = if is_resolved { ("✓ ", theme.muted) } else { ("", theme.text) };
        let gist = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        let first =
            Styled::new(tick, theme.good).with(label, tone.bold()).with(format!(" {gist}"), style);
        let standing = self.standing(cx);
        if height == 1 {
            return vec![first.spread(&standing, width)];
        }
        let place = Styled::new(self.whereabouts(), theme.faint)
            .cut_start(width.saturating_sub(standing.width() + 5));
        vec![first, Styled::default().pad(3).then(&standing).spread(&place, width)]
    }

    fn title(self, width: usize, cx: &Context) -> [Styled; 2] {
        let theme = &cx.theme;
        let symbol =
            if let Self::Thread(thread) = self { thread.place.symbol.as_ref() } else { None };
        let place = Styled::new(self.whereabouts(), theme.strong)
            .with(symbol.map(|it| format!(" › {it}")).unwrap_or_default(), theme.text);
        let Comparison { old, new } = self.comparison();
        let legend = match self.anchor() {
            Anchor::Decision { title, choice, .. } => {
                Styled::new(format!(" · agent: {title}: {choice}"), theme.agent)
            }
            _ if is_same(&Comparison { old, new: None }, &Comparison { old: new, new: None }) => {
                Styled::default()
            }
            _ => Styled::new(" · ", theme.faint)
                .with("- then  ", theme.danger)
                .with("+ now", theme.good),
        };
        let lines = [place.cut_start(width.saturating_sub(2)), self.standing(cx).then(&legend)];
        lines.map(|line| Styled::new(" ", theme.text).then(&line).cut(width))
    }
}

fn widened(excerpt: &Excerpt) -> Excerpt {
    let widen = |lines: &LineRange| {
        LineRange::new(
            lines.first.saturating_sub(CONTEXT).max(1),
            (lines.last + CONTEXT).min(excerpt.source.line_count()),
        )
    };
    Excerpt { ranges: excerpt.ranges.iter().take(1).map(widen).collect(), ..excerpt.clone() }
}

impl Comments {
    fn entry<'a>(&self, cx: &'a Context) -> Option<Entry<'a>> {
        entries(cx).get(self.list.cursor()).copied()
    }

    fn arrange_code(&mut self, area: Rect, cx: &mut Context) -> Option<()> {
        let entry = self.entry(cx)?;
        let (key, comparison) = (entry.key(), entry.comparison());
        let lines = match entry {
            Entry::Thread(thread) => notes::locate(&thread.place, entry.anchor(), &comparison),
            Entry::Draft(_) => None,
        };
        let note = match entry {
            Entry::Thread(thread) => notes::comment(thread, lines, &cx.theme),
            Entry::Draft(draft) => notes::draft(draft, lines, &cx.theme),
        };
        let is_current = self.selected.replace(key.clone()) == Some(key);
        self.pane.take_if(|pane| !is_current || !is_same(&pane.diff().comparison, &comparison));
        if self.pane.is_none() {
            let pane = self.pane.insert(DiffPane::new(
                cx.workshop.diff(&comparison)?,
                vec![note.clone()],
                None,
            ));
            note.after.inspect(|line| _ = pane.go_to(*line));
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
                Ok(self
                    .list
                    .act(if action == Action::Advance { Action::Down } else { action })
                    .into())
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
        let mut hints = commenting::hints(&entry.key(), cx);
        if matches!(entry, Entry::Thread(thread) if thread.place.path.is_some()) {
            for hint in &mut hints {
                if let Hint::Action(action @ Action::Open, _) = hint {
                    *action = Action::Comment;
                }
            }
            hints.insert(1, Hint::action(Action::Open, "go to the code"));
        }
        hints.extend(
            self.pane
                .iter()
                .filter(|it| it.continues())
                .map(|_| Hint::action(Action::PageDown, "more")),
        );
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
