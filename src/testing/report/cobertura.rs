//! Cobertura XML: each `class` names a file below one of the `source` directories.

use super::xml::{self, Piece};
use super::{Coverage, PathMap};
use crate::domain::error::Result;

/// Each file is tried below this many directories, and then by its own name.
const MAX_SOURCES: usize = 64;

pub fn read(text: &str, paths: &PathMap<'_>) -> Result<Coverage> {
    let mut coverage = Coverage::default();
    let mut sources = Vec::new();
    let (mut source, mut file) = (None::<String>, None);
    xml::walk(text, |piece| {
        match piece {
            Piece::Open("source", _) => source = Some(String::new()),
            Piece::Text(text) => source.iter_mut().for_each(|source| *source += text),
            Piece::Close("source") => sources.extend(source.take()),
            Piece::Open("class", tag) => {
                let name =
                    tag.attribute("filename").ok_or("not Cobertura: a class has no filename")?;
                let below = |source: &String| paths.file(&format!("{}/{name}", source.trim()));
                let found = sources.iter().take(MAX_SOURCES).find_map(below);
                file = coverage.enter(&name, found.or_else(|| paths.file(&name)));
            }
            Piece::Open("line", tag) => {
                let [line, hits] =
                    ["number", "hits"].map(|it| tag.attribute(it).unwrap_or_default());
                coverage.record(file.as_ref(), &line, &hits)?;
            }
            Piece::Close("class") => file = None,
            _ => {}
        }
        Ok(())
    })?;
    Ok(coverage)
}
