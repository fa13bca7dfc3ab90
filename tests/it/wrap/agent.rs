//! A wrapped agent starts, runs and ends as if it were not wrapped.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use rustix::process::{Pid, Signal, kill_process};

use super::{Server, dirs, session_folders, shop};
use crate::support::{F12, Sandbox, StandIn, Terminal, Wrapped, is_alive, stderr, wait_until};

#[test]
fn odd_arguments_and_an_odd_directory_arrive_unaltered() {
    let sandbox = shop();
    let directory = sandbox.repo.join("#(touch ran) #{pane_id};");
    std::fs::create_dir(&directory).unwrap();
    let words = [";", "a;", "#(touch ran)", "", "--detach", "--", "$HOME `id`", "two\nlines"];
    let mut arguments = words.map(OsString::from).to_vec();
    arguments.extend([OsString::from_vec(b"caf\xe9".to_vec()), "x".repeat(100_000).into()]);
    let wrapped = Wrapped::start_with(&sandbox, |agent| {
        let mut klaub = sandbox.klaub_command();
        Terminal::start(
            klaub.current_dir(&directory).args(["wrap", agent]).args(&arguments),
            80,
            24,
        )
    });
    assert!(wrapped.agent.arguments() == arguments);
    assert_eq!(wrapped.agent.directory(), directory);
    assert_eq!(std::fs::read_dir(directory).unwrap().count(), 0);
}

#[test]
fn the_environment_is_the_users_but_for_the_terminal_and_is_not_stored() {
    let mut sandbox = shop();
    let variables =
        [("API_KEY", "hush-hush"), ("EMPTY", ""), ("SHELL", "/bin/sh"), ("TERM", "xterm-kitty")];
    for (name, value) in variables {
        sandbox.set_env(name, value);
    }
    sandbox.set_env("LONG", "y".repeat(50_000));
    let wrapped = Wrapped::start(&sandbox, &[]);

    let received = wrapped.agent.environment().into_iter().map(|it| it.into_string().unwrap());
    let (terminal, rest): (BTreeSet<_>, _) = received.partition(|it| it.starts_with("TERM="));
    let given = sandbox.env.iter().filter(|(name, _)| name != "TERM");
    assert!(rest == given.map(|(name, value)| format!("{name}={}", value.display())).collect());
    assert!(terminal.first().unwrap().ends_with("-256color"));
    for file in std::fs::read_dir(&session_folders(&sandbox)[0]).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap_or_default();
        assert!(!text.contains("hush-hush"));
    }
}

#[test]
fn colours_and_keys_pass_through() {
    let sandbox = shop();
    let Wrapped { agent, terminal, .. } = &Wrapped::start(&sandbox, &[]);
    terminal.wait_for("F12 or Ctrl+\\ switches");
    assert_eq!(terminal.screen().cell(0, 0).unwrap().fgcolor(), vt100::Color::Rgb(10, 200, 30));
    terminal.press("\x02c\x03é\r\x1b[27;2;13~");
    assert_eq!(agent.whole_input(terminal), "\x02c\x03é\r\x1b[13;2u");
}

#[test]
fn either_key_switches_and_neither_reaches_the_agent() {
    let sandbox = shop();
    let Wrapped { agent, terminal, .. } = &Wrapped::start(&sandbox, &[]);
    terminal.press(F12).wait_for_no("stand-in ready").press("\x1c").wait_for("stand-in ready");
    assert_eq!(agent.whole_input(terminal), "");
}

#[test]
fn an_agent_that_suspends_itself_goes_on() {
    let sandbox = shop();
    let Wrapped { agent, terminal, .. } = &Wrapped::start(&sandbox, &[]);
    assert_eq!(agent.whole_input(terminal.press("\x1aafter")), "\x1aafter");
}

#[test]
fn its_status_and_last_words_are_klaubs_and_nothing_is_left() {
    let sandbox = shop();
    let mut wrapped = Wrapped::start(&sandbox, &["--status", "42"]);
    let pids = ["#{pid}", "#{pane_pid}"].map(|it| Server::of_only_session(&sandbox).ask("%1", it));
    wrapped.terminal.press("\x04");
    assert_eq!(wrapped.terminal.exit_code(), 42);
    wrapped.terminal.wait_for_no("switches").wait_for("stand-in says goodbye");
    assert!(!wrapped.terminal.screen().alternate_screen());
    assert_eq!(session_folders(&sandbox).len(), 0);
    for pid in pids.map(|it| Pid::from_raw(it.parse().unwrap()).unwrap()) {
        wait_until(|| (!is_alive(pid)).then_some(()), || format!("process {pid} to exit"));
    }
}

#[test]
fn death_by_a_signal_is_reported_as_a_shell_would() {
    let sandbox = shop();
    let mut wrapped = Wrapped::start(&sandbox, &[]);
    kill_process(wrapped.agent.pid(), Signal::KILL).unwrap();
    assert_eq!(wrapped.terminal.exit_code(), 137);
}

#[test]
fn a_program_that_fails_at_once_is_heard() {
    let sandbox = shop();
    let mut terminal = sandbox.open(&["wrap", "git", "frobnicate"]);
    assert_eq!(terminal.exit_code(), 1);
    terminal.wait_for_no("switches").wait_for("'frobnicate' is not a git command");
}

#[test]
fn a_tampered_tmux_is_never_run() {
    let sandbox = shop();
    drop(Wrapped::start(&sandbox, &[]));
    let runtime = super::Runtime::new(super::Bundle::embedded().unwrap(), &dirs(&sandbox).cache);
    let (tmux, evidence) = (runtime.folder().join("bin/tmux"), sandbox.root.join("ran"));
    let tamper = || {
        let (other, permissions) =
            (sandbox.root.join("other"), tmux.metadata().unwrap().permissions());
        sandbox.write(&other, format!("#!/bin/sh\n: > {}\n", evidence.display()));
        std::fs::set_permissions(&other, permissions).unwrap();
        std::fs::rename(other, &tmux).unwrap();
    };
    tamper();
    let mut wrapped = Wrapped::start(&sandbox, &["--status", "7"]);
    tamper();
    wrapped.terminal.press("\x04");
    assert_eq!(wrapped.terminal.exit_code(), 7);
    assert!(!evidence.exists());
}

#[test]
fn bad_input_gets_an_error_with_a_hint_and_starts_nothing() {
    let (shop, elsewhere) = (shop(), Sandbox::empty());
    let agent = StandIn::new(&shop);
    for (sandbox, program, cause) in [
        (&shop, "claud", "cannot find a program named \"claud\""),
        (&shop, &agent.path, "needs a terminal"),
        (&elsewhere, &agent.path, "repository"),
    ] {
        let output = sandbox.try_klaub(&["wrap", program]);
        let said = stderr(&output);
        assert!(
            output.status.code() == Some(1) && said.contains(cause) && said.contains("hint: "),
            "{said}"
        );
        assert!(!dirs(sandbox).state.exists());
    }
    assert_eq!(shop.try_klaub(&["wrap"]).status.code(), Some(2));
}
