//! Reading a review from start to end, and keeping the place while it changes.

use super::shop::shop;
use super::*;

#[test]
fn space_alone_reads_a_whole_review() {
    let sandbox = shop();
    let mut reader = open(&sandbox);
    reader.press(&" ".repeat(20)).wait_for("Everything is reviewed").press("q");
    assert_eq!(reader.exit_code(), 0);
    let review = sandbox.review(&[]);
    assert!(review["units"].as_array().unwrap().iter().all(|unit| unit["state"] == "reviewed"));
}

/// Presses Space a page at a time until the one unit is marked, and returns all that was shown.
fn read_through(reader: &Terminal) -> String {
    let mut shown = frame(reader, "? help");
    while !shown.contains("1/1 reviewed") {
        // The prompt opens after the page has turned, and closes without a trace.
        shown += &frame(reader.press(" L").wait_for("enter go").press(ESC), "? help");
    }
    shown
}

#[test]
fn nothing_is_marked_before_all_of_it_was_on_screen() {
    let sandbox = change("notes.txt", &numbered(60, "old"), &numbered(60, "new"));
    let reader = open_at(&sandbox, 80, 24);
    let opening = frame(&reader, "new 1.");
    reader.press("G").wait_for("new 60.");
    let shown = opening + &read_through(&reader);
    for line in (numbered(60, "old") + &numbered(60, "new")).lines() {
        assert!(shown.contains(line), "{line} was never shown");
    }
}

#[test]
fn a_line_taller_than_the_screen_is_read_to_its_end() {
    let words = numbered(1500, "w").replace("w ", "w").replace('\n', " ");
    let sandbox = change("notes.txt", "short\n", &format!("{words}\n"));
    let reader = open_at(&sandbox, 80, 24);
    let shown = read_through(&reader);
    assert_eq!(words.split(' ').find(|word| !shown.contains(word)), None);
}

#[test]
fn keys_typed_ahead_mark_nothing_that_was_not_drawn() {
    let sandbox = Sandbox::with_commit(&[]);
    for name in ["AAAAAAAA", "BBBBBBBB", "CCCCCCCC"] {
        sandbox.write(format!("{}.txt", name[..1].to_lowercase()), format!("{name}\n"));
    }
    let reader = open(&sandbox);
    reader.press("   ").wait_for("3/3 reviewed");
    assert!(written(&reader).contains("BBBBBBBB"));
}

#[test]
fn a_folded_group_is_one_step_and_can_be_opened() {
    let sandbox = shop();
    let reader = open(&sandbox);
    reader.press(&"n".repeat(20)).wait_for("format only: 2 units").wait_for("space all reviewed");
    reader.press(ENTER).wait_for("▾  format only").press("nn").wait_for("› release");
    reader.press("h").wait_for("▸  format only").press(" ").wait_for(" 2/");
}

#[test]
fn a_mark_is_undone_and_the_cursor_returns_to_it() {
    let sandbox = shop();
    let reader = open(&sandbox);
    jump(&reader, "Invoice.render");
    reader.press(" ").wait_for(" 1/").wait_for_no("› Invoice.render");
    reader.press("u").wait_for(" 0/").wait_for("› Invoice.render");
    reader.press("r").wait_for("✓ reviewed");
}

#[test]
fn a_change_in_the_worktree_moves_nothing_until_it_is_asked_for() {
    let sandbox = shop();
    let reader = open(&sandbox);
    jump(&reader, "Cart.total");
    reader.press("j");
    sandbox.edit(
        "billing/cart.py",
        "tax included.\"\"\"\n",
        "tax included.\"\"\"\n        audit()\n",
    );
    reader.press("R").wait_for("audit()");
    wait_for_cursor_on(&reader, "average = net");
    reader.wait_for_no("looking…");

    sandbox.edit("billing/cart.py", "audit()", "audit(self)");
    assert!(!reader.wait_for("new changes: R").text().contains("audit(self)"));
    reader.press(FOCUS).wait_for("audit(self)").wait_for_no("new changes");
    reader.press("R").wait_for("Nothing has changed since.");
}

#[test]
fn a_marked_unit_returns_as_a_diff_against_what_was_seen() {
    let sandbox = shop();
    let reader = open(&sandbox);
    jump(&reader, "Invoice.render");
    reader.press("r").wait_for("✓ reviewed");
    sandbox.edit("billing/invoice.py", "Thank you", "Thanks");
    reader
        .press("R")
        .wait_for("-         lines.append(\"Thank you\")")
        .wait_for("round 1: since you looked");
    reader.wait_for("Invoice.render            +1 −1").wait_for("modified +1 −1");
    reader.press("a").wait_for("all changes").wait_for_no("Thank you");
    reader.wait_for("Invoice.render            +2 −1").wait_for("modified +2 −1");
}

#[test]
fn the_file_tree_reads_a_file_at_a_time() {
    let sandbox = shop();
    let reader = open(&sandbox);
    jump(&reader, "release");
    reader.press("f").wait_for("▾  shop/");
    reader.press("h").wait_for("all changes in this file, 2 units").press(" ").wait_for(" 2/");
}

#[test]
fn the_scope_can_be_changed() {
    let sandbox = shop();
    sandbox.git(&["add", "README.md"]);
    open(&sandbox).press("SStaged\r").wait_for("0/1 reviewed").wait_for("any number of each");
}

#[test]
fn waiting_ends_with_the_feedback() {
    let sandbox = shop();
    let mut reader = sandbox.open(&["review", "--wait"]);
    reader
        .wait_for(" reviewed\n")
        .press("CToo much at once.\rF")
        .wait_for("standard output")
        .press("y");
    assert_eq!(reader.exit_code(), 0);
    reader.wait_for("> Too much at once.");
}

#[test]
fn the_code_under_the_cursor_stays_there_when_the_ranking_arrives() {
    let mut sandbox = shop();
    let hold = hold_analysis(&mut sandbox);
    let reader = sandbox.open(&["review"]);
    wait_until(|| hold.exists().then_some(()), || "git to be held".into());
    reader.wait_for("analysing…").press("nn").wait_for("Thank you").press("j");
    wait_for_cursor_on(&reader, "Thank you");
    std::fs::remove_dir(hold).unwrap();
    reader.wait_for("P0").wait_for("› Invoice.render");
    wait_for_cursor_on(&reader, "Thank you");
}

/// Makes git answer for the first files, then create the folder that this returns, and wait until
/// it is removed.
fn hold_analysis(sandbox: &mut Sandbox) -> PathBuf {
    let script = r#"case "$*" in *check-attr*)
    mkdir "$0.asked" 2>/dev/null || { mkdir "$0.held" 2>/dev/null && mkdir "$0.hold"; }
    while [ -e "$0.hold" ]; do sleep 0.05; done
esac"#;
    // Only such line endings make Klaub ask for a file's attributes.
    sandbox.write("README.md", "# Shop\r\n");
    run_before_git(sandbox, script).with_extension("hold")
}

#[test]
fn the_next_round_begins_with_the_riskiest_unit() {
    let sandbox = shop();
    let reader = open(&sandbox);
    jump(&reader, "Invoice.render");
    reader
        .press("cWhy?\rF")
        .wait_for("File   .klaub/feedback/r1-1.md")
        .press("y")
        .wait_for("Wrote");
    sandbox.edit("billing/invoice.py", "Thank you", "Thanks");
    reader.press("R").wait_for("› load_rates → read_rates");
}

#[test]
fn a_new_function_opens_on_its_code_and_not_on_the_blank_lines_above_it() {
    let sandbox = change("a.py", "x = 1\n", "x = 1\n\n\ndef f():\n    return 2\n");
    wait_for_cursor_on(&open(&sandbox), "def f():");
}

#[test]
fn what_is_left_to_read_comes_first_and_the_rest_takes_one_row_each() {
    let sandbox = shop();
    let reader = open(&sandbox);
    reader.press(&" ".repeat(7)).wait_for("7/9 reviewed");
    sandbox.edit("billing/invoice.py", "Thank you", "Thanks");
    reader.press("R").wait_for("6/9 reviewed");
    let row = |text| position(&reader, text).1;
    assert!(row("▸  format only") < row("✓  Cart.total"));
    assert_eq!(row("✓  Cart.total"), row("✓  load_rates") + 1);
}

#[test]
fn a_caption_is_not_repeated_down_a_run_of_tests() {
    let tests = "def test_a():\n    assert a()\n\n\ndef test_b():\n    assert b(1)\n";
    let screen = frame(&open(&change("tests/test_all.py", "", tests)), "P3 test_b");
    let queue = screen.lines().filter_map(|line| line.split_once('│')).map(|(queue, _)| queue);
    assert_eq!(queue.filter(|row| row.contains("new test")).count(), 1, "{screen}");
}
