//! Picks the uses that a change may have got wrong in one file.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::analysis::graph::codebase::Codebase;
use crate::analysis::graph::dialect::Imports;
use crate::analysis::graph::file::File;
use crate::analysis::graph::site::Site;
use crate::analysis::lower_path::LowerPath;
use crate::syntax::references::{Expression, ExpressionId, Mention, Relation, Usage};

/// Code in these is often broken on purpose, or belongs to some other project.
const SAMPLE_FOLDERS: &str = "fixture fixtures __fixtures__ testdata test-data test_data template \
    templates snippets ui compile-fail compile_fail";

pub struct Fresh<'c> {
    pub file: &'c File,
    former_uses: FxHashSet<Use<'c>>,
    /// The names that the file imported before the change, and no longer does.
    lost_imports: FxHashSet<&'c str>,
}

/// A use as it is written, wherever in the file that is.
#[derive(PartialEq, Eq, Hash)]
struct Use<'c> {
    receiver: Option<&'c str>,
    name: Option<&'c str>,
    /// Of a call: how many are positional, and the keywords.
    arguments: Option<(Option<u8>, Vec<&'c str>)>,
}

impl<'c> Fresh<'c> {
    /// None where nothing about the file could be sure.
    pub fn of(codebase: &'c Codebase<'c>, file: &'c File) -> Option<Self> {
        let is_sample = || LowerPath::of(&file.path).is_under(SAMPLE_FOLDERS) && file.holds_tests;
        if !file.dialect.follows_imports() || !file.outline.errors.is_empty() || is_sample() {
            return None;
        }
        let mut fresh =
            Self { file, former_uses: Default::default(), lost_imports: Default::default() };
        let Some(former) = codebase.former_file(file) else { return Some(fresh) };
        // In another directory, the same words may mean something else.
        if former.path.directory() == file.path.directory() {
            let mentions = former.references().mentions.iter().filter(|it| is_checked(former, it));
            fresh.former_uses = mentions.map(|it| Use::of(former, it)).collect();
        }
        // The name of a Go package need not be in its path, so one that is still imported may have it.
        let imported =
            file.references().related(Relation::Names).map(|(_, it)| file.references().spelled(it));
        let packages: FxHashSet<_> = if file.dialect.imports == Imports::Go {
            imported.collect()
        } else {
            FxHashSet::default()
        };
        fresh.lost_imports = (former.references().related(Relation::Names))
            .filter(|(_, import)| !packages.contains(&former.references().spelled(*import)))
            .map(|(name, _)| name)
            .filter(|name| !file.references().has_fact(name, Relation::Names))
            .collect();
        Some(fresh)
    }

    /// Those that the file did not have before, and those whose import is gone.
    pub fn mentions(&self) -> impl Iterator<Item = &'c Mention> {
        let is_fresh =
            |site: &Site<'c>| self.is_new(site.mention) || self.has_lost_its_import(*site);
        self.sites().filter(is_fresh).map(|site| site.mention)
    }

    /// The calls that the file had before as well.
    pub fn kept_calls(&self) -> impl Iterator<Item = Site<'c>> {
        self.sites().filter(|site| site.is_call() && !self.is_new(site.mention))
    }

    pub fn has_lost_its_import(&self, site: Site<'_>) -> bool {
        site.receiver().is_none() && site.name().is_some_and(|it| self.has_lost_the_import_of(it))
    }

    pub fn has_lost_the_import_of(&self, name: &str) -> bool {
        self.lost_imports.contains(name)
    }

    pub fn lost_imports(&self) -> impl Iterator<Item = &'c str> {
        self.lost_imports.iter().copied().sorted()
    }

    pub fn sites(&self) -> impl Iterator<Item = Site<'c>> {
        let references = self.file.references();
        let plain = references.mentions.iter().filter(|it| !references.is_opaque(it.line));
        plain.map(|mention| Site::new(self.file, mention))
    }

    fn is_new(&self, mention: &'c Mention) -> bool {
        is_checked(self.file, mention) && !self.former_uses.contains(&Use::of(self.file, mention))
    }
}

/// A member that is only read may be a field of anything, so it counts only in a path of names.
fn is_checked(file: &File, mention: &Mention) -> bool {
    let receiver = Site::new(file, mention).receiver();
    mention.usage != Usage::Other
        || matches!(receiver, None | Some(Expression::Name { .. } | Expression::Module { .. }))
}

impl<'c> Use<'c> {
    fn of(file: &'c File, mention: &'c Mention) -> Self {
        let references = file.references();
        let name = |id: ExpressionId| match references.expression(id) {
            Expression::Instance(of) | Expression::Call(of) => references.last_name(of),
            Expression::Module { name, .. } => Some(references.text(name)),
            _ => references.last_name(id),
        };
        let arguments = Site::new(file, mention).arguments();
        Self {
            receiver: references.receiver(mention.target).and_then(name),
            name: name(mention.target),
            arguments: arguments.map(|it| (it.positional, references.keywords(it).collect())),
        }
    }
}
