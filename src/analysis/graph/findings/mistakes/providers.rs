//! Lists all the files that could declare a name. Each list is None where it cannot be complete.

use bstr::ByteSlice;

use super::ignored;
use crate::analysis::graph::codebase::Codebase;
use crate::analysis::graph::definition::Definition;
use crate::analysis::graph::dialect::Imports;
use crate::analysis::graph::file::File;
use crate::analysis::graph::modules::Module;
use crate::analysis::graph::paths::{stem, with_ending};
use crate::analysis::graph::resolve::{Resolver, Value, outwards};
use crate::analysis::graph::site::Site;
use crate::analysis::role::{self, Role};
use crate::domain::snapshot::ChangedFile;
use crate::domain::unit::{Side, UnitKind};
use crate::syntax::references::{Expression, Relation};

/// How many modules are followed through wildcard imports. Past it, any name may exist.
const WILDCARD_MODULES: usize = 256;
/// Files that declare what the module beside them has.
const STUB_ENDINGS: [&str; 2] = [".pyi", ".d.ts"];

/// A file, or the module with this dotted name inside it.
type Namespace<'c> = (&'c File, &'c str);

pub fn seen_by_bare_name<'c>(resolver: &mut Resolver<'c>, site: Site<'c>) -> Option<Vec<&'c File>> {
    let (file, references) = (site.file, site.file.references());
    let Expression::Name { within, .. } = references.expression(site.mention.target) else {
        return None;
    };
    let scopes = outwards(references.text(within));
    if file.dialect.imports != Imports::Java {
        return through_wildcards(
            resolver,
            scopes.map(|scope| (file, scope)).collect(),
            site.name()?,
        );
    }
    // A class may be in any package on the class path, while a method is in a type around its call.
    let is_method = site.is_call() && site.name()?.starts_with(char::is_lowercase);
    let types = scopes.filter_map(|scope| file.named(scope));
    let files: Option<Vec<_>> = types.map(|it| of_type(resolver, it)).collect();
    files.filter(|_| is_method).map(|files| files.concat())
}

pub fn of_module<'c>(
    resolver: &mut Resolver<'c>,
    module: Module,
    scope: &'c str,
    name: &str,
) -> Option<Vec<&'c File>> {
    let namespace = (file_of(resolver.codebase, module)?, scope);
    through_wildcards(resolver, vec![namespace], name)
}

pub fn of_type<'c>(resolver: &mut Resolver<'c>, of: Definition<'c>) -> Option<Vec<&'c File>> {
    let mut files = Vec::new();
    for member in [vec![of], resolver.ancestors(of)].concat() {
        if member.namesakes().any(may_have_undeclared_members) {
            return None;
        }
        for home in resolver.files_of_type(member) {
            files.extend(parts(resolver.codebase, home)?);
        }
    }
    Some(files)
}

fn may_have_undeclared_members(of: Definition<'_>) -> bool {
    let is_opened_by_dialect = match of.file.dialect.imports {
        // `type Total Sum` has the fields of `Sum`, or its methods if that is an interface.
        Imports::Go => of.symbol().signature.returns.is_some(),
        // What has one trait may be bound by others.
        Imports::Rust => of.is_interface(),
        _ => of.is_mixin(),
    };
    is_opened_by_dialect || of.may_be_altered()
}

fn through_wildcards<'c>(
    resolver: &mut Resolver<'c>,
    mut namespaces: Vec<Namespace<'c>>,
    name: &str,
) -> Option<Vec<&'c File>> {
    let mut files = Vec::new();
    for next in 0..WILDCARD_MODULES {
        let Some(&(file, scope)) = namespaces.get(next) else { return Some(files) };
        if may_have_undeclared_names(file) {
            return None;
        }
        files.extend(parts(resolver.codebase, file)?);
        for wildcard in file.references().facts(scope, Relation::Includes) {
            let included = match resolver.receiver(file, wildcard) {
                Value::Module(module) => (file_of(resolver.codebase, module)?, ""),
                Value::Symbol(it) if it.symbol().kind == UnitKind::Module => (it.file, it.name()),
                // The variants of an enum are capitalised.
                Value::Symbol(it) if it.is_type() && name.starts_with(char::is_lowercase) => {
                    continue;
                }
                _ => return None,
            };
            namespaces.extend((!namespaces.contains(&included)).then_some(included));
        }
    }
    None
}

fn may_have_undeclared_names(file: &File) -> bool {
    // A Rust attribute may write further items beside the one that it is on.
    let writes_items = file.dialect.imports == Imports::Rust
        && file.all_symbols().any(|it| it.owner_name().is_none() && it.may_be_altered());
    writes_items || file.answers_to_any_name()
}

/// A Python or Java package that is only a directory may go on in another.
fn file_of<'c>(codebase: &'c Codebase<'c>, module: Module) -> Option<&'c File> {
    let file = codebase.file(module.file()).filter(|it| codebase.is_present(it.id))?;
    (matches!(module, Module::File(_)) || file.dialect.imports == Imports::Go).then_some(file)
}

/// A file, with those that declare names for the same module.
fn parts<'c>(codebase: &'c Codebase<'c>, file: &'c File) -> Option<Vec<&'c File>> {
    let (path, directory) = (file.path.as_bytes(), file.path.directory().as_bytes());
    let ids = match file.dialect.imports {
        Imports::Go if ignored::may_hide_go_files(codebase, directory) => return None,
        Imports::Go => codebase.inside(Side::New, directory, "go"),
        _ => {
            let stub = |ending| codebase.find_on(Side::New, &with_ending(stem(path), ending));
            STUB_ENDINGS.into_iter().filter_map(stub).chain([file.id]).collect()
        }
    };
    ids.into_iter().map(|id| codebase.file(id).filter(|it| tells_all(codebase, it))).collect()
}

/// Whether a file's text shows every name that it has. Generated code may be about to change.
fn tells_all(codebase: &Codebase<'_>, file: &File) -> bool {
    let is_generated = || {
        let source = codebase.read(file.id);
        role::of_file(&ChangedFile::between(file.path.clone(), source.clone(), source))
            == Role::Generated
    };
    file.dialect.follows_imports()
        && file.outline.errors.is_empty()
        && !file.references().is_dynamic
        && !is_generated()
}
