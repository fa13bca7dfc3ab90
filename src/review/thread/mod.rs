//! A comment held against the code as it is now: where it belongs, and what happened there.

use std::sync::Arc;

use super::follow::{Passage, Trace, counterpart, follow};
use super::present::{Present, Sighting};
use super::record::{Anchor, CodeAnchor, Comment};
use crate::domain::diff::{Comparison, Excerpt};
use crate::domain::path::RepoPath;
use crate::domain::secret::{MASK, find_secrets, mask_secrets};
use crate::domain::source::{LineRange, Source};
use crate::domain::text::quotable_code;
use crate::domain::unit::{Side, Unit};

/// A longer selection is quoted up to here. The comment still covers all of it.
pub const MAX_QUOTED_LINES: usize = 60;
const MAX_QUOTED_LINE_BYTES: usize = 500;

#[derive(Debug, Clone)]
pub struct Thread {
    pub comment: Comment,
    pub place: Place,
}

#[derive(Debug, Clone, Default)]
pub struct Place {
    /// The file as it is called now. None for the whole review or a decision.
    pub path: Option<RepoPath>,
    /// The lines as they were when the comment was written.
    pub then: Option<Excerpt>,
    /// The same lines now, on the same side of the change. None once they are gone.
    pub now: Option<Excerpt>,
    /// What stands in place of lines that were removed or are gone.
    pub replacement: Option<Excerpt>,
    pub symbol: Option<String>,
    pub fate: Fate,
}

/// What has happened to commented code since the comment.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    #[default]
    Untouched,
    /// The lines are the same, but their symbol has changed.
    EditedNearby,
    Edited,
    Outdated,
}

impl Fate {
    pub fn words(self) -> &'static str {
        match self {
            Self::Untouched => "not touched",
            Self::EditedNearby => "edited nearby",
            Self::Edited => "edited",
            Self::Outdated => "outdated",
        }
    }
}

impl Thread {
    pub fn code(&self) -> Option<&CodeAnchor> {
        self.comment.anchor.code()
    }

    /// Where it is now.
    pub fn lines(&self) -> Option<LineRange> {
        self.place.now.as_ref()?.ranges.first().copied()
    }

    pub fn lines_in(&self, side: Side, shown: &Excerpt) -> Option<LineRange> {
        self.place.lines_in(&self.comment.anchor, side, shown)
    }

    /// Its code, then and now.
    pub fn comparison(&self) -> Comparison {
        let Place { then, now, replacement, .. } = &self.place;
        let is_removed = self.code().is_some_and(|code| code.side == Side::Old);
        let new = if is_removed || now.is_none() { replacement } else { now };
        Comparison { old: then.clone(), new: new.clone() }
    }

    /// Whether it is about code of `unit`, or about its whole file.
    pub fn concerns(&self, unit: &Unit) -> bool {
        let Some(code) = self.code() else { return self.place.path.as_ref() == Some(&unit.path) };
        let is_inside = unit.version(code.side).is_some_and(|version| {
            let lines = self.lines_in(code.side, &version.excerpt);
            lines.is_some_and(|lines| lines.iter().any(|line| version.excerpt.contains(line)))
        });
        let is_replacement = || {
            let both = self.place.replacement.as_ref().zip(unit.new.as_ref());
            both.is_some_and(|(it, new)| {
                it.path == unit.path && it.lines().any(|line| new.excerpt.contains(line))
            })
        };
        let is_named = self.place.path.as_ref() == Some(&unit.path)
            && self.place.symbol.as_ref() == Some(&unit.name);
        is_inside || is_named || is_replacement()
    }
}

impl Anchor {
    pub fn code(&self) -> Option<&CodeAnchor> {
        match self {
            Self::Code(code) => Some(code),
            _ => None,
        }
    }
}

impl CodeAnchor {
    /// Anchors `lines` of the file that `shown` is from, knowing nothing of what is around them.
    pub fn new(side: Side, shown: &Excerpt, lines: LineRange) -> Self {
        Self {
            path: shown.path.clone(),
            side,
            content: shown.source.digest(),
            lines,
            code: quote(&shown.source, lines.iter()),
            symbol: None,
            facing: None,
            lookalikes: Vec::new(),
        }
    }

    /// Adds what helps to find the lines again.
    #[must_use]
    pub fn within(mut self, source: &Arc<Source>, present: &Present) -> Self {
        if let Some(symbol) = present.symbol_around(&self.path, source, self.lines) {
            self.symbol = Some(symbol.symbol().name.clone());
            if self.side == Side::New {
                self.lookalikes = present.lookalikes(&symbol);
            }
        }
        self
    }

    /// The quoted lines under their own numbers, for when the file that held them is not at hand.
    fn quoted(&self) -> Excerpt {
        let above = "\n".repeat(self.lines.first.saturating_sub(1) as usize);
        let source = Arc::new(Source::new(format!("{above}{}\n", self.code.join("\n"))));
        let last = self.lines.last.min(source.line_count());
        excerpt(&self.path, &source, LineRange::new(self.lines.first, last))
    }
}

/// Lines as they are quoted outside the reader: bounded, and with nothing invisible in them.
pub fn quote(source: &Source, lines: impl Iterator<Item = u32>) -> Vec<String> {
    let shorten = |text: &[u8]| match text.len() > MAX_QUOTED_LINE_BYTES {
        true => {
            let masked = mask_secrets(&quotable_code(text)).into_owned();
            format!("{}…", &masked[..masked.floor_char_boundary(MAX_QUOTED_LINE_BYTES)])
        }
        false => quotable_code(text),
    };
    // A line from inside a key cannot be recognised once it is apart from its file.
    let secrets = find_secrets(source.bytes());
    let continues_secret = |line| {
        let start = source.span(line).start;
        secrets.iter().any(|it| it.bytes.start < start && start < it.bytes.end)
    };
    let quote =
        |line| if continues_secret(line) { MASK.into() } else { shorten(source.line(line)) };
    lines.take(MAX_QUOTED_LINES).map(quote).collect()
}

impl Place {
    /// The place as the anchor has it, whatever has happened since.
    pub fn as_written(anchor: &Anchor) -> Self {
        match anchor {
            Anchor::Review | Anchor::Decision { .. } => Self::default(),
            Anchor::File(path) => Self { path: Some(path.clone()), ..Self::default() },
            Anchor::Code(code) => Self {
                path: Some(code.path.clone()),
                then: Some(code.quoted()),
                now: Some(code.quoted()),
                symbol: code.symbol.clone(),
                ..Self::default()
            },
        }
    }

    pub fn find(anchor: &Anchor, present: &Present) -> Self {
        match anchor {
            Anchor::Review | Anchor::Decision { .. } => Self::default(),
            Anchor::File(path) => {
                Self { path: Some(present.path_now(path, None)), ..Self::default() }
            }
            Anchor::Code(code) if code.side == Side::New => find_new(code, present),
            Anchor::Code(code) => find_old(code, present),
        }
    }

    /// The lines that `anchor` covers in one side of a diff on screen, if that is its file.
    pub fn lines_in(&self, anchor: &Anchor, side: Side, shown: &Excerpt) -> Option<LineRange> {
        let code = anchor.code()?;
        let is_shown =
            |path: &RepoPath, content| shown.path == *path && shown.source.digest() == content;
        match &self.now {
            _ if code.side == side && is_shown(&code.path, code.content) => Some(code.lines),
            Some(now) if code.side == side && is_shown(&now.path, now.source.digest()) => {
                now.ranges.first().copied()
            }
            // Code that is gone still shows on the old side of a diff against what was seen.
            None if is_shown(&code.path, code.content) => Some(code.lines),
            _ => None,
        }
    }
}

fn find_new(code: &CodeAnchor, present: &Present) -> Place {
    let path = present.path_now(&code.path, Some(code.content));
    let current = present.tree.read(&path);
    find_in(code, path, current, present, |then| present.successor(then, &code.lookalikes))
}

/// Removed lines live in the base, which moves only with a rebase. What changes is their replacement.
fn find_old(code: &CodeAnchor, present: &Present) -> Place {
    let base = present.tree.read_at_base(&code.path);
    let namesake = |then: &Sighting| present.namesake(then, &code.path, base.as_ref()?);
    let mut place = find_in(code, code.path.clone(), base.clone(), present, namesake);
    let path = present.path_now(&code.path, None);
    let Some(removed_from) = recall(code, base.as_ref(), present) else { return place };
    let replacement = |source: Arc<Source>| {
        counterpart(code.lines, &removed_from, &source)
            .0
            .map(|lines| excerpt(&path, &source, lines))
    };
    let current = present.tree.read(&path);
    let is_same_file = current.as_ref().map(|source| source.digest()) == code.facing;
    place.replacement = current.and_then(replacement);
    let replaced_then = || code.facing.and_then(present.recall).and_then(replacement);
    let text = |excerpt: &Option<Excerpt>| {
        excerpt.iter().flat_map(Excerpt::texts).collect::<Vec<_>>().concat()
    };
    if !is_same_file && text(&replaced_then()) != text(&place.replacement) {
        place.fate = Fate::Edited;
    } else if is_same_file {
        place.fate = Fate::Untouched;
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
) -> Place {
    let outdated = Place {
        path: Some(path.clone()),
        symbol: code.symbol.clone(),
        fate: Fate::Outdated,
        ..Place::default()
    };
    let Some(then) = recall(code, current.as_ref(), present) else {
        return Place { then: Some(code.quoted()), ..outdated };
    };
    let outdated = Place { then: Some(excerpt(&code.path, &then, code.lines)), ..outdated };
    if current.as_ref().is_some_and(|current| current.digest() == code.content) {
        return Place {
            now: Some(excerpt(&path, &then, code.lines)),
            fate: Fate::Untouched,
            ..outdated
        };
    }
    let (trace, after, intact) = match present.symbol_around(&code.path, &then, code.lines) {
        Some(old) => {
            let Some(new) = successor(&old) else { return outdated };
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
    let at = |lines| excerpt(&after.path, &after.source, lines);
    let (lines, fate) = match trace {
        Trace::Intact(lines) => (lines, intact),
        Trace::Edited(lines) => (lines, Fate::Edited),
        Trace::Gone(replacement) => {
            return Place {
                path: Some(after.path.clone()),
                replacement: replacement.map(at),
                ..outdated
            };
        }
    };
    let symbol =
        present.symbol_around(&after.path, &after.source, lines).map(|it| it.symbol().name.clone());
    Place { path: Some(after.path.clone()), now: Some(at(lines)), symbol, fate, ..outdated }
}

fn recall(
    code: &CodeAnchor,
    at_hand: Option<&Arc<Source>>,
    present: &Present,
) -> Option<Arc<Source>> {
    at_hand
        .filter(|source| source.digest() == code.content)
        .cloned()
        .or_else(|| (present.recall)(code.content))
}

fn excerpt(path: &RepoPath, source: &Arc<Source>, lines: LineRange) -> Excerpt {
    Excerpt { path: path.clone(), source: source.clone(), ranges: vec![lines] }
}
