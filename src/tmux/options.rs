//! How the private server is set up, so that the agent feels unwrapped and no key starts a shell.

use itertools::Itertools;

use super::client::Script;
use super::keys::SwitchKey;

const OPTIONS: [(&str, &str); 22] = [
    // Every key but the switch belongs to the agent, at once.
    ("prefix", "None"),
    ("escape-time", "10"),
    ("assume-paste-time", "0"),
    // Otherwise Shift+Enter arrives as Enter, and submits.
    ("extended-keys", "always"),
    ("focus-events", "on"),
    ("mouse", "on"),
    ("history-limit", "50000"),
    ("set-clipboard", "on"),
    ("set-titles", "on"),
    ("set-titles-string", "#{pane_title}"),
    ("terminal-features[90]", "*:RGB:extkeys:focus:clipboard"),
    ("terminal-features[91]", "*:hyperlinks"),
    ("update-environment", ""),
    ("automatic-rename", "off"),
    ("status-interval", "0"),
    ("status-style", "default"),
    ("status-left", ""),
    ("status-right-length", "70"),
    ("window-status-separator", ""),
    ("window-status-format", " #W "),
    ("window-status-current-format", " #W "),
    ("window-status-current-style", "reverse"),
];

/// These open menus that can split a window, which would start a shell.
const MENU_KEYS: [&str; 6] = [
    "MouseDown3Pane",
    "MouseDown3Status",
    "MouseDown3StatusLeft",
    "M-MouseDown3Pane",
    "M-MouseDown3Status",
    "M-MouseDown3StatusLeft",
];

const AGENT_HAS_EXITED: &str = "#{==:#{session_windows},1}";

/// Starts a server, with no session yet.
pub(super) fn configure(tmux_version: &str, keys: &[SwitchKey]) -> Script {
    let mut script = Script::of(["start-server"]);
    for (name, value) in OPTIONS {
        script = script.then(["set-option", "-gq", name, value]);
    }
    // In this format, tmux 3.5 garbles the line breaks of what the user pastes.
    if !tmux_version.starts_with("3.5") {
        script = script.then(["set-option", "-gq", "extended-keys-format", "csi-u"]);
    }
    for key in MENU_KEYS {
        script = script.then(["unbind-key", "-nq", key]);
    }
    for key in keys {
        let switch = ["if-shell", "-F", AGENT_HAS_EXITED, "kill-session", "next-window"];
        script = script.then(["bind-key", "-n", "--", &key.name].into_iter().chain(switch));
    }
    script.then(["set-option", "-g", "status-right", &status(keys)])
}

fn status(keys: &[SwitchKey]) -> String {
    let keys = keys.iter().map(|key| &key.label).join(" or ");
    let keys = keys.replace('#', "##").replace('%', "%%");
    format!(
        "#{{?{AGENT_HAS_EXITED},the agent has exited · ,}}{keys} #{{?{AGENT_HAS_EXITED},closes,switches}} "
    )
}
