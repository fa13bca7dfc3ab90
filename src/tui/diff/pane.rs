//! A diff with a cursor, a selection and a viewport, which knows what has been on screen.

use std::ops::Range;
use std::sync::Arc;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};
use rustc_hash::FxHashSet;

use super::code::Needle;
use super::layout::{Details, Dressing, Focus, Layout};
use super::rows::{self, Diff, Line, Note, Row};
use super::scroll::{Ruler, Spot};
use crate::domain::diff::Comparison;
use crate::domain::source::LineRange;
use crate::domain::unit::Side;
use crate::tui::actions::Action;
use crate::tui::paint::{Canvas, Styled};

/// Lines that are kept in view around the cursor.
const MARGIN: usize = 3;
const WHEEL_LINES: isize = 3;
/// A narrower pane has no room for two columns.
const PAIRED_FROM: u16 = 60;

/// How the viewport is to move when it is next arranged, which is when heights are known.
#[derive(Clone, Copy)]
enum Motion {
    Stay,
    FollowCursor,
    /// Show the cursor's hunk from its start, if the cursor is then still in view.
    Land,
    /// Move by this many lines, and take the cursor along.
    Scroll(isize),
    /// Put the cursor's row near the top, or read on in it if it is there already.
    ReadOn,
}

pub struct DiffPane<K> {
    diff: Arc<Diff>,
    notes: Vec<Note<K>>,
    unfolded: Vec<Range<usize>>,
    paired: bool,
    rows: Vec<Row>,
    details: Details,
    cursor: usize,
    side: Side,
    /// The row at the other end of the selection.
    anchor: Option<usize>,
    held: Option<Range<usize>>,
    top: Spot,
    motion: Motion,
    area: Rect,
    visible: Vec<Visible>,
    progress: Progress,
}

struct Visible {
    spot: Spot,
    ends_row: bool,
    text: Styled,
}

/// The changed lines that have been on screen.
#[derive(Default)]
struct Progress {
    begun: FxHashSet<Line>,
    seen: FxHashSet<Line>,
    /// Every changed row above this one is seen.
    up_to: usize,
}

impl<K: PartialEq> DiffPane<K> {
    /// Opens at the first added line, or else the first removed one. `pinned` is never folded.
    pub fn new(diff: Arc<Diff>, notes: Vec<Note<K>>, pinned: Option<Line>) -> Self {
        let pinned = pinned.and_then(|line| diff.index_of(line)).unwrap_or(0);
        let unfolded = if diff.hunks.is_empty() { 0..diff.lines.len() } else { pinned..pinned + 1 };
        let unfolded = vec![unfolded];
        let rows = rows::build(&diff, &notes, &unfolded, false);
        let added = |row: &Row| row.code().is_some_and(|it| it.hunk.is_some() && it.new.is_some());
        let first =
            rows.iter().position(added).or_else(|| rows.iter().position(|it| it.hunk().is_some()));
        Self {
            cursor: first.unwrap_or(0),
            diff,
            notes,
            unfolded,
            paired: false,
            rows,
            details: Details::default(),
            side: Side::New,
            anchor: None,
            held: None,
            top: Spot::default(),
            motion: Motion::Land,
            area: Rect::default(),
            visible: Vec::new(),
            progress: Progress::default(),
        }
    }

    pub fn diff(&self) -> &Arc<Diff> {
        &self.diff
    }

    pub fn set_notes(&mut self, notes: Vec<Note<K>>) {
        if notes != self.notes {
            let places = |notes: &[Note<K>]| notes.iter().map(|it| it.after).collect::<Vec<_>>();
            let moved = places(&notes) != places(&self.notes);
            self.notes = notes;
            if moved {
                self.rebuild();
            }
        }
    }

    pub fn unfold_all(&mut self) {
        self.unfolded.push(0..self.diff.lines.len());
        self.rebuild();
    }

    /// Builds the rows anew, and keeps the cursor and the viewport on the same code.
    fn rebuild(&mut self) {
        let cursor = self.line_near(self.cursor);
        let top = self.line_near(self.top.row).filter(|_| self.top.row > 0);
        self.rows = rows::build(&self.diff, &self.notes, &self.unfolded, self.paired);
        self.cursor = cursor.and_then(|line| self.row_of(line)).unwrap_or(0);
        self.side = cursor.map_or(self.side, |(side, _)| side);
        self.top = Spot::at(top.and_then(|line| self.row_of(line)).unwrap_or(0));
        (self.anchor, self.held, self.progress.up_to) = (None, None, 0);
        self.visible.clear();
    }

    fn row_of(&self, line: Line) -> Option<usize> {
        self.rows.iter().position(|row| row.has(line))
    }

    /// The line on a row, or else the nearest one above it.
    fn line_near(&self, row: usize) -> Option<Line> {
        let (above, below) = self.rows.split_at((row + 1).min(self.rows.len()));
        let code = above.iter().rev().chain(below).find_map(|row| row.code())?;
        let preferred = code.line(self.side).filter(|_| self.paired);
        preferred.or_else(|| code.lines().next())
    }

    /// The line under the cursor, or the one that the note under the cursor is about.
    pub fn line(&self) -> Option<Line> {
        self.line_near(self.cursor)
    }

    /// The line of the new file that is nearest to the cursor.
    pub fn new_line(&self) -> Option<u32> {
        let (above, below) = self.rows.split_at(self.cursor.min(self.rows.len()));
        below.iter().chain(above.iter().rev()).find_map(|row| row.code()?.new)
    }

    /// The selected lines, or else the one under the cursor. They count in the new file, unless
    /// only removed lines are changed in the selection, or the cursor is in the old column.
    pub fn selection(&self) -> Option<(Side, LineRange)> {
        let (side, line) = self.line()?;
        let rows = self.selected().and_then(|rows| self.rows.get(rows)).unwrap_or_default();
        let rows = || rows.iter().filter_map(|row| row.code());
        let changed = |side| rows().any(|row| row.hunk.is_some() && row.line(side).is_some());
        let side = match self.anchor {
            Some(_) if !self.paired && changed(Side::Old) && !changed(Side::New) => Side::Old,
            Some(_) if !self.paired => Side::New,
            _ => side,
        };
        let mut lines = rows().filter_map(|row| Some(row.line(side)?.1));
        let first = lines.next().unwrap_or(line);
        Some((side, LineRange::new(first, lines.next_back().unwrap_or(first))))
    }

    fn selected(&self) -> Option<Range<usize>> {
        self.anchor.map(|anchor| anchor.min(self.cursor)..anchor.max(self.cursor) + 1)
    }

    pub fn is_selecting(&self) -> bool {
        self.anchor.is_some()
    }

    pub fn end_selection(&mut self) {
        self.anchor = None;
    }

    /// Ends the selection, but leaves it in view until the cursor moves or the notes change.
    pub fn hold_selection(&mut self) {
        self.held = self.selected();
        self.anchor = None;
    }

    /// Where the cursor's line is in another version of this diff: on the nearest line that reads
    /// the same and is about as far into the excerpt.
    pub fn line_in(&self, other: &Comparison) -> Option<Line> {
        let (side, line) = self.line()?;
        let (here, there) =
            (self.diff.excerpt(side)?, if side == Side::Old { &other.old } else { &other.new });
        let there = there.as_ref()?;
        let expected =
            (line + there.ranges.first()?.first).saturating_sub(here.ranges.first()?.first);
        let alike = there.lines().filter(|it| there.source.line(*it) == here.source.line(line));
        let nearest = alike.min_by_key(|it| it.abs_diff(expected));
        Some((side, nearest.unwrap_or(expected)))
    }

    pub fn is_on_fold(&self) -> bool {
        matches!(self.rows.get(self.cursor), Some(Row::Fold { .. }))
    }

    /// The note under the cursor, or else those of the line under it.
    pub fn notes_here(&self) -> impl Iterator<Item = &K> {
        let on_code = self.rows.get(self.cursor).is_some_and(|row| row.code().is_some());
        self.notes_from(self.cursor + usize::from(on_code)).take(if on_code {
            usize::MAX
        } else {
            1
        })
    }

    fn notes_from(&self, row: usize) -> impl Iterator<Item = &K> {
        self.rows.iter().skip(row).map_while(|row| match row {
            Row::Note(index) => self.notes.get(*index).map(|note| &note.key),
            _ => None,
        })
    }

    /// Puts the cursor on a line, unfolding it if need be. False if the diff does not have it.
    pub fn go_to(&mut self, line: Line) -> bool {
        let Some(index) = self.diff.index_of(line) else { return false };
        if self.row_of(line).is_none() {
            self.unfolded.push(index..index + 1);
            self.rebuild();
        }
        self.side = line.0;
        self.place(self.row_of(line).unwrap_or(0), Motion::Land)
    }

    /// Goes to the next or previous line that holds `needle`: from the cursor, or else from the
    /// end at which such a search enters the diff.
    pub fn find(&mut self, needle: &Needle, forward: bool, from_cursor: bool) -> bool {
        let here = self.line().filter(|_| from_cursor).and_then(|line| self.diff.index_of(line));
        let hit = |index: usize| {
            let mut lines = [Side::New, Side::Old].into_iter();
            let line =
                lines.find_map(|side| Some((side, rows::number(self.diff.lines[index], side)?)));
            line.filter(|line| needle.is_in(self.diff.text(*line)))
        };
        let found = match forward {
            true => (here.map_or(0, |here| here + 1)..self.diff.lines.len()).find_map(hit),
            false => (0..here.unwrap_or(self.diff.lines.len())).rev().find_map(hit),
        };
        found.inspect(|line| self.details.turn_to(&self.diff, *line, needle));
        found.is_some_and(|line| self.go_to(line))
    }

    /// The first changed row that has not been on screen in full.
    fn unseen(&self) -> Option<usize> {
        let unseen = |row: &Row| {
            let changed = row.code().filter(|code| code.hunk.is_some());
            changed.is_some_and(|code| code.lines().any(|line| !self.progress.seen.contains(&line)))
        };
        let rest = self.rows.get(self.progress.up_to..)?;
        rest.iter().position(unseen).map(|at| self.progress.up_to + at)
    }

    /// Whether every change has been on screen, or is in the viewport now.
    pub fn is_read(&self) -> bool {
        let whole = |it: &&Visible| it.ends_row;
        let in_view =
            self.top.row..self.visible.iter().rfind(whole).map_or(0, |it| it.spot.row + 1);
        self.unseen().is_none_or(|row| {
            in_view.contains(&row)
                && self.rows[in_view.end..].iter().all(|row| row.hunk().is_none())
        })
    }

    /// Brings the next unseen change into view. False when there is none.
    pub fn read_on(&mut self) -> bool {
        self.anchor = None;
        self.unseen().is_some_and(|row| self.place(row, Motion::ReadOn))
    }

    /// False if the action means nothing here, or there is nowhere to go.
    pub fn act(&mut self, action: Action) -> bool {
        let page = (self.area.height as isize - 2).max(1);
        let starts_hunk = |row: &usize| {
            let above = self.rows[..*row].iter().rev().find_map(|row| row.code());
            self.rows[*row].hunk().is_some_and(|hunk| above.is_none_or(|it| it.hunk != Some(hunk)))
        };
        let cut_below =
            self.visible.last().is_some_and(|it| it.spot.row == self.cursor && !it.ends_row);
        match action {
            Action::Down if cut_below => self.place(self.cursor, Motion::Scroll(1)),
            Action::Up if self.top.row == self.cursor && self.top.skip > 0 => {
                self.place(self.cursor, Motion::Scroll(-1))
            }
            Action::Down => self.place(self.cursor + 1, Motion::FollowCursor),
            Action::Up => self.place(self.cursor.saturating_sub(1), Motion::FollowCursor),
            Action::Top => self.place(0, Motion::FollowCursor),
            Action::Bottom => self.place(usize::MAX, Motion::FollowCursor),
            Action::PageDown => self.place(self.cursor + page as usize, Motion::Scroll(page)),
            Action::PageUp => {
                self.place(self.cursor.saturating_sub(page as usize), Motion::Scroll(-page))
            }
            Action::NextChange | Action::PreviousChange => {
                let row = match action {
                    Action::NextChange => (self.cursor + 1..self.rows.len()).find(starts_hunk),
                    _ => (0..self.cursor).rev().find(starts_hunk),
                };
                row.is_some_and(|row| self.place(row, Motion::Land))
            }
            Action::Left | Action::Right if self.paired => {
                self.side = if action == Action::Left { Side::Old } else { Side::New };
                true
            }
            Action::Select => {
                self.anchor = self.anchor.xor(Some(self.cursor));
                true
            }
            Action::Cancel => self.anchor.take().is_some(),
            Action::Open => self.open(),
            _ => false,
        }
    }

    fn open(&mut self) -> bool {
        match self.rows.get(self.cursor).copied() {
            Some(Row::Fold { start, end }) => {
                let row = self.cursor;
                self.unfolded.push(start as usize..end as usize);
                self.rebuild();
                self.place(row, Motion::FollowCursor)
            }
            Some(Row::Code(code)) => {
                let turned =
                    code.lines().filter(|it| self.details.turn(&self.diff, code.hunk, *it));
                turned.count() > 0 && self.place(self.cursor, Motion::Land)
            }
            _ => false,
        }
    }

    fn place(&mut self, row: usize, motion: Motion) -> bool {
        self.held = None;
        (self.cursor, self.motion) = (row.min(self.rows.len().saturating_sub(1)), motion);
        true
    }

    /// The wheel scrolls, a click moves the cursor or opens a fold, and a drag selects.
    pub fn mouse(&mut self, mouse: MouseEvent) -> bool {
        let inside = self.area.contains(Position::new(mouse.column, mouse.row));
        let pointed = self.visible.get(usize::from(mouse.row.saturating_sub(self.area.y)));
        let row = pointed.or(self.visible.last()).map_or(0, |line| line.spot.row);
        match mouse.kind {
            _ if !inside => false,
            MouseEventKind::ScrollDown => self.place(self.cursor, Motion::Scroll(WHEEL_LINES)),
            MouseEventKind::ScrollUp => self.place(self.cursor, Motion::Scroll(-WHEEL_LINES)),
            MouseEventKind::Down(MouseButton::Left) => {
                let left = mouse.column < self.area.x + self.area.width / 2;
                (self.side, self.anchor) = (if left { Side::Old } else { Side::New }, None);
                self.place(row, Motion::Stay) && (!self.is_on_fold() || self.open())
            }
            MouseEventKind::Drag(MouseButton::Left) => {
                self.anchor.get_or_insert(self.cursor);
                self.place(row, Motion::Stay)
            }
            _ => false,
        }
    }

    /// Settles the viewport, and lays out the rows that are in it.
    pub fn arrange(&mut self, area: Rect, dressing: &mut Dressing<'_>) {
        let two_sided = self.diff.comparison.old.is_some() && self.diff.comparison.new.is_some();
        let paired = dressing.side_by_side && two_sided && area.width >= PAIRED_FROM;
        let paired = paired && !self.diff.hunks.is_empty();
        if (paired, area) != (self.paired, self.area) && matches!(self.motion, Motion::Stay) {
            self.motion = Motion::FollowCursor;
        }
        self.area = area;
        if paired != self.paired {
            let line = self.line();
            self.paired = paired;
            self.side = line.map_or(Side::New, |(side, _)| side);
            self.rebuild();
        }
        let (width, page) = (area.width.into(), area.height.max(1).into());
        let (cursor_side, selected) =
            (self.line().map(|(side, _)| side), self.selected().or(self.held.clone()));
        let Self { diff, notes, details, rows, .. } = self;
        let mut layout = Layout { diff, notes, details, dressing, width, paired };
        let mut ruler = Ruler { rows: rows.len(), page, height_of: |row| layout.height(rows[row]) };
        let motion = std::mem::replace(&mut self.motion, Motion::Stay);
        (self.top, self.cursor) = settle(&mut ruler, rows, motion, self.top, self.cursor);
        let laid_out = rows.iter().enumerate().skip(self.top.row).flat_map(|(row, content)| {
            let cursor = (row == self.cursor).then_some(cursor_side.unwrap_or(Side::New));
            let selected = selected.as_ref().is_some_and(|rows| rows.contains(&row));
            let lines = layout.lines(*content, Focus { cursor, selected });
            let last = lines.len().saturating_sub(1);
            let visible = move |(skip, text)| Visible {
                spot: Spot { row, skip },
                ends_row: skip == last,
                text,
            };
            lines.into_iter().enumerate().map(visible)
        });
        self.visible = laid_out.skip(self.top.skip).take(area.height.into()).collect();
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.lines(self.area, self.visible.iter().map(|line| &line.text));
    }

    /// Whether there are rows below the viewport.
    pub fn continues(&self) -> bool {
        self.visible.last().is_some_and(|it| !it.ends_row || it.spot.row + 1 < self.rows.len())
    }

    /// Records that what was arranged has reached the screen.
    pub fn shown(&mut self) {
        for visible in &self.visible {
            let changed = self.rows.get(visible.spot.row).and_then(|row| row.code());
            for line in changed.filter(|it| it.hunk.is_some()).into_iter().flat_map(|it| it.lines())
            {
                let begun = visible.spot.skip == 0 || self.progress.begun.contains(&line);
                match (begun, visible.ends_row) {
                    (true, true) => self.progress.seen.insert(line),
                    (true, false) => self.progress.begun.insert(line),
                    (false, _) => false,
                };
            }
        }
        self.progress.up_to = self.unseen().unwrap_or(self.rows.len());
    }
}

/// The top of the viewport and the cursor's row, after a motion.
fn settle(
    ruler: &mut Ruler<impl FnMut(usize) -> usize>,
    rows: &[Row],
    motion: Motion,
    top: Spot,
    cursor: usize,
) -> (Spot, usize) {
    let lead = MARGIN.min(ruler.page / 5) as isize;
    let top = match motion {
        Motion::Stay => top,
        Motion::FollowCursor => ruler.showing(top, cursor, MARGIN),
        Motion::Scroll(lines) => ruler.moved(top, lines),
        Motion::ReadOn if top.row == cursor && ruler.bottom(top).row == cursor => ruler.bottom(top),
        Motion::ReadOn => {
            let top = ruler.moved(Spot::at(cursor), -lead);
            ruler.showing(top, cursor, 0)
        }
        Motion::Land => {
            let hunk = rows.get(cursor).and_then(|row| row.hunk());
            let within = |row: &&Row| hunk.is_some() && row.code().is_none_or(|it| it.hunk == hunk);
            let start =
                cursor - rows[..cursor].iter().rev().take(ruler.page).take_while(within).count();
            let end = cursor + rows[cursor..].iter().take(ruler.page).take_while(within).count();
            let in_view = top <= Spot::at(start)
                && ruler.bottom(top).row >= end.min(rows.len().saturating_sub(1));
            let lead = if hunk.is_some() { lead } else { ruler.page as isize / 3 };
            let top = if in_view { top } else { ruler.moved(Spot::at(start), -lead) };
            ruler.showing(top, cursor, 0)
        }
    };
    let top = ruler.filled(top);
    (top, cursor.clamp(top.row, ruler.bottom(top).row))
}
