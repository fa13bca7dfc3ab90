//! Decisions that are accepted hold only harmless text, and refer only to code that exists.
#![no_main]

use klaub::agent::decisions::Decisions;
use klaub_fuzz::{accepted, assert_harmless};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(document) = accepted::<Decisions>(bytes) else { return };
    for it in &document.decisions {
        let texts = [&it.id, &it.title, &it.choice, &it.why].into_iter().chain(&it.alternatives);
        texts.for_each(|text| assert_harmless(text.as_str()));
        for reference in &it.refs {
            let target = document.target(reference).expect("a target for each reference");
            assert!(target.place.line <= target.source.line_count().max(1));
        }
    }
});
