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
    if old.symbol().signature.parameters == new.symbol().signature.parameters {
        return;
    }
    let inherited = resolver.inherited_overloads(new);
    let stale = (uses.of(codebase.canonical(new)).iter().copied())
        .filter(|site| stopped_fitting(old, new, *site))
        .filter(|site| inherited.iter().all(|overload| fit(*overload, *site) == Fit::No))
        .collect();
    blame(unit, Rule::CallerNotUpdated, stale, |calls| {
        let verb = if calls == 1 { "fits" } else { "fit" };
        format!("{} {verb} the old parameters", count(calls, "call"))
    });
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
