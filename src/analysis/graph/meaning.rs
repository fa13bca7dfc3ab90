//! Ties a unit's meaning to what its names resolve to, so a re-pointed import takes a mark off.
//!
//! A definition is known by its name, which a move leaves alone. Only where several files define
//! that name is it also known by the file that it was in at the base. Place counts only where a
//! file, as it loads, uses a name above its definition.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::codebase::{Codebase, FileId};
use super::definition::Definition;
use super::dialect::Imports;
use super::file::File;
use super::memo::Memo;
use super::resolve::{Resolver, Value};
use super::search::Survey;
use crate::domain::digest::Digest;
use crate::domain::path::RepoPath;
use crate::domain::unit::{Change, Side, Unit, UnitKind};
use crate::syntax::references::{Expression, ExpressionId, Mention, Relation, Usage, dotted};

pub struct Origins<'c, 's> {
    codebase: &'c Codebase<'c>,
    survey: &'s Survey<'c>,
    /// The path at the base of each definition that has moved.
    moved_from: FxHashMap<Definition<'c>, RepoPath>,
    out_of_order: Memo<FileId, Arc<FxHashSet<u32>>>,
}

impl<'c, 's> Origins<'c, 's> {
    pub fn new(codebase: &'c Codebase<'c>, survey: &'s Survey<'c>, units: &[Unit]) -> Self {
        let moved = |unit: &Unit| {
            let from = unit.old_path.clone()?;
            Some((codebase.canonical(codebase.definition_of(unit, Side::New)?), from))
        };
        let moved_from = units.iter().filter_map(moved).collect();
        Self { codebase, survey, moved_from, out_of_order: Memo::default() }
    }

    pub fn mix_into(&self, unit: &mut Unit, resolver: &mut Resolver<'c>) {
        let Some(user) = self.codebase.definition_of(unit, Side::New) else { return };
        let origins = self.of_names(user, resolver);
        if unit.change == Change::Moved && self.differ_at_base(unit, &origins, resolver) {
            unit.change = Change::Modified;
            unit.note = Some("a name in it means something else in this file".to_owned());
        }
        let mut parts: Vec<_> = origins.iter().map(|(name, it)| format!("{name} {it}")).collect();
        let out_of_order = self.out_of_order.get(user.file.id, || out_of_order(user.file).into());
        parts.extend(out_of_order.contains(&user.index).then(|| "out of order".to_owned()));
        parts.sort_unstable();
        parts.dedup();
        if !parts.is_empty() {
            let parts = parts.iter().map(String::as_bytes);
            unit.meaning = Digest::of_parts([unit.meaning.as_ref()].into_iter().chain(parts));
        }
    }

    fn of_names(
        &self,
        user: Definition<'c>,
        resolver: &mut Resolver<'c>,
    ) -> Vec<(&'c str, String)> {
        let mentions = user.own_mentions().filter(|mention| mention.usage != Usage::Import);
        mentions.filter_map(|mention| self.describe(resolver, user, mention)).collect()
    }

    /// Whether a unit that came from another file has a name that led elsewhere from there.
    fn differ_at_base(
        &self,
        unit: &Unit,
        now: &[(&str, String)],
        resolver: &mut Resolver<'c>,
    ) -> bool {
        let former =
            self.codebase.definition_of(unit, Side::Old).filter(|_| unit.old_path.is_some());
        let then = former.map(|it| self.of_names(it, resolver)).unwrap_or_default();
        let then = then.into_iter().into_group_map();
        now.iter().any(|(name, origin)| then.get(name).is_some_and(|it| !it.contains(origin)))
    }

    /// A name and where it comes from. None for one that says nothing the tokens do not.
    fn describe(
        &self,
        resolver: &mut Resolver<'c>,
        user: Definition<'c>,
        mention: &Mention,
    ) -> Option<(&'c str, String)> {
        let (file, references) = (user.file, user.file.references());
        let name = references.last_name(mention.target)?;
        let import = match references.expression(mention.target) {
            Expression::Name { within, .. } => {
                let import = |scope| references.facts(&dotted(scope, name), Relation::Names).next();
                import(references.text(within)).or_else(|| import(""))
            }
            Expression::Member(of, _) if is_module(resolver, file, of) => None,
            _ => return None,
        };
        let origin = match resolver.mention(file, mention) {
            Value::Symbol(definition) if definition == self.codebase.canonical(user) => {
                return None;
            }
            Value::Symbol(definition) => self.origin(definition),
            Value::Gone(definition) if !self.codebase.is_present(file.id) => {
                self.origin(definition)
            }
            Value::Module(_) => return None,
            _ => references.spelled(import?),
        };
        Some((name, origin))
    }

    fn origin(&self, definition: Definition<'c>) -> String {
        let outermost = definition.name().split('.').next().unwrap_or_default();
        if !self.survey.is_defined_twice(outermost) {
            return definition.name().to_owned();
        }
        let file = self.codebase.former_version(definition.file.id).unwrap_or(definition.file.id);
        let path = self.moved_from.get(&definition).unwrap_or(self.codebase.path(file));
        format!("{} {}", definition.name(), path.escaped())
    }
}

/// The indexes of the definitions that are used before they have run, and of their users.
fn out_of_order(file: &File) -> FxHashSet<u32> {
    let references = file.references();
    let is_not_hoisted = |it: &Definition<'_>| match file.dialect.imports {
        Imports::Python => true,
        Imports::JavaScript => it.symbol().kind == UnitKind::Constant,
        _ => false,
    };
    let runs_on_load = |it: &Definition<'_>| {
        it.symbol().parent.is_none()
            && matches!(it.symbol().kind, UnitKind::Constant | UnitKind::Statements)
    };
    let too_early = |mention: &Mention| {
        let name = references.last_name(references.path_prefixes(mention.target).last()?)?;
        let definition = file.named(name).filter(is_not_hoisted)?;
        (mention.line < definition.symbol().lines.first)
            .then_some([mention.symbol, definition.index])
    };
    let mentions = file.all_symbols().filter(runs_on_load).flat_map(Definition::own_mentions);
    mentions.filter_map(too_early).flatten().collect()
}

/// Only a plain path can be a module, so nothing else is resolved to find out.
fn is_module<'c>(resolver: &mut Resolver<'c>, file: &'c File, id: ExpressionId) -> bool {
    let references = file.references();
    let root = references.path_prefixes(id).last().map(|id| references.expression(id));
    matches!(root, Some(Expression::Name { .. } | Expression::Module { .. }))
        && matches!(resolver.receiver(file, id), Value::Module(_))
}
