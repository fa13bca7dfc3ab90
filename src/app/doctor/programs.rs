//! git, and what is built into Klaub: tmux and the grammars.

use itertools::Itertools;

use super::{Check, Status};
use crate::domain::text::count;
use crate::syntax::check_grammars;
use crate::system::dirs::Dirs;
use crate::system::process::{Program, exchange};
use crate::tmux::bundle::Bundle;
use crate::tmux::runtime::{Condition, Runtime};

const OLDEST_GIT: [u32; 2] = [2, 31];
const REINSTALL: &str = "build and install Klaub again";

pub fn git() -> Check {
    let fix = format!("install git {} or later", OLDEST_GIT.iter().join("."));
    let Some(git) = Program::find("git") else {
        return Check::failure("git", "it is not on PATH", fix);
    };
    let said =
        exchange(git.command().arg("--version"), &[]).map(|it| it.stdout).unwrap_or_default();
    let said = String::from_utf8_lossy(&said);
    let version = said.split_whitespace().nth(2).unwrap_or("unknown version");
    let detail = format!("{version} at {}", git.path().display());
    if version.split('.').map_while(|it| it.parse::<u32>().ok()).lt(OLDEST_GIT) {
        return Check::failure("git", detail, fix);
    }
    Check::ok("git", detail)
}

pub fn embedded_tmux() -> Check {
    const NAME: &str = "embedded tmux";
    let bundle = match Bundle::embedded() {
        Ok(bundle) => bundle,
        Err(error) => return Check::fault(NAME, Status::Warning, error),
    };
    if let Some(file) = bundle.files.iter().find(|file| !file.matches(file.bytes)) {
        return Check::failure(NAME, format!("{} differs from the manifest", file.path), REINSTALL);
    }
    let Bundle { version, origin, files, .. } = bundle;
    let hash = files.iter().find(|file| file.path.starts_with("bin/")).map_or("", |it| it.sha256);
    let files = count(files.len(), "file");
    Check::ok(NAME, format!("{version}, {origin}; {files} match; SHA-256 {hash}"))
}

pub fn extracted_tmux(dirs: &Dirs) -> Option<Check> {
    const NAME: &str = "extracted tmux";
    let runtime = Runtime::new(Bundle::embedded().ok()?, &dirs.cache);
    let folder = runtime.folder().display();
    Some(match runtime.condition() {
        Condition::NotExtracted => Check::ok(NAME, "none yet; `klaub wrap` extracts it"),
        Condition::Intact => Check::ok(NAME, format!("every hash matches in {folder}")),
        Condition::Damaged(fault) => Check::warning(
            NAME,
            format!("in {folder}, {fault}"),
            "it will not be run: the next `klaub wrap` replaces it",
        ),
    })
}

pub fn grammars() -> Vec<Check> {
    let (sound, mut checks): (Vec<_>, Vec<_>) =
        check_grammars().into_iter().partition_map(|(language, outcome)| match outcome {
            Ok(()) => itertools::Either::Left(language.name()),
            Err(fault) => {
                let detail = format!("{}: {fault}", language.name());
                itertools::Either::Right(Check::failure("grammars", detail, REINSTALL))
            }
        });
    checks.push(Check::ok("grammars", format!("each query compiles for {}", sound.join(", "))));
    checks
}
