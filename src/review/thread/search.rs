//! Looks for the code of a comment in the reviewed tree.

use std::sync::Arc;

use super::{Fate, Placement};
use crate::domain::diff::Excerpt;
use crate::domain::path::RepoPath;
use crate::domain::source::{LineRange, Source};
use crate::domain::unit::Side;
use crate::review::follow::{Passage, Trace, counterpart_in_any_layout, follow, gap_at};
use crate::review::present::{Present, Sighting};
use crate::review::record::{Anchor, CodeAnchor};

impl Placement {
    pub fn find(anchor: &Anchor, present: &Present) -> Self {
        match anchor {
            Anchor::Review | Anchor::Decision { .. } => Self::default(),
            Anchor::File(path) => {
                Self { path: Some(present.path_now(path, None)), ..Self::default() }
            }
            Anchor::Code(code) => {
                let find = if code.side == Side::New { find_new } else { find_old };
                let place = find(code, present);
                Self { gap: place.find_gap(code, present), ..place }
            }
        }
    }

    fn find_gap(&self, code: &CodeAnchor, present: &Present) -> Option<LineRange> {
        let is_there = code.side == Side::New && self.now.is_some();
        if is_there || self.replacement.is_some() || self.symbol.is_some() {
            return None;
        }
        let now = present.tree.read(self.path.as_ref()?)?;
        Some(gap_at(code.lines.first, &self.then.as_ref()?.source, &now))
    }
}

fn find_new(code: &CodeAnchor, present: &Present) -> Placement {
    let path = present.path_now(&code.path, Some(code.content));
    let current = present.tree.read(&path);
    find_in(code, path, current, present, |then| present.successor(then, &code.lookalikes))
}

/// Removed lines live in the base, which moves only with a rebase. What changes is their replacement.
fn find_old(code: &CodeAnchor, present: &Present) -> Placement {
    let base = present.tree.read_at_base(&code.path);
    let namesake = |then: &Sighting| present.namesake(then, &code.path, base.as_ref()?);
    let mut place = find_in(code, code.path.clone(), base.clone(), present, namesake);
    let path = present.path_now(&code.path, None);
    let Some(removed_from) = commented_version(code, base.as_ref(), present) else { return place };
    let replacement = |source: Arc<Source>| {
        counterpart_in_any_layout(code.lines, &removed_from, &source)
            .lines
            .map(|lines| Excerpt::of_lines(&path, &source, lines))
    };
    let current = present.tree.read(&path);
    let is_same_file = current.as_ref().map(|source| source.digest()) == code.facing;
    place.replacement = current.and_then(replacement);
    let replaced_then = || replacement(present.recall(code.facing?)?);
    let text = |excerpt: &Option<Excerpt>| {
        let bytes = excerpt.iter().flat_map(Excerpt::texts).flatten().copied();
        bytes.filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>()
    };
    if is_same_file {
        place.fate = Fate::Untouched;
    } else if text(&replaced_then()) != text(&place.replacement) {
        place.fate = Fate::Edited;
    }
    place
}

/// Follows the lines within their symbol if they had one, and within the file otherwise.
fn find_in(
    code: &CodeAnchor,
    path: RepoPath,
    current: Option<Arc<Source>>,
    present: &Present,
    successor: impl FnOnce(&Sighting) -> Option<Sighting>,
) -> Placement {
    let mut outdated = Placement {
        path: Some(path.clone()),
        symbol: code.symbol.clone(),
        fate: Fate::Outdated,
        ..Placement::default()
    };
    let Some(then) = commented_version(code, current.as_ref(), present) else {
        return Placement { then: Some(code.quoted()), ..outdated };
    };
    outdated.then = Some(Excerpt::of_lines(&code.path, &then, code.lines));
    if current.as_ref().is_some_and(|current| current.digest() == code.content) {
        return Placement {
            now: Some(Excerpt::of_lines(&path, &then, code.lines)),
            fate: Fate::Untouched,
            ..outdated
        };
    }
    let (trace, after, intact) = match present.symbol_around(&code.path, &then, code.lines) {
        Some(old) => {
            let Some(new) = successor(&old) else { return outdated };
            outdated.reshaped =
                new.differs_to_callers_from(&old).then(|| new.symbol().own_name.clone());
            let intact =
                if old.says_the_same_as(&new) { Fate::Untouched } else { Fate::EditedNearby };
            (follow(code.lines, &old.passage(), &new.passage()), new.excerpt(), intact)
        }
        None => {
            let Some(current) = current else { return outdated };
            let trace = follow(code.lines, &Passage::file(&then), &Passage::file(&current));
            (trace, Excerpt::whole(path, current), Fate::Untouched)
        }
    };
    let at = |lines| Excerpt::of_lines(&after.path, &after.source, lines);
    let (lines, fate) = match trace {
        Trace::Intact(lines) => (lines, intact),
        Trace::Edited(lines) => (lines, Fate::Edited),
        Trace::Gone(replacement) => {
            return Placement {
                path: Some(after.path.clone()),
                replacement: replacement.map(at),
                ..outdated
            };
        }
    };
    let symbol =
        present.symbol_around(&after.path, &after.source, lines).map(|it| it.symbol().name.clone());
    Placement { path: Some(after.path.clone()), now: Some(at(lines)), symbol, fate, ..outdated }
}

/// The version of the file that the comment was written on.
fn commented_version(
    code: &CodeAnchor,
    at_hand: Option<&Arc<Source>>,
    present: &Present,
) -> Option<Arc<Source>> {
    at_hand
        .filter(|source| source.digest() == code.content)
        .cloned()
        .or_else(|| present.recall(code.content))
}
