//! Works out which definition an expression leads to.
//!
//! `expressions` takes an expression apart. It hands bare names and the members of modules to
//! `names`, and the members of types to `members`, which asks `lineage` for their bases.

mod expressions;
mod lineage;
mod members;
mod names;
mod value;

use std::rc::Rc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use self::lineage::Home;
use self::members::Search;
pub use self::names::outwards;
pub use self::value::{Purpose, Value};
use super::codebase::{Codebase, FileId};
use super::definition::Definition;
use super::file::File;
use super::site::Site;
use crate::syntax::references::{ExpressionId, Mention};

/// How many expressions, imports and bases one name is followed through. Past it, it is unknown.
const DEPTH: u32 = 64;

/// Remembers its answers. One serves one file's questions, so no answer depends on which thread
/// asked.
pub struct Resolver<'c> {
    pub codebase: &'c Codebase<'c>,
    values: FxHashMap<(FileId, ExpressionId, Purpose), Value<'c>>,
    names: FxHashMap<(FileId, CompactString, Purpose), Option<Value<'c>>>,
    members: FxHashMap<(Definition<'c>, CompactString, Purpose), Search<'c>>,
    contents: FxHashMap<Definition<'c>, Value<'c>>,
    homes: FxHashMap<Definition<'c>, Rc<[Home<'c>]>>,
    depth: u32,
    care: Care,
}

/// Where an answer is one of several, the resolver takes the likeliest. That is a guess.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Care {
    IgnoresGuesses,
    HasNotGuessed,
    HasGuessed,
}

/// All that can be told of one mention.
pub struct Resolution<'c> {
    pub site: Site<'c>,
    pub value: Value<'c>,
    /// What stands before the dot, if there is one.
    pub receiver: Option<Value<'c>>,
}

impl<'c> Resolver<'c> {
    pub fn new(codebase: &'c Codebase<'c>) -> Self {
        Self {
            codebase,
            values: FxHashMap::default(),
            names: FxHashMap::default(),
            members: FxHashMap::default(),
            contents: FxHashMap::default(),
            homes: FxHashMap::default(),
            depth: 0,
            care: Care::IgnoresGuesses,
        }
    }

    /// Gives the same answers, and can tell whether any of them rested on a guess.
    pub fn careful(codebase: &'c Codebase<'c>) -> Self {
        Self { care: Care::HasNotGuessed, ..Self::new(codebase) }
    }

    pub fn has_guessed(&self) -> bool {
        self.care == Care::HasGuessed
    }

    pub fn resolve(&mut self, file: &'c File, mention: &'c Mention) -> Resolution<'c> {
        let site = Site::new(file, mention);
        let mut value = self.mention(file, mention);
        // To call a CommonJS module is to call what it exports.
        if site.is_call() && matches!(value, Value::Module(_)) {
            value = self.member_of(file, value, "default", Purpose::Call);
        }
        let receiver = file.references().receiver(mention.target).map(|of| self.receiver(file, of));
        let through_type = receiver.and_then(Value::as_type).is_some();
        Resolution { site: Site { through_type, ..site }, value, receiver }
    }

    pub fn mention(&mut self, file: &'c File, mention: &Mention) -> Value<'c> {
        self.value(file, mention.target, Purpose::of(mention.usage))
    }

    pub fn value(&mut self, file: &'c File, id: ExpressionId, purpose: Purpose) -> Value<'c> {
        let key = (file.id, id, purpose);
        if let Some(value) = self.values.get(&key) {
            return *value;
        }
        // What leads back to itself finds this, and so ends.
        self.values.insert(key, Value::Unknown);
        let value = self.deeper(|it| it.evaluate(file, id, purpose)).unwrap_or(Value::Unknown);
        self.values.insert(key, value);
        value
    }

    /// What an expression is when it stands before a dot: for a constant, its value.
    pub fn receiver(&mut self, file: &'c File, id: ExpressionId) -> Value<'c> {
        let value = self.value(file, id, Purpose::Qualify);
        match self.contents(value) {
            Value::Unbound if file.dialect.follows_imports() => Value::Foreign,
            Value::Unbound | Value::Nothing | Value::Gone(_) => Value::Unknown,
            value => value,
        }
    }

    fn guess_if(&mut self, is_a_guess: impl FnOnce() -> bool) {
        if self.care == Care::HasNotGuessed && is_a_guess() {
            self.care = Care::HasGuessed;
        }
    }

    /// None past the limit of depth.
    fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.depth += 1;
        let result = (self.depth <= DEPTH).then(|| work(self));
        self.depth -= 1;
        self.guess_if(|| result.is_none());
        result
    }
}
