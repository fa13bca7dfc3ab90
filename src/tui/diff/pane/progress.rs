//! Keeps track of the changes that have been on screen, and leads on to those that have not.

use rustc_hash::{FxHashMap, FxHashSet};

use super::DiffPane;
use super::viewport::Motion;
use crate::tui::diff::lines::Line;
use crate::tui::diff::rows::Row;

#[derive(Default)]
pub struct Progress {
    seen: FxHashSet<Line>,
    /// Wrapped lines whose start has been on screen.
    begun: FxHashSet<Line>,
    /// Overlong lines, and the byte up to which they have been on screen.
    read_to: FxHashMap<Line, usize>,
    /// Every changed row above this one is seen.
    pub up_to: usize,
}

fn changed_lines(row: &Row) -> impl Iterator<Item = Line> + use<> {
    row.code().filter(|code| code.hunk.is_some()).into_iter().flat_map(|code| code.lines())
}

impl<K: PartialEq> DiffPane<K> {
    /// The changed lines that have not been on screen in full, each with its row.
    fn unseen(&self) -> impl Iterator<Item = (usize, Line)> {
        let rows = self.rows.iter().enumerate().skip(self.progress.up_to);
        let lines = rows.flat_map(|(at, row)| changed_lines(row).map(move |line| (at, line)));
        lines.filter(|(_, line)| !self.progress.seen.contains(line))
    }

    /// Whether every change has been on screen, or is in the viewport now.
    pub fn is_read(&self) -> bool {
        let (lines, top) = (&self.viewport.lines, self.viewport.top);
        let end = lines.iter().rfind(|line| line.ends_row).map_or(0, |line| line.offset.row + 1);

        self.unseen().all(|(row, line)| (top.row..end).contains(&row) && !self.is_overlong(line))
    }

    /// Brings the next unseen change into view. False when there is none.
    pub fn read_on(&mut self) -> bool {
        self.anchor = None;
        let Some((row, line)) = self.unseen().next() else { return false };
        let (hunk, viewport) = (self.rows[row].hunk(), &self.viewport);
        let fills_page = viewport.top.row == row && viewport.cuts_end_of(row);
        if fills_page && self.progress.begun.contains(&line) {
            self.place(row, Motion::Scroll(viewport.stride()));
            return true;
        }
        for line in changed_lines(&self.rows[row]) {
            let start = self.details.change(&self.diff, hunk, line).start;
            self.details.show_from(line, self.progress.read_to.get(&line).map_or(start, |at| *at));
        }
        self.place(row, Motion::TurnPage);
        true
    }

    /// Records that what was arranged has reached the screen.
    pub fn shown(&mut self) {
        let Progress { seen, begun, read_to, .. } = &mut self.progress;
        for visible in &self.viewport.lines {
            let row = &self.rows[visible.offset.row];
            for line in changed_lines(row) {
                if visible.offset.skip == 0 {
                    begun.insert(line);
                }
                if !visible.ends_row || !begun.remove(&line) {
                    continue;
                }
                let window = self.details.window(&self.diff, row.hunk(), line);
                let change = self.details.change(&self.diff, row.hunk(), line);
                let next = read_to.get(&line).map_or(change.start, |at| *at);
                if window.start > next {
                    continue;
                }
                if window.end >= change.end {
                    seen.insert(line);
                } else {
                    read_to.insert(line, window.end.max(next));
                }
            }
        }
        let first_unseen = self.unseen().next().map_or(self.rows.len(), |(row, _)| row);
        self.progress.up_to = first_unseen;
    }
}
