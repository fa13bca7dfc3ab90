//! An optional part that fails is reported on screen, and the review goes on.

use klaub::system::process::Program;

use crate::support::{KLAUB, Terminal};
use crate::wrap::feedback::comment;
use crate::wrap::shop;

fn assert_goes_on(reader: &Terminal) {
    reader.wait_for("0/1 reviewed").press("r").wait_for("1/1 reviewed");
}

#[test]
fn a_damaged_cache() {
    let sandbox = shop();
    sandbox.klaub(&["review"]);
    let mut paths = vec![sandbox.home.join(".cache/klaub")];
    while let Some(path) = paths.pop() {
        match path.read_dir() {
            Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => sandbox.write(path, "damaged"),
        }
    }
    assert_goes_on(sandbox.open(&["review"]).wait_for("cache was damaged"));
}

#[test]
fn a_watcher_that_cannot_start() {
    let Some(strace) = Program::find("strace") else { return eprintln!("skipped: no strace") };
    let sandbox = shop();
    let mut command = sandbox.command(strace.path());
    command.args(["-f", "--seccomp-bpf", "-o", "/dev/null", "-e", "trace=inotify_init1"]);
    command.args(["-e", "inject=inotify_init1:error=EMFILE", KLAUB, "review"]);
    let mut reader = Terminal::start(&command, 120, 40);
    assert_goes_on(reader.wait_for("cannot watch the worktree"));
    reader.press("q");
    assert_eq!(reader.exit_code(), 0);
}

#[test]
fn a_clipboard_that_is_out_of_reach() {
    let mut sandbox = shop();
    sandbox.set_env("TMUX", format!("{}/gone,1,0", sandbox.root.display()));
    let reader = sandbox.open(&["review"]);
    comment(&reader).press("F").wait_for("Copy feedback").press("c").wait_for_no("Copy feedback");
    assert_goes_on(reader.wait_for("cannot find tmux"));
    assert!(sandbox.klaub(&["feedback"]).contains("divides by zero"));
}
