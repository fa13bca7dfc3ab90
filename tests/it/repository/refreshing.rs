//! What stays the same from one snapshot to the next, and what the reviewed tree holds.

use std::sync::Arc;

use klaub::domain::scope::Scope;
use klaub::domain::snapshot::{Mode, Snapshot};
use klaub::git::Landmarks;

use super::{after, new_scope, open, paths, run, snapshot, snapshot_of};

#[test]
fn the_id_follows_the_contents_and_not_the_index_or_head() {
    let sandbox = after(
        r"echo '*.bat eol=crlf' > .gitattributes; lines a 8 > a; save; mv a b
        printf 'x\r\n' > run.bat; printf '\0\1' > logo; ln -s b link; echo more >> notes.txt",
    );
    let (repository, first) = (open(&sandbox), snapshot(&sandbox));
    let id_after = |script| {
        run(&sandbox, script);
        snapshot_of(&repository, &first.scope).id
    };
    for script in ["git add notes.txt", "git add -A", "save", "echo x > z; git add z; rm z"] {
        assert_eq!(id_after(script), first.id, "{script}");
    }
    let changes = [
        "chmod +x b",
        r"printf '\0\2' > logo",
        "git clone -q . in",
        "echo 1 > in/b",
        "echo 2 > in/b",
    ];
    let ids: std::collections::HashSet<_> =
        changes.map(id_after).into_iter().chain([first.id]).collect();
    assert_eq!(ids.len(), changes.len() + 1);
}

#[test]
fn a_refresh_reuses_the_base_and_sees_an_edit_of_the_same_size_and_time() {
    let sandbox = after("echo 1 > notes.txt; aged notes.txt");
    let repository = open(&sandbox);
    let scope = new_scope(&repository, &Landmarks::default());
    let first = snapshot_of(&repository, &scope);
    run(&sandbox, "echo 2 > notes.txt; aged notes.txt");
    let second = snapshot_of(&repository, &scope);
    let old = |snapshot: &Snapshot| snapshot.files[0].old_source().unwrap().clone();
    assert!(Arc::ptr_eq(&old(&first), &old(&second)));
    assert_eq!(second.files[0].new_source().unwrap().bytes(), b"2\n");
}

#[test]
fn the_tree_stays_as_it_was_when_the_snapshot_was_made() {
    let sandbox = after("ln -s a link; save a; save gone; rm gone; echo b > b; echo c > c");
    let repository = open(&sandbox);
    let scope = Scope { paths: vec!["b".into()], ..new_scope(&repository, &Landmarks::default()) };
    let status = repository.status().unwrap();
    let tree = repository.tree(&repository.snapshot(&scope, &status).unwrap(), &status).unwrap();
    run(&sandbox, "echo later | tee a > b");
    assert_eq!(tree.paths(), ["a", "b", "c", "notes.txt"].map(Into::into));
    let read = |path: &str| tree.read(&path.into()).map(|source| source.line(1).to_vec());
    let expected = [Some("a"), Some("b"), Some("c"), None, None].map(|it| it.map(Into::into));
    assert_eq!(["a", "b", "c", "gone", "link"].map(read), expected);
    assert_eq!(tree.version(&"link".into()).unwrap().mode, Mode::Symlink);
    assert_eq!(repository.read_at_base(&scope, &"gone".into()).unwrap().bytes(), b"gone\n");
}

#[test]
fn a_preview_begins_with_edits() {
    let sandbox = after("touch a b; echo more >> notes.txt");
    let repository = open(&sandbox);
    let scope = new_scope(&repository, &Landmarks::default());
    let preview = repository.preview(&scope, &repository.status().unwrap(), 2).unwrap();
    assert_eq!(paths(&preview), "a notes.txt");
}

#[test]
fn a_tracked_file_is_never_ignored() {
    let sandbox = after(
        "mkdir out; save kept.log; printf '*.log\nout/\n' > .gitignore; git update-index --split-index",
    );
    let repository = open(&sandbox);
    let ignored =
        ["a.log", "out/a/b", "kept.log", "new"].map(|it| repository.is_ignored(&it.into()));
    assert_eq!(ignored, [true, true, false, false]);
}
