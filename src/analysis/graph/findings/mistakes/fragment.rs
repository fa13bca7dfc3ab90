//! Tells a whole program from a fragment, such as a sample in a manual or a script that some tool
//! runs with names of its own. In a fragment, an undeclared name is no mistake.

use super::environment::is_global;
use super::fresh::Fresh;
use super::spelling::{Extent, is_one_slip_apart, only_uses};
use crate::analysis::graph::codebase::Codebase;
use crate::analysis::graph::definition::Definition;
use crate::analysis::graph::file::File;
use crate::analysis::graph::resolve::{Purpose, Resolver, Value};
use crate::analysis::graph::site::Site;

/// Whether a file already called something that it does not declare.
pub fn relied_on_undeclared_names<'c>(codebase: &'c Codebase<'c>, fresh: &Fresh<'c>) -> bool {
    let (file, references) = (fresh.file, fresh.file.references());
    let mut resolver = Resolver::new(codebase);
    let is_undeclared = |call: Site<'c>| {
        let root = references.path_prefixes(call.mention.target).last()?;
        let name = references.last_name(root).filter(|it| it.starts_with(char::is_lowercase))?;
        let is_undeclared = (call.receiver().is_none() || file.dialect.duck_typed)
            && !call.may_call_a_macro()
            && !is_global(file.dialect, name)
            && !fresh.has_lost_the_import_of(name)
            && resolver.value(file, root, Purpose::Read) == Value::Unbound
            && only_uses(codebase, file, name, Extent::All);
        is_undeclared.then_some(call)
    };
    fresh.kept_calls().find_map(is_undeclared).is_some()
}

/// Whether anything shows that `name` was meant to be declared in one of `providers`: the file
/// imports what it needs, or a function there is new or has nearly that name.
pub fn is_meant_to_be_declared(
    codebase: &Codebase<'_>,
    site: Site<'_>,
    name: &str,
    providers: &[&File],
) -> bool {
    let is_new = |it: Definition<'_>| {
        codebase.has_changed(it.file.id) && codebase.formerly_defined(it.file, it.name()).is_none()
    };
    let mut functions = (providers.iter().flat_map(|file| file.definitions()))
        .filter(|it| it.is_function() && *it != site.user());
    site.file.has_imports()
        || functions.any(|it| is_new(it) || is_one_slip_apart(it.own_name(), name))
}
