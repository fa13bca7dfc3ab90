//! Neither a repository nor a hidden subcommand can make Klaub start a program.

use std::os::unix::fs::PermissionsExt;

use crate::support::{Sandbox, Wrapped, stderr};
use crate::wrap::shop;

/// Puts a program in the worktree's `tools` that leaves a file `ran` beside the worktree.
fn plant(sandbox: &Sandbox, name: &str) {
    let program = sandbox.repo.join("tools").join(name);
    sandbox.write(&program, format!("#!/bin/sh\n: > '{}/ran'\n", sandbox.root.display()));
    std::fs::set_permissions(program, PermissionsExt::from_mode(0o755)).unwrap();
}

fn has_run(sandbox: &Sandbox) -> bool {
    sandbox.root.join("ran").exists()
}

fn shop_with_tools_on_path() -> Sandbox {
    let mut sandbox = shop();
    sandbox.set_env("PATH", format!("tools:{}/bin", sandbox.root.display()));
    sandbox
}

#[test]
fn a_relative_entry_of_path_supplies_no_git() {
    let sandbox = shop_with_tools_on_path();
    plant(&sandbox, "git");
    let output = sandbox.try_klaub(&["review"]);
    assert!(output.status.success() && !has_run(&sandbox), "{}", stderr(&output));
}

#[test]
fn a_relative_entry_of_path_supplies_no_editor() {
    let mut sandbox = shop_with_tools_on_path();
    plant(&sandbox, "edit");
    sandbox.set_env("EDITOR", "edit");
    sandbox.open(&["review"]).wait_for(" reviewed").press("e").wait_for("cannot find the editor");
    assert!(!has_run(&sandbox));
}

#[test]
fn a_relative_entry_of_path_supplies_no_filter() {
    let sandbox = shop_with_tools_on_path();
    sandbox.git(&["config", "--global", "filter.large.clean", "shrink"]);
    sandbox.write(".gitattributes", "cart.py filter=large\n");
    // Git has to filter a file whose size alone does not show that it has changed.
    sandbox.edit("cart.py", "sum(items) / len(items)", "max(items)");
    plant(&sandbox, "shrink");
    sandbox.klaub(&["review"]);
    assert!(!has_run(&sandbox));
}

#[test]
fn the_supervisor_of_a_test_run_takes_no_command_from_anyone_else() {
    let sandbox = shop();
    plant(&sandbox, "check");
    let is_refused = || {
        let refusal = stderr(&sandbox.try_klaub(&["supervise-tests", "--", "tools/check"]));
        refusal.contains("only Klaub itself") && !has_run(&sandbox)
    };
    assert!(is_refused());

    sandbox.write(".klaub.toml", "[tests]\ncommand = [\"tools/check\"]\n");
    let mut terminal = sandbox.open(&["tests", "run"]);
    terminal.wait_for("[y/N]").press("y\r");
    assert_eq!(terminal.exit_code(), 0);
    std::fs::remove_file(sandbox.root.join("ran")).unwrap();
    assert!(is_refused(), "an approved command still needs its record and its time limit");
}

#[test]
fn the_agent_cannot_use_the_subcommand_that_runs_its_pane() {
    let sandbox = shop();
    let wrapped = Wrapped::start(&sandbox, &[]);
    let (sessions, environment) =
        (sandbox.klaub(&["session", "list"]), wrapped.agent.environment());
    let variables = environment.iter().filter_map(|it| it.to_str()?.split_once('='));
    let mut klaub = sandbox.klaub_command();
    klaub.envs(variables).args(["pane", "agent"]).args(sessions.split(' ').next());
    assert!(stderr(&klaub.output().unwrap()).contains("only inside a session"));
}
