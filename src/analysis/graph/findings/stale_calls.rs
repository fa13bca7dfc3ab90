//! `caller-not-updated`, for the sure calls that fit only a function's old parameters.

use super::blame;
use crate::analysis::graph::arity::{Fit, fit, stopped_fitting};
use crate::analysis::graph::codebase::Codebase;
use crate::analysis::graph::definition::Definition;
use crate::analysis::graph::resolve::Resolver;
use crate::analysis::graph::uses::Uses;
use crate::domain::finding::Rule;
use crate::domain::text::count;
use crate::domain::unit::{Side, Unit};

pub fn report_stale_calls<'c>(unit: &mut Unit, uses: &Uses<'c>, resolver: &mut Resolver<'c>) {
    let codebase = resolver.codebase;
    let Some((old, new)) = before_and_after(codebase, unit) else { return };
    let is_same = old.symbol().signature.parameters == new.symbol().signature.parameters;
    let has_components = |it: Definition<'_>| it.symbol().signature.parameters.is_some();
    let makes_a_record =
        new.is_constructor() && new.file.named(new.container()).is_some_and(has_components);
    if is_same || makes_a_record || new.has_a_declared_type() {
        return;
    }
    let others = [resolver.inherited_overloads(new), prototypes(codebase, new)].concat();
    let stale = (uses.of(codebase.canonical(new)).iter().copied())
        .filter(|site| stopped_fitting(old, new, *site))
        .filter(|site| others.iter().all(|other| fit(*other, *site) == Fit::No))
        .collect();
    blame(unit, Rule::CallerNotUpdated, stale, |calls| {
        let verb = if calls == 1 { "fits" } else { "fit" };
        format!("{} {verb} the old parameters", count(calls, "call"))
    });
}

/// C++ gives a parameter its default in the header, which then has changed too.
fn prototypes<'c>(codebase: &'c Codebase<'c>, function: Definition<'c>) -> Vec<Definition<'c>> {
    if !function.file.dialect.has_headers {
        return Vec::new();
    }
    let files = codebase
        .changed()
        .filter_map(|id| codebase.file(id))
        .filter(|it| it.family == function.file.family);
    files.flat_map(|file| file.all_named(function.name())).collect()
}

/// The calls of an overload that was removed now go to those that remain.
fn before_and_after<'c>(
    codebase: &'c Codebase<'c>,
    unit: &Unit,
) -> Option<(Definition<'c>, Definition<'c>)> {
    let old = codebase.definition_of(unit, Side::Old).filter(|it| it.is_function())?;
    let remaining_overload = || {
        let file = codebase.file_on(Side::New, &unit.path).filter(|it| it.dialect.overloads)?;
        file.named(old.name())
    };
    Some((old, codebase.definition_of(unit, Side::New).or_else(remaining_overload)?))
}
