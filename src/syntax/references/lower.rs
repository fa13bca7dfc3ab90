//! Turns captured nodes into expressions, putting in the place of each local name what it was bound to.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::captures::{Binding, BindingKind, Captured, Origin, ScopeKind, Shape, Spot};
use super::scopes::{Scopes, declared_at};
use super::store::Store;
use super::{Expression, ExpressionId, dotted};
use crate::domain::source::Source;
use crate::syntax::outline::Symbol;

/// How many nodes and bindings one expression is followed through. Past it, it is unknown.
const DEPTH: u32 = 48;

pub struct Lowering<'a> {
    pub captured: &'a Captured,
    pub source: &'a Source,
    pub symbols: &'a [Symbol],
    pub scopes: &'a Scopes,
    pub store: Store,
    /// The dotted name of each scope that is a type or module of the outline.
    containers: FxHashMap<usize, CompactString>,
    /// In the order in which they come into force.
    locals: FxHashMap<(usize, &'a str), Vec<Binding>>,
    /// What the file or one of its containers binds, under its dotted name.
    pub shared: Vec<(CompactString, Binding)>,
    lowered: FxHashMap<usize, ExpressionId>,
    depth: u32,
}

impl<'a> Lowering<'a> {
    pub fn new(
        captured: &'a Captured,
        scopes: &'a Scopes,
        source: &'a Source,
        symbols: &'a [Symbol],
    ) -> Self {
        let mut lowering = Self {
            captured,
            source,
            symbols,
            scopes,
            store: Store::default(),
            containers: FxHashMap::default(),
            locals: FxHashMap::default(),
            shared: Vec::new(),
            lowered: FxHashMap::default(),
            depth: 0,
        };
        for (index, kind, start) in scopes.all() {
            let name = lowering.container_name(index, kind, start);
            lowering.containers.extend(name.map(|name| (index, name)));
        }
        for binding in merged(&captured.bindings) {
            lowering.place(binding);
        }
        lowering
    }

    fn container_name(&self, index: usize, kind: ScopeKind, start: u32) -> Option<CompactString> {
        let ScopeKind::Container { declared, of, .. } = kind else { return None };
        if let Some(name) = declared {
            return Some(declared_at(self.symbols, name, self.source)?.name.as_str().into());
        }
        let outer = match self.scopes.around(start).find(|(outer, _)| *outer < index) {
            Some((outer, _)) => self.containers.get(&outer)?,
            None => "",
        };
        Some(dotted(outer, self.last_name(of?)))
    }

    /// The dotted name of the innermost type or module, unless a function declares it.
    pub fn container_at(&self, byte: u32) -> Option<&str> {
        let (index, _) = self.scopes.around(byte).find(|(_, kind)| {
            matches!(kind, ScopeKind::Container { .. } | ScopeKind::Function { has_own_this: true })
        })?;
        self.containers.get(&index).map(CompactString::as_str)
    }

    /// The innermost container whose members a bare name can mean, or else the file.
    pub fn namespace_at(&self, byte: u32) -> &str {
        (self.scopes.around(byte))
            .filter(|(_, kind)| matches!(kind, ScopeKind::Container { open: true, .. }))
            .find_map(|(index, _)| self.containers.get(&index))
            .map_or("", CompactString::as_str)
    }

    fn place(&mut self, binding: Binding) {
        let name = match binding.kind {
            BindingKind::DefaultExport => "default",
            BindingKind::FirstField => "0",
            BindingKind::Alias => self.last_name(binding.name),
            _ => binding.name.text(self.source).trim_start_matches(':'),
        };
        let around = self.scopes.around(binding.name.start);
        let home = around
            .filter(|(_, kind)| !matches!(kind, ScopeKind::Prefix(_)))
            .nth(usize::from(binding.outside))
            .map(|(index, _)| index);
        let is_type_parameter = binding.kind == BindingKind::Item
            && !binding.outside
            && declared_at(self.symbols, binding.name, self.source).is_none();
        let container = match (binding.kind, home) {
            (BindingKind::Field, _) => self.container_at(binding.name.start),
            (BindingKind::DefaultExport, _) | (_, None) => Some(""),
            _ if is_type_parameter => None,
            (_, Some(home)) => self.containers.get(&home).map(CompactString::as_str),
        };
        match (container, home) {
            (Some(container), _) => self.shared.push((dotted(container, name), binding)),
            (None, Some(home)) if binding.kind != BindingKind::Field => {
                self.locals.entry((home, name)).or_default().push(binding);
            }
            _ => {}
        }
    }

    pub fn shape(&self, spot: Spot) -> Option<Shape> {
        self.captured.shapes.get(&spot.id).map(|(_, shape, _)| *shape)
    }

    fn prefix_at(&self, byte: u32) -> Option<Spot> {
        match self.scopes.around(byte).next()? {
            (_, ScopeKind::Prefix(prefix)) => Some(prefix),
            _ => None,
        }
    }

    /// The name that a node ends in, which an import of it binds.
    fn last_name(&self, mut spot: Spot) -> &'a str {
        for _ in 0..DEPTH {
            spot = match self.shape(spot) {
                Some(Shape::Member { key: Some(key), .. }) => return key.text(self.source),
                Some(Shape::Same(of) | Shape::Holder(of)) => of,
                Some(Shape::Module(name)) if name == spot => match self.prefix_at(spot.start) {
                    Some(prefix) => prefix,
                    None => return last_segment(name.unquoted(self.source)),
                },
                _ => break,
            };
        }
        spot.text(self.source)
    }

    /// The binding in a function or block that a name means.
    pub fn local(&self, spot: Spot) -> Option<Binding> {
        let name = spot.text(self.source);
        let items_only = self.captured.paths.contains(&spot.id);
        let mut in_closure = false;
        self.scopes.around(spot.start).find_map(|(scope, kind)| {
            let runs_later = in_closure;
            in_closure |= matches!(kind, ScopeKind::Function { .. });
            let is_closed = matches!(kind, ScopeKind::Container { open: false, .. });
            let bindings = self.locals.get(&(scope, name))?;
            let (earlier, later) =
                bindings.split_at(bindings.partition_point(|it| it.from <= spot.start));
            let is_item = |it: &&Binding| it.kind != BindingKind::Variable;
            let visible = |it: &&Binding| is_item(it) || !(items_only || is_closed && runs_later);
            let informative = |it: &&Binding| !self.binds_nothing(it);
            let mut earlier = earlier.iter().rev().take(DEPTH as usize).filter(visible);
            let mut later = later.iter().take(DEPTH as usize).filter(visible);
            (earlier.clone().find(informative).or_else(|| earlier.next()))
                .or_else(|| later.find(|it| is_item(it) || runs_later && !it.covers(spot)))
                .copied()
        })
    }

    fn binds_nothing(&self, binding: &Binding) -> bool {
        matches!(binding.origin, Origin::Value { of, .. } if matches!(self.shape(of), Some(Shape::Nothing)))
    }

    pub fn lower(&mut self, spot: Spot) -> ExpressionId {
        if let Some(id) = self.lowered.get(&spot.id) {
            return *id;
        }
        let unknown = self.store.add(Expression::Unknown);
        let Some(shape) = self.shape(spot).filter(|_| self.depth < DEPTH) else { return unknown };
        self.lowered.insert(spot.id, unknown);
        self.depth += 1;
        let id = self.lower_shape(spot, shape);
        self.depth -= 1;
        self.lowered.insert(spot.id, id);
        id
    }

    fn lower_shape(&mut self, spot: Spot, shape: Shape) -> ExpressionId {
        let expression = match shape {
            Shape::Name => return self.lower_name(spot),
            Shape::Member { of, key } => return self.member(of, key),
            Shape::Call(of) => return self.wrap(Expression::Call, of),
            Shape::Same(of) => return self.lower(of),
            Shape::Instance(of) => return self.wrap(Expression::Instance, of),
            Shape::Element(of) => {
                let element = self.wrap(Expression::Element, of);
                return self.or_as_called(spot, element);
            }
            Shape::Holder(of) => Expression::Holder(self.lower(of)),
            Shape::Alike(of) => {
                let element = self.wrap(Expression::Element, of);
                let holder = self.store.wrap(Expression::Holder, element);
                return self.or_as_called(spot, holder);
            }
            Shape::Either(a, b) => Expression::Either(self.lower(a), self.lower(b)),
            Shape::Module(name) => match self.prefix_at(spot.start) {
                Some(prefix) => return self.lower(prefix),
                None => return self.module(spot, name),
            },
            Shape::Literal => Expression::Literal,
            Shape::Nothing => Expression::Nothing,
            Shape::Unknown => Expression::Unknown,
            Shape::This => return self.of_own_type(Expression::Instance, spot),
            Shape::Super => return self.of_own_type(Expression::Super, spot),
            Shape::ThisType => return self.own_type(spot),
        };
        self.store.add(expression)
    }

    /// `get` and `unwrap` may be methods of the project's own, and not those of a container.
    fn or_as_called(&mut self, spot: Spot, guess: ExpressionId) -> ExpressionId {
        let Some(callee) = self.captured.callees.get(&spot.id) else { return guess };
        let returned = self.wrap(Expression::Call, *callee);
        self.store.add(Expression::Either(returned, guess))
    }

    fn wrap(&mut self, make: fn(ExpressionId) -> Expression, of: Spot) -> ExpressionId {
        let inner = self.lower(of);
        self.store.wrap(make, inner)
    }

    fn member(&mut self, of: Spot, key: Option<Spot>) -> ExpressionId {
        let name = self.store.word(key.map_or("default", |key| key.unquoted(self.source)));
        let of = self.lower(of);
        self.store.add(Expression::Member(of, name))
    }

    fn module(&mut self, spot: Spot, name: Spot) -> ExpressionId {
        let within = CompactString::new(self.namespace_at(spot.start));
        let (name, within) =
            (self.store.word(name.unquoted(self.source)), self.store.word(&within));
        self.store.add(Expression::Module { name, within })
    }

    fn lower_name(&mut self, spot: Spot) -> ExpressionId {
        if let Some(prefix) = self.prefix_at(spot.start) {
            return self.member(prefix, Some(spot));
        }
        let Some(binding) = self.local(spot) else {
            let within = CompactString::new(self.namespace_at(spot.start));
            return self.name(&within, spot.text(self.source));
        };
        match self.symbol_bound_by(&binding) {
            Some(symbol) => self.named(&symbol.name),
            None => self.value_of(&binding),
        }
    }

    /// A suite of tests is a function, and yet what it declares is in the outline.
    pub fn symbol_bound_by(&self, binding: &Binding) -> Option<&'a Symbol> {
        let symbol = declared_at(self.symbols, binding.name, self.source)?;
        let (home, _) = self.scopes.around(binding.name.start).nth(usize::from(binding.outside))?;
        let is_callable = symbol.signature.parameters.is_some();
        (is_callable && self.scopes.start(home) < symbol.bytes.start).then_some(symbol)
    }

    fn name(&mut self, within: &str, name: &str) -> ExpressionId {
        let (name, within) = (self.store.word(name), self.store.word(within));
        self.store.add(Expression::Name { name, within })
    }

    fn named(&mut self, dotted: &str) -> ExpressionId {
        let (within, name) = dotted.rsplit_once('.').unwrap_or(("", dotted));
        self.name(within, name)
    }

    pub fn value_of(&mut self, binding: &Binding) -> ExpressionId {
        match binding.origin {
            Origin::Unknown => self.store.add(Expression::Unknown),
            Origin::Value { of, key: None } => self.lower(of),
            Origin::Value { of, key } => self.member(of, key),
            Origin::Each(of) => self.wrap(Expression::Element, of),
            Origin::Type(of) => self.wrap(Expression::Instance, of),
            Origin::This => self.of_own_type(Expression::Instance, binding.name),
            Origin::ThisType => self.own_type(binding.name),
        }
    }

    fn of_own_type(&mut self, make: fn(ExpressionId) -> Expression, spot: Spot) -> ExpressionId {
        let own_type = self.own_type(spot);
        self.store.wrap(make, own_type)
    }

    fn own_type(&mut self, spot: Spot) -> ExpressionId {
        let extended = self.scopes.around(spot.start).find_map(|(_, kind)| match kind {
            ScopeKind::Container { of, .. } => Some(of),
            _ => None,
        });
        match (extended.flatten(), self.container_at(spot.start).map(CompactString::new)) {
            (Some(of), _) => self.lower(of),
            (None, Some(container)) => self.named(&container),
            (None, None) => self.store.add(Expression::Unknown),
        }
    }
}

/// Several patterns may each tell a part of one binding.
fn merged(bindings: &[Binding]) -> Vec<Binding> {
    let mut merged = bindings.to_vec();
    merged.sort_by_key(|it| (it.name.start, it.kind, std::cmp::Reverse(it.origin.weight())));
    merged.dedup_by(|later, first| {
        let is_same = (later.name, later.kind) == (first.name, first.kind);
        if is_same {
            first.from = first.from.max(later.from);
            first.outside |= later.outside;
        }
        is_same
    });
    merged.sort_by_key(|binding| binding.from);
    merged
}

/// `yaml` for `gopkg.in/yaml.v3`, `chi` for `github.com/go-chi/chi/v5`, `List` for `java.util.List`.
fn last_segment(module: &str) -> &str {
    let is_version = |it: &str| it.strip_prefix('v').is_some_and(|n| n.parse::<u32>().is_ok());
    module.rsplit(['/', '.', '-']).find(|segment| !is_version(segment)).unwrap_or(module)
}
