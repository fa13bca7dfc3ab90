//! Klaub inside a tmux of the user's own.

use super::{Server, shop};
use crate::support::{F12, KLAUB, Sandbox, StandIn, Terminal};

/// A server that Klaub did not start, with an interactive shell in pane `%0`.
pub struct UsersTmux<'a>(Server<'a>);

impl<'a> UsersTmux<'a> {
    pub fn start(sandbox: &'a Sandbox) -> Self {
        let server = Server { sandbox, socket: sandbox.root.join("users") };
        server.run(&["new-session", "-d", "-x", "120", "-y", "40", "/bin/sh", "-i"]);
        server.run(&["set-option", "-g", "assume-paste-time", "0"]);
        Self(server)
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
