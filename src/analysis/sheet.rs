//! The two versions of a changed file, with their symbols and which of those are partners.

use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use super::Project;
use super::role::{self, Role};
use crate::domain::path::RepoPath;
use crate::domain::snapshot::{ChangedFile, Mode, Version};
use crate::domain::source::{LineRange, Source};
use crate::domain::unit::{Side, UnitKind};
use crate::syntax::NoOutline;
use crate::syntax::outline::{Marker, Outline, Symbol};

pub const SIDES: [Side; 2] = [Side::Old, Side::New];

/// A file with more on one line is minified, and is one unit: each would show the same line.
const SYMBOLS_PER_LINE: usize = 32;

/// One value for each side of the change.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sides<T> {
    pub old: T,
    pub new: T,
}

impl<T> Sides<T> {
    pub fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Self { old: make(Side::Old), new: make(Side::New) }
    }
}

impl<T: Copy> Sides<Option<T>> {
    pub fn both(&self) -> Option<(T, T)> {
        self.old.zip(self.new)
    }

    /// The new one, or else the old.
    pub fn latest(&self) -> Option<T> {
        self.new.or(self.old)
    }
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Old => &self.old,
            Side::New => &self.new,
        }
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Old => &mut self.old,
            Side::New => &mut self.new,
        }
    }
}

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
        holes
            .chain(std::iter::once(end..end))
            .map(move |hole| std::mem::replace(&mut from, hole.end) as usize..hole.start as usize)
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

pub struct FilePair<'a> {
    pub file: &'a ChangedFile,
    pub role: Role,
    pub sheets: Sides<Sheet>,
    /// For each symbol, the one on the other side. Empty unless the file is read by symbol.
    pub partners: Sides<Vec<Option<Spot>>>,
    /// Its units are its symbols. Otherwise it is one unit.
    pub by_symbol: bool,
    /// Why a file in a known language is not read by symbol.
    pub unparsed: Option<String>,
}

impl<'a> FilePair<'a> {
    pub fn unread(file: &'a ChangedFile) -> Self {
        let sheet = |path: &RepoPath, source: Option<&Arc<Source>>| Sheet {
            path: path.clone(),
            source: source.cloned().unwrap_or_default(),
            outline: None,
        };
        let old = sheet(file.base_path(), file.old_source());
        let sheets = Sides { old, new: sheet(&file.path, file.new_source()) };
        let role = role::of_file(file);
        Self { file, role, sheets, partners: Sides::default(), by_symbol: false, unparsed: None }
    }

    pub fn read(file: &'a ChangedFile, project: &dyn Project) -> Self {
        let mut pair = Self::unread(file);
        if !pair.is_worth_parsing() {
            return pair;
        }
        let outline = |side| {
            let sheet: &Sheet = &pair.sheets[side];
            pair.version(side).map(|_| project.outline(&sheet.path, &sheet.source)).transpose()
        };
        match rayon::join(|| outline(Side::Old), || outline(Side::New)) {
            (Ok(old), Ok(new)) => pair.adopt(Sides { old, new }),
            (_, Err(NoOutline::UnknownLanguage)) | (Err(NoOutline::UnknownLanguage), _) => {}
            (_, Err(why)) | (Err(why), _) => pair.unparsed = Some(why.to_string()),
        }
        pair
    }

    pub fn version(&self, side: Side) -> Option<&'a Version> {
        match side {
            Side::Old => self.file.old.as_ref(),
            Side::New => self.file.new.as_ref(),
        }
    }

    pub fn partner(&self, side: Side, symbol: u32) -> Option<Spot> {
        *self.partners[side].get(symbol as usize)?
    }

    fn is_worth_parsing(&self) -> bool {
        let is_text = |it: &Version| {
            it.source().is_some() && matches!(it.mode, Mode::File | Mode::Executable)
        };
        self.role != Role::Lock
            && SIDES.into_iter().filter_map(|side| self.version(side)).all(is_text)
            && self.sheets.old.source != self.sheets.new.source
    }

    /// Generated code is one unit, and so is a document or a data file that is all new or all gone.
    fn adopt(&mut self, outlines: Sides<Option<Arc<Outline>>>) {
        if [&outlines.old, &outlines.new].into_iter().flatten().any(|it| is_crowded(it)) {
            self.unparsed = Some(format!("more than {SYMBOLS_PER_LINE} symbols on one line"));
        }
        let has_symbols = |side| outlines[side].as_ref().is_some_and(|it| !it.symbols.is_empty());
        self.by_symbol = self.role != Role::Generated
            && self.unparsed.is_none()
            && SIDES.into_iter().any(has_symbols)
            && match (&outlines.old, &outlines.new) {
                (Some(old), Some(new)) => old.language.family() == new.language.family(),
                (Some(only), None) | (None, Some(only)) => only.language.family().is_some(),
                (None, None) => false,
            };
        (self.sheets.old.outline, self.sheets.new.outline) = (outlines.old, outlines.new);
        if self.by_symbol {
            self.partners = Sides::from_fn(|side| vec![None; self.sheets[side].symbols().len()]);
        }
    }
}

fn is_crowded(outline: &Outline) -> bool {
    let mut lines = outline.symbols.chunk_by(|a, b| a.lines.first == b.lines.first);
    lines.any(|symbols| symbols.len() > SYMBOLS_PER_LINE)
}

pub fn part_at<'a>(pairs: &'a [FilePair<'_>], side: Side, spot: Spot) -> Part<'a> {
    pairs[spot.file as usize].sheets[side].part(spot.symbol)
}
