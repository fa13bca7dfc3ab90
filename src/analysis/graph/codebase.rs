//! The files of the reviewed tree, and the former versions of the changed ones, each outlined when
//! it is first asked for.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::Definition;
use super::dialect::Imports;
use super::file::File;
use super::memo::Memo;
use super::modules::Layout;
use super::paths::{ancestors, join, with_ending};
use crate::analysis::Project;
use crate::domain::path::RepoPath;
use crate::domain::snapshot::ChangedFile;
use crate::domain::source::Source;
use crate::domain::unit::{Side, Unit};
use crate::syntax::Language;

/// Present files come first, in the order of their paths; then former versions, likewise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

/// The file and symbol of each dotted name in a Go package.
type Package = FxHashMap<String, (FileId, u32)>;

pub struct Codebase<'p> {
    project: &'p dyn Project,
    pub layout: Layout,
    present: &'p [RepoPath],
    /// The changes that have an old version, by its path.
    former: Vec<&'p ChangedFile>,
    /// A path that is in the tree has its present id, even if it has a former version.
    by_path: FxHashMap<&'p [u8], FileId>,
    changed: FxHashSet<FileId>,
    former_versions: FxHashMap<FileId, FileId>,
    files: Vec<OnceLock<Option<Box<File>>>>,
    packages: Memo<(Box<[u8]>, Side), Arc<Package>>,
}

impl<'p> Codebase<'p> {
    pub fn new(project: &'p dyn Project, changes: &'p [ChangedFile]) -> Self {
        let present = project.paths();
        let mut former: Vec<_> = changes.iter().filter(|it| it.old_source().is_some()).collect();
        former.sort_by_key(|change| change.base_path());
        let former_ids = || former.iter().zip((present.len() as u32..).map(FileId));
        let by_path: FxHashMap<_, _> = former_ids()
            .map(|(change, id)| (change.base_path().as_bytes(), id))
            .chain(present.iter().map(RepoPath::as_bytes).zip((0..).map(FileId)))
            .collect();
        let id_now = |change: &ChangedFile| by_path.get(change.path.as_bytes()).copied();
        Self {
            changed: changes.iter().filter_map(id_now).collect(),
            former_versions: former_ids()
                .filter(|(change, _)| change.new.is_some())
                .filter_map(|(change, id)| Some((id_now(change)?, id)))
                .collect(),
            files: (0..present.len() + former.len()).map(|_| OnceLock::new()).collect(),
            layout: Layout::default(),
            packages: Memo::default(),
            project,
            present,
            former,
            by_path,
        }
    }

    pub fn is_present(&self, id: FileId) -> bool {
        (id.0 as usize) < self.present.len()
    }

    pub fn has_changed(&self, id: FileId) -> bool {
        self.changed.contains(&id)
    }

    /// In no particular order.
    pub fn changed(&self) -> impl Iterator<Item = FileId> {
        self.changed.iter().copied()
    }

    pub fn former_version(&self, id: FileId) -> Option<FileId> {
        self.former_versions.get(&id).copied()
    }

    pub fn path(&self, id: FileId) -> &'p RepoPath {
        self.change_from(id).map_or_else(|| &self.present[id.0 as usize], ChangedFile::base_path)
    }

    /// The file at a path, or else the one that was there.
    pub fn find(&self, path: &[u8]) -> Option<FileId> {
        self.by_path.get(path).copied()
    }

    /// The old side has only the files that changed.
    pub fn find_on(&self, side: Side, path: &[u8]) -> Option<FileId> {
        match side {
            Side::New => self.find(path).filter(|id| self.is_present(*id)),
            Side::Old => {
                let index = self.former.binary_search_by_key(&path, |it| it.base_path().as_bytes());
                Some(FileId((self.present.len() + index.ok()?) as u32))
            }
        }
    }

    /// The first of these files that exists, or else the first that did before the change.
    pub fn find_first(&self, paths: impl IntoIterator<Item = Vec<u8>>) -> Option<FileId> {
        let mut former = None;
        for id in paths.into_iter().filter_map(|path| self.find(&path)) {
            if self.is_present(id) {
                return Some(id);
            }
            former = former.or(Some(id));
        }
        former
    }

    pub fn all_present(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.present.len() as u32).map(FileId)
    }

    /// The files at any depth below a directory.
    pub fn below(&self, side: Side, directory: &[u8]) -> impl Iterator<Item = FileId> + use<> {
        let prefix = if directory.is_empty() { Vec::new() } else { with_ending(directory, "/") };
        let (first_id, range) = match side {
            Side::New => (0, starting_with(&prefix, self.present, |path| path)),
            Side::Old => {
                (self.present.len(), starting_with(&prefix, &self.former, |it| it.base_path()))
            }
        };
        range.map(move |index| FileId((first_id + index) as u32))
    }

    /// The files of one directory that have this extension.
    pub fn inside(&self, side: Side, directory: &[u8], extension: &str) -> Vec<FileId> {
        let fits =
            |path: &RepoPath| path.directory() == directory && path.extension() == Some(extension);
        self.below(side, directory).filter(|id| fits(self.path(*id))).collect()
    }

    pub fn read(&self, id: FileId) -> Option<Arc<Source>> {
        match self.change_from(id) {
            Some(change) => change.old_source().cloned(),
            None => self.project.read(self.path(id)),
        }
    }

    /// Each file of this name in a directory and in those above it.
    pub fn read_upwards(&self, directory: &[u8], name: &str) -> impl Iterator<Item = Arc<Source>> {
        let paths = ancestors(directory).filter_map(move |above| join(above, name));
        paths.filter_map(|path| self.read(self.find_on(Side::New, &path)?))
    }

    /// The family of a file's language, without reading it, unless only a shebang can tell.
    pub fn family(&self, id: FileId) -> Option<&'static str> {
        let path = self.path(id);
        match Language::of_path(path) {
            Some(language) => language.family(),
            None if path.file_name().contains_str(".") => None,
            None => Language::detect(path, &*self.read(id)?)?.family(),
        }
    }

    /// None unless it is source code that could be parsed.
    pub fn file(&self, id: FileId) -> Option<&File> {
        let load = || {
            let path = self.path(id);
            let outline = self.project.outline(path, &*self.read(id)?).ok()?;
            File::new(id, path.clone(), outline).map(Box::new)
        };
        self.files.get(id.0 as usize)?.get_or_init(load).as_deref()
    }

    pub fn file_on(&self, side: Side, path: &RepoPath) -> Option<&File> {
        self.file(self.find_on(side, path.as_bytes())?)
    }

    pub fn former_file(&self, file: &File) -> Option<&File> {
        self.file(self.former_version(file.id)?)
    }

    /// The very symbol that a unit is on one side.
    pub fn definition_of(&self, unit: &Unit, side: Side) -> Option<Definition<'_>> {
        let version = unit.version(side)?;
        let index = version.symbol?;
        self.file_on(side, &version.excerpt.path)?.all_symbols().nth(index as usize)
    }

    /// What a unit is now, or else what it was.
    pub fn subject_of(&self, unit: &Unit) -> Option<Definition<'_>> {
        self.definition_of(unit, Side::New).or_else(|| self.definition_of(unit, Side::Old))
    }

    /// The symbol of this name in a file, or in Go anywhere in its package.
    pub fn defined<'c>(&'c self, file: &'c File, name: &str) -> Option<Definition<'c>> {
        let side = if self.is_present(file.id) { Side::New } else { Side::Old };
        match file.dialect.imports {
            Imports::Go => self.in_package(side, file.path.directory(), name),
            _ => file.named(name),
        }
    }

    /// The same, before the change.
    pub fn formerly_defined(&self, file: &File, name: &str) -> Option<Definition<'_>> {
        match file.dialect.imports {
            Imports::Go => self.in_package(Side::Old, file.path.directory(), name),
            _ => self.former_file(file)?.named(name),
        }
    }

    /// Of the definitions that share this one's name, the one that lookups give.
    pub fn canonical<'c>(&'c self, definition: Definition<'c>) -> Definition<'c> {
        self.defined(definition.file, definition.name()).unwrap_or(definition)
    }

    fn change_from(&self, former: FileId) -> Option<&'p ChangedFile> {
        self.former.get((former.0 as usize).checked_sub(self.present.len())?).copied()
    }

    fn in_package(&self, side: Side, directory: &[u8], name: &str) -> Option<Definition<'_>> {
        let package = self.packages.get((directory.into(), side), || self.package(side, directory));
        let (file, index) = *package.get(name)?;
        Some(Definition { file: self.file(file)?, index })
    }

    /// Of several definitions with one name the first counts, and those of tests come last.
    fn package(&self, side: Side, directory: &[u8]) -> Arc<Package> {
        let mut ids = self.inside(side, directory, "go");
        ids.sort_by_key(|id| self.path(*id).as_bytes().ends_with(b"_test.go"));
        let definitions = ids.iter().filter_map(|id| self.file(*id)).flat_map(File::definitions);
        let entry = |it: Definition<'_>| (it.name().to_owned(), (it.file.id, it.index));
        Arc::new(definitions.rev().map(entry).collect())
    }
}

/// The part of a list, sorted by path, whose paths begin with `prefix`.
fn starting_with<T>(prefix: &[u8], sorted: &[T], path: fn(&T) -> &RepoPath) -> Range<usize> {
    let start = sorted.partition_point(|it| path(it).as_bytes() < prefix);
    start..start + sorted[start..].partition_point(|it| path(it).as_bytes().starts_with(prefix))
}
