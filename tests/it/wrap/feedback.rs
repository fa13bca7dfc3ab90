//! The whole loop, through the real reader.

use rustix::process::{Signal, kill_process};

use super::{Server, session_folders, shop};
use crate::support::{F12, StandIn, Terminal, Wrapped};

pub fn comment(reader: &Terminal) -> &Terminal {
    reader.wait_for("0/1 reviewed").press("cAn empty cart divides by zero").wait_for("by zero");
    reader.press("\r").wait_for("c1")
}

/// Returns the file that the line names.
pub fn assert_is_one_bracketed_line(input: &str) -> &str {
    let line =
        input.strip_prefix("\x1b[200~").and_then(|it| it.strip_suffix("\x1b[201~")).expect(input);
    assert!(line.starts_with("Klaub: ") && line.chars().count() <= 150, "{line:?}");
    assert!(!line.contains(char::is_control) && !line.contains("zero"), "{line:?}");
    line.split(' ').find(|word| word.ends_with(".md")).unwrap()
}

#[test]
fn a_comment_reaches_the_agent_as_one_bracketed_line_and_nothing_else() {
    let sandbox = shop();
    let wrapped = Wrapped::start(&sandbox, &[]);
    let reader = comment(wrapped.open_reader());
    reader.press("F").wait_for("write and paste").wait_for("%0 agent").wait_for("stand-in ready");
    reader.press("y");
    let input = wrapped.agent.whole_input(wrapped.wait_for_agent());
    assert!(sandbox.read(assert_is_one_bracketed_line(&input)).contains("divides by zero"));
}

#[test]
fn the_reviewer_is_told_that_the_pane_is_scrolled_back_or_asking() {
    let sandbox = shop();
    let wrapped = Wrapped::start(&sandbox, &[]);
    wrapped.terminal.press("Run it? (y/n)").wait_for("(y/n)");
    let reader = comment(wrapped.open_reader());
    Server::of_only_session(&sandbox).run(&["copy-mode", "-t", "%0"]);
    reader.press("F").wait_for("scrolled back").wait_for("asking a question").press("y");
    assert_is_one_bracketed_line(
        &wrapped.agent.wait_for_input("\x1b[201~").replace("Run it? (y/n)", ""),
    );
}

#[test]
fn a_pane_that_is_replaced_during_the_confirmation_gets_nothing() {
    let sandbox = shop();
    let (wrapped, stranger) = (Wrapped::start(&sandbox, &[]), StandIn::new(&sandbox));
    let reader = comment(wrapped.open_reader()).press("F").wait_for("write and paste");
    Server::of_only_session(&sandbox).run(&["respawn-pane", "-k", "-t", "%0", &stranger.path, "-"]);
    stranger.pid();
    reader.press("y").wait_for("Nothing is pasted").wait_for("Copy feedback").wait_for("Show file");
    assert_eq!(stranger.whole_input(reader.press(F12).wait_for_no("Show file")), "");
}

#[test]
fn a_review_in_hand_outlasts_the_agent_and_then_ends_the_session() {
    let sandbox = shop();
    let mut wrapped = Wrapped::start(&sandbox, &[]);
    let reader = wrapped.open_reader().press("cHalf a").wait_for("Half a");
    kill_process(wrapped.agent.pid(), Signal::TERM).unwrap();
    reader.wait_for("the agent has exited ·").press(" thought\r").wait_for("c1");
    reader.press("F").wait_for("Nothing is pasted").press("c").wait_for_no("Nothing is pasted");
    let server = Server::of_only_session(&sandbox);
    server.wait_for("%1", "#{?buffer_size,copied,}", "copied");
    assert!(server.run(&["show-buffer"]).contains("Half a thought"));
    reader.press("q");
    assert_eq!(wrapped.terminal.exit_code(), 143);
    assert!(sandbox.klaub(&["feedback"]).contains("Half a thought"));
    assert_eq!(session_folders(&sandbox).len(), 0);
}

#[test]
fn quitting_the_reader_returns_to_the_agent_and_a_fresh_one_waits() {
    let sandbox = shop();
    let wrapped = Wrapped::start(&sandbox, &[]);
    wrapped.open_reader().press("q").wait_for("stand-in ready");
    sandbox.write("tax.py", "def tax_for(net):\n    return net / 5\n");
    wrapped.open_reader().wait_for("tax_for");
    assert_eq!(wrapped.agent.input(), "");
}

#[test]
fn switching_is_a_focus_event_for_a_program_that_asks() {
    let sandbox = shop();
    let wrapped = Wrapped::start(&sandbox, &["--focus"]);
    wrapped.open_reader().press(F12);
    wrapped.agent.wait_for_input("\x1b[O\x1b[I");
}
