//! What a picker offers, and which of it matches what was typed.

use std::cmp::Reverse;
use std::sync::OnceLock;

use itertools::Itertools;
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use crate::tui::paint::Styled;

#[derive(Clone)]
pub struct Choice {
    pub label: Styled,
    /// At the right of the label. Both are matched.
    pub aside: Styled,
    /// Lines below the label.
    pub details: Vec<Styled>,
}

impl Choice {
    pub fn new(label: Styled, aside: Styled) -> Self {
        Self { label, aside, details: Vec::new() }
    }
}

/// Each is made when it is needed, since there may be one for every unit.
pub struct Choices {
    pub length: usize,
    make: Box<dyn Fn(usize) -> Choice + Send + Sync>,
    texts: OnceLock<Vec<Text>>,
}

/// What is matched of a choice.
struct Text {
    whole: String,
    label_end: usize,
}

impl Choices {
    pub fn new(length: usize, make: impl Fn(usize) -> Choice + Send + Sync + 'static) -> Self {
        Self { length, make: Box::new(make), texts: OnceLock::new() }
    }

    pub fn get(&self, index: usize) -> Choice {
        (self.make)(index)
    }

    /// The indexes of those that match, the best first. A match in the label counts twice.
    pub fn matching(&self, query: &str) -> Vec<usize> {
        let text = |Choice { label, aside, .. }| Text {
            whole: format!("{} {}", label.as_str(), aside.as_str()),
            label_end: label.as_str().len(),
        };
        let texts = self.texts.get_or_init(|| (0..self.length).map(&self.make).map(text).collect());
        let pattern =
            Pattern::new(query, CaseMatching::Smart, Normalization::Smart, AtomKind::Fuzzy);
        let mut matcher = Matcher::new(Config::DEFAULT);
        let mut chars = Vec::new();
        let mut score = |text: &str| pattern.score(Utf32Str::new(text, &mut chars), &mut matcher);
        let scored = texts.iter().enumerate().filter_map(|(index, Text { whole, label_end })| {
            let total = score(whole)? + score(&whole[..*label_end]).unwrap_or(0);
            Some((Reverse(total), index))
        });
        scored.sorted_unstable().map(|(_, index)| index).collect()
    }
}

#[cfg(test)]
mod tests {
    use ratatui::style::Style;

    use super::*;

    #[test]
    fn a_match_in_the_name_comes_before_one_in_the_path() {
        let units =
            [["Bson", "render/bson.go"], ["Bson.Render", "render/bson.go"], ["Bind", "a.go"]];
        let choices = Choices::new(units.len(), move |index| {
            let [name, path] = units[index].map(|text| Styled::new(text, Style::new()));
            Choice::new(name, path)
        });
        assert_eq!(choices.matching("rend"), [1, 0]);
    }
}
