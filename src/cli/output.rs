//! Printing. Nothing printed can act on a terminal, and a closed pipe is a quiet end.

use std::fmt::Write as _;
use std::io::{self, Write};

use itertools::Itertools;

use crate::domain::error::{Context, Error, Result};
use crate::domain::text::{is_terminal_control, sanitize_terminal_text};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// Prints lines of text. Tabs are kept.
pub fn print(text: &str) -> Result<()> {
    let mut safe = String::with_capacity(text.len() + 1);
    for line in text.lines() {
        let _ = writeln!(safe, "{}", line.split('\t').map(sanitize_terminal_text).format("\t"));
    }
    write(&safe)
}

/// Prints JSON in which every control character is an escape, so that no value is altered.
pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    let json = serde_json::to_string_pretty(value).context(|| "cannot write JSON")?;
    if json.is_ascii() && !json.contains('\x7f') {
        return write(&(json + "\n"));
    }
    let mut safe = String::with_capacity(json.len() + 1);
    for c in json.chars().chain(['\n']) {
        if c != '\n' && is_terminal_control(c) {
            let _ = write!(safe, "\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    write(&safe)
}

pub fn local_time(moment: jiff::Timestamp) -> String {
    moment.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%F %R").to_string()
}

pub fn error(error: &Error) {
    report("error", error);
}

pub fn warn<'a>(warnings: impl IntoIterator<Item = &'a Error>) {
    for warning in warnings {
        report("warning", warning);
    }
}

fn report(level: &str, error: &Error) {
    let mut stderr = io::stderr().lock();
    let _ = writeln!(stderr, "{level}: {}", sanitize_terminal_text(&error.message));
    if let Some(hint) = &error.hint {
        let _ = writeln!(stderr, "hint: {}", sanitize_terminal_text(hint));
    }
}

fn write(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context(|| "cannot write to standard output"),
    }
}
