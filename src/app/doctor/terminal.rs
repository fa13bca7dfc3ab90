//! The terminal and what stands between it and Klaub, as far as the environment tells.

use super::Check;
use crate::system::process::Program;
use crate::tmux::Tmux;

/// The options of the user's own tmux that matter, and what is lost while each is off.
const TMUX_OPTIONS: [(&str, &str, &str); 3] = [
    ("tmux focus", "focus-events", "the reader does not refresh when you switch to it"),
    ("tmux keys", "extended-keys", "Shift+Enter reaches an agent as Enter"),
    ("tmux clipboard", "set-clipboard", "what a wrapped agent copies stays in tmux"),
];

pub fn checks() -> Vec<Check> {
    let tmux = Tmux::surrounding();
    let mut checks = vec![terminal(), colours(), locale(), ssh(), clipboard(tmux.is_some())];
    checks.extend(
        tmux.as_ref().map_or_else(|| vec![Check::ok("your tmux", "not inside one")], nested),
    );
    checks
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn terminal() -> Check {
    let Some(name) = variable("TERM").filter(|name| name != "dumb") else {
        return Check::warning(
            "terminal",
            "TERM is unset or dumb",
            "set TERM, say to xterm-256color",
        );
    };
    match rustix::termios::tcgetwinsize(std::io::stdin()).map(|it| (it.ws_col, it.ws_row)) {
        Ok((columns @ 80.., rows @ 24..)) => {
            Check::ok("terminal", format!("{name}, {columns}x{rows}"))
        }
        Ok((columns, rows)) => {
            Check::warning("terminal", format!("{name}, {columns}x{rows}"), "enlarge it to 80x24")
        }
        Err(_) => Check::ok("terminal", format!("{name}; standard input is not a terminal")),
    }
}

fn colours() -> Check {
    let depth = match (variable("NO_COLOR"), variable("COLORTERM").as_deref()) {
        (Some(_), _) => "none, since NO_COLOR is set",
        (_, Some("truecolor" | "24bit")) => "24-bit",
        _ => "a palette; COLORTERM=truecolor turns on 24-bit colour",
    };
    Check::ok("colours", depth)
}

fn locale() -> Check {
    let locale =
        ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable).unwrap_or("C".into());
    if locale.to_lowercase().replace('-', "").contains("utf8") {
        return Check::ok("locale", locale);
    }
    Check::warning("locale", format!("{locale} is not UTF-8"), "set LANG, say to C.UTF-8")
}

fn ssh() -> Check {
    let detail = match variable("SSH_CONNECTION").or_else(|| variable("SSH_TTY")) {
        Some(_) => "connected; a wrapped agent outlives the connection",
        None => "not in use",
    };
    Check::ok("SSH", detail)
}

fn clipboard(in_tmux: bool) -> Check {
    let is_deaf = variable("TERM_PROGRAM").is_some_and(|it| it == "Apple_Terminal")
        || variable("TERM").is_some_and(|it| it == "linux");
    if is_deaf {
        let fix = "use Show file, or pipe `klaub feedback` to your clipboard's program";
        return Check::warning("clipboard", "this terminal ignores OSC 52", fix);
    }
    let way = if in_tmux { "a tmux buffer and OSC 52" } else { "OSC 52" };
    Check::ok("clipboard", format!("through {way}, which your terminal has to allow"))
}

fn nested(tmux: &Tmux) -> Vec<Check> {
    const NAME: &str = "your tmux";
    let version = match tmux.ask("version") {
        Ok(version) => version,
        Err(error) => {
            let fix = "put the tmux that you run in on PATH, or unset TMUX if there is none";
            return vec![Check::warning(NAME, error.message, fix)];
        }
    };
    let mut checks = vec![match Program::find("ps") {
        Some(_) => Check::ok(NAME, format!("inside tmux {version}")),
        None => Check::warning(NAME, "without `ps`, no pane can be picked", "install procps"),
    }];
    for (name, option, loss) in TMUX_OPTIONS {
        checks.push(match tmux.ask(option).as_deref() {
            Ok("1" | "on" | "always") => Check::ok(name, format!("{option} is on")),
            _ => Check::warning(name, loss, format!("add `set -s {option} on` to your tmux.conf")),
        });
    }
    checks
}
