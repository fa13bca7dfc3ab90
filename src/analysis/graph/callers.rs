//! Lists who calls a definition: surely, then possibly.

use super::arity::{fits, fits_any};
use super::definition::{Definition, File};
use super::dialect::Imports;
use super::resolve::{Purpose, Resolver, Value};
use super::uses::{Doubt, Site, Uses};
use crate::domain::impact::Confidence;
use crate::domain::unit::UnitKind;
use crate::syntax::references::{Expression, Relation, Usage};

/// Each site once, with the sure ones first.
pub fn callers<'c>(
    resolver: &mut Resolver<'c>,
    uses: &Uses<'c>,
    of: Definition<'c>,
) -> Vec<(Site<'c>, Confidence)> {
    // What still resolves to a definition that is gone is a finding, and is listed with that.
    let is_present = resolver.codebase.is_present(of.file.id);
    let sites = if is_present { uses.of(resolver.codebase.canonical(of)) } else { &[] };
    let resolved = sites.iter().filter_map(|site| Some((*site, resolved(of, *site)?)));
    let mut found: Vec<_> = resolved.collect();
    let named = uses.named_like(of);
    let extends_any_type = named.iter().any(|(_, doubt)| *doubt == Doubt::ForeignReceiver)
        && resolver
            .owner(of)
            .is_none_or(|owner| owner.is_interface() || !owner.file.dialect.follows_imports());
    found.extend(
        named.iter().filter_map(|(site, doubt)| {
            Some((*site, doubtful(of, *site, *doubt, extends_any_type)?))
        }),
    );
    for overridden in overridden(resolver, of) {
        let calls = uses
            .of(overridden)
            .iter()
            .filter(|it| it.arguments().is_some() && !it.through_type && !it.is_on_super());
        found.extend(calls.map(|site| (*site, Confidence::Possible)));
    }
    found.sort_by_key(|(site, confidence)| (site.file.id, site.mention.line, *confidence));
    found.dedup_by_key(|(site, _)| (site.file.id, site.mention.line));
    found.sort_by_key(|(_, confidence)| *confidence);
    found
}

fn resolved(of: Definition<'_>, site: Site<'_>) -> Option<Confidence> {
    match site.mention.usage {
        Usage::Import => None,
        _ if !of.is_function() => (site.user() != of).then_some(Confidence::Sure),
        Usage::Path => None,
        Usage::Other if of.is_property() => Some(Confidence::Sure),
        // It is handed to something that may call it.
        Usage::Other => (site.user() != of).then_some(Confidence::Possible),
        Usage::Call(_) if of.file.dialect.overloads => among_overloads(of, site),
        Usage::Call(_) => Some(Confidence::Sure),
    }
}

fn among_overloads(of: Definition<'_>, site: Site<'_>) -> Option<Confidence> {
    let is_rival = |it: &Definition<'_>| *it != of && it.is_function() && !same_parameters(*it, of);
    let has_rival = of.namesakes().filter(is_rival).any(|it| fits(it, site) != Some(false));
    match (fits(of, site), has_rival) {
        (Some(false), true) => None,
        (_, true) => Some(Confidence::Possible),
        (_, false) => Some(Confidence::Sure),
    }
}

/// As a prototype has those of its definition.
fn same_parameters(a: Definition<'_>, b: Definition<'_>) -> bool {
    fn types(of: Definition<'_>) -> impl Iterator<Item = &Option<Box<str>>> {
        of.symbol().signature.parameters.iter().flatten().map(|it| &it.type_name)
    }
    types(a).eq(types(b))
}

fn doubtful(
    of: Definition<'_>,
    site: Site<'_>,
    doubt: Doubt,
    extends_any_type: bool,
) -> Option<Confidence> {
    let (symbol, dialect) = (of.symbol(), of.file.dialect);
    let is_member = symbol.owner.is_some() && !of.is_constructor();
    if of.is_function() && site.arguments().is_none() && !of.is_property() {
        return None;
    }
    if doubt == Doubt::OwnType && is_member && site.user().owner_name() == of.owner_name() {
        return Some(Confidence::Sure);
    }
    let could_mean_it = match doubt {
        Doubt::ForeignReceiver => is_member && extends_any_type,
        _ if !dialect.follows_imports() => true,
        Doubt::Receiver => is_member || imports_whole(site.file, of.file),
        Doubt::Bare | Doubt::OwnType => !is_member || dialect.imports == Imports::Java,
    };
    let is_visible = match dialect.imports {
        Imports::Go => {
            symbol.signature.public || site.file.path.directory() == of.file.path.directory()
        }
        _ => !symbol.own_name.starts_with('#') || site.file == of.file,
    };
    let counts_arguments = dialect.follows_imports() && !dialect.lax_arity;
    let cannot_fit = counts_arguments && fits_any(of, site) == Some(false);
    (could_mean_it && is_visible && !cannot_fit).then_some(Confidence::Possible)
}

/// Whether a file has a name for another, which it could then hand round as an object.
fn imports_whole(user: &File, module: &File) -> bool {
    let references = user.references();
    let is_that_module = |import| match references.expression(import) {
        Expression::Module { name, .. } => {
            references.text(name).split(['/', '.']).any(|part| part == module.module_name())
        }
        _ => false,
    };
    user.dialect.modules_are_values
        && references.related(Relation::Names).any(|(_, import)| is_that_module(import))
}

/// The methods whose callers may arrive here, since this one stands in for them.
fn overridden<'c>(resolver: &mut Resolver<'c>, method: Definition<'c>) -> Vec<Definition<'c>> {
    let is_method = method.symbol().kind == UnitKind::Method && !method.is_constructor();
    let Some(owner) = is_method.then(|| resolver.owner(method)).flatten() else {
        return Vec::new();
    };
    let bases = resolver.ancestors(owner);
    let in_base = |base: Definition<'c>| match resolver.member_of(
        method.file,
        Value::Symbol(base),
        method.own_name(),
        Purpose::Call,
    ) {
        Value::Symbol(overridden) => Some(overridden),
        _ => None,
    };
    bases.into_iter().filter_map(in_base).collect()
}
