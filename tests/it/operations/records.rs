//! Each paste leaves a record, whether it arrived or was refused.

use klaub::review::Store;
use klaub::review::journal::{Consent, Deed};
use rustix::process::{Signal, kill_process};

use crate::support::{F12, Sandbox, Wrapped, wait_until};
use crate::wrap::feedback::comment;
use crate::wrap::shop;

fn wait_for_record(sandbox: &Sandbox, deed: Deed, consent: Consent, outcome: &str) -> String {
    let journal = || Store::new(&sandbox.repo.join(".git")).journal();
    let place = || {
        let entry = journal().into_iter().find(|it| (it.deed, it.consent) == (deed, consent))?;
        entry.outcome.starts_with(outcome).then_some(entry.place)
    };
    wait_until(place, || format!("{outcome} in {:?}", journal()))
}

#[test]
fn feedback_and_a_question_are_recorded_with_their_pane_and_consent() {
    let sandbox = shop();
    let wrapped = Wrapped::start(&sandbox, &[]);
    comment(wrapped.open_reader()).press("F").wait_for("write and paste").press("y");
    assert_eq!(wait_for_record(&sandbox, Deed::Feedback, Consent::Confirmed, "pasted"), "%0 agent");
    wrapped.wait_for_agent().press(F12).wait_for("reviewed").press("t");
    assert_eq!(wait_for_record(&sandbox, Deed::Question, Consent::Key, "pasted"), "%0 agent");
}

#[test]
fn a_refused_paste_is_recorded_with_its_reason() {
    let sandbox = shop();
    let wrapped = Wrapped::start(&sandbox, &[]);
    let reader = comment(wrapped.open_reader()).press("F").wait_for("write and paste");
    kill_process(wrapped.agent.pid(), Signal::TERM).unwrap();
    let sessions = std::fs::read_dir(sandbox.home.join(".local/state/klaub/sessions"));
    let ending = sessions.unwrap().next().unwrap().unwrap().path().join("ending.json");
    wait_until(|| ending.metadata().ok(), || "the agent's end to be noticed".into());
    reader.press("y").wait_for("Nothing is pasted");
    wait_for_record(&sandbox, Deed::Feedback, Consent::Confirmed, "refused: the agent");
}
