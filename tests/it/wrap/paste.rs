//! The checked paste itself, into the pane of a wrapped agent.

use klaub::tmux::{PasteLine, WrappedSession};

use super::{Server, dirs, shop};
use crate::support::{Sandbox, StandIn, Wrapped};

const BRACKETED: &str = "\x1b[200~Klaub: hello;\x1b[201~";

fn paste(sandbox: &Sandbox) -> Result<(), String> {
    let (session, _) = WrappedSession::all(&dirs(sandbox)).remove(0);
    let outcome = session.tmux().paste(session.agent().unwrap(), &PasteLine::new("hello;"));
    assert_eq!(Server::of_only_session(sandbox).run(&["list-buffers"]), "");
    outcome.map_err(|error| error.message)
}

#[test]
fn a_pane_in_copy_mode_still_gets_one_bracketed_line() {
    let sandbox = shop();
    let wrapped = Wrapped::start(&sandbox, &[]);
    Server::of_only_session(&sandbox).run(&["copy-mode", "-t", "%0"]);
    assert_eq!(paste(&sandbox), Ok(()));
    assert_eq!(wrapped.agent.whole_input(&wrapped.terminal), BRACKETED);
}

#[test]
fn a_respawned_pane_gets_nothing() {
    let sandbox = shop();
    let wrapped = Wrapped::start(&sandbox, &[]);
    let stranger = StandIn::new(&sandbox);
    Server::of_only_session(&sandbox).run(&["respawn-pane", "-k", "-t", "%0", &stranger.path, "-"]);
    stranger.pid();
    assert_eq!(paste(&sandbox), Err("pane %0 now runs another process than the agent".into()));
    assert_eq!(stranger.whole_input(&wrapped.terminal), "");
}

#[test]
fn a_dead_or_missing_pane_gets_nothing_and_nor_does_its_neighbour() {
    let sandbox = shop();
    let wrapped = Wrapped::start(&sandbox, &[]);
    let server = Server::of_only_session(&sandbox);
    server.run(&["set-option", "-g", "remain-on-exit", "on", ";", "select-window", "-t", "%1"]);
    rustix::process::kill_process(wrapped.agent.pid(), rustix::process::Signal::KILL).unwrap();
    server.wait_for("%0", "#{pane_dead}", "1");
    assert_eq!(paste(&sandbox), Err("the agent in pane %0 has exited".into()));
    server.run(&["kill-pane", "-t", "%0"]);
    assert_eq!(paste(&sandbox), Err("the agent in pane %0 has exited".into()));
}

#[test]
fn a_pane_whose_input_is_off_is_not_said_to_have_been_pasted_into() {
    let sandbox = shop();
    let _wrapped = Wrapped::start(&sandbox, &[]);
    Server::of_only_session(&sandbox).run(&["select-pane", "-d", "-t", "%0"]);
    assert_eq!(paste(&sandbox), Err("input to pane %0 is turned off".into()));
}

#[test]
fn a_program_that_would_take_a_paste_for_keys_gets_none_where_tmux_can_tell() {
    let sandbox = shop();
    let wrapped = Wrapped::start(&sandbox, &["--unbracketed"]);
    let server = Server::of_only_session(&sandbox);
    let can_tell = !server.ask("%0", "#{bracket_paste_flag}").is_empty();
    server.run(&["copy-mode", "-t", "%0"]);
    let outcome = (paste(&sandbox), wrapped.agent.whole_input(&wrapped.terminal));
    let refusal = "the program in pane %0 would take a paste for keys";
    if can_tell {
        assert_eq!(outcome, (Err(refusal.into()), String::new()));
    } else {
        assert_eq!(outcome, (Ok(()), "Klaub: hello;".into()));
    }
}
