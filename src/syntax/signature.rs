//! Reads what a declaration promises off the labels of its header.

use itertools::Itertools;

use super::label::{Label, Labels};
use super::outline::{Parameter, ParameterKind, Signature};
use super::spelling::{spell, spell_name};
use super::symbols::Claims;
use super::tree::{NodeId, Tree};

/// The labelled nodes of a declaration that are outside its body, its parameters and its members.
pub struct Header<'a> {
    tree: &'a Tree<'a>,
    nodes: Vec<NodeId>,
    labels: Labels,
}

impl<'a> Header<'a> {
    pub fn of(tree: &'a Tree, claims: &Claims, claim: usize, declaration: NodeId) -> Self {
        const CLOSED: Labels = Labels::of(&[
            Label::Body,
            Label::Members,
            Label::Parameters,
            Label::Parameter,
            Label::Attribute,
        ]);
        let is_nested =
            |id: NodeId| id != declaration && tree[id].labels.has_any(Labels::DECLARATIONS);
        let enter = |id: NodeId| {
            let holds_declaration = tree.subtree(id).contains(&declaration);
            holds_declaration || !(is_nested(id) || tree[id].labels.has_any(CLOSED))
        };
        let nodes: Vec<_> = tree
            .walk(claims.list[claim].nodes.clone(), enter)
            .filter(|&id| tree[id].labels != Labels::default() && claims.owns(claim, id))
            .filter(|&id| !is_nested(id))
            .collect();
        let mut labels = Labels::default();
        for &id in &nodes {
            labels.merge(tree[id].labels);
        }
        Self { tree, nodes, labels }
    }

    pub fn has(&self, label: Label) -> bool {
        self.labels.has(label)
    }

    pub fn first(&self, label: Label) -> Option<NodeId> {
        self.all(label).next()
    }

    pub fn spelled(&self, label: Label) -> Box<[String]> {
        self.all(label).map(|id| spell(self.tree, id)).collect()
    }

    fn all(&self, label: Label) -> impl Iterator<Item = NodeId> {
        self.nodes.iter().copied().filter(move |&id| self.tree[id].is(label))
    }

    /// `own` is every node that the declaration owns.
    pub fn signature(&self, callable: bool, own: &[NodeId]) -> Signature {
        let tree = self.tree;
        let text = |label| self.first(label).map(|id| spell(tree, id).into());
        let listed = |label| {
            let nodes = own.iter().filter(|&&id| tree[id].is(label));
            nodes.map(|&id| spell_name(tree, id)).unique().collect()
        };
        let parameters = self.first(Label::Parameters).map(|list| parameters(tree, list));
        Signature {
            parameters: parameters.or_else(|| callable.then(Box::default)),
            type_parameters: text(Label::TypeParameters),
            returns: text(Label::Returns),
            public: self.has(Label::Public) && !self.has(Label::Private),
            modifiers: self.spelled(Label::Modifier),
            attributes: self.spelled(Label::Attribute),
            bases: self.spelled(Label::Base),
            raises: if callable { listed(Label::Raises) } else { Box::default() },
            members: if callable { Box::default() } else { listed(Label::Member) },
        }
    }
}

fn parameters(tree: &Tree, list: NodeId) -> Box<[Parameter]> {
    let mut by_keyword = false;
    let mut parameters = Vec::new();
    for id in tree.walk(tree.subtree(list), |id| id == list) {
        if tree[id].is(Label::Parameter) {
            read_parameter(tree, id, by_keyword, &mut parameters);
        } else if let Some(last) =
            parameters.last_mut().filter(|_| tree[id].is(Label::ParameterDefault))
        {
            // Some grammars put the default after its parameter.
            (last.optional, last.default) = (true, Some(spell(tree, id).into()));
        }
        by_keyword |= tree[id].is(Label::KeywordsFollow);
    }
    parameters.into()
}

/// Adds one parameter for each name in the node: Go's `a, b int` is two.
fn read_parameter(tree: &Tree, id: NodeId, by_keyword: bool, parameters: &mut Vec<Parameter>) {
    const PARTS: Labels =
        Labels::of(&[Label::ParameterName, Label::ParameterType, Label::ParameterDefault]);
    let labelled = |label| {
        let parts = tree.walk(tree.subtree(id), |id| !tree[id].labels.has_any(PARTS));
        parts.filter(move |&id| tree[id].is(label))
    };
    let text = |label| labelled(label).next().map(|id| spell(tree, id).into_boxed_str());
    let kind = [
        (Label::ParameterReceiver, ParameterKind::Receiver),
        (Label::ParameterKeywordRest, ParameterKind::KeywordRest),
        (Label::ParameterRest, ParameterKind::Rest),
        (Label::ParameterKeyword, ParameterKind::KeywordOnly),
    ]
    .into_iter()
    .find_map(|(label, kind)| tree[id].is(label).then_some(kind))
    .unwrap_or(if by_keyword { ParameterKind::KeywordOnly } else { ParameterKind::Plain });
    let (type_name, default) = (text(Label::ParameterType), text(Label::ParameterDefault));
    let optional = default.is_some()
        || tree[id].is(Label::ParameterOptional)
        || matches!(kind, ParameterKind::Rest | ParameterKind::KeywordRest);
    let names = labelled(Label::ParameterName).map(|id| spell(tree, id));
    for name in names.pad_using(1, |_| String::new()) {
        let (type_name, default) = (type_name.clone(), default.clone());
        parameters.push(Parameter { name, kind, type_name, optional, default });
    }
}
