//! What a change left behind: uses of names that are gone, and calls that no longer fit.

use bstr::ByteSlice;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::arity::{fits, stopped_fitting};
use super::candidates::Candidates;
use super::codebase::Codebase;
use super::definition::{Definition, File};
use super::dialect::is_among;
use super::resolve::{Resolver, Value};
use super::uses::{Site, Uses};
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::impact::Confidence;
use crate::domain::snapshot::ChangedFile;
use crate::domain::text::count;
use crate::domain::unit::{Side, Unit, UnitKind};
use crate::syntax::references::{Expression, Mention, Relation, dotted};

/// The definitions from before the change that are no longer found where they were.
pub fn vanished<'c>(codebase: &'c Codebase<'c>, files: &[ChangedFile]) -> Vec<Definition<'c>> {
    let of_file = |change: &ChangedFile| {
        let path = change.base_path().as_bytes();
        let former = codebase.file(codebase.find_on(Side::Old, path)?)?;
        let present = codebase.find_on(Side::New, path).map(|id| codebase.file(id));
        let is_gone = move |it: &Definition<'c>| match present {
            // A syntax error can hide a definition that is still there.
            Some(Some(file)) => {
                file.named(it.name()).all(Definition::is_extension)
                    && !may_hide(codebase, file, *it)
            }
            Some(None) => false,
            None => true,
        };
        let gone = former.definitions().filter(|it| it.is_referable()).filter(is_gone);
        // Any symbol stands for a deleted file, which may be imported for its effects alone.
        let whole_file = former.all_symbols().next().filter(|_| present.is_none());
        Some(gone.map(|it| codebase.canonical(it)).chain(whole_file))
    };
    files.iter().filter_map(of_file).flatten().unique().collect()
}

/// Whether a file with a syntax error still has the declaration's line, or its name in the error.
fn may_hide(codebase: &Codebase<'_>, file: &File, former: Definition<'_>) -> bool {
    let errors = &file.outline.errors;
    let read = |id| (!errors.is_empty()).then(|| codebase.read(id)).flatten();
    let (Some(source), Some(before)) = (read(file.id), read(former.file.id)) else { return false };
    let declaration = before.line(former.symbol().line).trim_ascii();
    let mut unparsed = errors.iter().flat_map(|range| range.iter()).map(|line| source.line(line));
    unparsed.any(|line| line.contains_str(former.own_name()))
        || source.bytes().contains_str(declaration)
}

/// Raises `broken-reference` on the unit that took each definition or file away.
pub fn report_references<'c>(
    codebase: &'c Codebase<'c>,
    units: &mut [Unit],
    vanished: &[Definition<'c>],
    candidates: &Candidates<'c>,
    uses: &Uses<'c>,
) {
    let (mut by_symbol, mut by_file) = (FxHashMap::default(), FxHashMap::default());
    for (index, unit) in units.iter().enumerate().filter(|(_, it)| it.kind != UnitKind::Staged) {
        by_file.entry(unit.old_path.as_ref().unwrap_or(&unit.path).clone()).or_insert(index);
        if let Some(former) = codebase.definition_of(unit, Side::Old) {
            by_symbol.entry(codebase.canonical(former)).or_insert(index);
        }
    }
    let mut stale: FxHashMap<usize, Vec<Site<'c>>> = FxHashMap::default();
    let still_used: Vec<_> = vanished.iter().filter(|it| !uses.of(**it).is_empty()).collect();
    let names: FxHashSet<_> = still_used.iter().map(|it| it.own_name()).collect();
    let namesakes = (candidates.files.iter().flat_map(|file| file.definitions()))
        .filter(|it| names.contains(it.own_name()))
        .into_group_map_by(|it| it.own_name());
    let namesakes =
        |it: &Definition<'c>| namesakes.get(it.own_name()).map_or(&[][..], Vec::as_slice);
    for former in
        still_used.into_iter().filter(|it| !is_provided_otherwise(codebase, namesakes(it), **it))
    {
        if let Some(unit) = by_symbol.get(former).or_else(|| by_file.get(&former.file.path)) {
            stale.entry(*unit).or_default().extend(uses.of(*former));
        }
    }
    let reported: FxHashSet<_> =
        stale.values().flatten().map(|it| (it.file.id, it.mention.line)).collect();
    for (file, site) in
        uses.dangling.iter().filter(|(_, it)| !reported.contains(&(it.file.id, it.mention.line)))
    {
        if let Some(unit) = by_file.get(codebase.path(*file)) {
            stale.entry(*unit).or_default().push(*site);
        }
    }
    for (index, sites) in stale {
        let unit = &mut units[index];
        let what = match (&unit.old_name, &unit.new) {
            (Some(_), _) => "the old name",
            (None, Some(_)) => "the old place",
            (None, None) => "it",
        };
        report(unit, Rule::BrokenReference, sites, |sites| {
            format!(
                "{} still {} {what}",
                count(sites, "place"),
                if sites == 1 { "uses" } else { "use" }
            )
        });
    }
}

/// Raises `broken-reference` where a function still calls one that it no longer declares.
pub fn report_inner_functions<'c>(resolver: &mut Resolver<'c>, unit: &mut Unit) {
    let [Some(old), Some(new)] =
        [Side::Old, Side::New].map(|it| resolver.codebase.definition_of(unit, it))
    else {
        return;
    };
    let (file, dialect) = (new.file, new.file.dialect);
    let was_inner = |mention: &&Mention| {
        matches!(file.references().expression(mention.target), Expression::Name { name, .. } if {
            let name = file.references().text(name);
            let declares = |outer: Definition<'_>| {
                outer.file.references().facts(&dotted(outer.name(), name), Relation::Inner).next().is_some()
            };
            declares(old) && !declares(new) && !is_among(dialect.builtins, name)
        })
    };
    let stale = (new.own_mentions())
        .filter(|_| dialect.follows_imports() && file.outline.errors.is_empty())
        .filter(was_inner)
        .filter(|mention| resolver.mention(file, mention) == Value::Unbound)
        .map(|mention| Site { file, mention, through_type: false })
        .collect();
    report(unit, Rule::BrokenReference, stale, |_| {
        "uses an inner function that is gone".to_owned()
    });
}

/// A subclass may supply what its base gave up. Where imports are not followed, any file may.
fn is_provided_otherwise<'c>(
    codebase: &'c Codebase<'c>,
    namesakes: &[Definition<'c>],
    former: Definition<'c>,
) -> bool {
    let dialect = former.file.dialect;
    let mut resolver = Resolver::new(codebase);
    let mut namesakes =
        namesakes.iter().copied().filter(|it| it.file.family() == former.file.family());
    if !dialect.follows_imports() {
        return namesakes.next().is_some();
    }
    let is_dynamic = dialect.explicit_self || dialect.lax_arity;
    is_dynamic
        && former.owner_name().is_some_and(|owner| {
            namesakes.any(|heir| {
                let bases =
                    resolver.owner(heir).map(|it| resolver.ancestors(it)).unwrap_or_default();
                bases.iter().any(|base| base.own_name() == owner)
            })
        })
}

/// Raises `caller-not-updated` for the sure calls that fitted the unit's old signature only.
pub fn report_calls<'c>(resolver: &mut Resolver<'c>, unit: &mut Unit, uses: &Uses<'c>) {
    let codebase = resolver.codebase;
    let Some(old) = codebase.definition_of(unit, Side::Old).filter(|it| it.is_function()) else {
        return;
    };
    let remaining_overload = || {
        let file = codebase.file(codebase.find_on(Side::New, unit.path.as_bytes())?)?;
        file.named(old.name()).next().filter(|_| file.dialect.overloads)
    };
    let Some(new) = codebase.definition_of(unit, Side::New).or_else(remaining_overload) else {
        return;
    };
    if old.symbol().signature.parameters == new.symbol().signature.parameters {
        return;
    }
    let may_be_inherited = new.file.dialect.overloads && !new.is_constructor();
    let bases = resolver.owner(new).filter(|_| may_be_inherited).map(|it| resolver.ancestors(it));
    let inherited = |site| {
        let namesakes =
            |base: &Definition<'c>| base.file.named(&format!("{}.{}", base.name(), new.own_name()));
        bases.iter().flatten().flat_map(namesakes).any(|it| fits(it, site) != Some(false))
    };
    let calls = uses.of(codebase.canonical(new)).iter().copied();
    let stale =
        calls.filter(|site| stopped_fitting(old, new, *site) && !inherited(*site)).collect();
    report(unit, Rule::CallerNotUpdated, stale, |sites| {
        format!(
            "{} {} the old parameters",
            count(sites, "call"),
            if sites == 1 { "fits" } else { "fit" }
        )
    });
}

fn report(
    unit: &mut Unit,
    rule: Rule,
    mut sites: Vec<Site<'_>>,
    message: impl Fn(usize) -> String,
) {
    sites.sort_by_key(|site| (site.file.id, site.mention.line));
    sites.dedup_by_key(|site| (site.file.id, site.mention.line));
    if sites.is_empty() {
        return;
    }
    let side = if unit.new.is_some() { Side::New } else { Side::Old };
    let (state, line) = (FindingState::Introduced, unit.line());
    unit.findings.push(Finding { rule, state, side, line, message: message(sites.len()) });
    let broken = sites.iter().map(|site| site.call_site(Confidence::Sure, true));
    let callers =
        broken.chain(unit.callers.drain(..)).unique_by(|it| (it.place.path.clone(), it.place.line));
    unit.callers = callers.collect();
}
