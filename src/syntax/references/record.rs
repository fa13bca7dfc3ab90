//! Writes down what outlives the file's functions: mentions, facts and entry points.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::bindings::Bindings;
use super::captured::{ArgumentList, BindingKind, Captured, Origin, Role, Shape, SpecialArgument};
use super::lower::Lowering;
use super::scopes::Scopes;
use super::store::Store;
use super::{Arguments, Entry, Expression, Mention, References, Relation, Usage, dotted};
use crate::domain::source::LineRange;
use crate::syntax::tree::NodeId;

pub fn record(captured: &Captured, scopes: &Scopes, bindings: &Bindings) -> References {
    let lowering = Lowering::new(captured, scopes, bindings);
    let faults = captured.tree.nodes.iter().positions(|node| node.broken).collect();
    let mut recorder = Recorder { captured, scopes, bindings, lowering, faults };
    recorder.mentions();
    recorder.shared_bindings();
    recorder.roles();
    recorder.inner_functions();
    recorder.entries();
    let (opaque, is_dynamic) = (merged(&captured.opaque), captured.is_dynamic);
    References { opaque, is_dynamic, ..recorder.lowering.store.finish() }
}

/// Ascending and apart.
fn merged(ranges: &[LineRange]) -> Box<[LineRange]> {
    let join = |a: LineRange, b: LineRange| {
        if b.first <= a.last {
            Ok(LineRange::new(a.first, a.last.max(b.last)))
        } else {
            Err((a, b))
        }
    };
    ranges.iter().copied().sorted().coalesce(join).collect()
}

struct Recorder<'a> {
    captured: &'a Captured<'a>,
    scopes: &'a Scopes<'a>,
    bindings: &'a Bindings<'a>,
    lowering: Lowering<'a>,
    /// The nodes that did not parse, in order.
    faults: Vec<NodeId>,
}

impl Recorder<'_> {
    fn mentions(&mut self) {
        let (captured, tree) = (self.captured, self.captured.tree);
        let callees = || captured.calls.iter().map(|call| captured.unwrapped(call.callee));
        let mut is_called_or_imported = vec![false; tree.nodes.len()];
        for node in callees().chain(captured.with_role(Role::Import)) {
            is_called_or_imported[node] = true;
        }
        // Inner nodes first, so that a long chain is never followed to any depth.
        let inner_first = |node: &NodeId| (tree[*node].end, Reverse(tree[*node].start));
        for node in captured.names_and_members().sorted_by_key(inner_first) {
            self.lowering.lower(node);
            if !is_called_or_imported[node] {
                self.mention(node, if captured.is_path(node) { Usage::Path } else { Usage::Other });
            }
        }
        for (callee, call) in callees().zip(&captured.calls) {
            let arguments = self.arguments(call.arguments);
            self.mention(callee, Usage::Call(arguments));
        }
        for node in captured.with_role(Role::Import) {
            self.mention(node, Usage::Import);
        }
    }

    fn mention(&mut self, node: NodeId, usage: Usage) {
        let target = self.lowering.lower(node);
        let is_variable = self.lowering.is_variable(node) && usage != Usage::Import;
        let store = &mut self.lowering.store;
        let may_lead_to_a_symbol = match store.get(target) {
            Expression::Member(of, _) => match store.get(of) {
                Expression::Literal => false,
                Expression::Unknown => usage != Usage::Other,
                _ => true,
            },
            Expression::Name { .. } | Expression::Module { .. } | Expression::Super(_) => true,
            _ => false,
        };
        if is_variable || !may_lead_to_a_symbol {
            return;
        }
        // A chain of calls may span lines, and each is on the line of its own name.
        let place = match self.captured.shape(node) {
            Some(Shape::Member { key: Some(key), .. }) => key,
            _ => node,
        };
        if let Some((symbol, _)) = self.scopes.symbol_at(place) {
            store.mentions.push(Mention { line: self.captured.line(place), symbol, target, usage });
        }
    }

    fn arguments(&mut self, list: ArgumentList) -> Arguments {
        let (positional, keywords) = match list {
            ArgumentList::Counted(count) => (Some(count), Vec::new()),
            ArgumentList::Node(list) if self.can_be_counted(list) => self.count_arguments(list),
            _ => (None, Vec::new()),
        };
        let keywords = keywords.into_iter().map(|it| self.captured.text(it)).join(" ");
        Arguments { positional, keywords: self.lowering.store.word(&keywords) }
    }

    /// A generator or a template is a whole list of arguments, and so may be a syntax error.
    fn can_be_counted(&self, list: NodeId) -> bool {
        let next_fault = self.faults.get(self.faults.partition_point(|fault| *fault < list));
        let is_whole = next_fault.is_none_or(|fault| *fault >= self.captured.tree.after(list));
        is_whole && !self.captured.special_arguments.contains_key(&list)
    }

    /// How many are positional, and the names of the others.
    fn count_arguments(&self, list: NodeId) -> (Option<u8>, Vec<NodeId>) {
        let tree = self.captured.tree;
        let (mut count, mut keywords) = (Some(0_u8), Vec::new());
        for argument in tree.children(list).filter(|&it| tree[it].named && !tree[it].extra) {
            match self.captured.special_arguments.get(&argument) {
                None => count = count.and_then(|count| count.checked_add(1)),
                Some(SpecialArgument::Spread) => count = None,
                Some(SpecialArgument::Keyword(keyword)) => keywords.push(*keyword),
            }
        }
        (count, keywords)
    }

    fn shared_bindings(&mut self) {
        for (subject, binding) in &self.bindings.shared {
            let outline_says_it_all = binding.kind == BindingKind::Item
                && matches!(binding.origin, Origin::Unknown)
                && self.scopes.symbol_named_by(binding.name).is_some();
            if outline_says_it_all {
                continue;
            }
            let is_import = self.bindings.is_import(binding);
            let relation = if is_import { Relation::Names } else { Relation::Holds };
            let value = self.lowering.value_of(binding);
            self.lowering.store.state(subject, relation, value);
        }
    }

    fn roles(&mut self) {
        let scopes = self.scopes;
        let with_return_type: FxHashSet<_> = (self.captured.with_role(Role::ReturnType))
            .filter_map(|node| Some(scopes.function_at(node)?.0))
            .collect();
        for &(role, node) in &self.captured.roles {
            let function = || {
                let (index, function) = scopes.function_at(node)?;
                let is_needed = role == Role::ReturnType || !with_return_type.contains(&index);
                is_needed.then_some(function.name.as_str())
            };
            let (subject, relation) = match role {
                Role::Import => continue,
                Role::Wildcard => (Some(scopes.namespace_at(node)), Relation::Includes),
                Role::Base => (scopes.container_at(node), Relation::Extends),
                Role::Interface => (scopes.container_at(node), Relation::Describes),
                Role::ReturnType | Role::ReturnedValue => (function(), Relation::Returns),
                Role::ParameterType => (scopes.taker_of(node), Relation::Takes),
            };
            let Some(subject) = subject else { continue };
            let object = match role {
                Role::ReturnType => self.lowering.wrap(Expression::Instance, node),
                _ => self.lowering.lower(node),
            };
            self.lowering.store.state(subject, relation, object);
        }
    }

    fn inner_functions(&mut self) {
        for binding in self.captured.bindings.iter().filter(|it| it.names_its_scope) {
            if self.scopes.symbol_named_by(binding.name).is_none()
                && let Some((_, outer)) = self.scopes.symbol_at(binding.name)
            {
                let subject = dotted(&outer.name, self.captured.text(binding.name));
                self.lowering.store.state(&subject, Relation::Inner, Store::UNKNOWN);
            }
        }
    }

    fn entries(&mut self) {
        let store = &mut self.lowering.store;
        for (lines, label) in &self.captured.entries {
            let label = store.word(label);
            store.entries.push(Entry { lines: *lines, label });
        }
    }
}
