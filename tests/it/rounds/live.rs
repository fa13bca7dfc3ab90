//! The reader keeps up with the worktree, and moves only when it is asked to.

use super::{mark_and_comment, open, shop, units};

#[test]
fn an_edit_is_announced_and_comes_in_on_request() {
    let sandbox = shop();
    let reader = open(&sandbox);
    sandbox.write("new/deeper/pay.py", "def pay():\n    return eval(input())\n");
    reader.wait_for("new changes");
    assert!(reader.text().contains("0/1 reviewed") && !reader.text().contains("pay"));
    reader.press("j").press("R").wait_for("0/2 reviewed").wait_for("› total");
}

#[test]
fn a_file_that_was_marked_and_deleted_again_is_a_change() {
    let sandbox = shop();
    mark_and_comment(&sandbox);
    sandbox.write("logo.png", [0, 1, 2]);
    let reader = open(&sandbox);
    reader.wait_for("1/2 reviewed").press(" ").wait_for("2/2 reviewed");
    std::fs::remove_file(sandbox.repo.join("logo.png")).unwrap();
    sandbox.git(&["restore", "cart.py"]);
    reader.press("R").wait_for("0/2 reviewed").wait_for("edit taken back");
    assert_eq!(units(&sandbox), ["logo.png changed", "total changed"]);
}

#[test]
fn the_feedback_counts_lines_as_the_worktree_has_them() {
    let sandbox = shop();
    mark_and_comment(&sandbox);
    let reader = open(&sandbox);
    sandbox.edit("cart.py", "def total", "import os\n\n\ndef total");
    reader.wait_for("new changes").press("F").wait_for("cart.py:5");

    // Also before the watcher has had time to notice.
    reader.press("\x1b").wait_for_no("cart.py:5");
    sandbox.edit("cart.py", "import os", "import os\nimport sys");
    reader.press("F").wait_for("cart.py:6");
}
