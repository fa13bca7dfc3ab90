//! Makes sure that an import names a module of the project's own that is not there.

use bstr::ByteSlice;

use super::ignored::may_be_a_file;
use super::providers::{of_module, of_type};
use super::spelling::{Extent, is_one_slip_apart, only_uses};
use crate::analysis::graph::codebase::Codebase;
use crate::analysis::graph::dialect::Imports;
use crate::analysis::graph::modules::Module;
use crate::analysis::graph::paths::{join, split_last, stem};
use crate::analysis::graph::resolve::{Resolver, Value};
use crate::analysis::graph::site::Site;
use crate::domain::unit::{Side, UnitKind};

pub fn is_missing<'c>(resolver: &mut Resolver<'c>, site: Site<'c>, import: &str) -> bool {
    let verdict = match site.file.dialect.imports {
        Imports::JavaScript => in_javascript(resolver.codebase, site, import),
        Imports::Python => in_python(resolver, site, import),
        Imports::Java => in_java(resolver, site, import),
        _ => None,
    };
    verdict == Some(true)
}

/// Only a relative path is the project's own for sure. A bundler gives `./a?raw` its meaning.
fn in_javascript(codebase: &Codebase<'_>, site: Site<'_>, import: &str) -> Option<bool> {
    let is_plain = import.starts_with('.') && !import.contains(['?', '!', '$', '#']);
    // Inside a function it may be tried, or be part of a bundle.
    let is_at_top = site.user().symbol().kind == UnitKind::Imports;
    let path = join(site.file.path.directory(), import).filter(|_| is_plain && is_at_top)?;
    let (directory, name) = split_last(&path);
    let name = name.to_str().ok()?;
    Some(!["ts", "js"].iter().any(|extension| may_be_a_file(codebase, directory, name, extension)))
}

/// The package that should have it must be the project's, and be whole.
fn in_python<'c>(resolver: &mut Resolver<'c>, site: Site<'c>, import: &str) -> Option<bool> {
    let codebase = resolver.codebase;
    let (head, name) = import.rsplit_once('.')?;
    let is_relative = head.bytes().all(|byte| byte == b'.');
    let package = if is_relative { &import[..=head.len()] } else { head };
    let Value::Module(package) = resolver.module(site.file, "", package) else { return None };
    let directory = package.path(codebase).strip_suffix(b"__init__.py")?;
    let files = of_module(resolver, package, "", name)?;
    let is_silent = files.iter().all(|file| only_uses(codebase, file, name, Extent::TopLevel));
    Some(is_silent && !may_be_a_file(codebase, directory, name, "py"))
}

/// A static member of a class of the project's, or a class that is one slip away from one of them.
/// Any other class may be generated, or be in a library that shares the package.
fn in_java<'c>(resolver: &mut Resolver<'c>, site: Site<'c>, import: &str) -> Option<bool> {
    let codebase = resolver.codebase;
    let (head, name) = import.rsplit_once('.')?;
    let files = match resolver.module(site.file, "", head) {
        Value::Symbol(class) if resolver.lacks(class, name) => of_type(resolver, class)?,
        Value::Module(package) => return is_misspelt_class(codebase, package, name),
        _ => return None,
    };
    Some(files.iter().all(|file| only_uses(codebase, file, name, Extent::All)))
}

fn is_misspelt_class(codebase: &Codebase<'_>, package: Module, name: &str) -> Option<bool> {
    let classes = codebase.inside(Side::New, package.path(codebase), "java");
    let is_near = |id: &_| {
        let class = stem(codebase.path(*id).file_name()).to_str_lossy();
        // Generators add to a name: `QCart`, `Cart_`.
        !name.contains(&*class) && is_one_slip_apart(&class, name)
    };
    Some(classes.iter().any(is_near))
}
