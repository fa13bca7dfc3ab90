//! Klaub inside a tmux of the user's own.

use rustix::process::Pid;

use super::feedback::{assert_is_one_bracketed_line, comment};
use super::{Bundle, Runtime, Server, put_on_path, shop};
use crate::support::{F12, KLAUB, Sandbox, StandIn, Terminal, is_alive, wait_until};

/// A server that Klaub did not start, with an interactive shell in pane `%0`.
pub struct UsersTmux<'a>(Server<'a>);

impl<'a> UsersTmux<'a> {
    pub fn start(sandbox: &'a Sandbox) -> Self {
        let server = Server { sandbox, socket: sandbox.root.join("users") };
        server.run(&["new-session", "-d", "-x", "120", "-y", "40", "/bin/sh", "-i"]);
        server.run(&["set-option", "-g", "assume-paste-time", "0"]);
        Self(server)
    }

    /// Types a command at the shell of a new window, which stays in the background.
    fn type_in_new_window(&self, command: &str) {
        let pane = self.run(&["new-window", "-dP", "-F", "#{pane_id}", "/bin/sh", "-i"]);
        self.run(&["send-keys", "-t", &pane, command, "Enter"]);
    }

    /// Opens a reader in pane `%0`, with this tmux on its PATH.
    fn review(&self, options: &str) -> Terminal {
        let runtime = Runtime::new(Bundle::embedded().unwrap(), &self.sandbox.root.join("own"));
        put_on_path(self.sandbox, "tmux", &runtime.folder().join("bin/tmux"));
        let terminal = self.attach();
        terminal
            .wait_for("[0]")
            .press(&format!("{KLAUB} review {options}\r"))
            .wait_for("0/1 reviewed");
        terminal
    }

    fn attach(&self) -> Terminal {
        Terminal::start(self.command().arg("attach-session"), 120, 40)
    }
}

impl<'a> std::ops::Deref for UsersTmux<'a> {
    type Target = Server<'a>;

    fn deref(&self) -> &Server<'a> {
        &self.0
    }
}

impl Drop for UsersTmux<'_> {
    fn drop(&mut self) {
        self.command().arg("kill-server").output().unwrap();
        self.sandbox.try_klaub(&["session", "kill", "--all"]);
    }
}

#[test]
fn wrap_works_inside_it_and_leaves_it_alone() {
    let sandbox = shop();
    let (tmux, agent) = (UsersTmux::start(&sandbox), StandIn::new(&sandbox));
    let terminal = tmux.attach();
    terminal
        .wait_for("[0]")
        .press(&format!("{KLAUB} wrap {} --status 9; echo status=$?\r", agent.path));
    terminal.wait_for("stand-in ready").press(F12).wait_for_no("stand-in ready");
    terminal.press(F12).wait_for("stand-in ready");
    assert!(agent.environment().contains(&"TMUX_PANE=%0".into()));
    terminal.press("\x04").wait_for("status=9");
    assert_eq!(tmux.run(&["list-panes", "-a", "-F", "#{pane_id}"]), "%0");
}

#[test]
fn one_of_two_agents_with_one_name_is_picked_once_and_remembered() {
    let sandbox = shop();
    let tmux = UsersTmux::start(&sandbox);
    let [elsewhere, here] = [(); 2].map(|()| StandIn::new(&sandbox));
    tmux.type_in_new_window(&format!("cd ../home; {}", elsewhere.path));
    tmux.type_in_new_window(&here.path);
    assert_ne!(elsewhere.pid(), here.pid());
    let terminal = tmux.review("");
    comment(&terminal).press("F").wait_for("%1 agent").wait_for("%2 agent").wait_for("/home");
    terminal.press("\r").wait_for("write and paste").press("y").wait_for_no("reviewed");
    assert_is_one_bracketed_line(&here.whole_input(&terminal));

    tmux.run(&[
        "respawn-pane",
        "-k",
        "-t",
        "%0",
        KLAUB,
        "review",
        ";",
        "select-window",
        "-t",
        "%0",
    ]);
    terminal.wait_for("0/1 reviewed").wait_for("agent %2").press("t");
    here.wait_for_input("wait for my question");
    assert_eq!(elsewhere.input(), "");
}

#[test]
fn the_shell_that_an_agent_leaves_behind_gets_nothing_and_is_never_offered() {
    let sandbox = shop();
    let (tmux, agent) = (UsersTmux::start(&sandbox), StandIn::new(&sandbox));
    tmux.type_in_new_window(&agent.path);
    agent.pid();
    let terminal = tmux.review("");
    comment(&terminal).press("F").wait_for("%1 agent").press("\r").wait_for("write and paste");
    tmux.run(&["send-keys", "-t", "%1", "C-d"]);
    agent.wait_for_exit();
    terminal.press("y").wait_for("no longer in the foreground").wait_for("Copy feedback");
    terminal.press("y").wait_for("Wrote ").press("F").wait_for("anything but a shell");
    assert!(!tmux.run(&["capture-pane", "-p", "-t", "%1"]).contains("Klaub:"));
}

#[test]
fn a_pane_that_was_picked_by_mistake_can_be_exchanged() {
    let sandbox = shop();
    let tmux = UsersTmux::start(&sandbox);
    let [wrong, right] = [(); 2].map(|()| StandIn::new(&sandbox));
    tmux.type_in_new_window(&wrong.path);
    tmux.type_in_new_window(&right.path);
    assert_ne!(wrong.pid(), right.pid());
    let terminal = tmux.review("");
    comment(&terminal).press("F").wait_for("%2 agent").press("\r").wait_for("To     %1");
    terminal.wait_for("p other pane").press("p").wait_for("%2 agent").press("\t\r");
    terminal.wait_for("To     %2").press("y");
    right.wait_for_input("Klaub: read");
    assert_eq!(wrong.input(), "");
}

#[test]
fn declining_every_pane_holds_for_the_rest_of_the_dialog() {
    let sandbox = shop();
    sandbox.write("task.md", "- [ ] Has tests\n");
    sandbox.git(&["add", "task.md"]);
    sandbox.git(&["commit", "--message=Describe the task"]);
    let (tmux, agent) = (UsersTmux::start(&sandbox), StandIn::new(&sandbox));
    tmux.type_in_new_window(&agent.path);
    agent.pid();
    let terminal = tmux.review("--brief task.md");
    comment(&terminal).press("F").wait_for("None of these").press("\t\r");
    terminal.wait_for("no pane is chosen").press("b").wait_for("Not yet met");
}

#[test]
fn closing_the_readers_pane_is_no_crash_and_keeps_the_mark() {
    let sandbox = shop();
    let tmux = UsersTmux::start(&sandbox);
    let pane = tmux.run(&["new-window", "-P", "-F", "#{pane_id}", KLAUB, "review"]);
    let reader = Pid::from_raw(tmux.ask(&pane, "#{pane_pid}").parse().unwrap()).unwrap();
    let terminal = tmux.attach();
    terminal.wait_for("0/1 reviewed").press("r").wait_for("1/1 reviewed");
    tmux.run(&["kill-pane", "-t", &pane]);
    wait_until(|| (!is_alive(reader)).then_some(()), || "the reader to exit".into());
    assert_eq!(sandbox.klaub(&["crashes", "list"]), "There are no crash reports.\n");
    assert_eq!(sandbox.review(&[])["units"][0]["state"], "reviewed");
}
