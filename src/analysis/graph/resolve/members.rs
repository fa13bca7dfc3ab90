//! Looks a member up in a type, in the places that add to it, and in its bases.

use std::rc::Rc;

use super::{Purpose, Resolver, Value};
use crate::analysis::graph::definition::{Definition, File};
use crate::analysis::graph::dialect::{Imports, is_among};
use crate::analysis::graph::modules;
use crate::syntax::references::{Expression, ExpressionId, Relation, dotted};

/// How many of a type's ancestors are listed. Past it, a call through one is not seen.
const ANCESTORS: usize = 64;

/// In rising order of precedence between bases.
#[derive(Clone, Copy)]
pub enum Search<'c> {
    Absent,
    Gone(Definition<'c>),
    /// Not found, but a base from outside the project may have it.
    Foreign,
    /// Not found, but a base that could not be looked into may have it.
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

    fn or(self, other: Self) -> Self {
        let weight = |search| match search {
            Self::Absent => 0,
            Self::Gone(_) => 1,
            Self::Foreign => 2,
            Self::Doubtful => 3,
            Self::Found(_) => 4,
        };
        if weight(other) > weight(self) { other } else { self }
    }
}

impl<'c> Resolver<'c> {
    pub(super) fn in_type(
        &mut self,
        of: Definition<'c>,
        name: &str,
        purpose: Purpose,
    ) -> Value<'c> {
        self.search(of, name, purpose).value().unwrap_or(Value::Unknown)
    }

    pub(super) fn in_bases(&mut self, of: Definition<'c>, name: &str) -> Value<'c> {
        self.inherited(of, name, Purpose::Call).value().unwrap_or(Value::Unknown)
    }

    pub(super) fn search(
        &mut self,
        of: Definition<'c>,
        name: &str,
        purpose: Purpose,
    ) -> Search<'c> {
        let key = (of, name.into(), purpose);
        if let Some(known) = self.members.get(&key) {
            return *known;
        }
        self.members.insert(key.clone(), Search::Doubtful);
        let found = self.deeper(|it| match it.own_member(of, name, purpose) {
            Some(value) => Search::Found(value),
            None => it.inherited(of, name, purpose).or(it.lost_member(of, name, purpose)),
        });
        let found = found.unwrap_or(Search::Doubtful);
        self.members.insert(key, found);
        found
    }

    fn own_member(
        &mut self,
        of: Definition<'c>,
        name: &str,
        purpose: Purpose,
    ) -> Option<Value<'c>> {
        let separate_fields = of.file.dialect.separate_fields;
        let own = dotted(of.name(), name);
        let field = |it: &mut Self| {
            let facts = of.file.references().facts(&own, Relation::Holds);
            it.one_of(facts.map(|object| (of.file, object)))
        };
        if separate_fields && purpose != Purpose::Call {
            let is_function = of.file.named(&own).next().is_none_or(Definition::is_function);
            if is_function && let Some(field) = field(self) {
                return Some(field);
            }
        }
        let declared = self.codebase.defined(of.file, &own).or_else(|| {
            let homes = self.homes(of);
            homes.iter().find_map(|(file, home)| file.named(&dotted(home, name)).next())
        });
        let can_be_called = !separate_fields || purpose != Purpose::Call;
        declared.map(Value::Symbol).or_else(|| can_be_called.then(|| field(self))?)
    }

    fn inherited(&mut self, of: Definition<'c>, name: &str, purpose: Purpose) -> Search<'c> {
        let mut best = Search::Absent;
        for (file, base) in self.written_bases(of) {
            let found = match self.receiver(file, base) {
                Value::Symbol(base) | Value::Instance { of: base, holders: 0 } => {
                    self.search(base, name, purpose)
                }
                _ if is_among(file.dialect.inert_bases, base_name(file, base)) => Search::Absent,
                Value::Foreign => Search::Foreign,
                _ => Search::Doubtful,
            };
            best = best.or(found);
            if matches!(best, Search::Found(_)) {
                break;
            }
        }
        best
    }

    fn lost_member(&mut self, of: Definition<'c>, name: &str, purpose: Purpose) -> Search<'c> {
        let dialect = of.file.dialect;
        let is_alias = of.file.references().facts(of.name(), Relation::Holds).next().is_some();
        if is_alias
            || self.codebase.defined(of.file, &dotted(of.name(), dialect.catch_all)).is_some()
        {
            return Search::Doubtful;
        }
        let homes = self.homes(of);
        let former = |(file, home): &(&File, &str)| {
            self.codebase.formerly_defined(file, &dotted(home, name))
        };
        let Some(former) = homes.iter().find_map(former) else { return Search::Absent };
        let attributes = |it: Definition<'c>| &it.symbol().signature.attributes;
        let may_be_derived = (self.codebase.formerly_defined(of.file, of.name()))
            .is_some_and(|before| attributes(of).iter().any(|it| !attributes(before).contains(it)));
        let is_a_field =
            dialect.separate_fields && purpose != Purpose::Call && former.is_function();
        let is_given =
            is_among(dialect.universal, name) || name.starts_with("__") && name.ends_with("__");
        if may_be_derived || is_a_field || is_given {
            Search::Doubtful
        } else {
            Search::Gone(former)
        }
    }

    /// The files that declare members of a type, each with the type's dotted name there.
    fn homes(&mut self, of: Definition<'c>) -> Rc<[(&'c File, &'c str)]> {
        if let Some(known) = self.homes.get(&of) {
            return known.clone();
        }
        let mut homes = vec![(of.file, of.name())];
        self.homes.insert(of, homes.as_slice().into());
        if of.file.dialect.imports == Imports::Rust {
            let ids = modules::files_implementing(self.codebase, of.file.id, of.own_name());
            let files = ids
                .into_iter()
                .filter(|id| *id != of.file.id)
                .filter_map(|id| self.codebase.file(id));
            for file in files {
                let meant = self.name(file, "", of.own_name(), Purpose::Qualify);
                if meant == Value::Symbol(of) || meant == Value::Unbound {
                    homes.push((file, of.own_name()));
                }
            }
        }
        self.homes.entry(of).insert_entry(homes.into()).get().clone()
    }

    fn written_bases(&mut self, of: Definition<'c>) -> Vec<(&'c File, ExpressionId)> {
        let bases = |&(file, home): &(&'c File, &str)| {
            file.references().facts(home, Relation::Extends).map(move |base| (file, base))
        };
        self.homes(of).iter().flat_map(bases).collect()
    }

    /// The types of the project that this one extends or implements, nearest first.
    pub fn ancestors(&mut self, of: Definition<'c>) -> Vec<Definition<'c>> {
        let mut found = vec![of];
        for next in 0..ANCESTORS {
            let Some(heir) = found.get(next) else { break };
            for (file, base) in self.written_bases(*heir) {
                if let Value::Symbol(base) = self.receiver(file, base)
                    && !found.contains(&base)
                {
                    found.push(base);
                }
            }
        }
        found.split_off(1)
    }

    /// The type that a method belongs to, wherever that is declared.
    pub fn owner(&mut self, method: Definition<'c>) -> Option<Definition<'c>> {
        let name = method.owner_name()?;
        let within = method.container().strip_suffix(name)?.trim_end_matches('.');
        match self.name(method.file, within, name, Purpose::Qualify) {
            Value::Symbol(owner) if owner.is_type() => Some(owner),
            _ => None,
        }
    }

    /// What runs when a type is called, or when `super(…)` is.
    pub fn constructor(&mut self, called: Value<'c>) -> Option<Definition<'c>> {
        let types = match called {
            Value::Symbol(of) => [vec![of], self.ancestors(of)].concat(),
            Value::Super(of) => self.ancestors(of),
            _ => return None,
        };
        let inherits = types.first().is_some_and(|it| !it.file.dialect.overloads);
        types.iter().take(if inherits { ANCESTORS } else { 1 }).find_map(|of| {
            let names = of.file.dialect.constructors.split(' ').chain([of.own_name()]);
            let mut members =
                names.filter_map(|name| of.file.named(&dotted(of.name(), name)).next());
            members.find(|member| member.is_constructor())
        })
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
