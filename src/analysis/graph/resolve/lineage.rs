//! What a type is made of: the files that add to it, its bases, and what it has from those.

use std::rc::Rc;

use super::{Purpose, Resolver, Value};
use crate::analysis::graph::definition::Definition;
use crate::analysis::graph::dialect::Imports;
use crate::analysis::graph::file::File;
use crate::analysis::graph::modules;
use crate::domain::unit::UnitKind;
use crate::syntax::references::{ExpressionId, Relation, dotted};

/// How many of a type's ancestors are looked into. Past it, a call through one is not seen.
const ANCESTORS: usize = 64;

/// A file that declares members of a type.
#[derive(Clone, Copy)]
pub struct Home<'c> {
    pub file: &'c File,
    /// The type's dotted name there.
    pub name: &'c str,
}

impl<'c> Resolver<'c> {
    /// The type's own file comes first.
    pub(super) fn homes(&mut self, of: Definition<'c>) -> Rc<[Home<'c>]> {
        if let Some(known) = self.homes.get(&of) {
            return known.clone();
        }
        let mut homes = vec![Home { file: of.file, name: of.name() }];
        // What leads back to this type finds its own file alone, and so ends.
        self.homes.insert(of, homes.as_slice().into());
        if of.file.dialect.imports == Imports::Rust {
            let (codebase, name) = (self.codebase, of.own_name());
            let ids = modules::files_implementing(codebase, of.file.id, name).into_iter();
            for file in ids.filter(|id| *id != of.file.id).filter_map(|id| codebase.file(id)) {
                let meant = self.name(file, "", name, Purpose::Qualify);
                if meant == Value::Symbol(of) || meant == Value::Unbound {
                    homes.push(Home { file, name });
                }
            }
        }
        self.homes.entry(of).insert_entry(homes.into()).get().clone()
    }

    pub fn files_of_type(&mut self, of: Definition<'c>) -> Vec<&'c File> {
        self.homes(of).iter().map(|home| home.file).collect()
    }

    /// Every member of one name that a type or any of its ancestors declares.
    pub fn all_members_named(&mut self, of: Definition<'c>, name: &str) -> Vec<Definition<'c>> {
        let types = [vec![of], self.ancestors(of)].concat();
        let homes = types.into_iter().flat_map(|it| self.homes(it).to_vec());
        homes.flat_map(|home| home.file.all_named(&dotted(home.name, name))).collect()
    }

    pub(super) fn written_bases(&mut self, of: Definition<'c>) -> Vec<(&'c File, ExpressionId)> {
        let bases = |&Home { file, name }: &Home<'c>| {
            file.references().facts(name, Relation::Extends).map(move |base| (file, base))
        };
        self.homes(of).iter().flat_map(bases).collect()
    }

    /// The types of the project that this one extends or implements, nearest first.
    pub fn ancestors(&mut self, of: Definition<'c>) -> Vec<Definition<'c>> {
        let mut found = vec![of];
        for next in 0..ANCESTORS {
            let Some(heir) = found.get(next) else { break };
            for (file, base) in self.written_bases(*heir) {
                let base = self.receiver(file, base).symbol();
                found.extend(base.filter(|base| !found.contains(base)));
            }
        }
        found.split_off(1)
    }

    /// The type that a method belongs to, wherever that is declared.
    pub fn owner(&mut self, method: Definition<'c>) -> Option<Definition<'c>> {
        let name = method.owner_name()?;
        let within = method.container().strip_suffix(name)?.trim_end_matches('.');
        self.name(method.file, within, name, Purpose::Qualify).as_type()
    }

    /// What runs when a type is called, or when `super(…)` is.
    pub fn constructor(&mut self, called: Value<'c>) -> Option<Definition<'c>> {
        let mut types = match called {
            Value::Symbol(of) => [vec![of], self.ancestors(of)].concat(),
            Value::Super(of) => self.ancestors(of),
            _ => return None,
        };
        if !types.first()?.file.dialect.inherits_constructors() {
            types.truncate(1);
        }
        types.into_iter().find_map(Definition::own_constructor)
    }

    /// The methods of its type's ancestors that a method takes the place of.
    pub fn overridden(&mut self, method: Definition<'c>) -> Vec<Definition<'c>> {
        if method.symbol().kind != UnitKind::Method {
            return Vec::new();
        }
        let bases = self.bases_behind(method).into_iter().map(Value::Symbol);
        let namesake = |base| self.member_of(method.file, base, method.own_name(), Purpose::Call);
        bases.map(namesake).filter_map(Value::symbol).collect()
    }

    /// The overloads of a method that its type has from its ancestors.
    pub fn inherited_overloads(&mut self, method: Definition<'c>) -> Vec<Definition<'c>> {
        if !method.file.dialect.overloads {
            return Vec::new();
        }
        let namesakes =
            |base: Definition<'c>| base.file.all_named(&dotted(base.name(), method.own_name()));
        self.bases_behind(method).into_iter().flat_map(namesakes).collect()
    }

    /// The ancestors of a method's type, unless the method is a constructor and so stands alone.
    fn bases_behind(&mut self, method: Definition<'c>) -> Vec<Definition<'c>> {
        let owner = if method.is_constructor() { None } else { self.owner(method) };
        owner.map(|owner| self.ancestors(owner)).unwrap_or_default()
    }
}
