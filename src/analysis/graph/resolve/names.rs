//! Looks a name up in a file or a module: definitions, imports, wildcards, and what was there.

use std::iter::successors;

use itertools::Itertools;

use super::{Purpose, Resolver, Value};
use crate::analysis::graph::dialect::Imports;
use crate::analysis::graph::file::File;
use crate::analysis::graph::modules::{self, Module};
use crate::syntax::references::{ExpressionId, Relation, dotted};

/// `a.b`, `a`, and then the file's empty name.
pub fn outwards(container: &str) -> impl Iterator<Item = &str> {
    let outer = |name: &&'_ str| name.rfind('.').unwrap_or(0);
    successors(Some(container), move |name| (!name.is_empty()).then(|| &name[..outer(name)]))
}

impl<'c> Resolver<'c> {
    /// A bare name, from the container `within` outwards.
    pub(super) fn name(
        &mut self,
        file: &'c File,
        within: &str,
        name: &str,
        purpose: Purpose,
    ) -> Value<'c> {
        let mut fallback = Value::Unbound;
        for scope in outwards(within) {
            let found = match file.named(scope).filter(|it| it.is_type()) {
                Some(own_type) => self.in_type(own_type, name, purpose).value(),
                None => self.in_file(file, scope, name, purpose),
            };
            match found {
                // A base or a wildcard might have it, which counts for less than an outer
                // definition.
                Some(doubt @ (Value::Unknown | Value::Foreign))
                    if !scope.is_empty() && !binds(file, &dotted(scope, name)) =>
                {
                    fallback = doubt;
                }
                Some(gone @ Value::Gone(_)) if fallback == Value::Unbound => fallback = gone,
                Some(Value::Gone(_)) | None => {}
                Some(value) => {
                    // An unknown base may well have a method of that name, but hardly a type.
                    self.guess_if(|| {
                        fallback != Value::Unbound && !name.starts_with(char::is_uppercase)
                    });
                    return value;
                }
            }
        }
        match fallback {
            Value::Gone(_) if file.dialect.builtins.contains(name) => Value::Unbound,
            Value::Unbound => self.without_import(file, name, purpose).unwrap_or(Value::Unbound),
            _ => fallback,
        }
    }

    /// What a file can name although it neither defines nor imports it.
    fn without_import(
        &mut self,
        file: &'c File,
        name: &str,
        purpose: Purpose,
    ) -> Option<Value<'c>> {
        match file.dialect.imports {
            Imports::Rust => (modules::crate_named(self.codebase, name).map(Value::Module))
                .or_else(|| self.at_crate_root(file, name, purpose)),
            Imports::Java => self.child(file, Module::around(file), name),
            _ => None,
        }
    }

    /// In the edition of 2015, an import's path starts there.
    fn at_crate_root(&mut self, file: &'c File, name: &str, purpose: Purpose) -> Option<Value<'c>> {
        if purpose != Purpose::Qualify || !name.starts_with(char::is_lowercase) {
            return None;
        }
        let root = self.located(modules::locate(self.codebase, file, "", "crate"));
        let found = self.member_of(file, root, name, purpose);
        let is_module = matches!(found, Value::Module(_));
        self.guess_if(|| is_module);
        is_module.then_some(found)
    }

    pub(super) fn in_module(
        &mut self,
        from: &'c File,
        module: Module,
        name: &str,
        purpose: Purpose,
    ) -> Option<Value<'c>> {
        let file = self.codebase.file(module.file());
        // Of the modules that are directories, only Go's have names of their own.
        let has_names = matches!(module, Module::File(_)) || from.dialect.imports == Imports::Go;
        let own = file.filter(|_| has_names).and_then(|it| self.in_file(it, "", name, purpose));
        let found = match own {
            None | Some(Value::Unknown | Value::Gone(_)) => self.child(from, module, name).or(own),
            Some(_) => own,
        };
        match found {
            Some(Value::Gone(_)) if file.is_some_and(File::answers_to_any_name) => {
                Some(Value::Unknown)
            }
            None if from.dialect.imports == Imports::JavaScript => {
                self.in_common_js(from, module, name, purpose)
            }
            _ => found,
        }
    }

    /// A module with no default export is its own, and after `module.exports = api` the members of
    /// `api` are those of the module.
    fn in_common_js(
        &mut self,
        from: &'c File,
        module: Module,
        name: &str,
        purpose: Purpose,
    ) -> Option<Value<'c>> {
        if name == "default" {
            self.guess_if(|| true);
            return Some(Value::Module(module));
        }
        let file = self.codebase.file(module.file())?;
        let exported = self.in_file(file, "", "default", Purpose::Qualify)?;
        let exported = self.contents(exported);
        let found = self.deeper(|it| it.member_of(from, exported, name, purpose));
        self.guess_if(|| found != Some(Value::Unknown));
        found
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
        let key = (file.id, dotted(scope, name), purpose);
        if let Some(known) = self.names.get(&key) {
            return *known;
        }
        // Files that import each other find this, and so end.
        self.names.insert(key.clone(), None);
        let found = self.deeper(|it| it.search_file(file, scope, name, purpose));
        let found = found.unwrap_or(Some(Value::Unknown));
        self.names.insert(key, found);
        found
    }

    fn search_file(
        &mut self,
        file: &'c File,
        scope: &str,
        name: &str,
        purpose: Purpose,
    ) -> Option<Value<'c>> {
        let subject = dotted(scope, name);
        let own = self.declared(file, &subject, purpose);
        if own.is_some_and(|own| own.suits(purpose)) {
            return own;
        }
        let included = self.included(file, scope, name, purpose);
        let suitable = included.filter(|it| it.symbol().is_some() && it.suits(purpose));
        let extension = || file.named(&subject).map(Value::Symbol);
        (suitable.or(own).or(included))
            .or_else(|| self.lost(file, &subject, purpose))
            .or_else(extension)
    }

    /// What the file itself defines, imports or assigns under a dotted name.
    fn declared(&mut self, file: &'c File, subject: &str, purpose: Purpose) -> Option<Value<'c>> {
        let defined = self.codebase.defined(file, subject).filter(|it| !it.is_extension());
        let symbol = defined.map(|it| {
            if self.codebase.is_present(it.file.id) { Value::Symbol(it) } else { Value::Gone(it) }
        });
        self.guess_if(|| is_bound_twice(file, subject, defined.is_some()));
        if symbol.is_some_and(|it| it.suits(purpose)) {
            return symbol;
        }
        let facts = |relation| file.references().facts(subject, relation);
        let imported = facts(Relation::Names).map(|import| self.value(file, import, purpose));
        let mut options: Vec<_> = imported.chain(symbol).collect();
        options.sort_by_key(|it| !matches!(it, Value::Symbol(_) | Value::Module(_)));

        let mut existing =
            options.iter().filter(|it| !matches!(it, Value::Gone(_) | Value::Unbound));
        let best = existing.clone().find(|it| it.suits(purpose)).or_else(|| existing.next());
        // `use std::io` imports a name that nothing in the project provides.
        let leftover = options.first().map(|it| match it {
            Value::Unbound => Value::Foreign,
            gone => *gone,
        });
        best.copied().or_else(|| self.one_of(file, facts(Relation::Holds))).or(leftover)
    }

    /// What the wildcard imports of a scope give: the surest of it, or else the first.
    fn included(
        &mut self,
        file: &'c File,
        scope: &str,
        name: &str,
        purpose: Purpose,
    ) -> Option<Value<'c>> {
        let sureness = |value: Value<'_>| match value {
            Value::Gone(_) => 0,
            Value::Unknown => 1,
            Value::Symbol(it) if it.symbol().signature.public => 3,
            _ => 2,
        };
        let found: Vec<_> = (file.references().facts(scope, Relation::Includes))
            .filter_map(|wildcard| self.through_wildcard(file, wildcard, name, purpose))
            .collect();
        self.guess_if(|| !found.iter().all_equal());
        found
            .into_iter()
            .reduce(|best, next| if sureness(next) > sureness(best) { next } else { best })
    }

    fn through_wildcard(
        &mut self,
        file: &'c File,
        wildcard: ExpressionId,
        name: &str,
        purpose: Purpose,
    ) -> Option<Value<'c>> {
        match (self.receiver(file, wildcard), file.dialect.imports) {
            (Value::Module(package), Imports::Java) => self.child(file, package, name),
            (Value::Module(_), Imports::JavaScript) if name == "default" => None,
            (Value::Module(module), _) => {
                self.in_file(self.codebase.file(module.file())?, "", name, purpose)
            }
            (Value::Symbol(of), _) if of.is_type() => self.in_type(of, name, purpose).value(),
            (Value::Symbol(module), _) => self.in_file(module.file, module.name(), name, purpose),
            // A package of the class path, or the one that the file itself says it is in.
            (_, Imports::Java) => None,
            // What cannot be looked into may provide anything.
            _ => Some(Value::Unknown),
        }
    }

    /// What the file had under this name before the change, if that is gone for good.
    fn lost(&mut self, file: &'c File, subject: &str, purpose: Purpose) -> Option<Value<'c>> {
        let defined = self.codebase.formerly_defined(file, subject).filter(|it| !it.is_extension());
        if let Some(former) = defined {
            return Some(Value::Gone(former));
        }
        let former = self.codebase.former_file(file)?;
        let imports = former.references().facts(subject, Relation::Names);
        imports.map(|it| self.value(former, it, purpose)).find(|it| matches!(it, Value::Gone(_)))
    }
}

fn binds(file: &File, subject: &str) -> bool {
    let references = file.references();
    references.has_fact(subject, Relation::Names) || references.has_fact(subject, Relation::Holds)
}

/// As it is by imports under different conditions, or by an import and its fallback.
fn is_bound_twice(file: &File, subject: &str, is_defined: bool) -> bool {
    let imports = file.references().facts(subject, Relation::Names).count();
    let is_also_declared = is_defined || file.references().has_fact(subject, Relation::Holds);
    imports > 1 || imports == 1 && is_also_declared && file.dialect.imports != Imports::JavaScript
}
