//! Tells one pane from another, looks at it, and pastes into it.

use serde::{Deserialize, Serialize};

use super::client::{Script, Tmux};
use super::line::PasteLine;
use crate::domain::error::{Error, Result};
use crate::domain::text::{SafeText, sanitize_terminal_text};

/// How many of a pane's last lines are shown.
const TAIL_LINES: usize = 8;

/// A pane and the process that it was started with. A respawned pane has another identity.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PaneIdentity {
    pub id: u32,
    pub pid: u32,
}

#[derive(Debug, Clone)]
pub struct PaneView {
    /// The program in the foreground.
    pub command: SafeText,
    pub title: SafeText,
    pub directory: SafeText,
    pub tail: Vec<SafeText>,
    pub is_scrolled_back: bool,
}

/// Nothing was pasted, and why.
pub fn refusal(why: impl Into<String>) -> Error {
    Error::new(why).hint("copy the feedback, or give the agent its file")
}

impl PaneIdentity {
    /// As tmux writes it: `%3`.
    pub fn target(self) -> String {
        format!("%{}", self.id)
    }

    /// A format that comes to `ready` only where this very pane can take a paste. Before 3.7, tmux
    /// does not say whether a program has asked for bracketed paste, and in copy mode it cannot.
    fn readiness(self) -> String {
        let Self { id, pid } = self;
        [
            (format!("#{{!=:#{{pane_id}} #{{pane_dead}},%{id} 0}}"), "gone"),
            (format!("#{{!=:#{{pane_pid}},{pid}}}"), "replaced"),
            ("#{pane_input_off}".to_owned(), "locked"),
            ("#{==:#{pane_in_mode} #{bracket_paste_flag},0 0}".to_owned(), "unbracketed"),
        ]
        .iter()
        .rfold("ready".to_owned(), |rest, (fault, word)| format!("#{{?{fault},{word},{rest}}}"))
    }

    fn is_ready(self) -> String {
        format!("#{{==:{},ready}}", self.readiness())
    }

    /// Runs `commands` if the pane is ready, within the tmux command that checks it.
    fn if_ready(self, script: Script, commands: &str) -> Script {
        let (target, readiness) = (self.target(), self.readiness());
        let then = format!("display-message -p ready ; {commands}");
        let otherwise = format!("display-message -p -t {target} '{readiness}'");
        script.then(["if-shell", "-F", "-t", &target, &self.is_ready(), &then, &otherwise])
    }

    /// Takes the verdict off what `if_ready` printed.
    fn after_verdict(self, printed: &str) -> Result<&str> {
        let pane = self.target();
        let why = match printed.split_once('\n').unwrap_or_default() {
            ("ready", rest) => return Ok(rest),
            ("replaced", _) => format!("pane {pane} now runs another process than the agent"),
            ("locked", _) => format!("input to pane {pane} is turned off"),
            ("unbracketed", _) => format!("the program in pane {pane} would take a paste for keys"),
            _ => format!("the agent in pane {pane} has exited"),
        };
        Err(refusal(why))
    }
}

impl Tmux {
    /// Every pane of the server, once.
    pub fn panes(&self) -> Result<Vec<PaneIdentity>> {
        let listing =
            self.run(&Script::of(["list-panes", "-a", "-F", "#{pane_id} #{pane_pid}"]))?;
        let parse = |line: &str| {
            let (id, pid) = line.strip_prefix('%')?.split_once(' ')?;
            Some(PaneIdentity { id: id.parse().ok()?, pid: pid.parse().ok()? })
        };
        let mut panes: Vec<_> = listing.lines().filter_map(parse).collect();
        panes.sort_by_key(|pane| pane.id);
        panes.dedup();
        Ok(panes)
    }

    /// What `pane` shows, or why it could not take a paste.
    pub fn view(&self, pane: PaneIdentity) -> Result<PaneView> {
        let target = pane.target();
        let facts = ["pane_in_mode", "pane_current_command", "pane_title", "pane_current_path"]
            .map(|fact| format!("display-message -p -t {target} '#{{{fact}}}' ; "));
        let look = format!("{}capture-pane -p -t {target}", facts.concat());
        let printed = self.run(&pane.if_ready(Script::default(), &look))?;
        let mut lines = pane.after_verdict(&printed)?.lines().map(sanitize_terminal_text);
        let [mode, command, title, directory] = [(); 4].map(|()| lines.next().unwrap_or_default());
        let mut tail: Vec<_> = lines.filter(|line| !line.trim().is_empty()).collect();
        tail.drain(..tail.len().saturating_sub(TAIL_LINES));
        Ok(PaneView { command, title, directory, tail, is_scrolled_back: &*mode != "0" })
    }

    /// Pastes `line`, bracketed and without Enter, if `pane` is still what it was.
    pub fn paste(&self, pane: PaneIdentity, line: &PasteLine) -> Result<()> {
        let (target, buffer) = (pane.target(), format!("klaub-{}", std::process::id()));
        // In copy mode tmux would leave the brackets out, so the pane is checked again without it.
        let leave_copy_mode = format!("copy-mode -q -t {target}");
        let script = Script::of(["load-buffer", "-b", &buffer, "-"]).then([
            "if-shell",
            "-F",
            "-t",
            &target,
            &pane.is_ready(),
            &leave_copy_mode,
        ]);
        let paste = format!("paste-buffer -p -b {buffer} -t {target}");
        let script = pane.if_ready(script, &paste).then(["delete-buffer", "-b", &buffer]);
        pane.after_verdict(&self.feed(&script, line.as_str().as_bytes())?).map(drop)
    }

    /// Brings `pane` before the user's eyes.
    pub fn focus(&self, pane: PaneIdentity) -> Result<()> {
        let target = pane.target();
        let script = Script::of(["select-window", "-t", &target])
            .then(["select-pane", "-t", &target])
            .then(["switch-client", "-E", "-t", &target]);
        self.run(&script).map(drop)
    }
}
