//! Reads what test runners write: JUnit XML results, and LCOV or Cobertura coverage.

mod cobertura;
mod coverage;
mod junit;
mod lcov;
mod paths;
#[cfg(test)]
mod tests;
mod xml;

use std::borrow::Cow;

pub use self::coverage::Coverage;
pub use self::junit::{Case, Verdict};
pub use self::paths::PathMap;
use crate::domain::error::{Error, Result};

pub const MAX_BYTES: u64 = 256 << 20;

pub fn read_results(bytes: &[u8], paths: &PathMap<'_>) -> Result<Vec<Case>> {
    let text = decode(bytes)?;
    match xml::root(&text).as_deref() {
        Some("testsuites" | "testsuite") => junit::read(&text, paths),
        _ => {
            Err(Error::new("not JUnit XML").hint("name a file such as `pytest --junitxml` writes"))
        }
    }
}

pub fn read_coverage(bytes: &[u8], paths: &PathMap<'_>) -> Result<Coverage> {
    let text = decode(bytes)?;
    match xml::root(&text).as_deref() {
        Some("coverage") => cobertura::read(&text, paths),
        None if lcov::is_lcov(&text) => lcov::read(&text, paths),
        _ => Err(Error::new("neither LCOV nor Cobertura XML")
            .hint("name a file such as `coverage lcov` or `coverage xml` writes")),
    }
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = Some(encoding_rs::UTF_8.decode(bytes).0).filter(|text| !text.trim().is_empty());
    text.ok_or_else(|| Error::new("the file is empty").hint("have the test runner write it again"))
}
