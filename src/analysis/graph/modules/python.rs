//! Python's imports: relative ones, packages, `src` layouts and scripts beside each other.

use bstr::ByteSlice;

use super::{Located, Module, ancestors, first_of, join};
use crate::analysis::graph::codebase::Codebase;
use crate::domain::unit::Side;

const SOURCE_FOLDERS: [&str; 3] = ["", "src", "lib"];

pub fn locate(codebase: &Codebase<'_>, directory: &[u8], name: &str) -> Located {
    let name = name.replace(char::is_whitespace, "");
    let absolute = name.trim_start_matches('.');
    let path = absolute.replace('.', "/");
    if let Some(levels) = (name.len() - absolute.len()).checked_sub(1) {
        let found = ancestors(directory).nth(levels).and_then(|base| join(base, &path));
        return found
            .and_then(|path| at(codebase, &[path]))
            .map_or(Located::Unknown, Located::Module);
    }
    let near = ancestors(directory)
        .filter(|it| it.is_empty() || !is_package(codebase, it))
        .flat_map(|it| SOURCE_FOLDERS.into_iter().filter_map(move |folder| join(it, folder)))
        .filter(|root| root.is_empty() || !is_package(codebase, root));
    let roots = near.chain(project_roots(codebase).iter().cloned());
    let paths: Vec<_> = roots.filter_map(|root| join(&root, &path)).collect();
    at(codebase, &paths).map_or(Located::Outside, Located::Module)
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
        let file = |ending: &str| [path, ending.as_bytes()].concat();
        let package = file(if path.is_empty() { "__init__.py" } else { "/__init__.py" });
        [package, file(".py"), file(".pyi"), file(".pyx")]
    };
    let file = first_of(codebase, paths.iter().flat_map(spellings));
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
    codebase.find_on(Side::New, &[directory, b"/__init__.py"].concat()).is_some()
}

/// Where the distributions of a repository keep their packages.
fn project_roots<'c>(codebase: &'c Codebase<'_>) -> &'c [Vec<u8>] {
    codebase.layout.python_roots.get_or_init(|| {
        (codebase.project.paths().iter())
            .filter(|path| matches!(path.file_name().as_bytes(), b"pyproject.toml" | b"setup.py"))
            .filter(|path| !is_package(codebase, path.directory()))
            .flat_map(|path| SOURCE_FOLDERS.map(|folder| join(path.directory(), folder)))
            .flatten()
            .filter(|root| codebase.below(Side::New, root).next().is_some())
            .collect()
    })
}
