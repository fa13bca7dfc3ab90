//! `klaub tests run`: what it takes to start a run, and that nothing outlives one.

use rustix::process::Signal;

use super::{propose, shop, wait_for_end_of};
use crate::support::{Sandbox, Terminal, stderr};

/// Starts a child that ignores a polite request to end, and says so once it does.
pub const STUBBORN_CHILD: &str =
    "trap '' TERM\nsleep 600 &\necho $! > out/child\necho child started\n";

fn confirm(shop: &Sandbox, arguments: &[&str]) -> Terminal {
    let terminal = shop.open(&[&["tests", "run"], arguments].concat());
    terminal.wait_for("[y/N]").press("y\r");
    terminal
}

fn configure(shop: &Sandbox, settings: &str) {
    shop.write(shop.home.join(".config/klaub/config.toml"), format!("[tests]\n{settings}\n"));
}

pub fn journal(shop: &Sandbox) -> String {
    let entries = std::fs::read_dir(shop.repo.join(".git/klaub/journal")).unwrap();
    entries.map(|entry| shop.read(entry.unwrap().path())).collect()
}

#[test]
fn a_proposed_command_runs_only_once_that_exact_line_is_confirmed() {
    let shop = shop();
    propose(&shop, "echo ran >> out/runs");
    assert!(stderr(&shop.try_klaub(&["tests", "run"])).contains("has not been confirmed"));
    let mut declined = shop.open(&["tests", "run"]);
    declined.wait_for("sh out/tests.sh pytest").wait_for("[y/N]").press("\r");
    assert_eq!(declined.exit_code(), 1);
    assert!(!shop.repo.join("out/runs").exists());

    assert_eq!(confirm(&shop, &[]).exit_code(), 0);
    shop.klaub(&["tests", "run"]);
    shop.edit(".klaub.toml", "pytest", "other");
    assert!(!shop.try_klaub(&["tests", "run"]).status.success());
    assert_eq!(shop.read("out/runs"), "ran\nran\n");
    let journal = journal(&shop);
    assert!(
        ["confirmed", "remembered", "passed", "out/tests.sh"].iter().all(|it| journal.contains(it))
    );
}

#[test]
fn the_linked_tests_are_named_to_the_runner_and_a_failure_is_exit_1() {
    let shop = shop();
    propose(&shop, "echo \"$@\" > out/arguments; exit 7");
    let mut terminal = confirm(&shop, &["--linked"]);
    terminal.wait_for("failed with status 7");
    assert_eq!(terminal.exit_code(), 1);
    let expected =
        "pytest tests/test_cart.py::test_total tests/test_cart.py::TestAverage::test_empty\n";
    assert_eq!(shop.read("out/arguments"), expected);
}

#[test]
fn credentials_are_withheld_unless_the_user_passes_them() {
    let mut shop = shop();
    for name in ["DEPLOY_TOKEN", "TEST_DB_PASSWORD", "COLOUR"] {
        shop.set_env(name, "set");
    }
    configure(&shop, "pass_env = [\"TEST_DB_PASSWORD\"]");
    propose(&shop, "echo \"[$DEPLOY_TOKEN|$TEST_DB_PASSWORD|$COLOUR]\"");
    confirm(&shop, &[]).wait_for("[|set|set]");
}

#[test]
fn tests_run_inside_the_sandbox_or_not_at_all() {
    let shop = shop();
    configure(&shop, "sandbox = [\"no-such-sandbox\", \"--\"]");
    propose(&shop, "echo ran > out/runs");
    let mut terminal = confirm(&shop, &[]);
    terminal.wait_for("the tests did not run");
    assert_eq!(terminal.exit_code(), 1);
    assert!(!shop.repo.join("out/runs").exists());

    configure(&shop, "sandbox = [\"env\", \"PLACE=inside\"]");
    propose(&shop, "echo ran $PLACE");
    confirm(&shop, &[]).wait_for("ran inside");
}

#[test]
fn children_that_a_finished_run_leaves_behind_are_ended() {
    let shop = shop();
    propose(&shop, STUBBORN_CHILD);
    assert_eq!(confirm(&shop, &[]).exit_code(), 0);
    wait_for_end_of(&shop, "out/child");
}

#[test]
fn a_run_that_hangs_is_ended_at_its_time_limit() {
    let shop = shop();
    configure(&shop, "timeout_seconds = 1");
    propose(&shop, "sleep 600");
    confirm(&shop, &[]).wait_for("ran out of time");
    assert!(journal(&shop).contains("ran out of time"));
}

#[test]
fn a_run_does_not_outlive_a_klaub_that_is_killed() {
    let shop = shop();
    propose(&shop, &format!("{STUBBORN_CHILD}wait"));
    let terminal = confirm(&shop, &[]);
    terminal.wait_for("child started").signal(Signal::KILL);
    wait_for_end_of(&shop, "out/child");
    assert!(journal(&shop).contains("interrupted"));
}
