//! Valid syntax that a parser does not know, and what to show it instead.

use std::ops::Range;

use bstr::ByteSlice;
use regex::bytes::{Regex, RegexBuilder};
use serde::Deserialize;

use super::draft::Draft;
use super::limited::LimitedParser;
use crate::syntax::Language;

/// A `gaps.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    gap: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    /// Valid code that does not parse without this entry.
    #[cfg_attr(not(test), expect(dead_code, reason = "a test holds each entry against it"))]
    example: String,
    /// A regular expression. Its groups are written over.
    find: String,
    /// What is written, repeated or cut to the length of the group. Spaces if left out.
    write: Option<String>,
}

struct Gap {
    find: Regex,
    write: String,
}

pub struct Gaps(Vec<Gap>);

impl Gaps {
    pub fn of(language: Language) -> Result<Self, String> {
        let mut gaps = Vec::new();
        for (folder, text) in language.files("gaps.toml") {
            gaps.extend(read(text).map_err(|fault| format!("{folder}/gaps.toml: {fault}"))?);
        }
        Ok(Self(gaps))
    }

    /// The draft with a stand-in for each gap that shares a line with an error, if there is one.
    /// Code that parses is left as it is, so a pattern may well match more than it is meant for.
    pub(super) fn bridge(
        &self,
        parser: &mut LimitedParser,
        draft: &Draft,
    ) -> Option<Draft<'static>> {
        if !draft.has_error() {
            return None;
        }
        let troubled = troubled_lines(draft);
        let is_troubled = |bytes: Range<usize>| {
            let next = troubled.get(troubled.partition_point(|line| line.end < bytes.start));
            next.is_some_and(|line| line.start <= bytes.end)
        };
        let mut text = draft.text.to_vec();
        for Gap { find, write } in &self.0 {
            let found = find.captures_iter(&draft.text);
            for groups in found.filter(|it| is_troubled(it.get_match().range())) {
                for group in groups.iter().skip(1).flatten() {
                    let stand_in = write.bytes().cycle();
                    text[group.range()].iter_mut().zip(stand_in).for_each(|(old, new)| *old = new);
                }
            }
        }
        if text == *draft.text {
            return None;
        }
        let tree = parser.parse(&text).ok()?;
        Some(Draft::new(text, tree))
    }
}

fn read(text: &str) -> Result<Vec<Gap>, String> {
    let file: File = toml::from_str(text).map_err(|error| error.message().to_owned())?;
    let gaps = file.gap.into_iter().map(|Entry { find, write, .. }| {
        let find = RegexBuilder::new(&find).unicode(false).build().map_err(|it| it.to_string())?;
        Ok(Gap { find, write: write.unwrap_or_else(|| " ".to_owned()) })
    });
    gaps.collect()
}

/// The lines on which an error starts or ends, or has a token that the parser could not place.
/// An error may also hold whole declarations, and there is nothing wrong with their lines.
fn troubled_lines(draft: &Draft) -> Vec<Range<usize>> {
    let mut places = Vec::new();
    for node in draft.nodes(|node| node.has_error()) {
        if node.is_error() || node.is_missing() {
            places.extend([node.start_byte(), node.end_byte()]);
            let mut cursor = node.walk();
            let tokens = node.children(&mut cursor).filter(|child| child.child_count() == 0);
            places.extend(tokens.map(|token| token.start_byte()));
        }
    }
    places.sort_unstable();
    let mut lines: Vec<Range<usize>> = Vec::new();
    for at in places {
        if lines.last().is_none_or(|line| line.end < at)
            && let Some((before, after)) = draft.text.split_at_checked(at)
        {
            let start = before.rfind_byte(b'\n').map_or(0, |end_of_last| end_of_last + 1);
            lines.push(start..at + after.find_byte(b'\n').unwrap_or(after.len()));
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::source::Source;
    use crate::syntax::grammar::Grammar;
    use crate::syntax::parse::Parsed;

    /// When a newer parser reads an example by itself, this asks for its entry to be deleted.
    #[test]
    fn each_example_parses_with_its_stand_in_and_not_without() {
        for language in Language::all() {
            let grammar = Grammar::of(language).unwrap();
            let own = language.files("gaps.toml").filter(|(folder, _)| *folder == language.name());
            for entry in own.flat_map(|(_, text)| toml::from_str::<File>(text).unwrap().gap) {
                let example = entry.example + "\n";
                let mut parser = LimitedParser::new(&grammar.parser).unwrap();
                let plain = parser.parse(example.as_bytes()).unwrap();
                assert!(plain.root_node().has_error(), "needs no stand-in: {example}");
                let source = Source::new(&*example);
                let mended = Parsed::new(grammar, &source).unwrap().into_tree().unwrap();
                assert!(mended.nodes.iter().all(|node| !node.broken), "still broken: {example}");
            }
        }
    }
}
