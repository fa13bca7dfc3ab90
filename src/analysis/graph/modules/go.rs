//! Go's imports: a path below the name in some `go.mod` is a directory of the project.

use std::cmp::Reverse;

use super::{Located, Module, manifests};
use crate::analysis::graph::codebase::Codebase;
use crate::analysis::graph::paths::join;
use crate::domain::unit::Side;

pub struct GoModule {
    name: String,
    directory: Vec<u8>,
}

pub fn locate(codebase: &Codebase<'_>, _directory: &[u8], import: &str) -> Located {
    let modules = modules(codebase);
    if modules.is_empty() {
        return locate_without_modules(codebase, import);
    }
    let in_module = |module: &GoModule| {
        let below = import.strip_prefix(&module.name)?;
        let is_whole_name = below.is_empty() || below.starts_with('/');
        package(codebase, &join(&module.directory, below).filter(|_| is_whole_name)?)
    };
    modules.iter().find_map(in_module).unwrap_or(Located::Outside)
}

/// With no `go.mod`, `example.com/shop/cart` may be the project itself and not its folder `cart`.
pub fn is_a_guess(codebase: &Codebase<'_>, import: &str) -> bool {
    modules(codebase).is_empty() && names_a_host(import)
}

/// With no `go.mod`, any tail of the import may be a directory of the project.
fn locate_without_modules(codebase: &Codebase<'_>, import: &str) -> Located {
    let mut tails = import.match_indices('/').map(|(slash, _)| &import[slash + 1..]);
    let otherwise = if names_a_host(import) { Located::Unknown } else { Located::Outside };
    tails.find_map(|tail| package(codebase, tail.as_bytes())).unwrap_or(otherwise)
}

fn names_a_host(import: &str) -> bool {
    import.split('/').next().is_some_and(|first| first.contains('.'))
}

fn package(codebase: &Codebase<'_>, directory: &[u8]) -> Option<Located> {
    let first_on = |side| codebase.inside(side, directory, "go").first().copied();
    let file = first_on(Side::New).or_else(|| first_on(Side::Old))?;
    Some(Located::Module(Module::directory(file, directory)))
}

fn modules<'c>(codebase: &'c Codebase<'_>) -> &'c [GoModule] {
    codebase.layout.go_modules.get_or_init(|| read_modules(codebase))
}

/// The longest name first, since one module may be inside another.
fn read_modules(codebase: &Codebase<'_>) -> Vec<GoModule> {
    let read = |(directory, text): (&[u8], String)| {
        let line = text.lines().find_map(|line| line.trim().strip_prefix("module"))?;
        let name = line.split_whitespace().next()?.trim_matches('"').to_owned();
        Some(GoModule { name, directory: directory.to_vec() })
    };
    let mut modules: Vec<_> = manifests(codebase, "go.mod").filter_map(read).collect();
    modules.sort_by_key(|module| Reverse(module.name.len()));
    modules
}
