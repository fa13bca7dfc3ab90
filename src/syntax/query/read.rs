//! Reads the text of a query into patterns.

use regex::bytes::RegexBuilder;

use super::{Capture, Outermost, Pattern, Predicate, Provenance, Shape, Test, Vocabulary};
use crate::syntax::tree::Kind;

/// Stands for a kind or a field that the grammar lacks, and matches nothing.
const UNKNOWN: u16 = u16::MAX - 3;

type Read<T> = Result<T, String>;

pub(super) fn patterns<V: Vocabulary>(
    grammar: &tree_sitter::Language,
    text: &str,
    provenance: Provenance,
    scopes: &mut Vec<String>,
) -> Read<Vec<Outermost<V>>> {
    let mut reader =
        Reader { grammar, rest: text, provenance, scopes, tests: Vec::new(), setting: None };
    reader.file().map_err(|fault| {
        format!("line {}: {fault}", text[..text.len() - reader.rest.len()].lines().count())
    })
}

struct Reader<'a> {
    grammar: &'a tree_sitter::Language,
    rest: &'a str,
    provenance: Provenance,
    scopes: &'a mut Vec<String>,
    /// The predicates of the pattern being read, each with the capture that it is about.
    tests: Vec<(&'a str, Test)>,
    /// The value of its `#set!`.
    setting: Option<String>,
}

impl<'a> Reader<'a> {
    fn file<V: Vocabulary>(&mut self) -> Read<Vec<Outermost<V>>> {
        let mut patterns = Vec::new();
        while !self.ahead().is_empty() {
            let mut pattern = self.pattern()?;
            for (capture, test) in self.tests.drain(..) {
                if !attach(&mut pattern, capture, &test) {
                    return Err(format!("nothing is captured as @{capture}"));
                }
            }
            patterns.push(Outermost { pattern, setting: self.setting.take() });
        }
        Ok(patterns)
    }

    fn pattern<V: Vocabulary>(&mut self) -> Read<Pattern<V>> {
        let mut pattern = if self.eat("[") {
            let mut choices = Vec::new();
            while !self.eat("]") {
                choices.push(self.pattern()?);
            }
            Pattern::new(Shape::OneOf(choices))
        } else if self.eat("(") {
            if self.ahead().starts_with(['(', '[', '"']) { self.group()? } else { self.node()? }
        } else if self.ahead().starts_with('"') {
            let token = self.string()?;
            Pattern::new(Shape::Token(self.kind(&token, false)?))
        } else {
            match self.word()? {
                "_" => Pattern::new(Shape::Anything),
                name if self.eat(":") => {
                    Pattern { field: Some(self.field(name)?), ..self.pattern()? }
                }
                name => return Err(format!("unexpected {name}")),
            }
        };
        pattern.optional |= self.eat("?");
        while self.eat("@") {
            let name = self.word()?;
            pattern.captures.push((name.to_owned(), self.capture(name)?));
        }
        Ok(pattern)
    }

    /// One pattern in brackets with its predicates.
    fn group<V: Vocabulary>(&mut self) -> Read<Pattern<V>> {
        let pattern = self.pattern()?;
        while self.eat("(#") {
            self.predicate()?;
        }
        if self.eat(")") { Ok(pattern) } else { Err("a group holds one pattern".into()) }
    }

    fn node<V: Vocabulary>(&mut self) -> Read<Pattern<V>> {
        let kind = match self.word()? {
            "_" => None,
            name => Some(self.kind(name, true)?),
        };
        let (mut children, mut absent, mut anchored) = (Vec::new(), Vec::new(), false);
        while !self.eat(")") {
            if self.eat(".") {
                anchored = true;
            } else if self.eat("!") {
                absent.push(self.word().and_then(|name| self.field(name))?);
            } else if self.eat("(#") {
                self.predicate()?;
            } else {
                children
                    .push(Pattern { anchored: std::mem::take(&mut anchored), ..self.pattern()? });
            }
        }
        Ok(Pattern::new(Shape::Node { kind, children, absent, anchored_end: anchored }))
    }

    fn predicate(&mut self) -> Read<()> {
        if self.eat("set! label") {
            self.setting = self.arguments()?.pop();
            return Ok(());
        }
        let name = self.word()?;
        let capture = if self.eat("@") { self.word()? } else { Err("expected a capture")? };
        let arguments = self.arguments()?;
        let predicate = match (name.trim_start_matches("not-"), arguments.as_slice()) {
            ("eq?", [_]) | ("any-of?", _) => Predicate::AnyOf(arguments),
            ("match?", [regex]) => Predicate::Matches(
                RegexBuilder::new(regex).unicode(false).build().map_err(|it| it.to_string())?,
            ),
            ("kind?", kinds) => {
                Predicate::Kind(kinds.iter().map(|it| self.kind(it, true)).collect::<Read<_>>()?)
            }
            ("within?", [scope]) => Predicate::Within(self.scope(scope)?),
            _ => return Err(format!("cannot use #{name} like this")),
        };
        self.tests.push((capture, Test { predicate, expected: !name.starts_with("not-") }));
        Ok(())
    }

    fn arguments(&mut self) -> Read<Vec<String>> {
        let mut arguments = Vec::new();
        while !self.eat(")") {
            let quoted = self.ahead().starts_with('"');
            arguments.push(if quoted { self.string()? } else { self.word()?.to_owned() });
        }
        Ok(arguments)
    }

    fn capture<V: Vocabulary>(&mut self, name: &str) -> Read<Capture<V>> {
        if let Some(scope) = name.strip_prefix("scope.") {
            return self.scope(scope).map(Capture::Scope);
        }
        (V::from_capture(name).map(Capture::Word))
            .or_else(|| name.starts_with('_').then_some(Capture::Unused))
            .ok_or_else(|| format!("@{name} means nothing"))
    }

    fn scope(&mut self, name: &str) -> Read<u16> {
        let index = self.scopes.iter().position(|known| known == name).unwrap_or_else(|| {
            self.scopes.push(name.to_owned());
            self.scopes.len() - 1
        });
        1u16.checked_shl(index as u32).ok_or_else(|| "too many scopes".into())
    }

    fn kind(&self, name: &str, named: bool) -> Read<Kind> {
        let kind = self.grammar.id_for_node_kind(name, named);
        self.known((kind != 0 && self.grammar.node_kind_is_visible(kind)).then_some(kind), name)
    }

    fn field(&self, name: &str) -> Read<u16> {
        self.known(self.grammar.field_id_for_name(name).map(u16::from), name)
    }

    fn known(&self, id: Option<u16>, name: &str) -> Read<u16> {
        let unknown = (self.provenance == Provenance::Inherited).then_some(UNKNOWN);
        id.or(unknown).ok_or_else(|| format!("the grammar has no {name}"))
    }

    /// What is left, from the next thing that is neither space nor comment.
    fn ahead(&mut self) -> &'a str {
        self.rest = self.rest.trim_ascii_start();
        while self.rest.starts_with(';') {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest).trim_ascii_start();
        }
        self.rest
    }

    fn eat(&mut self, text: &str) -> bool {
        self.ahead().strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> Read<&'a str> {
        let text = self.ahead();
        self.rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || "_-.?".contains(c));
        let word = &text[..text.len() - self.rest.len()];
        if word.is_empty() { Err("expected a name".into()) } else { Ok(word) }
    }

    fn string(&mut self) -> Read<String> {
        let mut string = String::new();
        let mut chars = self.rest.chars();
        chars.next();
        loop {
            match chars.next().ok_or("a string is not closed")? {
                '"' => break,
                '\\' => string.extend(chars.next().map(|c| if c == 'n' { '\n' } else { c })),
                c => string.push(c),
            }
        }
        self.rest = chars.as_str();
        Ok(string)
    }
}

/// Gives a test to each part of a pattern that has the capture, and says if there was one.
fn attach<V>(pattern: &mut Pattern<V>, capture: &str, test: &Test) -> bool {
    let mut found = pattern.captures.iter().any(|(name, _)| name == capture);
    if found {
        pattern.tests.push(test.clone());
    }
    if let Shape::Node { children: parts, .. } | Shape::OneOf(parts) = &mut pattern.shape {
        for part in parts.iter_mut() {
            found |= attach(part, capture, test);
        }
    }
    found
}
