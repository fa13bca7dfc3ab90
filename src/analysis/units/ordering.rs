//! Tells the symbols whose place in their file is part of what they mean.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::contract::is_route;
use crate::analysis::sheet::{Part, Sheet};
use crate::domain::unit::UnitKind;

/// What one version of a file says more than once.
pub struct Ordering {
    /// Symbols that only their place tells apart: two `init`s, the keys of two `[[bin]]`s.
    twins: FxHashSet<u32>,
    /// It has several records, so the place of any key says which one it is in.
    has_records: bool,
}

impl Ordering {
    pub fn of(sheet: &Sheet) -> Self {
        let mut by_name = FxHashMap::<_, Vec<Part<'_>>>::default();
        for part in sheet.parts().filter(|part| !part.is_run()) {
            let parameters = part.symbol.signature.parameters.iter().flatten();
            let types: Vec<_> = parameters.map(|it| &it.type_name).collect();
            let header = (&part.symbol.signature.modifiers, &part.symbol.signature.attributes);
            let key = (&part.symbol.name, part.symbol.fingerprint.context, types, header);
            by_name.entry(key).or_default().push(part);
        }
        let twins = by_name.into_values().filter(|it| it.len() > 1).flatten();
        let twins: Vec<_> = twins.filter(|it| it.symbol.kind != UnitKind::Type).collect();
        Self {
            has_records: twins.iter().any(|it| it.symbol.kind == UnitKind::Key),
            twins: twins.iter().map(|it| it.index).collect(),
        }
    }

    /// A key that another record has too, perhaps with the same value.
    pub fn is_in_one_of_several_records(&self, part: Part<'_>) -> bool {
        self.has_records && self.twins.contains(&part.index)
    }

    /// Whether moving it past its neighbours can change what happens.
    pub fn matters_for(&self, part: Part<'_>) -> bool {
        match part.symbol.kind {
            UnitKind::Statements => true,
            UnitKind::Key => {
                let is_step = part.text().starts_with(b"- ");
                self.has_records || is_step || part.symbol.name.starts_with("exports.")
            }
            _ => {
                let answers_requests = |it: &String| is_route(it) || it.starts_with("@Get(");
                self.twins.contains(&part.index)
                    || part.symbol.signature.attributes.iter().any(answers_requests)
            }
        }
    }
}
