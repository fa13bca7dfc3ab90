//! Runs `references.scm` and sorts what it captured.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Part, tokens};
use crate::domain::source::{LineRange, Source};
use crate::syntax::NoOutline;
use crate::syntax::query::{self, Queries};
use crate::syntax::tree::{NodeId, Tree};

/// About one node in this many is a name or another expression.
const NODES_PER_SHAPE: usize = 4;

/// A node, without its tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Spot {
    pub id: NodeId,
    pub start: u32,
    pub end: u32,
}

impl Spot {
    pub fn of(tree: &Tree, id: NodeId) -> Self {
        Self { id, start: tree[id].start, end: tree[id].end }
    }

    pub fn text(self, source: &Source) -> &str {
        let bytes = source.bytes().get(self.start as usize..self.end as usize);
        bytes.and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
    }

    pub fn unquoted(self, source: &Source) -> &str {
        self.text(source).trim_matches(['"', '\'', '`', '<', '>'])
    }

    pub fn line(self, source: &Source) -> u32 {
        source.line_at(self.start as usize)
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Shape {
    Name,
    /// With no key, the default export.
    Member {
        of: Spot,
        key: Option<Spot>,
    },
    Call(Spot),
    Same(Spot),
    Instance(Spot),
    Holder(Spot),
    Element(Spot),
    Alike(Spot),
    Either(Spot, Spot),
    Module(Spot),
    Literal,
    Nothing,
    Unknown,
    This,
    ThisType,
    Super,
}

#[derive(Debug, Clone, Copy)]
pub enum ScopeKind {
    Block,
    Function { has_own_this: bool },
    Container { open: bool, declared: Option<Spot>, of: Option<Spot> },
    Prefix(Spot),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum BindingKind {
    Variable,
    Field,
    /// Visible before the place that declares it.
    Item,
    Alias,
    DefaultExport,
    FirstField,
}

#[derive(Debug, Clone, Copy)]
pub enum Origin {
    Unknown,
    Value { of: Spot, key: Option<Spot> },
    Each(Spot),
    Type(Spot),
    This,
    ThisType,
}

#[derive(Debug, Clone, Copy)]
pub struct Binding {
    pub kind: BindingKind,
    pub name: Spot,
    pub origin: Origin,
    /// Where a variable comes into force.
    pub from: u32,
    /// It names the scope that it stands in, and so belongs to the one around that.
    pub outside: bool,
}

pub enum ArgumentList {
    Uncounted,
    Counted(u8),
    Node(NodeId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Import,
    Wildcard,
    Returns,
    Returned,
    Base,
    Interface,
}

#[derive(Default)]
pub struct Captured {
    /// Each with the index of the pattern that gave it.
    pub shapes: FxHashMap<NodeId, (Spot, Shape, usize)>,
    /// Names that declare or label something, and so mention nothing.
    pub labels: FxHashSet<NodeId>,
    /// Names and members that only a type or a module can be.
    pub paths: FxHashSet<NodeId>,
    pub calls: Vec<(Spot, ArgumentList)>,
    /// What each call calls, even if a later pattern gave it another shape.
    pub callees: FxHashMap<NodeId, Spot>,
    /// Arguments that are not positional: a keyword's name, or none for a spread.
    pub special_arguments: FxHashMap<NodeId, Option<Spot>>,
    pub scopes: Vec<(Range<u32>, ScopeKind)>,
    pub bindings: Vec<Binding>,
    pub roles: Vec<(Role, Spot)>,
    pub entries: Vec<(LineRange, String)>,
}

pub fn collect(query: &Queries<Part>, tree: &Tree, source: &Source) -> Result<Captured, NoOutline> {
    let mut captured = Captured::default();
    captured.shapes.reserve(tree.nodes.len() / NODES_PER_SHAPE);
    query.run(tree, |found| captured.take(&Match { found, tree, source }))?;
    Ok(captured)
}

struct Match<'a> {
    found: query::Match<'a, Part>,
    tree: &'a Tree<'a>,
    source: &'a Source,
}

impl Match<'_> {
    fn captures(&self) -> impl Iterator<Item = (Part, Spot)> {
        self.found.captures.iter().map(|&(part, id)| (part, Spot::of(self.tree, id)))
    }

    fn spot(&self, wanted: Part) -> Option<Spot> {
        self.captures().find(|(part, _)| *part == wanted).map(|(_, spot)| spot)
    }

    fn shape(&self, capture: Part, spot: Spot) -> Option<Shape> {
        let of = || self.spot(Part::Of);
        Some(match capture {
            Part::Name => Shape::Name,
            Part::Member => Shape::Member { of: of()?, key: self.spot(Part::Key) },
            Part::Call => Shape::Call(of()?),
            Part::Same => Shape::Same(of()?),
            Part::Instance => Shape::Instance(of()?),
            Part::Holder => Shape::Holder(of()?),
            Part::Element => Shape::Element(of()?),
            Part::Alike => Shape::Alike(of()?),
            Part::Either => Shape::Either(of()?, self.spot(Part::Or)?),
            Part::Module => Shape::Module(of().unwrap_or(spot)),
            Part::Literal => Shape::Literal,
            Part::Nothing => Shape::Nothing,
            Part::Unknown => Shape::Unknown,
            Part::This => Shape::This,
            Part::ThisType => Shape::ThisType,
            Part::Super => Shape::Super,
            _ => return None,
        })
    }

    fn scope(&self, capture: Part) -> Option<ScopeKind> {
        let container = |open| ScopeKind::Container {
            open,
            declared: self.spot(Part::Declare),
            of: self.spot(Part::Of),
        };
        Some(match capture {
            Part::Scope => ScopeKind::Block,
            Part::Function => ScopeKind::Function { has_own_this: false },
            Part::FunctionThis => ScopeKind::Function { has_own_this: true },
            Part::Container => container(false),
            Part::ContainerOpen => container(true),
            Part::Prefix => ScopeKind::Prefix(self.spot(Part::Of)?),
            _ => return None,
        })
    }

    fn binding(&self, capture: Part, name: Spot) -> Option<Binding> {
        let stated = || {
            let value = |of| Origin::Value { of, key: self.spot(Part::Key) };
            (self.spot(Part::Type).map(Origin::Type))
                .or_else(|| self.spot(Part::Each).map(Origin::Each))
                .or_else(|| self.spot(Part::Value).map(value))
                .unwrap_or(Origin::Unknown)
        };
        let (kind, origin) = match capture {
            Part::Bind => (BindingKind::Variable, stated()),
            Part::BindThis => (BindingKind::Variable, Origin::This),
            Part::BindType => (BindingKind::Variable, Origin::ThisType),
            Part::Field => (BindingKind::Field, stated()),
            Part::FieldFirst => (BindingKind::FirstField, Origin::Type(name)),
            Part::Declare => (BindingKind::Item, stated()),
            Part::Alias => {
                (BindingKind::Alias, self.spot(Part::Import).map_or_else(stated, Origin::of))
            }
            Part::ExportDefault => (BindingKind::DefaultExport, stated()),
            Part::Import if self.spot(Part::Alias).is_none() => {
                (BindingKind::Alias, Origin::of(name))
            }
            _ => return None,
        };
        let value = self.spot(Part::Value).or_else(|| self.spot(Part::Each));
        let from = value.map_or(0, |value| value.end).max(name.end);
        let stands_in = |(capture, spot): (Part, Spot)| {
            self.scope(capture).is_some() && (spot.start..spot.end).contains(&name.start)
        };
        let outside = kind == BindingKind::Item && self.captures().any(stands_in);
        Some(Binding { kind, name, origin, from, outside })
    }

    fn entry_label(&self) -> String {
        const METHODS: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
        let verb = self.spot(Part::Verb).map(|verb| verb.text(self.source).to_uppercase());
        let method = METHODS.into_iter().find(|it| verb.as_ref().is_some_and(|v| v.contains(it)));
        let kind = method.or(self.found.setting).unwrap_or("route");
        match self.spot(Part::Route) {
            Some(route) => format!("{kind} {}", route.unquoted(self.source)),
            None => kind.to_owned(),
        }
    }
}

impl Origin {
    fn of(value: Spot) -> Self {
        Self::Value { of: value, key: None }
    }

    /// How much it tells.
    pub fn weight(self) -> u8 {
        match self {
            Self::Unknown => 0,
            Self::Value { .. } | Self::Each(_) => 1,
            Self::Type(_) => 2,
            Self::This | Self::ThisType => 3,
        }
    }
}

impl Binding {
    /// Whether a node is part of the declaration, as the second `x` is in `let x = || x`.
    pub fn covers(&self, spot: Spot) -> bool {
        (self.name.start..self.from).contains(&spot.start)
    }
}

impl Captured {
    pub fn give_shape(&mut self, spot: Spot, shape: Shape, pattern: usize) {
        let known = self.shapes.entry(spot.id).or_insert((spot, shape, pattern));
        if known.2 < pattern {
            *known = (spot, shape, pattern);
        }
    }

    pub fn mark_as_path(&mut self, spot: Spot) {
        self.give_shape(spot, Shape::Name, 0);
        self.paths.insert(spot.id);
    }

    fn take(&mut self, found: &Match) {
        for (capture, spot) in found.captures().filter(|(part, _)| *part != Part::Of) {
            if let Some(shape) = found.shape(capture, spot) {
                self.give_shape(spot, shape, found.found.pattern);
                if let Shape::Call(callee) = shape {
                    self.callees.insert(spot.id, callee);
                    let list = found.spot(Part::Arguments).map(|list| list.id);
                    self.calls
                        .push((callee, list.map_or(ArgumentList::Uncounted, ArgumentList::Node)));
                }
                continue;
            }
            self.scopes.extend(found.scope(capture).map(|kind| (spot.start..spot.end, kind)));
            if let Some(binding) = found.binding(capture, spot) {
                self.bindings.push(binding);
                let is_its_name =
                    !matches!(binding.kind, BindingKind::DefaultExport | BindingKind::FirstField);
                self.labels.extend(is_its_name.then_some(spot.id));
            }
            match capture {
                Part::Key | Part::Label => _ = self.labels.insert(spot.id),
                Part::Path => self.mark_as_path(spot),
                Part::Keyword => _ = self.special_arguments.insert(spot.id, found.spot(Part::Key)),
                Part::Spread => _ = self.special_arguments.insert(spot.id, None),
                Part::Import | Part::ImportOnly => self.roles.push((Role::Import, spot)),
                Part::ImportAll => {
                    self.roles.extend([(Role::Import, spot), (Role::Wildcard, spot)])
                }
                Part::CallBare => self.calls.push((spot, ArgumentList::Counted(0))),
                Part::Package => self.roles.push((Role::Wildcard, spot)),
                Part::Returns => self.roles.push((Role::Returns, spot)),
                Part::Returned => self.roles.push((Role::Returned, spot)),
                Part::Interface => self.roles.push((Role::Interface, spot)),
                Part::Base => self.roles.push((Role::Base, spot)),
                Part::Entry => {
                    let lines = LineRange::new(
                        spot.line(found.source),
                        found.source.line_at(spot.end as usize),
                    );
                    self.entries.push((lines, found.entry_label()));
                }
                Part::Tokens => tokens::read(found.tree, spot.id, found.source, self),
                _ => {}
            }
        }
    }
}
