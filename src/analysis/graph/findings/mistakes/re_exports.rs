//! Finds the imports of a name that a package's index file has stopped passing on. To a linter
//! such a line looks unused, and so an agent deletes it.

use rustc_hash::FxHashSet;

use super::fresh::Fresh;
use super::{confirm, missing};
use crate::analysis::graph::codebase::Codebase;
use crate::analysis::graph::file::File;
use crate::analysis::graph::findings::withdrawn::blame_on_exporter;
use crate::analysis::graph::modules::Module;
use crate::analysis::graph::resolve::{Resolver, Value};
use crate::analysis::graph::search::{Survey, Word};
use crate::analysis::graph::site::Site;
use crate::domain::unit::{Unit, UnitKind};

/// How many files that have both the name and that of the package are looked into.
const USERS_OF_A_NAME: usize = 24;

pub struct LostReExport<'c> {
    index: &'c File,
    name: &'c str,
}

impl<'c> LostReExport<'c> {
    pub fn all_in(fresh: &Fresh<'c>) -> Vec<Self> {
        let lost = fresh.lost_imports().filter(|_| fresh.file.is_index());
        lost.map(|name| Self { index: fresh.file, name }).collect()
    }

    /// What the survey must have looked for.
    pub fn words(&self) -> [Word<'c>; 2] {
        [self.name, self.index.module_name()].map(|text| Word { family: self.index.family, text })
    }

    pub fn report(&self, units: &mut [Unit], codebase: &'c Codebase<'c>, survey: &Survey<'c>) {
        let [with_name, with_package] = self.words().map(|word| survey.files_with(word));
        let with_package: FxHashSet<_> = with_package.iter().map(|hit| hit.file).collect();
        let is_beside = |id| codebase.path(id).directory() == self.index.path.directory();
        let users = with_name.iter().map(|hit| hit.file);
        let users = users.filter(|id| with_package.contains(id) || is_beside(*id));
        let users = users.take(USERS_OF_A_NAME).filter_map(|id| codebase.file(id));
        let broken = users.flat_map(|user| self.broken_imports(codebase, survey, user)).collect();
        let dropped_it = |unit: &&mut Unit| {
            unit.path == self.index.path
                && unit.kind == UnitKind::Imports
                && !unit.removed().is_empty()
        };
        if let Some(unit) = units.iter_mut().find(dropped_it) {
            blame_on_exporter(unit, self.name, broken);
        }
    }

    fn broken_imports(
        &self,
        codebase: &'c Codebase<'c>,
        survey: &Survey<'c>,
        user: &'c File,
    ) -> Vec<Site<'c>> {
        let Some(fresh) = Fresh::of(codebase, user) else { return Vec::new() };
        let mut resolver = Resolver::new(codebase);
        let from_index = Some(Value::Module(Module::File(self.index.id)));
        (fresh.sites().filter(|site| site.is_import() && site.name() == Some(self.name)))
            .map(|site| resolver.resolve(user, site.mention))
            .filter(|it| it.receiver == from_index && missing::is_suspect(it, &fresh))
            .filter_map(|suspect| confirm(codebase, &fresh, suspect.site))
            .filter(|mistake| mistake.holds(codebase, survey))
            .map(|mistake| mistake.site)
            .collect()
    }
}
