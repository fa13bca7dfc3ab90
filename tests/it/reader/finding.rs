//! Getting about: search, the palette, filters, impact and the mouse.

use super::shop::shop;
use super::*;

#[test]
fn after_a_search_the_title_the_code_and_the_keys_agree() {
    let sandbox = shop();
    let reader = open(&sandbox);
    reader.press("/quantity\r").wait_for("› Cart.total");
    wait_for_cursor_on(&reader, "item.price * item.quantity");
    reader.press("n").wait_for("› Invoice.render").press("N").wait_for("› Cart.total").press("n");
    reader.press(ESC).wait_for_no("/quantity").press("r").wait_for("✓  Invoice.render");
    reader.wait_for("› Invoice.render").press("/nowhere\r").wait_for("no listed unit has");
}

#[test]
fn a_search_unfolds_what_hides_its_match() {
    let before = numbered(90, "line");
    let sandbox = change("a.txt", &before, &before.replace("line 1.", "first"));
    let reader = open(&sandbox);
    reader.press("/LINE 50\r").wait_for("no listed unit").press("/line 50\r");
    wait_for_cursor_on(&reader, "line 50.");
}

#[test]
fn a_search_highlights_while_it_is_typed_and_no_longer_once_cancelled() {
    let sandbox = change("a.txt", "one\n", "one\nneedle in hay\n");
    let reader = open(&sandbox);
    let is_highlighted = |text: &str| {
        let (row, line) = (0..).zip(text.lines()).find(|(_, it)| it.contains("in hay")).unwrap();
        let column = line.split("needle in").next().unwrap().chars().count() as u16;
        let screen = reader.screen();
        let background = |column| screen.cell(row, column).unwrap().bgcolor();
        background(column) != background(column + "needle ".len() as u16)
    };
    reader.wait_for("in hay").press("/need").wait_for_screen("a highlight", is_highlighted);
    reader.press(ESC).wait_for_screen("no highlight", |text| !is_highlighted(text));
}

#[test]
fn the_header_names_the_paths_once_in_a_new_review_and_in_one_that_is_begun() {
    let sandbox = change("a.txt", "one\n", "two\n");
    for progress in ["0/1", "1/1"] {
        let mut reader = sandbox.open(&["review", "--", "a.txt"]);
        reader.wait_for(progress).wait_for("HEAD…worktree -- a.txt  ").press(" q");
        reader.exit_code();
        assert_eq!(sandbox.review(&["--", "a.txt"])["scope"], "HEAD…worktree -- a.txt");
    }
}

#[test]
fn the_palette_runs_an_action_or_goes_to_a_line() {
    let sandbox = shop();
    let reader = open(&sandbox);
    jump(&reader, "Cart.total");
    reader.press(":why\r").wait_for("Why Cart.total is here").wait_for("surely has 1 caller");
    reader.press(ESC).press(":1\r");
    wait_for_cursor_on(&reader, "import EmptyCart");
    reader.press(BACK);
    wait_for_cursor_on(&reader, "item.quantity");
    reader.press(FORWARD);
    wait_for_cursor_on(&reader, "import EmptyCart");
}

#[test]
fn impact_leads_to_a_call_site_and_back() {
    let sandbox = shop();
    let reader = open(&sandbox);
    jump(&reader, "Cart.total");
    reader
        .press("i")
        .wait_for("sure     return {\"total\": cart.total()}")
        .wait_for("POST /checkout");
    reader.press(ENTER).wait_for("not part of this change");
    wait_for_cursor_on(&reader, "cart.total()");
    reader.press("r").wait_for("not a unit").press(BACK).wait_for("Impact of Cart.total");
    reader.press(ESC).wait_for("billing/cart.py › Cart.total").wait_for(" 0/");
}

#[test]
fn a_finding_is_on_its_line_until_it_is_dismissed() {
    let sandbox = shop();
    let reader = open(&sandbox);
    reader.press("/mark.skip\r").wait_for("test-skipped: ");
    assert_eq!(position(&reader, "test-skipped: ").1, position(&reader, "@pytest.mark.skip").1 + 1);
    reader
        .press(ESC)
        .press("d")
        .wait_for_no("test-skipped: ")
        .press("u")
        .wait_for("test-skipped: ");
}

#[test]
fn filters_narrow_the_queue() {
    let sandbox = shop();
    let reader = open(&sandbox);
    reader
        .wait_for("Invoice.render")
        .press("=findings\r")
        .wait_for("only with findings")
        .wait_for_no("Invoice.render");
    reader.press("=invoice\r").wait_for("› Invoice.render").wait_for_no("Cart.total");
    reader
        .press(" ")
        .wait_for("All that passes the filter is reviewed")
        .press(ESC)
        .wait_for("Cart.total");
}

fn mouse(reader: &Terminal, button: u8, text: &str) {
    let (column, row) = position(reader, text);
    reader.press(&format!("\x1b[<{button};{};{}M", column + 1, row + 1));
}

#[test]
fn the_mouse_clicks_selects_and_scrolls() {
    let (click, drag, wheel_down) = (0, 32, 65);
    let sandbox = shop();
    sandbox.write("long.txt", numbered(90, "line"));
    let reader = open(&sandbox);
    mouse(&reader, click, "long.txt");
    mouse(&reader, click, "line 3.");
    mouse(&reader, drag, "line 5.");
    reader.press("c").wait_for("Comment on long.txt:3-5").press(ESC).wait_for("? help");
    mouse(&reader, wheel_down, "line 9.");
    reader.wait_for_no("line 3.").wait_for("line 4.");
    mouse(&reader, click, "Comments");
    reader.wait_for("No comments yet");
}

#[test]
fn a_finding_on_an_untouched_line_is_only_listed_with_the_reasons() {
    let code = "def f(text):\n    value = eval(text)\n    return value\n";
    let sandbox = change("a.py", code, &code.replace("return value", "return value + 1"));
    let reader = open(&sandbox);
    assert!(!frame(&reader, "eval(text)").contains("dynamic-eval"));
    reader.press("w").wait_for("dynamic-eval (existing)");
}
