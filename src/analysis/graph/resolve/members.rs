//! Looks a member up in a type, in the places that add to it, and in its bases.

use super::lineage::Home;
use super::{Purpose, Resolver, Value};
use crate::analysis::graph::definition::Definition;
use crate::analysis::graph::file::File;
use crate::syntax::references::{Expression, ExpressionId, Relation, dotted};

/// The outcome of looking for a member.
#[derive(Clone, Copy)]
pub enum Search<'c> {
    Absent,
    Gone(Definition<'c>),
    /// Not found, but a base from outside the project may have it.
    Foreign,
    /// Not found, but something that could not be looked into may have it.
    Doubtful,
    Found(Value<'c>),
}

impl<'c> Search<'c> {
    pub fn value(self) -> Option<Value<'c>> {
        match self {
            Self::Absent => None,
            Self::Gone(former) => Some(Value::Gone(former)),
            Self::Foreign => Some(Value::Foreign),
            Self::Doubtful => Some(Value::Unknown),
            Self::Found(value) => Some(value),
        }
    }

    /// The one that is nearer to having found it, or else the first.
    fn or(self, other: Self) -> Self {
        let nearness = |search| match search {
            Self::Absent => 0,
            Self::Gone(_) => 1,
            Self::Foreign => 2,
            Self::Doubtful => 3,
            Self::Found(_) => 4,
        };
        if nearness(other) > nearness(self) { other } else { self }
    }
}

impl<'c> Resolver<'c> {
    /// Whether neither a type nor any of its bases, which are all known, has a method.
    pub fn lacks(&mut self, of: Definition<'c>, name: &str) -> bool {
        matches!(self.in_type(of, name, Purpose::Call), Search::Absent)
    }

    /// Whether all that a type inherits is in the project.
    pub fn has_known_bases(&mut self, of: Definition<'c>) -> bool {
        // No type has a member without a name.
        self.lacks(of, "")
    }

    pub(super) fn in_type(
        &mut self,
        of: Definition<'c>,
        name: &str,
        purpose: Purpose,
    ) -> Search<'c> {
        let key = (of, name.into(), purpose);
        if let Some(known) = self.members.get(&key) {
            return *known;
        }
        // A type that is its own ancestor finds this, and so ends.
        self.members.insert(key.clone(), Search::Doubtful);
        let found = self.deeper(|it| match it.own_member(of, name, purpose) {
            Some(value) => Search::Found(value),
            None => it.in_bases(of, name, purpose).or(it.lost_member(of, name, purpose)),
        });
        let found = found.unwrap_or(Search::Doubtful);
        self.members.insert(key, found);
        found
    }

    pub(super) fn in_bases(
        &mut self,
        of: Definition<'c>,
        name: &str,
        purpose: Purpose,
    ) -> Search<'c> {
        let mut best = Search::Absent;
        let bases = self.written_bases(of);
        let is_one_of_several = bases.len() > 1 && !of.file.dialect.separate_fields;
        for (file, base) in bases {
            best = best.or(match self.receiver(file, base) {
                Value::Symbol(base) | Value::Instance { of: base, holders: 0 } => {
                    self.in_type(base, name, purpose)
                }
                _ if file.dialect.inert_bases.contains(base_name(file, base)) => Search::Absent,
                Value::Foreign => Search::Foreign,
                _ => Search::Doubtful,
            });
            if matches!(best, Search::Found(_)) {
                // Python and Go look through several bases in another order than this.
                self.guess_if(|| is_one_of_several);
                break;
            }
        }
        best
    }

    fn own_member(
        &mut self,
        of: Definition<'c>,
        name: &str,
        purpose: Purpose,
    ) -> Option<Value<'c>> {
        if !of.file.dialect.separate_fields {
            return self.declared_member(of, name).or_else(|| self.field(of, name));
        }
        if purpose == Purpose::Call {
            return self.declared_member(of, name);
        }
        // A constant is a symbol as well as a field, and the symbol says more.
        match of.file.member(of.name(), name) {
            Some(constant) if !constant.is_function() => Some(Value::Symbol(constant)),
            _ => self.field(of, name).or_else(|| self.declared_member(of, name)),
        }
    }

    fn declared_member(&mut self, of: Definition<'c>, name: &str) -> Option<Value<'c>> {
        let beside_the_type = self.codebase.defined(of.file, &dotted(of.name(), name));
        let elsewhere = || self.homes(of).iter().find_map(|home| home.file.member(home.name, name));
        beside_the_type.or_else(elsewhere).map(Value::Symbol)
    }

    fn field(&mut self, of: Definition<'c>, name: &str) -> Option<Value<'c>> {
        self.one_of(of.file, of.file.references().facts(&dotted(of.name(), name), Relation::Holds))
    }

    /// For a member that the type does not declare: whether it did before the change.
    fn lost_member(&mut self, of: Definition<'c>, name: &str, purpose: Purpose) -> Search<'c> {
        let (codebase, dialect) = (self.codebase, of.file.dialect);
        let is_alias = of.file.references().has_fact(of.name(), Relation::Holds);
        if is_alias || dialect.catch_all.is_some_and(|it| of.file.member(of.name(), it).is_some()) {
            return Search::Doubtful;
        }
        let in_home = |home: &Home| codebase.formerly_defined(home.file, &dotted(home.name, name));
        let Some(former) = self.homes(of).iter().find_map(in_home) else { return Search::Absent };
        let attributes = |it: Definition<'c>| &it.symbol().signature.attributes;
        let may_be_derived_now = (codebase.formerly_defined(of.file, of.name()))
            .is_some_and(|before| attributes(of).iter().any(|it| !attributes(before).contains(it)));
        let means_a_field =
            dialect.separate_fields && purpose != Purpose::Call && former.is_function();
        let mut components = of.symbol().signature.parameters.iter().flatten();
        let is_in_a_record = components.any(|it| it.name == name);
        if may_be_derived_now || is_in_a_record || means_a_field || dialect.is_universal(name) {
            Search::Doubtful
        } else {
            Search::Gone(former)
        }
    }
}

/// `Generic` for `typing.Generic[T]`.
fn base_name(file: &File, base: ExpressionId) -> &str {
    let references = file.references();
    let bare = match references.expression(base) {
        Expression::Element(generic) => generic,
        _ => base,
    };
    references.last_name(bare).unwrap_or_default()
}
