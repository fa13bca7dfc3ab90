//! The task that the agent was given, as light Markdown. Its list items are criteria.

use std::collections::HashMap;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::domain::text::{SafeText, sanitize_terminal_text};

/// Deeper lists and quotes are drawn at this depth, so that indentation cannot multiply the text.
const MAX_DEPTH: usize = 6;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Brief {
    pub blocks: Vec<Block>,
}

/// A paragraph, or one line of code or of a table.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Block {
    pub kind: BlockKind,
    /// How many lists and quotes are around it.
    pub depth: usize,
    pub spans: Vec<(SafeText, Emphasis)>,
    /// How many criteria before it have the same words.
    repeats: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum BlockKind {
    #[default]
    Paragraph,
    Heading,
    /// A list item. A tick in the source is ignored: only the reviewer ticks.
    Criterion,
    Code,
    TableRow,
    Rule,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Emphasis {
    pub strong: bool,
    pub italic: bool,
    pub struck: bool,
    pub code: bool,
    pub link: bool,
}

impl Block {
    /// Its words, numbered if they are not the first such.
    pub fn criterion(&self) -> Option<String> {
        (self.kind == BlockKind::Criterion).then(|| match self.repeats {
            0 => self.text(),
            repeats => format!("{} ({})", self.text(), repeats + 1),
        })
    }

    fn text(&self) -> String {
        self.spans.iter().map(|(text, _)| &**text).collect()
    }
}

impl Brief {
    pub fn parse(text: &str) -> Self {
        let options =
            Options::ENABLE_TASKLISTS | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TABLES;
        let mut builder = Builder::default();
        Parser::new_ext(text, options).for_each(|event| builder.take(event));
        builder.end_block();
        Self { blocks: builder.blocks }
    }

    pub fn criteria(&self) -> impl Iterator<Item = String> {
        self.blocks.iter().filter_map(Block::criterion)
    }
}

#[derive(Default)]
struct Builder {
    blocks: Vec<Block>,
    open: Block,
    depth: usize,
    /// The emphasis inside each span that is open.
    emphasis: Vec<Emphasis>,
    criteria: HashMap<String, usize>,
}

impl Builder {
    fn take(&mut self, event: Event<'_>) {
        let now = self.emphasis.last().copied().unwrap_or_default();
        match event {
            Event::Start(tag) => self.start(&tag, now),
            Event::End(tag) => self.end(tag),
            Event::Text(text) | Event::Html(text) if self.open.kind == BlockKind::Code => {
                self.write_code(&text);
            }
            Event::Text(text) | Event::InlineHtml(text) => self.write(&text, now),
            Event::Code(text) => self.write(&text, Emphasis { code: true, ..now }),
            Event::SoftBreak | Event::HardBreak => self.write(" ", now),
            Event::Rule => {
                self.end_block();
                self.blocks.push(Block { kind: BlockKind::Rule, ..Block::default() });
            }
            _ => {}
        }
    }

    fn start(&mut self, tag: &Tag<'_>, now: Emphasis) {
        match tag {
            Tag::Heading { .. } => self.start_block(BlockKind::Heading),
            Tag::Item => self.start_block(BlockKind::Criterion),
            Tag::CodeBlock(_) | Tag::HtmlBlock => self.start_block(BlockKind::Code),
            Tag::TableHead | Tag::TableRow => self.start_block(BlockKind::TableRow),
            Tag::TableCell if !self.open.spans.is_empty() => self.write(" │ ", now),
            Tag::List(_) | Tag::BlockQuote(_) => {
                self.end_block();
                self.depth += 1;
            }
            Tag::Strong => self.emphasis.push(Emphasis { strong: true, ..now }),
            Tag::Emphasis => self.emphasis.push(Emphasis { italic: true, ..now }),
            Tag::Strikethrough => self.emphasis.push(Emphasis { struck: true, ..now }),
            Tag::Link { .. } | Tag::Image { .. } => {
                self.emphasis.push(Emphasis { link: true, ..now });
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong
            | TagEnd::Emphasis
            | TagEnd::Strikethrough
            | TagEnd::Link
            | TagEnd::Image => {
                self.emphasis.pop();
            }
            TagEnd::List(_) | TagEnd::BlockQuote(_) => self.depth = self.depth.saturating_sub(1),
            TagEnd::TableCell => {}
            _ => self.end_block(),
        }
    }

    fn write(&mut self, text: &str, emphasis: Emphasis) {
        self.open.spans.push((sanitize_terminal_text(text), emphasis));
    }

    fn write_code(&mut self, text: &str) {
        for line in text.split_inclusive('\n') {
            let code = line.trim_end_matches(['\r', '\n']).replace('\t', "    ");
            self.write(&code, Emphasis { code: true, ..Emphasis::default() });
            if line.ends_with('\n') {
                self.start_block(BlockKind::Code);
            }
        }
    }

    fn start_block(&mut self, kind: BlockKind) {
        self.end_block();
        self.open.kind = kind;
    }

    fn end_block(&mut self) {
        let mut block = std::mem::take(&mut self.open);
        if let Some(words) = block.criterion() {
            block.repeats = *self.criteria.entry(words).and_modify(|it| *it += 1).or_default();
        }
        if !block.spans.is_empty() {
            self.blocks.push(Block { depth: self.depth.min(MAX_DEPTH), ..block });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn list_items_of_every_kind_are_criteria() {
        let text = "# Task\n\n- [x] Round **each**\n  line\n  * in `cents`\n\n1. Loose\n\n   More\n\n```\n- code\n```\n";
        let brief = Brief::parse(text);
        assert_eq!(Vec::from_iter(brief.criteria()), ["Round each line", "in cents", "Loose"]);
        assert_eq!(Brief::parse(&text.replace('\n', "\r\n")).criteria().count(), 3);
        assert!(brief.blocks[1].spans[1].1.strong && brief.blocks[2].depth == 2);
    }

    #[test]
    fn criteria_with_the_same_words_are_told_apart() {
        let brief = Brief::parse("# API\n- Test it\n# UI\n- Test it\n");
        assert_eq!(Vec::from_iter(brief.criteria()), ["Test it", "Test it (2)"]);
    }

    #[test]
    fn escapes_and_entities_that_spell_controls_are_taken_out() {
        assert_eq!(Brief::parse("a\x07b &#27;&#x202e;c").blocks[0].text(), "ab c");
    }

    #[test]
    fn nesting_and_link_definitions_do_not_multiply_the_text() {
        let text =
            format!("{} x\n\n[a]: {}\n\n{}", ">".repeat(5_000), "u".repeat(900), "[a] ".repeat(50));
        let drawn: usize =
            Brief::parse(&text).blocks.iter().map(|it| it.depth + it.text().len()).sum();
        assert!(drawn < 200, "{drawn}");
    }
}
