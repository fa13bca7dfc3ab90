//! Any bytes are read as results and as coverage, or refused, and name only the repository's files.
#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use klaub::analysis::Project;
use klaub::testing::links::Verdicts;
use klaub::testing::report::{PathMap, read_coverage, read_results};
use klaub_fuzz::SHOP;

static PATHS: LazyLock<PathMap<'static>> =
    LazyLock::new(|| PathMap::new(SHOP.paths(), Path::new("/ci/shop"), Path::new("report")));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = read_coverage(bytes, &PATHS);
    let cases = read_results(bytes, &PATHS).unwrap_or_default();
    let verdicts = Verdicts::new(&cases);
    for case in &cases {
        if let Some(path) = &case.path {
            assert!(SHOP.paths().contains(path));
            verdicts.of(path, &case.name);
        }
    }
});
