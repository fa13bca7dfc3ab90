//! Klaub's own queries, run on the flat tree to label its nodes.
//!
//! They are written in tree-sitter's query language, less quantifiers and supertypes. Its engine is
//! not used for them because it analyses each pattern against the whole grammar first, which for
//! this many patterns takes longer than reviewing a small change does.

mod read;
mod run;

use regex::bytes::Regex;

pub use self::run::Mark;
use super::label::Label;
use super::outline::MarkerKind;
use super::tree::Kind;

#[derive(Default)]
pub struct Queries {
    patterns: Vec<Pattern>,
    /// For each kind of node, the patterns that can start at it.
    starting_at: Vec<Vec<usize>>,
    /// The names after `@scope.`, by their bit.
    scopes: Vec<String>,
}

#[derive(Default)]
struct Pattern {
    shape: Shape,
    field: Option<u16>,
    /// No sibling may stand between it and the pattern before, or the start.
    anchored: bool,
    captures: Vec<(String, Capture)>,
    tests: Vec<Test>,
}

#[derive(Default)]
enum Shape {
    /// `_`
    #[default]
    Anything,
    /// `"else"`
    Token(Kind),
    /// `(kind child… !field .)`, or with no kind `(_ …)`
    Node { kind: Option<Kind>, children: Vec<Pattern>, absent: Vec<u16>, anchored_end: bool },
    /// `[…]`
    OneOf(Vec<Pattern>),
}

#[derive(Clone, Copy)]
enum Capture {
    Label(Label),
    Marker(MarkerKind),
    /// A bit that passes to all that is inside the node.
    Scope(u16),
    /// `@_name`, which only a predicate refers to.
    Unused,
}

#[derive(Clone)]
struct Test {
    predicate: Predicate,
    expected: bool,
}

#[derive(Clone)]
enum Predicate {
    AnyOf(Vec<String>),
    Matches(Regex),
    Kind(Vec<Kind>),
    Within(u16),
}

impl Queries {
    /// Adds the patterns of a file. One that is `inherited` may name nodes that this grammar lacks.
    pub fn add(
        &mut self,
        grammar: &tree_sitter::Language,
        text: &str,
        inherited: bool,
    ) -> Result<(), String> {
        self.starting_at.resize(grammar.node_kind_count(), Vec::new());
        for pattern in read::patterns(grammar, text, inherited, &mut self.scopes)? {
            for kind in pattern.kinds().ok_or("a pattern must say which nodes it starts at")? {
                if let Some(patterns) = self.starting_at.get_mut(usize::from(kind))
                    && patterns.last() != Some(&self.patterns.len())
                {
                    patterns.push(self.patterns.len());
                }
            }
            self.patterns.push(pattern);
        }
        Ok(())
    }
}

impl Pattern {
    /// The kinds of node that it can match, unless that is any.
    fn kinds(&self) -> Option<Vec<Kind>> {
        match &self.shape {
            Shape::Token(kind) | Shape::Node { kind: Some(kind), .. } => Some(vec![*kind]),
            Shape::OneOf(choices) => {
                choices.iter().map(Self::kinds).collect::<Option<Vec<_>>>().map(|it| it.concat())
            }
            _ => self.tests.iter().find_map(|test| match &test.predicate {
                Predicate::Kind(kinds) if test.expected => Some(kinds.clone()),
                _ => None,
            }),
        }
    }

    fn is_token(&self) -> bool {
        match &self.shape {
            Shape::Token(_) | Shape::Anything => true,
            Shape::OneOf(choices) => choices.iter().all(Self::is_token),
            Shape::Node { .. } => false,
        }
    }
}
