use std::fs;
use std::path::PathBuf;

use super::{add, blank_review};
use crate::domain::unit::UnitKind;
use crate::review::Store;
use crate::review::edit::Edit;
use crate::review::journal::{Consent, Deed};
use crate::review::ledger::{Ledger, StoreNews};
use crate::review::record::{Anchor, CommentId, Review, ReviewId};

const FIRST: ReviewId = ReviewId(1);

fn store_with_a_comment() -> (tempfile::TempDir, Store, Ledger) {
    let scratch = tempfile::tempdir().unwrap();
    let store = Store::new(scratch.path());
    let ledger = Ledger::new(store.clone(), blank_review());
    ledger.save(&[add(1, Anchor::Review, "one")], &[]).unwrap();
    (scratch, store, ledger)
}

fn texts(review: &Review) -> Vec<&str> {
    review.comments.iter().map(|comment| comment.text.as_str()).collect()
}

fn file_of(store: &Store) -> PathBuf {
    store.list("reviews").remove(0)
}

#[test]
fn a_review_in_format_1_opens_whole() {
    let sample = include_str!("format-1.json");
    let review: Review = serde_json::from_str(sample).unwrap();
    assert_eq!(
        serde_json::to_value(review).unwrap(),
        serde_json::from_str::<serde_json::Value>(sample).unwrap()
    );
}

#[test]
fn two_readers_who_begin_at_once_share_one_review() {
    let scratch = tempfile::tempdir().unwrap();
    let store = Store::new(scratch.path());
    let [first, second] = [(); 2].map(|()| Ledger::new(store.clone(), blank_review()));
    first.save(&[add(1, Anchor::Review, "one")], &[]).unwrap();
    assert_eq!(
        second.save(&[add(2, Anchor::Review, "two")], &[]),
        Ok(StoreNews::AnotherReadersEdits)
    );
    assert_eq!(first.synchronise(), Ok(StoreNews::AnotherReadersEdits));
    assert_eq!((store.ids(), texts(&first.review())), (vec![FIRST], vec!["one", "two"]));
}

#[test]
fn a_rewording_outlives_another_readers_deletion() {
    let (_scratch, store, first) = store_with_a_comment();
    let second = Ledger::new(store.clone(), first.review());
    let mut reworded = first.review().comments.remove(0);
    reworded.text = "better".into();
    second.save(&[Edit::DeleteComment(reworded.id.clone())], &[]).unwrap();
    first.save(&[Edit::Reword(Box::new(reworded))], &[]).unwrap();
    assert_eq!(texts(&first.review()), ["better"]);
}

#[test]
fn a_damaged_file_is_named_and_kept_and_its_last_good_state_opens() {
    let (_scratch, store, ledger) = store_with_a_comment();
    let damaged = &fs::read(file_of(&store)).unwrap()[..40];
    fs::write(file_of(&store), damaged).unwrap();
    let opened = store.open(FIRST).unwrap();
    assert_eq!(texts(&opened.review.unwrap()), ["one"]);

    ledger.save(&[add(2, Anchor::Review, "two")], &[]).unwrap();
    let kept = store.list("damaged").remove(0);
    assert!(opened.damage.unwrap().to_string().contains(kept.to_str().unwrap()));
    assert_eq!(fs::read(kept).unwrap(), damaged);
    assert_eq!(texts(&store.open(FIRST).unwrap().review.unwrap()), ["one", "two"]);
}

#[test]
fn a_newer_format_is_refused_and_untouched() {
    let (_scratch, store, ledger) = store_with_a_comment();
    let newer = r#"{"version": 2, "remarks": []}"#;
    fs::write(file_of(&store), newer).unwrap();
    assert!(store.open(FIRST).unwrap_err().message.contains("newer Klaub"));
    assert!(ledger.save(&[add(2, Anchor::Review, "two")], &[]).is_err());
    assert_eq!(fs::read_to_string(file_of(&store)).unwrap(), newer);
}

#[test]
fn what_could_not_be_saved_is_saved_later() {
    let (_scratch, store, ledger) = store_with_a_comment();
    let backups = store.root().join("backups");
    fs::remove_dir_all(&backups).unwrap();
    fs::write(&backups, "in the way").unwrap();
    ledger.queue(vec![add(2, Anchor::Review, "two")], Vec::new());
    assert!(ledger.synchronise().is_err());
    fs::remove_file(backups).unwrap();
    ledger.synchronise().unwrap();
    assert_eq!(texts(&store.open(FIRST).unwrap().review.unwrap()), ["one", "two"]);
}

#[test]
fn comment_ids_stay_unique_without_their_counter() {
    let (_scratch, store, _) = store_with_a_comment();
    let ids = [(); 2].map(|()| store.next_comment_id().unwrap());
    assert_eq!(ids, ["c2", "c3"].map(|id| CommentId(id.into())));
}

#[test]
fn a_deed_that_never_finishes_is_not_left_running() {
    let (_scratch, store, _) = store_with_a_comment();
    store.begin(Deed::Feedback, "%0", Consent::Confirmed).unwrap().finish("pasted").unwrap();
    drop(store.begin(Deed::TestRun, "pytest", Consent::Remembered).unwrap());
    let outcomes: Vec<_> = store.journal().into_iter().map(|entry| entry.outcome).collect();
    assert_eq!(outcomes, ["pasted", "interrupted"]);
}

#[test]
fn a_save_clears_away_what_a_killed_one_left() {
    let (_scratch, store, ledger) = store_with_a_comment();
    let leftovers = ["reviews/.tmpAbCdEf", "backups/.tmpAbCdEf"].map(|it| store.root().join(it));
    for path in &leftovers {
        fs::write(path, "half a review").unwrap();
    }
    ledger.save(&[add(2, Anchor::Review, "two")], &[]).unwrap();
    assert_eq!(leftovers.map(|path| path.exists()), [false, false]);
}

/// Marks store these words, though their type belongs to the analysis.
#[test]
fn every_kind_of_unit_that_format_1_names_is_still_known() {
    let kinds =
        "function method type module constant test imports statements key section file staged";
    for kind in kinds.split(' ') {
        assert!(serde_json::from_value::<UnitKind>(kind.into()).is_ok(), "{kind}");
    }
}
