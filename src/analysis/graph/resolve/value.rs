//! What an expression can turn out to be.

use crate::analysis::graph::definition::Definition;
use crate::analysis::graph::modules::Module;
use crate::syntax::references::Usage;

#[derive(Clone, Copy, PartialEq)]
pub enum Value<'c> {
    Unknown,
    /// A bare name that nothing in the project provides.
    Unbound,
    /// From outside the project.
    Foreign,
    /// `None`, `null`.
    Nothing,
    Module(Module),
    Symbol(Definition<'c>),
    /// A value of a type, inside so many lists or options.
    Instance {
        of: Definition<'c>,
        holders: u8,
    },
    /// A function, with the type of its first parameter if that is one of the project's.
    Callback(Option<Definition<'c>>),
    /// The bases of this type.
    Super(Definition<'c>),
    /// Nothing provides it now, and this did before the change.
    Gone(Definition<'c>),
}

/// What is done with a name, which decides between a module, a field and a function that share it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Call,
    /// It stands before a dot.
    Qualify,
    Read,
}

impl<'c> Value<'c> {
    pub fn instance_of(of: Definition<'c>) -> Self {
        Self::Instance { of, holders: 0 }
    }

    pub fn symbol(self) -> Option<Definition<'c>> {
        match self {
            Self::Symbol(definition) => Some(definition),
            _ => None,
        }
    }

    /// The type itself, and not an instance of it.
    pub fn as_type(self) -> Option<Definition<'c>> {
        self.symbol().filter(|it| it.is_type())
    }

    /// A module cannot be called, and nothing follows a function's name as it does a module's.
    pub(super) fn suits(self, purpose: Purpose) -> bool {
        match (self, purpose) {
            (Self::Module(_), Purpose::Call) => false,
            (Self::Symbol(it), Purpose::Qualify) => !it.namesakes().all(Definition::is_function),
            _ => true,
        }
    }
}

impl Purpose {
    pub fn of(usage: Usage) -> Self {
        match usage {
            Usage::Call(_) => Self::Call,
            Usage::Path => Self::Qualify,
            Usage::Import | Usage::Other => Self::Read,
        }
    }
}
