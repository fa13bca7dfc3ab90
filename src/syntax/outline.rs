//! All that the analysis knows of one version of a file. It depends on the bytes and the language
//! alone, never on the path, so it is cached by content.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Language;
use super::references::References;
use crate::domain::digest::Digest;
use crate::domain::finding::Rule;
use crate::domain::source::LineRange;
use crate::domain::unit::UnitKind;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    pub language: Language,
    /// In source order, a parent before its members. Runs of imports and of other top-level code
    /// are symbols too, so each token and comment of the file is owned by exactly one symbol.
    /// What is declared inside a function belongs to that function.
    pub symbols: Vec<Symbol>,
    /// In source order.
    pub markers: Vec<Marker>,
    /// The regions that did not parse.
    pub errors: Vec<LineRange>,
    /// There are errors, and the code is to blame for them rather than its parser.
    pub is_broken: bool,
    pub references: References,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbol {
    /// Dotted, from the top of the file: `Cart.total`. Overloads share one. Empty for a run.
    pub name: String,
    /// The last part of the name, which may itself hold dots: `total`.
    pub own_name: String,
    /// The type that a method or field belongs to, be it a class, an `impl` or a receiver.
    pub owner: Option<String>,
    pub kind: UnitKind,
    /// The symbol that encloses it in the text.
    pub parent: Option<u32>,
    /// With its attributes, decorators, doc comment and members.
    pub lines: LineRange,
    pub bytes: Range<u32>,
    /// The line of its name.
    pub line: u32,
    /// A test, or inside a suite or a module of tests.
    pub in_tests: bool,
    pub signature: Signature,
    pub fingerprint: Fingerprint,
    /// How many tokens it owns, comments aside.
    pub tokens: u32,
}

/// Digests of what a symbol owns, which leaves out its members. Layout counts in none of them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// Its tokens and their tree, with attributes and directive comments.
    pub code: Digest,
    /// The same with its own name blanked, so a pure rename keeps it.
    pub nameless: Digest,
    /// Its comments and doc strings.
    pub comments: Digest,
    /// The names of the types around it, the traits they implement there, and the conditions
    /// (`cfg`, `#if`, a top-level `if`) under which it exists.
    pub context: Digest,
}

/// What callers can rely on. Text is normalised, so that formatting does not change it.
/// Signatures are kept by the hundred thousand, so nothing in one has room to spare.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    /// None for what cannot be called.
    pub parameters: Option<Box<[Parameter]>>,
    pub type_parameters: Option<Box<str>>,
    /// The return type, or the declared type of a constant or field.
    pub returns: Option<Box<str>>,
    pub public: bool,
    /// `pub(crate)`, `static`, `async`, `abstract`, `get`, `export default`.
    pub modifiers: Box<[String]>,
    /// Decorators, annotations and attributes, as written: `@app.post("/checkout")`.
    pub attributes: Box<[String]>,
    /// The types that it extends or implements.
    pub bases: Box<[String]>,
    /// The errors that it declares or raises.
    pub raises: Box<[String]>,
    /// The public fields and variants of a type that are not symbols of their own.
    pub members: Box<[String]>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub kind: ParameterKind,
    pub type_name: Option<Box<str>>,
    /// A call may leave it out.
    pub optional: bool,
    pub default: Option<Box<str>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ParameterKind {
    Plain,
    /// Rust's `self`. Python's is a plain first parameter.
    Receiver,
    KeywordOnly,
    /// Takes any further positional arguments.
    Rest,
    /// Takes any further keyword arguments.
    KeywordRest,
}

/// A piece of syntax that a rule or the order cares about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marker {
    pub kind: MarkerKind,
    pub lines: LineRange,
    /// The symbol that owns it.
    pub symbol: u32,
    /// Of its tokens (of a guard: its condition), to know it again in another version.
    pub digest: Digest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MarkerKind {
    /// Its presence is the finding: `eval(text)`, `@skip`, `# noqa`, `todo!()`.
    Rule(Rule),
    Assertion,
    /// A condition whose only consequence is to leave: return, raise, continue.
    Guard,
    /// A condition, a loop, a match arm or a handler.
    Branch,
    /// A lock, an atomic, a thread or a task.
    Concurrency,
}
