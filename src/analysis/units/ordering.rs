//! Tells the symbols whose place in their file is part of what they mean.

use std::iter::successors;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::analysis::contract::is_route;
use crate::analysis::sheet::{Part, Sheet};
use crate::domain::unit::UnitKind;

/// What one version of a file says more than once.
pub struct Ordering<'a> {
    /// Symbols that only their place tells apart, each with the number of those before it: two
    /// `init`s, the keys of two `[[bin]]`s.
    twins: FxHashMap<u32, usize>,
    /// It has several records, so the place of any key says which one it is in.
    has_records: bool,
    routes: Vec<Route<'a>>,
}

/// `@app.get("/users/{id}")`.
struct Route<'a> {
    handler: Part<'a>,
    verb: &'a str,
    path: &'a str,
}

impl<'a> Ordering<'a> {
    pub fn of(sheet: &'a Sheet) -> Self {
        let mut by_name = FxHashMap::<_, Vec<Part<'_>>>::default();
        let can_be_a_twin = |it: &Part<'_>| {
            use UnitKind::{Constant, Function, Key, Method};
            matches!(it.symbol.kind, Constant | Function | Key | Method)
        };
        for part in sheet.parts().filter(can_be_a_twin) {
            let parameters = part.symbol.signature.parameters.iter().flatten();
            let types: Vec<_> = parameters.map(|it| &it.type_name).collect();
            let header = (&part.symbol.signature.modifiers, &part.symbol.signature.attributes);
            let key = (&part.symbol.name, part.symbol.fingerprint.context, types, header);
            by_name.entry(key).or_default().push(part);
        }
        let twins = by_name.values().filter(|it| it.len() > 1).flat_map(|it| it.iter().enumerate());
        Self {
            has_records: twins.clone().any(|(_, it)| it.symbol.kind == UnitKind::Key),
            twins: twins.map(|(rank, it)| (it.index, rank)).collect(),
            routes: sheet.parts().filter_map(Route::of).collect(),
        }
    }

    /// Whether moving it past its neighbours can change what happens.
    pub fn matters_for(&self, part: Part<'_>) -> bool {
        match part.symbol.kind {
            UnitKind::Statements => true,
            UnitKind::Key => {
                let is_step = part.text().starts_with(b"- ");
                self.has_records || is_step || part.symbol.name.starts_with("exports.")
            }
            _ => self.twins.contains_key(&part.index) || Route::of(part).is_some(),
        }
    }

    /// What stands before it and bears on it: its twins, or routes that take its requests first.
    pub fn precedence(&self, part: Part<'_>) -> Option<String> {
        if let Some(route) = Route::of(part) {
            let earlier = self.routes.iter().take_while(|it| it.handler.index < part.index);
            let paths = earlier.filter(|it| it.covers(&route)).map(|it| it.path).join(" ");
            return Some(paths).filter(|it| !it.is_empty());
        }
        let mut within = successors(Some(part), |it| it.parent());
        let rank = within.find_map(|it| self.twins.get(&it.index))?;
        (*rank > 0).then(|| rank.to_string())
    }
}

impl<'a> Route<'a> {
    fn of(handler: Part<'a>) -> Option<Self> {
        let mut attributes = handler.symbol.signature.attributes.iter();
        let route = attributes.find(|it| is_route(it) || it.starts_with("@Get("))?;
        let mut pieces = route.split(['"', '\'']);
        Some(Self { handler, verb: pieces.next()?, path: pieces.next().unwrap_or_default() })
    }

    /// Whether every request for `other` fits this too.
    fn covers(&self, other: &Route<'_>) -> bool {
        let fits =
            |(ours, theirs): (&str, &str)| ours == theirs || ours.starts_with(['{', '<', ':', '*']);
        let mut steps = self.path.split('/').zip_longest(other.path.split('/'));
        self.verb == other.verb
            && self.handler.symbol.parent == other.handler.symbol.parent
            && steps.all(|step| step.both().is_some_and(fits))
    }
}
