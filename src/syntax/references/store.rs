//! Builds [`References`], keeping one copy of each piece of text and each expression.

use compact_str::CompactString;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Entry, Expression, ExpressionId, Fact, Mention, References, Relation, Word};

#[derive(Default)]
pub struct Store {
    text: String,
    ends: Vec<u32>,
    words: FxHashMap<CompactString, Word>,
    expressions: Vec<Expression>,
    ids: FxHashMap<Expression, ExpressionId>,
    facts: Vec<Fact>,
    pub mentions: Vec<Mention>,
    pub entries: Vec<Entry>,
}

impl Store {
    pub const UNKNOWN: ExpressionId = ExpressionId(0);

    pub fn new() -> Self {
        let mut store = Self::default();
        store.add(Expression::Unknown);
        store
    }

    pub fn word(&mut self, text: &str) -> Word {
        if let Some(word) = self.words.get(text) {
            return *word;
        }
        let word = Word(self.ends.len() as u32);
        self.text.push_str(text);
        self.ends.push(self.text.len() as u32);
        self.words.insert(text.into(), word);
        word
    }

    pub fn add(&mut self, expression: Expression) -> ExpressionId {
        *self.ids.entry(expression).or_insert_with(|| {
            self.expressions.push(expression);
            ExpressionId(self.expressions.len() as u32 - 1)
        })
    }

    /// What is made of an unknown is unknown, so that needs no expression of its own.
    pub fn wrap(&mut self, make: fn(ExpressionId) -> Expression, id: ExpressionId) -> ExpressionId {
        if id == Self::UNKNOWN { id } else { self.add(make(id)) }
    }

    pub fn get(&self, ExpressionId(index): ExpressionId) -> Expression {
        self.expressions[index as usize]
    }

    pub fn state(&mut self, subject: &str, relation: Relation, object: ExpressionId) {
        let subject = self.word(subject);
        self.facts.push(Fact { subject, relation, object });
    }

    pub fn finish(mut self) -> References {
        self.mentions.sort_unstable();
        self.mentions.dedup();
        let mut references = References {
            text: self.text.into(),
            ends: self.ends.into(),
            expressions: self.expressions.into(),
            mentions: self.mentions.into(),
            entries: self.entries.into(),
            ..References::default()
        };
        let facts = self.facts.into_iter().unique();
        references.facts = facts.sorted_by_key(|fact| references.text(fact.subject)).collect();
        references
    }
}
