//! A review over time: rounds, scope, replies, and all that must not lose what was typed.

mod conversation;
mod durability;
mod live;
mod sameness;
mod scope;
mod three_rounds;

use serde_json::Value;

use crate::reader::{comments, jump, open, wait_for_queue};
use crate::support::{Sandbox, Terminal};

const CART: &str =
    "def total(items):\n    return sum(items)\n\n\ndef tax(net):\n    return net * 0.2\n";

/// A repository with one edited function, `total`.
fn shop() -> Sandbox {
    let sandbox = Sandbox::with_commit(&[("cart.py", CART)]);
    sandbox.edit("cart.py", "sum(items)", "sum(items) / len(items)");
    sandbox
}

/// Opens the reader, and waits for its queue.
fn open_with(sandbox: &Sandbox, args: &[&str]) -> Terminal {
    let reader = sandbox.open(&[&["review"], args].concat());
    wait_for_queue(&reader);
    reader
}

fn comment(reader: &Terminal, text: &str) {
    reader.press(&format!("c{text}\r")).wait_for(&format!("you: {text}"));
}

fn quit(mut reader: Terminal) {
    reader.press("q");
    assert_eq!(reader.exit_code(), 0);
}

/// Marks the only unit, comments on it and leaves.
fn mark_and_comment(sandbox: &Sandbox) {
    let reader = open(sandbox);
    comment(&reader, "divides by zero");
    reader.press("r").wait_for("1/1 reviewed");
    quit(reader);
}

/// `name state` of each unit that is not folded away, sorted.
fn units(sandbox: &Sandbox) -> Vec<String> {
    let review = sandbox.review(&[]);
    let unfolded =
        review["units"].as_array().unwrap().iter().filter(|unit| unit["group"].is_null());
    let mut rows: Vec<_> =
        unfolded.map(|unit| format!("{} {}", text(&unit["name"]), text(&unit["state"]))).collect();
    rows.sort();
    rows
}

#[track_caller]
fn assert_review_is_intact(sandbox: &Sandbox) {
    assert_eq!(units(sandbox), ["total reviewed"]);
    assert_eq!(comments(sandbox), ["cart.py:2 divides by zero"]);
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
