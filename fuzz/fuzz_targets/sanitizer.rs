//! Nothing that a terminal would act on survives, and nothing vanishes from code.
#![no_main]

use klaub::domain::text::{is_invisible, sanitize_code, sanitize_terminal_text};
use klaub_fuzz::assert_harmless;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let safe = sanitize_terminal_text(&text);
    assert_harmless(&safe);
    assert!(safe.len() <= text.len());
    assert_eq!(sanitize_terminal_text(&safe), safe);

    let code = sanitize_code(bytes);
    assert_harmless(&code);
    assert!(!code.contains(is_invisible));
    assert!(code.chars().count() >= text.chars().count());
});
