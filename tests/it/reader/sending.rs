//! What the user is shown before anything goes into an agent's input.

use super::*;
use crate::support::{F12, Wrapped};

#[test]
fn the_confirmation_shows_the_pane_and_the_exact_line() {
    let sandbox = one_line();
    let wrapped = Wrapped::start(&sandbox, &[]);
    let reader = wrapped.open_reader();
    reader.wait_for("0/1").press("cWhy?\rF").wait_for("To     %0").wait_for("│ stand-in ready");
    reader.wait_for("Paste  Klaub: read .klaub/feedback/r1-1.md").wait_for("empty or ready");
    reader.press("\rn").wait_for("? help");
    assert_eq!(wrapped.agent.input(), "");
    assert!(!sandbox.repo.join(".klaub/feedback").exists());
}

#[test]
fn a_question_waits_for_a_confirmation_only_if_the_settings_say_so() {
    let sandbox = one_line();
    let question = "Klaub: wait for my question about a.txt";
    let wrapped = Wrapped::start(&sandbox, &[]);
    wrapped.open_reader().wait_for("0/1").press("t");
    wrapped.agent.wait_for_input(question);

    let sandbox = one_line();
    configure(&sandbox, "[integration]\nask_agent_confirms = true\n");
    let wrapped = Wrapped::start(&sandbox, &[]);
    wrapped.open_reader().wait_for("0/1").press("t").wait_for("y paste").wait_for(question);
    assert_eq!(wrapped.agent.input(), "");
    wrapped.terminal.press("y");
    wrapped.agent.wait_for_input(question);
}

#[test]
fn the_next_round_opens_on_the_changes_wherever_the_feedback_was_sent_from() {
    let sandbox = one_line();
    let wrapped = Wrapped::start(&sandbox, &[]);
    let reader = wrapped.open_reader();
    reader.wait_for("0/1").press("cWhy?\r2").wait_for("not sent yet");
    reader.press("F").wait_for("write and paste").press("y");
    wrapped.wait_for_agent().press(F12).wait_for("round 2").wait_for("space reviewed");
}

#[test]
fn a_low_screen_shows_more_than_the_first_comment() {
    let sandbox = one_line();
    let reader = open_at(&sandbox, 80, 24);
    reader.press("CFirst\rcSecond\rF").wait_for("> First").wait_for("> Second");
}
