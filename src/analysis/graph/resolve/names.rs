//! Looks a name up in a file or a module: definitions, imports, wildcards, and what used to be there.

use super::{Purpose, Resolver, Value};
use crate::analysis::graph::definition::{Definition, File};
use crate::analysis::graph::dialect::{Imports, is_among};
use crate::analysis::graph::modules::{self, Module};
use crate::syntax::references::{Relation, dotted};

impl<'c> Resolver<'c> {
    /// A bare name, from the container `within` outwards.
    pub fn name(
        &mut self,
        file: &'c File,
        within: &str,
        name: &str,
        purpose: Purpose,
    ) -> Value<'c> {
        let outwards = std::iter::successors(Some(within), |scope| {
            (!scope.is_empty()).then(|| scope.rsplit_once('.').map_or("", |(outer, _)| outer))
        });
        let mut absent = Value::Unbound;
        for scope in outwards {
            let found = match file.named(scope).next().filter(|it| it.is_type()) {
                Some(own_type) => self.search(own_type, name, purpose).value(),
                None => self.in_file(file, scope, name, purpose),
            };
            match found {
                None => {}
                Some(doubt @ (Value::Unknown | Value::Foreign))
                    if !scope.is_empty() && !self.binds(file, scope, name) =>
                {
                    absent = doubt;
                }
                Some(gone @ Value::Gone(_)) if absent == Value::Unbound => absent = gone,
                Some(Value::Gone(_)) => {}
                Some(value) => return value,
            }
        }
        match absent {
            Value::Gone(_) if is_among(file.dialect.builtins, name) => Value::Unbound,
            Value::Unbound if file.dialect.imports == Imports::Rust => {
                let library = modules::crate_named(self.codebase, name).map(Value::Module);
                library.or_else(|| self.at_crate_root(file, name, purpose)).unwrap_or(absent)
            }
            Value::Unbound if file.dialect.imports == Imports::Java => {
                let holds = file.id;
                let package =
                    Module::Directory { holds, length: file.path.directory().len() as u32 };
                self.child(file, package, name).unwrap_or(absent)
            }
            _ => absent,
        }
    }

    /// In the edition of 2015, an import's path starts there.
    fn at_crate_root(&mut self, file: &'c File, name: &str, purpose: Purpose) -> Option<Value<'c>> {
        let could_be_a_module = purpose == Purpose::Qualify && name.starts_with(char::is_lowercase);
        let root = could_be_a_module.then(|| modules::locate(self.codebase, file, "", "crate"))?;
        let root = self.located(root);
        Some(self.member_of(file, root, name, purpose)).filter(|it| matches!(it, Value::Module(_)))
    }

    fn binds(&self, file: &File, scope: &str, name: &str) -> bool {
        let subject = dotted(scope, name);
        [Relation::Names, Relation::Holds]
            .iter()
            .any(|it| file.references().facts(&subject, *it).next().is_some())
    }

    pub(super) fn in_module(
        &mut self,
        from: &'c File,
        module: Module,
        name: &str,
        purpose: Purpose,
    ) -> Value<'c> {
        let file = self.codebase.file(module.file());
        let own = match (module, from.dialect.imports) {
            (Module::File(_), _) | (_, Imports::Go) => {
                file.and_then(|it| self.in_file(it, "", name, purpose))
            }
            _ => None,
        };
        match own {
            None | Some(Value::Unknown | Value::Gone(_)) => {}
            Some(value) => return value,
        }
        let answers_to_any = file.is_some_and(|it| it.named(it.dialect.catch_all).next().is_some());
        let is_common_js = from.dialect.imports == Imports::JavaScript && own.is_none();
        match self.child(from, module, name).or(own) {
            Some(Value::Gone(_)) if answers_to_any => Value::Unknown,
            Some(value) => value,
            None if is_common_js && name != "default" => {
                self.of_default_export(from, module, name, purpose)
            }
            None if is_common_js => Value::Module(module),
            None => Value::Unknown,
        }
    }

    /// After `module.exports = api`, the members of `api` are those of the module.
    fn of_default_export(
        &mut self,
        from: &'c File,
        module: Module,
        name: &str,
        purpose: Purpose,
    ) -> Value<'c> {
        let file = self.codebase.file(module.file());
        match file.and_then(|file| self.in_file(file, "", "default", Purpose::Qualify)) {
            Some(exported) => {
                let exported = self.settle(exported);
                self.deeper(|it| it.member_of(from, exported, name, purpose))
                    .unwrap_or(Value::Unknown)
            }
            None => Value::Unknown,
        }
    }

    fn child(&mut self, from: &File, module: Module, name: &str) -> Option<Value<'c>> {
        modules::child(self.codebase, from.dialect.imports, module, name).map(|it| self.located(it))
    }

    /// What a file, or a module written inside it, has under a name.
    pub(super) fn in_file(
        &mut self,
        file: &'c File,
        scope: &str,
        name: &str,
        purpose: Purpose,
    ) -> Option<Value<'c>> {
        let subject = dotted(scope, name);
        let key = (file.id, subject.clone(), purpose);
        if let Some(known) = self.provided.get(&key) {
            return *known;
        }
        self.provided.insert(key.clone(), None);
        let found = self.deeper(|it| {
            let own = it.declared(file, &subject, purpose);
            if own.is_some_and(|own| suits(own, purpose)) {
                return own;
            }
            let included = it.included(file, scope, name, purpose);
            let is_better =
                |value: &Value<'_>| matches!(value, Value::Symbol(_)) && suits(*value, purpose);
            (included.filter(is_better).or(own).or(included))
                .or_else(|| it.lost(file, &subject, purpose))
                .or_else(|| file.named(&subject).next().map(Value::Symbol))
        });
        let found = found.unwrap_or(Some(Value::Unknown));
        self.provided.insert(key, found);
        found
    }

    fn declared(&mut self, file: &'c File, subject: &str, purpose: Purpose) -> Option<Value<'c>> {
        let defined = self.codebase.defined(file, subject).filter(|it| !it.is_extension());
        let symbol = defined.map(|it| match self.codebase.is_present(it.file.id) {
            true => Value::Symbol(it),
            false => Value::Gone(it),
        });
        if symbol.is_some_and(|it| suits(it, purpose)) {
            return symbol;
        }
        let facts = |relation| file.references().facts(subject, relation);
        let imported = facts(Relation::Names).map(|import| self.value(file, import, purpose));
        let mut options: Vec<_> = imported.chain(symbol).collect();
        options.sort_by_key(|it| !matches!(it, Value::Symbol(_) | Value::Module(_)));
        let provides = |it: &&Value<'_>| !matches!(it, Value::Gone(_) | Value::Unbound);
        let best = options
            .iter()
            .filter(provides)
            .find(|it| suits(**it, purpose))
            .or(options.iter().find(provides));
        (best.copied())
            .or_else(|| self.one_of(facts(Relation::Holds).map(|object| (file, object))))
            .or_else(|| {
                options.first().map(|it| if *it == Value::Unbound { Value::Foreign } else { *it })
            })
    }

    /// Through wildcard imports. One that cannot be looked into may provide anything.
    fn included(
        &mut self,
        file: &'c File,
        scope: &str,
        name: &str,
        purpose: Purpose,
    ) -> Option<Value<'c>> {
        let mut best: Option<Value<'c>> = None;
        let weight = |value: Value<'_>| match value {
            Value::Gone(_) => 0,
            Value::Unknown => 1,
            Value::Symbol(it) if it.symbol().signature.public => 3,
            _ => 2,
        };
        for wildcard in file.references().facts(scope, Relation::Includes) {
            let found = match self.receiver(file, wildcard) {
                Value::Module(module) if file.dialect.imports == Imports::Java => {
                    self.child(file, module, name)
                }
                Value::Module(module)
                    if name != "default" || file.dialect.imports != Imports::JavaScript =>
                {
                    self.codebase
                        .file(module.file())
                        .and_then(|it| self.in_file(it, "", name, purpose))
                }
                Value::Module(_) => None,
                Value::Symbol(of) if of.is_type() => self.search(of, name, purpose).value(),
                Value::Symbol(module) => self.in_file(module.file, module.name(), name, purpose),
                // A package of the class path, or one that the file itself says it is in.
                _ if file.dialect.imports == Imports::Java => None,
                _ => Some(Value::Unknown),
            };
            best = best
                .into_iter()
                .chain(found)
                .reduce(|a, b| if weight(b) > weight(a) { b } else { a });
        }
        best
    }

    /// What the file had under this name before the change, if that is gone for good.
    fn lost(&mut self, file: &'c File, subject: &str, purpose: Purpose) -> Option<Value<'c>> {
        if let Some(former) =
            self.codebase.formerly_defined(file, subject).filter(|it| !it.is_extension())
        {
            return Some(Value::Gone(former));
        }
        let former = self.codebase.file(self.codebase.former_version(file.id)?)?;
        let mut imports = former.references().facts(subject, Relation::Names);
        imports.find_map(|import| {
            Some(self.value(former, import, purpose)).filter(|it| matches!(it, Value::Gone(_)))
        })
    }
}

/// A module cannot be called, and nothing follows a function's name as it does a module's.
fn suits(value: Value<'_>, purpose: Purpose) -> bool {
    match (value, purpose) {
        (Value::Module(_), Purpose::Call) => false,
        (Value::Symbol(it), Purpose::Qualify) => !it.namesakes().all(Definition::is_function),
        _ => true,
    }
}
