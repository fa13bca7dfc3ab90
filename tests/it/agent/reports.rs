//! `klaub tests list`, with and without reports.

use std::time::SystemTime;

use super::shop;
use crate::support::{Sandbox, stderr, stdout};

pub const NAMED: [&str; 4] = ["--results", "out/results.xml", "--coverage", "out/coverage.xml"];

pub fn write_reports(shop: &Sandbox) {
    shop.write("out/results.xml", include_str!("reports/pytest.xml"));
    shop.write("out/coverage.xml", include_str!("reports/coverage-py.xml"));
}

#[test]
fn each_unit_is_listed_with_its_tests_their_results_and_its_uncovered_lines() {
    let shop = shop();
    write_reports(&shop);
    let output = shop.try_klaub(&[&["tests", "list"], &NAMED[..]].concat());
    insta::assert_snapshot!(stdout(&output) + &stderr(&output));
}

#[test]
fn a_report_is_read_only_when_named_and_only_inside_the_worktree() {
    let shop = shop();
    write_reports(&shop);
    assert!(!shop.klaub(&["tests", "list"]).contains("failed"));
    std::fs::rename(shop.repo.join("out"), shop.home.join("out")).unwrap();
    std::os::unix::fs::symlink(shop.home.join("out"), shop.repo.join("out")).unwrap();
    let output = shop.try_klaub(&["tests", "list", "--results", "out/results.xml"]);
    assert!(!output.status.success() && stderr(&output).contains("outside the worktree"));
}

#[test]
fn a_report_older_than_the_code_brings_a_warning() {
    let shop = shop();
    write_reports(&shop);
    let report = std::fs::File::open(shop.repo.join("out/coverage.xml")).unwrap();
    report.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let output = shop.try_klaub(&[&["tests", "list"], &NAMED[..]].concat());
    assert!(!stdout(&output).contains("did not run"), "{}", stdout(&output));
    let warnings = stderr(&output);
    assert!(warnings.contains("out/coverage.xml is older than billing/cart.py"), "{warnings}");
    assert!(!warnings.contains("results.xml"));
}

#[test]
fn a_failure_that_names_no_line_is_placed_at_its_test() {
    let shop = shop();
    let case = r#"<testcase classname="tests.test_cart.TestAverage" name="test_empty"><error/></testcase>"#;
    shop.write("out/results.xml", format!("<testsuite>{case}</testsuite>"));
    let listing = shop.klaub(&["tests", "list", "--results", "out/results.xml"]);
    assert!(listing.contains("  test_empty  tests/test_cart.py:11"), "{listing}");
}
