//! What Klaub will read, and who can read what it writes.

use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::{stderr, stdout};
use crate::wrap::feedback::comment;
use crate::wrap::shop;

#[test]
fn the_store_the_cache_and_the_state_are_closed_to_others() {
    let mut sandbox = shop();
    sandbox.set_env("KLAUB_LOG", "info");
    let (cache, state) = (sandbox.home.join(".cache"), sandbox.home.join(".local/state"));
    let folders = [sandbox.repo.join(".git"), cache, state].map(|it| it.join("klaub"));
    for folder in &folders {
        std::fs::create_dir_all(folder).unwrap();
        std::fs::set_permissions(folder, PermissionsExt::from_mode(0o755)).unwrap();
    }
    let mut reader = sandbox.open(&["review"]);
    comment(&reader).press("q");
    reader.exit_code();
    let modes = folders.map(|it| it.metadata().unwrap().permissions().mode() & 0o777);
    assert_eq!(modes, [0o700; 3]);
}

#[test]
fn a_brief_is_read_only_inside_the_worktree_and_from_no_pipe() {
    let sandbox = shop();
    sandbox.write("../task.md", "- Add it up\n");
    symlink("../task.md", sandbox.repo.join("link.md")).unwrap();
    let mkfifo = klaub::system::process::Program::find("mkfifo").unwrap();
    assert!(sandbox.command(mkfifo.path()).arg("pipe.md").status().unwrap().success());
    for (brief, refusal) in [
        ("../task.md", "outside the worktree"),
        ("link.md", "outside the worktree"),
        (".git/config", "outside the worktree"),
        ("pipe.md", "not a regular file"),
    ] {
        let said = stderr(&sandbox.try_klaub(&["review", "--brief", brief]));
        assert!(said.contains(refusal) && said.contains("--brief -"), "{brief}: {said}");
    }
}

#[test]
fn validating_a_file_outside_the_worktree_quotes_none_of_it() {
    let sandbox = shop();
    let file = sandbox.home.join("private.json");
    sandbox.write(&file, r#"{"hush": 1, "version": 4711, "steps": [{"ref": {"path": "hush"}}]}"#);
    let name = file.to_str().unwrap();
    for kind in ["flow", "decisions"] {
        let output = sandbox.try_klaub(&[kind, "validate", name]);
        let said = (stdout(&output) + &stderr(&output)).replace(name, "");
        assert!(!output.status.success() && said.contains("validate - < FILE"), "{said}");
        assert!(!said.contains("hush") && !said.contains("4711"), "{said}");
    }
    let mut piped = sandbox.klaub_command();
    piped.args(["flow", "validate", "-"]).stdin(std::fs::File::open(file).unwrap());
    assert!(stdout(&piped.output().unwrap()).contains("$.hush: unknown field"));
}
