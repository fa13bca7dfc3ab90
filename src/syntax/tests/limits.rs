//! Files that are very deep, wide or large.

use itertools::Itertools;

use super::outline;
use crate::domain::source::Source;
use crate::syntax::parse::MAX_BYTES;
use crate::syntax::{NoOutline, Outlines};

fn refusal(path: &str, text: String) -> Option<NoOutline> {
    Outlines::in_memory().get(&path.into(), &Source::new(text)).err()
}

#[test]
fn thousands_of_nested_brackets_need_no_stack() {
    let nested = format!("x = {}{}\n", "[".repeat(5000), "]".repeat(5000));
    let read =
        move || ["a.py", "a.js", "a.toml"].map(|path| outline(path, nested.clone()).symbols.len());
    let small_stack = std::thread::Builder::new().stack_size(512 << 10);
    assert_eq!(small_stack.spawn(read).unwrap().join().unwrap(), [1; 3]);
}

#[test]
fn a_file_past_the_limit_is_not_parsed() {
    assert_eq!(refusal("a.py", "#".repeat(MAX_BYTES + 1)), Some(NoOutline::TooLarge));
}

#[test]
fn a_language_that_is_only_coloured_has_no_outline() {
    assert_eq!(refusal("a.css", "a {}".into()), Some(NoOutline::UnknownLanguage));
}

#[test]
fn a_data_file_with_very_many_keys_is_divided_less_deep() {
    let keys = (0..3000).map(|key| format!("\"{key}\": 1")).join(",\n");
    let found = outline("a.json", format!("{{\"words\": {{{keys}}}}}"));
    assert_eq!(found.symbols.iter().map(|it| &*it.name).collect_vec(), ["", "words", ""]);
}

#[test]
fn a_file_that_takes_the_parser_too_many_steps_has_no_outline() {
    let dense = format!("x = [{}]\n", "-a,".repeat(MAX_BYTES / 4));
    assert_eq!(refusal("a.py", dense), Some(NoOutline::TooComplex));
}
