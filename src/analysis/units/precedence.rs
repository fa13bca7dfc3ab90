//! Tells the symbols whose place in their file is part of what they mean.

use std::iter::successors;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::analysis::sheet::{Part, Sheet};
use crate::analysis::words::listed;
use crate::domain::digest::Digest;
use crate::domain::unit::UnitKind;

/// What one version of a file says more than once.
pub struct Precedence<'a> {
    /// Symbols that only their place tells apart, each with the number of those before it: two
    /// `init`s, the keys of two `[[bin]]`s.
    twins: FxHashMap<u32, usize>,
    /// It has several records, so the place of any key says which one it is in.
    has_records: bool,
    /// The keys that say which record they are in.
    record_names: Vec<Part<'a>>,
    routes: Vec<Route<'a>>,
}

/// `@app.get("/users/{id}")`.
struct Route<'a> {
    handler: Part<'a>,
    /// `@app.get(`.
    opening: &'a str,
    path: &'a str,
}

impl<'a> Precedence<'a> {
    pub fn of(sheet: &'a Sheet) -> Self {
        let mut by_name = FxHashMap::<_, Vec<Part<'_>>>::default();
        let can_be_a_twin = |it: &Part<'_>| {
            use UnitKind::{Constant, Function, Key, Method};
            matches!(it.symbol.kind, Constant | Function | Key | Method)
        };
        for part in sheet.parts().filter(can_be_a_twin) {
            let parameters = part.symbol.signature.parameters.iter().flatten();
            let types: Vec<_> = parameters.map(|it| (&it.type_name, it.optional)).collect();
            let header = (&part.symbol.signature.modifiers, &part.symbol.signature.attributes);
            let key = (&part.symbol.name, part.symbol.fingerprint.context, types, header);
            by_name.entry(key).or_default().push(part);
        }
        let twins = by_name.values().filter(|it| it.len() > 1).flat_map(|it| it.iter().enumerate());
        let has_records = twins.clone().any(|(_, it)| it.symbol.kind == UnitKind::Key);
        let names_a_record =
            |it: &Part<'_>| has_records && listed("id kind name", &it.symbol.own_name);
        Self {
            has_records,
            twins: twins.map(|(rank, it)| (it.index, rank)).collect(),
            record_names: sheet.parts().filter(names_a_record).collect(),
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

    /// The paths of the earlier routes that take its requests first, if there are any.
    pub fn routes_over(&self, part: Part<'_>) -> Option<String> {
        let route = Route::of(part)?;
        let earlier = self.routes.iter().take_while(|it| it.handler.index < part.index);
        let paths = earlier.filter(|it| it.covers(&route)).map(|it| it.path).join(" ");
        Some(paths).filter(|it| !it.is_empty())
    }

    /// Which of several twins it is, or is in: by the name of its record, or else by its place.
    pub fn which_twin(&self, part: Part<'_>) -> Option<Digest> {
        let mut within = successors(Some(part), |it| it.parent());
        let rank = *within.find_map(|it| self.twins.get(&it.index))?;
        let earlier = self.record_names.partition_point(|it| it.index <= part.index);
        if earlier == 0 {
            return (rank > 0).then(|| Digest::of(rank.to_string()));
        }
        let names = self.record_names[..earlier].iter().rev().unique_by(|it| &it.symbol.own_name);
        Some(Digest::of_parts(names.map(|it| it.symbol.fingerprint.code)))
    }
}

impl<'a> Route<'a> {
    fn of(handler: Part<'a>) -> Option<Self> {
        handler.symbol.signature.attributes.iter().find_map(|attribute| {
            let (opening, path) = attribute.split(['"', '\'']).next_tuple()?;
            (path.starts_with('/') || opening == "@Get(").then_some(Self { handler, opening, path })
        })
    }

    /// Whether every request for `other` fits this too, where the first route that fits answers.
    fn covers(&self, other: &Route<'_>) -> bool {
        let fits =
            |(ours, theirs): (&str, &str)| ours == theirs || ours.starts_with(['{', ':', '*']);
        let mut steps = self.path.split('/').zip_longest(other.path.split('/'));
        let verb = self.opening.rsplit(['.', '@', '[']).next().unwrap_or_default();
        let is_for_one_verb = listed("get( Get( post( put( patch( delete(", verb);
        self.opening == other.opening
            && is_for_one_verb
            && self.handler.symbol.parent == other.handler.symbol.parent
            && steps.all(|step| step.both().is_some_and(fits))
    }
}
