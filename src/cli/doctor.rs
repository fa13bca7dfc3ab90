//! `klaub doctor`.

use std::process::ExitCode;

use super::output::{self, Format};
use crate::app::doctor::{Check, Status, examine};
use crate::domain::error::Result;
use crate::domain::text::sanitize_terminal_text;

pub fn run(format: Format) -> Result<ExitCode> {
    let checks = examine(crate::tui::key_faults);
    match format {
        Format::Text => output::print(&checks.iter().map(lines).collect::<String>())?,
        Format::Json => output::print_json(&serde_json::json!({ "version": 1, "checks": checks }))?,
    }
    let has_failed = checks.iter().any(|check| check.status == Status::Failure);
    Ok(if has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn lines(Check { name, status, detail, fix }: &Check) -> String {
    let status = match status {
        Status::Ok => "ok",
        Status::Warning => "warning",
        Status::Failure => "failure",
    };
    let fix = fix.as_ref().map(|fix| format!("{:24} fix: {fix}\n", "")).unwrap_or_default();
    format!("{status:8} {name:15} {}\n{fix}", sanitize_terminal_text(detail))
}
