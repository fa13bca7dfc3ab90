//! The code as it is now, and what has become of a symbol that was seen earlier.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::follow::Passage;
use crate::analysis::Project;
use crate::domain::diff::Excerpt;
use crate::domain::digest::Digest;
use crate::domain::path::RepoPath;
use crate::domain::snapshot::Snapshot;
use crate::domain::source::{LineRange, Source};
use crate::domain::unit::{Change, Unit, UnitId, UnitKind};
use crate::syntax::outline::{Outline, Symbol};

/// A line that this many new symbols share does not help to tell them apart.
const MAX_SYMBOLS_PER_LINE: usize = 32;
/// Two symbols are alike when they share this much of their lines, and a name counts for some.
const LEAST_LIKENESS: f32 = 0.6;
const SAME_NAME_LIKENESS: f32 = 0.25;

/// What a review needs to know beyond the analysis.
pub trait Surroundings: Project {
    /// The digest of any file of the reviewed tree, text or not.
    fn digest_of(&self, path: &RepoPath) -> Option<Digest>;
    fn read_at_base(&self, path: &RepoPath) -> Option<Arc<Source>>;
    /// Whether the worktree has the file just as this tree does.
    fn is_as_on_disk(&self, path: &RepoPath) -> bool;
}

/// Brings back a version of a file that the review has stored.
pub type Recall<'a> = &'a (dyn Fn(Digest) -> Option<Arc<Source>> + Sync);

/// All that a stored review is held against.
pub struct Present<'a> {
    pub snapshot: &'a Snapshot,
    pub units: &'a [Arc<Unit>],
    pub tree: &'a dyn Surroundings,
    recall: Recall<'a>,
    /// Many marks and comments saw the same version of a file.
    recalled: Mutex<FxHashMap<Digest, Option<Arc<Source>>>>,
    arrivals: OnceLock<Arrivals>,
}

/// A named symbol in one version of a file.
#[derive(Clone)]
pub struct Sighting {
    pub path: RepoPath,
    pub source: Arc<Source>,
    outline: Arc<Outline>,
    index: usize,
}

impl Sighting {
    pub fn symbol(&self) -> &Symbol {
        &self.outline.symbols[self.index]
    }

    pub fn says_the_same_as(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.symbol().fingerprint, other.symbol().fingerprint);
        (ours.code, ours.comments) == (theirs.code, theirs.comments)
    }

    pub fn differs_to_callers_from(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.symbol(), other.symbol());
        (&self.path, &ours.name, &ours.signature) != (&other.path, &theirs.name, &theirs.signature)
    }

    pub fn is(&self, unit: &Unit) -> bool {
        unit.path == self.path
            && unit.new.as_ref().is_some_and(|new| new.symbol == Some(self.index as u32))
    }

    pub(super) fn passage(&self) -> Passage<'_> {
        Passage::symbol(&self.source, self.symbol().lines)
    }

    /// Its lines, without those of its members.
    pub fn excerpt(&self) -> Excerpt {
        let symbols = self.outline.symbols.iter();
        let members =
            symbols.filter(|it| it.parent == Some(self.index as u32) && !it.name.is_empty());
        let LineRange { first: mut next, last } = self.symbol().lines;
        let mut ranges = Vec::new();
        for member in members.map(|member| member.lines).chain([LineRange::single(last + 1)]) {
            ranges.extend((next < member.first).then(|| LineRange::new(next, member.first - 1)));
            next = next.max(member.last + 1);
        }
        Excerpt { path: self.path.clone(), source: self.source.clone(), ranges }
    }

    /// Its distinct lines that hold a word.
    fn vocabulary(&self) -> Vec<Digest> {
        let lines = self.symbol().lines.iter().map(|line| self.source.line(line).trim_ascii());
        lines
            .filter(|line| line.iter().any(u8::is_ascii_alphanumeric))
            .map(Digest::of)
            .sorted()
            .dedup()
            .collect()
    }
}

/// The symbols that the change put somewhere new: the only places that code can have moved to.
#[derive(Default)]
struct Arrivals {
    symbols: Vec<Arrival>,
    /// By each of their lines, and by their whole code.
    index: FxHashMap<Digest, Vec<usize>>,
}

struct Arrival {
    unit: UnitId,
    sighting: Sighting,
    distinct_lines: usize,
}

impl<'a> Present<'a> {
    pub fn new(
        snapshot: &'a Snapshot,
        units: &'a [Arc<Unit>],
        tree: &'a dyn Surroundings,
        recall: Recall<'a>,
    ) -> Self {
        Self {
            snapshot,
            units,
            tree,
            recall,
            recalled: Mutex::default(),
            arrivals: OnceLock::new(),
        }
    }

    /// For a tree that may be older than what was seen: a symbol that it lacks has not moved.
    pub fn without_moves(&self) -> Self {
        let present = Self::new(self.snapshot, self.units, self.tree, self.recall);
        Self { arrivals: Arrivals::default().into(), ..present }
    }

    /// A version of a file that the review has stored.
    pub fn recall(&self, digest: Digest) -> Option<Arc<Source>> {
        self.recalled.lock().entry(digest).or_insert_with(|| (self.recall)(digest)).clone()
    }

    /// What the file once called `path`, and holding `content`, is called now.
    pub fn path_now(&self, path: &RepoPath, content: Option<Digest>) -> RepoPath {
        if self.snapshot.file(path).is_some_and(|file| file.new.is_some())
            || self.tree.paths().binary_search(path).is_ok()
        {
            return path.clone();
        }
        let files = || self.snapshot.files.iter();
        let renamed = files().find(|file| file.old_path.as_ref() == Some(path));
        let same_content = || {
            let added = files().filter(|file| file.old.is_none());
            added
                .filter(|file| file.new.as_ref().map(|new| new.digest()) == content)
                .exactly_one()
                .ok()
        };
        renamed.or_else(same_content).map_or(path, |file| &file.path).clone()
    }

    /// The innermost named symbol that holds all of `lines`.
    pub fn symbol_around(
        &self,
        path: &RepoPath,
        source: &Arc<Source>,
        lines: LineRange,
    ) -> Option<Sighting> {
        let outline = self.tree.outline(path, source).ok()?;
        let holds = |it: &Symbol| {
            !it.name.is_empty() && it.lines.contains(lines.first) && it.lines.contains(lines.last)
        };
        let index = outline.symbols.iter().rposition(holds)?;
        Some(Sighting { path: path.clone(), source: source.clone(), outline, index })
    }

    /// The symbols of a version of a file that are called `name`.
    pub fn symbols_named(
        &self,
        path: &RepoPath,
        source: &Arc<Source>,
        name: &str,
    ) -> Vec<Sighting> {
        let Ok(outline) = self.tree.outline(path, source) else { return Vec::new() };
        let sight = |index| Sighting {
            path: path.clone(),
            source: source.clone(),
            outline: outline.clone(),
            index,
        };
        outline.symbols.iter().positions(|symbol| symbol.name == name).map(sight).collect()
    }

    /// The symbol that `then` has become: its namesake, or else the one new symbol that is like it.
    pub fn successor(&self, then: &Sighting, lookalikes: &[UnitId]) -> Option<Sighting> {
        let path = self.path_now(&then.path, Some(then.source.digest()));
        let namesake = self.tree.read(&path).and_then(|source| self.namesake(then, &path, &source));
        namesake.or_else(|| {
            let was_there = |now: &Sighting| {
                now.path == path
                    && then.outline.symbols.iter().any(|it| it.name == now.symbol().name)
            };
            let candidates = (self.resembling(then).into_iter())
                .filter(|(it, _)| !lookalikes.contains(&it.unit) && !was_there(&it.sighting));
            let best = candidates.max_set_by(|(_, a), (_, b)| a.total_cmp(b));
            best.into_iter().exactly_one().ok().map(|(it, _)| it.sighting.clone())
        })
    }

    /// The other units that could be taken for `symbol` if it went away.
    pub fn lookalikes(&self, symbol: &Sighting) -> Vec<UnitId> {
        let is_another = |it: &Sighting| (&it.path, it.index) != (&symbol.path, symbol.index);
        let alike = self.resembling(symbol).into_iter().map(|(arrival, _)| arrival);
        alike.filter(|it| is_another(&it.sighting)).map(|it| it.unit).sorted().collect()
    }

    /// Among overloads, the one with the same code, the same parameters or the same position.
    pub fn namesake(
        &self,
        then: &Sighting,
        path: &RepoPath,
        source: &Arc<Source>,
    ) -> Option<Sighting> {
        let old = then.symbol();
        let before = self.symbols_named(&then.path, &then.source, &old.name);
        let after = self.symbols_named(path, source, &old.name);
        let tests: [fn(&Symbol, &Symbol) -> bool; 3] = [
            |a, b| {
                (a.fingerprint.code, a.fingerprint.context)
                    == (b.fingerprint.code, b.fingerprint.context)
            },
            |a, b| (&a.signature, a.fingerprint.context) == (&b.signature, b.fingerprint.context),
            |_, _| true,
        ];
        tests.into_iter().find_map(|alike| {
            let [before, after] = [&before, &after]
                .map(|all| all.iter().filter(|it| alike(old, it.symbol())).collect_vec());
            let position = before.iter().position(|it| it.index == then.index)?;
            (before.len() == after.len()).then(|| after[position].clone())
        })
    }

    /// New symbols with the same code, or with most of the same lines, and how alike they are.
    fn resembling(&self, then: &Sighting) -> Vec<(&Arrival, f32)> {
        let arrivals = self.arrivals.get_or_init(|| self.find_arrivals());
        let holders = |key| arrivals.index.get(key).into_iter().flatten().copied();
        let (old, lines) = (then.symbol(), then.vocabulary());
        let telling = lines.iter().filter(|line| holders(line).count() <= MAX_SYMBOLS_PER_LINE);
        let mut shared = telling.flat_map(holders).counts();
        shared.extend(holders(&old.fingerprint.nameless).map(|twin| (twin, usize::MAX)));
        let rate = |(index, shared): (usize, usize)| {
            let arrival = &arrivals.symbols[index];
            let by_lines = shared as f32 / lines.len().max(arrival.distinct_lines) as f32;
            let has_its_name = arrival.sighting.symbol().own_name == old.own_name;
            (arrival, by_lines.min(1.0) + if has_its_name { SAME_NAME_LIKENESS } else { 0.0 })
        };
        shared.into_iter().map(rate).filter(|(_, likeness)| *likeness >= LEAST_LIKENESS).collect()
    }

    fn find_arrivals(&self) -> Arrivals {
        let has_arrived = |unit: &&Arc<Unit>| {
            let is_elsewhere =
                unit.old_name.is_some() || unit.old_path.is_some() || unit.change == Change::Moved;
            unit.kind != UnitKind::Staged && (unit.old.is_none() || is_elsewhere)
        };
        let mut arrivals = Arrivals::default();
        for unit in self.units.iter().filter(has_arrived) {
            let Some(now) = self.sight(unit) else { continue };
            let lines = now.vocabulary();
            for key in lines.iter().chain([&now.symbol().fingerprint.nameless]) {
                arrivals.index.entry(*key).or_default().push(arrivals.symbols.len());
            }
            arrivals.symbols.push(Arrival {
                unit: unit.id,
                sighting: now,
                distinct_lines: lines.len(),
            });
        }
        arrivals
    }

    fn sight(&self, unit: &Unit) -> Option<Sighting> {
        let new = unit.new.as_ref()?;
        let (index, Excerpt { path, source, .. }) = (new.symbol? as usize, &new.excerpt);
        let outline = self.tree.outline(path, source).ok()?;
        let is_named = !outline.symbols.get(index)?.name.is_empty();
        is_named.then(|| Sighting { path: path.clone(), source: source.clone(), outline, index })
    }
}
