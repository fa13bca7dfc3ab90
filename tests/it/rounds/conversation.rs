//! Feedback, replies, notes and exports.

use super::{comments, mark_and_comment, open, shop, wait_for_queue};
use crate::support::{KLAUB, Sandbox, Terminal, stderr};

#[test]
fn replies_and_notes_appear_in_an_open_reader_as_the_agents() {
    let sandbox = shop();
    mark_and_comment(&sandbox);
    let reader = open(&sandbox);
    sandbox.klaub(&["reply", "C1", "- guarded\x1b[2J", "now"]);
    sandbox.klaub(&["note", "cart.py:1", "I was unsure here"]);
    reader.wait_for("agent: - guarded now").wait_for("agent's note: I was unsure here");

    let review = sandbox.review(&[]);
    assert_eq!(
        (&review["comments"][0]["state"], &review["comments"][1]["author"]),
        (&"open".into(), &"agent".into())
    );
    reader.press("F").wait_for("The agent replied");
    assert!(!reader.text().contains("The agent noted"));
}

#[test]
fn a_note_keeps_to_its_line_until_a_reader_takes_it_in() {
    let sandbox = shop();
    sandbox.klaub(&["note", "cart.py:2", "unsure"]);
    sandbox.edit("cart.py", "def total", "import os\n\n\ndef total");
    assert_eq!(comments(&sandbox), ["cart.py:5 unsure"]);
    assert!(!sandbox.repo.join(".git/klaub").exists());
}

#[test]
fn a_reply_or_note_that_fits_nothing_is_refused_with_a_hint() {
    let sandbox = shop();
    mark_and_comment(&sandbox);
    sandbox.write("../outside.py", "secret\n");
    for (args, hint) in [
        (&["reply", "c9", "done"][..], "the open ones are c1"),
        (&["reply", "c1", " "], "say what you did"),
        (&["note", "cart.py:99", "here"], "it has 6 lines"),
        (&["note", "../outside.py:1", "here"], "hint:"),
        (&["feedback"], "press F"),
    ] {
        let output = sandbox.try_klaub(args);
        assert!(
            output.status.code() == Some(1) && stderr(&output).contains(hint),
            "{args:?}: {}",
            stderr(&output)
        );
    }
}

#[test]
fn a_planted_link_takes_no_feedback_out_of_the_worktree() {
    let sandbox = shop();
    mark_and_comment(&sandbox);
    std::os::unix::fs::symlink(&sandbox.home, sandbox.repo.join(".klaub")).unwrap();
    open(&sandbox).press("F").wait_for("round 1").press("y").wait_for("outside the worktree");
    assert!(!sandbox.home.join("feedback").exists() && !sandbox.home.join(".gitignore").exists());
}

#[test]
fn each_export_holds_the_comment_at_its_current_line() {
    let sandbox = shop();
    mark_and_comment(&sandbox);
    sandbox.edit("cart.py", "def total", "import os\n\n\ndef total");
    let export = |format| sandbox.klaub(&["reviews", "export", "--format", format]);
    let json = |format| serde_json::from_str::<serde_json::Value>(&export(format)).unwrap();
    assert!(export("markdown").contains("### c1 · `cart.py:5` in `total`"));
    assert_eq!(json("json")["comments"][0]["line"], 5);
    assert_eq!(
        json("sarif")["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["region"]["startLine"],
        5
    );
}

/// Standard output goes to a file, as it does for an agent that waits for the review.
fn wait_for_review(sandbox: &Sandbox) -> Terminal {
    let mut shell = sandbox.command("sh");
    shell.args(["-c", r#""$0" review --wait </dev/null >../printed"#, KLAUB]);
    let reader = Terminal::start(&shell, 120, 40);
    wait_for_queue(&reader);
    reader
}

#[test]
fn wait_prints_the_feedback_or_exits_3_if_the_reviewer_leaves() {
    let sandbox = shop();
    let mut reader = wait_for_review(&sandbox);
    reader.press("q");
    assert_eq!((reader.exit_code(), sandbox.read("../printed")), (3, String::new()));

    let mut reader = wait_for_review(&sandbox);
    super::comment(&reader, "divides by zero");
    reader.press("F").wait_for("round 1").press("y");
    assert_eq!(reader.exit_code(), 0);
    assert_eq!(sandbox.read("../printed"), sandbox.read(".klaub/feedback/r1-1.md"));
}
