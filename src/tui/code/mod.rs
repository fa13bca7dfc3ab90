//! A pane that shows code of the review under its title, with its findings and comments, and
//! answers every key that is about code. Any view can hold one.

mod acting;
pub mod notes;
mod subject;
pub mod title;

use ratatui::layout::Rect;

use self::notes::NoteKey;
use self::subject::Resolved;
pub use self::subject::{Location, Subject, comparison_of};
use super::context::Context;
use super::diff::{DiffPane, Line, excerpt, is_same};
use super::paint::{Canvas, Styled, split_top};
use crate::domain::path::RepoPath;
use crate::domain::unit::Side;
use crate::review::standing::Item;

/// A lower pane has one row for its title.
const TWO_TITLE_ROWS_FROM: u16 = 6;

#[derive(Default)]
pub struct CodePane {
    subject: Option<Subject>,
    whole_file: bool,
    /// The subject's own changes had all been seen when it was widened to the whole file.
    was_read: bool,
    /// None if the subject is no longer there.
    resolved: Option<Resolved>,
    /// The generation of the items, and the choice of all changes, that it was resolved for.
    resolved_for: Option<(u64, bool)>,
    /// None while a large diff is being made.
    pane: Option<DiffPane<NoteKey>>,
    landing: Option<Landing>,
    area: Rect,
    title: Vec<Styled>,
}

/// Where the cursor goes once the diff is ready.
#[derive(Clone, Copy)]
enum Landing {
    Line(Line),
    Match { forward: bool },
}

impl CodePane {
    /// Showing the same subject again keeps the cursor, so this can be called for every frame.
    pub fn show(&mut self, subject: Option<Subject>, cx: &mut Context) {
        if subject != self.subject {
            let landing = match subject {
                Some(Subject::Place(_, line)) => Some(Landing::Line((Side::New, line))),
                _ => None,
            };
            *self = Self { subject, landing, area: self.area, ..Self::default() };
        }
        self.catch_up(cx);
    }

    /// The file and line under the cursor.
    pub fn place(&self) -> Option<(RepoPath, Line)> {
        let pane = self.pane.as_ref()?;
        let line = pane.line()?;
        Some((pane.diff().excerpt(line.0)?.path.clone(), line))
    }

    /// The unit that is shown, if it is one.
    pub fn item<'a>(&self, cx: &'a Context) -> Option<&'a Item> {
        cx.session.items().get(self.resolved.as_ref()?.item?)
    }

    pub fn location(&self) -> Option<Location> {
        let line = match self.landing {
            Some(Landing::Line(line)) => Some(line),
            _ => self.pane.as_ref().and_then(DiffPane::line),
        };
        Some(Location { subject: self.subject.clone()?, line })
    }

    /// Widens to the whole file if that is the only way to show the line.
    pub fn go_to(&mut self, line: Line, cx: &mut Context) {
        let excerpt = self.resolved.as_ref().and_then(|it| excerpt(&it.comparison, line.0));
        let Some(excerpt) = excerpt else { return };
        let line = (line.0, line.1.min(excerpt.source.line_count()).max(1));
        if !excerpt.contains(line.1) {
            self.set_whole_file(true);
        }
        self.landing = Some(Landing::Line(line));
        self.catch_up(cx);
    }

    /// Steps to a match of the search after, or before, the cursor. False if there is none.
    pub fn find_next(&mut self, forward: bool, cx: &Context) -> bool {
        let both = self.pane.as_mut().zip(cx.choices.needle.as_ref());
        both.is_some_and(|(pane, needle)| pane.find(needle, forward, true))
    }

    /// Goes to the first, or last, match of the search.
    pub fn find_first(&mut self, forward: bool, cx: &mut Context) {
        self.landing = Some(Landing::Match { forward });
        self.catch_up(cx);
    }

    /// Whether every change of the subject has been on screen.
    pub fn is_read(&self) -> bool {
        if self.whole_file {
            self.was_read
        } else {
            self.pane.as_ref().is_some_and(DiffPane::is_read)
        }
    }

    /// Brings the next unseen change into view. False once all of them have been on screen.
    pub fn read_on(&mut self) -> bool {
        match (self.whole_file, self.was_read) {
            (true, true) => false,
            (true, false) => {
                self.set_whole_file(false);
                true
            }
            (false, _) => {
                self.resolved.is_some() && self.pane.as_mut().is_none_or(DiffPane::read_on)
            }
        }
    }

    fn set_whole_file(&mut self, whole_file: bool) {
        self.was_read = self.is_read();
        (self.whole_file, self.resolved_for) = (whole_file, None);
        self.landing = self.pane.take().and_then(|pane| pane.line()).map(Landing::Line);
    }

    fn catch_up(&mut self, cx: &mut Context) {
        let now = Some((cx.generation, cx.choices.all_changes));
        if std::mem::replace(&mut self.resolved_for, now) != now {
            self.resolve(cx);
        }
        let Some(resolved) = &self.resolved else { return };
        let notes = notes::gather(resolved, cx);
        if let Some(pane) = &mut self.pane {
            pane.set_notes(notes);
        } else if let Some(diff) = cx.workshop.diff(&resolved.comparison) {
            let pane = self.pane.insert(DiffPane::new(diff, notes, resolved.declaration));
            if self.whole_file {
                pane.unfold_all();
            }
        }
        let Some(pane) = &mut self.pane else { return };
        match (self.landing.take(), &cx.choices.needle) {
            (Some(Landing::Line(line)), _) => pane.go_to(line),
            (Some(Landing::Match { forward }), Some(needle)) => pane.find(needle, forward, false),
            _ => false,
        };
    }

    /// Follows the session: a diff that is the same stays as it is, and a new one keeps the place.
    fn resolve(&mut self, cx: &Context) {
        self.resolved = self.subject.as_ref().and_then(|it| it.resolve(self.whole_file, cx));
        let wanted = self.resolved.as_ref().map(|it| &it.comparison);
        let is_wanted =
            |pane: &DiffPane<_>| wanted.is_some_and(|it| is_same(it, &pane.diff().comparison));
        if let Some(outdated) = self.pane.take_if(|pane| !is_wanted(pane)) {
            let kept = wanted.and_then(|wanted| outdated.line_in(wanted));
            (self.landing, self.was_read) = (self.landing.or(kept.map(Landing::Line)), false);
        }
    }

    pub fn arrange(&mut self, area: Rect, cx: &mut Context) {
        self.area = area;
        self.catch_up(cx);
        let body = self.parts().1;
        let Some(resolved) = &self.resolved else { return };
        if let Some(pane) = &mut self.pane {
            pane.arrange(body, &mut cx.dressing(Some(&resolved.path)));
        }
        let continues = self.pane.as_ref().is_some_and(DiffPane::continues);
        self.title = title::lines(resolved, self.whole_file, continues, area.width.into(), cx);
    }

    fn parts(&self) -> (Rect, Rect) {
        split_top(self.area, if self.area.height < TWO_TITLE_ROWS_FROM { 1 } else { 2 })
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        let (title, body) = self.parts();
        let notice = |text| [Styled::new(text, cx.theme.muted)];
        match (&self.resolved, &self.pane) {
            (None, _) if self.subject.is_none() => return,
            (None, _) => {
                return canvas.notice(body, &notice("This code is not in the reviewed tree."));
            }
            (_, None) => canvas.notice(body, &notice("Comparing…")),
            (_, Some(pane)) => pane.draw(canvas),
        }
        canvas.fill(title, cx.theme.bar);
        canvas.lines(title, &self.title);
    }

    /// Call this from [`super::views::View::shown`].
    pub fn shown(&mut self) {
        if let Some(pane) = &mut self.pane {
            pane.shown();
        }
    }
}
