//! Watches the system calls of a whole wrapped review, where there is an strace to do so.

use klaub::system::process::Program;

use crate::support::{Terminal, Wrapped};
use crate::wrap::feedback::comment;
use crate::wrap::shop;

#[test]
fn a_wrapped_review_opens_no_internet_socket_and_starts_no_shell() {
    let Some(strace) = Program::find("strace") else { return eprintln!("skipped: no strace") };
    let sandbox = shop();
    let trace = sandbox.root.join("trace");
    let mut wrapped = Wrapped::start_with(&sandbox, |agent| {
        let mut command = sandbox.command(strace.path());
        command.args(["-f", "--seccomp-bpf", "-e", "trace=execve,socket", "-o"]).arg(&trace);
        Terminal::start(command.args([crate::support::KLAUB, "wrap", agent]), 120, 40)
    });
    comment(wrapped.open_reader()).press("F").wait_for("write and paste").press("y");
    wrapped.terminal.wait_for_no("reviewed").press("\x04");
    assert_eq!(wrapped.terminal.exit_code(), 0);

    let trace = sandbox.read(trace);
    assert!(trace.contains("AF_UNIX") && !trace.contains("AF_INET"));
    let paths = trace.lines().filter_map(|line| line.split_once("execve(\"")?.1.split('"').next());
    let mut programs: Vec<_> = paths.filter_map(|path| path.rsplit('/').next()).collect();
    // A distribution's tmux may record its panes as logins.
    programs.retain(|name| *name != "utempter");
    programs.sort_unstable();
    programs.dedup();
    assert_eq!(programs, ["agent", "git", "klaub", "tmux"]);
}
