//! The two versions of a changed file, and which of their symbols are partners.

use std::sync::Arc;

use super::Project;
use super::renaming::leaves_the_tests;
use super::role::{self, Role};
use super::sheet::{Part, Sheet, Spot};
use super::sides::{SIDES, Sides};
use crate::domain::path::RepoPath;
use crate::domain::snapshot::{ChangedFile, Mode, Version};
use crate::domain::source::Source;
use crate::domain::unit::Side;
use crate::syntax::NoOutline;
use crate::syntax::outline::Outline;

/// A file with more on one line is minified, and is one unit: each would show the same line.
const SYMBOLS_PER_LINE: usize = 32;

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
        let outlines = match (file.old_source(), file.new_source(), &file.old_path) {
            (Some(old), Some(new), None) => {
                let (old, new) = project.outline_both(&file.path, old, new);
                (old.map(Some), new.map(Some))
            }
            _ => rayon::join(|| outline(Side::Old), || outline(Side::New)),
        };
        match outlines {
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
        let may_hide_tests = leaves_the_tests(self.file.base_path(), &self.file.path);
        self.role != Role::Lock
            && SIDES.into_iter().filter_map(|side| self.version(side)).all(is_text)
            && (self.sheets.old.source != self.sheets.new.source || may_hide_tests)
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
