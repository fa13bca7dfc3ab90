//! Gives the value of each kind of expression, from the values of its parts.

use itertools::Itertools;

use super::{Purpose, Resolver, Value};
use crate::analysis::graph::definition::Definition;
use crate::analysis::graph::dialect::Imports;
use crate::analysis::graph::file::File;
use crate::analysis::graph::modules::{self, Located};
use crate::domain::unit::UnitKind;
use crate::syntax::references::{Expression, ExpressionId, Relation};

/// How much one of several alternatives says about the whole. The most telling one is taken.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Telling {
    Nothing,
    Foreign,
    Unknown,
    Callback,
    OfTheProject,
}

impl Telling {
    fn of(value: Value<'_>) -> Self {
        match value {
            Value::Nothing => Self::Nothing,
            Value::Foreign => Self::Foreign,
            Value::Unknown => Self::Unknown,
            Value::Callback(_) => Self::Callback,
            _ => Self::OfTheProject,
        }
    }
}

impl<'c> Resolver<'c> {
    pub(super) fn evaluate(
        &mut self,
        file: &'c File,
        id: ExpressionId,
        purpose: Purpose,
    ) -> Value<'c> {
        let references = file.references();
        match references.expression(id) {
            Expression::Unknown => Value::Unknown,
            Expression::Literal => Value::Foreign,
            Expression::Nothing => Value::Nothing,
            Expression::Name { name, within } => {
                self.name(file, references.text(within), references.text(name), purpose)
            }
            Expression::Module { name, within } => {
                self.module(file, references.text(within), references.text(name))
            }
            Expression::Member(of, name) => self.member(file, of, references.text(name), purpose),
            Expression::Call(callee) => self.returned_by(file, callee),
            Expression::Instance(of) => self.instance(file, of),
            Expression::Super(of) => {
                self.receiver(file, of).symbol().map_or(Value::Unknown, Value::Super)
            }
            Expression::Holder(of) => self.holder(file, of),
            Expression::Element(of) => self.element(file, of),
            Expression::Callback(first) => Value::Callback(match self.instance(file, first) {
                Value::Instance { of, holders: 0 } => Some(of),
                _ => None,
            }),
            Expression::HandedBy(callee) => self.handed_by(file, callee).unwrap_or(Value::Unknown),
            Expression::Either(a, b) => self.one_of(file, [a, b]).unwrap_or(Value::Unknown),
        }
    }

    /// What an import of `name` means in a file, inside its inline module `within`.
    pub fn module(&mut self, file: &'c File, within: &str, name: &str) -> Value<'c> {
        let codebase = self.codebase;
        let located = modules::locate(codebase, file, within, name);
        self.guess_if(|| modules::is_a_guess(codebase, file, within, name, &located));
        self.located(located)
    }

    pub(super) fn located(&mut self, located: Located) -> Value<'c> {
        match located {
            Located::Module(module) => Value::Module(module),
            Located::Within(file, name) => {
                self.codebase.file(file).map_or(Value::Unknown, |file| self.nested(file, &name))
            }
            Located::Outside => Value::Foreign,
            Located::Unknown => Value::Unknown,
        }
    }

    /// What a file has under a dotted name.
    fn nested(&mut self, file: &'c File, name: &str) -> Value<'c> {
        let mut parts = name.split('.');
        let outermost = self.in_file(file, "", parts.next().unwrap_or_default(), Purpose::Qualify);
        let inner = |outer, part| self.member_of(file, outer, part, Purpose::Qualify);
        parts.fold(outermost.unwrap_or(Value::Unknown), inner)
    }

    /// Looks through a constant, a property or a type alias to what it holds.
    pub(super) fn contents(&mut self, value: Value<'c>) -> Value<'c> {
        let Value::Symbol(holder) = value else { return value };
        if let Some(known) = self.contents.get(&holder) {
            return *known;
        }
        // Constants that hold each other find this, and so end.
        self.contents.insert(holder, Value::Unknown);
        let held = self.deeper(|it| it.held_by(holder)).unwrap_or(Value::Unknown);
        self.contents.insert(holder, held);
        held
    }

    fn held_by(&mut self, holder: Definition<'c>) -> Value<'c> {
        let is_property = holder.is_property();
        let relation = if is_property { Relation::Returns } else { Relation::Holds };
        let is_constant = || holder.symbol().kind == UnitKind::Constant && !holder.is_type();
        match self.stated(holder, relation) {
            Value::Unknown if !is_property && !is_constant() => Value::Symbol(holder),
            held => held,
        }
    }

    fn stated(&mut self, about: Definition<'c>, relation: Relation) -> Value<'c> {
        let facts = about.file.references().facts(about.name(), relation);
        self.one_of(about.file, facts).unwrap_or(Value::Unknown)
    }

    /// The one thing of the project's that several expressions can be. None if there are none.
    pub(super) fn one_of(
        &mut self,
        file: &'c File,
        alternatives: impl IntoIterator<Item = ExpressionId>,
    ) -> Option<Value<'c>> {
        let mut best = None;
        for id in alternatives {
            let value = match self.value(file, id, Purpose::Read) {
                Value::Nothing => Value::Nothing,
                _ => self.receiver(file, id),
            };
            let so_far = *best.get_or_insert(value);
            self.guess_if(|| value != so_far && ![value, so_far].contains(&Value::Nothing));
            let telling = Telling::of(value);
            if telling > Telling::of(so_far) {
                best = Some(value);
            } else if telling == Telling::of(so_far) && value != so_far {
                return Some(Value::Unknown);
            }
        }
        best
    }

    fn instance(&mut self, file: &'c File, of_type: ExpressionId) -> Value<'c> {
        match self.receiver(file, of_type) {
            Value::Symbol(of) if of.is_type() => Value::instance_of(of),
            known @ (Value::Instance { .. } | Value::Callback(_) | Value::Foreign) => known,
            _ => Value::Unknown,
        }
    }

    fn holder(&mut self, file: &'c File, of_type: ExpressionId) -> Value<'c> {
        match self.instance(file, of_type) {
            Value::Instance { of, holders } => {
                Value::Instance { of, holders: holders.saturating_add(1) }
            }
            _ => Value::Foreign,
        }
    }

    fn element(&mut self, file: &'c File, holder: ExpressionId) -> Value<'c> {
        match self.receiver(file, holder) {
            Value::Instance { of, holders: holders @ 1.. } => {
                Value::Instance { of, holders: holders - 1 }
            }
            // Python writes a generic type as it does an index: `Stack[int]`.
            Value::Symbol(generic) if generic.is_type() => Value::Symbol(generic),
            _ => Value::Unknown,
        }
    }

    fn returned_by(&mut self, file: &'c File, callee: ExpressionId) -> Value<'c> {
        let called = match self.value(file, callee, Purpose::Call) {
            Value::Symbol(function) if function.is_function() && !function.is_property() => {
                return self.stated(function, Relation::Returns);
            }
            other => self.contents(other),
        };
        let name = file.references().last_name(callee).unwrap_or_default();
        match called {
            Value::Symbol(of) if of.is_type() => Value::instance_of(of),
            Value::Foreign | Value::Unbound if file.dialect.looks_like_constructor(name) => {
                Value::Foreign
            }
            Value::Module(_) => {
                let exported = self.member_of(file, called, "default", Purpose::Call);
                exported.as_type().map_or(Value::Unknown, Value::instance_of)
            }
            _ => match file.references().receiver(callee) {
                Some(of_type) if is_made_without_a_function(file, name) => {
                    self.instance(file, of_type)
                }
                _ => Value::Unknown,
            },
        }
    }

    /// Which of its callbacks is meant is not known, so all of them must be handed the same.
    fn handed_by(&mut self, file: &'c File, callee: ExpressionId) -> Option<Value<'c>> {
        let called = self.value(file, callee, Purpose::Call);
        let (Value::Symbol(taker) | Value::Instance { of: taker, holders: 0 }) =
            self.contents(called)
        else {
            return None;
        };
        let parameters = taker.file.references().facts(taker.name(), Relation::Takes);
        let handed =
            parameters.filter_map(|parameter| match self.receiver(taker.file, parameter) {
                Value::Callback(first) => Some(first),
                _ => None,
            });
        let agreed = handed.dedup().exactly_one().ok()??;
        self.guess_if(|| true);
        Some(Value::instance_of(agreed))
    }

    fn member(
        &mut self,
        file: &'c File,
        of: ExpressionId,
        name: &str,
        purpose: Purpose,
    ) -> Value<'c> {
        // The functions of `const api = { load() {} }` are symbols inside the constant.
        if let Value::Symbol(object) = self.value(file, of, Purpose::Qualify)
            && object.symbol().kind == UnitKind::Constant
            && let Some(member) = object.file.member(object.name(), name)
        {
            return Value::Symbol(member);
        }
        let receiver = self.receiver(file, of);
        self.member_of(file, receiver, name, purpose)
    }

    pub(super) fn member_of(
        &mut self,
        from: &'c File,
        receiver: Value<'c>,
        name: &str,
        purpose: Purpose,
    ) -> Value<'c> {
        let found = match receiver {
            Value::Module(module) => self.in_module(from, module, name, purpose),
            Value::Symbol(of) if of.is_type() => {
                if from.dialect.instantiator == Some(name) {
                    Some(receiver)
                } else {
                    self.in_type(of, name, Purpose::Call).value()
                }
            }
            Value::Symbol(module) if module.symbol().kind == UnitKind::Module => {
                self.in_file(module.file, module.name(), name, purpose)
            }
            Value::Instance { of, holders: 0 } => self.in_type(of, name, purpose).value(),
            Value::Super(of) => self.in_bases(of, name, Purpose::Call).value(),
            Value::Foreign | Value::Instance { .. } => Some(Value::Foreign),
            _ => None,
        };
        found.unwrap_or(Value::Unknown)
    }
}

/// `Cart::default()` and `Shape::Circle(…)` give a value of the type, with no function to say so.
fn is_made_without_a_function(file: &File, member: &str) -> bool {
    file.dialect.imports == Imports::Rust
        && (matches!(member, "default" | "from") || member.starts_with(char::is_uppercase))
}
