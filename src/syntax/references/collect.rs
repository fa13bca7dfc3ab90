//! Runs `references.scm`, and sorts what each match says into a [`Captured`].

use super::captured::{
    ArgumentList, Binding, BindingKind, Call, Captured, Container, Origin, Role, ScopeKind, Shape,
    SpecialArgument,
};
use super::{Part, tokens};
use crate::domain::source::Source;
use crate::syntax::NoOutline;
use crate::syntax::query::{Match, Queries};
use crate::syntax::tree::{NodeId, Tree};

const HTTP_METHODS: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

pub fn collect<'a>(
    query: &Queries<Part>,
    tree: &'a Tree<'a>,
    source: &'a Source,
) -> Result<Captured<'a>, NoOutline> {
    let mut captured = Captured::new(tree, source);
    query.run(tree, |found| {
        let mut reader = MatchReader { found: &found, captured: &mut captured };
        for &(part, node) in found.captures {
            reader.read(part, node);
        }
    })?;
    Ok(captured)
}

struct MatchReader<'m, 'a> {
    found: &'m Match<'m, Part>,
    captured: &'m mut Captured<'a>,
}

impl MatchReader<'_, '_> {
    fn read(&mut self, part: Part, node: NodeId) {
        match part {
            Part::Name => self.shape(node, Shape::Name),
            Part::Path => self.captured.mark_as_path(node),
            Part::Key | Part::Label => self.captured.mark_as_label(node),
            Part::Member => {
                let key = self.node(Part::Key);
                self.shape_around(node, |of| Shape::Member { of, key });
            }
            Part::Same => self.shape_around(node, Shape::Same),
            Part::Instance => self.shape_around(node, Shape::Instance),
            Part::Holder => self.shape_around(node, Shape::Holder),
            Part::Element => self.shape_around(node, Shape::Element),
            Part::Alike => self.shape_around(node, Shape::Alike),
            Part::Callback => self.shape_around(node, Shape::Callback),
            Part::Either => self.either(node),
            Part::Module => self.shape(node, Shape::Module(self.node(Part::Of).unwrap_or(node))),
            Part::Literal => self.shape(node, Shape::Literal),
            Part::Nothing => self.shape(node, Shape::Nothing),
            Part::Unknown => self.shape(node, Shape::Unknown),
            Part::This => self.shape(node, Shape::This),
            Part::ThisType => self.shape(node, Shape::ThisType),
            Part::Super => self.shape(node, Shape::Super),

            Part::Call => self.call(node),
            Part::CallBare => {
                self.captured
                    .calls
                    .push(Call { callee: node, arguments: ArgumentList::Counted(0) });
            }
            Part::Keyword | Part::Spread => self.special_argument(part, node),
            Part::Tokens => tokens::read(node, self.captured),

            Part::Scope
            | Part::Function
            | Part::FunctionThis
            | Part::Container
            | Part::ContainerOpen
            | Part::Prefix => self.scope(part, node),

            Part::Bind => self.bind(BindingKind::Variable, node, self.stated_origin()),
            Part::BindThis => self.bind(BindingKind::Variable, node, Origin::This),
            Part::BindType => self.bind(BindingKind::Variable, node, Origin::ThisType),
            Part::Field => self.bind(BindingKind::Field, node, self.stated_origin()),
            Part::FieldFirst => self.bind(BindingKind::FirstField, node, Origin::Type(node)),
            Part::Declare => self.bind(BindingKind::Item, node, self.stated_origin()),
            Part::ExportDefault => {
                self.bind(BindingKind::DefaultExport, node, self.stated_origin());
            }
            Part::Alias => {
                let imported = self.node(Part::Import).map(Origin::Value);
                self.bind(BindingKind::Alias, node, imported.unwrap_or(self.stated_origin()));
            }

            Part::Import => self.import(node),
            Part::ImportOnly => self.role(Role::Import, node),
            Part::ImportAll => {
                self.role(Role::Import, node);
                self.role(Role::Wildcard, node);
            }
            Part::Package => self.role(Role::Wildcard, node),
            Part::Returns => self.role(Role::ReturnType, node),
            Part::Returned => self.role(Role::ReturnedValue, node),
            Part::Takes => self.role(Role::ParameterType, node),
            Part::Interface => self.role(Role::Interface, node),
            Part::Base => self.role(Role::Base, node),
            Part::Entry => self.entry(node),
            Part::Opaque => self.captured.opaque.push(self.captured.lines(node)),
            Part::Dynamic => self.captured.is_dynamic = true,

            // These only complete another capture of their match.
            Part::Of
            | Part::Or
            | Part::Arguments
            | Part::Type
            | Part::Value
            | Part::Each
            | Part::Callee
            | Part::Verb
            | Part::Route => {}
        }
    }

    fn node(&self, wanted: Part) -> Option<NodeId> {
        self.found.captures.iter().find(|(part, _)| *part == wanted).map(|(_, node)| *node)
    }

    fn shape(&mut self, node: NodeId, shape: Shape) {
        self.captured.give_shape(node, shape, self.found.pattern);
    }

    /// Gives a shape that is made of the node captured as `of`.
    fn shape_around(&mut self, node: NodeId, shape: impl FnOnce(NodeId) -> Shape) {
        if let Some(of) = self.node(Part::Of) {
            self.shape(node, shape(of));
        }
    }

    fn either(&mut self, node: NodeId) {
        if let Some(other) = self.node(Part::Or) {
            self.shape_around(node, |of| Shape::Either(of, other));
        }
    }

    fn call(&mut self, node: NodeId) {
        let Some(callee) = self.node(Part::Of) else { return };
        let list = self.node(Part::Arguments);
        let arguments = list.map_or(ArgumentList::Uncounted, ArgumentList::Node);
        self.captured.add_call(node, Call { callee, arguments }, self.found.pattern);
    }

    fn special_argument(&mut self, part: Part, node: NodeId) {
        let keyword = self.node(Part::Key).filter(|_| part == Part::Keyword);
        let argument = keyword.map_or(SpecialArgument::Spread, SpecialArgument::Keyword);
        self.captured.special_arguments.insert(node, argument);
    }

    fn scope(&mut self, part: Part, node: NodeId) {
        if let Some(kind) = self.scope_kind(part) {
            let node = self.captured.tree[node];
            self.captured.scopes.push((node.start..node.end, kind));
        }
    }

    fn scope_kind(&self, part: Part) -> Option<ScopeKind> {
        Some(match part {
            Part::Scope => ScopeKind::Block,
            Part::Function => ScopeKind::Function { has_own_this: false },
            Part::FunctionThis => ScopeKind::Function { has_own_this: true },
            Part::Container | Part::ContainerOpen => ScopeKind::Container(Container {
                is_namespace: part == Part::ContainerOpen,
                name: self.node(Part::Declare),
                adds_to: self.node(Part::Of),
            }),
            Part::Prefix => ScopeKind::Prefix(self.node(Part::Of)?),
            _ => return None,
        })
    }

    fn stated_origin(&self) -> Origin {
        let value = |of| match self.node(Part::Key) {
            Some(key) => Origin::Member { of, key },
            None => Origin::Value(of),
        };
        (self.node(Part::Type).map(Origin::Type))
            .or_else(|| self.node(Part::Each).map(Origin::ElementOf))
            .or_else(|| self.node(Part::Value).map(value))
            .or_else(|| self.node(Part::Callee).map(Origin::HandedBy))
            .unwrap_or(Origin::Unknown)
    }

    fn bind(&mut self, kind: BindingKind, name: NodeId, origin: Origin) {
        let tree = self.captured.tree;
        let value = self.node(Part::Value).or_else(|| self.node(Part::Each));
        let from = tree[value.unwrap_or(name)].end.max(tree[name].end);
        let is_scope_around_it = |&(part, node): &(Part, NodeId)| {
            self.scope_kind(part).is_some()
                && tree[node].bytes().contains(&tree[name].bytes().start)
        };
        let names_its_scope =
            kind == BindingKind::Item && self.found.captures.iter().any(is_scope_around_it);
        self.captured.bindings.push(Binding { kind, name, origin, from, names_its_scope });
        // These two have no name in the text, so the node is their value.
        if !matches!(kind, BindingKind::DefaultExport | BindingKind::FirstField) {
            self.captured.mark_as_label(name);
        }
    }

    fn import(&mut self, node: NodeId) {
        if self.node(Part::Alias).is_none() {
            self.bind(BindingKind::Alias, node, Origin::Value(node));
        }
        self.role(Role::Import, node);
    }

    fn role(&mut self, role: Role, node: NodeId) {
        self.captured.roles.push((role, node));
    }

    fn entry(&mut self, node: NodeId) {
        let verb = self.node(Part::Verb).map(|verb| self.captured.text(verb).to_uppercase());
        let method = verb.and_then(|verb| HTTP_METHODS.into_iter().find(|it| verb.contains(it)));
        let kind = method.or(self.found.setting).unwrap_or("route");
        let label = match self.node(Part::Route) {
            Some(route) => format!("{kind} {}", self.captured.unquoted(route)),
            None => kind.to_owned(),
        };
        self.captured.entries.push((self.captured.lines(node), label));
    }
}
