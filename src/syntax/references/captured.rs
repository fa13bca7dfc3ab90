//! What a language's `references.scm` said of one file's nodes.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::domain::source::{LineRange, Source};
use crate::syntax::tree::{NodeId, Tree};

/// About one node in this many is a name or another expression.
const NODES_PER_SHAPE: usize = 4;

pub struct Captured<'a> {
    pub tree: &'a Tree<'a>,
    source: &'a Source,
    /// One for each node of the tree.
    notes: Vec<Note>,
    shapes: Vec<Shaped>,
    pub calls: Vec<Call>,
    pub special_arguments: FxHashMap<NodeId, SpecialArgument>,
    pub scopes: Vec<(Range<u32>, ScopeKind)>,
    pub bindings: Vec<Binding>,
    pub roles: Vec<(Role, NodeId)>,
    pub entries: Vec<(LineRange, String)>,
    pub opaque: Vec<LineRange>,
    pub is_dynamic: bool,
}

#[derive(Clone, Copy, Default)]
struct Note {
    /// Its place among the shapes.
    shape: Option<u32>,
    is_label: bool,
    is_path: bool,
}

struct Shaped {
    node: NodeId,
    shape: Shape,
    /// A shape gives way only to one of a higher rank.
    rank: usize,
    /// What it calls, even if it has since been given another shape.
    callee: Option<NodeId>,
}

/// What kind of expression a node is. `part` explains each.
#[derive(Debug, Clone, Copy)]
pub enum Shape {
    Name,
    /// With no key, the default export.
    Member {
        of: NodeId,
        key: Option<NodeId>,
    },
    Call(NodeId),
    Same(NodeId),
    Instance(NodeId),
    Holder(NodeId),
    Element(NodeId),
    Alike(NodeId),
    Callback(NodeId),
    Either(NodeId, NodeId),
    Module(NodeId),
    Literal,
    Nothing,
    Unknown,
    This,
    ThisType,
    Super,
}

#[derive(Clone, Copy)]
pub struct Call {
    pub callee: NodeId,
    pub arguments: ArgumentList,
}

#[derive(Clone, Copy)]
pub enum ArgumentList {
    Uncounted,
    Counted(u8),
    /// The children of this node.
    Node(NodeId),
}

/// An argument that does not take exactly one position.
#[derive(Clone, Copy)]
pub enum SpecialArgument {
    Keyword(NodeId),
    Spread,
}

#[derive(Debug, Clone, Copy)]
pub enum ScopeKind {
    Block,
    Function {
        has_own_this: bool,
    },
    Container(Container),
    /// A list of names that are all members of this node.
    Prefix(NodeId),
}

/// A type or a module.
#[derive(Debug, Clone, Copy)]
pub struct Container {
    /// Bare names reach its members.
    pub is_namespace: bool,
    pub name: Option<NodeId>,
    /// The type, declared elsewhere, that it gives members to.
    pub adds_to: Option<NodeId>,
}

#[derive(Debug, Clone, Copy)]
pub struct Binding {
    pub kind: BindingKind,
    pub name: NodeId,
    pub origin: Origin,
    /// The byte at which a variable comes into force.
    pub from: u32,
    /// It names the scope that it stands in, and so belongs to the one around that.
    pub names_its_scope: bool,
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

/// What a declaration says of the value that it binds.
#[derive(Debug, Clone, Copy)]
pub enum Origin {
    Unknown,
    Value(NodeId),
    Member {
        of: NodeId,
        key: NodeId,
    },
    ElementOf(NodeId),
    /// What this callee hands to a function that it is given.
    HandedBy(NodeId),
    Type(NodeId),
    This,
    ThisType,
}

/// What an expression is to the file, the type or the function around it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Import,
    Wildcard,
    ReturnType,
    ReturnedValue,
    ParameterType,
    Base,
    Interface,
}

impl<'a> Captured<'a> {
    pub fn new(tree: &'a Tree<'a>, source: &'a Source) -> Self {
        Self {
            tree,
            source,
            notes: vec![Note::default(); tree.nodes.len()],
            shapes: Vec::with_capacity(tree.nodes.len() / NODES_PER_SHAPE),
            calls: Vec::new(),
            special_arguments: FxHashMap::default(),
            scopes: Vec::new(),
            bindings: Vec::new(),
            roles: Vec::new(),
            entries: Vec::new(),
            opaque: Vec::new(),
            is_dynamic: false,
        }
    }

    pub fn text(&self, node: NodeId) -> &'a str {
        str::from_utf8(self.tree.text(node)).unwrap_or_default()
    }

    pub fn unquoted(&self, node: NodeId) -> &'a str {
        self.text(node).trim_matches(['"', '\'', '`', '<', '>'])
    }

    pub fn start(&self, node: NodeId) -> u32 {
        self.tree[node].start
    }

    pub fn line(&self, node: NodeId) -> u32 {
        self.source.line_at(self.start(node) as usize)
    }

    pub fn lines(&self, node: NodeId) -> LineRange {
        LineRange::new(self.line(node), self.source.line_at(self.tree[node].end as usize))
    }

    pub fn shape(&self, node: NodeId) -> Option<Shape> {
        self.shaped(node).map(|it| it.shape)
    }

    pub fn callee(&self, node: NodeId) -> Option<NodeId> {
        self.shaped(node)?.callee
    }

    /// Whether only a type or a module can stand where this name does.
    pub fn is_path(&self, node: NodeId) -> bool {
        self.notes[node].is_path
    }

    /// The members, and the names that are neither being declared nor mere labels.
    pub fn names_and_members(&self) -> impl Iterator<Item = NodeId> {
        let refers = |it: &&Shaped| match it.shape {
            Shape::Name => !self.notes[it.node].is_label,
            Shape::Member { .. } => true,
            _ => false,
        };
        self.shapes.iter().filter(refers).map(|it| it.node)
    }

    pub fn with_role(&self, wanted: Role) -> impl Iterator<Item = NodeId> {
        self.roles.iter().filter(move |(role, _)| *role == wanted).map(|(_, node)| *node)
    }

    /// `parse` for `parse::<T>` or `(parse)`.
    pub fn unwrapped(&self, node: NodeId) -> NodeId {
        match self.shape(node) {
            Some(Shape::Same(inner)) => inner,
            _ => node,
        }
    }

    pub fn give_shape(&mut self, node: NodeId, shape: Shape, rank: usize) {
        self.shape_at_least(node, shape, rank);
    }

    pub fn add_call(&mut self, node: NodeId, call: Call, rank: usize) {
        self.shape_at_least(node, Shape::Call(call.callee), rank).callee = Some(call.callee);
        self.calls.push(call);
    }

    pub fn mark_as_label(&mut self, node: NodeId) {
        self.notes[node].is_label = true;
    }

    pub fn mark_as_path(&mut self, node: NodeId) {
        self.give_shape(node, Shape::Name, 0);
        self.notes[node].is_path = true;
    }

    fn shaped(&self, node: NodeId) -> Option<&Shaped> {
        self.shapes.get(self.notes[node].shape? as usize)
    }

    fn shape_at_least(&mut self, node: NodeId, shape: Shape, rank: usize) -> &mut Shaped {
        let index = *self.notes[node].shape.get_or_insert_with(|| {
            self.shapes.push(Shaped { node, shape, rank, callee: None });
            self.shapes.len() as u32 - 1
        });
        let shaped = &mut self.shapes[index as usize];
        if shaped.rank < rank {
            (shaped.shape, shaped.rank) = (shape, rank);
        }
        shaped
    }
}
