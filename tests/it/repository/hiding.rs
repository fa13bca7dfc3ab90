//! A change cannot hide itself.

use super::{after, assert_like, listed, snapshot, table};

fn shown(attributes: &str) {
    let sandbox = after(&format!(
        "git config --global filter.lfs.clean cat
        echo '* {attributes}' > .gitattributes; echo evil >> notes.txt"
    ));
    assert_like(&listed(&sandbox, &[]), &["added .gitattributes +1", "modified notes.txt +1 -0"]);
    assert!(snapshot(&sandbox).files.iter().all(|file| !file.generated));
}

table! { shown;
    behind_no_diff: "-diff";
    behind_binary: "binary";
    behind_generated: "linguist-generated";
    behind_a_filter: "filter=lfs";
    behind_an_encoding: "working-tree-encoding=UTF-16LE";
}

#[test]
fn what_is_generated_is_read_at_the_base() {
    let sandbox = after(
        "mkdir api; printf 'api/** linguist-generated=true\n' > .gitattributes
        printf 'own -linguist-generated\r\n' > api/.gitattributes; save api/old; save api/own
        rm .gitattributes; mv notes.txt api; for f in new old own; do echo $f >> api/$f; done",
    );
    let files = snapshot(&sandbox).files;
    let generated = files.iter().filter(|it| it.generated).map(|it| it.path.to_string());
    assert_eq!(generated.collect::<Vec<_>>(), ["api/old"]);
}

#[test]
fn staged_content_is_a_version_of_its_own_only_when_it_is_neither_end() {
    let sandbox = after(
        "git switch -qc topic; save committed; echo later >> committed
        echo evil >> notes.txt; echo a > same; git add notes.txt same; lines note 4 > notes.txt",
    );
    let files = snapshot(&sandbox).files;
    let staged = files.iter().map(|it| Some(it.staged.as_ref()?.source()?.line(4)));
    assert_eq!(staged.collect::<Vec<_>>(), [None, Some(&b"evil"[..]), None]);
}

#[test]
fn a_replaced_commit_hides_nothing() {
    let sandbox = after(
        "echo evil >> notes.txt; git add notes.txt
        git replace HEAD $(git commit-tree -m Other $(git write-tree)); touch a",
    );
    assert_like(&listed(&sandbox, &[]), &["added a", "modified notes.txt +1"]);
}

fn hidden(script: &str, expected: &[&str]) {
    let hidden = snapshot(&after(&format!("{script}; touch other"))).hidden;
    let lines: Vec<_> = hidden.iter().map(|it| format!("{}: {}", it.path, it.because)).collect();
    assert_like(&lines, expected);
}

table! { hidden;
    assume_unchanged: "git update-index --assume-unchanged notes.txt", &["notes.txt: *assume-unchanged"];
    skip_worktree: "save a; git update-index --skip-worktree a notes.txt; rm a",
        &["notes.txt: *skip-worktree"];
    a_new_rule: "echo '*.log' > .gitignore; save; echo 'evil.*' >> .gitignore; touch a.log evil.py",
        &["evil.py: ignored by `evil.*` in .gitignore"];
    a_committed_rule: "git switch -qc topic; echo out/ > .gitignore; save; mkdir out; touch out/a out/b",
        &["out: ignored by `out/`"];
    an_exception_taken_away: r"printf '*.py\n!a.py\n' > .gitignore; save
        echo '*.py' > .gitignore; touch a.py b.py", &["a.py"];
    a_file_that_ignores_itself: r"printf '.gitignore\na\n' > .gitignore; touch a", &[".gitignore", "a"];
    a_folder_that_ignores_itself: "mkdir d; echo '*' > d/.gitignore; touch d/a d/b", &["d: "];
    the_exclude_file: "echo a > .git/info/exclude; touch a", &["a: *.git/info/exclude"];
    a_local_setting: "echo a > .git/x; git config core.excludesFile .git/x; touch a", &["a: "];
    rules_of_the_base: "mkdir -p src/out; echo /out/ > src/.gitignore; echo '*.py[co]' > .gitignore
        save; touch src/out/a src/b.pyc", &[];
    files_in_an_absent_submodule: "git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),lib
        mkdir lib; save; touch lib/a", &["lib: *not checked out"];
    the_own_folder: "mkdir .klaub; echo '*' > .klaub/.gitignore", &[];
}
