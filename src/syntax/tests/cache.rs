//! The parse cache on disk, as one review after another meets it.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::domain::error::Error;
use crate::domain::source::Source;
use crate::syntax::outline::Outline;
use crate::syntax::{Outlines, inspect_cache};

const CODE: &str =
    "import os\n\ndef total(cart):\n    if not cart:\n        return 0\n    return eval(cart)\n";

fn get(outlines: &Outlines) -> Arc<Outline> {
    outlines.get(&"cart.py".into(), &Source::new(CODE)).unwrap()
}

fn review(directory: &Path) -> Option<Error> {
    let outlines = Outlines::cached_in(directory);
    assert_eq!(get(&outlines), get(&Outlines::in_memory()));
    outlines.take_trouble()
}

fn only_entry(directory: &Path) -> PathBuf {
    let only = |folder: PathBuf| fs::read_dir(folder).unwrap().next().unwrap().unwrap().path();
    only(only(directory.join("outlines")))
}

#[test]
fn a_warm_start_reads_what_a_cold_one_parsed() {
    let scratch = tempfile::tempdir().unwrap();
    assert_eq!(review(scratch.path()), None);
    let file = || fs::metadata(only_entry(scratch.path())).unwrap().ino();
    let written = file();
    assert_eq!(review(scratch.path()), None);
    assert_eq!(file(), written);
}

#[test]
fn the_cache_is_closed_to_others() {
    let scratch = tempfile::tempdir().unwrap();
    fs::set_permissions(scratch.path(), fs::Permissions::from_mode(0o755)).unwrap();
    review(scratch.path());
    for path in only_entry(scratch.path()).ancestors().take(4) {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[test]
fn damage_is_seen_by_inspection_and_mended_only_by_a_review() {
    let scratch = tempfile::tempdir().unwrap();
    review(scratch.path());
    let entry = only_entry(scratch.path());
    let mut flipped = fs::read(&entry).unwrap();
    let name = memchr::memmem::find(&flipped, b"total").unwrap();
    flipped[name] ^= 1;
    for damaged in [flipped, Vec::new()] {
        fs::write(&entry, &damaged).unwrap();
        assert_eq!(inspect_cache(scratch.path()).unwrap().damaged, 1);
        assert_eq!(fs::read(&entry).unwrap(), damaged);
        assert!(review(scratch.path()).unwrap().message.contains("damaged"));
        assert_eq!(review(scratch.path()), None);
    }
}

#[test]
fn inspection_creates_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    assert_eq!(inspect_cache(&scratch.path().join("klaub")).unwrap().entries, 0);
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
}

#[test]
fn a_review_goes_on_where_there_can_be_no_cache() {
    assert_eq!(review(Path::new("/dev/null/cache")), None);
}

#[test]
fn several_reviews_can_fill_one_cache_at_once() {
    let scratch = tempfile::tempdir().unwrap();
    std::thread::scope(|threads| {
        for _ in 0..8 {
            threads.spawn(|| assert_eq!(review(scratch.path()), None));
        }
    });
    let report = inspect_cache(scratch.path()).unwrap();
    assert_eq!((report.entries, report.damaged), (1, 0));
}
