//! Short reports of panics, which say where Klaub failed and not what it was reading.

use std::fs;
use std::io::{self, Write};
use std::panic::PanicHookInfo;
use std::path::{Path, PathBuf};

use super::dirs::Dirs;
use super::files::{Survives, ensure_private_dir, entries, read_regular, write_atomic};
use crate::domain::secret::mask_secrets;
use crate::domain::text::sanitize_terminal_text;

const KEPT_REPORTS: usize = 20;
/// In characters.
const LONGEST_MESSAGE: usize = 400;
const LARGEST_REPORT: u64 = 1 << 16;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    /// The time of the crash in UTC, so that ids sort by age.
    pub id: String,
    pub path: PathBuf,
}

impl Report {
    pub fn text(&self) -> io::Result<String> {
        Ok(String::from_utf8_lossy(&read_regular(&self.path, LARGEST_REPORT)?).into_owned())
    }
}

/// Makes a panic on any thread write a report before the usual message.
pub fn install(dirs: Dirs, version: &'static str, subcommand: String) {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let saved = save(&dirs, &describe(panic, &dirs.home, version, &subcommand));
        usual(panic);
        if let Ok(id) = saved {
            writeln!(io::stderr(), "Klaub saved a report: `klaub crashes show {id}` prints it.")
                .ok();
        }
    }));
}

/// The newest first.
pub fn reports(dirs: &Dirs) -> Vec<Report> {
    let report = |entry: fs::DirEntry| {
        let id = entry.file_name().to_str()?.strip_suffix(".txt")?.to_owned();
        Some(Report { id, path: entry.path() })
    };
    let mut reports: Vec<_> = entries(&folder(dirs)).filter_map(report).collect();
    reports.sort_by(|a, b| b.id.cmp(&a.id));
    reports
}

fn folder(dirs: &Dirs) -> PathBuf {
    dirs.state.join("crashes")
}

fn describe(panic: &PanicHookInfo, home: &Path, version: &str, subcommand: &str) -> String {
    let directory = std::env::current_dir().unwrap_or_default();
    let repository =
        directory.ancestors().find(|it| it.join(".git").exists()).unwrap_or(&directory);
    let redact = |text: &str| redact(text, repository, home);
    let message = redact(panic.payload_as_str().unwrap_or("(not text)"));
    let place = redact(&panic.location().map(ToString::to_string).unwrap_or_default());
    let (os, arch) = (std::env::consts::OS, std::env::consts::ARCH);
    format!(
        "version: {version}\nplatform: {os} {arch}\ncommand: {subcommand}\n\
         message: {message:.LONGEST_MESSAGE$}\nplace: {place}\n"
    )
}

fn redact(text: &str, repository: &Path, home: &Path) -> String {
    let mut text = mask_secrets(&sanitize_terminal_text(text)).into_owned();
    let real_home = home.canonicalize().unwrap_or_default();
    let mut private = [(home, "~"), (&real_home, "~"), (repository, "<repository>")];
    // Either may lie inside the other.
    private.sort_by_key(|(path, _)| std::cmp::Reverse(path.components().count()));
    for (path, stand_in) in private.into_iter().filter(|(path, _)| path.parent().is_some()) {
        text = text.replace(path.to_string_lossy().trim_end_matches('/'), stand_in);
    }
    text
}

fn save(dirs: &Dirs, text: &str) -> io::Result<String> {
    ensure_private_dir(&dirs.state)?;
    ensure_private_dir(&folder(dirs))?;
    let id = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S-%6f").to_string();
    write_atomic(&folder(dirs).join(format!("{id}.txt")), text.as_bytes(), Survives::Kill)?;
    for old in reports(dirs).iter().skip(KEPT_REPORTS) {
        fs::remove_file(&old.path).ok();
    }
    Ok(id)
}
