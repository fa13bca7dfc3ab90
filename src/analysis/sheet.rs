//! One version of a changed file, and the symbols in it.

use std::ops::Range;
use std::sync::Arc;

use crate::domain::path::RepoPath;
use crate::domain::source::{LineRange, Source};
use crate::domain::unit::UnitKind;
use crate::syntax::outline::{Marker, Outline, Symbol};

/// A symbol on one side of the change: indexes of its file, and into that file's outline.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Spot {
    pub file: u32,
    pub symbol: u32,
}

/// One version of a file. Empty where the file does not exist or has no text.
#[derive(Default)]
pub struct Sheet {
    pub path: RepoPath,
    pub source: Arc<Source>,
    pub outline: Option<Arc<Outline>>,
}

impl Sheet {
    pub fn symbols(&self) -> &[Symbol] {
        self.outline.as_ref().map_or(&[], |outline| &outline.symbols)
    }

    pub fn markers(&self) -> &[Marker] {
        self.outline.as_ref().map_or(&[], |outline| &outline.markers)
    }

    /// The regions that did not parse, unless the parser is to blame.
    pub fn errors(&self) -> &[LineRange] {
        self.outline
            .as_ref()
            .filter(|outline| outline.is_broken)
            .map_or(&[], |outline| &outline.errors)
    }

    pub fn part(&self, index: u32) -> Part<'_> {
        Part { sheet: self, index, symbol: &self.symbols()[index as usize] }
    }

    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        (0..).zip(self.symbols()).map(|(index, symbol)| Part { sheet: self, index, symbol })
    }
}

/// A symbol, with the file that it is in.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub sheet: &'a Sheet,
    pub index: u32,
    pub symbol: &'a Symbol,
}

impl<'a> Part<'a> {
    /// Imports or other statements, which have no name.
    pub fn is_run(self) -> bool {
        matches!(self.symbol.kind, UnitKind::Imports | UnitKind::Statements)
    }

    pub fn parent(self) -> Option<Self> {
        self.symbol.parent.map(|parent| self.sheet.part(parent))
    }

    /// Its members, their members, and so on.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.sheet.symbols().len() as u32)
            .map(move |index| self.sheet.part(index))
            .take_while(move |part| part.symbol.parent.is_some_and(|parent| parent >= self.index))
    }

    pub fn members(self) -> impl Iterator<Item = Self> {
        self.descendants().filter(move |part| part.symbol.parent == Some(self.index))
    }

    /// With its members.
    pub fn text(self) -> &'a [u8] {
        let bytes = &self.symbol.bytes;
        self.sheet.source.bytes().get(bytes.start as usize..bytes.end as usize).unwrap_or_default()
    }

    /// The lines on which it has text of its own, ascending. Two ranges may share a line.
    pub fn own_lines(self) -> impl Iterator<Item = LineRange> {
        let is_leaf = self.is_leaf();
        self.own_bytes().filter_map(move |bytes| {
            if is_leaf { Some(self.symbol.lines) } else { self.written_lines(bytes) }
        })
    }

    pub fn is_leaf(self) -> bool {
        self.descendants().next().is_none()
    }

    /// What lies before each of its members, and then after the last.
    pub fn own_bytes(self) -> impl Iterator<Item = Range<usize>> {
        let Range { start: mut from, end } = self.symbol.bytes;
        let holes = self.members().map(|member| member.symbol.bytes.clone());
        holes.chain(std::iter::once(end..end)).map(move |hole| {
            let before = from as usize..hole.start as usize;
            from = hole.end;
            before
        })
    }

    fn written_lines(self, bytes: Range<usize>) -> Option<LineRange> {
        let (source, start) = (&self.sheet.source, bytes.start);
        let text = source.bytes().get(bytes)?;
        let first = text.iter().position(|byte| !is_filler(*byte))?;
        let last = text.iter().rposition(|byte| !is_filler(*byte))?;
        let line_at = |offset| source.line_at(start + offset);
        Some(LineRange::new(line_at(first), line_at(last)))
    }

    /// The markers that it owns, in source order.
    pub fn markers(self) -> impl Iterator<Item = &'a Marker> {
        let (all, lines) = (self.sheet.markers(), self.symbol.lines);
        all[all.partition_point(|marker| marker.lines.first < lines.first)..]
            .iter()
            .take_while(move |marker| marker.lines.first <= lines.last)
            .filter(move |marker| marker.symbol == self.index)
    }

    /// Whether some of it did not parse, so that its fingerprint proves nothing.
    pub fn is_damaged(self) -> bool {
        let lines = self.symbol.lines;
        let errors = self.sheet.errors();
        let next = errors.get(errors.partition_point(|error| error.last < lines.first));
        next.is_some_and(|error| error.first <= lines.last)
    }
}

/// What stands between two symbols and belongs to neither.
pub fn is_filler(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b',' | b';')
}
