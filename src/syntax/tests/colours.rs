//! Highlights.

use std::sync::Arc;

use itertools::Itertools;

use crate::domain::source::{LineRange, Source};
use crate::syntax::Highlighter;

fn colours(path: &str, text: &str, line: u32) -> String {
    let highlighter = Highlighter::new(&path.into(), Arc::new(Source::new(text))).unwrap();
    let spans = highlighter.spans(LineRange::single(line)).into_iter();
    spans.map(|(bytes, highlight)| format!("{highlight:?} {}", text[bytes].trim())).join(", ")
}

#[test]
fn only_the_lines_asked_for_are_coloured() {
    let text = "'''one\ntwo'''\ndef f(): return 1  # why\n";
    assert_eq!(colours("a.py", text, 2), "String two'''");
    assert_eq!(
        colours("a.py", text, 3),
        "Keyword def, Function f, Keyword return, Number 1, Comment # why"
    );
    assert_eq!(colours("a.py", text, 9), "");
}

#[test]
fn languages_without_symbols_have_colours() {
    assert!(colours("a.html", "<p>a</p>", 1).contains("Tag p"));
    assert!(colours("a.css", "a { color: red }", 1).contains("Property color"));
    assert!(colours("a.sql", "SELECT 1;", 1).contains("Keyword SELECT"));
}
