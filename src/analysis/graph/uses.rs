//! Finds the places that use some definitions, and how sure each is.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::candidates::Candidates;
use super::codebase::{Codebase, FileId};
use super::definition::{Definition, File};
use super::resolve::{Purpose, Resolver, Value};
use crate::domain::impact::{CallSite, Confidence, Place};
use crate::syntax::references::{Arguments, Expression, Mention, Relation, Usage};

#[derive(Clone, Copy)]
pub struct Site<'c> {
    pub file: &'c File,
    pub mention: &'c Mention,
    /// A method is named through its type, as in `Base.run(self)`.
    pub through_type: bool,
}

/// Why a call that has the right name could not be resolved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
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
    doubtful: FxHashMap<(&'static str, &'c str), Vec<(Site<'c>, Doubt)>>,
    /// Imports of files that are gone.
    pub dangling: Vec<(FileId, Site<'c>)>,
}

enum Verdict<'c> {
    Resolved(Definition<'c>),
    Doubtful(&'c str, Doubt),
    Dangling(FileId),
}

impl<'c> Uses<'c> {
    pub fn find(codebase: &'c Codebase<'c>, candidates: &Candidates<'c>) -> Self {
        let judge = |file: &&'c File| Judge::new(codebase, file, &candidates.names).run();
        let mut uses = Self::default();
        for (site, verdict) in
            candidates.files.par_iter().map(judge).collect::<Vec<_>>().into_iter().flatten()
        {
            match verdict {
                Verdict::Resolved(definition) => {
                    uses.resolved.entry(definition).or_default().push(site)
                }
                Verdict::Doubtful(name, doubt) => {
                    uses.doubtful
                        .entry((site.file.family(), name))
                        .or_default()
                        .push((site, doubt));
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
        let key = (definition.file.family(), definition.called_as());
        self.doubtful.get(&key).map_or(&[], Vec::as_slice)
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
            let is_of_interest = |name| {
                self.names.contains(name)
                    || self.aliases.contains(name)
                    || name == "default"
                    || self.file.dialect.instantiator == Some(name)
            };
            if references.last_name(mention.target).is_none_or(is_of_interest) {
                self.judge(mention);
            }
        }
        self.verdicts
    }

    fn judge(&mut self, mention: &'c Mention) {
        let (file, codebase) = (self.file, self.resolver.codebase);
        let is_call = matches!(mention.usage, Usage::Call(_));
        let mut value = self.resolver.mention(file, mention);
        if is_call && matches!(value, Value::Module(_)) {
            value = self.resolver.member_of(file, value, "default", Purpose::Call);
        }
        let receiver = match file.references().expression(mention.target) {
            Expression::Member(of, _) => Some(self.resolver.receiver(file, of)),
            _ => None,
        };
        let through_type = matches!(receiver, Some(Value::Symbol(it)) if it.is_type());
        let site = Site { file, mention, through_type };
        if is_call && let Some(constructor) = self.resolver.constructor(value) {
            self.verdicts
                .push((Site { through_type: false, ..site }, Verdict::Resolved(constructor)));
        }
        let doubt = match (value, receiver) {
            (Value::Symbol(definition) | Value::Gone(definition), _) => {
                if self.names.contains(definition.own_name()) {
                    self.verdicts.push((site, Verdict::Resolved(definition)));
                }
                (is_call && definition.is_promised_by_interface()).then_some(Doubt::Receiver)
            }
            (Value::Module(module), _) if mention.usage == Usage::Import => {
                let gone = module.file();
                self.verdicts.extend(
                    (!codebase.is_present(gone)).then_some((site, Verdict::Dangling(gone))),
                );
                None
            }
            (Value::Unbound | Value::Unknown, None) => Some(Doubt::Bare),
            (Value::Unknown, Some(Value::Module(_))) => Some(Doubt::Bare),
            (Value::Unknown, Some(_)) => Some(Doubt::Receiver),
            (Value::Foreign, Some(_)) if file.dialect.extensions => Some(Doubt::ForeignReceiver),
            _ => None,
        };
        let name = file.references().last_name(mention.target);
        if let (Some(doubt), Some(name)) = (doubt, name)
            && mention.usage != Usage::Import
        {
            let is_own = !file.dialect.follows_imports() && site.is_on_this();
            self.verdicts
                .push((site, Verdict::Doubtful(name, if is_own { Doubt::OwnType } else { doubt })));
        }
    }
}

impl<'c> Site<'c> {
    /// The symbol that it is in.
    pub fn user(self) -> Definition<'c> {
        Definition { file: self.file, index: self.mention.symbol }
    }

    pub fn arguments(self) -> Option<Arguments> {
        match self.mention.usage {
            Usage::Call(arguments) => Some(arguments),
            _ => None,
        }
    }

    pub fn is_on_super(self) -> bool {
        let references = self.file.references();
        matches!(references.expression(self.mention.target),
            Expression::Member(of, _) if matches!(references.expression(of), Expression::Super(_)))
    }

    fn is_on_this(self) -> bool {
        let references = self.file.references();
        let Some(owner) = self.user().owner_name() else { return false };
        match references.expression(self.mention.target) {
            Expression::Name { within, .. } => references.text(within).ends_with(owner),
            Expression::Member(of, _) => match references.expression(of) {
                Expression::Instance(of) => references.last_name(of) == Some(owner),
                _ => false,
            },
            _ => false,
        }
    }

    pub fn place(self) -> Place {
        Place { line: self.mention.line, ..self.user().place() }
    }

    pub fn call_site(self, confidence: Confidence, broken: bool) -> CallSite {
        CallSite { place: self.place(), confidence, in_test: self.user().is_in_tests(), broken }
    }
}
