//! One crate gives no check of which module may use which, so this does.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

/// Each module may use those before it.
const LAYERS: [&str; 13] = [
    "domain", "system", "config", "git", "syntax", "analysis", "review", "agent", "testing",
    "tmux", "app", "tui", "cli",
];

/// A pattern, and the only modules in which it may appear.
const CONFINED: [(&str, &[&str]); 6] = [
    (r"\bgit2::", &["git"]),
    (r"\btree_sitter\w*::", &["syntax", "analysis"]),
    (r"\bratatui\w*::", &["tui"]),
    (r"\bclap\w*::", &["cli"]),
    (r"\bCommand::new\(&", &["system"]),
    (r"\bstd::net\b|\brustix::net\b", &[]),
];

/// Modules that must not know each other, though the order would allow it.
const STRANGERS: [(&str, &str); 4] =
    [("syntax", "git"), ("analysis", "git"), ("analysis", "system"), ("tmux", "review")];

/// Each file of a module, with its code up to its unit tests.
fn sources(module: &str) -> Vec<(PathBuf, String)> {
    let mut pending = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)];
    let mut files = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
            files.push((path, code));
        }
    }
    files
}

fn files_that_match(module: &str, pattern: &str) -> Vec<PathBuf> {
    let pattern = Regex::new(pattern).unwrap();
    sources(module).into_iter().filter(|(_, code)| pattern.is_match(code)).map(|it| it.0).collect()
}

fn assert_unknown(module: &str, other: &str) {
    let users = files_that_match(module, &format!(r"\bcrate::(\{{[^;]*\b)?{other}(::|[;,}}])"));
    assert!(users.is_empty(), "{module} must not use {other}: {users:?}");
}

#[test]
fn a_module_uses_only_those_before_it() {
    let declared = include_str!("../../../src/lib.rs").lines();
    let declared = declared.filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';'));
    assert_eq!(declared.collect::<Vec<_>>(), LAYERS);
    for (index, module) in LAYERS.iter().enumerate() {
        LAYERS[index + 1..].iter().for_each(|later| assert_unknown(module, later));
    }
    for (module, other) in &STRANGERS {
        assert_unknown(module, other);
    }
}

#[test]
fn each_library_stays_in_its_module() {
    for (pattern, allowed) in CONFINED {
        for module in LAYERS.iter().filter(|module| !allowed.contains(module)) {
            let users = files_that_match(module, pattern);
            assert!(users.is_empty(), "{pattern} does not belong in {users:?}");
        }
    }
}

#[test]
fn plain_values_and_the_analysis_do_no_input_or_output() {
    for module in ["domain", "config", "analysis"] {
        let users = files_that_match(module, r"\bstd::(fs|process|env)\b");
        assert!(users.is_empty(), "{users:?}");
    }
}

#[test]
fn no_crate_speaks_http_or_tls() {
    let network =
        r#"(?m)^name = "(.*(http|tls|ssl|ssh|curl).*|hyper|reqwest|ureq|h2|quinn|socket2)"$"#;
    let found = Regex::new(network).unwrap().find(include_str!("../../../Cargo.lock"));
    assert_eq!(found.map(|it| it.as_str()), None);
}
