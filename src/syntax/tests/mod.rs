//! Tiny sources with what Klaub should make of them.

mod cache;
mod colours;
mod errors;
mod format;
mod limits;
mod rules;
mod symbols;

use std::sync::Arc;

use super::grammar::LABELLING_QUERIES;
use super::labelling::Meaning;
use super::outline::Outline;
use super::query::{Provenance, Queries};
use super::{Language, Outlines, check_grammars};
use crate::domain::source::Source;

fn outline(path: &str, text: impl Into<Vec<u8>>) -> Arc<Outline> {
    Outlines::in_memory().get(&path.into(), &Source::new(text)).unwrap()
}

#[test]
fn every_language_loads_with_all_its_queries() {
    let faults: Vec<_> = check_grammars().into_iter().filter(|(_, it)| it.is_err()).collect();
    assert_eq!(faults, []);
}

#[test]
fn a_language_with_symbols_says_what_its_comments_and_strings_are() {
    let [symbols, format, _] = LABELLING_QUERIES;
    for language in Language::all() {
        let has = |file| language.files(file).next().is_some();
        assert_eq!(has(symbols), has(format), "{}", language.name());
    }
}

#[test]
fn a_faulty_query_is_refused_with_its_line() {
    let python = tree_sitter_python::LANGUAGE.into();
    let add = |text, provenance| Queries::<Meaning>::new().add(&python, text, provenance);
    for (text, fault) in [
        ("(comment) @comment\n(coment) @comment", "line 2: the grammar has no coment"),
        ("(comment) @coment", "line 1: @coment means nothing"),
        ("((comment) @comment (#eq? @other \"a\"))", "line 1: nothing is captured as @other"),
        ("(block (comment)", "line 1: expected a name"),
    ] {
        assert_eq!(add(text, Provenance::Own), Err(fault.to_owned()));
    }
    assert_eq!(add("(jsx_text) @literal", Provenance::Inherited), Ok(()));
}
