//! A pane that shows code of the review under its title, with its findings and comments, and
//! answers every key that is about code. Any view can hold one.

mod acting;
pub mod naming;
pub mod notes;
mod subject;
mod title;

use ratatui::layout::Rect;

use self::notes::NoteKey;
use self::subject::{Extent, Resolved};
pub use self::subject::{Location, Subject, comparison_of};
use super::context::Context;
use super::diff::{DiffPane, Line, excerpt, is_same};
use super::direction::Direction;
use super::paint::{Canvas, Styled, split_top};
use crate::domain::path::RepoPath;
use crate::review::standing::Item;

/// A lower pane has one row for its title.
const TWO_TITLE_ROWS_FROM: u16 = 6;

#[derive(Default)]
pub struct CodePane {
    subject: Option<Subject>,
    extent: Extent,
    /// None if the subject is no longer there.
    resolved: Option<Resolved>,
    resolved_for: Option<Basis>,
    /// None while a large diff is being made.
    pane: Option<DiffPane<NoteKey>>,
    landing: Option<Landing>,
    area: Rect,
    title: Vec<Styled>,
}

/// What, besides the subject and the extent, decides which code is shown.
#[derive(Clone, Copy, PartialEq)]
struct Basis {
    generation: u64,
    all_changes: bool,
}

/// Where the cursor goes once the diff is ready.
#[derive(Clone, Copy)]
enum Landing {
    Line(Line),
    FirstMatch(Direction),
}

impl CodePane {
    /// Showing the same subject again keeps the cursor, so this can be called for every frame.
    pub fn show(&mut self, subject: Option<Subject>, cx: &mut Context) {
        if subject != self.subject {
            let landing = match subject {
                Some(Subject::Place(_, line)) => Some(Landing::Line(Line::in_new(line))),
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
        Some((pane.diff().excerpt(line.side)?.path.clone(), line))
    }

    /// The unit that is shown, if it is one.
    pub fn item<'a>(&self, cx: &'a Context) -> Option<&'a Item> {
        self.resolved.as_ref()?.item(cx)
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
        let excerpt = self.resolved.as_ref().and_then(|it| excerpt(&it.comparison, line.side));
        let Some(excerpt) = excerpt else { return };
        let number = line.number.min(excerpt.source.line_count()).max(1);
        if !excerpt.contains(number) && self.extent == Extent::Subject {
            self.toggle_whole_file();
        }
        self.landing = Some(Landing::Line(Line { number, ..line }));
        self.catch_up(cx);
    }

    /// Steps to the nearest match of the search. False if there is none that way.
    pub fn find_next(&mut self, direction: Direction, cx: &Context) -> bool {
        match (&mut self.pane, &cx.choices.needle) {
            (Some(pane), Some(needle)) => pane.find_next(needle, direction),
            _ => false,
        }
    }

    /// Goes to the match that a search in this direction meets first.
    pub fn find_first(&mut self, direction: Direction, cx: &mut Context) {
        self.landing = Some(Landing::FirstMatch(direction));
        self.catch_up(cx);
    }

    /// Whether every change of the subject has been on screen.
    pub fn is_read(&self) -> bool {
        match self.extent {
            Extent::Subject => self.pane.as_ref().is_some_and(DiffPane::is_read),
            Extent::WholeFile { was_read } => was_read,
        }
    }

    /// Brings the next unseen change into view. False once all of them have been on screen.
    pub fn read_on(&mut self) -> bool {
        match self.extent {
            Extent::Subject => {
                self.resolved.is_some() && self.pane.as_mut().is_none_or(DiffPane::read_on)
            }
            Extent::WholeFile { was_read: true } => false,
            Extent::WholeFile { was_read: false } => {
                self.toggle_whole_file();
                true
            }
        }
    }

    /// The comments, drafts and findings that are on screen, the nearest to the cursor first.
    pub fn notes_in_view(&self) -> impl Iterator<Item = &NoteKey> {
        self.pane.iter().flat_map(DiffPane::notes_in_view)
    }

    fn toggle_whole_file(&mut self) {
        self.extent = match self.extent {
            Extent::Subject => Extent::WholeFile { was_read: self.is_read() },
            Extent::WholeFile { .. } => Extent::Subject,
        };
        self.resolved_for = None;
        self.landing = self.pane.take().and_then(|pane| pane.line()).map(Landing::Line);
    }

    fn catch_up(&mut self, cx: &mut Context) {
        let basis =
            Basis { generation: cx.catalogue.generation, all_changes: cx.choices.all_changes };
        if self.resolved_for.replace(basis) != Some(basis) {
            self.resolve(cx);
        }
        let Some(resolved) = &self.resolved else { return };
        let notes = notes::gather(resolved, cx);
        if let Some(pane) = &mut self.pane {
            pane.set_notes(notes);
        } else if let Some(diff) = cx.diffs.get(&resolved.comparison) {
            let pane = self.pane.insert(DiffPane::new(diff, notes, resolved.declaration));
            if self.extent != Extent::Subject {
                pane.unfold_all();
            }
        }
        let Some(pane) = &mut self.pane else { return };
        match (self.landing.take(), &cx.choices.needle) {
            (Some(Landing::Line(line)), _) => pane.go_to(line),
            (Some(Landing::FirstMatch(direction)), Some(needle)) => {
                pane.find_first(needle, direction)
            }
            _ => false,
        };
    }

    /// Follows the session: a diff that is the same stays as it is, and a new one keeps the place.
    fn resolve(&mut self, cx: &Context) {
        self.resolved = self.subject.as_ref().and_then(|it| it.resolve(self.extent, cx));
        let wanted = self.resolved.as_ref().map(|it| &it.comparison);
        let is_wanted =
            |pane: &DiffPane<_>| wanted.is_some_and(|it| is_same(it, &pane.diff().comparison));
        if let Some(outdated) = self.pane.take_if(|pane| !is_wanted(pane)) {
            let kept = wanted.and_then(|wanted| outdated.line_in(wanted));
            self.landing = self.landing.or(kept.map(Landing::Line));
            if let Extent::WholeFile { was_read } = &mut self.extent {
                *was_read = false;
            }
        }
    }

    pub fn arrange(&mut self, area: Rect, cx: &mut Context) {
        self.area = area;
        self.catch_up(cx);
        let (_, body) = self.parts();
        let Some(resolved) = &self.resolved else { return };
        if let Some(pane) = &mut self.pane {
            pane.arrange(body, &mut cx.styling(Some(&resolved.path)));
        }
        let continues = self.pane.as_ref().is_some_and(DiffPane::continues);
        let modes = [
            (self.extent != Extent::Subject).then_some("whole file"),
            continues.then_some("↓ more"),
        ];
        self.title = title::lines(resolved, modes.into_iter().flatten(), area.width.into(), cx);
    }

    /// The title, and the rest.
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
