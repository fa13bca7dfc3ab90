//! Reports that real runners wrote for a small shop.

use std::path::Path;

use super::*;
use crate::domain::path::RepoPath;

macro_rules! report {
    ($name:literal) => {
        include_str!(concat!("../../../tests/it/agent/reports/", $name))
    };
}

const SHOP: &str = "billing/__init__.py billing/cart.py src/cart.js src/cart.rs \
                    test/cart.test.js tests/checkout.rs tests/test_cart.py";

fn with_paths<T>(files: &str, report: &str, read: impl Fn(&PathMap<'_>) -> T) -> T {
    let paths: Vec<_> = files.split_whitespace().map(RepoPath::from).collect();
    read(&PathMap::new(&paths, Path::new("/src/shop"), Path::new(report)))
}

/// As written, as Notepad saves it, and as PowerShell redirects it.
fn saved_forms(text: &str) -> [Vec<u8>; 3] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    [text.into(), windows.into(), utf16]
}

#[track_caller]
fn check_results(text: &str, expected: &[&str]) {
    for bytes in saved_forms(text) {
        let cases = with_paths(SHOP, "out", |paths| read_results(&bytes, paths)).unwrap();
        let describe = |case: &Case| {
            let (path, line) = (case.path.clone().unwrap(), case.line.unwrap_or(0));
            format!("{} {path}:{line} {}", case.verdict.word(), case.name)
        };
        assert_eq!(Vec::from_iter(cases.iter().map(describe)), expected);
    }
}

#[track_caller]
fn check_missed(text: &str, path: &str, expected: &[u32]) {
    for bytes in saved_forms(text) {
        let coverage = with_paths(SHOP, "out", |paths| read_coverage(&bytes, paths)).unwrap();
        let missed = (1..20).filter(|line| coverage.ran(&path.into(), *line) == Some(false));
        assert_eq!(Vec::from_iter(missed), expected);
        assert_eq!(coverage.ran(&path.into(), 2), Some(true));
    }
}

#[test]
fn pytest() {
    check_results(
        report!("pytest.xml"),
        &[
            "passed tests/test_cart.py:0 test_total",
            "failed tests/test_cart.py:12 test_empty",
            "passed tests/test_cart.py:0 test_one[1]",
            "failed tests/test_cart.py:16 test_one[2.5]",
            "skipped tests/test_cart.py:0 test_coupon",
        ],
    );
    let cases = with_paths(SHOP, "out", |it| read_results(report!("pytest.xml").as_bytes(), it));
    let failure = &cases.unwrap()[3];
    assert!(failure.message.starts_with("AssertionError: café & <tea>\n"));
    assert!(failure.detail.contains("assert 2.5 < 2"));
}

#[test]
fn nextest() {
    check_results(
        report!("nextest.xml"),
        &[
            "failed src/cart.rs:14 cart::tests::takes_coupons",
            "passed src/cart.rs:0 cart::tests::adds_prices",
            "passed tests/checkout.rs:0 empty_cart_is_free",
        ],
    );
}

#[test]
fn vitest() {
    check_results(
        report!("vitest.xml"),
        &[
            "passed test/cart.test.js:0 total > adds prices",
            "failed test/cart.test.js:9 total > rounds (to cents)",
            "skipped test/cart.test.js:0 total > takes coupons",
        ],
    );
    check_missed(report!("vitest.lcov"), "src/cart.js", &[6, 7]);
    check_missed(report!("vitest-cobertura.xml"), "src/cart.js", &[6, 7]);
}

#[test]
fn coverage_py() {
    check_missed(report!("coverage-py.xml"), "billing/cart.py", &[12]);
    check_missed(report!("coverage-py.lcov"), "billing/cart.py", &[12]);
}

#[test]
fn half_a_report_or_the_wrong_kind_is_refused() {
    with_paths(SHOP, "out", |paths| {
        let half = |text: &'static str| &text.as_bytes()[..text.len() / 2];
        assert!(read_results(half(report!("vitest.xml")), paths).is_err());
        assert!(read_coverage(half(report!("coverage-py.xml")), paths).is_err());
        assert!(read_coverage(half(report!("vitest.lcov")), paths).is_err());
        assert!(read_coverage(report!("pytest.xml").as_bytes(), paths).is_err());
        assert!(read_results(report!("vitest.lcov").as_bytes(), paths).is_err());
    });
}

#[test]
fn a_name_finds_one_file_or_none() {
    let find = |report, name| {
        let files = "api/src/a.js api/src/only.js util.py web/src/a.js";
        with_paths(files, report, |paths| paths.file(name)).map(|path| path.to_string())
    };
    assert_eq!(find("web/coverage/lcov", "src/a.js").unwrap(), "web/src/a.js");
    assert_eq!(find("lcov", r"C:\build\api\src\a.js").unwrap(), "api/src/a.js");
    assert_eq!(find("lcov", "../src/only.js").unwrap(), "api/src/only.js");
    for stranger in ["src/a.js", "/src/shop/build/util.py", "/env/site-packages/x/util.py"] {
        assert_eq!(find("lcov", stranger), None);
    }
}
