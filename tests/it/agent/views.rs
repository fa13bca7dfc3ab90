//! The Decisions, Flow, Tests and Brief views, on a pseudo-terminal.

use serde_json::{Value, json};

use super::reports::{NAMED, write_reports};
use super::runs::{STUBBORN_CHILD, journal};
use super::{context, flow, propose, shop, wait_for_end_of};
use crate::support::{KLAUB, Sandbox, Terminal};

fn open(shop: &Sandbox, arguments: &[&str]) -> Terminal {
    let reader = shop.open(&[&["review"], arguments].concat());
    reader.wait_for(" reviewed");
    reader
}

fn decisions(shop: &Sandbox) -> Value {
    json!({ "version": 1, "snapshot": context(shop)["snapshot"], "decisions": [
        { "id": "d1", "title": "When to round", "choice": "Never", "why": "Whole cents",
          "alternatives": ["Round each line"],
          "refs": [{ "path": "billing/cart.py", "line": 6 }, { "path": "shop/views.py" }] },
        { "id": "d2", "title": "Clearing", "choice": "A new list", "why": "No aliasing" },
    ] })
}

/// Writes the feedback file, and returns it.
fn send(shop: &Sandbox, reader: &Terminal) -> String {
    reader.press("F").wait_for("write the file").press("y").wait_for("Wrote ");
    shop.klaub(&["feedback"])
}

#[test]
fn decisions_appear_beside_their_code_and_answers_outlive_them() {
    let shop = shop();
    let reader = open(&shop, &[]);
    reader.press("3").wait_for("A asks the agent to write .klaub/decisions.json");
    shop.write(".klaub/decisions.json", decisions(&shop).to_string());
    reader.wait_for("Whole cents").wait_for("return sum(self.prices)").wait_for("Decisions 2");
    reader.press("]").wait_for("def checkout");
    reader.press("y").wait_for("No aliasing").press("k").wait_for("Accepted.");
    reader.press("a").wait_for("alternatives?").press("\r").wait_for("alternative picked");
    std::fs::remove_file(shop.repo.join(".klaub/decisions.json")).unwrap();
    reader.wait_for("no decisions");
    let feedback = send(&shop, &reader);
    assert!(feedback.contains("Round each line") && !feedback.contains("Accepted"), "{feedback}");
}

#[test]
fn a_refused_or_stale_document_shows_only_why() {
    let shop = shop();
    let mut document = decisions(&shop);
    document["decisions"][1]["why"] = "\x1b]2;owned\x07".into();
    shop.write(".klaub/decisions.json", document.to_string());
    shop.write(".klaub/flow.json", flow(&shop).to_string());
    let reader = open(&shop, &[]);
    reader.press("3").wait_for("$.decisions[1].why holds the control character U+001B");
    assert!(!reader.text().contains("When to round"));
    reader.press("4").wait_for("A customer pays");
    shop.edit("billing/cart.py", "sum(", "max(");
    reader.press("R").wait_for("is for another state of the code");
    assert!(!reader.text().contains("A customer pays"));
    assert!(!String::from_utf8_lossy(&reader.received()).contains("owned"));
}

#[test]
fn a_flow_is_a_tree_that_folds_and_that_space_reviews_in_order() {
    let shop = shop();
    let reader = open(&shop, &[]);
    reader
        .press("4")
        .wait_for("Klaub's own paths")
        .wait_for("POST /checkout")
        .wait_for("→ Cart.total");
    shop.write(".klaub/flow.json", flow(&shop).to_string());
    reader.wait_for("→ Add up the cart").wait_for("? Work out the mean").wait_for("↺ again");
    reader.wait_for("Left out: 1 unit").press("h").wait_for("folded").wait_for_no("Add up");
    reader.press(" ").wait_for("confirms that checkout calls this");
    reader.press(" ").wait_for("found no call from checkout").wait_for("1/2 reviewed");
    reader.press(" ").wait_for("in no step of the agent's flow").wait_for("self.prices = []");
    reader.press(" ").wait_for("2/2 reviewed").wait_for("the end of the flow");
}

#[test]
fn reports_mark_the_gutter_and_a_failure_becomes_a_comment() {
    let shop = shop();
    write_reports(&shop);
    let reader = open(&shop, &NAMED);
    reader.press("/self.prices = []\r").wait_for("░");
    reader.press("5").wait_for("tests reach 1 of 2 units · 2 failed, 2 passed, 1 skipped");
    reader.wait_for("✓ test_total").wait_for("no test").wait_for("ZeroDivisionError");
    reader.press("c").wait_for("This failure is comment c1").press("c");
    let feedback = send(&shop, &reader);
    assert!(
        feedback.contains("tests/test_cart.py:12") && feedback.contains("1 comment"),
        "{feedback}"
    );
}

#[test]
fn a_run_that_floods_hangs_and_has_children_blocks_no_key_and_ends_when_cancelled() {
    let shop = shop();
    propose(
        &shop,
        &format!("{STUBBORN_CHILD}echo $$ > out/runner\nexec yes 'flood \x1b]2;owned\x07'"),
    );
    let reader = open(&shop, &[]);
    reader.press("5\x14").wait_for("Run the tests?").wait_for("sh out/tests.sh pytest");
    assert!(!shop.repo.join("out/child").exists());
    reader.press("y").wait_for("flood").press("2").wait_for("No comments yet");
    reader.press("5X").wait_for("cancelled");
    wait_for_end_of(&shop, "out/child");
    wait_for_end_of(&shop, "out/runner");
    assert!(!String::from_utf8_lossy(&reader.received()).contains("owned"));
}

#[test]
fn quitting_ends_a_run_and_completes_its_record() {
    let shop = shop();
    propose(&shop, &format!("{STUBBORN_CHILD}wait"));
    let mut reader = open(&shop, &[]);
    reader.press("5").wait_for("test_total").press("T").wait_for("test_cart.py::test_total");
    reader.press("y").wait_for("child started").press("q");
    assert_eq!(reader.exit_code(), 0);
    wait_for_end_of(&shop, "out/child");
    assert!(journal(&shop).contains("cancelled"));
}

#[test]
fn a_failed_run_becomes_a_comment() {
    let shop = shop();
    propose(&shop, "echo expected 3; exit 1");
    let reader = open(&shop, &[]);
    reader.press("5\x14").wait_for("Run the tests?").press("y").wait_for("failed with status 1");
    reader.press("c").wait_for("comment c1");
    assert!(send(&shop, &reader).contains("expected 3"));
}

#[test]
fn the_brief_comes_from_standard_input_and_its_unticked_criteria_go_out() {
    let shop = shop();
    shop.write(
        "out/task.md",
        "\u{feff}# The task\r\n\r\n- Add **up** prices\r\n- Take coupons\r\n",
    );
    let mut command = shop.command("sh");
    command.args(["-c", "exec \"$0\" review --brief - < out/task.md", KLAUB]);
    let reader = Terminal::start(&command, 80, 24);
    reader.wait_for(" reviewed").press("6").wait_for("[ ] Add up prices");
    reader.press("nx").wait_for("[✓] Add up prices");
    let feedback = send(&shop, &reader);
    assert!(feedback.contains("Take coupons") && !feedback.contains("Add up"), "{feedback}");
}

#[test]
fn each_view_survives_any_size() {
    let shop = shop();
    write_reports(&shop);
    shop.write("out/task.md", "- a\n  - b\n    - 日本語\n\n---\n");
    shop.write(".klaub/decisions.json", decisions(&shop).to_string());
    shop.write(".klaub/flow.json", flow(&shop).to_string());
    for (columns, rows) in [(20, 5), (40, 12), (101, 6)] {
        let mut command = shop.klaub_command();
        command.args(["review", "--brief", "out/task.md"]).args(NAMED);
        let mut reader = Terminal::start(&command, 120, 40);
        reader.wait_for("Decisions 2").wait_for("Flow 3").press("5").wait_for("tests reach");
        reader.resize(columns, rows);
        reader.press("3j k4nn hl5jjn 6jn q");
        assert_eq!(reader.exit_code(), 0);
    }
}
