//! What a query can say about a node. `docs/languages.md` describes each capture.

use super::query::vocabulary;

vocabulary! { Label {
    Function "function",
    Type "type",
    Module "module",
    /// A module that adds nothing to the names of its members.
    Namespace "namespace",
    Constant "constant",
    Key "key",
    Section "section",
    Import "import",
    /// Part of the one declaration inside it: `export`, a template header.
    Wrapper "wrapper",
    /// What is declared in here is a symbol.
    Members "members",
    /// What is declared in here is not.
    Body "body",
    /// Its siblings exist only on this condition.
    Condition "condition",
    /// `#if`, `#else` and `#endif`, where the grammar does not nest what is between them.
    ConditionBegins "condition.begins",
    ConditionTurns "condition.turns",
    ConditionEnds "condition.ends",

    Name "name",
    Owner "owner",
    Test "is.test",
    TestSupport "is.test-support",
    Public "is.public",
    Private "is.private",
    Modifier "modifier",
    Attribute "attribute",
    Base "base",
    Raises "raises",
    Member "member",
    Returns "returns",
    TypeParameters "type-parameters",
    Parameters "parameters",
    Parameter "parameter",
    ParameterName "parameter.name",
    ParameterType "parameter.type",
    ParameterDefault "parameter.default",
    ParameterOptional "parameter.optional",
    ParameterReceiver "parameter.receiver",
    ParameterKeyword "parameter.keyword",
    ParameterRest "parameter.rest",
    ParameterKeywordRest "parameter.keyword-rest",
    /// The parameters after it can only be passed by name.
    KeywordsFollow "parameter.keywords-follow",

    Comment "comment",
    /// A comment that a tool obeys, and so is code.
    Directive "directive",
    /// Every byte of it counts.
    Literal "literal",
    /// A string whose kind of quotes means nothing.
    Quoted "quoted",
    /// Text in which any stretch of white space is as good as another.
    Words "words",
    Caseless "caseless",
    /// A token that can be left out.
    Optional "optional",
    /// A node that only groups: its children count, and it does not.
    Transparent "transparent",
    /// One of several ways to write the same list.
    Sequence "sequence",
    /// Neither optional nor transparent, whatever another pattern says.
    Significant "significant",
    /// It must be indented like the first of its siblings, if it begins a line.
    Aligned "aligned",
    /// A line may end before it.
    Statement "statement",
    /// Whether it begins its line counts.
    FirstOnLine "line.first",
    /// Whether this token ends its line counts.
    LastOnLine "line.last",
    /// Whether there is white space before it counts.
    Spaced "spaced",
    /// The indentation of its line and the blank lines after it count.
    Placed "placed",
    /// The parser accepts it, and the language does not.
    Invalid "invalid",

    /// The part of a marker by which it is known again.
    Subject "subject",
}}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Labels(u64);

impl Labels {
    pub const DECLARATIONS: Self = Self::of(&[
        Label::Function,
        Label::Type,
        Label::Module,
        Label::Namespace,
        Label::Constant,
        Label::Key,
        Label::Section,
    ]);

    /// The nodes that are read as one token, whatever is inside them.
    pub const ATOMS: Self =
        Self::of(&[Label::Comment, Label::Directive, Label::Literal, Label::Quoted, Label::Words]);

    pub const fn of(labels: &[Label]) -> Self {
        match labels {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    pub fn has(self, label: Label) -> bool {
        self.0 & 1 << label as u8 != 0
    }

    pub fn has_any(self, labels: Self) -> bool {
        self.0 & labels.0 != 0
    }

    pub fn add(&mut self, label: Label) {
        self.0 |= 1 << label as u8;
    }

    pub fn keep_if(&mut self, label: Label, is_true: bool) {
        self.0 &= !(u64::from(!is_true) << label as u8);
    }

    pub fn merge(&mut self, labels: Self) {
        self.0 |= labels.0;
    }
}
