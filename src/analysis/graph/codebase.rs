//! The files of the reviewed tree, and the former versions of the changed ones, each outlined when
//! it is first asked for.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::{Definition, File};
use super::dialect::Imports;
use super::modules::Layout;
use crate::analysis::Project;
use crate::domain::path::RepoPath;
use crate::domain::snapshot::ChangedFile;
use crate::domain::source::Source;
use crate::domain::unit::{Side, Unit};
use crate::syntax::Language;

/// Present files come first, in the order of their paths; then former versions, likewise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

/// The file and symbol of each dotted name.
type Package = FxHashMap<String, (FileId, u32)>;

pub struct Codebase<'p> {
    pub project: &'p dyn Project,
    pub layout: Layout,
    present: &'p [RepoPath],
    changed: FxHashSet<FileId>,
    former: Vec<&'p ChangedFile>,
    /// A file of the tree goes by its present id, even if it has a former version.
    by_path: FxHashMap<&'p [u8], FileId>,
    former_versions: FxHashMap<FileId, FileId>,
    files: Vec<OnceLock<Option<Box<File>>>>,
    /// The names that the files of a directory share, in Go.
    packages: Memo<(Box<[u8]>, Side), Arc<Package>>,
}

impl<'p> Codebase<'p> {
    pub fn new(project: &'p dyn Project, changed: &'p [ChangedFile]) -> Self {
        let present = project.paths();
        let mut former: Vec<_> = changed.iter().filter(|it| it.old_source().is_some()).collect();
        former.sort_by_key(|file| file.base_path());
        let former_ids = || (present.len() as u32..).map(FileId).zip(&former);
        let by_path: FxHashMap<_, _> = former_ids()
            .map(|(id, file)| (file.base_path().as_bytes(), id))
            .chain(present.iter().map(RepoPath::as_bytes).zip((0..).map(FileId)))
            .collect();
        let former_versions = former_ids()
            .filter(|(_, file)| file.new.is_some())
            .filter_map(|(id, file)| Some((*by_path.get(file.path.as_bytes())?, id)))
            .collect();
        let changed =
            changed.iter().filter_map(|it| by_path.get(it.path.as_bytes())).copied().collect();
        let files = (0..present.len() + former.len()).map(|_| OnceLock::new()).collect();
        let (layout, packages) = Default::default();
        Self {
            project,
            layout,
            present,
            changed,
            former,
            by_path,
            former_versions,
            files,
            packages,
        }
    }

    pub fn is_present(&self, id: FileId) -> bool {
        (id.0 as usize) < self.present.len()
    }

    fn change(&self, former: FileId) -> Option<&'p ChangedFile> {
        self.former.get((former.0 as usize).checked_sub(self.present.len())?).copied()
    }

    pub fn path(&self, id: FileId) -> &'p RepoPath {
        self.change(id).map_or_else(|| &self.present[id.0 as usize], ChangedFile::base_path)
    }

    /// The file at a path, or else the one that was there.
    pub fn find(&self, path: &[u8]) -> Option<FileId> {
        self.by_path.get(path).copied()
    }

    pub fn find_on(&self, side: Side, path: &[u8]) -> Option<FileId> {
        match side {
            Side::New => self.find(path).filter(|id| self.is_present(*id)),
            Side::Old => {
                let index = self.former.binary_search_by_key(&path, |it| it.base_path().as_bytes());
                Some(FileId((self.present.len() + index.ok()?) as u32))
            }
        }
    }

    pub fn has_changed(&self, id: FileId) -> bool {
        self.changed.contains(&id)
    }

    pub fn former_version(&self, id: FileId) -> Option<FileId> {
        self.former_versions.get(&id).copied()
    }

    /// The files at any depth below a directory. The old side has only those that changed.
    pub fn below(&self, side: Side, directory: &[u8]) -> impl Iterator<Item = FileId> + use<> {
        let prefix = if directory.is_empty() { Vec::new() } else { [directory, b"/"].concat() };
        let before = |path: &RepoPath| path.as_bytes() < &prefix[..];
        let not_after = |path: &RepoPath| before(path) || path.as_bytes().starts_with(&prefix);
        let bound = |is_passed: &dyn Fn(&RepoPath) -> bool| match side {
            Side::New => self.present.partition_point(is_passed),
            Side::Old => {
                self.present.len() + self.former.partition_point(|it| is_passed(it.base_path()))
            }
        };
        (bound(&before) as u32..bound(&not_after) as u32).map(FileId)
    }

    /// The files of one directory that have this extension.
    pub fn inside(&self, side: Side, directory: &[u8], extension: &str) -> Vec<FileId> {
        let fits =
            |path: &RepoPath| path.directory() == directory && path.extension() == Some(extension);
        self.below(side, directory).filter(|id| fits(self.path(*id))).collect()
    }

    pub fn read(&self, id: FileId) -> Option<Arc<Source>> {
        match self.change(id) {
            Some(change) => change.old_source().cloned(),
            None => self.project.read(self.path(id)),
        }
    }

    pub fn file(&self, id: FileId) -> Option<&File> {
        let load = || {
            let path = self.path(id);
            let outline = self.project.outline(path, &*self.read(id)?).ok()?;
            outline.language.family()?;
            Some(Box::new(File::new(id, path.clone(), outline)))
        };
        self.files.get(id.0 as usize)?.get_or_init(load).as_deref()
    }

    /// The family of a file's language, without outlining it, unless only a shebang can tell.
    pub fn family(&self, id: FileId) -> Option<&'static str> {
        let path = self.path(id);
        let by_shebang = || {
            let is_script = !path.file_name().contains_str(".");
            Language::detect(path, &*is_script.then(|| self.read(id))??)
        };
        Language::of_path(path).or_else(by_shebang)?.family()
    }

    /// The very symbol that a unit is on one side.
    pub fn definition_of(&self, unit: &Unit, side: Side) -> Option<Definition<'_>> {
        let version = unit.version(side)?;
        let index = version.symbol?;
        let file = self.file(self.find_on(side, version.excerpt.path.as_bytes())?)?;
        ((index as usize) < file.outline.symbols.len()).then_some(Definition { file, index })
    }

    /// The symbol of this name in a file, or in Go anywhere in its package.
    pub fn defined<'c>(&'c self, file: &'c File, name: &str) -> Option<Definition<'c>> {
        let side = if self.is_present(file.id) { Side::New } else { Side::Old };
        match file.dialect.imports {
            Imports::Go => self.in_package(side, file.path.directory(), name),
            _ => file.named(name).next(),
        }
    }

    /// The same, before the change.
    pub fn formerly_defined(&self, file: &File, name: &str) -> Option<Definition<'_>> {
        match file.dialect.imports {
            Imports::Go => self.in_package(Side::Old, file.path.directory(), name),
            _ => self.file(self.former_version(file.id)?)?.named(name).next(),
        }
    }

    pub fn in_package(&self, side: Side, directory: &[u8], name: &str) -> Option<Definition<'_>> {
        let names = self.packages.get((directory.into(), side), || {
            let mut ids = self.inside(side, directory, "go");
            ids.sort_by_key(|id| self.path(*id).as_bytes().ends_with(b"_test.go"));
            let definitions =
                ids.iter().filter_map(|id| self.file(*id)).flat_map(File::definitions);
            let entry = |it: Definition<'_>| (it.name().to_owned(), (it.file.id, it.index));
            Arc::new(definitions.rev().map(entry).collect())
        });
        let (file, index) = *names.get(name)?;
        Some(Definition { file: self.file(file)?, index })
    }

    /// The definition that lookups of this one's name give.
    pub fn canonical<'c>(&'c self, definition: Definition<'c>) -> Definition<'c> {
        self.defined(definition.file, definition.name()).unwrap_or(definition)
    }
}

/// The results of a pure function, each worked out once however many threads ask.
pub struct Memo<K, V>(Mutex<FxHashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    /// `work` must not ask for its own key.
    pub fn get(&self, key: K, work: impl FnOnce() -> V) -> V {
        let cell =
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        cell.get_or_init(work).clone()
    }
}
