//! A flow that is accepted can be toured, and the tour visits each of its steps once.
#![no_main]

use klaub::agent::flow::Flow;
use klaub::agent::tour::Tour;
use klaub_fuzz::{accepted, assert_harmless, subject};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(flow) = accepted::<Flow>(bytes) else { return };
    let tour = Tour::of_flow(&flow, subject());
    assert_eq!(tour.visits.iter().filter(|visit| !visit.again).count(), flow.steps.len());
    flow.steps.iter().for_each(|step| assert_harmless(step.title.as_str()));
});
