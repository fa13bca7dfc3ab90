//! Crash reports. Klaub has no way to make it panic, so a copy of this program panics in its place.

use std::process::Output;

use klaub::app::{Request, Workspace};
use klaub::system::crash;
use klaub::system::dirs::Dirs;

use crate::support::{Sandbox, Terminal, stderr, wait_until};
use crate::wrap::shop;

const MESSAGE: &str = "PANIC_WITH";

/// Does the panicking when `MESSAGE` is set.
#[test]
fn a_panic_on_any_thread_leaves_a_report_and_then_the_usual_message() {
    if let Ok(messages) = std::env::var(MESSAGE) {
        crash::install(Dirs::of_user().unwrap(), "1.2.3", "review".into());
        for message in messages.split('|').map(str::to_owned) {
            std::thread::spawn(move || panic!("{message}")).join().unwrap_err();
        }
        return;
    }
    let sandbox = Sandbox::empty();
    assert_eq!(sandbox.klaub(&["crashes", "list"]), "There are no crash reports.\n");
    let said = stderr(&panic_with(&sandbox, "out of cheese"));
    assert!(said.contains("panicked at") && said.contains("klaub crashes show 2"), "{said}");

    let shown = sandbox.klaub(&["crashes", "show"]);
    for expected in [
        "version: 1.2.3\nplatform: ",
        "command: review\nmessage: out of cheese\nplace: tests/it/operations/crashes.rs:",
        "Read this before you share it",
    ] {
        assert!(shown.contains(expected), "{shown}");
    }
}

fn panic_with(sandbox: &Sandbox, messages: &str) -> Output {
    let mut copy = sandbox.command(std::env::current_exe().unwrap());
    copy.args(["a_panic_on_any_thread_leaves_a_report", "--nocapture"])
        .env(MESSAGE, messages)
        .output()
        .unwrap()
}

#[test]
fn a_report_names_no_private_path_and_cannot_act_on_a_terminal() {
    let sandbox = Sandbox::with_commit(&[]);
    let (home, repo) = (sandbox.home.display(), sandbox.repo.display());
    panic_with(
        &sandbox,
        &format!("{home}/notes\n{repo}/cart.py\x1b]2;title\x07 {}", "é".repeat(900)),
    );
    let folder = sandbox.home.join(".local/state/klaub/crashes");
    let report = sandbox.read(std::fs::read_dir(folder).unwrap().next().unwrap().unwrap().path());
    let message = report.lines().find_map(|line| line.strip_prefix("message: ")).unwrap();
    assert!(message.starts_with("~/notes <repository>/cart.py éé"), "{message}");
    assert_eq!(message.chars().count(), 400);
}

#[test]
fn the_newest_twenty_reports_are_kept_and_each_can_be_shown() {
    let sandbox = Sandbox::empty();
    panic_with(&sandbox, &(1..=23).map(|it| format!("crash {it}.")).collect::<Vec<_>>().join("|"));
    let list = sandbox.klaub(&["crashes", "list"]);
    let ids: Vec<_> = list.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(ids.len(), 20);
    assert!(sandbox.klaub(&["crashes", "show"]).contains("crash 23."));
    assert!(sandbox.klaub(&["crashes", "show", ids[19]]).contains("crash 4."));
    let refusal = sandbox.try_klaub(&["crashes", "show", "../klaub"]);
    assert!(!refusal.status.success() && stderr(&refusal).contains("hint: `klaub crashes list`"));
}

/// Runs the reader when `MESSAGE` is set, beside a thread that panics once there is a file `../now`.
#[test]
fn a_panic_in_the_reader_restores_the_terminal_and_keeps_the_draft() {
    if let Ok(message) = std::env::var(MESSAGE) {
        crash::install(Dirs::of_user().unwrap(), "1.2.3", "review".into());
        std::thread::spawn(move || {
            wait_until(|| std::fs::metadata("../now").ok(), || "the cue".into());
            panic!("{message}")
        });
        let ending = klaub::tui::run(Workspace::here().unwrap(), Request::default(), false);
        return println!("{}", ending.err().unwrap());
    }
    let sandbox = shop();
    let mut copy = sandbox.command(std::env::current_exe().unwrap());
    copy.args(["a_panic_in_the_reader", "--nocapture"]).env(MESSAGE, "out of cheese");
    let mut reader = Terminal::start(&copy, 120, 40);
    reader.wait_for("0/1 reviewed").press("cHalf a thought").wait_for("Half a thought");
    sandbox.write("../now", "");
    reader.wait_for("Klaub saved a report").wait_for("stopped after an internal error");
    reader.exit_code();
    let screen = reader.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    let report = sandbox.klaub(&["crashes", "show"]);
    assert!(report.contains("out of cheese") && !report.contains("thought"), "{report}");
    sandbox.open(&["review"]).wait_for("Half a thought");
}
