//! A place where something is used.

use super::definition::Definition;
use super::dialect::Imports;
use super::file::File;
use crate::domain::impact::{CallSite, Confidence, Place};
use crate::syntax::references::{Arguments, Expression, Mention, Usage};

#[derive(Clone, Copy)]
pub struct Site<'c> {
    pub file: &'c File,
    pub mention: &'c Mention,
    /// A method is named through its type, as in `Base.run(self)`.
    pub through_type: bool,
}

impl<'c> Site<'c> {
    pub fn new(file: &'c File, mention: &'c Mention) -> Self {
        Self { file, mention, through_type: false }
    }

    /// The symbol that it is in.
    pub fn user(self) -> Definition<'c> {
        Definition { file: self.file, index: self.mention.symbol }
    }

    /// Sorts sites by path and line.
    pub fn position(self) -> impl Copy + Ord + std::hash::Hash + Send + Sync + use<> {
        (self.file.id, self.mention.line)
    }

    /// The name that is used: `total` in `cart.total()`.
    pub fn name(self) -> Option<&'c str> {
        self.file.references().last_name(self.mention.target)
    }

    pub fn arguments(self) -> Option<Arguments> {
        match self.mention.usage {
            Usage::Call(arguments) => Some(arguments),
            _ => None,
        }
    }

    pub fn is_call(self) -> bool {
        self.arguments().is_some()
    }

    /// Whether it may call a Rust macro, whose arguments are never counted.
    pub fn may_call_a_macro(self) -> bool {
        let is_uncounted = self.arguments().is_some_and(|it| it.positional.is_none());
        is_uncounted && self.file.dialect.imports == Imports::Rust
    }

    pub fn is_import(self) -> bool {
        self.mention.usage == Usage::Import
    }

    /// What stands before the dot.
    pub fn receiver(self) -> Option<Expression> {
        let references = self.file.references();
        Some(references.expression(references.receiver(self.mention.target)?))
    }

    pub fn is_on_super(self) -> bool {
        matches!(self.receiver(), Some(Expression::Super(_)))
    }

    /// On `this`, whether that is written or not.
    pub fn is_on_this(self) -> bool {
        let references = self.file.references();
        let Some(owner) = self.user().owner_name() else { return false };
        match (references.expression(self.mention.target), self.receiver()) {
            (Expression::Name { within, .. }, _) => references.text(within).ends_with(owner),
            (_, Some(Expression::Instance(of))) => references.last_name(of) == Some(owner),
            _ => false,
        }
    }

    pub fn place(self) -> Place {
        Place { line: self.mention.line, ..self.user().place() }
    }

    pub fn as_caller(self, confidence: Confidence) -> CallSite {
        let in_test = self.user().is_in_tests();
        CallSite { place: self.place(), confidence, in_test, broken: false }
    }
}
