//! Klaub's own queries, run on the flat tree.
//!
//! They are written in tree-sitter's query language, less `*`, `+` and supertypes. Its engine is
//! not used for them because it analyses each pattern against the whole grammar first, which for
//! this many patterns takes longer than reviewing a small change does.

mod read;
mod run;

use regex::bytes::Regex;

pub use self::run::Match;
use super::tree::Kind;

/// What the captures of one kind of query can say.
pub trait Vocabulary: Copy {
    fn from_capture(name: &str) -> Option<Self>;
}

/// Declares an enum with the capture that stands for each variant.
macro_rules! vocabulary {
    ($name:ident { $($(#[$doc:meta])* $word:ident $capture:literal,)* }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum $name {
            $($(#[$doc])* $word,)*
        }

        impl $crate::syntax::query::Vocabulary for $name {
            fn from_capture(name: &str) -> Option<Self> {
                match name {
                    $($capture => Some(Self::$word),)*
                    _ => None,
                }
            }
        }
    };
}
pub(super) use vocabulary;

pub struct Queries<V> {
    patterns: Vec<Outermost<V>>,
    /// For each kind of node, the patterns that can start at it.
    starting_at: Vec<Vec<usize>>,
    /// The names after `@scope.`, by their bit.
    scopes: Vec<String>,
}

/// A pattern that is not part of another.
struct Outermost<V> {
    pattern: Pattern<V>,
    /// What its `#set! label` says.
    setting: Option<String>,
}

/// Whose folder a file of queries is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Provenance {
    Own,
    /// It may name nodes that this grammar lacks.
    Inherited,
}

struct Pattern<V> {
    shape: Shape<V>,
    field: Option<u16>,
    /// No sibling may stand between it and the pattern before, or the start.
    anchored: bool,
    /// `?`: it is left out where it cannot match.
    optional: bool,
    captures: Vec<(String, Capture<V>)>,
    tests: Vec<Test>,
}

enum Shape<V> {
    /// `_`
    Anything,
    /// `"else"`
    Token(Kind),
    /// `(kind child… !field .)`, or with no kind `(_ …)`
    Node { kind: Option<Kind>, children: Vec<Pattern<V>>, absent: Vec<u16>, anchored_end: bool },
    /// `[…]`
    OneOf(Vec<Pattern<V>>),
}

#[derive(Clone, Copy)]
enum Capture<V> {
    Word(V),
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

impl<V: Vocabulary> Queries<V> {
    pub fn new() -> Self {
        Self { patterns: Vec::new(), starting_at: Vec::new(), scopes: Vec::new() }
    }

    /// Adds the patterns of a file.
    pub fn add(
        &mut self,
        grammar: &tree_sitter::Language,
        text: &str,
        provenance: Provenance,
    ) -> Result<(), String> {
        self.starting_at.resize(grammar.node_kind_count(), Vec::new());
        for outermost in read::patterns(grammar, text, provenance, &mut self.scopes)? {
            for kind in
                outermost.pattern.kinds().ok_or("a pattern must say which nodes it starts at")?
            {
                if let Some(patterns) = self.starting_at.get_mut(usize::from(kind))
                    && patterns.last() != Some(&self.patterns.len())
                {
                    patterns.push(self.patterns.len());
                }
            }
            self.patterns.push(outermost);
        }
        Ok(())
    }
}

impl<V> Pattern<V> {
    fn new(shape: Shape<V>) -> Self {
        let (captures, tests) = (Vec::new(), Vec::new());
        Self { shape, field: None, anchored: false, optional: false, captures, tests }
    }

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
