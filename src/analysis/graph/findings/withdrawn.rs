//! `broken-reference`, for a name that still exists, but that its module no longer exports.

use super::blame;
use crate::analysis::graph::codebase::Codebase;
use crate::analysis::graph::definition::Definition;
use crate::analysis::graph::dialect::Imports;
use crate::analysis::graph::site::Site;
use crate::analysis::graph::uses::Uses;
use crate::domain::finding::Rule;
use crate::domain::text::count;
use crate::domain::unit::{Side, Unit};
use crate::syntax::references::{Relation, Usage};

/// For a declaration that has lost its `export`.
pub fn report_lost_export<'c>(unit: &mut Unit, codebase: &'c Codebase<'c>, uses: &Uses<'c>) {
    let [Some(old), Some(new)] = [Side::Old, Side::New].map(|it| codebase.definition_of(unit, it))
    else {
        return;
    };
    let is_withdrawn = new.file.dialect.imports == Imports::JavaScript
        && old.says_export()
        && !new.namesakes().any(|it| it.says_export() || it.symbol().signature.public)
        && !may_be_exported_apart(new);
    if is_withdrawn {
        let imports = uses.of(new).iter().filter(|it| it.is_import() && it.file != new.file);
        blame_on_exporter(unit, new.own_name(), imports.copied().collect());
    }
}

/// As by `export { total }`, `export { sum as total }` or `module.exports = …` further down.
fn may_be_exported_apart(definition: Definition<'_>) -> bool {
    let references = definition.file.references();
    let mut passed_on = references.mentions.iter().filter(|it| it.usage == Usage::Import);
    references.is_dynamic
        || references.has_fact(definition.name(), Relation::Names)
        || !definition.file.outline.errors.is_empty()
        || passed_on.any(|it| references.last_name(it.target) == Some(definition.own_name()))
}

pub(super) fn blame_on_exporter(unit: &mut Unit, name: &str, imports: Vec<Site<'_>>) {
    blame(unit, Rule::BrokenReference, imports, |places| {
        format!("{name} is still imported in {}", count(places, "place"))
    });
}
