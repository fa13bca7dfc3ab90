//! LCOV: `SF:` names a file, and each `DA:` after it counts the hits on a line.

use super::xml::damaged;
use super::{Coverage, PathMap};
use crate::domain::error::Result;

pub fn is_lcov(text: &str) -> bool {
    lines(text).any(|line| line.starts_with("SF:"))
}

pub fn read(text: &str, paths: &PathMap<'_>) -> Result<Coverage> {
    let mut coverage = Coverage::default();
    let (mut file, mut in_record) = (None, false);
    for (index, line) in lines(text).enumerate() {
        if let Some(reported) = line.strip_prefix("SF:") {
            file = coverage.enter(reported, paths.file(reported));
            in_record = true;
        } else if let Some(counts) = line.strip_prefix("DA:") {
            let mut fields = counts.split(',');
            let [line, hits] = [(); 2].map(|()| fields.next().unwrap_or_default());
            coverage.record(file.as_ref(), line, hits).map_err(|it| damaged(index + 1, &it))?;
        } else if line == "end_of_record" {
            (file, in_record) = (None, false);
        }
    }
    if in_record {
        Err(damaged(lines(text).count(), "the file is cut short"))
    } else {
        Ok(coverage)
    }
}

/// Reports that were joined end to end may each bring a byte order mark.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    text.split_terminator(ending).map(|line| line.trim_start_matches('\u{feff}').trim())
}
