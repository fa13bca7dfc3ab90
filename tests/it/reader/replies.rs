//! The round after the feedback: seeing what the agent says, and resolving comments.

use super::shop::shop;
use super::*;

/// Comments on two units, reads everything and ends the round.
fn after_feedback(sandbox: &Sandbox) -> Terminal {
    let reader = open(sandbox);
    jump(&reader, "Invoice.render");
    reader.press("cEnd with a full stop\r");
    jump(&reader, "Cart.total");
    reader.press("cCan this be zero?\r").press(&" ".repeat(12)).wait_for("9/9 reviewed");
    reader.press("F").wait_for("write the file").press("y").wait_for("round 2");
    reader
}

#[test]
fn a_comment_in_view_is_resolved_without_going_to_its_line() {
    let sandbox = shop();
    let reader = after_feedback(&sandbox);
    sandbox.edit("billing/invoice.py", "Thank you", "Thank you.");
    reader.press("R");
    wait_for_cursor_on(&reader, "Thank you.");
    reader.wait_for("x resolve c1").press("x").wait_for("c1 · you · resolved");
    reader.press("x").wait_for("No open comment is in view").wait_for("2 Comments 1");
}

#[test]
fn space_leads_to_replies_and_notes_on_code_that_has_not_changed() {
    let sandbox = shop();
    let reader = after_feedback(&sandbox);
    jump(&reader, "tax_for");
    sandbox.klaub(&["reply", "c2", "Not here."]);
    reader.wait_for("space next reply");
    sandbox.klaub(&["note", "shop/views.py:11", "This trusts the request."]);
    reader.wait_for("2 Comments 3").press(" ").wait_for("agent: Not here.");
    reader.wait_for("The agent has answered c2 here").press("x").wait_for("Resolved c2");
    reader.press(" ").wait_for("agent's note: This trusts the request.");
    reader.press(" ").wait_for("The agent has written in 1 open comment");
}

#[test]
fn space_leads_to_a_reply_about_the_whole_review() {
    let sandbox = one_line();
    let reader = open(&sandbox);
    reader.press("CAny tests?\r F").wait_for("write the file").press("y").wait_for("round 2");
    sandbox.klaub(&["reply", "c1", "None yet."]);
    reader.wait_for("space next reply").press(" ").wait_for("agent: None yet.");
    reader.press(" ").wait_for_no("None yet.").press(" ").wait_for("Press 2 to see");
}

#[test]
fn the_comments_view_shows_an_edit_near_the_comment_and_moves_on_once_it_is_resolved() {
    let sandbox = shop();
    let reader = after_feedback(&sandbox);
    sandbox.edit("billing/invoice.py", "Thank you", "Thank you.");
    reader.press("R").wait_for("8/9 reviewed").press("2").wait_for("edited nearby");
    reader.wait_for("+         lines.append(\"Thank you.\")");
    reader.press("x").wait_for("x resolve c2").press("k").wait_for("x reopen c1");
    reader.press("12").wait_for("x resolve c2");
}

#[test]
fn the_comments_view_opens_on_what_the_agent_has_answered() {
    let sandbox = shop();
    let reader = after_feedback(&sandbox);
    sandbox.klaub(&["reply", "c2", "Not here."]);
    reader.wait_for("The agent has written").press("2").wait_for("x resolve c2   enter go to");
}

#[test]
fn someone_who_has_finished_is_led_to_the_changes_that_are_waiting() {
    let sandbox = shop();
    let reader = after_feedback(&sandbox);
    sandbox.edit("billing/invoice.py", "Thank you", "Thanks");
    reader.wait_for("R bring in the changes").press(" ").wait_for("R brings in what has changed");
}
