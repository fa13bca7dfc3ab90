//! Go's imports: a path below the name in some `go.mod` is a directory of the project.

use super::{Located, Module, join, manifests};
use crate::analysis::graph::codebase::Codebase;
use crate::domain::unit::Side;

pub fn locate(codebase: &Codebase<'_>, _directory: &[u8], name: &str) -> Located {
    let package = |directory: &[u8]| {
        let sides = [Side::New, Side::Old].into_iter();
        let file = sides.flat_map(|side| codebase.inside(side, directory, "go")).next()?;
        Some(Located::Module(Module::directory(file, directory)))
    };
    let modules = modules(codebase);
    if modules.is_empty() {
        let mut tails = name.match_indices('/').map(|(at, _)| &name[at + 1..]);
        let is_standard = !name.split('/').next().is_some_and(|host| host.contains('.'));
        let found = tails.find_map(|it| package(it.as_bytes()));
        return found.unwrap_or(if is_standard { Located::Outside } else { Located::Unknown });
    }
    let below = |(module, directory): &(String, Vec<u8>)| {
        let rest = name.strip_prefix(module).filter(|it| it.is_empty() || it.starts_with('/'))?;
        package(&join(directory, rest)?)
    };
    modules.iter().find_map(below).unwrap_or(Located::Outside)
}

/// Each module's name and directory, the longest name first.
fn modules<'c>(codebase: &'c Codebase<'_>) -> &'c [(String, Vec<u8>)] {
    codebase.layout.go_modules.get_or_init(|| {
        let mut modules: Vec<_> = manifests(codebase, "go.mod")
            .filter_map(|(directory, text)| {
                let line = text.lines().find_map(|line| line.trim().strip_prefix("module"))?;
                Some((
                    line.split_whitespace().next()?.trim_matches('"').to_owned(),
                    directory.to_vec(),
                ))
            })
            .collect();
        modules.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        modules
    })
}
