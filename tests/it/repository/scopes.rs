//! What each form of `klaub review` compares, and what a mistaken one is told.

use super::{after, assert_like, listed, table};
use crate::support::{Sandbox, stderr, stdout};

/// `topic` left `main` before `theirs`, and has two commits, a staged file and an untracked one.
const BRANCHED: &str = "git tag -am First first; git branch topic; save theirs; git switch -q topic
    mkdir src; save one; save src/two; echo s > staged; git add staged; echo u > src/untracked";

fn check(script: &str, arguments: &str, expected: &str) {
    let arguments: Vec<_> = arguments.split_whitespace().collect();
    let expected: Vec<_> = expected.split_terminator(", ").collect();
    assert_like(&listed(&after(script), &arguments), &expected);
}

const WHOLE_BRANCH: &str = "added one, added src/two, added src/untracked, added staged";

table! { check;
    a_branch_starts_at_its_merge_base: BRANCHED, "", WHOLE_BRANCH;
    a_base_brings_none_of_its_own_commits: BRANCHED, "--base main", WHOLE_BRANCH;
    a_base_on_the_branch: BRANCHED, "--base HEAD~", "added src/two, added src/untracked, added staged";
    one_commit: BRANCHED, "HEAD~1", "added one";
    a_tag_on_the_root_commit: BRANCHED, "first", "added notes.txt";
    a_merge_commit: &format!("{BRANCHED}; save; git merge -q --no-edit main"), "HEAD", "added theirs";
    two_dots: BRANCHED, "main..topic", "added one, added src/two, removed theirs";
    three_dots: BRANCHED, "main...", "added one, added src/two";
    staged: BRANCHED, "--staged", "added staged";
    staged_since_a_base: BRANCHED, "--staged --base main", "added one, added src/two, added staged";
    unstaged: &format!("{BRANCHED}; echo t >> staged"), "--unstaged",
        "added src/untracked, modified staged +1 -0";
    paths: BRANCHED, "-- src/ ./one", "added one, added src/two, added src/untracked";
    the_path_of_a_removed_file: "rm notes.txt; touch a", "-- notes.txt", "removed notes.txt";
    a_clean_worktree_shows_the_last_commit: "save a; save b", "", "added b";
    a_shallow_clone_has_no_last_commit: "save a; clone --depth 1", "", "";
    the_default_branch_starts_at_its_upstream: "clone; save a; save b; upstream c; git fetch -q", "",
        "added a, added b";
    the_remote_names_the_default_branch: "git switch -qc stable; save a; clone
        git branch main origin/main; git switch -qc topic; save b; save c", "", "added b, added c";
    a_stale_local_default_branch: "clone; upstream a; git fetch -q
        git switch -qc topic origin/main; save b; save c", "", "added b, added c";
    a_stale_remote_default_branch: "clone; save a; git switch -qc topic; save b; save c", "",
        "added b, added c";
    master: "git branch -m master; git switch -qc topic; save a; save b", "", "added a, added b";
}

#[test]
fn paths_start_at_the_current_directory() {
    let mut sandbox = after(BRANCHED);
    sandbox.repo.push("src");
    assert_eq!(listed(&sandbox, &[]).len(), 4);
    assert_like(&listed(&sandbox, &["--", "two", "../one"]), &["added one", "added src/two"]);
    let absolute = sandbox.repo.to_str().unwrap();
    assert_like(&listed(&sandbox, &["--", absolute]), &["added src/two", "added src/untracked"]);
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, arguments: &str, expected: &str) {
    let arguments: Vec<_> = ["review"].into_iter().chain(arguments.split_whitespace()).collect();
    let output = sandbox.try_klaub(&arguments);
    assert_eq!((output.status.code(), stdout(&output).as_str()), (Some(1), ""));
    assert_like(&[stderr(&output)], &[&format!("error: {expected}")]);
}

fn refused(script: &str, arguments: &str, expected: &str) {
    assert_refused(&after(script), arguments, expected);
}

table! { refused;
    a_misspelt_branch: "", "mian~0..HEAD", "no branch or commit named \"mian~0\"*did you mean \"main~0\"?";
    a_branch_only_on_the_remote: "git branch next; clone", "--base next", "*mean \"origin/next\"?";
    too_far_back: "", "HEAD~5", "*leads nowhere";
    a_path_in_place_of_a_revision: "", "notes.txt", "*klaub review -- notes.txt";
    a_misspelt_path: "", "-- ntoes.txt", "no file or directory*did you mean \"notes.txt\"?";
    a_path_outside: "", "-- ../home", "../home is outside the repository";
    a_tree: "", "HEAD^{tree}", "*is not a commit";
    unrelated_ends: "git switch -q --orphan other; save a", "main...other", "*no commit in common";
    beyond_a_shallow_clone: "save a; clone --depth 1", "HEAD", "*shallow clone*--deepen";
    no_repository: "rm -rf .git", "", "*is not in a git repository*git init";
    a_bare_repository: "rm -rf .git; git init -q --bare", "", "*is a bare repository*git worktree add";
    a_worktree_put_elsewhere: "cp -r . ../copy; git config core.worktree ../../copy", "", "*core.worktree";
    a_damaged_index: "echo junk > .git/index", "", "`git *` failed*hint";
}

#[test]
fn no_git_on_the_path() {
    let mut sandbox = after("");
    sandbox.set_env("PATH", sandbox.home.clone());
    assert_refused(&sandbox, "", "cannot find git on PATH*install git");
}
