//! `broken-reference`, where a function still uses an inner function that it no longer declares.

use super::blame;
use crate::analysis::graph::definition::Definition;
use crate::analysis::graph::resolve::{Resolver, Value};
use crate::analysis::graph::site::Site;
use crate::domain::finding::Rule;
use crate::domain::unit::{Side, Unit};
use crate::syntax::references::{Relation, dotted};

pub fn report_lost_inner_functions<'c>(unit: &mut Unit, resolver: &mut Resolver<'c>) {
    let definition = |side| resolver.codebase.definition_of(unit, side);
    let (Some(old), Some(new)) = (definition(Side::Old), definition(Side::New)) else { return };
    let (file, dialect) = (new.file, new.file.dialect);
    if !dialect.follows_imports() || !file.outline.errors.is_empty() {
        return;
    }
    let is_lost =
        |name| declares(old, name) && !declares(new, name) && !dialect.builtins.contains(name);
    let sites = (new.own_mentions().map(|mention| Site::new(file, mention)))
        .filter(|site| site.receiver().is_none() && site.name().is_some_and(is_lost))
        .filter(|site| resolver.mention(file, site.mention) == Value::Unbound)
        .collect();
    blame(unit, Rule::BrokenReference, sites, |_| "uses an inner function that is gone".to_owned());
}

fn declares(outer: Definition<'_>, inner: &str) -> bool {
    outer.file.references().has_fact(&dotted(outer.name(), inner), Relation::Inner)
}
