//! What a search looks for.

use std::ops::Range;

use regex::bytes::{Regex, RegexBuilder};

use super::lines::stretches;
use crate::domain::diff::Comparison;

/// It ignores case unless it has a capital.
#[derive(Debug, Clone)]
pub struct Needle {
    pub text: String,
    pattern: Regex,
}

impl Needle {
    pub fn new(text: &str) -> Option<Self> {
        if text.is_empty() {
            return None;
        }
        let pattern = RegexBuilder::new(&regex::escape(text))
            .case_insensitive(!text.contains(char::is_uppercase))
            .build()
            .ok()?;
        Some(Self { text: text.to_owned(), pattern })
    }

    pub fn find_all(&self, bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
        self.pattern.find_iter(bytes).map(|found| found.range())
    }

    pub fn is_in(&self, bytes: &[u8]) -> bool {
        self.pattern.is_match(bytes)
    }

    pub fn is_in_either_side(&self, comparison: &Comparison) -> bool {
        stretches(comparison).any(|text| self.is_in(text))
    }
}
