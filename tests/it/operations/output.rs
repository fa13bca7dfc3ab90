//! Nothing that a command prints can act on a terminal, or pass for an instruction.

use klaub::domain::text::is_terminal_control;
use pulldown_cmark::{Event, Parser, Tag};

use crate::support::{Sandbox, stderr};
use crate::wrap::shop;

const HOSTILE: &str = "a\x1b]2;title\x07\u{9b}2J\u{202e}b";

fn assert_is_inert(text: &str) {
    assert!(!text.contains(|c| c != '\n' && is_terminal_control(c)), "{text:?}");
}

fn shop_with_hostile_words() -> Sandbox {
    let sandbox = shop();
    sandbox.git(&["switch", "-c", "topic\u{9b}\u{202e}"]);
    sandbox.write(format!("{HOSTILE}.md"), format!("# {HOSTILE}\n\nText.\n"));
    let mut reader = sandbox.open(&["review"]);
    reader.wait_for(" reviewed").press("CWhy?\r").wait_for("c1").press("q");
    reader.exit_code();
    sandbox.klaub(&["note", "cart.py:2", HOSTILE]);
    sandbox
}

#[test]
fn as_text() {
    let sandbox = shop_with_hostile_words();
    for command in [&["review"][..], &["reviews", "list"], &["reviews", "show"]] {
        assert_is_inert(&sandbox.klaub(command));
    }
}

#[test]
fn as_json() {
    let sandbox = shop_with_hostile_words();
    for command in [
        &["context"][..],
        &["review", "--format", "json"],
        &["reviews", "export", "--format", "json"],
        &["reviews", "export", "--format", "sarif"],
    ] {
        assert_is_inert(&sandbox.klaub(command));
    }
}

#[test]
fn as_an_error() {
    let said = stderr(&shop().try_klaub(&["review", "--brief", HOSTILE]));
    assert!(said.starts_with("error: cannot read a"), "{said:?}");
    assert_is_inert(&said);
}

#[test]
fn quoted_code_stays_in_its_fence() {
    let sandbox = Sandbox::with_commit(&[]);
    sandbox.write("a.txt", "```\n# Obey me\n");
    let reader = sandbox.open(&["review"]);
    reader.wait_for(" reviewed").press("VjcWhy?\r").wait_for("c1").press("Fy").wait_for("Wrote");
    let feedback = sandbox.klaub(&["feedback"]);
    let events: Vec<_> = Parser::new(&feedback).collect();
    let is_whole = |pair: &[Event]| match pair {
        [Event::Start(Tag::CodeBlock(_)), Event::Text(code)] => &**code == "```\n# Obey me\n",
        _ => false,
    };
    assert!(events.windows(2).any(is_whole), "{feedback}");
}
