//! Finds the code that a document points at. Looks only in the reviewed tree, never on the disk.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::faults::{Faults, JsonPath, did_you_mean, quote};
use super::{Subject, Text, elements};
use crate::domain::impact::Place;
use crate::domain::path::RepoPath;
use crate::domain::source::{LineRange, Source};
use crate::domain::text::count;
use crate::domain::unit::{Unit, UnitKind};

/// How many of a file's symbols are named when none is near the one that was asked for.
const SYMBOLS_OFFERED: usize = 12;

/// A file of the reviewed tree, changed or not, or a symbol or line in it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reference {
    /// From the top of the repository, such as `billing/cart.py`.
    pub path: Text,
    /// Dotted in every language, such as `Cart.total`.
    pub symbol: Option<Text>,
    /// In the file as it is now. With a symbol, it must lie inside that symbol.
    #[schemars(range(min = 1))]
    pub line: Option<u32>,
}

/// The code that a reference leads to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Target {
    pub place: Place,
    /// The symbol around the place, or else the whole file.
    pub lines: LineRange,
    /// Empty for a file that is not text.
    pub source: Arc<Source>,
    /// The reference gave the line, and not just a symbol or a file.
    pub names_line: bool,
}

impl Target {
    /// The changed unit at this place; for a type or a file, the first one inside it.
    pub fn unit<'a>(&self, units: &'a [Arc<Unit>]) -> Option<&'a Arc<Unit>> {
        let mut in_file = units
            .iter()
            .filter(|unit| unit.path == self.place.path && unit.kind != UnitKind::Staged);
        let is_here = |unit: &&Arc<Unit>| match &unit.new {
            Some(new) => new.excerpt.contains(self.place.line),
            None => unit.kind == UnitKind::File,
        };
        let is_inside = |unit: &&Arc<Unit>| unit.new.is_some() && self.lines.contains(unit.line());
        in_file
            .clone()
            .find(is_here)
            .or_else(|| in_file.find(is_inside).filter(|_| !self.names_line))
    }

    /// What is at `place`, which the call graph gave.
    pub(crate) fn at(place: &Place, subject: Subject<'_>) -> Self {
        File::open(place.path.clone(), subject).around(place.line)
    }
}

pub(super) fn resolve_all(
    items: &[(JsonPath, &Value)],
    subject: Subject<'_>,
    faults: &mut Faults,
) -> HashMap<Reference, Target> {
    let mut resolver = Resolver { subject, faults, files: HashMap::new() };
    let mut targets = HashMap::new();
    for (at, item) in items {
        let single = [(at.field("ref"), &item["ref"])];
        for (at, json) in single.into_iter().chain(elements(&item["refs"], at.field("refs"))) {
            let target = resolver.resolve(json, &at);
            targets.extend(Reference::deserialize(json).ok().zip(target));
        }
    }
    targets
}

struct Definition {
    name: String,
    lines: LineRange,
    line: u32,
}

struct File {
    path: RepoPath,
    source: Arc<Source>,
    /// Its symbols, then its changed units, since `klaub context` names those too.
    definitions: Vec<Definition>,
}

impl File {
    fn open(path: RepoPath, subject: Subject<'_>) -> Self {
        let source = subject.project.read(&path).unwrap_or_default();
        let outline = subject.project.outline(&path, &source).ok();
        let symbols = outline.iter().flat_map(|outline| &outline.symbols).map(|symbol| {
            Definition { name: symbol.name.clone(), lines: symbol.lines, line: symbol.line }
        });
        let units =
            subject.units.iter().filter(|it| it.path == path && it.kind != UnitKind::Staged);
        let units = units.filter_map(|unit| {
            let ranges = &unit.new.as_ref()?.excerpt.ranges;
            let lines = LineRange::new(ranges.first()?.first, ranges.last()?.last);
            Some(Definition { name: unit.name.clone(), lines, line: unit.line() })
        });
        let definitions = symbols.chain(units).filter(|it| !it.name.is_empty()).collect();
        Self { path, source, definitions }
    }

    fn target(&self, definition: Option<&Definition>, line: Option<u32>) -> Target {
        let whole = LineRange::new(1, self.source.line_count().max(1));
        let place = Place {
            path: self.path.clone(),
            line: line.or(definition.map(|it| it.line)).unwrap_or(1),
            symbol: definition.map(|it| it.name.clone()).unwrap_or_default(),
        };
        let lines = definition.map_or(whole, |it| it.lines);
        Target { place, lines, source: self.source.clone(), names_line: line.is_some() }
    }

    fn around(&self, line: u32) -> Target {
        let around = self.definitions.iter().filter(|it| it.lines.contains(line));
        self.target(around.min_by_key(|it| it.lines.count()), Some(line))
    }
}

struct Resolver<'a> {
    subject: Subject<'a>,
    faults: &'a mut Faults,
    files: HashMap<RepoPath, Arc<File>>,
}

impl<'a> Resolver<'a> {
    /// Goes as far as the reference's shape allows, and even on into the file that was probably
    /// meant, so that one fault does not hide the next.
    fn resolve(&mut self, json: &Value, at: &JsonPath) -> Option<Target> {
        let path = self.find_path(json["path"].as_str()?, &at.field("path"))?;
        let file = self.files.entry(path.clone());
        let file = file.or_insert_with(|| File::open(path, self.subject).into()).clone();
        let line = json["line"].as_u64().and_then(|line| u32::try_from(line).ok());
        let line = line.filter(|line| *line > 0);
        let symbol = json["symbol"].as_str();
        let name = symbol.and_then(|name| self.find_symbol(name, &file, &at.field("symbol")));
        let overloads = || file.definitions.iter().filter(|it| Some(it.name.as_str()) == name);
        let Some(line) = line else { return Some(file.target(overloads().next(), None)) };
        if let Some(definition) = overloads().find(|it| it.lines.contains(line)) {
            return Some(file.target(Some(definition), Some(line)));
        }
        let fix = match overloads().next() {
            Some(it) => format!("{} is at lines {}", quote(&it.name), it.lines),
            None if line <= file.source.line_count() => return Some(file.around(line)),
            None => {
                format!("{} has {}", file.path, count(file.source.line_count() as usize, "line"))
            }
        };
        self.faults.add(&at.field("line"), format!("line {line} is out of range"), Some(fix));
        None
    }

    fn find_path(&mut self, typed: &str, at: &JsonPath) -> Option<RepoPath> {
        let paths = self.subject.project.paths();
        let relative = typed.strip_prefix("./").unwrap_or(typed);
        let spellings = [RepoPath::from(relative), RepoPath::from_escaped(relative)];
        if let Some(path) = spellings.into_iter().find(|path| paths.binary_search(path).is_ok()) {
            return Some(path);
        }
        let problem = if typed.starts_with('/') {
            "is absolute"
        } else if typed.split('/').any(|part| part == "..") {
            "goes through \"..\""
        } else {
            "is not a regular file of the reviewed tree"
        };
        let meant = self.faults.has_room().then(|| self.nearest_path(typed)).flatten();
        let fix = meant.map_or_else(
            || "give a path from the top of the repository, through no symbolic link".to_owned(),
            did_you_mean,
        );
        self.faults.add(at, format!("{} {problem}", quote(typed)), Some(fix));
        meant.map(RepoPath::from)
    }

    fn find_symbol<'f>(&mut self, typed: &str, file: &'f File, at: &JsonPath) -> Option<&'f str> {
        let names = || file.definitions.iter().map(|it| it.name.as_str());
        if let Some(name) = names().find(|name| *name == typed) {
            return Some(name);
        }
        let mut units = self.subject.units.iter();
        let moved = units.find(|it| it.name == typed || it.old_name.as_deref() == Some(typed));
        let meant = match moved {
            Some(unit) if unit.new.is_some() && unit.path == file.path => {
                names().find(|name| *name == unit.name)
            }
            Some(_) => None,
            None => names()
                .find(|name| own_name(name) == own_name(typed))
                .or_else(|| self.faults.nearest(typed, names())),
        };
        let fix = match (meant, moved) {
            (Some(name), _) => did_you_mean(name),
            (_, Some(unit)) if unit.new.is_none() => "it was removed: point at what remains".into(),
            (_, Some(unit)) => format!("{} is in {}", quote(&unit.name), unit.path),
            _ if file.definitions.is_empty() => "it has no symbols: give a line instead".into(),
            _ => format!("it has {}", names().unique().take(SYMBOLS_OFFERED).map(quote).join(", ")),
        };
        self.faults.add(at, format!("{} has no symbol {}", file.path, quote(typed)), Some(fix));
        meant
    }

    /// Tries files of the same name, then the changed ones, then all.
    fn nearest_path(&mut self, typed: &str) -> Option<&'a str> {
        let text = |path: &'a RepoPath| str::from_utf8(path.as_bytes()).ok();
        let all = self.subject.project.paths().iter().filter_map(text);
        let typed = typed.replace('\\', "/");
        let name = typed.rsplit('/').next().unwrap_or_default();
        let namesakes: Vec<_> =
            all.clone().filter(|it| it.rsplit('/').next() == Some(name)).collect();
        let tail = namesakes.iter().filter(|it| typed.ends_with(**it)).max_by_key(|it| it.len());
        let changed = self.subject.units.iter().filter(|unit| unit.new.is_some());
        tail.copied()
            .or_else(|| self.faults.nearest(&typed, namesakes.iter().copied()))
            .or(namesakes.first().copied())
            .or_else(|| {
                self.faults.nearest(&typed, changed.filter_map(|it| text(&it.path)).unique())
            })
            .or_else(|| self.faults.nearest(&typed, all))
    }
}

/// `total`, of `Cart.total`, `Cart::total` or `Cart#total()`.
fn own_name(name: &str) -> &str {
    name.trim_end_matches("()").rsplit(['.', ':', '#']).next().unwrap_or(name)
}
