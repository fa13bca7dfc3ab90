//! Puts each binding in its scope, and finds the one that a name means.

use std::cmp::Reverse;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::captured::{Binding, BindingKind, Captured, Origin, ScopeKind, Shape};
use super::dotted;
use super::scopes::{Scope, ScopeId, Scopes};
use crate::syntax::outline::Symbol;
use crate::syntax::tree::NodeId;

/// How many bindings of one name in one scope are looked at, on either side of its use.
const REBINDINGS: usize = 48;

pub struct Bindings<'a> {
    captured: &'a Captured<'a>,
    scopes: &'a Scopes<'a>,
    /// What functions and blocks bind under each name: by scope, then as they come into force.
    locals: FxHashMap<&'a [u8], Vec<Local>>,
    /// What the file or one of its containers binds, under its dotted name.
    pub shared: Vec<(CompactString, Binding)>,
}

struct Local {
    scope: ScopeId,
    binding: Binding,
}

impl<'a> Bindings<'a> {
    pub fn new(captured: &'a Captured<'a>, scopes: &'a Scopes<'a>) -> Self {
        let mut all = Self { captured, scopes, locals: FxHashMap::default(), shared: Vec::new() };
        for binding in merged(captured) {
            all.place(binding);
        }
        for locals in all.locals.values_mut() {
            locals.sort_by_key(|local| local.scope);
        }
        all
    }

    /// The binding in a function or block that a name means.
    pub fn local(&self, name: NodeId) -> Option<&Binding> {
        let namesakes = self.locals.get(self.captured.tree.text(name))?;
        let mut in_closure = false;
        self.scopes.around(name).find_map(|scope| {
            let from_scope = &namesakes[namesakes.partition_point(|it| it.scope < scope.id)..];
            let locals = &from_scope[..from_scope.partition_point(|it| it.scope == scope.id)];
            let lookup = Lookup { captured: self.captured, name, scope, in_closure };
            in_closure |= scope.is_function();
            lookup.among(locals)
        })
    }

    /// The function of the outline that a local binding names. There are such because a suite of
    /// tests is a function, and yet what it declares is in the outline.
    pub fn symbol_of(&self, binding: &Binding) -> Option<&'a Symbol> {
        let symbol = self.scopes.symbol_named_by(binding.name)?;
        let home = self.scopes.around(binding.name).nth(usize::from(binding.names_its_scope))?;
        let is_callable = symbol.signature.parameters.is_some();
        (is_callable && home.bytes.start < symbol.bytes.start).then_some(symbol)
    }

    /// `const pay = require("./pay")` is one too, although it is written as a variable.
    pub fn is_import(&self, binding: &Binding) -> bool {
        let (Origin::Value(value) | Origin::Member { of: value, .. }) = binding.origin else {
            return false;
        };
        let root = match self.captured.shape(self.captured.unwrapped(value)) {
            Some(Shape::Member { of, .. }) => self.captured.shape(of),
            shape => shape,
        };
        matches!(binding.kind, BindingKind::Alias | BindingKind::DefaultExport)
            || matches!(root, Some(Shape::Module(_)))
    }

    fn place(&mut self, binding: Binding) {
        let scopes = self.scopes;
        let name = match binding.kind {
            BindingKind::DefaultExport => "default",
            BindingKind::FirstField => "0",
            BindingKind::Alias => scopes.last_name(binding.name),
            // Ruby names a field by a symbol: `attr_reader :total`.
            _ => self.captured.text(binding.name).trim_start_matches(':'),
        };
        let home = (scopes.around(binding.name))
            .filter(|scope| !matches!(scope.kind, ScopeKind::Prefix(_)))
            .nth(usize::from(binding.names_its_scope));
        match (binding.kind, home) {
            (BindingKind::Field, _) => {
                let container = scopes.container_at(binding.name);
                self.shared.extend(container.map(|it| (dotted(it, name), binding)));
            }
            (BindingKind::DefaultExport, _) | (_, None) => self.shared.push((name.into(), binding)),
            (_, Some(Scope { name: Some(container), .. })) if !self.is_type_parameter(&binding) => {
                self.shared.push((dotted(container, name), binding));
            }
            (_, Some(home)) => {
                let local = Local { scope: home.id, binding };
                self.locals.entry(name.as_bytes()).or_default().push(local);
            }
        }
    }

    /// Of the items in a container, only these are not its members.
    fn is_type_parameter(&self, binding: &Binding) -> bool {
        binding.kind == BindingKind::Item
            && !binding.names_its_scope
            && self.scopes.symbol_named_by(binding.name).is_none()
    }
}

/// The search for a name in one of the scopes around it.
struct Lookup<'a> {
    captured: &'a Captured<'a>,
    name: NodeId,
    scope: &'a Scope,
    /// The name is in a function inside the scope, and so may be read after the scope has run.
    in_closure: bool,
}

impl Lookup<'_> {
    fn among<'l>(&self, locals: &'l [Local]) -> Option<&'l Binding> {
        let start = self.captured.start(self.name);
        let in_force = locals.partition_point(|it| it.binding.from <= start);
        let (earlier, later) = locals.split_at(in_force);
        let visible = |local: &'l Local| Some(&local.binding).filter(|it| self.sees(it));
        let mut earlier = earlier.iter().rev().take(REBINDINGS).filter_map(visible);
        let mut later = later.iter().take(REBINDINGS).filter_map(visible);
        (earlier.clone().find(|it| !self.binds_nothing(it)))
            .or_else(|| earlier.next())
            .or_else(|| later.find(|it| self.sees_ahead(it)))
    }

    /// A method does not see the variables in the body of its class.
    fn sees(&self, binding: &Binding) -> bool {
        let is_class = self.scope.container().is_some_and(|it| !it.is_namespace);
        let hides_variables = self.captured.is_path(self.name) || is_class && self.in_closure;
        binding.kind != BindingKind::Variable || !hides_variables
    }

    /// The second `x` of `let x = || x` is in the declaration, and does not see it.
    fn sees_ahead(&self, binding: &Binding) -> bool {
        let is_in_declaration = self.captured.start(binding.name) <= self.captured.start(self.name);
        binding.kind != BindingKind::Variable || self.in_closure && !is_in_declaration
    }

    /// `cart = None` says less of `cart` than an earlier assignment does.
    fn binds_nothing(&self, binding: &Binding) -> bool {
        match binding.origin {
            Origin::Value(of) | Origin::Member { of, .. } => {
                matches!(self.captured.shape(of), Some(Shape::Nothing))
            }
            _ => false,
        }
    }
}

/// Several patterns may each tell a part of one binding. In the order of coming into force.
fn merged(captured: &Captured) -> Vec<Binding> {
    let how_much_it_tells = |origin| match origin {
        Origin::Unknown => 0,
        Origin::HandedBy(_) => 1,
        Origin::Value(_) | Origin::Member { .. } | Origin::ElementOf(_) => 2,
        Origin::Type(_) => 3,
        Origin::This | Origin::ThisType => 4,
    };
    let mut bindings = captured.bindings.clone();
    bindings.sort_by_key(|it| {
        (captured.start(it.name), it.kind, Reverse(how_much_it_tells(it.origin)))
    });
    bindings.dedup_by(|later, first| {
        let is_same = (later.name, later.kind) == (first.name, first.kind);
        if is_same {
            first.from = first.from.max(later.from);
            first.names_its_scope |= later.names_its_scope;
        }
        is_same
    });
    bindings.sort_by_key(|binding| binding.from);
    bindings
}
