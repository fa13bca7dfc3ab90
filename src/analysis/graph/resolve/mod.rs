//! Works out which definition an expression leads to.

mod members;
mod names;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::codebase::{Codebase, FileId};
use super::definition::{Definition, File};
use super::dialect::Imports;
use super::modules::{self, Located, Module};
use crate::domain::unit::UnitKind;
use crate::syntax::references::{Expression, ExpressionId, Mention, Relation, Usage};

/// How many expressions, imports and bases one name is followed through. Past it, it is unknown.
const DEPTH: u32 = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Value<'c> {
    Unknown,
    /// A bare name that nothing in the project provides.
    Unbound,
    /// From outside the project.
    Foreign,
    Nothing,
    Module(Module),
    Symbol(Definition<'c>),
    /// A value of a type, inside so many lists or options.
    Instance {
        of: Definition<'c>,
        holders: u8,
    },
    Super(Definition<'c>),
    /// Nothing provides it now, and this did before the change.
    Gone(Definition<'c>),
}

/// What is done with a name, which decides between a module, a field and a function that share it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Call,
    Qualify,
    Read,
}

/// Remembers its answers. One serves one file's questions, so no answer depends on which thread asked.
pub struct Resolver<'c> {
    pub codebase: &'c Codebase<'c>,
    values: FxHashMap<(FileId, ExpressionId, Purpose), Value<'c>>,
    provided: FxHashMap<(FileId, CompactString, Purpose), Option<Value<'c>>>,
    members: FxHashMap<(Definition<'c>, CompactString, Purpose), members::Search<'c>>,
    homes: FxHashMap<Definition<'c>, std::rc::Rc<[(&'c File, &'c str)]>>,
    depth: u32,
}

impl<'c> Resolver<'c> {
    pub fn new(codebase: &'c Codebase<'c>) -> Self {
        let (values, provided, members, homes) = Default::default();
        Self { codebase, values, provided, members, homes, depth: 0 }
    }

    pub fn mention(&mut self, file: &'c File, mention: &Mention) -> Value<'c> {
        let purpose = match mention.usage {
            Usage::Call(_) => Purpose::Call,
            Usage::Path => Purpose::Qualify,
            Usage::Import | Usage::Other => Purpose::Read,
        };
        self.value(file, mention.target, purpose)
    }

    pub fn value(&mut self, file: &'c File, id: ExpressionId, purpose: Purpose) -> Value<'c> {
        let key = (file.id, id, purpose);
        if let Some(value) = self.values.get(&key) {
            return *value;
        }
        // What leads back to itself finds this, and so ends.
        self.values.insert(key, Value::Unknown);
        let value = self.deeper(|it| it.evaluate(file, id, purpose)).unwrap_or(Value::Unknown);
        self.values.insert(key, value);
        value
    }

    fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.depth += 1;
        let result = (self.depth <= DEPTH).then(|| work(self));
        self.depth -= 1;
        result
    }

    /// What stands before the dot: for a constant, its value.
    pub fn receiver(&mut self, file: &'c File, id: ExpressionId) -> Value<'c> {
        let value = self.value(file, id, Purpose::Qualify);
        match self.settle(value) {
            Value::Unbound if file.dialect.follows_imports() => Value::Foreign,
            Value::Unbound | Value::Nothing | Value::Gone(_) => Value::Unknown,
            value => value,
        }
    }

    fn evaluate(&mut self, file: &'c File, id: ExpressionId, purpose: Purpose) -> Value<'c> {
        let references = file.references();
        match references.expression(id) {
            Expression::Unknown => Value::Unknown,
            Expression::Literal => Value::Foreign,
            Expression::Nothing => Value::Nothing,
            Expression::Name { name, within } => {
                self.name(file, references.text(within), references.text(name), purpose)
            }
            Expression::Module { name, within } => {
                let (within, name) = (references.text(within), references.text(name));
                self.located(modules::locate(self.codebase, file, within, name))
            }
            Expression::Member(of, name) => self.member(file, of, references.text(name), purpose),
            Expression::Call(callee) => self.returned_by(file, callee),
            Expression::Instance(of) => self.instance(file, of),
            Expression::Super(of) => match self.receiver(file, of) {
                Value::Symbol(own_type) => Value::Super(own_type),
                _ => Value::Unknown,
            },
            Expression::Holder(of) => match self.instance(file, of) {
                Value::Instance { of, holders } => {
                    Value::Instance { of, holders: holders.saturating_add(1) }
                }
                _ => Value::Foreign,
            },
            Expression::Element(of) => match self.receiver(file, of) {
                Value::Instance { of, holders: holders @ 1.. } => {
                    Value::Instance { of, holders: holders - 1 }
                }
                Value::Symbol(generic) if generic.is_type() => Value::Symbol(generic),
                _ => Value::Unknown,
            },
            Expression::Either(a, b) => {
                self.one_of([(file, a), (file, b)]).unwrap_or(Value::Unknown)
            }
        }
    }

    fn located(&mut self, located: Located) -> Value<'c> {
        match located {
            Located::Module(module) => Value::Module(module),
            Located::Within(file, name) => {
                let Some(file) = self.codebase.file(file) else { return Value::Unknown };
                let mut parts = name.split('.');
                let first =
                    self.in_file(file, "", parts.next().unwrap_or_default(), Purpose::Qualify);
                let inner = |outer, part| self.member_of(file, outer, part, Purpose::Qualify);
                parts.fold(first.unwrap_or(Value::Unknown), inner)
            }
            Located::Outside => Value::Foreign,
            Located::Unknown => Value::Unknown,
        }
    }

    /// Looks through a constant, a property or a type alias to what it holds.
    fn settle(&mut self, value: Value<'c>) -> Value<'c> {
        let Value::Symbol(symbol) = value else { return value };
        let relation = if symbol.is_property() { Relation::Returns } else { Relation::Holds };
        match self.fact(symbol, relation) {
            Some(Value::Unknown) | None
                if symbol.symbol().kind == UnitKind::Constant && !symbol.is_type() =>
            {
                Value::Unknown
            }
            Some(Value::Unknown) | None if symbol.is_property() => Value::Unknown,
            Some(Value::Unknown) | None => value,
            Some(held) => held,
        }
    }

    fn fact(&mut self, about: Definition<'c>, relation: Relation) -> Option<Value<'c>> {
        let facts = about.file.references().facts(about.name(), relation);
        self.one_of(facts.map(|object| (about.file, object)))
    }

    /// The one thing of the project's that several expressions can be. None if there are none.
    fn one_of(
        &mut self,
        options: impl IntoIterator<Item = (&'c File, ExpressionId)>,
    ) -> Option<Value<'c>> {
        let mut best = None;
        for (file, id) in options {
            let value = match self.value(file, id, Purpose::Read) {
                Value::Nothing => Value::Nothing,
                _ => self.receiver(file, id),
            };
            let weight = |value: Value<'_>| match value {
                Value::Nothing => 0,
                Value::Foreign => 1,
                Value::Unknown => 2,
                _ => 3,
            };
            match best {
                Some(known) if weight(known) == 3 && weight(value) == 3 && known != value => {
                    return Some(Value::Unknown);
                }
                Some(known) if weight(known) >= weight(value) => {}
                _ => best = Some(value),
            }
        }
        best
    }

    fn instance(&mut self, file: &'c File, of_type: ExpressionId) -> Value<'c> {
        match self.receiver(file, of_type) {
            Value::Symbol(of) if of.is_type() => Value::Instance { of, holders: 0 },
            known @ (Value::Instance { .. } | Value::Foreign) => known,
            _ => Value::Unknown,
        }
    }

    fn returned_by(&mut self, file: &'c File, callee: ExpressionId) -> Value<'c> {
        let called = match self.value(file, callee, Purpose::Call) {
            Value::Symbol(function) if function.is_function() && !function.is_property() => {
                return self.fact(function, Relation::Returns).unwrap_or(Value::Unknown);
            }
            other => self.settle(other),
        };
        let name = file.references().last_name(callee).unwrap_or_default();
        let constructs = match file.dialect.imports {
            Imports::Go => name.starts_with("New"),
            Imports::Rust => name == "new",
            _ => name.starts_with(char::is_uppercase),
        };
        match called {
            Value::Symbol(of) if of.is_type() => Value::Instance { of, holders: 0 },
            Value::Foreign | Value::Unbound if constructs && file.dialect.follows_imports() => {
                Value::Foreign
            }
            Value::Module(module) => {
                match self.member_of(file, Value::Module(module), "default", Purpose::Call) {
                    Value::Symbol(of) if of.is_type() => Value::Instance { of, holders: 0 },
                    _ => Value::Unknown,
                }
            }
            _ => self.constructed_by_trait(file, callee),
        }
    }

    /// `Cart::default()` and `Shape::Circle(…)` give a value of the type, with no function to say so.
    fn constructed_by_trait(&mut self, file: &'c File, callee: ExpressionId) -> Value<'c> {
        if file.dialect.imports == Imports::Rust
            && let Expression::Member(of, name) = file.references().expression(callee)
            && let name = file.references().text(name)
            && (matches!(name, "default" | "from") || name.starts_with(char::is_uppercase))
        {
            return self.instance(file, of);
        }
        Value::Unknown
    }

    fn member(
        &mut self,
        file: &'c File,
        of: ExpressionId,
        name: &str,
        purpose: Purpose,
    ) -> Value<'c> {
        if let Value::Symbol(object) = self.value(file, of, Purpose::Qualify)
            && object.symbol().kind == UnitKind::Constant
            && let Some(member) =
                object.file.named(&crate::syntax::references::dotted(object.name(), name)).next()
        {
            return Value::Symbol(member);
        }
        let receiver = self.receiver(file, of);
        self.member_of(file, receiver, name, purpose)
    }

    pub fn member_of(
        &mut self,
        from: &'c File,
        receiver: Value<'c>,
        name: &str,
        purpose: Purpose,
    ) -> Value<'c> {
        match receiver {
            Value::Module(module) => self.in_module(from, module, name, purpose),
            Value::Symbol(class) if class.is_type() && from.dialect.instantiator == Some(name) => {
                receiver
            }
            Value::Symbol(of) if of.is_type() => self.in_type(of, name, Purpose::Call),
            Value::Instance { of, holders: 0 } => self.in_type(of, name, purpose),
            Value::Symbol(module) if module.symbol().kind == UnitKind::Module => {
                self.in_file(module.file, module.name(), name, purpose).unwrap_or(Value::Unknown)
            }
            Value::Super(of) => self.in_bases(of, name),
            Value::Foreign | Value::Instance { .. } => Value::Foreign,
            _ => Value::Unknown,
        }
    }
}
