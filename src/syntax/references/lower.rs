//! Turns nodes into expressions, putting in the place of each local name what it was bound to.

use super::bindings::Bindings;
use super::captured::{Binding, Captured, Origin, Shape};
use super::scopes::{Scope, Scopes};
use super::store::Store;
use super::{Expression, ExpressionId};
use crate::syntax::tree::NodeId;

/// How many nodes and bindings one expression is followed through. Past it, it is unknown.
const DEPTH: u32 = 48;

pub struct Lowering<'a> {
    captured: &'a Captured<'a>,
    scopes: &'a Scopes<'a>,
    bindings: &'a Bindings<'a>,
    pub store: Store,
    /// One for each node of the tree.
    outcomes: Vec<Outcome>,
    depth: u32,
}

#[derive(Clone, Copy, Default)]
enum Outcome {
    #[default]
    Untried,
    Lowered(ExpressionId),
    /// A name for a value that only its function knows.
    Variable(ExpressionId),
}

impl<'a> Lowering<'a> {
    pub fn new(captured: &'a Captured, scopes: &'a Scopes, bindings: &'a Bindings) -> Self {
        let outcomes = vec![Outcome::Untried; captured.tree.nodes.len()];
        Self { captured, scopes, bindings, store: Store::new(), outcomes, depth: 0 }
    }

    pub fn lower(&mut self, node: NodeId) -> ExpressionId {
        if let Outcome::Lowered(id) | Outcome::Variable(id) = self.outcomes[node] {
            return id;
        }
        let Some(shape) = self.captured.shape(node).filter(|_| self.depth < DEPTH) else {
            return Store::UNKNOWN;
        };
        // What leads back to itself finds this, and so ends.
        self.outcomes[node] = Outcome::Lowered(Store::UNKNOWN);
        self.depth += 1;
        self.outcomes[node] = self.lower_shape(node, shape);
        self.depth -= 1;
        self.lower(node)
    }

    /// Whether a node, which has been lowered, is the name of a local variable.
    pub fn is_variable(&self, node: NodeId) -> bool {
        matches!(self.outcomes[node], Outcome::Variable(_))
    }

    pub fn value_of(&mut self, binding: &Binding) -> ExpressionId {
        match binding.origin {
            Origin::Unknown => Store::UNKNOWN,
            Origin::Value(value) => self.lower(value),
            Origin::Member { of, key } => self.member(of, Some(key)),
            Origin::ElementOf(of) => self.wrap(Expression::Element, of),
            Origin::HandedBy(callee) => self.wrap(Expression::HandedBy, callee),
            Origin::Type(of) => self.wrap(Expression::Instance, of),
            Origin::This => self.wrap_own_type(Expression::Instance, binding.name),
            Origin::ThisType => self.own_type(binding.name),
        }
    }

    pub fn wrap(&mut self, make: fn(ExpressionId) -> Expression, node: NodeId) -> ExpressionId {
        let inner = self.lower(node);
        self.store.wrap(make, inner)
    }

    fn lower_shape(&mut self, node: NodeId, shape: Shape) -> Outcome {
        Outcome::Lowered(match shape {
            Shape::Name => return self.name(node),
            Shape::Member { of, key } => self.member(of, key),
            Shape::Module(name) => self.module(node, name),
            Shape::Call(callee) => self.wrap(Expression::Call, callee),
            Shape::Same(of) => self.lower(of),
            Shape::Instance(of) => self.wrap(Expression::Instance, of),
            Shape::Holder(of) => {
                let held = self.lower(of);
                self.store.add(Expression::Holder(held))
            }
            Shape::Element(of) => {
                let element = self.wrap(Expression::Element, of);
                self.or_as_called(node, element)
            }
            Shape::Alike(of) => {
                let element = self.wrap(Expression::Element, of);
                let holder = self.store.wrap(Expression::Holder, element);
                self.or_as_called(node, holder)
            }
            Shape::Callback(first) => {
                let first = self.lower(first);
                self.store.add(Expression::Callback(first))
            }
            Shape::Either(one, other) => {
                let either = Expression::Either(self.lower(one), self.lower(other));
                self.store.add(either)
            }
            Shape::Literal => self.store.add(Expression::Literal),
            Shape::Nothing => self.store.add(Expression::Nothing),
            Shape::Unknown => Store::UNKNOWN,
            Shape::This => self.wrap_own_type(Expression::Instance, node),
            Shape::Super => self.wrap_own_type(Expression::Super, node),
            Shape::ThisType => self.own_type(node),
        })
    }

    /// `get` and `unwrap` may be methods of the project's own, and not those of a container.
    fn or_as_called(&mut self, node: NodeId, guess: ExpressionId) -> ExpressionId {
        let Some(callee) = self.captured.callee(node) else { return guess };
        let returned = self.wrap(Expression::Call, callee);
        self.store.add(Expression::Either(returned, guess))
    }

    fn member(&mut self, of: NodeId, key: Option<NodeId>) -> ExpressionId {
        let name = self.store.word(key.map_or("default", |key| self.captured.unquoted(key)));
        let of = self.lower(of);
        self.store.add(Expression::Member(of, name))
    }

    fn module(&mut self, node: NodeId, name: NodeId) -> ExpressionId {
        // The `self` of `use a::{self}`.
        if let Some(prefix) = self.scopes.prefix_at(node) {
            return self.lower(prefix);
        }
        let name = self.store.word(self.captured.unquoted(name));
        let within = self.store.word(self.scopes.namespace_at(node));
        self.store.add(Expression::Module { name, within })
    }

    fn name(&mut self, node: NodeId) -> Outcome {
        if let Some(prefix) = self.scopes.prefix_at(node) {
            return Outcome::Lowered(self.member(prefix, Some(node)));
        }
        let Some(binding) = self.bindings.local(node) else {
            let within = self.scopes.namespace_at(node);
            return Outcome::Lowered(self.name_within(within, self.captured.text(node)));
        };
        match self.bindings.symbol_of(binding) {
            Some(symbol) => Outcome::Lowered(self.dotted_name(&symbol.name)),
            None if self.bindings.is_import(binding) => Outcome::Lowered(self.value_of(binding)),
            None => Outcome::Variable(self.value_of(binding)),
        }
    }

    fn name_within(&mut self, within: &str, name: &str) -> ExpressionId {
        let (name, within) = (self.store.word(name), self.store.word(within));
        self.store.add(Expression::Name { name, within })
    }

    fn dotted_name(&mut self, dotted: &str) -> ExpressionId {
        let (within, name) = dotted.rsplit_once('.').unwrap_or(("", dotted));
        self.name_within(within, name)
    }

    fn wrap_own_type(&mut self, make: fn(ExpressionId) -> Expression, at: NodeId) -> ExpressionId {
        let own_type = self.own_type(at);
        self.store.wrap(make, own_type)
    }

    /// The type of `this` at a node.
    fn own_type(&mut self, at: NodeId) -> ExpressionId {
        let innermost = self.scopes.around(at).find_map(Scope::container);
        match (innermost.and_then(|it| it.adds_to), self.scopes.container_at(at)) {
            (Some(declared_elsewhere), _) => self.lower(declared_elsewhere),
            (None, Some(container)) => self.dotted_name(container),
            (None, None) => Store::UNKNOWN,
        }
    }
}
