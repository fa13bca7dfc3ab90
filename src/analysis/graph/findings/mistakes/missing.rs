//! Makes sure that nothing provides a name: bare, or as the member of a module or a type.

use super::elsewhere::Proviso;
use super::environment::{is_given_member, is_global, may_be_a_crate, may_have_unlisted_globals};
use super::fragment::{is_meant_to_be_declared, relied_on_undeclared_names};
use super::fresh::Fresh;
use super::providers::{of_module, of_type, seen_by_bare_name};
use super::spelling::{Extent, only_uses};
use super::{Mistake, ignored, missing_module};
use crate::analysis::graph::definition::Definition;
use crate::analysis::graph::dialect::Imports;
use crate::analysis::graph::file::File;
use crate::analysis::graph::modules::Module;
use crate::analysis::graph::resolve::{Resolution, Resolver, Value};
use crate::analysis::graph::search::searchable;
use crate::analysis::graph::site::Site;
use crate::domain::finding::Rule;
use crate::domain::unit::UnitKind;
use crate::syntax::references::{Expression, Usage};

/// What was looked for and not found.
enum Lack<'c> {
    Module(&'c str),
    BareName,
    /// In the module of this name, which is empty for a whole file.
    InModule(Module, &'c str),
    InType(Definition<'c>),
}

/// Quick, and errs towards yes.
pub fn is_suspect(resolution: &Resolution<'_>, fresh: &Fresh<'_>) -> bool {
    lack(resolution, fresh).is_some()
}

pub fn confirm<'c>(
    resolution: &Resolution<'c>,
    fresh: &Fresh<'c>,
    resolver: &mut Resolver<'c>,
) -> Option<Mistake<'c>> {
    let (site, lack) = (resolution.site, lack(resolution, fresh)?);
    let name = if let Lack::Module(name) = lack { name } else { site.name()? };
    let mut inquiry = Inquiry { site, name, resolver, proviso: None };
    let is_sure = match lack {
        Lack::Module(_) => missing_module::is_missing(inquiry.resolver, site, name),
        // The text can only be searched for a plain word.
        _ if searchable(name) != name.trim_start_matches('#') => false,
        Lack::BareName => inquiry.is_unbound(fresh),
        Lack::InModule(module, scope) => inquiry.is_not_in_module(module, scope),
        Lack::InType(of) => inquiry.is_not_in_type(of),
    };
    let proviso = inquiry.proviso;
    is_sure.then_some(Mistake { site, rule: Rule::BrokenReference, name, proviso })
}

/// The module that an import names, unless that has a mention of its own.
fn imported_module(site: Site<'_>) -> Option<&str> {
    let references = site.file.references();
    let is_python = site.file.dialect.imports == Imports::Python;
    let whole = references.expression(site.mention.target);
    match site.receiver().filter(|_| is_python).unwrap_or(whole) {
        Expression::Module { name, .. } if site.is_import() => Some(references.text(name)),
        _ => None,
    }
}

fn lack<'c>(resolution: &Resolution<'c>, fresh: &Fresh<'_>) -> Option<Lack<'c>> {
    let (site, dialect) = (resolution.site, resolution.site.file.dialect);
    // A macro can come from anywhere.
    if site.may_call_a_macro() {
        return None;
    }
    // Where modules are values, what is not called or imported may be being assigned.
    let is_needed = site.mention.usage != Usage::Other || !dialect.modules_are_values;
    match (resolution.value, resolution.receiver) {
        (Value::Unknown | Value::Foreign, None | Some(Value::Unknown | Value::Foreign)) => {
            imported_module(site).filter(|it| it.contains('.')).map(Lack::Module)
        }
        (Value::Unbound, None) => {
            let is_checked = site.is_call()
                || dialect.imports == Imports::Python
                || fresh.has_lost_its_import(site);
            (is_checked && !is_global(dialect, site.name()?)).then_some(Lack::BareName)
        }
        (Value::Unknown, Some(Value::Module(module))) if is_needed => {
            Some(Lack::InModule(module, ""))
        }
        (Value::Unknown, Some(Value::Symbol(inline)))
            if inline.symbol().kind == UnitKind::Module =>
        {
            let is_rust = dialect.imports == Imports::Rust;
            is_rust.then_some(Lack::InModule(Module::File(inline.file.id), inline.name()))
        }
        (Value::Unknown, Some(Value::Symbol(of) | Value::Instance { of, holders: 0 })) => {
            (site.is_call() && of.is_type()).then_some(Lack::InType(of))
        }
        _ => None,
    }
}

struct Inquiry<'r, 'c> {
    site: Site<'c>,
    name: &'c str,
    resolver: &'r mut Resolver<'c>,
    proviso: Option<Proviso<'c>>,
}

impl<'c> Inquiry<'_, 'c> {
    fn is_unbound(&mut self, fresh: &Fresh<'c>) -> bool {
        let (site, name, codebase) = (self.site, self.name, self.resolver.codebase);
        let was_imported = fresh.has_lost_its_import(site);
        let may_be_given = match site.file.dialect.imports {
            Imports::JavaScript => {
                self.proviso = Some(Proviso::NotAmbient);
                // A browser has too many classes to list.
                let may_be_a_class = name.starts_with(char::is_uppercase) && !was_imported;
                may_be_a_class || may_have_unlisted_globals(codebase, site.file)
            }
            Imports::Rust => !site.is_call() && may_be_a_crate(codebase, site.file, name),
            _ => false,
        };
        let extent = if was_imported { Extent::AllButMentions } else { Extent::All };
        if may_be_given || !only_uses(codebase, site.file, name, extent) {
            return false;
        }
        let Some(providers) = seen_by_bare_name(self.resolver, site) else { return false };
        let others: Vec<_> = providers.iter().copied().filter(|it| *it != site.file).collect();
        let is_in_a_fragment = || {
            !is_meant_to_be_declared(codebase, site, name, &providers)
                || relied_on_undeclared_names(codebase, fresh)
        };
        self.none_declares(&others) && (was_imported || !is_in_a_fragment())
    }

    fn is_not_in_module(&mut self, module: Module, scope: &'c str) -> bool {
        let (file, codebase) = (self.site.file, self.resolver.codebase);
        let path = module.path(codebase);
        if let Some(package) = path.strip_suffix(b"__init__.py")
            && ignored::may_be_a_file(codebase, package, self.name, "py")
        {
            return false;
        }
        if file.dialect.imports == Imports::Rust && self.site.is_import() {
            self.proviso = Some(Proviso::NoMacro);
        }
        let may_be_assigned_here = file.dialect.modules_are_values
            && !self.site.is_import()
            && !only_uses(codebase, file, self.name, Extent::All);
        !may_be_assigned_here
            && of_module(self.resolver, module, scope, self.name)
                .is_some_and(|it| self.none_declares(&it))
    }

    fn is_not_in_type(&mut self, of: Definition<'c>) -> bool {
        let dialect = of.file.dialect;
        if is_given_member(dialect, self.name) || !self.resolver.lacks(of, self.name) {
            return false;
        }
        let is_private = self.name.starts_with('#');
        if !is_private && !matches!(dialect.imports, Imports::Go | Imports::Java) {
            self.proviso =
                Some(Proviso::Unheard { mixin: dialect.duck_typed.then_some(of.own_name()) });
        }
        let codebase = self.resolver.codebase;
        let is_silent = |file: &&File| only_uses(codebase, file, self.name, Extent::All);
        of_type(self.resolver, of).is_some_and(|files| {
            let is_in_a_fragment = self.site.is_on_this()
                && !is_meant_to_be_declared(codebase, self.site, self.name, &files);
            files.iter().all(is_silent) && !is_in_a_fragment
        })
    }

    fn none_declares(&self, files: &[&File]) -> bool {
        let extent = match self.site.file.dialect.imports {
            Imports::Java => Extent::All,
            _ => Extent::TopLevel,
        };
        files.iter().all(|file| only_uses(self.resolver.codebase, file, self.name, extent))
    }
}
