//! A comment or a draft as the Comments view lists it: where it is, and what became of its code.

use itertools::Itertools;

use crate::domain::diff::{Comparison, Excerpt};
use crate::domain::source::LineRange;
use crate::domain::unit::Side;
use crate::review::draft::Draft;
use crate::review::record::{Anchor, Author};
use crate::review::thread::{Fate, Placement, Thread};
use crate::tui::code::notes::{self, NoteKey};
use crate::tui::context::Context;
use crate::tui::diff::Note;
use crate::tui::paint::Styled;
use crate::tui::tasks::commenting;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Keep, caption};

/// Lines shown around code that is as it was.
const CONTEXT: u32 = 3;

#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Draft(&'a Draft),
    Thread(&'a Thread),
}

/// Drafts, then comments from the newest round to the first.
pub fn entries(cx: &Context) -> Vec<Entry<'_>> {
    let threads =
        cx.session.threads().iter().sorted_by_key(|it| std::cmp::Reverse(it.comment.round));
    cx.drafts.iter().map(Entry::Draft).chain(threads.map(Entry::Thread)).collect()
}

impl<'a> Entry<'a> {
    pub fn key(self) -> NoteKey {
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
    pub fn whereabouts(self) -> String {
        let now = || {
            let thread = self.thread()?;
            let is_on_new_code = thread.code()?.side == Side::New;
            let (path, lines) = (thread.place.path.as_ref()?, thread.lines()?);
            is_on_new_code.then(|| format!("{path}:{lines}"))
        };
        now().unwrap_or_else(|| commenting::subject(self.anchor()))
    }

    pub fn thread(self) -> Option<&'a Thread> {
        match self {
            Self::Draft(_) => None,
            Self::Thread(thread) => Some(thread),
        }
    }

    pub fn is_resolved(self) -> bool {
        self.thread().is_some_and(|thread| thread.comment.resolved)
    }

    /// Its code, then and now.
    pub fn comparison(self) -> Comparison {
        let Self::Thread(thread) = self else {
            let Placement { then, now, .. } = Placement::as_written(self.anchor());
            return Comparison { old: then, new: now };
        };
        let comparison = thread.comparison();
        let (Some(then), Some(now)) = (&comparison.old, &comparison.new) else { return comparison };
        let is_on_new_code = thread.code().is_some_and(|code| code.side == Side::New);
        let is_edited = matches!(thread.place.fate, Fate::Edited | Fate::EditedNearby);
        if is_on_new_code && is_edited && then.path == now.path {
            // The answer to a comment is seldom on its very lines.
            comparison.whole_files()
        } else if then.texts().eq(now.texts()) {
            Comparison { old: Some(widened(now)), new: Some(widened(now)) }
        } else {
            comparison
        }
    }

    /// The words of it, placed after its lines in `comparison`.
    pub fn note(self, comparison: &Comparison, theme: &Theme) -> Note<NoteKey> {
        match self {
            Self::Draft(draft) => notes::draft(draft, None, theme),
            Self::Thread(thread) => notes::comment(
                thread,
                notes::locate(&thread.place, self.anchor(), comparison),
                theme,
            ),
        }
    }

    fn standing(self, cx: &Context) -> Styled {
        let theme = &cx.theme;
        let Self::Thread(thread) = self else { return Styled::new("not saved yet", theme.warning) };
        let (comment, fate) = (&thread.comment, thread.place.fate);
        let was_sent = comment.round < cx.session.review().round();
        let fate = match fate {
            _ if comment.resolved => Styled::new("resolved", theme.good),
            Fate::Untouched if comment.author == Author::Agent => Styled::new("note", theme.muted),
            Fate::Untouched if !was_sent => Styled::new("not sent yet", theme.muted),
            _ if thread.code().is_none() => Styled::new("open", theme.muted),
            Fate::Untouched => Styled::new(fate.words(), theme.warning),
            _ => Styled::new(fate.words(), theme.accent),
        };
        fate.with(if comment.replies.is_empty() { "" } else { " · agent replied" }, theme.agent)
    }

    pub fn lines(self, height: usize, width: usize, cx: &Context) -> Vec<Styled> {
        let theme = &cx.theme;
        let (label, tone, text) = match self {
            Self::Draft(draft) => ("draft".to_owned(), theme.warning, &draft.text),
            Self::Thread(Thread { comment, .. }) => match comment.author {
                Author::Agent => ("agent".to_owned(), theme.agent, &comment.text),
                Author::Reviewer => (comment.id.to_string(), theme.accent, &comment.text),
            },
        };

        let (tick, style) =
            if self.is_resolved() { ("✓ ", theme.muted) } else { ("", theme.text) };
        let gist = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        let first =
            Styled::new(tick, theme.good).with(label, tone.bold()).with(format!(" {gist}"), style);
        let standing = self.standing(cx);
        if height == 1 {
            return vec![first.spread(&standing, width)];
        }
        let place = Styled::new(self.whereabouts(), theme.faint);
        vec![first, caption(standing.indented(3), place, Keep::Remark, width)]
    }

    pub fn title(self, width: usize, cx: &Context) -> [Styled; 2] {
        let theme = &cx.theme;
        let symbol = self.thread().and_then(|thread| thread.place.symbol.as_ref());
        let place = Styled::new(self.whereabouts(), theme.strong)
            .with(symbol.map(|it| format!(" › {it}")).unwrap_or_default(), theme.text);
        let Comparison { old, new } = self.comparison();
        let is_as_it_was = old == new;
        let legend = match self.anchor() {
            Anchor::Decision { title, choice, .. } => {
                Styled::new(format!(" · agent: {title}: {choice}"), theme.agent)
            }
            _ if is_as_it_was => Styled::default(),
            _ => Styled::new(" · ", theme.faint)
                .with("- then  ", theme.danger)
                .with("+ now", theme.good),
        };
        let lines = [place.cut_start(width.saturating_sub(2)), self.standing(cx).then(&legend)];
        lines.map(|line| line.indented(1).cut(width))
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
