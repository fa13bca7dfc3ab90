//! `klaub doctor` finds what is wrong, and touches nothing.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use klaub::tmux::bundle::Bundle;
use klaub::tmux::runtime::Runtime;

use crate::support::{Sandbox, stdout};
use crate::wrap::shop;

/// Everything under `root`, with its mode, time and contents.
fn everything(root: &Path) -> BTreeMap<PathBuf, (u32, SystemTime, Vec<u8>)> {
    let (mut found, mut pending) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(path) = pending.pop() {
        let about = fs::symlink_metadata(&path).unwrap();
        if about.is_dir() {
            pending.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
        }
        let bytes = if about.is_file() { fs::read(&path).unwrap() } else { Vec::new() };
        found.insert(path, (about.permissions().mode(), about.modified().unwrap(), bytes));
    }
    found
}

/// Runs the doctor, which must change nothing, and returns its status and what is not ok.
fn diagnose(sandbox: &Sandbox) -> (i32, Vec<String>) {
    let before = everything(&sandbox.root);
    let output = sandbox
        .klaub_command()
        .args(["doctor", "--format", "json"])
        .env("KLAUB_LOG", "trace")
        .output()
        .unwrap();
    assert!(before == everything(&sandbox.root), "the doctor changed something");
    let report: serde_json::Value = serde_json::from_str(&stdout(&output)).unwrap();
    let faults = report["checks"].as_array().unwrap().iter().filter(|it| it["status"] != "ok");
    let describe = |check: &serde_json::Value| {
        assert!(check["fix"].is_string(), "{check}");
        format!("{} {}", check["status"], check["name"]).replace('"', "")
    };
    (output.status.code().unwrap(), faults.map(describe).collect())
}

#[test]
fn it_works_outside_a_repository_in_an_empty_home() {
    assert_eq!(diagnose(&Sandbox::empty()), (0, vec!["warning repository".into()]));
}

#[test]
fn a_healthy_and_a_damaged_cache_are_both_left_as_they_are() {
    let sandbox = shop();
    sandbox.review(&[]);
    assert_eq!(diagnose(&sandbox), (0, vec![]));
    let cache = everything(&sandbox.home.join(".cache/klaub"));
    cache.keys().filter(|path| path.is_file()).for_each(|path| sandbox.write(path, "damage"));
    assert_eq!(
        diagnose(&sandbox),
        (0, vec!["warning parse cache".into(), "warning analysis cache".into()])
    );
    sandbox.review(&[]);
    assert!(sandbox.klaub(&["doctor"]).contains("\nok       parse cache"));
}

#[test]
fn each_fault_is_named_and_only_a_failure_exits_1() {
    let mut sandbox = shop();
    let runtime = Runtime::new(Bundle::embedded().unwrap(), &sandbox.home.join(".cache/klaub"));
    sandbox.write(runtime.command().unwrap().get_program(), "other");
    sandbox.write(".klaub.toml", "[tset]\n");
    let state = sandbox.root.join("state");
    sandbox.write(state.join("klaub/crashes/20270101-000000-000000.txt"), "version: 0\n");
    let record = r#"{"agent":"a","worktree":"/","head":null,"started":"2027-01-01T00:00:00Z"}"#;
    sandbox.write(state.join("klaub/sessions/abcd/session.json"), record);
    fs::set_permissions(state.join("klaub"), fs::Permissions::from_mode(0o755)).unwrap();
    sandbox.set_env("XDG_STATE_HOME", state);
    sandbox.set_env("LANG", "C");
    let warnings =
        ["locale", "extracted tmux", "settings", "state folder", "sessions", "crash reports"];
    assert_eq!(diagnose(&sandbox), (0, warnings.map(|name| format!("warning {name}")).to_vec()));

    fs::remove_file(sandbox.root.join("bin/git")).unwrap();
    let (status, faults) = diagnose(&sandbox);
    assert_eq!((status, &*faults[0]), (1, "failure git"));
}

#[test]
fn a_faulty_key_is_named() {
    let sandbox = Sandbox::with_commit(&[("a.py", "")]);
    sandbox.write(sandbox.home.join(".config/klaub/config.toml"), "[keys]\ncoment = [\"m\"]\n");
    assert!(diagnose(&sandbox).1.contains(&"warning settings".to_owned()));
}
