//! Finds the places that use some definitions, and how sure each is.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::codebase::{Codebase, FileId};
use super::definition::Definition;
use super::file::File;
use super::resolve::{Resolver, Value};
use super::search::{Candidates, Word};
use super::site::Site;
use crate::syntax::references::{Mention, Relation};

/// Why a call that has the right name could not be resolved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    /// Nothing says where the bare name comes from.
    Bare,
    /// Its receiver's type is unknown, or is an interface that many types may satisfy.
    Receiver,
    /// Its receiver is from outside the project, which may still have added methods to it.
    ForeignReceiver,
    /// It is on `this`, whose type is declared in more than one file.
    OwnType,
}

/// Each list is in the order of paths and lines.
#[derive(Default)]
pub struct Uses<'c> {
    /// A definition from before the change has the uses that it left behind.
    resolved: FxHashMap<Definition<'c>, Vec<Site<'c>>>,
    doubtful: FxHashMap<Word<'c>, Vec<(Site<'c>, Doubt)>>,
    /// Imports of files that are gone.
    pub dangling: Vec<(FileId, Site<'c>)>,
}

enum Verdict<'c> {
    Resolved(Definition<'c>),
    Doubtful(Word<'c>, Doubt),
    Dangling(FileId),
}

impl<'c> Uses<'c> {
    pub fn find(codebase: &'c Codebase<'c>, candidates: &Candidates<'c>) -> Self {
        let judge = |file: &&'c File| Judge::new(codebase, file, &candidates.names).run();
        let by_file: Vec<_> = candidates.files.par_iter().map(judge).collect();
        let mut uses = Self::default();
        for (site, verdict) in by_file.into_iter().flatten() {
            match verdict {
                Verdict::Resolved(used) => uses.resolved.entry(used).or_default().push(site),
                Verdict::Doubtful(name, why) => {
                    uses.doubtful.entry(name).or_default().push((site, why));
                }
                Verdict::Dangling(file) => uses.dangling.push((file, site)),
            }
        }
        uses
    }

    pub fn of(&self, definition: Definition<'c>) -> &[Site<'c>] {
        self.resolved.get(&definition).map_or(&[], Vec::as_slice)
    }

    pub fn named_like(&self, definition: Definition<'c>) -> &[(Site<'c>, Doubt)] {
        let name = Word { family: definition.file.family, text: definition.called_as() };
        self.doubtful.get(&name).map_or(&[], Vec::as_slice)
    }
}

/// Resolves those mentions of one file that have a name of interest.
struct Judge<'c, 'n> {
    resolver: Resolver<'c>,
    file: &'c File,
    names: &'n FxHashSet<&'c str>,
    /// What the file imports under a name of its own choosing.
    aliases: FxHashSet<&'c str>,
    verdicts: Vec<(Site<'c>, Verdict<'c>)>,
}

impl<'c, 'n> Judge<'c, 'n> {
    fn new(codebase: &'c Codebase<'c>, file: &'c File, names: &'n FxHashSet<&'c str>) -> Self {
        let references = file.references();
        let is_of_interest =
            |of| references.last_name(of).is_none_or(|it| it == "default" || names.contains(it));
        let aliases = (references.related(Relation::Names))
            .filter(|(_, of)| is_of_interest(*of))
            .filter_map(|(alias, _)| alias.rsplit('.').next())
            .collect();
        Self { resolver: Resolver::new(codebase), file, names, aliases, verdicts: Vec::new() }
    }

    fn run(mut self) -> Vec<(Site<'c>, Verdict<'c>)> {
        let references = self.file.references();
        for mention in &references.mentions {
            if references.last_name(mention.target).is_none_or(|it| self.is_of_interest(it)) {
                self.judge(mention);
            }
        }
        self.verdicts
    }

    fn is_of_interest(&self, name: &str) -> bool {
        self.names.contains(name)
            || self.aliases.contains(name)
            || name == "default"
            || self.file.dialect.instantiator == Some(name)
    }

    fn judge(&mut self, mention: &'c Mention) {
        let resolution = self.resolver.resolve(self.file, mention);
        let (site, value) = (resolution.site, resolution.value);
        if site.is_call()
            && let Some(constructor) = self.resolver.constructor(value)
        {
            self.verdicts.push((Site::new(self.file, mention), Verdict::Resolved(constructor)));
        }
        match value {
            Value::Symbol(used) | Value::Gone(used) if self.names.contains(used.own_name()) => {
                self.verdicts.push((site, Verdict::Resolved(used)));
            }
            Value::Module(module)
                if site.is_import() && !self.resolver.codebase.is_present(module.file()) =>
            {
                self.verdicts.push((site, Verdict::Dangling(module.file())));
            }
            _ => {}
        }
        if let (Some(doubt), Some(text)) = (doubt(site, value, resolution.receiver), site.name()) {
            let name = Word { family: self.file.family, text };
            self.verdicts.push((site, Verdict::Doubtful(name, doubt)));
        }
    }
}

fn doubt(site: Site<'_>, value: Value<'_>, receiver: Option<Value<'_>>) -> Option<Doubt> {
    let dialect = site.file.dialect;
    let doubt = match (value, receiver) {
        _ if site.is_import() => return None,
        (Value::Symbol(method) | Value::Gone(method), _)
            if site.is_call() && method.is_promised_by_interface() =>
        {
            Doubt::Receiver
        }
        (Value::Unbound, None) | (Value::Unknown, None | Some(Value::Module(_))) => Doubt::Bare,
        (Value::Unknown, Some(_)) => Doubt::Receiver,
        (Value::Foreign, Some(_)) if dialect.extensions => Doubt::ForeignReceiver,
        _ => return None,
    };
    Some(if !dialect.follows_imports() && site.is_on_this() { Doubt::OwnType } else { doubt })
}
