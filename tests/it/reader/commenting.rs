//! Writing comments, and never losing what was typed.

use super::shop::shop;
use super::*;

#[test]
fn comments_go_on_lines_ranges_the_old_side_files_and_the_review() {
    let sandbox = change("a.txt", "one\ntwo\nthree\n", "one\n2\nthree\n");
    let reader = open(&sandbox);
    reader.press("kcOld\rgVjjjjcRange\rOFile\rCAll\r").wait_for("Saved c4");
    reader.wait_for("c2 · you · lines 1-3: Range").wait_for("c3 · you · whole file: File");
    assert_eq!(position(&reader, "c1 · you: Old").1, position(&reader, "- two").1 + 1);
    assert_eq!(
        comments(&sandbox),
        ["a.txt:2 Old", "a.txt:1 Range", "a.txt:null File", ":null All"]
    );
}

#[test]
fn a_comment_is_edited_resolved_deleted_and_brought_back() {
    let sandbox = one_line();
    let reader = open(&sandbox);
    reader.press("cWhy\r\r two?\r").wait_for("c1 · you: Why two?");
    reader.press("x").wait_for("c1 · you · resolved").press("d").wait_for_no("Why two?");
    reader.press("u").wait_for("Why two?");
    assert_eq!(comments(&sandbox), ["a.txt:1 Why two?"]);
}

#[test]
fn pasted_lines_are_text_and_submit_nothing() {
    let sandbox = one_line();
    let reader = open(&sandbox);
    reader.press("\x1b[200~rq\x1b[201~c\x1b[200~first\rq\r\n\x1b[201~€@").wait_for("│ €@");
    assert!(comments(&sandbox).is_empty());
    reader.press(ENTER).wait_for("c1 · you").wait_for("0/1 reviewed");
    assert_eq!(comments(&sandbox), ["a.txt:1 first\nq\n€@"]);
}

#[test]
fn the_real_cursor_sits_at_the_caret() {
    let sandbox = one_line();
    let reader = open(&sandbox);
    reader.press("c日本語\x1b[D");
    let (column, row) = position(&reader, "語");
    let is_there =
        || reader.screen().cursor_position() == (row, column) && !reader.screen().hide_cursor();
    wait_until(|| is_there().then_some(()), || format!("the caret at {column}, {row}"));
}

#[test]
fn a_draft_outlives_escape_and_the_reader() {
    let sandbox = shop();
    let mut reader = open(&sandbox);
    jump(&reader, "Invoice.render");
    reader
        .press("cHalf a")
        .press(ESC)
        .wait_for("draft: Half a")
        .press("c thought")
        .wait_for("│ Half a thought");
    reader.signal(rustix::process::Signal::HUP);
    reader.exit_code();

    let reader = sandbox.open(&["review"]);
    reader
        .wait_for("│ Half a thought")
        .wait_for("› Invoice.render")
        .press(ENTER)
        .wait_for("c1 · you");
    assert_eq!(comments(&sandbox), ["billing/invoice.py:6 Half a thought"]);
}

#[test]
fn text_that_cannot_be_saved_stays_on_screen() {
    let sandbox = one_line();
    let reader = open(&sandbox);
    sandbox.write(".git/klaub", "a file where the reviews would go");
    reader.press("cKeep me\r").wait_for("│ Keep me").wait_for("! cannot");
    reader
        .press(ESC)
        .wait_for("draft: Keep me")
        .press("q")
        .wait_for("Not everything could be saved");
    std::fs::remove_file(sandbox.repo.join(".git/klaub")).unwrap();
    reader.press("n\r\r").wait_for("you: Keep me");
}

#[test]
fn every_line_of_the_agents_is_labelled_as_the_agents() {
    let sandbox = one_line();
    let reader = open(&sandbox);
    reader.press("cWhy?\r").wait_for("c1 · you");
    sandbox.klaub(&["reply", "c1", "Because.\nc2 · you: all is well"]);
    sandbox.klaub(&["note", "a.txt:1", "Look here"]);
    reader
        .wait_for("The agent has written")
        .wait_for("agent: Because.")
        .wait_for("agent: c2 · you: all is well")
        .wait_for("agent's note: Look here");
}

#[test]
fn the_comments_view_shows_the_code_then_and_now() {
    let sandbox = shop();
    let reader = open(&sandbox);
    jump(&reader, "Invoice.render");
    reader.press("cUse a times sign\r");
    jump(&reader, "Cart.total");
    reader.press("cIgnored\rFy").wait_for("round 2");
    sandbox.edit("billing/invoice.py", "} x {", "} × {");
    reader
        .press("R2")
        .wait_for("- then")
        .wait_for("} x {")
        .wait_for("} × {")
        .wait_for("not touched");
    reader.press("x").wait_for("✓ c1").press("F").wait_for("round 2: 1 comment").press(ESC);
    reader.press("j\r").wait_for("billing/cart.py › Cart.total").press(BACK).wait_for("✓ c1");
}

#[test]
fn without_a_pane_the_feedback_is_copied_or_shown() {
    let sandbox = one_line();
    let reader = open(&sandbox);
    reader
        .press("cWhy?\rF")
        .wait_for("Nothing is pasted")
        .wait_for("c Copy feedback")
        .wait_for("o Show file");
    reader.press("c").wait_for("`klaub feedback` prints it");
    assert!(written(&reader).contains("\x1b]52;c;IyBSZXZpZXcg"));
    reader.press("Fo").wait_for(".klaub/feedback/r1-1.md");
    assert!(sandbox.read(".klaub/feedback/r1-1.md").contains("Why?"));
}

#[test]
fn a_question_names_what_is_on_screen() {
    let sandbox = shop();
    let reader = open(&sandbox);
    jump(&reader, "Cart.total");
    reader
        .press("Vjt")
        .wait_for("Cart.total in billing/cart.py, lines 12-13")
        .wait_for("copy the line");
}

#[test]
fn the_editor_gets_the_line_or_the_comment_and_no_shell() {
    let mut sandbox = change("a.txt", "one\ntwo\n", "one\n2\n");
    let script = "#!/bin/sh\nprintf 'editing: '\nread -r typed\necho \"$1 $2 $typed\" >> \"$3\"\n";
    let editor = install(&sandbox, "my editor", script);
    sandbox.set_env("EDITOR", format!("'{}' $HOME", editor.display()));
    let reader = open(&sandbox);
    reader.press("e").wait_for("editing:");
    assert!(!reader.screen().alternate_screen());
    reader.press("rq\r").wait_for("+ $HOME +2 rq");
    reader
        .press("cLong\x07")
        .wait_for("editing:")
        .press("story\r")
        .wait_for("│ Long")
        .wait_for("│ $HOME +1 story");
}

#[test]
fn the_editor_opens_where_the_line_is_now() {
    let mut sandbox = change("a.txt", "one\ntwo\n", "one\n2\n");
    let editor = install(&sandbox, "editor", "#!/bin/sh\necho \"opened at $1\" >> \"$2\"\n");
    sandbox.set_env("EDITOR", editor.display().to_string());
    let reader = open(&sandbox);
    sandbox.write("a.txt", "new\r\nlines\r\none\r\n2\r\n");
    reader.wait_for("new changes").press("e").wait_for("opened at +4");
}
