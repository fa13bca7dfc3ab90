//! A review keeps to its branch and its base while history moves around it.

use super::{
    assert_review_is_intact, comment, comments, mark_and_comment, open, open_with, quit, shop,
    units,
};
use crate::support::Sandbox;

/// The review is on `topic`, and somebody else has since committed to `main`.
fn behind_main() -> Sandbox {
    let sandbox = shop();
    sandbox.git(&["switch", "-c", "topic"]);
    mark_and_comment(&sandbox);
    sandbox.commit("Average");
    sandbox.git(&["switch", "main"]);
    sandbox.edit("cart.py", "0.2", "0.21");
    sandbox.write("theirs.py", "def theirs():\n    return 1\n");
    sandbox.commit("Somebody else's work");
    sandbox.git(&["switch", "topic"]);
    sandbox
}

fn read_everything(sandbox: &Sandbox) {
    let reader = open(sandbox);
    reader.press(" ").wait_for("1/1 reviewed");
    quit(reader);
}

#[test]
fn a_misspelt_path_is_refused_in_a_review_that_has_begun() {
    let sandbox = shop();
    mark_and_comment(&sandbox);
    let refusal = sandbox.try_klaub(&["review", "--", "crat.py"]);
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("did you mean \"cart.py\"?"));
    assert_eq!(refusal.status.code(), Some(1));
}

#[test]
fn other_peoples_commits_stay_out_after_a_rebase_or_a_merge() {
    for command in [&["rebase", "main"][..], &["merge", "main", "-m", "Merge"]] {
        let sandbox = behind_main();
        sandbox.git(command);
        assert_review_is_intact(&sandbox);
    }
}

#[test]
fn it_follows_a_renamed_branch_and_stays_off_the_others() {
    let sandbox = behind_main();
    sandbox.git(&["branch", "-m", "average"]);
    assert_review_is_intact(&sandbox);
    quit(open(&sandbox));
    sandbox.git(&["switch", "main"]);
    assert!(comments(&sandbox).is_empty());
    sandbox.git(&["switch", "average"]);
    assert_review_is_intact(&sandbox);
}

#[test]
fn an_older_branch_does_not_take_the_review_of_the_one_it_came_from() {
    let sandbox = Sandbox::with_commit(&[("cart.py", super::CART)]);
    sandbox.git(&["switch", "-c", "older"]);
    sandbox.write("older.py", "def older():\n    return 1\n");
    sandbox.commit("Older work");
    sandbox.git(&["switch", "main"]);
    sandbox.edit("cart.py", "sum(items)", "sum(items) / len(items)");
    mark_and_comment(&sandbox);

    sandbox.git(&["switch", "older"]);
    assert!(comments(&sandbox).is_empty());
    quit(open(&sandbox));
    sandbox.git(&["switch", "main"]);
    assert_review_is_intact(&sandbox);
}

#[test]
fn an_open_reader_goes_along_with_a_branch_switch() {
    let sandbox = behind_main();
    let reader = open(&sandbox);
    reader.wait_for("you: divides by zero");
    sandbox.git(&["switch", "main"]);
    reader.press("R").wait_for("theirs").wait_for_no("divides by zero");
    sandbox.git(&["switch", "topic"]);
    reader.press("R").wait_for("you: divides by zero");
}

#[test]
fn a_review_with_nothing_in_it_pins_nothing() {
    let sandbox = shop();
    quit(open(&sandbox));
    assert!(!sandbox.repo.join(".git/klaub").exists());
    sandbox.commit("Average");
    sandbox.edit("cart.py", "0.2", "0.3");
    assert_eq!(units(&sandbox), ["tax unreviewed"]);
}

#[test]
fn the_next_review_starts_where_the_finished_one_ended() {
    let sandbox = shop();
    sandbox.git(&["switch", "-c", "topic"]);
    read_everything(&sandbox);
    sandbox.commit("Average");
    assert_eq!(units(&sandbox), ["total reviewed"]);

    sandbox.edit("cart.py", "0.2", "0.3");
    sandbox.commit("Raise the tax");
    assert_eq!(units(&sandbox), ["tax unreviewed"]);
    assert_eq!(sandbox.review(&[])["commits_left_out"], 1);
    assert!(sandbox.repo.join(".git/klaub/contents/r1").exists());
    quit(open(&sandbox));
    assert!(!sandbox.repo.join(".git/klaub/contents/r1").exists());
    assert!(sandbox.klaub(&["reviews", "list"]).contains("finished"));
    assert_eq!(units(&sandbox), ["tax unreviewed"]);
}

#[test]
fn a_finished_review_comes_back_when_its_commit_is_amended() {
    let sandbox = shop();
    read_everything(&sandbox);
    sandbox.commit("Average");
    quit(open(&sandbox));
    sandbox.edit("cart.py", "0.2", "0.3");
    sandbox.git(&["commit", "-a", "--amend", "--no-edit"]);
    assert_eq!(units(&sandbox), ["tax unreviewed", "total reviewed"]);
}

#[test]
fn what_was_said_of_the_staged_or_the_last_commit_stays_with_the_branch() {
    for (prepare, view) in
        [(&["add", "-A"][..], "--staged"), (&["commit", "-am", "Average"], "HEAD")]
    {
        let sandbox = shop();
        sandbox.git(prepare);
        let reader = open_with(&sandbox, &[view]);
        comment(&reader, "divides by zero");
        reader.press("r").wait_for("1/1 reviewed");
        quit(reader);
        sandbox.commit("More");
        assert_review_is_intact(&sandbox);
    }
}

#[test]
fn an_older_commit_has_a_review_of_its_own() {
    let sandbox = shop();
    sandbox.commit("Average");
    sandbox.edit("cart.py", "0.2", "0.3");
    sandbox.commit("Raise the tax");
    comment(&open_with(&sandbox, &["HEAD~1"]), "about the average");
    assert!(comments(&sandbox).is_empty());
    assert_eq!(sandbox.review(&["HEAD~1"])["comments"][0]["text"], "about the average");
}

#[test]
fn new_starts_afresh_and_keeps_the_old_review() {
    let sandbox = shop();
    mark_and_comment(&sandbox);
    assert_eq!(sandbox.review(&["--new"])["units"][0]["state"], "unreviewed");
    assert_review_is_intact(&sandbox);

    quit(open_with(&sandbox, &["--new"]));
    assert_eq!(
        (units(&sandbox), comments(&sandbox)),
        (vec!["total unreviewed".to_owned()], vec![])
    );
    assert!(sandbox.klaub(&["reviews", "list"]).contains("set aside"));
    assert!(sandbox.klaub(&["reviews", "show", "r1"]).contains("divides by zero"));
}

#[test]
fn a_look_at_the_latest_part_does_not_shorten_the_review_of_the_branch() {
    for (prepare, view) in [
        (&["add", "-A"][..], "--staged"),
        (&["commit", "-am", "Tax"], "HEAD"),
        (&["status"], "--unstaged"),
    ] {
        let sandbox = shop();
        sandbox.git(&["switch", "-c", "topic"]);
        sandbox.commit("Average");
        sandbox.edit("cart.py", "0.2", "0.3");
        sandbox.git(prepare);
        let reader = open_with(&sandbox, &[view]);
        reader.press("r").wait_for("1/1 reviewed");
        quit(reader);
        assert_eq!(units(&sandbox), ["tax reviewed", "total unreviewed"], "{view}");
    }
}

#[test]
fn feedback_from_the_staged_view_is_about_the_worktree() {
    let sandbox = shop();
    sandbox.git(&["add", "-A"]);
    sandbox.edit("cart.py", "def total", "def first():\n    return 1\n\n\ndef total");
    let reader = open_with(&sandbox, &["--staged"]);
    comment(&reader, "divides by zero");
    reader.press("F").wait_for("round 1").press("y").wait_for("round 2");
    for said in [sandbox.klaub(&["feedback"]), sandbox.klaub(&["reviews", "show"])] {
        assert!(said.contains("cart.py:6"), "{said}");
    }
    let review = sandbox.review(&[]);
    assert!(review["units"].as_array().unwrap().iter().all(|it| it["unrequested"] == false));
}

#[test]
fn a_comment_on_unstaged_code_is_not_shown_on_staged_code_like_it() {
    let body = "():\n    net = load()\n    check(net)\n    return net\n";
    let sandbox = Sandbox::with_commit(&[("a.py", "")]);
    sandbox.write("a.py", format!("def later{body}"));
    comment(&open(&sandbox), "why?");
    sandbox.write("b.py", format!("def other{body}"));
    sandbox.git(&["add", "b.py"]);
    assert_ne!(sandbox.review(&["--staged"])["comments"][0]["path"], "b.py");
}

#[test]
fn a_mark_on_the_last_commit_does_not_vouch_for_the_one_before() {
    let sandbox = shop();
    sandbox.git(&["switch", "-c", "topic"]);
    sandbox.commit("Average");
    sandbox.edit("cart.py", "return sum", "return 1 + sum");
    sandbox.commit("Add one");
    let reader = open_with(&sandbox, &["HEAD"]);
    reader.press("r").wait_for("1/1 reviewed");
    quit(reader);
    assert_eq!(sandbox.review(&["HEAD"])["units"][0]["state"], "reviewed");
    assert_eq!(units(&sandbox), ["total unreviewed"]);
}

#[test]
fn a_path_that_the_agent_deletes_is_no_slip() {
    let sandbox = shop();
    sandbox.write("new.py", "def new():\n    return 1\n");
    let reader = open_with(&sandbox, &["--", "new.py"]);
    comment(&reader, "not needed");
    reader.press("r").wait_for("1/1 reviewed");
    std::fs::remove_file(sandbox.repo.join("new.py")).unwrap();
    reader.press("R").wait_for("deleted again");
    assert!(sandbox.klaub(&["reviews", "show"]).contains("not needed"));
}

#[test]
fn a_staged_edit_can_be_one_that_was_not_asked_for() {
    let sandbox = shop();
    let reader = open(&sandbox);
    comment(&reader, "divides by zero");
    reader.press("F").wait_for("round 1").press("y").wait_for("round 2");
    sandbox.edit("cart.py", "0.2", "0.3");
    sandbox.git(&["add", "-A"]);
    let flagged = || {
        let review = sandbox.review(&["--staged"]);
        review["units"].as_array().unwrap().iter().filter(|it| it["unrequested"] == true).count()
    };
    assert_eq!(flagged(), 1);
    sandbox.edit("cart.py", "0.3", "0.2");
    assert_eq!(flagged(), 0);
}
