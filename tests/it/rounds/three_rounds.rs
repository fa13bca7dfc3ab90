//! The whole conversation, from the first look to a finished review.

use super::{comment, comments, jump, units};
use crate::support::{F12, Sandbox, Wrapped, wait_until};

const CART: &str = "\
def total(items):
    return sum(items)


def tax(net):
    return net * 0.2


def shipping(weight):
    return weight * 2


def slug(text):
    return text
";

const SLUG: &str =
    "def slug(text):\n    words = text.lower().split()\n    return '-'.join(words)\n";

fn wait_for_units(sandbox: &Sandbox, expected: &[&str]) {
    wait_until(
        || (units(sandbox) == expected).then_some(()),
        || format!("{expected:?} in {:?}", units(sandbox)),
    );
}

fn send(wrapped: &Wrapped, file: &str) {
    wrapped.terminal.press("F").wait_for(file).press("y");
    wrapped.wait_for_agent();
    wrapped.agent.wait_for_input(file);
}

#[test]
fn round_two_is_the_fix_and_the_edit_that_nobody_asked_for() {
    let sandbox =
        Sandbox::with_commit(&[("cart.py", CART), ("mail.py", "def send(to):\n    post(to)\n")]);
    let wrapped = Wrapped::start(&sandbox, &[]);
    sandbox.edit("cart.py", "sum(items)", "sum(items) / len(items)");
    sandbox.edit("cart.py", "0.2", "0.25");
    sandbox.edit("cart.py", "weight * 2", "weight * 3");
    sandbox.edit("cart.py", "def slug(text):\n    return text\n", SLUG);
    sandbox.edit("mail.py", "post(to)", "post(to, subject='Hello', retries=3)");

    let reader = wrapped.open_reader().wait_for("0/5 reviewed");
    jump(reader, "total");
    comment(reader, "divides by zero");
    jump(reader, "tax");
    comment(reader, "why this rate");
    for reviewed in 1..=5 {
        reader.press(" ").wait_for(&format!("{reviewed}/5 reviewed"));
    }
    send(&wrapped, "r1-1.md");

    sandbox.edit("cart.py", "len(items)", "max(len(items), 1)");
    sandbox.klaub(&["reply", "c1", "an empty cart now totals zero"]);
    sandbox.edit("cart.py", &format!("\n\n{SLUG}"), "");
    sandbox.write("text.py", SLUG);
    sandbox.edit(
        "mail.py",
        "to, subject='Hello', retries=3",
        "\n        to,\n        subject=\"Hello\",\n        retries=3,\n    ",
    );
    sandbox.edit("cart.py", "weight * 3", "weight * 30");
    sandbox.commit("Address the review");

    reader.press(F12).wait_for("round 2").wait_for("4/6 reviewed").wait_for("not asked for");
    let unread: Vec<_> =
        units(&sandbox).into_iter().filter(|unit| !unit.ends_with(" reviewed")).collect();
    assert_eq!(unread, ["shipping changed", "total changed"]);
    jump(reader, "shipping");
    assert!(!reader.text().contains("weight * 2"), "what was read in round one is shown again");
    reader.press("a").wait_for("weight * 2").press("a").wait_for_no("weight * 2");
    comment(reader, "thirty");
    reader.press(" ").wait_for("5/6 reviewed").wait_for("agent: an empty cart now totals zero");
    reader.press("x").wait_for("2 Comments 2").press(" ").wait_for("6/6 reviewed");
    send(&wrapped, "r1-2.md");
    let feedback = sandbox.klaub(&["feedback"]);
    assert!(
        feedback.contains("why this rate")
            && feedback.contains("thirty")
            && !feedback.contains("divides")
    );

    sandbox.edit("cart.py", "weight * 30", "weight * 3");
    sandbox.write("cart.py", format!("\n\n{}", sandbox.read("cart.py")));
    reader.press(F12).wait_for("round 3").wait_for("5/6 reviewed");
    assert_eq!(comments(&sandbox)[1..], ["cart.py:8 why this rate", "cart.py:12 thirty"]);
    jump(reader, "shipping");
    reader.press("x").wait_for("2 Comments 1").press("r").wait_for("6/6 reviewed");
    jump(reader, "tax");
    reader.press("x").wait_for_no("2 Comments 1");
    wait_for_units(
        &sandbox,
        &[
            "send reviewed",
            "shipping reviewed",
            "slug reviewed",
            "slug reviewed",
            "tax reviewed",
            "total reviewed",
        ],
    );

    sandbox.commit("Finish");
    sandbox.edit("mail.py", "retries=3", "retries=4");
    wait_for_units(&sandbox, &["send unreviewed"]);
}
