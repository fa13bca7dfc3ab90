//! Python's imports: relative ones, packages, `src` layouts and scripts beside each other.

use bstr::ByteSlice;

use super::{Located, Module};
use crate::analysis::graph::codebase::{Codebase, FileId};
use crate::analysis::graph::paths::{ancestors, join, split_last, with_ending};
use crate::domain::unit::Side;

/// Where packages are kept, below the directory of a project.
const SOURCE_FOLDERS: [&str; 3] = ["", "src", "lib"];

pub fn locate(codebase: &Codebase<'_>, directory: &[u8], name: &str) -> Located {
    let name = name.replace(char::is_whitespace, "");
    let absolute = name.trim_start_matches('.');
    let path = absolute.replace('.', "/");
    let Some(levels_up) = (name.len() - absolute.len()).checked_sub(1) else {
        let paths: Vec<_> = roots(codebase, directory).filter_map(|it| join(&it, &path)).collect();
        return at(codebase, &paths).map_or(Located::Outside, Located::Module);
    };
    let path = ancestors(directory).nth(levels_up).and_then(|package| join(package, &path));
    at(codebase, path.as_slice()).map_or(Located::Unknown, Located::Module)
}

/// Where an absolute import may start, nearest first. That is never inside a package.
fn roots(codebase: &Codebase<'_>, directory: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    ancestors(directory)
        .filter(|above| !is_package(codebase, above))
        .flat_map(|above| SOURCE_FOLDERS.into_iter().filter_map(move |folder| join(above, folder)))
        .filter(|root| !is_package(codebase, root))
        .chain(project_roots(codebase).iter().cloned())
}

/// A file deep in the tree may be named after the library that an absolute import means.
pub fn is_a_guess(codebase: &Codebase<'_>, from: FileId, name: &str, found: Module) -> bool {
    let path = found.path(codebase);
    let module = path.strip_suffix(b"/__init__.py").unwrap_or(path);
    let Some(root) = ancestors(module).nth(name.split('.').count()) else { return false };
    let is_a_usual_root = !root.contains(&b'/')
        || SOURCE_FOLDERS.iter().any(|folder| split_last(root).1 == folder.as_bytes())
        || project_roots(codebase).iter().any(|known| known == root);
    !name.starts_with('.') && (found == Module::File(from) || !is_a_usual_root)
}

pub fn child(codebase: &Codebase<'_>, module: Module, name: &str) -> Option<Module> {
    let directory = match module {
        Module::File(_) => module.path(codebase).strip_suffix(b"__init__.py")?,
        Module::Directory { .. } => module.path(codebase),
    };
    at(codebase, &[join(directory, name)?])
}

/// The module at the first of these paths that has one.
fn at(codebase: &Codebase<'_>, paths: &[Vec<u8>]) -> Option<Module> {
    let spellings = |path: &Vec<u8>| {
        let file = |ending: &str| with_ending(path, ending);
        let package = file(if path.is_empty() { "__init__.py" } else { "/__init__.py" });
        [package, file(".py"), file(".pyi"), file(".pyx")]
    };
    let file = codebase.find_first(paths.iter().flat_map(spellings));
    let namespace = || {
        paths.iter().find_map(|path| {
            let is_python = |id: &_| codebase.path(*id).extension() == Some("py");
            Some(Module::directory(codebase.below(Side::New, path).find(is_python)?, path))
        })
    };
    let present = file.filter(|file| codebase.is_present(*file)).map(Module::File);
    present.or_else(namespace).or(file.map(Module::File))
}

fn is_package(codebase: &Codebase<'_>, directory: &[u8]) -> bool {
    codebase.find_on(Side::New, &with_ending(directory, "/__init__.py")).is_some()
}

/// Where the distributions of a repository keep their packages.
fn project_roots<'c>(codebase: &'c Codebase<'_>) -> &'c [Vec<u8>] {
    codebase.layout.python_roots.get_or_init(|| {
        (codebase.all_present().map(|id| codebase.path(id)))
            .filter(|path| matches!(path.file_name().as_bytes(), b"pyproject.toml" | b"setup.py"))
            .filter(|path| !is_package(codebase, path.directory()))
            .flat_map(|path| SOURCE_FOLDERS.map(|folder| join(path.directory(), folder)))
            .flatten()
            .filter(|root| codebase.below(Side::New, root).next().is_some())
            .collect()
    })
}
