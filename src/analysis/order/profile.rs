//! What the order needs to know of a unit's code: how much logic changed, whether its contract
//! did, and whether it could fold.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::breach::{breach_of_calls, breach_of_types};
use super::edits::Edit;
use crate::analysis::role::Role;
use crate::analysis::sheet::Part;
use crate::analysis::sides::{SIDES, Sides};
use crate::analysis::units::{Origin, touches};
use crate::analysis::words::{is_comment, words};
use crate::domain::finding::Rule;
use crate::domain::secret::mask_secrets;
use crate::domain::source::LineRange;
use crate::domain::unit::{Change, Group, Side, Unit, UnitId, UnitKind};
use crate::syntax::outline::MarkerKind;

/// An edit made in this many units is mechanical.
const REPEATS: usize = 5;
/// A new file up to this length is read from top to bottom.
const SHORT_FILE_LINES: u32 = 80;
/// A line with more words than this is data, and counts no more for them.
const WORDS_PER_LINE: usize = 12;

#[derive(Debug, Clone, Default)]
pub struct Profiles(FxHashMap<UnitId, Profile>);

#[derive(Debug, Clone, Default)]
pub struct Profile {
    /// Its place in file order.
    pub place: u32,
    pub role: Role,
    /// Other projects may use it.
    pub public: bool,
    /// It came from another file by itself, or it is a file that did.
    pub travelled: bool,
    /// What callers could rely on and no longer can: "parameters changed".
    pub breach: Option<&'static str>,
    /// The breach is more than a matter of declared types.
    pub breaks_calls: bool,
    /// The words on its changed lines of code.
    pub words: u32,
    /// Conditions and loops that were written, edited or deleted.
    pub branches: u32,
    pub concurrency: u32,
    /// The place of the type that it was added or removed with.
    pub leader: Option<u32>,
    /// Its file is new, and short enough to be read from top to bottom.
    pub in_short_new_file: bool,
    /// Where it goes unless a finding keeps it out.
    pub fold: Option<Group>,
}

impl Profiles {
    pub(in crate::analysis) fn of(units: &[Unit], origins: &[Origin<'_>]) -> Self {
        let (mut profiles, edits): (Vec<_>, Vec<_>) = (units.par_iter().zip(origins).enumerate())
            .map(|(place, (unit, origin))| {
                let profile = Profile { place: place as u32, ..profile(unit, origin) };
                let edit = profile.fold.is_none().then(|| Edit::of(unit)).flatten();
                // A condition that is rewritten is logic, however often.
                let edit = edit.filter(|edit| edit.is_swap() || profile.branches == 0);
                let edit = edit.filter(|edit| !edit.drops_a_safeguard());
                // The group's title would show a secret without what makes it recognisable.
                let edit = edit.filter(|_| unit.findings.iter().all(|it| it.rule != Rule::Secret));
                (profile, edit)
            })
            .unzip();
        let mut repeats = FxHashMap::<_, Vec<usize>>::default();
        for (place, edit) in edits.iter().enumerate() {
            if let Some(edit) = edit {
                repeats.entry(edit).or_default().push(place);
            }
        }
        for (edit, places) in repeats.into_iter().filter(|(_, places)| places.len() >= REPEATS) {
            let group = Group::Repeated(mask_secrets(&edit.title()).into_owned());
            for place in places {
                profiles[place].fold = Some(group.clone());
            }
        }
        find_leaders(units, origins, &mut profiles);
        Self(units.iter().map(|unit| unit.id).zip(profiles).collect())
    }

    pub(super) fn get(&self, unit: &Unit) -> Option<&Profile> {
        self.0.get(&unit.id)
    }
}

fn profile(unit: &Unit, origin: &Origin<'_>) -> Profile {
    let role = if unit.in_tests && origin.pair.role == Role::Code {
        Role::Tests
    } else {
        origin.pair.role
    };
    let travelled = unit.kind == UnitKind::File || unit.old_path != origin.pair.file.old_path;
    let mut profile = Profile { role, travelled, fold: fold(unit, origin), ..Profile::default() };
    if profile.fold.is_some() || role != Role::Code {
        return profile;
    }
    let signatures = Sides::from_fn(|side| origin.parts[side].map(|part| &part.symbol.signature));
    profile.in_short_new_file = origin.pair.file.old.is_none()
        && origin.pair.sheets.new.source.line_count() <= SHORT_FILE_LINES;
    profile.public = SIDES.into_iter().any(|side| signatures[side].is_some_and(|it| it.public));
    if let Some((old, new)) = signatures.both() {
        let of_calls = breach_of_calls(old, new);
        profile.breaks_calls = of_calls.is_some();
        profile.breach = of_calls.or_else(|| breach_of_types(old, new));
    }
    let changed = edited_lines(unit, origin);
    let touched = |kind: MarkerKind| {
        let count = |side: Side| {
            let markers = origin.markers(side).filter(|marker| marker.kind == kind);
            let heads = markers.map(|it| LineRange::single(it.lines.first));
            heads.filter(|head| touches(&changed[side], *head)).count() as u32
        };
        count(Side::Old).max(count(Side::New))
    };
    profile.branches = touched(MarkerKind::Branch).max(touched(MarkerKind::Guard));
    profile.concurrency = touched(MarkerKind::Concurrency);
    profile.words =
        SIDES.map(|side| words_on(unit, side, &changed[side])).into_iter().max().unwrap_or(0);
    if let Some(part) = origin.parts.latest() {
        // A long string is many words and one token.
        let tokens = origin.parts.old.map_or(0, |it| it.symbol.tokens).max(part.symbol.tokens);
        profile.words = profile.words.min(tokens);
    }
    profile
}

/// The changed lines whose text is not on the other side too, as it is after a move or an indent.
fn edited_lines(unit: &Unit, origin: &Origin<'_>) -> Sides<Vec<u32>> {
    let mut lines = Sides { old: unit.removed().to_vec(), new: unit.added().to_vec() };
    let Some((old, new)) = origin.parts.both() else { return lines };
    let sources = Sides { old: &old.sheet.source, new: &new.sheet.source };
    let text = |side: Side, line: u32| sources[side].line(line).trim_ascii();
    let texts: Sides<FxHashSet<_>> =
        Sides::from_fn(|side| lines[side].iter().map(|line| text(side, *line)).collect());
    lines.old.retain(|line| !texts.new.contains(text(Side::Old, *line)));
    lines.new.retain(|line| !texts.old.contains(text(Side::New, *line)));
    lines
}

fn words_on(unit: &Unit, side: Side, lines: &[u32]) -> u32 {
    let Some(version) = unit.version(side) else { return 0 };
    let texts = lines.iter().map(|line| version.excerpt.source.line(*line));
    let code = texts.filter(|text| !is_comment(text));
    code.map(|text| words(text).take(WORDS_PER_LINE).count() as u32).sum()
}

fn fold(unit: &Unit, origin: &Origin<'_>) -> Option<Group> {
    match (origin.pair.role, unit.change) {
        _ if unit.kind == UnitKind::Staged || origin.renaming(unit).is_some() => None,
        (Role::Lock, _) => Some(Group::Lock),
        (Role::Generated, _) => Some(Group::Generated),
        (_, Change::Format) => Some(Group::Format),
        (_, Change::Moved) => {
            let is_pure = origin.parts.both().is_none_or(|(old, new)| is_pure_move(unit, old, new));
            (is_pure && !origin.is_reordered).then_some(Group::Moved)
        }
        _ => None,
    }
}

/// Within a file, the order of constants can decide their values.
fn is_pure_move(unit: &Unit, old: Part<'_>, new: Part<'_>) -> bool {
    old.symbol.fingerprint == new.symbol.fingerprint
        && unit.old_name.is_none()
        && (unit.kind != UnitKind::Constant || unit.old_path.is_some())
}

fn find_leaders(units: &[Unit], origins: &[Origin<'_>], profiles: &mut [Profile]) {
    let mut types = FxHashMap::default();
    for ((unit, origin), profile) in units.iter().zip(origins).zip(profiles) {
        let Some(part) = origin.parts.latest().filter(|_| origin.parts.both().is_none()) else {
            continue;
        };
        let owner = part.symbol.owner.as_deref().unwrap_or(&unit.name);
        profile.leader = types.get(&(&unit.path, unit.change, owner)).copied();
        if unit.kind == UnitKind::Type && profile.leader.is_none() {
            types.insert((&unit.path, unit.change, owner), profile.place);
        }
    }
}
