//! Several sessions, and sessions that outlive their terminal.

use std::os::unix::fs::PermissionsExt;

use rustix::process::Signal;

use super::users_tmux::UsersTmux;
use super::{Server, dirs, session_folders, shop};
use crate::support::{F12, StandIn, Wrapped, is_alive, stderr, wait_until};

#[test]
fn several_sessions_are_listed_attached_and_killed_one_by_one() {
    let sandbox = shop();
    let first = Wrapped::start(&sandbox, &[]);
    let second = StandIn::new(&sandbox);
    let id = sandbox.klaub(&["wrap", "--detach", "--", &second.path, "--status", "5"]);
    let list = sandbox.klaub(&["session", "list"]);
    let ids: Vec<_> = list.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(
        ids.len() == 2 && ids[1] == id.trim() && list.contains(sandbox.repo.to_str().unwrap()),
        "{list}"
    );
    assert!(stderr(&sandbox.try_klaub(&["session", "kill"])).contains("several sessions"));

    let mut terminal = sandbox.open(&["session", "attach", ids[1]]);
    terminal.wait_for("stand-in ready");
    sandbox.klaub(&["session", "kill", ids[0]]);
    first.agent.wait_for_exit();
    first.terminal.wait_for("was ended");
    terminal.press("\x04");
    assert_eq!(terminal.exit_code(), 5);
    assert_eq!(sandbox.klaub(&["session", "list"]), "No session is running.\n");
}

#[test]
fn the_agent_outlives_its_terminal() {
    let sandbox = shop();
    let mut wrapped = Wrapped::start(&sandbox, &[]);
    wrapped.terminal.signal(Signal::TERM);
    wrapped.terminal.exit_code();
    wrapped.terminal.wait_for("klaub session attach");
    let again = sandbox.open(&["session", "attach"]);
    assert_eq!(wrapped.agent.whole_input(again.wait_for("stand-in ready").press("back")), "back");
}

#[test]
fn a_detached_session_tidies_up_when_its_agent_exits() {
    let sandbox = shop();
    let agent = StandIn::new(&sandbox);
    sandbox.klaub(&["wrap", "--detach", &agent.path]);
    rustix::process::kill_process(agent.pid(), Signal::TERM).unwrap();
    wait_until(|| session_folders(&sandbox).is_empty().then_some(()), || "its folder to go".into());
}

#[test]
fn killing_a_session_ends_an_agent_that_ignores_the_hang_up() {
    let sandbox = shop();
    let wrapped = Wrapped::start(&sandbox, &["--stubborn"]);
    sandbox.klaub(&["session", "kill"]);
    assert!(!is_alive(wrapped.agent.pid()));
}

#[test]
fn a_state_directory_too_deep_for_a_socket_path_still_works() {
    let mut sandbox = shop();
    sandbox.set_env("XDG_STATE_HOME", sandbox.root.join("deep".repeat(40)));
    let mut wrapped = Wrapped::start(&sandbox, &["--status", "3"]);
    assert!(sandbox.klaub(&["session", "list"]).contains("agent"));
    wrapped.terminal.press("\x04");
    assert_eq!(wrapped.terminal.exit_code(), 3);
}

#[test]
fn the_private_server_is_closed_to_others_and_reads_no_configuration() {
    let sandbox = shop();
    sandbox.write(sandbox.home.join(".tmux.conf"), "set -g @read yes\n");
    let _wrapped = Wrapped::start(&sandbox, &[]);
    let server = Server::of_only_session(&sandbox);
    assert_eq!(server.ask("%0", "#{@read}"), "");
    for folder in [server.socket.parent().unwrap(), &dirs(&sandbox).state, &dirs(&sandbox).cache] {
        assert_eq!(folder.metadata().unwrap().permissions().mode() & 0o777, 0o700, "{folder:?}");
    }
    let bindings = server.run(&["list-keys", "-T", "root"]);
    assert!(!bindings.contains("split-window") && !bindings.contains("new-window"), "{bindings}");
}

#[test]
fn kill_does_not_follow_a_link_to_another_server() {
    let sandbox = shop();
    let users = UsersTmux::start(&sandbox);
    let _wrapped = Wrapped::start(&sandbox, &[]);
    let socket = Server::of_only_session(&sandbox).socket;
    let moved = sandbox.root.join("moved");
    std::fs::rename(&socket, &moved).unwrap();
    std::os::unix::fs::symlink(&users.socket, &socket).unwrap();
    sandbox.klaub(&["session", "kill", "--all"]);
    let survived = users.command().arg("has-session").status().unwrap().success();
    std::fs::rename(moved, socket).unwrap();
    assert!(survived);
}

#[test]
fn the_switch_keys_are_the_users_to_choose() {
    let sandbox = shop();
    sandbox.write(
        dirs(&sandbox).config.join("config.toml"),
        "[integration]\nswitch_keys = [\"ctrl+g\"]\n",
    );
    let Wrapped { agent, terminal, .. } = &Wrapped::start(&sandbox, &[]);
    assert_eq!(agent.whole_input(terminal.wait_for("Ctrl+G switches").press(F12)), F12);
    terminal.press("\x07").wait_for("0/1 reviewed");
}
