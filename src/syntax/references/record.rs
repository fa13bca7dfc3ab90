//! Writes down what outlives the file's functions: mentions, facts and entry points.

use compact_str::CompactString;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::captures::{ArgumentList, Binding, BindingKind, Origin, Role, ScopeKind, Shape, Spot};
use super::lower::Lowering;
use super::scopes::{declared_at, symbol_at};
use super::{Arguments, Entry, Expression, Mention, References, Relation, Usage, dotted};
use crate::domain::unit::UnitKind;
use crate::syntax::tree::{NodeId, Tree};

impl Lowering<'_> {
    pub fn record(mut self, tree: &Tree) -> References {
        self.record_mentions(tree);
        for (subject, binding) in std::mem::take(&mut self.shared) {
            self.record_binding(&subject, &binding);
        }
        self.record_roles();
        self.record_inner_functions();
        for (lines, label) in &self.captured.entries {
            let label = self.store.word(label);
            self.store.entries.push(Entry { lines: *lines, label });
        }
        self.store.finish()
    }

    fn record_mentions(&mut self, tree: &Tree) {
        let captured = self.captured;
        let calls: Vec<_> =
            captured.calls.iter().map(|(callee, list)| (self.unwrapped(*callee), list)).collect();
        let imports = || captured.roles.iter().filter(|(role, _)| *role == Role::Import);
        let accounted: FxHashSet<_> = (calls.iter().map(|(callee, _)| callee.id))
            .chain(imports().map(|(_, spot)| spot.id))
            .collect();
        // Inner nodes first, so that a long chain is never followed to any depth.
        let named = (captured.shapes.values())
            .filter(|(spot, shape, _)| match shape {
                Shape::Name => !captured.labels.contains(&spot.id),
                Shape::Member { .. } => true,
                _ => false,
            })
            .map(|(spot, ..)| *spot)
            .sorted_unstable_by_key(|spot| (spot.end, std::cmp::Reverse(spot.start)));
        for spot in named {
            self.lower(spot);
            if !accounted.contains(&spot.id) {
                let is_path = captured.paths.contains(&spot.id);
                self.mention(spot, if is_path { Usage::Path } else { Usage::Other });
            }
        }
        let faults: Vec<_> = tree.nodes.iter().positions(|node| node.broken).collect();
        for (callee, list) in calls {
            let arguments = self.arguments(tree, list, &faults);
            self.mention(callee, Usage::Call(arguments));
        }
        for (_, spot) in imports() {
            self.mention(*spot, Usage::Import);
        }
    }

    /// `parse` in `parse::<T>` or `(parse)`.
    fn unwrapped(&self, spot: Spot) -> Spot {
        match self.shape(spot) {
            Some(Shape::Same(inner)) => inner,
            _ => spot,
        }
    }

    fn mention(&mut self, spot: Spot, usage: Usage) {
        let place = match self.shape(spot) {
            Some(Shape::Member { key, .. }) => key.unwrap_or(spot),
            Some(Shape::Name) if usage != Usage::Import => {
                let stays_local =
                    |it: Binding| !self.is_import(&it) && self.symbol_bound_by(&it).is_none();
                if self.local(spot).is_some_and(stays_local) {
                    return;
                }
                spot
            }
            _ => spot,
        };
        let target = self.lower(spot);
        let is_worth_keeping = match self.store.get(target) {
            Expression::Member(of, _) => match self.store.get(of) {
                Expression::Literal => false,
                Expression::Unknown => usage != Usage::Other,
                _ => true,
            },
            Expression::Name { .. } | Expression::Module { .. } | Expression::Super(_) => true,
            _ => false,
        };
        if is_worth_keeping && let Some(symbol) = symbol_at(self.symbols, place.start) {
            let mention =
                Mention { line: place.line(self.source), symbol: symbol as u32, target, usage };
            self.store.mentions.push(mention);
        }
    }

    /// `faults` are the nodes that did not parse, in order.
    fn arguments(&mut self, tree: &Tree, list: &ArgumentList, faults: &[NodeId]) -> Arguments {
        let is_whole = |list: NodeId| {
            let next_fault = faults.get(faults.partition_point(|fault| *fault < list));
            next_fault.is_none_or(|fault| *fault >= tree.after(list))
        };
        let special = &self.captured.special_arguments;
        let mut keywords = Vec::new();
        let positional = match list {
            ArgumentList::Counted(count) => Some(*count),
            ArgumentList::Node(list) if !special.contains_key(list) && is_whole(*list) => {
                let mut count = Some(0_u8);
                for argument in tree.children(*list).filter(|&it| tree[it].named && !tree[it].extra)
                {
                    match special.get(&argument) {
                        None => count = count.and_then(|count| count.checked_add(1)),
                        Some(None) => count = None,
                        Some(Some(keyword)) => keywords.push(keyword.text(self.source)),
                    }
                }
                count
            }
            _ => None,
        };
        Arguments { positional, keywords: self.store.word(&keywords.join(" ")) }
    }

    /// `const pay = require("./pay")` is an import that is written as a variable.
    fn is_import(&self, binding: &Binding) -> bool {
        let Origin::Value { of, .. } = binding.origin else { return false };
        let module = match self.shape(self.unwrapped(of)) {
            Some(Shape::Member { of, .. }) => self.shape(of),
            shape => shape,
        };
        matches!(binding.kind, BindingKind::Alias | BindingKind::DefaultExport)
            || matches!(module, Some(Shape::Module(_)))
    }

    fn record_binding(&mut self, subject: &str, binding: &Binding) {
        let says_nothing = matches!(binding.origin, Origin::Unknown);
        let is_symbol = declared_at(self.symbols, binding.name, self.source).is_some();
        if binding.kind == BindingKind::Item && says_nothing && is_symbol {
            return;
        }
        let relation = if self.is_import(binding) { Relation::Names } else { Relation::Holds };
        let value = self.value_of(binding);
        self.store.state(subject, relation, value);
    }

    fn record_inner_functions(&mut self) {
        let unknown = self.store.add(Expression::Unknown);
        for Binding { name, .. } in self.captured.bindings.iter().filter(|it| it.outside) {
            if declared_at(self.symbols, *name, self.source).is_none()
                && let Some(outer) = symbol_at(self.symbols, name.start)
            {
                let subject = dotted(&self.symbols[outer].name, name.text(self.source));
                self.store.state(&subject, Relation::Inner, unknown);
            }
        }
    }

    fn record_roles(&mut self) {
        let roles = &self.captured.roles;
        let declares_its_type: FxHashSet<_> = (roles.iter())
            .filter(|(role, _)| *role == Role::Returns)
            .filter_map(|(_, spot)| self.function_at(spot.start))
            .collect();
        for (role, spot) in roles {
            let function = || self.function_at(spot.start);
            let name = |symbol: usize| self.symbols[symbol].name.as_str();
            let (subject, relation) = match role {
                Role::Import => continue,
                Role::Wildcard => (Some(self.namespace_at(spot.start)), Relation::Includes),
                Role::Base => (self.container_at(spot.start), Relation::Extends),
                Role::Interface => (self.container_at(spot.start), Relation::Describes),
                Role::Returns => (function().map(name), Relation::Returns),
                Role::Returned => {
                    let undeclared = function().filter(|it| !declares_its_type.contains(it));
                    (undeclared.map(name), Relation::Returns)
                }
            };
            let Some(subject) = subject.map(CompactString::new) else { continue };
            let mut object = self.lower(*spot);
            if *role == Role::Returns {
                object = self.store.wrap(Expression::Instance, object);
            }
            self.store.state(&subject, relation, object);
        }
    }

    /// The function of the outline that a byte is directly in, and not in a closure of.
    fn function_at(&self, byte: u32) -> Option<usize> {
        let index = symbol_at(self.symbols, byte)?;
        let symbol = self.symbols.get(index)?;
        let functions = self.scopes.around(byte).filter(|(scope, kind)| {
            matches!(kind, ScopeKind::Function { .. })
                && self.scopes.start(*scope) >= symbol.bytes.start
        });
        let is_function = matches!(symbol.kind, UnitKind::Function | UnitKind::Method);
        (is_function && functions.count() <= 1).then_some(index)
    }
}
