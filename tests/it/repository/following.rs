//! Where a new review starts, and how one in progress follows its branch.

use klaub::git::Landmarks;

use super::{after, new_scope, open, paths, run, snapshot_of, table};

const TOPIC: &str = "git switch -qc topic; save a";
const MAIN_MOVES: &str = "git switch -q main; save theirs; git switch -q topic";

/// A review opens after `before`, and is opened again after each of `steps`.
fn follow(before: &str, steps: &[&str], files: &str, label: &str) {
    let sandbox = after(before);
    let repository = open(&sandbox);
    let mut scope = new_scope(&repository, &Landmarks::default());
    for step in steps {
        let head = repository.head().unwrap().commit;
        run(&sandbox, step);
        scope = repository.follow(&scope, head.as_ref()).unwrap();
    }
    assert_eq!(paths(&snapshot_of(&repository, &scope)), files);
    assert!(scope.label.ends_with(label), "{}", scope.label);
}

table! { follow;
    nothing_happens: "save a", &[""], "a", "last commit + worktree";
    commits: "touch a", &["save; save b"], "a b", "…worktree";
    the_first_commit: "rm -rf .git; git init -q", &["save a"], "a notes.txt", "nothing…worktree";
    an_amend: TOPIC, &["touch b; git add b; git commit -q --amend -m New"], "a b", "main…worktree";
    an_amend_of_the_base: "save z; clone; touch a", &["git add a; git commit -q --amend -m New"], "a", "";
    a_reset: TOPIC, &["save b; git reset -q --soft main"], "a b", "main…worktree";
    a_reset_past_the_base: "save z; touch a", &["git reset -q --hard HEAD~"], "a z", "";
    a_rebase: TOPIC, &[MAIN_MOVES, "git rebase -q main"], "a", "main…worktree";
    a_rebase_undone: TOPIC, &[MAIN_MOVES, "git rebase -q main", "git reset -q --hard ORIG_HEAD"],
        "a", "main…worktree";
    a_rebase_stopped_and_aborted: TOPIC, &["git switch -q main; echo b > a; save theirs
        git switch -q topic; git rebase main || true", "git rebase --abort"], "a", "main…worktree";
    a_rebase_onto_another_branch: TOPIC, &["git switch -qc other main; save theirs
        git switch -q topic; git rebase -q other"], "a", "";
    a_squash: TOPIC, &["touch b; git add b; git commit -q --fixup HEAD
        GIT_SEQUENCE_EDITOR=true git rebase -qi --autosquash main"], "a b", "main…worktree";
    a_merge_of_the_default_branch: TOPIC, &[MAIN_MOVES, "git merge -q --no-edit main"], "a", "main…worktree";
    a_merge_of_other_work: "touch a", &["save; git switch -qc side; save b; git switch -q main
        git merge -q side"], "a b", "";
    being_merged: TOPIC, &["save b; git branch -f main topic"], "a b", "";
    a_new_branch: "touch a", &["save; git switch -qc topic; save b"], "a b", "";
    a_push: "git config receive.denyCurrentBranch ignore; clone; touch a",
        &["save; save b; git push -q"], "a b", "";
    a_pull: "clone; touch a", &["upstream theirs; git pull -q"], "a", "origin/main…worktree";
    a_pull_that_merges: "clone; save a", &["upstream theirs; git pull -q --no-rebase --no-edit"], "a", "";
    a_pull_that_rebases_and_a_push: "git config receive.denyCurrentBranch ignore; clone; save a; save b",
        &["upstream theirs; git pull -q --rebase; git push -q"], "a b", "";
}

#[derive(Clone, Copy)]
enum Landmark {
    Reviewed,
    Wrapped,
}

/// HEAD after `before` is the landmark, and a new review opens after `since`.
fn start(before: &str, landmark: Landmark, since: &str, files: &str, left_out: usize) {
    let sandbox = after(before);
    let repository = open(&sandbox);
    let commit = repository.head().unwrap().commit;
    let landmarks = match landmark {
        Landmark::Reviewed => Landmarks { last_review_ended: commit, wrap_began: None },
        Landmark::Wrapped => Landmarks { last_review_ended: None, wrap_began: commit },
    };
    run(&sandbox, since);
    let scope = new_scope(&repository, &landmarks);
    let found = paths(&snapshot_of(&repository, &scope));
    assert_eq!((found.as_str(), scope.commits_left_out), (files, left_out));
}

table! { start;
    after_a_review: TOPIC, Landmark::Reviewed, "save b; touch c", "b c", 1;
    nothing_new_after_a_review: TOPIC, Landmark::Reviewed, "", "", 1;
    an_amend_after_a_review: TOPIC, Landmark::Reviewed,
        "touch b; git add b; git commit -q --amend -m New", "b", 1;
    a_pull_after_a_review: "clone", Landmark::Reviewed, "upstream theirs; git pull -q; touch a", "a", 0;
    a_push_after_a_review: "git config receive.denyCurrentBranch ignore; clone", Landmark::Reviewed,
        "save a; save b; git push -q", "a b", 0;
    a_review_of_another_branch: TOPIC, Landmark::Reviewed, "git switch -qc next main; save b", "b", 0;
    since_wrap: TOPIC, Landmark::Wrapped, "save b; save c", "b c", 1;
    since_wrap_on_a_new_branch: "", Landmark::Wrapped, "save a; git switch -qc topic; save b", "a b", 0;
    a_rebase_since_wrap: TOPIC, Landmark::Wrapped,
        &format!("save b; {MAIN_MOVES}; git rebase -q main"), "b", 1;
    a_rebase_that_rewrites_what_came_before_wrap: TOPIC, Landmark::Wrapped,
        &format!("echo slipped >> a; git commit -qa --amend --no-edit; save b; {MAIN_MOVES}; git rebase -q main"),
        "a b", 0;
}

#[test]
fn a_finished_review_comes_before_the_start_of_wrap() {
    let sandbox = after("save a; save b; save c");
    let repository = open(&sandbox);
    let commits = repository.commits(3);
    let subjects: Vec<_> = commits.iter().map(|(_, subject)| subject.as_str()).collect();
    assert_eq!(subjects, ["Save c", "Save b", "Save a"]);
    let [reviewed, wrapped] = [1, 2].map(|back| Some(commits[back].0.clone()));
    let scope =
        new_scope(&repository, &Landmarks { last_review_ended: reviewed, wrap_began: wrapped });
    assert_eq!(paths(&snapshot_of(&repository, &scope)), "c");
    assert!(commits.iter().all(|(commit, _)| repository.head_contains(commit)));
}

fn origins(script: &str, expected: &[&str]) {
    assert_eq!(open(&after(script)).branch_origins(), expected);
}

table! { origins;
    a_branch_renamed_twice: "git switch -qc a; save a; git branch -m b; git branch -m c", &["b", "a", "main"];
    a_branch_of_a_branch: "git switch -qc a; save a; git checkout -qb b; save b", &["a", "main"];
    a_branch_that_starts_elsewhere: "git switch -qc a; save a; git switch -qc b main", &[];
    a_branch_that_was_left_and_entered: "git switch -qc a; git switch -q main", &[];
}

#[test]
fn a_branch_keeps_its_name_during_a_rebase() {
    let conflict = "git switch -q main; echo b > a; save; git rebase main topic || true";
    let sandbox = after(&format!("{TOPIC}; {conflict}"));
    let repository = open(&sandbox);
    assert_eq!(repository.head().unwrap().branch.as_deref(), Some("topic"));
    assert!(repository.has_branch("topic") && !repository.has_branch("other"));
}
