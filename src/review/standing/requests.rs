//! Tells the edits that the last feedback asked for from those that it did not.

use std::collections::HashMap;

use bstr::ByteSlice;
use itertools::Itertools;

use super::{Item, State};
use crate::domain::diff::{Comparison, DiffLine};
use crate::domain::path::RepoPath;
use crate::domain::unit::{Change, Unit};
use crate::review::record::Review;
use crate::review::thread::Thread;

pub(super) fn flag_unrequested(items: &mut [Item], threads: &[Thread], review: &Review) {
    let Some(round) = review.rounds.last() else { return };
    let sent = threads.iter().filter(|it| round.comments.contains(&it.comment.id));
    let requests = Requests {
        reshaped: sent.clone().filter_map(|it| it.place.reshaped.as_deref()).collect(),
        by_path: sent.filter_map(|it| Some((it.place.path.as_ref()?, it))).into_group_map(),
    };
    for item in items.iter_mut().filter(|item| item.state != State::Reviewed) {
        let is_same_text = item.state == State::Changed && item.since.is_none();
        let is_edited = item.unit.change != Change::Format
            && !is_same_text
            && !review.meanings_at_last_round.contains(&item.unit.meaning);
        item.unrequested = is_edited && !requests.name(&item.unit) && !requests.entail(item);
    }
}

struct Requests<'a> {
    by_path: HashMap<&'a RepoPath, Vec<&'a Thread>>,
    /// The commented symbols that have another name, file or signature now.
    reshaped: Vec<&'a str>,
}

impl Requests<'_> {
    /// Whether a comment was about `unit`.
    fn name(&self, unit: &Unit) -> bool {
        let paths = [&unit.path].into_iter().chain(&unit.old_path);
        paths.filter_map(|path| self.by_path.get(path)).flatten().any(|it| it.concerns(unit))
    }

    /// Whether each of the item's edits only follows a reshaped symbol, as a call or an import does.
    fn entail(&self, item: &Item) -> bool {
        if self.reshaped.is_empty() {
            return false;
        }
        let comparison = item.since.clone().unwrap_or_else(|| item.unit.comparison());
        let lines = comparison.lines();
        let edits = lines.split(|line| matches!(line, DiffLine::Same { .. }));
        let mut edits = edits.filter(|edit| !edit.is_empty()).peekable();
        edits.peek().is_some()
            && edits.all(|edit| edit.iter().any(|line| self.is_a_use(*line, &comparison)))
    }

    fn is_a_use(&self, line: DiffLine, comparison: &Comparison) -> bool {
        let (DiffLine::Added(line), Some(new)) = (line, &comparison.new) else { return false };
        let mut words = new.source.line(line).fields_with(|c| !c.is_alphanumeric() && c != '_');
        words.any(|word| self.reshaped.iter().any(|name| name.as_bytes() == word))
    }
}
