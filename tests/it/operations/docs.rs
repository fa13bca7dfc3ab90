//! The manual names only what the project has.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each page, with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let folders = ["", "docs", "fuzz"].map(|it| fs::read_dir(Path::new(ROOT).join(it)));
    let paths = folders.into_iter().flatten().flatten().map(|entry| entry.unwrap().path());
    let pages = paths.filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Expects a file wherever `locate` makes a path of a page and of what `pattern` captures in it.
#[track_caller]
fn assert_all_exist(pattern: &str, locate: impl Fn(&Path, &str) -> PathBuf) {
    let pattern = Regex::new(pattern).unwrap();
    let mut named = Vec::new();
    for (page, text) in pages() {
        named.extend(pattern.captures_iter(&text).map(|found| locate(&page, &found[1])));
    }
    assert!(!named.is_empty());
    named.retain(|path| !path.exists());
    assert_eq!(named, [] as [PathBuf; 0]);
}

#[test]
fn each_link_leads_to_a_file() {
    assert_all_exist(r"\]\(([\w./-]+)[#)]", |page, link| page.with_file_name(link));
}

#[test]
fn each_source_file_that_is_named_exists() {
    assert_all_exist(r"`((?:app|tui|syntax|analysis|review|git)/[\w/]+\.rs)`", |_, path| {
        Path::new(ROOT).join("src").join(path)
    });
    assert_all_exist(r"--example (\w+)", |_, name| {
        Path::new(ROOT).join(format!("examples/{name}.rs"))
    });
}

#[test]
fn the_readme_lists_every_page() {
    let readme = include_str!("../../../README.md");
    for (page, _) in pages() {
        let name = page.strip_prefix(ROOT).unwrap().to_str().unwrap();
        assert!(!name.starts_with("docs/") || readme.contains(&format!("({name})")), "{name}");
    }
}
