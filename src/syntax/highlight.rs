//! Colours the lines on screen, with the highlight queries that come with the parsers.

use std::cmp::Reverse;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use tree_sitter::{Query, QueryCursor, QueryCursorOptions, StreamingIterator};

use super::grammar::PerLanguage;
use super::language::Language;
use super::parse::LimitedParser;
use crate::domain::path::RepoPath;
use crate::domain::source::{LineRange, Source};

/// Of the lines asked for at once, only this many bytes get colours.
const MAX_COLOURED_BYTES: usize = 256 << 10;
/// The query reports once in a hundred steps. What it has not reached by then stays plain.
const MAX_PROGRESS_REPORTS: usize = 10_000;
const MAX_MATCHES_IN_PROGRESS: u32 = 256;

/// What a stretch of code is, for choosing its colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Highlight {
    Keyword,
    Function,
    Type,
    String,
    Number,
    Constant,
    Comment,
    Attribute,
    Property,
    Operator,
    Tag,
    Heading,
}

/// The captures in common use, by their first parts. Where two take one node, the earlier wins.
/// Those with no highlight are code inside a string.
const CAPTURES: &[(&[&str], Option<Highlight>)] = &[
    (&["comment"], Some(Highlight::Comment)),
    (&["text.title", "markup.heading"], Some(Highlight::Heading)),
    (&["tag"], Some(Highlight::Tag)),
    (&["attribute"], Some(Highlight::Attribute)),
    (&["function", "method"], Some(Highlight::Function)),
    (&["keyword", "conditional", "repeat", "include", "exception"], Some(Highlight::Keyword)),
    (&["variable.builtin", "storageclass", "type.qualifier"], Some(Highlight::Keyword)),
    (&["property", "field", "string.special.key", "variable.member"], Some(Highlight::Property)),
    (&["constant", "boolean", "escape", "string.escape", "label"], Some(Highlight::Constant)),
    (&["type", "constructor"], Some(Highlight::Type)),
    (&["string", "character", "text.literal", "text.uri"], Some(Highlight::String)),
    (&["number", "float"], Some(Highlight::Number)),
    (&["operator", "punctuation.special"], Some(Highlight::Operator)),
    (&["embedded"], None),
];

pub(super) struct Palette {
    query: Query,
    /// For each capture of the query, its row in [`CAPTURES`].
    rows: Vec<Option<usize>>,
}

impl Palette {
    pub(super) fn of(language: Language) -> Result<&'static Self, String> {
        static PALETTES: PerLanguage<Palette> = PerLanguage::new();
        PALETTES.get(language, || {
            let entry = language.entry();
            let query = Query::new(&(entry.parser)(), &entry.highlights.join("\n"))
                .map_err(|error| format!("highlights: {error}"))?;
            let row = |capture: &&str| {
                CAPTURES
                    .iter()
                    .position(|(names, _)| names.iter().any(|it| capture.starts_with(it)))
            };
            Ok(Self { rows: query.capture_names().iter().map(row).collect(), query })
        })
    }
}

/// A parsed file that can colour any of its lines. Can be sent to another thread.
pub struct Highlighter {
    source: Arc<Source>,
    tree: tree_sitter::Tree,
    palette: &'static Palette,
}

impl Highlighter {
    pub fn new(path: &RepoPath, source: Arc<Source>) -> Option<Self> {
        let language = Language::detect(path, &source)?;
        let grammar = (language.entry().parser)();
        let tree = LimitedParser::new(&grammar).ok()?.parse(source.bytes()).ok()?;
        Some(Self { source, tree, palette: Palette::of(language).ok()? })
    }

    /// Byte ranges of the source, ascending and apart.
    pub fn spans(&self, lines: LineRange) -> Vec<(Range<usize>, Highlight)> {
        let last = lines.last.min(self.source.line_count());
        if lines.first > last {
            return Vec::new();
        }
        let start = self.source.span(lines.first).start;
        let end = self.source.span(last).end.min(start + MAX_COLOURED_BYTES);
        let mut captures = self.captures(start..end);
        captures.sort_by_key(|(bytes, row)| Reverse((bytes.len(), *row)));
        captures.dedup();
        let mut colours = vec![None; end - start];
        for (bytes, row) in captures {
            let within = |at: usize| at.clamp(start, end) - start;
            colours[within(bytes.start)..within(bytes.end)].fill(CAPTURES[row].1);
        }
        let mut at = start;
        let spans = colours.chunk_by(|a, b| a == b).filter_map(|stretch| {
            at += stretch.len();
            Some((at - stretch.len()..at, stretch[0]?))
        });
        spans.collect()
    }

    fn captures(&self, bytes: Range<usize>) -> Vec<(Range<usize>, usize)> {
        let mut cursor = QueryCursor::new();
        cursor.set_byte_range(bytes).set_match_limit(MAX_MATCHES_IN_PROGRESS);
        let mut reports = 0..MAX_PROGRESS_REPORTS;
        let mut report =
            |_: &_| reports.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
        let options = QueryCursorOptions::new().progress_callback(&mut report);
        let (query, root) = (&self.palette.query, self.tree.root_node());
        let mut matches = cursor.matches_with_options(query, root, self.source.bytes(), options);
        let mut captures = Vec::new();
        while let Some(found) = matches.next() {
            captures.extend(found.captures().iter().filter_map(|capture| {
                Some((capture.node.byte_range(), self.palette.rows[capture.index as usize]?))
            }));
        }
        captures
    }
}
