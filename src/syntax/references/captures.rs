//! Runs `references.scm` and sorts what it captured. Where two patterns give one node a shape,
//! the later pattern wins.
//!
//! | Captures | Say that the node is |
//! |---|---|
//! | `name`, `path` | a name; one that only a type or a module can have |
//! | `member` + `of`, `key` | the member `key` of `of` |
//! | `call` + `of`, `arguments` | a call. An argument may be a `keyword` (+ `key`) or a `spread` |
//! | `same`, `instance`, `holder`, `element`, `alike`, each + `of` | `of` itself, a value of that type, a container of it, what it contains, another container of the same |
//! | `either` + `of`, `or` | one of two |
//! | `literal`, `nothing`, `unknown`, `this`, `this.type`, `super` | just that |
//! | `module` (+ `of`) | the name of a module, in its own text or in that of `of` |
//! | `call.bare` | a name that calls a method, unless it is a variable |
//! | `package` | the module that the file belongs to, and whose names it sees |
//! | `label` | a name that mentions nothing |
//! | `tokens` | an unparsed list of tokens that may hold calls |
//! | `scope`, `function`, `function.this` | a block, a function, one whose `this` is not that of the type around it |
//! | `container`, `container.open`, + `declare` or `of` | a type or module; open if bare names reach its members |
//! | `prefix` + `of` | a list of names that are all members of `of` |
//! | `bind`, `field`, + `type`, `value`, `each`, `key` | a variable, or a field of `this`, with that type or value, an element of `each`, the member `key` of the value |
//! | `field.first` | the type of the field called `0` |
//! | `bind.this`, `bind.type` | a name for `this`, or for its type |
//! | `declare` (+ `value`) | the name of a function or type, visible in all of its scope |
//! | `import`, `import.all`, `import.only` | imported under its last name or `alias`, with all its members, or under no name |
//! | `alias`, `export.default`, + `value` | another name for the value |
//! | `returns`, `returned`, `base` | a return type, a returned value, a base type |
//! | `interface` | inside a type that others satisfy by having its methods |
//! | `entry` + `verb`, `route` | an entry point, labelled by those or by `(#set! label …)` |

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::{Node, Query, QueryCursor, QueryMatch, StreamingIterator, Tree};

use super::tokens;
use crate::domain::source::LineRange;

/// Matches that may be under way at once. Past it, the oldest are dropped.
const OPEN_MATCHES: u32 = 512;

/// A node, without its tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Spot {
    pub id: usize,
    pub start: u32,
    pub end: u32,
    pub line: u32,
}

impl Spot {
    pub fn text(self, source: &[u8]) -> &str {
        let bytes = source.get(self.start as usize..self.end as usize);
        bytes.and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
    }

    pub fn unquoted(self, source: &[u8]) -> &str {
        self.text(source).trim_matches(['"', '\'', '`', '<', '>'])
    }
}

impl From<Node<'_>> for Spot {
    fn from(node: Node<'_>) -> Self {
        let (start, end) = (node.start_byte() as u32, node.end_byte() as u32);
        Self { id: node.id(), start, end, line: node.start_position().row as u32 + 1 }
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

pub enum ArgumentList<'tree> {
    Uncounted,
    Counted(u8),
    Node(Node<'tree>),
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
pub struct Captured<'tree> {
    /// Each with the index of the pattern that gave it.
    pub shapes: FxHashMap<usize, (Spot, Shape, usize)>,
    /// Names that declare or label something, and so mention nothing.
    pub labels: FxHashSet<usize>,
    /// Names and members that only a type or a module can be.
    pub paths: FxHashSet<usize>,
    pub calls: Vec<(Spot, ArgumentList<'tree>)>,
    /// What each call calls, even if a later pattern gave it another shape.
    pub callees: FxHashMap<usize, Spot>,
    /// Arguments that are not positional: a keyword's name, or none for a spread.
    pub special_arguments: FxHashMap<usize, Option<Spot>>,
    pub scopes: Vec<(Range<u32>, ScopeKind)>,
    pub bindings: Vec<Binding>,
    pub roles: Vec<(Role, Spot)>,
    pub entries: Vec<(LineRange, String)>,
}

pub fn collect<'tree>(query: &Query, trees: &'tree [Tree], source: &[u8]) -> Captured<'tree> {
    let mut captured = Captured::default();
    let mut cursor = QueryCursor::new();
    cursor.set_match_limit(OPEN_MATCHES);
    for (index, tree) in trees.iter().enumerate() {
        let mut reparsed: Vec<_> =
            trees[index + 1..].iter().map(|tree| tree.root_node().byte_range()).collect();
        reparsed.sort_by_key(|range| range.start);
        let mut matches = cursor.matches(query, tree.root_node(), source);
        while let Some(found) = matches.next() {
            captured.take(&Match { query, found, source }, &reparsed);
        }
    }
    captured
}

struct Match<'a, 'tree> {
    query: &'a Query,
    found: &'a QueryMatch<'a, 'tree>,
    source: &'a [u8],
}

impl<'tree> Match<'_, 'tree> {
    fn captures(&self) -> impl Iterator<Item = (&str, Node<'tree>)> {
        let names = self.query.capture_names();
        self.found.captures().iter().map(|capture| (names[capture.index as usize], capture.node))
    }

    fn node(&self, wanted: &str) -> Option<Node<'tree>> {
        self.captures().find(|(name, _)| *name == wanted).map(|(_, node)| node)
    }

    fn spot(&self, wanted: &str) -> Option<Spot> {
        self.node(wanted).map(Spot::from)
    }

    fn shape(&self, capture: &str, spot: Spot) -> Option<Shape> {
        let of = || self.spot("of");
        Some(match capture {
            "name" => Shape::Name,

            "member" => Shape::Member { of: of()?, key: self.spot("key") },
            "call" => Shape::Call(of()?),
            "same" => Shape::Same(of()?),
            "instance" => Shape::Instance(of()?),
            "holder" => Shape::Holder(of()?),
            "element" => Shape::Element(of()?),
            "alike" => Shape::Alike(of()?),
            "either" => Shape::Either(of()?, self.spot("or")?),
            "module" => Shape::Module(of().unwrap_or(spot)),
            "literal" => Shape::Literal,
            "nothing" => Shape::Nothing,
            "unknown" => Shape::Unknown,
            "this" => Shape::This,
            "this.type" => Shape::ThisType,
            "super" => Shape::Super,
            _ => return None,
        })
    }

    fn scope(&self, capture: &str) -> Option<ScopeKind> {
        let container = |open| ScopeKind::Container {
            open,
            declared: self.spot("declare"),
            of: self.spot("of"),
        };
        Some(match capture {
            "scope" => ScopeKind::Block,
            "function" => ScopeKind::Function { has_own_this: false },
            "function.this" => ScopeKind::Function { has_own_this: true },
            "container" => container(false),
            "container.open" => container(true),
            "prefix" => ScopeKind::Prefix(self.spot("of")?),
            _ => return None,
        })
    }

    fn binding(&self, capture: &str, name: Spot) -> Option<Binding> {
        let stated = || {
            let value = |of| Origin::Value { of, key: self.spot("key") };
            (self.spot("type").map(Origin::Type))
                .or_else(|| self.spot("each").map(Origin::Each))
                .or_else(|| self.spot("value").map(value))
                .unwrap_or(Origin::Unknown)
        };
        let (kind, origin) = match capture {
            "bind" => (BindingKind::Variable, stated()),
            "bind.this" => (BindingKind::Variable, Origin::This),
            "bind.type" => (BindingKind::Variable, Origin::ThisType),
            "field" => (BindingKind::Field, stated()),
            "field.first" => (BindingKind::FirstField, Origin::Type(name)),
            "declare" => (BindingKind::Item, stated()),
            "alias" => (BindingKind::Alias, self.spot("import").map_or_else(stated, Origin::of)),
            "export.default" => (BindingKind::DefaultExport, stated()),
            "import" if self.node("alias").is_none() => (BindingKind::Alias, Origin::of(name)),
            _ => return None,
        };
        let value = self.node("value").or_else(|| self.node("each"));
        let from = value.map_or(0, |value| value.end_byte() as u32).max(name.end);
        let stands_in = |(capture, node): (&str, Node<'_>)| {
            self.scope(capture).is_some() && node.byte_range().contains(&(name.start as usize))
        };
        let outside = kind == BindingKind::Item && self.captures().any(stands_in);
        Some(Binding { kind, name, origin, from, outside })
    }

    fn entry_label(&self) -> String {
        const METHODS: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
        let verb = self.spot("verb").map(|verb| verb.text(self.source).to_uppercase());
        let method = METHODS.into_iter().find(|it| verb.as_ref().is_some_and(|v| v.contains(it)));
        let settings = self.query.property_settings(self.found.pattern_index);
        let kind = method.or_else(|| settings.first()?.value.as_deref()).unwrap_or("route");
        match self.spot("route") {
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

impl<'tree> Captured<'tree> {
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

    fn take(&mut self, found: &Match<'_, 'tree>, reparsed: &[Range<usize>]) {
        for (capture, node) in found.captures().filter(|(name, _)| *name != "of") {
            let spot = Spot::from(node);
            if let Some(shape) = found.shape(capture, spot) {
                self.give_shape(spot, shape, found.found.pattern_index);
                if let Shape::Call(callee) = shape {
                    self.callees.insert(spot.id, callee);
                    let list = found.node("arguments");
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
                "key" | "label" => drop(self.labels.insert(spot.id)),
                "path" => self.mark_as_path(spot),
                "keyword" => drop(self.special_arguments.insert(spot.id, found.spot("key"))),
                "spread" => drop(self.special_arguments.insert(spot.id, None)),
                "import" | "import.only" => self.roles.push((Role::Import, spot)),
                "import.all" => self.roles.extend([(Role::Import, spot), (Role::Wildcard, spot)]),
                "call.bare" => self.calls.push((spot, ArgumentList::Counted(0))),
                "package" => self.roles.push((Role::Wildcard, spot)),
                "returns" => self.roles.push((Role::Returns, spot)),
                "returned" => self.roles.push((Role::Returned, spot)),
                "interface" => self.roles.push((Role::Interface, spot)),
                "base" => self.roles.push((Role::Base, spot)),
                "entry" => {
                    let lines = LineRange::new(spot.line, node.end_position().row as u32 + 1);
                    self.entries.push((lines, found.entry_label()));
                }
                "tokens" if !overlaps(reparsed, &node.byte_range()) => {
                    tokens::read(node, found.source, self);
                }
                _ => {}
            }
        }
    }
}

fn overlaps(sorted: &[Range<usize>], range: &Range<usize>) -> bool {
    let before_end = &sorted[..sorted.partition_point(|it| it.start < range.end)];
    before_end.iter().rev().any(|it| it.end > range.start)
}
