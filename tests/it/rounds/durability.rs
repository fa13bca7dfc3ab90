//! Nothing typed is lost.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use klaub::domain::digest::Digest;
use rustix::process::Signal;

use super::{assert_review_is_intact, comment, comments, mark_and_comment, open, quit, shop, text};
use crate::support::{Sandbox, stderr};

fn review_file(sandbox: &Sandbox) -> PathBuf {
    let entries = fs::read_dir(sandbox.repo.join(".git/klaub/reviews")).unwrap();
    entries.map(|it| it.unwrap().path()).find(|path| path.extension().is_some()).unwrap()
}

#[test]
fn marks_and_comments_outlive_quitting_committing_and_amending() {
    let sandbox = shop();
    mark_and_comment(&sandbox);
    assert_review_is_intact(&sandbox);
    sandbox.commit("Average");
    assert_review_is_intact(&sandbox);
    sandbox.git(&["commit", "--amend", "-m", "Take the average"]);
    assert_review_is_intact(&sandbox);
    open(&sandbox).wait_for("1/1 reviewed").wait_for("you: divides by zero");
}

#[test]
fn a_draft_comes_back_after_a_kill_or_a_closed_terminal() {
    let sandbox = shop();
    let mut reader = open(&sandbox);
    reader.press("c");
    for (typed, signal) in [("half a ", Signal::KILL), ("thought", Signal::HUP)] {
        reader.press(typed).wait_for(typed.trim()).signal(signal);
        reader.exit_code();
        reader = open(&sandbox);
        reader.wait_for("half a");
    }
    reader.press("\r").wait_for("you: half a thought");
    quit(reader);
    assert_eq!(comments(&sandbox), ["cart.py:2 half a thought"]);
    assert_eq!(fs::read_dir(sandbox.repo.join(".git/klaub/drafts/r1")).unwrap().count(), 0);
}

#[test]
fn a_long_paste_arrives_whole_without_another_key() {
    let sandbox = shop();
    let (reader, words) = (open(&sandbox), "many words ".repeat(300) + "and the last");
    reader.press(&format!("c\x1b[200~{words}\x1b[201~\r")).wait_for("2 Comments 1");
    assert_eq!(comments(&sandbox), [format!("cart.py:2 {words}")]);
}

#[test]
fn two_readers_each_see_the_others_comments_and_marks() {
    let sandbox = shop();
    let (first, second) = (open(&sandbox), open(&sandbox));
    comment(&first, "from the first");
    comment(&second, "from the second");
    second.wait_for("you: from the first").press("r");
    first.wait_for("you: from the second").wait_for("1/1 reviewed");
    assert_eq!(comments(&sandbox).len(), 2);
}

#[test]
fn two_readers_that_reword_one_comment_both_keep_their_words() {
    let sandbox = shop();
    let (first, second) = (open(&sandbox), open(&sandbox));
    comment(&first, "why");
    second.wait_for("you: why");
    for reader in [&first, &second] {
        reader.press("j\r").wait_for("Edit c1");
    }
    first.press(" not\r").wait_for("you: why not");
    second.wait_for("you: why not").press(" so\r").wait_for("saved as c2");
    assert_eq!(comments(&sandbox), ["cart.py:2 why not", "cart.py:2 why so"]);
}

#[test]
fn housekeeping_neither_loses_nor_commits_the_review() {
    let sandbox = shop();
    mark_and_comment(&sandbox);
    let reader = open(&sandbox);
    reader.press("F").wait_for("round 1").press("y").wait_for("round 2");
    drop(reader);

    sandbox.git(&["add", "-A"]);
    assert_eq!(sandbox.git(&["status", "--porcelain"]), "M  cart.py");
    sandbox.git(&["stash", "-u"]);
    sandbox.git(&["clean", "-fdx"]);
    sandbox.git(&["stash", "pop"]);
    sandbox.git(&["switch", "-c", "topic"]);
    assert_review_is_intact(&sandbox);
    assert!(sandbox.klaub(&["feedback"]).contains("divides by zero"));
}

#[test]
fn a_review_outlives_its_worktree() {
    let mut sandbox = shop();
    let (main, linked) = (sandbox.repo.clone(), sandbox.root.join("linked"));
    sandbox.git(&["worktree", "add", "-b", "topic", linked.to_str().unwrap()]);
    sandbox.repo = linked.clone();
    sandbox.edit("cart.py", "sum(items)", "sum(items) / len(items)");
    mark_and_comment(&sandbox);
    sandbox.commit("Average");

    sandbox.repo = main;
    assert!(comments(&sandbox).is_empty());
    sandbox.git(&["worktree", "remove", linked.to_str().unwrap()]);
    sandbox.git(&["switch", "--discard-changes", "topic"]);
    assert_review_is_intact(&sandbox);
}

#[test]
fn a_truncated_file_is_named_and_kept_and_the_review_opens() {
    let sandbox = shop();
    mark_and_comment(&sandbox);
    let file = review_file(&sandbox);
    let half = fs::read(&file).unwrap()[..200].to_vec();
    fs::write(&file, &half).unwrap();

    let name = file.file_name().unwrap().to_str().unwrap();
    assert!(stderr(&sandbox.try_klaub(&["review"])).contains(name));
    let reader = open(&sandbox);
    reader.wait_for(&format!("{name} is damaged")).wait_for("you: divides by zero");
    quit(reader);
    let kept =
        fs::read_dir(sandbox.repo.join(".git/klaub/damaged")).unwrap().next().unwrap().unwrap();
    assert_eq!(fs::read(kept.path()).unwrap(), half);
    assert_review_is_intact(&sandbox);
}

#[test]
fn a_newer_klaubs_file_is_refused_and_new_starts_beside_it() {
    let sandbox = shop();
    mark_and_comment(&sandbox);
    let (file, newer) = (review_file(&sandbox), r#"{"version": 99}"#);
    fs::write(&file, newer).unwrap();
    let refusal = sandbox.try_klaub(&["review"]);
    assert!(refusal.status.code() == Some(1) && stderr(&refusal).contains("newer Klaub"));

    let reader = super::open_with(&sandbox, &["--new"]);
    comment(&reader, "afresh");
    assert_eq!(comments(&sandbox), ["cart.py:2 afresh"]);
    assert_eq!(fs::read_to_string(file).unwrap(), newer);
}

/// Permissions do not bind root, who may be running the tests, so a file is put in the way instead.
#[test]
fn a_store_that_cannot_be_written_says_so_and_keeps_the_text_on_screen() {
    let sandbox = shop();
    sandbox.write(".git/klaub", "in the way");
    let reader = open(&sandbox);
    reader
        .wait_for("len(items)")
        .press("cnot to be lost\r")
        .wait_for("cannot save")
        .wait_for("not to be lost");
    fs::remove_file(sandbox.repo.join(".git/klaub")).unwrap();
    reader.press("\r").wait_for("you: not to be lost");
    assert_eq!(comments(&sandbox), ["cart.py:2 not to be lost"]);
}

#[test]
fn undo_takes_back_a_mark_a_deletion_and_a_comment() {
    let sandbox = shop();
    let reader = open(&sandbox);
    comment(&reader, "second thoughts");
    reader.press("d").wait_for_no("you: second thoughts").press("r").wait_for("1/1 reviewed");
    reader.press("u").wait_for("0/1 reviewed").press("u").wait_for("you: second thoughts");
    assert_eq!(comments(&sandbox).len(), 1);
    reader.press("u").wait_for_no("you: second thoughts");
    assert!(comments(&sandbox).is_empty());
}

/// Each reader is killed part of the way through a stream of comments. Every one that it
/// confirmed must be there. `KLAUB_TEST_KILLS` raises the number of kills.
#[test]
fn kills_with_two_readers_writing_lose_no_saved_comment() {
    let kills: usize = std::env::var("KLAUB_TEST_KILLS").map_or(20, |it| it.parse().unwrap());
    let sandbox = shop();
    let write_and_die = |name: String| {
        let mut reader = open(&sandbox);
        // The first Enter saves the draft that a killed reader may have left.
        let keys: String = (0..4).map(|n| format!("\rCsaid {name}-{n}.\r")).collect();
        reader.press(&keys[..keys.len() / 4]).wait_for("Saved c").press(&keys[keys.len() / 4..]);
        std::thread::sleep(Duration::from_micros(u64::from(Digest::of(&name).0[0]) * 100));
        reader.signal(Signal::KILL);
        reader.exit_code();
        let confirmation = regex::Regex::new(r"Saved (c\d+)\.").unwrap();
        confirmation.captures_iter(&reader.text()).map(|it| it[1].to_owned()).collect::<Vec<_>>()
    };
    let saved: Vec<String> = std::thread::scope(|scope| {
        let writers = ["a", "b"].map(|writer| {
            scope.spawn(move || {
                (0..kills / 2)
                    .flat_map(|n| write_and_die(format!("{writer}{n}")))
                    .collect::<Vec<_>>()
            })
        });
        writers.into_iter().flat_map(|writer| writer.join().unwrap()).collect()
    });

    let output = sandbox.try_klaub(&["review", "--format", "json"]);
    assert_eq!(stderr(&output), "");
    let review: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let stored = review["comments"].as_array().unwrap();
    assert!(saved.len() >= kills);
    for id in &saved {
        assert!(
            stored.iter().any(|it| it["id"] == **id && text(&it["text"]).starts_with('s')),
            "{id} is lost"
        );
    }
    let ids: std::collections::HashSet<_> = stored.iter().map(|comment| &comment["id"]).collect();
    assert_eq!(ids.len(), stored.len());
}
