//! JUnit XML: one verdict for each test case.

use std::sync::LazyLock;

use regex::Regex;

use super::PathMap;
use super::xml::{self, Piece, Tag};
use crate::domain::error::Result;
use crate::domain::path::RepoPath;

/// Of a failure's text, this much is kept.
const MAX_DETAIL_BYTES: usize = 16 << 10;

/// From best to worst.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Skipped,
    #[default]
    Passed,
    Failed,
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Skipped => "skipped",
            Self::Passed => "passed",
            Self::Failed => "failed",
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
pub struct Case {
    pub name: String,
    /// Its class, module or file, as the runner calls it.
    pub group: String,
    /// The file that defines it, where that can be told.
    pub path: Option<RepoPath>,
    /// The line of that file at which it failed.
    pub line: Option<u32>,
    pub verdict: Verdict,
    pub message: String,
    #[serde(skip)]
    pub detail: String,
}

pub fn read(text: &str, paths: &PathMap<'_>) -> Result<Vec<Case>> {
    let mut cases: Vec<Case> = Vec::new();
    let mut suite_file = None;
    let (mut in_case, mut in_failure) = (false, false);
    xml::walk(text, |piece| {
        match (piece, cases.last_mut().filter(|_| in_case)) {
            (Piece::Open("testsuite", tag), _) => suite_file = tag.attribute("file"),
            (Piece::Open("testcase", tag), _) => {
                in_case = true;
                cases.push(open_case(&tag, suite_file.as_deref(), paths));
            }
            (Piece::Open("failure" | "error", tag), Some(case)) => {
                in_failure = true;
                case.verdict = Verdict::Failed;
                if case.message.is_empty() {
                    case.message = tag.attribute("message").unwrap_or_default();
                }
            }
            (Piece::Open("skipped", _), Some(case)) if case.verdict == Verdict::Passed => {
                case.verdict = Verdict::Skipped;
            }
            (Piece::Text(text), Some(case)) if in_failure => {
                let room = MAX_DETAIL_BYTES.saturating_sub(case.detail.len());
                case.detail += &text[..text.floor_char_boundary(room)];
            }
            (Piece::Close("failure" | "error"), _) => in_failure = false,
            (Piece::Close("testcase"), Some(case)) => {
                in_case = false;
                locate_failure(case, paths);
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(cases)
}

fn open_case(tag: &Tag<'_>, suite_file: Option<&str>, paths: &PathMap<'_>) -> Case {
    let [name, group] = ["name", "classname"].map(|it| tag.attribute(it).unwrap_or_default());
    let file = tag.attribute("file");
    let path = [file.as_deref(), suite_file, Some(&group)]
        .into_iter()
        .find_map(|file| paths.file(file?))
        .or_else(|| paths.of_test(&group, &name));
    Case { name, group, path, ..Case::default() }
}

/// Takes the first place in the failure's text that is in the test's file, or else in any known one.
fn locate_failure(case: &mut Case, paths: &PathMap<'_>) {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"([^\s"'()]+\.\w+)(?::|", line )([0-9]{1,9})"#).expect("a valid pattern")
    });
    if case.verdict != Verdict::Failed {
        return;
    }
    let in_own_file = |file: &str| {
        let own = case.path.clone().filter(|path| path.file_name() == file);
        own.or_else(|| paths.file(file).filter(|it| case.path.as_ref().is_none_or(|own| own == it)))
    };
    let place = [&case.detail, &case.message]
        .into_iter()
        .flat_map(|text| PLACE.captures_iter(text))
        .find_map(|place| in_own_file(&place[1]).zip(place[2].parse().ok()));
    if let Some((path, line)) = place {
        (case.path, case.line) = (Some(path), Some(line));
    }
    if case.message.is_empty() {
        case.message = case.detail.trim().lines().next().unwrap_or_default().to_owned();
    }
}
